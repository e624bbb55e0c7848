#include "picking/cpu/SheetSights.h"

namespace bw {

SheetSights::SheetSights(const PickScope& scope, const Sheets& sheets, ElementKind kind,
                         double promisedPixels)
    : m_grid(sheets.grid()), m_horizons(sheets.horizons()),
      m_promised(static_cast<float>(promisedPixels / sheets.place().cellSize)), m_kind(kind),
      m_culls(scope.view().cull), m_behindAny(scope, sheets, kind, DoubtfulPoints::Behind::Any),
      m_behindBacks(scope, sheets, kind, DoubtfulPoints::Behind::Backs)
{}

bool SheetSights::canSettle(const NodeTrace& node) const
{
    const Footprint& footprint = node.footprint;
    // Whether a face is culled is for the exact test to say.
    if ((m_kind == ElementKind::Face && m_culls && footprint.hasBacks()) ||
        !m_grid.holds(footprint))
        return false;
    bool counted = true;
    m_grid.cellsOver(footprint.sides()).forEach([&](int column, int row) {
        counted &= footprint.to() < m_grid.uncountedFrom(m_grid.indexOf(column, row));
    });
    return counted;
}

void SheetSights::settle(const MeshTrace& mesh, std::span<const NodeTrace* const> nodes,
                         std::span<Sight> sights)
{
    m_mesh = &mesh;
    m_sights = sights;
    while (!nodes.empty()) {
        vectorised([&] {
            constexpr std::size_t MostOfNode = std::size_t{4} * LaneCount;
            while (!nodes.empty() &&
                   std::min(m_behindAny.room(), m_behindBacks.room()) > MostOfNode) {
                if (constexpr std::size_t Ahead = 3; Ahead < nodes.size())
                    mesh.prefetch(nodes[Ahead]->firstItem);
                add(*nodes.front());
                nodes = nodes.subspan(1);
            }
        });
        m_behindAny.resolve(mesh, sights);
        m_behindBacks.resolve(mesh, sights);
    }
}

/// A part with a doubtful point is given the sight that it has if that is hidden.
inline void SheetSights::add(const NodeTrace& node)
{
    if (m_kind == ElementKind::Face)
        addFaces(node);
    else if (m_kind == ElementKind::Vertex)
        addVertices(node);
    else
        for (unsigned left = node.slotBits; left != 0;)
            addEdges(node.firstItem + takeLowestBit(left));
}

inline void SheetSights::addVertices(const NodeTrace& node)
{
    for (const VertexId vertex : m_mesh->index().verticesOf(node.firstItem, node.endItem)) {
        Sight& sight = m_sights[vertex];
        if (sight != Sight::Unknown)
            continue;
        const Float4 point = m_mesh->vertices[vertex];
        const Sight found = m_horizons.sightAt(point);
        sight = sightFrom(found == Sight::Seen, true);
        m_behindAny.add(found == Sight::Unknown, point, vertex, {vertex, vertex});
    }
}

inline void SheetSights::addEdges(Index item)
{
    const Patch& patch = m_mesh->index().patch(item);
    const PatchElements& on = m_mesh->index().elements(item);
    for (unsigned owned = on.ownedSides; owned != 0;) {
        const unsigned side = takeLowestBit(owned);
        Sight& sight = m_sights[on.sides[side]];
        if (sight != Sight::Unknown)
            continue;
        const EdgeEnds ends{patch[side], patch[(side + 1) % 4]};
        const Float4 from = m_mesh->vertices[ends[0]];
        const Float4 to = m_mesh->vertices[ends[1]];
        const Float4 run = to - from;
        // Measured from an end, the middle is rounded no more than that was.
        Float4 middle = from + run * (to[3] / (from[3] + to[3]));
        middle[2] = (from[2] + to[2]) / 2;
        const Sight found = m_horizons.sightAt(middle);
        sight = sightFrom(found == Sight::Seen,
                          run[0] * run[0] + run[1] * run[1] < m_promised * m_promised);
        m_behindAny.add(found == Sight::Unknown, middle, on.sides[side], ends);
    }
}

inline void SheetSights::addFaces(const NodeTrace& node)
{
    const ProjectedPatches patches(*m_mesh, node);
    const std::array there{lanesOf(node.slotBits), lanesOf(node.slotBits) & patches.quads()};
    const std::array middles{patches.middleOf(0), patches.middleOf(1)};
    const std::array found{m_horizons.sightsAt(middles[0]), m_horizons.sightsAt(middles[1])};
    const LaneMask seen = found[0].seen | (found[1].seen & there[1]);
    const auto turns = patches.turns(m_mesh->frontSign, m_grid.error());
#pragma GCC unroll 2
    for (unsigned at = 0; at < 2; ++at) {
        const LaneMask hiddenBack = found[at].atLeastNone & (turns.area[at] < -turns.leastArea) &
                                    comesNearer(patches, turns, at);
        const LaneMask doubtful = there[at] & ~(seen | found[at].hidden | hiddenBack);
        const LaneMask onlyFront =
            m_culls ? LaneMask{} : found[at].atMostOne & (turns.area[at] > turns.leastArea);
        m_behindBacks.add(doubtful & onlyFront, middles[at], node.items(), at);
        m_behindAny.add(doubtful & ~onlyFront, middles[at], node.items(), at);
    }

    const unsigned seenBits = bitsOf(seen);
    const unsigned thinBits =
        bitsOf(lanewiseMin(patches.extent(0), patches.extent(1)) < m_promised);
    Sight* const sights = &m_sights[node.firstItem];
    for (unsigned left = node.slotBits; left != 0;) {
        const unsigned slot = takeLowestBit(left);
        const bool wholeFace = m_mesh->index().elements(node.firstItem + slot).wholeFace;
        sights[slot] =
            sightFrom((seenBits >> slot & 1U) != 0, ((thinBits >> slot & 1U) != 0) & wholeFace);
    }
}

/// Whether a back face comes nearer than its middle by the tolerance of depths, just above or
/// below that on screen: within itself, and within the margin of the cell. Only then does the
/// front face before it lie far enough away to hide it.
inline LaneMask SheetSights::comesNearer(const ProjectedPatches& patches,
                                         const ProjectedPatches::Turns& turns,
                                         unsigned triangle) const
{
    const Lanes divisor = patches.greatestDivisor();
    // Perspective then moves the middle little, and bends the slope of depth little.
    LaneMask shallow = ~LaneMask{};
#pragma GCC unroll 4
    for (const Lanes& other : patches.divisors)
        shallow &= other > 0.8F * divisor;
    const Lanes area = turns.leastArea - turns.area[triangle];
    const Lanes needed = divisor * static_cast<float>(DepthTolerance) *
                         (16 * patches.extent(0) + area / m_grid.error());
    return shallow & (lanewiseAbs(turns.tilt[triangle]) > turns.leastTilt + needed);
}

} // namespace bw
