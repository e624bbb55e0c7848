#include "picking/cpu/DoubtfulPoints.h"

#include "picking/cpu/TrianglesInGrid.h"

namespace bw {
namespace {

/// The places of the bits that are set, from the lowest.
constexpr auto PlacesOfBits = [] {
    std::array<std::array<std::uint16_t, LaneCount>, 1U << LaneCount> places{};
    for (unsigned bits = 0; bits < places.size(); ++bits)
        for (unsigned count = 0, left = bits; left != 0; left &= left - 1)
            places[bits][count++] = std::countr_zero(left);
    return places;
}();

/// Writes the places of some lanes of a vector, without a branch, and returns their end.
std::uint16_t* appendLanes(std::uint16_t* list, unsigned vector, unsigned bits)
{
    using Places = std::uint16_t __attribute__((vector_size(16)));
    Places places;
    std::memcpy(&places, &PlacesOfBits[bits], sizeof(places));
    places += static_cast<std::uint16_t>(vector * LaneCount);
    std::memcpy(list, &places, sizeof(places));
    return list + std::popcount(bits);
}

} // namespace

DoubtfulPoints::DoubtfulPoints(const PickScope& scope, const Sheets& sheets, ElementKind kind,
                               Behind behind)
    : m_scope(scope), m_sheets(sheets), m_onFaces(kind == ElementKind::Face),
      m_from(behind == Behind::Any ? Footprint::From : Footprint::BacksFrom)
{}

void DoubtfulPoints::resolve(const MeshTrace& mesh, std::span<Sight> sights)
{
    if (m_count == 0)
        return;
    m_own = &mesh;
    const Marquee round = vectorised([&] { return findBounds(); });
    forEachEntityIn(m_scope, Region(m_scope.projector(), round), [&](const RegionPiece& piece) {
        if (const MeshTrace* other = m_sheets.traceOf(*piece.entity))
            vectorised([&] { testAgainst(*other); });
    });
    vectorised([&] {
        std::uint16_t* end = m_list.data();
        for (unsigned at = 0; at < groupCount(); ++at)
            end = appendLanes(end, at, bitsOf(m_groups[at].z > -Endless));
        for (const unsigned at : std::span(m_list.data(), end))
            sights[m_groups[at / LaneCount].parts[at % LaneCount]] = Sight::Seen;
    });
    m_count = 0;
}

/// Returns a rectangle of the pane round all points.
inline Marquee DoubtfulPoints::findBounds()
{
    if (const std::size_t used = m_count % LaneCount; used != 0) {
        Group& last = m_groups[m_count / LaneCount];
        const LaneMask there = lanesOf((1U << used) - 1);
        last.x = there ? last.x : Lanes{};
        last.y = there ? last.y : Lanes{};
        last.z = there ? last.z : Lanes{} - Endless;
    }
    const auto set = [](Bounds& bounds, unsigned lane, const Lanes& least) {
#pragma GCC unroll 5
        for (unsigned at = 0; at < bounds.most.size(); ++at)
            bounds.most[at][lane] = -least[at];
    };
    const Lanes none = Lanes{} + Endless;
    m_groupBounds[blockCount() - 1].most.fill(-none);
    m_blockBounds[(blockCount() - 1) / LaneCount].most.fill(-none);
    Lanes ofAll = none;
    for (unsigned block = 0; block < blockCount(); ++block) {
        Lanes ofBlock = none;
        const unsigned end = std::min(groupCount(), (block + 1) * LaneCount);
        for (unsigned at = block * LaneCount; at < end; ++at) {
            const Group& group = m_groups[at];
            const LaneMask used = group.z > -Endless;
            const Lanes ofGroup =
                leastOfEach({used ? -group.x : none, used ? -group.y : none, used ? group.x : none,
                             used ? group.y : none, -group.z, none, none, none});
            set(m_groupBounds[block], at % LaneCount, ofGroup);
            ofBlock = lanewiseMin(ofBlock, ofGroup);
        }
        set(m_blockBounds[block / LaneCount], block % LaneCount, ofBlock);
        ofAll = lanewiseMin(ofAll, ofBlock);
    }
    const GridPlace& place = m_sheets.place();
    return Marquee::rectangle({place.pixelAt(1.0 - Vec2(ofAll[0], ofAll[1]))},
                              {place.pixelAt(Vec2(ofAll[2], ofAll[3]) - 1.0)});
}

inline unsigned DoubtfulPoints::Bounds::behind(const Footprint& footprint,
                                               Footprint::Lane from) const
{
    const auto within = [&](unsigned side) { return footprint.least[side] <= most[side]; };
    return bitsOf(within(0) & within(1) & within(2) & within(3) &
                  (footprint.least[from] < most[4]));
}

inline void DoubtfulPoints::testAgainst(const MeshTrace& mesh)
{
    struct Pending {
        const NodeTrace* node;
        /// Those that lie behind it.
        unsigned blocks;
    };
    std::array<Pending, std::size_t{Bvh8::MaxDepth} * LaneCount> pending;
    std::size_t count = 0;
    const auto push = [&](const NodeTrace& node, unsigned among) {
        unsigned blocks = 0;
        while (among != 0) {
            const unsigned vector = std::countr_zero(among) / LaneCount;
            among &= ~(0xFFU << vector * LaneCount);
            blocks |= m_blockBounds[vector].behind(node.footprint, m_from) << vector * LaneCount;
        }
        pending[count] = {&node, blocks};
        count += static_cast<std::size_t>(blocks != 0);
    };
    push(mesh.nodes[0], ~0U >> (Blocks - blockCount()));
    while (count != 0) {
        const auto [node, blocks] = pending[--count];
        if (!node->bottom()) {
            if (count != 0)
                mesh.prefetchChildren(*pending[count - 1].node);
            for (unsigned left = node->slotBits; left != 0;)
                push(mesh.nodes[node->firstChild + takeLowestBit(left)], blocks);
            continue;
        }
        __builtin_prefetch(&mesh.index().patch(node->firstItem));
        const auto points = pointsBehind(*node, blocks);
        if (points.empty())
            continue;
        if (m_closeCallCount + points.size() > m_closeCalls.size())
            settleCloseCalls(mesh);
        if (m_onFaces)
            testPoints<true>(mesh, *node, points);
        else
            testPoints<false>(mesh, *node, points);
    }
    settleCloseCalls(mesh);
}

/// Those of some blocks that a bottom node may hide.
inline std::span<const std::uint16_t> DoubtfulPoints::pointsBehind(const NodeTrace& node,
                                                                   unsigned blocks)
{
    std::array<std::uint16_t, Groups + LaneCount> groups;
    std::uint16_t* end = groups.data();
    while (blocks != 0) {
        const unsigned block = takeLowestBit(blocks);
        end = appendLanes(end, block, m_groupBounds[block].behind(node.footprint, m_from));
    }
    // Copies, which the list cannot overwrite and so stay in registers.
    const Band band = node.band;
    const Float4 sides = node.footprint.sides() * Float4{1, 1, -1, -1};
    const float from = node.footprint.least[m_from];
    for (const unsigned at : std::span(groups.data(), std::exchange(end, m_list.data()))) {
        const Group& group = m_groups[at];
        const LaneMask within = (group.x >= sides[0]) & (group.y >= sides[1]) &
                                (group.x <= sides[2]) & (group.y <= sides[3]);
        end =
            appendLanes(end, at, bitsOf(within & (group.z > from) & band.holds(group.x, group.y)));
    }
    return {m_list.data(), end};
}

template <bool OnFaces>
void DoubtfulPoints::testPoints(const MeshTrace& mesh, const NodeTrace& node,
                                std::span<const std::uint16_t> points)
{
    const float error = m_sheets.grid().error();
    const ProjectedPatches patches(mesh, node);
    TrianglesInGrid triangles(patches, lanesOf(node.slotBits), error);
    if (m_scope.view().cull)
        triangles.doubtBacks(patches.turns(mesh.frontSign, error));
    // All bits are set in the numbers of another mesh, so that they match no support.
    const int foreign = &mesh == m_own ? 0 : -1;
    const auto trianglesOn = [&](int support) -> std::array<LaneMask, 2> {
        const auto is = [&](const LaneMask& ids) { return (ids | foreign) == support; };
        if constexpr (OnFaces)
            return {is(keysOf(node.items(), 0)), is(keysOf(node.items(), 1))};
        const auto& [a, b, c, d] = patches.vertices;
        return {is(a) | is(c) | is(b), is(a) | is(c) | is(d)};
    };

    CloseCall* closeCall = &m_closeCalls[m_closeCallCount];
    for (const std::uint16_t at : points) {
        Group& group = m_groups[at / LaneCount];
        const unsigned lane = at % LaneCount;
        std::array own = trianglesOn(group.supports[0][lane]);
        if constexpr (!OnFaces) {
            const std::array other = trianglesOn(group.supports[1][lane]);
            own = {own[0] & other[0], own[1] & other[1]};
        }
        const float z = group.z[lane];
        const auto [sure, possible] = triangles.test(group.x[lane], group.y[lane], z, own);
        // Whether it is hidden is a toss-up too.
        group.z[lane] = std::array{z, -Endless}[static_cast<std::size_t>(sure != 0)];
        *closeCall = {node.firstItem, at, static_cast<std::uint16_t>(possible)};
        closeCall += static_cast<int>(sure == 0) & static_cast<int>(possible != 0);
    }
    m_closeCallCount = closeCall - m_closeCalls.data();
}

inline void DoubtfulPoints::settleCloseCalls(const MeshTrace& mesh)
{
    const auto calls = std::span(m_closeCalls).first(std::exchange(m_closeCallCount, 0));
    const auto open = [&](const CloseCall& call) {
        return m_groups[call.point / LaneCount].z[call.point % LaneCount] > -Endless;
    };
    for (const CloseCall& call : calls)
        if (open(call))
            for (const Vec3* corner :
                 mesh.entity->placed.corners(call.firstItem + std::countr_zero(call.slotBits)))
                __builtin_prefetch(corner);
    for (const CloseCall& call : calls)
        if (open(call) && hides(mesh, call))
            m_groups[call.point / LaneCount].z[call.point % LaneCount] = -Endless;
}

inline bool DoubtfulPoints::hides(const MeshTrace& mesh, const CloseCall& call) const
{
    const PlacedMesh& placed = mesh.entity->placed;
    const Vec3 point = inWorld(call.point);
    Ray world = sightLineOf(m_scope.projector(), point);
    const double tolerance = world.start;
    // A back face that only touches the point does not hide it, but a front face before it may.
    if (m_from == Footprint::BacksFrom)
        world.start = -tolerance;
    const PatchRay ray(placed.localRay(world), slackOf(world, placed),
                       skippedBySightLines(m_scope.view()));
    const Index ownKey = m_onFaces && &mesh == m_own ? supportOf(call.point, 0) : NoIndex;
    bool touched = false;
    for (unsigned left = call.slotBits; left != 0;) {
        const Index item = call.firstItem + takeLowestBit(left);
        Double2 t{};
        const unsigned met = ray.meets(CornerLanes(placed.corners(item)), t) &
                             ~(item == ownKey / 2 ? 1U << ownKey % 2 : 0);
        if ((met & bitsOf(t >= tolerance)) != 0)
            return true;
        touched |= met != 0;
    }
    Occluder occluder;
    return touched && SceneVisibility(m_scope).hides(point, occluder);
}

inline Vec3 DoubtfulPoints::inWorld(unsigned point) const
{
    const PlacedMesh& placed = m_own->entity->placed;
    const Index first = supportOf(point, 0);
    if (!m_onFaces)
        return (placed.worldPosition(first) + placed.worldPosition(supportOf(point, 1))) * 0.5;
    const auto [a, b, c] = worldTriangle(placed, first / 2, first % 2);
    return (a + b + c) * (1.0 / 3);
}

} // namespace bw
