#include "picking/cpu/SheetTracer.h"

#include "core/spatial/MeshRay.h"
#include "picking/cpu/ClippedTriangle.h"
#include "picking/cpu/PatchLanes.h"

namespace bw {
namespace {

constexpr float Unbounded = std::numeric_limits<float>::infinity();

float leastOf(Lanes lanes)
{
    lanes = lanewiseMin(lanes, __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7, 0, 1, 2, 3));
    lanes = lanewiseMin(lanes, __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1, 6, 7, 4, 5));
    return lanewiseMin(lanes, __builtin_shufflevector(lanes, lanes, 1, 0, 3, 2, 5, 4, 7, 6))[0];
}

Footprint united(const Footprint& one, const Footprint& other)
{
    const CellRange& a = one.cells;
    const CellRange& b = other.cells;
    return {{std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
             std::max(a.bottom, b.bottom)},
            std::min(one.from, other.from),
            std::max(one.to, other.to)};
}

/// Unites footprints. If one is not known, nor is the whole.
class FootprintSum {
public:
    void add(const Footprint& part)
    {
        m_known &= !part.cells.empty();
        m_sum = m_sum.cells.empty() ? part : united(m_sum, part);
    }
    Footprint sum() const { return m_known ? m_sum : Footprint{}; }

private:
    Footprint m_sum;
    bool m_known = true;
};

} // namespace

/// The patches of a bottom node, side by side.
struct alignas(sizeof(Lanes)) SheetTracer::Projected {
    /// How many of some triangles, whose areas have that sign, cover a point.
    void countOver(const glm::vec2& point, const std::array<LaneMask, 2>& triangles, float sign,
                   Sheet& sheet) const
    {
        // Both triangles of an edge get the same number, so the point lies in one at most.
        const auto inward = [&](unsigned from, unsigned to) {
            return ((corners[from][0] - point.x) * (corners[to][1] - point.y) -
                    (corners[from][1] - point.y) * (corners[to][0] - point.x)) *
                   sign;
        };
        const Lanes diagonal = inward(2, 0);
        const Lanes first = lanewiseMin(lanewiseMin(inward(0, 1), inward(1, 2)), diagonal);
        const Lanes second = lanewiseMin(lanewiseMin(inward(2, 3), inward(3, 0)), -diagonal);
        sheet.layers =
            static_cast<std::int16_t>(std::popcount(bitsOf(triangles[0] & (first > 0))) +
                                      std::popcount(bitsOf(triangles[1] & (second > 0))));
        if (bitsOf((triangles[0] & (first == 0)) | (triangles[1] & (second == 0))) != 0)
            sheet.count = Sheet::Count::Unknown;
    }

    /// By corner.
    std::array<LaneMask, 4> vertices;
    std::array<LaneMask, 4> edges;
    std::array<LaneVector, 4> corners;
    LaneVector low;
    LaneVector high;
    /// Of each patch's two triangles.
    std::array<LaneMask, 2> facings;
};

SheetTracer::SheetTracer(const Region& region, const GridPlace& place, SheetGrid& grid,
                         const MeshTrace& mesh)
    : m_region(region), m_place(place), m_grid(grid), m_mesh(mesh), m_placed(mesh.entity->placed),
      m_index(m_placed.index()), m_cull(region, m_index.tree(), m_placed.toWorld()),
      // Rows run down the pane.
      m_frontSign(mirrors(m_placed.toWorld()) ? 1 : -1)
{}

void SheetTracer::projectVertices(VertexId first, VertexId end)
{
    const Projector& projector = m_region.projector();
    Mat4 toGrid = projector.paneFrom(m_placed.toWorld());
    for (int column = 0; column < 4; ++column) {
        Vec4& axis = toGrid[column];
        const double divisor = projector.perspective() ? axis.z : axis.w;
        axis = {(Vec2(axis) + (projector.centre() - m_place.corner) * divisor) / m_place.cellSize,
                axis.z, divisor};
    }
    vectorised([&] {
        std::array<Double4, 4> columns;
        for (int at = 0; at < 4; ++at)
            columns[at] = Double4{toGrid[at].x, toGrid[at].y, toGrid[at].z, toGrid[at].w};
        const auto nearest = static_cast<float>(m_place.nearest);
        const SharedArray<Vec3>& positions = m_index.mesh().data().positions;
        constexpr Index ChunkSize = SharedArray<Vec3>::ChunkSize;
        Float4* projected = &m_mesh.vertices[first];
        for (Index chunk = first / ChunkSize; chunk * ChunkSize < end; ++chunk) {
            for (const Vec3& local : positions.chunk(chunk)) {
                const Double4 at = (columns[0] * local.x + columns[1] * local.y) +
                                   (columns[2] * local.z + columns[3]);
                const Double4 divisors = __builtin_shufflevector(at, Double4{} + 1, 3, 3, 6, 7);
                const Float4 point = __builtin_convertvector(at / divisors, Float4);
                *projected++ = point[2] > nearest ? point : Float4{0, 0, -Unbounded, 1};
            }
        }
    });
}

