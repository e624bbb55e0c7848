#include "viewport/tools/storeys/SectionFill.h"

#include "picking/query/View.h"
#include "viewport/plans/Slice.h"

#include <algorithm>
#include <map>

namespace bw {
namespace {

/// A side of a loop of the slice. `low` has the lesser z.
struct SliceEdge {
    Vec3 low;
    Vec3 high;
    /// 1 or -1, by the way that it runs round the solid.
    int winding = 0;

    Vec3 at(double z) const
    {
        return {glm::mix(low.x, high.x, (z - low.z) / (high.z - low.z)), low.y, z};
    }
};

std::vector<SliceEdge> sliceEdgesOf(const Mesh& mesh, const Mat4& toWorld, double height)
{
    std::vector<SliceEdge> edges;
    for (const PlanPath& loop : sliceOf(mesh, toWorld, height + SectionSlack).loops)
        for (std::size_t at = 0; at < loop.size(); ++at) {
            const Vec2& next = loop[(at + 1) % loop.size()];
            const Vec3 from(loop[at].x, height, loop[at].y);
            const Vec3 to(next.x, height, next.y);
            if (from.z != to.z)
                edges.push_back(from.z < to.z ? SliceEdge{from, to, 1} : SliceEdge{to, from, -1});
        }
    std::ranges::sort(edges, {}, [](const SliceEdge& edge) { return edge.low.z; });
    return edges;
}

/// Fills the bands between the ends of edges, one after the other. A trapezoid grows for as long
/// as the same two edges bound it.
class BandFiller {
public:
    void fill(std::vector<const SliceEdge*>& across, double from, double to)
    {
        std::ranges::sort(across, {},
                          [&](const SliceEdge* edge) { return edge->at((from + to) / 2).x; });
        int winding = 0;
        const SliceEdge* left = nullptr;
        for (const SliceEdge* edge : across) {
            left = winding == 0 ? edge : left;
            winding += edge->winding;
            if (winding == 0 && left != nullptr)
                extend(*left, *edge, from, to);
        }
    }

    std::vector<Trapezoid> take() && { return std::move(m_made); }

private:
    void extend(const SliceEdge& left, const SliceEdge& right, double from, double to)
    {
        std::size_t& place = m_between.try_emplace({&left, &right}, m_made.size()).first->second;
        if (place == m_made.size() || m_made[place][2].z != from) {
            place = m_made.size();
            m_made.push_back({left.at(from), right.at(from)});
        }
        m_made[place][2] = right.at(to);
        m_made[place][3] = left.at(to);
    }

    std::vector<Trapezoid> m_made;
    std::map<std::array<const SliceEdge*, 2>, std::size_t> m_between;
};

} // namespace

std::vector<Trapezoid> sectionFillOf(const Mesh& mesh, const Mat4& toWorld, double height)
{
    const std::vector<SliceEdge> edges = sliceEdgesOf(mesh, toWorld, height);
    std::vector<double> ends;
    ends.reserve(2 * edges.size());
    for (const SliceEdge& edge : edges)
        ends.insert(ends.end(), {edge.low.z, edge.high.z});
    std::ranges::sort(ends);
    ends.erase(std::unique(ends.begin(), ends.end()), ends.end());

    BandFiller filler;
    std::vector<const SliceEdge*> across;
    auto next = edges.begin();
    for (std::size_t band = 0; band + 1 < ends.size(); ++band) {
        for (; next != edges.end() && next->low.z <= ends[band]; ++next)
            across.push_back(&*next);
        std::erase_if(across, [&](const SliceEdge* edge) { return edge->high.z <= ends[band]; });
        filler.fill(across, ends[band], ends[band + 1]);
    }
    return std::move(filler).take();
}

} // namespace bw
