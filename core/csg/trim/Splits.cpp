#include "core/csg/trim/Splits.h"

#include <algorithm>

namespace bw::csg {
namespace {

class SplitFinder {
public:
    SplitFinder(const Mesh& mesh, std::span<const FaceId> faces, double tolerance)
        : m_mesh(mesh), m_tolerance(tolerance), m_shards(shardsOf(mesh, faces, tolerance))
    {
        for (std::size_t first = 0, end = 1; first < m_shards.size(); first = end++) {
            while (end < m_shards.size() && m_shards[first].ofFlatFace &&
                   m_shards[end].face == m_shards[first].face)
                ++end;
            m_facetOf.resize(end, static_cast<Index>(m_facets.size()));
            addFacet(std::span(m_shards).subspan(first, end - first));
        }
    }

    void findLines(const Trimming& trimming)
    {
        const auto firstOfCutter = static_cast<Index>(
            std::ranges::lower_bound(m_shards, trimming.firstOfCutter, {}, &Shard::face) -
            m_shards.begin());
        const BoxTree base = treeOf(std::span(m_shards).first(firstOfCutter), m_tolerance);
        const BoxTree cutter = treeOf(std::span(m_shards).subspan(firstOfCutter), m_tolerance);
        if (trimming.firstOfCutter == NoIndex)
            base.forEachTouchingPair(base, [&](Index one, Index other) {
                if (m_facetOf[one] < m_facetOf[other])
                    meet(one, other);
            });
        base.forEachTouchingPair(cutter,
                                 [&](Index one, Index other) { meet(one, firstOfCutter + other); });
        for (const Shard& blade : trimming.blades)
            if (blade.width() > m_tolerance)
                cutter.forEachTouching(blade.bounds(), [&](Index item) {
                    if (const auto line =
                            m_shards[firstOfCutter + item].lineWith(blade, m_tolerance))
                        addLine(firstOfCutter + item, *line);
                });
    }

    std::vector<SplitFacet> facets() && { return std::move(m_facets); }

private:
    void addFacet(std::span<const Shard> shards)
    {
        const Shard& widest = *std::ranges::max_element(shards, {}, &Shard::width);
        const FaceLoop loop = m_mesh.loop(widest.face);
        SplitFacet facet{widest.face, widest.normal, {}, widest.within()};
        if (widest.ofFlatFace)
            facet.loop.assign(loop.begin(), loop.end());
        else
            facet.loop = {loop[widest.places[0]], loop[widest.places[1]], loop[widest.places[2]]};
        facet.split =
            widest.width() <= m_tolerance || std::ranges::any_of(shards, [&](const Shard& shard) {
                return glm::dot(shard.normal, widest.normal) < 0;
            });
        m_facets.push_back(std::move(facet));
    }

    void addLine(Index shard, const Segment& line)
    {
        m_facets[m_facetOf[shard]].lines.push_back(line);
        m_facets[m_facetOf[shard]].split = true;
    }

    /// Calls `visit(from, to)` for the sides of a shard that are sides of its facet.
    template <class Visit>
    void forEachOuterSide(const Shard& shard, const Visit& visit) const
    {
        const FaceLoop loop = m_mesh.loop(shard.face);
        for (std::size_t from = 2, to = 0; to < 3; from = to++)
            if (!shard.ofFlatFace || after(shard.places[from], loop.size()) == shard.places[to])
                visit(loop[shard.places[from]], loop[shard.places[to]]);
    }

    bool areNeighbours(const Shard& one, const Shard& other) const
    {
        bool shared = false;
        forEachOuterSide(one, [&](VertexId from, VertexId to) {
            forEachOuterSide(other, [&](VertexId otherFrom, VertexId otherTo) {
                shared = shared || (from == otherTo && to == otherFrom);
            });
        });
        return shared;
    }

    void drawOutlineOn(Index shard, Index other)
    {
        std::vector<Index>& flush = m_facets[m_facetOf[shard]].flush;
        if (std::ranges::count(flush, m_facetOf[other]) > 0)
            return;
        flush.push_back(m_facetOf[other]);
        const Loop& loop = m_facets[m_facetOf[other]].loop;
        for (std::size_t at = 0; at < loop.size(); ++at)
            addLine(shard,
                    {m_mesh.position(loop[at]), m_mesh.position(loop[after(at, loop.size())])});
    }

    void meet(Index first, Index second)
    {
        const Shard& one = m_shards[first];
        const Shard& other = m_shards[second];
        if (one.liesInPlaneOf(other, m_tolerance) || other.liesInPlaneOf(one, m_tolerance)) {
            if (std::abs(glm::dot(one.normal, other.normal)) > 0.99 &&
                one.overlaps(other, m_tolerance)) {
                drawOutlineOn(first, second);
                drawOutlineOn(second, first);
            }
        } else if (const auto line = areNeighbours(one, other) ? std::nullopt
                                                               : one.lineWith(other, m_tolerance)) {
            addLine(first, *line);
            addLine(second, *line);
        }
    }

    const Mesh& m_mesh;
    double m_tolerance;
    std::vector<Shard> m_shards;
    std::vector<Index> m_facetOf;
    std::vector<SplitFacet> m_facets;
};

} // namespace

std::vector<SplitFacet> facetsOf(const Mesh& mesh, std::span<const FaceId> faces, double tolerance)
{
    std::vector<SplitFacet> facets = SplitFinder(mesh, faces, tolerance).facets();
    for (SplitFacet& facet : facets)
        facet.split = false;
    return facets;
}

std::vector<SplitFacet> findSplits(const Mesh& mesh, const Trimming& trimming)
{
    SplitFinder finder(mesh, trimming.faces, trimming.tolerance);
    finder.findLines(trimming);
    return std::move(finder).facets();
}

} // namespace bw::csg