std::size_t SheetTracer::addPatches(const RegionPiece& piece)
{
    addBelow(piece.node, piece.inside);
    return std::exchange(m_work, 0);
}

Footprint SheetTracer::addBelow(Index at, bool inside)
{
    const Bvh8Node& node = m_index.tree().node(at);
    if (node.bottom())
        return m_mesh.footprints[at] = vectorised([&] { return addBottom(node); });

    const RegionSlots found = m_cull.slotsOf(node, inside);
    FootprintSum footprint;
    if (found.reached != node.slotBits)
        footprint.add({});
    for (unsigned left = found.reached; left != 0;)
        __builtin_prefetch(&m_index.tree().node(node.firstChild + takeLowestBit(left)).firstChild);
    for (unsigned left = found.reached; left != 0;) {
        const unsigned slot = takeLowestBit(left);
        footprint.add(addBelow(node.firstChild + slot, (found.inside >> slot & 1U) != 0));
    }
    return m_mesh.footprints[at] = footprint.sum();
}

inline void SheetTracer::gather(const Bvh8Node& node, Projected& patches) const
{
    const Float4* const vertices = m_mesh.vertices.data();
    // Items are visited in order, and their vertices lie all over the mesh.
    constexpr Index Ahead = 3 * LaneCount;
    m_mesh.prefetch(node.firstItem + Ahead, std::min(node.endItem + Ahead, m_index.itemCount()));
    std::array<Patch, LaneCount> ids;
    std::array<std::array<EdgeId, 4>, LaneCount> edges;
#pragma GCC unroll 8
    for (unsigned slot = 0; slot < LaneCount; ++slot) {
        const Index item = std::min(node.firstItem + slot, node.endItem - 1);
        ids[slot] = m_index.patch(item);
        edges[slot] = m_index.elements(item).sides;
    }
    using Rows = std::array<Float4, LaneCount>;
    patches.vertices = std::bit_cast<std::array<LaneMask, 4>>(transposed(std::bit_cast<Rows>(ids)));
    patches.edges = std::bit_cast<std::array<LaneMask, 4>>(transposed(std::bit_cast<Rows>(edges)));
#pragma GCC unroll 4
    for (unsigned corner = 0; corner < 4; ++corner) {
        Rows rows;
#pragma GCC unroll 8
        for (unsigned slot = 0; slot < LaneCount; ++slot)
            rows[slot] = vertices[ids[slot][corner]];
        const auto [x, y, z, divisor] = transposed(rows);
        patches.corners[corner] = {x, y, z};
    }
    const auto& [a, b, c, d] = patches.corners;
#pragma GCC unroll 3
    for (unsigned axis = 0; axis < 3; ++axis) {
        patches.low[axis] =
            lanewiseMin(lanewiseMin(a[axis], b[axis]), lanewiseMin(c[axis], d[axis]));
        patches.high[axis] =
            lanewiseMax(lanewiseMax(a[axis], b[axis]), lanewiseMax(c[axis], d[axis]));
    }

    const auto facingOf = [&](const LaneVector& second, const LaneVector& third) {
        const LaneVector& first = patches.corners[0];
        const std::array sides{second[0] - first[0], second[1] - first[1], third[0] - first[0],
                               third[1] - first[1]};
        const Lanes area = (sides[0] * sides[3] - sides[1] * sides[2]) * m_frontSign;
        const Lanes size = (lanewiseAbs(sides[0]) + lanewiseAbs(sides[1])) +
                           (lanewiseAbs(sides[2]) + lanewiseAbs(sides[3]));
        const Lanes doubt = 4 * m_grid.error() * (size + 2 * m_grid.error());
        const auto all = [](Facing facing) { return LaneMask{} + static_cast<int>(facing); };
        return area > doubt ? all(Facing::Front)
                            : (area < -doubt ? all(Facing::Back) : all(Facing::Edgewise));
    };
    patches.facings = {facingOf(b, c),
                       facingOf(c, d) & (patches.vertices[2] != patches.vertices[3])};
}

