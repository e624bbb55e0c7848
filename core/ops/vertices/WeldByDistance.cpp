#include "core/ops/VertexOps.h"
#include "core/ops/editing/VertexMerge.h"

namespace bw {
namespace {

/// Points that lie more than a distance apart, so that a cell of the grid holds few of them.
class SpacedPoints {
public:
    SpacedPoints(double distance, std::size_t expected)
        : m_distance(std::max(distance, 1e-9)), m_cell(6 * m_distance)
    {
        m_cells.reserve(expected);
    }

    /// The nearest vertex within the distance; else `vertex`, which is then added.
    VertexId claim(VertexId vertex, const Vec3& point)
    {
        const Cell low = cellOf(point - m_distance);
        const Cell high = cellOf(point + m_distance);
        Nearest nearest{vertex, m_distance};
        for (auto x = low.x; x <= high.x; ++x)
            for (auto y = low.y; y <= high.y; ++y)
                for (auto z = low.z; z <= high.z; ++z)
                    search({x, y, z}, point, nearest);
        if (nearest.vertex == vertex) {
            Index& head = m_cells.try_emplace(keyOf(cellOf(point)), NoIndex).first->second;
            m_entries.push_back({point, vertex, head});
            head = static_cast<Index>(m_entries.size() - 1);
        }
        return nearest.vertex;
    }

private:
    using Cell = glm::vec<3, std::int64_t>;

    struct Entry {
        Vec3 point;
        VertexId vertex;
        Index next;
    };

    struct Nearest {
        VertexId vertex;
        double distance;
    };

    /// Off centre, so that points on a round grid do not all lie on the walls of cells.
    Cell cellOf(const Vec3& point) const
    {
        return Cell{glm::floor(glm::clamp(point / m_cell + 0.43, -1e18, 1e18))};
    }

    static std::uint64_t keyOf(const Cell& cell)
    {
        const glm::vec<3, std::uint64_t> bits(cell);
        return bits.x + bits.y * 0x9E3779B97F4A7C15 + bits.z * 0xC2B2AE3D27D4EB4F;
    }

    void search(const Cell& cell, const Vec3& point, Nearest& nearest) const
    {
        const auto found = m_cells.find(keyOf(cell));
        for (Index at = found == m_cells.end() ? NoIndex : found->second; at != NoIndex;
             at = m_entries[at].next)
            if (const double gap = glm::distance(point, m_entries[at].point);
                gap <= nearest.distance)
                nearest = {m_entries[at].vertex, gap};
    }

    double m_distance;
    double m_cell;
    std::unordered_map<std::uint64_t, Index> m_cells;
    std::vector<Entry> m_entries;
};

} // namespace

Result<MeshEdit> weldByDistance(const Mesh& mesh, const Mat4& toWorld, Ids vertices,
                                double distance)
{
    MeshEditor editor(mesh, toWorld);
    SpacedPoints kept(distance, vertices.size());
    IdMap<VertexId> targets;
    Loop made;
    for (const VertexId vertex : vertices)
        if (const VertexId target = kept.claim(vertex, editor.point(vertex)); target != vertex) {
            targets[vertex] = target;
            made.push_back(target);
        }
    if (!targets.empty())
        mergeVertices(editor, targets);
    return editor.finishWithVertices(made);
}

} // namespace bw