inline Footprint SheetTracer::addBottom(const Bvh8Node& node)
{
    if (node.slotBits == 0)
        return {};
    Projected patches;
    gather(node, patches);
    const LaneVector& low = patches.low;
    const LaneVector& high = patches.high;
    const glm::vec2 size(m_grid.size());
    const LaneMask ahead = low[2] > -Unbounded;
    const LaneMask outside =
        ahead & ((high[0] < -1) | (high[1] < -1) | (low[0] > size.x + 1) | (low[1] > size.y + 1));
    const LaneMask small =
        (high[0] - low[0] < SheetGrid::LargestPatch) & (high[1] - low[1] < SheetGrid::LargestPatch);
    unsigned kept = bitsOf(ahead & small & ~outside) & node.slotBits;
    for (unsigned left = m_index.hasLooseParts() ? kept : 0; left != 0;)
        if (const unsigned slot = takeLowestBit(left);
            m_index.elements(node.firstItem + slot).loose())
            kept &= ~(1U << slot);
    for (unsigned left = node.slotBits & ~kept & ~bitsOf(outside); left != 0;)
        addUncounted(node.firstItem + takeLowestBit(left));

    const LaneMask keptLanes =
        (LaneMask{1, 2, 4, 8, 16, 32, 64, 128} & static_cast<int>(kept)) != 0;
    FootprintSum footprint;
    for (const Facing facing : {Facing::Front, Facing::Back, Facing::Edgewise}) {
        const std::array triangles{keptLanes & (patches.facings[0] == static_cast<int>(facing)),
                                   keptLanes & (patches.facings[1] == static_cast<int>(facing))};
        if (bitsOf(triangles[0] | triangles[1]) == 0)
            continue;
        // A culled face answers no marquee, though its points are visible.
        if (facing != Facing::Front && m_region.projector().view().cull)
            footprint.add({});
        footprint.add(addSheet(patches, triangles, facing));
    }
    noteSides(patches, keptLanes);

    const LaneMask within = (low[0] >= 0) & (low[1] >= 0) & (high[0] < size.x) & (high[1] < size.y);
    return (kept & bitsOf(within)) == node.slotBits ? footprint.sum() : Footprint{};
}

inline Footprint SheetTracer::addSheet(const Projected& patches,
                                       const std::array<LaneMask, 2>& triangles, Facing facing)
{
    const LaneMask used = triangles[0] | triangles[1];
    glm::vec3 low;
    glm::vec3 high;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
        low[axis] = leastOf(used ? patches.low[axis] : Lanes{} + Unbounded);
        high[axis] = -leastOf(used ? -patches.high[axis] : Lanes{} + Unbounded);
    }
    const Sheet uncovering = SheetGrid::sheetBetween(low.z, high.z, facing);
    const CellRange cells = m_grid.cellsOver(low, high);
    const float sign = facing == Facing::Front ? m_frontSign : -m_frontSign;
    m_work += cells.count();
    cells.forEach([&](int column, int row) {
        const glm::vec2 sample = glm::vec2(column, row) + SheetGrid::SamplePoint;
        Sheet sheet = uncovering;
        if (facing != Facing::Edgewise &&
            (sample.x >= low.x) & (sample.x <= high.x) & (sample.y >= low.y) & (sample.y <= high.y))
            patches.countOver(sample, triangles, sign, sheet);
        m_grid.add(column, row, sheet);
    });
    return {cells, low.z, high.z};
}

inline void SheetTracer::noteSides(const Projected& patches, const LaneMask& kept)
{
    const auto& [first, second] = patches.facings;
    const auto addSide = [&](unsigned slot, unsigned from, unsigned to, int along, int against) {
        addEdge(m_mesh.at(patches.vertices[from][slot]), m_mesh.at(patches.vertices[to][slot]),
                static_cast<Facing>(along), static_cast<Facing>(against));
    };
    const LaneMask quad = second != static_cast<int>(Facing::None);
    const std::array facings{first, first, second, quad ? second : first};
    Facing* const sides = m_mesh.sides.data();
#pragma GCC unroll 4
    for (unsigned side = 0; side < 4; ++side) {
        const unsigned next = (side + 1) % 4;
        const LaneMask there = side == 2 ? kept & quad : kept;
        const LaneMask isEdge = patches.edges[side] != static_cast<int>(NoIndex);
        const LaneMask down = patches.vertices[side] > patches.vertices[next];
        const auto places =
            std::bit_cast<std::array<Index, LaneCount>>(patches.edges[side] * 2 - down);
        const auto values = std::bit_cast<std::array<int, LaneCount>>(facings[side]);
        const auto note = [&](unsigned slot) {
            std::atomic_ref(sides[places[slot]])
                .store(static_cast<Facing>(values[slot]), std::memory_order_relaxed);
        };
        if (unsigned left = bitsOf(there & isEdge); left == 0xFF) {
#pragma GCC unroll 8
            for (unsigned slot = 0; slot < LaneCount; ++slot)
                note(slot);
        } else {
            while (left != 0)
                note(takeLowestBit(left));
        }
        // The diagonals between the patches of one face.
        for (unsigned left = bitsOf(there & ~isEdge); left != 0;) {
            const unsigned slot = takeLowestBit(left);
            addSide(slot, side, next, facings[side][slot], static_cast<int>(Facing::None));
        }
    }
    const LaneMask folded = (first != second) | (first == static_cast<int>(Facing::Edgewise));
    for (unsigned left = bitsOf(kept & quad & folded); left != 0;) {
        const unsigned slot = takeLowestBit(left);
        addSide(slot, 2, 0, first[slot], second[slot]);
    }
}

/// Notes only how near it comes, a row of cells at a time, which is exact for a floor.
void SheetTracer::addUncounted(Index item)
{
    const Projector& projector = m_region.projector();
    const auto footprintOf = [&](const ClippedTriangle& part) {
        Box box;
        for (const Vec3& corner : part.corners()) {
            const Vec3 pane = projector.toPane(corner);
            box.add(Vec3((projector.pixelOf(pane) - m_place.corner) / m_place.cellSize, pane.z));
        }
        return part.empty() ? Footprint{}
                            : Footprint{m_grid.cellsOver(glm::vec2(box.min), glm::vec2(box.max)),
                                        static_cast<float>(box.min.z)};
    };
    for (const unsigned triangle : {0U, 1U}) {
        ClippedTriangle whole(worldTriangle(m_placed, item, triangle));
        whole.keep(m_region.walls());
        const CellRange rows = footprintOf(whole).cells;
        for (int row = rows.top; row <= rows.bottom; ++row) {
            const double beyond = 2 * m_grid.margin();
            ClippedTriangle part = whole;
            part.keep(m_region.wallsOf(
                m_place.corner + Vec2(-1, row - beyond) * m_place.cellSize,
                m_place.corner + Vec2(m_grid.size().x + 1, row + 1 + beyond) * m_place.cellSize));
            const Footprint inRow = footprintOf(part);
            Sheet sheet = SheetGrid::sheetBetween(inRow.from, Unbounded, Facing::None);
            sheet.count = Sheet::Count::Unknown;
            for (int column = inRow.cells.left; column <= inRow.cells.right; ++column)
                m_grid.add(column, row, sheet);
            constexpr int CellsPerClipping = 16;
            m_work += CellsPerClipping + std::max(0, inRow.cells.right - inRow.cells.left);
        }
    }
}

/// The facings are of the triangles that run it each way.
void SheetTracer::addEdge(const glm::vec3& from, const glm::vec3& to, Facing along, Facing against)
{
    // Across a silhouette both lie on one side, and an edgewise triangle has no side.
    if ((along == Facing::Front || against == Facing::Back) == (m_frontSign > 0))
        m_grid.addContour(from, to, {along, against});
    else
        m_grid.addContour(to, from, {along, against});
}

void SheetTracer::addContours(EdgeId first, EdgeId end)
{
    // Nearly all runs of this many lie within a sheet.
    constexpr EdgeId Run = 8;
    const Topology& topology = m_index.topology();
    const auto withinSheet = [&](EdgeId start) {
        std::array<std::uint16_t, Run> pairs;
        std::memcpy(pairs.data(), &m_mesh.sides[std::size_t{2} * start], sizeof(pairs));
        const auto both = [](Facing facing) { return static_cast<int>(facing) * 0x0101; };
        int within = 1;
        for (const std::uint16_t pair : pairs)
            within &= static_cast<int>(pair == both(Facing::Front)) |
                      static_cast<int>(pair == both(Facing::Back));
        const auto last = topology.facesOfEdge(start + Run - 1);
        return within != 0 &&
               last.data() + last.size() - topology.facesOfEdge(start).data() == 2 * Run;
    };
    for (EdgeId start = first; start < end; start += Run)
        if (start + Run > end || !withinSheet(start))
            for (EdgeId edge = start; edge < std::min(start + Run, end); ++edge)
                addContoursOf(edge);
}

inline void SheetTracer::addContoursOf(EdgeId edge)
{
    const Facing up = m_mesh.sides[std::size_t{2} * edge];
    const Facing down = m_mesh.sides[std::size_t{2} * edge + 1];
    const std::size_t faces = m_index.topology().facesOfEdge(edge).size();
    if (up == down && (up == Facing::None || (up != Facing::Edgewise && faces == 2)))
        return;
    const auto [lower, higher] = m_index.topology().edge(edge);
    // A face is missing, or two that run the edge the same way have written over each other.
    if (faces != (up != Facing::None ? 1U : 0U) + (down != Facing::None ? 1U : 0U))
        m_grid.addTear(m_mesh.at(lower), m_mesh.at(higher));
    else
        addEdge(m_mesh.at(lower), m_mesh.at(higher), up, down);
}

} // namespace bw
