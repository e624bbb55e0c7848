#include "picking/cpu/SheetTracer.h"

#include "core/spatial/MeshRay.h"
#include "picking/cpu/ClippedTriangle.h"
#include "picking/cpu/NodeSheet.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

namespace bw {
namespace {

CellRange cellsBetween(const SheetGrid& grid, const glm::vec2& low, const glm::vec2& high)
{
    return grid.cellsOver(Float4{low.x, low.y, -high.x, -high.y} - grid.margin());
}

[[gnu::always_inline]] inline void prefetchChildren(const Bvh8& tree, const Bvh8Node& node)
{
    for (unsigned left = node.bottom() ? 0 : node.slotBits; left != 0;)
        __builtin_prefetch(&tree.node(node.firstChild + takeLowestBit(left)).firstChild);
}

void leaveOut(NodeTrace& node)
{
    node = {};
    node.footprint.leaveSomeOut();
}

} // namespace

SheetTracer::SheetTracer(const Region& region, const GridPlace& place, SheetGrid& grid,
                         const MeshTrace& mesh, std::atomic<std::ptrdiff_t>& budget)
    : m_region(region), m_place(place), m_grid(grid), m_mesh(mesh), m_budget(budget),
      m_placed(mesh.entity->placed), m_tree(mesh.index().tree()),
      m_cull(region, m_tree, m_placed.toWorld()),
      m_toGrid(region.projector().paneFrom(m_placed.toWorld()))
{
    const Projector& projector = region.projector();
    for (int column = 0; column < 4; ++column) {
        Vec4& axis = m_toGrid[column];
        const double divisor = projector.perspective() ? axis.z : axis.w;
        axis = {(Vec2(axis) + (projector.centre() - place.corner) * divisor) / place.cellSize,
                axis.z, divisor};
    }
}

void SheetTracer::trace(bool inside)
{
    std::span<const EdgeEnds> openEdges;
    // The first time that they are asked for, they take one core a while.
    tbb::parallel_invoke([&] { openEdges = m_mesh.index().openEdges(); },
                         [&] {
                             tbb::parallel_for(
                                 Index{0}, m_placed.mesh().data().positions.chunkCount(),
                                 [&](Index chunk) { vectorised([&] { projectVertices(chunk); }); });
                             addBelow(0, inside);
                         });
    constexpr std::size_t Grain = 512;
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, openEdges.size(), Grain),
                      [&](const auto& run) {
                          Writer writer(m_grid);
                          for (const auto [from, to] : openEdges.subspan(run.begin(), run.size()))
                              addOpenEdge(from, to, writer);
                      });
}

inline void SheetTracer::projectVertices(Index chunk)
{
    std::array<Double4, 4> columns;
    for (int at = 0; at < 4; ++at)
        columns[at] = Double4{m_toGrid[at].x, m_toGrid[at].y, m_toGrid[at].z, m_toGrid[at].w};
    const auto nearest = static_cast<float>(m_place.nearest);
    const std::span positions = m_placed.mesh().data().positions.chunk(chunk);
    Float4* const projected = &m_mesh.vertices[std::size_t{chunk} * SharedArray<Vec3>::ChunkSize];
    for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
        // The processor's own guesses stop at each page.
        if (const std::size_t later = vertex + 96; later < positions.size()) {
            __builtin_prefetch(&positions[later]);
            __builtin_prefetch(&projected[later], 1);
        }
        const Vec3& local = positions[vertex];
        const Double4 at =
            (columns[0] * local.x + columns[1] * local.y) + (columns[2] * local.z + columns[3]);
        const Double2 place =
            __builtin_shufflevector(at, at, 0, 1) / __builtin_shufflevector(at, at, 3, 3);
        const Float4 point = __builtin_convertvector(
            __builtin_shufflevector(place, __builtin_shufflevector(at, at, 2, 3), 0, 1, 2, 3),
            Float4);
        projected[vertex] = point[2] > nearest ? point : Float4{0, 0, -Endless, 1};
    }
}

void SheetTracer::addBelow(Index at, bool inside)
{
    const Bvh8Node& node = m_tree.node(at);
    if (m_budget < 0)
        return;
    if (node.endItem - node.firstItem <= PatchesPerJob) {
        Writer writer(m_grid);
        m_budget -= node.bottom() ? vectorised([&] { return addBottoms(at, 1, writer); })
                                  : addJob(at, inside, writer);
        return;
    }
    const RegionSlots found = m_cull.slotsOf(node, inside);
    tbb::parallel_for(0U, LaneCount, [&](unsigned slot) {
        if ((found.reached >> slot & 1U) != 0)
            addBelow(node.firstChild + slot, (found.inside >> slot & 1U) != 0);
    });
    uniteChildren(at, found.reached);
}

/// Returns the number of cells that it has added to.
std::ptrdiff_t SheetTracer::addJob(Index at, bool inside, Writer& writer)
{
    const Bvh8Node& node = m_tree.node(at);
    const RegionSlots found = m_cull.slotsOf(node, inside);
    std::ptrdiff_t cells = 0;
    unsigned bottoms = 0;
    for (unsigned left = found.reached; left != 0;) {
        const unsigned slot = takeLowestBit(left);
        if (m_tree.node(node.firstChild + slot).bottom()) {
            bottoms |= 1U << slot;
            continue;
        }
        if (left != 0)
            prefetchChildren(m_tree, m_tree.node(node.firstChild + std::countr_zero(left)));
        cells += addJob(node.firstChild + slot, (found.inside >> slot & 1U) != 0, writer);
    }
    vectorised([&] {
        cells += addBottoms(node.firstChild, bottoms, writer);
        uniteChildren(at, found.reached);
    });
    return cells;
}

/// Adds those of the nodes from `first` on that have a bit. The loops over cells come last, since
/// a wrong guess about one costs the processor far more while it still waits for a footprint.
inline std::ptrdiff_t SheetTracer::addBottoms(Index first, unsigned bits, Writer& writer)
{
    std::array<NodeSheet, LaneCount> sheets;
    std::size_t count = 0;
    while (bits != 0) {
        const Index at = first + takeLowestBit(bits);
        const Bvh8Node& node = m_tree.node(at);
        // Nodes and items are visited nearly in order, and their vertices lie all over the mesh.
        const Index later = std::min(at + 12, m_tree.nodeCount() - 1);
        __builtin_prefetch(&m_tree.node(later).firstChild);
        __builtin_prefetch(&m_mesh.nodes[later], 1);
        m_mesh.prefetch(node.firstItem + 3 * LaneCount);
        if (const Patch* patches = m_mesh.eightPatchesFrom(node.firstItem + 12 * LaneCount))
            prefetchBytes<LaneCount * sizeof(Patch)>(patches);

        NodeTrace& trace = m_mesh.nodes[at];
        trace = {.firstItem = node.firstItem, .endItem = node.endItem, .slotBits = node.slotBits};
        // It goes round again without the patches that are not counted.
        while (trace.slotBits != 0) {
            const ProjectedPatches patches(m_mesh, trace);
            unsigned others = trace.slotBits & ~bitsOf(patches.counted());
            if (others == 0) {
                sheets[count++].set(patches, m_grid, m_mesh.frontSign, trace);
                break;
            }
            trace.slotBits &= ~others;
            while (others != 0)
                addUncounted(node.firstItem + takeLowestBit(others), writer);
        }
        if (trace.slotBits != node.slotBits || trace.leftOut())
            trace.footprint.leaveSomeOut();
    }
    std::ptrdiff_t cells = 0;
    for (const NodeSheet& sheet : std::span(sheets).first(count))
        cells += sheet.addTo(writer);
    return cells;
}

inline void SheetTracer::uniteChildren(Index at, unsigned reached)
{
    const Bvh8Node& node = m_tree.node(at);
    NodeTrace trace{.firstChild = node.firstChild,
                    .firstItem = node.firstItem,
                    .endItem = node.endItem,
                    .slotBits = node.slotBits};
    for (unsigned left = node.slotBits; left != 0;) {
        const unsigned slot = takeLowestBit(left);
        NodeTrace& child = m_mesh.nodes[node.firstChild + slot];
        if ((reached >> slot & 1U) == 0)
            leaveOut(child);
        trace.footprint.add(child.footprint);
    }
    m_mesh.nodes[at] = trace;
}

/// Notes only how near it comes, a row of cells at a time, which is exact for a floor.
void SheetTracer::addUncounted(Index item, Writer& writer)
{
    const Patch& patch = m_mesh.index().patch(item);
    for (unsigned side = 0; side < 4; ++side)
        addOpenEdge(patch[side], patch[(side + 1) % 4], writer);

    const Projector& projector = m_region.projector();
    const auto boxOf = [&](const ClippedTriangle& part) {
        Box box;
        for (const Vec3& corner : part.corners()) {
            const Vec3 pane = projector.toPane(corner);
            box.add(Vec3((projector.pixelOf(pane) - m_place.corner) / m_place.cellSize, pane.z));
        }
        return box;
    };
    const auto cellsOver = [&](const Box& box) {
        return cellsBetween(m_grid, glm::vec2(box.min), glm::vec2(box.max));
    };
    std::ptrdiff_t work = 0;
    for (const unsigned triangle : {0U, 1U}) {
        ClippedTriangle whole(worldTriangle(m_placed, item, triangle));
        whole.keep(m_region.walls());
        const CellRange rows = cellsOver(boxOf(whole));
        for (int row = rows.top; row <= rows.bottom; ++row) {
            const double beyond = 2 * m_grid.margin();
            ClippedTriangle part = whole;
            part.keep(m_region.wallsOf(m_place.pixelAt({-1, row - beyond}),
                                       m_place.pixelAt({m_grid.size().x + 1, row + 1 + beyond})));
            const Box inRow = boxOf(part);
            const CellRange cells = cellsOver(inRow);
            const auto from = static_cast<float>(inRow.min.z);
            for (int column = cells.left; column <= cells.right; ++column)
                writer.addUncounted(column, row, from - SheetGrid::leewayAt(from));
            constexpr int CellsPerClipping = 16;
            work += CellsPerClipping + std::max(0, cells.right - cells.left);
        }
    }
    m_budget -= work;
}

void SheetTracer::addOpenEdge(VertexId from, VertexId to, Writer& writer)
{
    const Float4 low = lanewiseMin(m_mesh.vertices[from], m_mesh.vertices[to]);
    const Float4 high = lanewiseMax(m_mesh.vertices[from], m_mesh.vertices[to]);
    // No patch on such an edge is counted.
    if (low[2] == -Endless ||
        !(std::max(high[0] - low[0], high[1] - low[1]) < SheetGrid::LargestPatch))
        return;
    const Sheet tear =
        Sheet::tear(low[2] - SheetGrid::leewayAt(low[2]), high[2] + SheetGrid::leewayAt(high[2]));
    cellsBetween(m_grid, {low[0], low[1]}, {high[0], high[1]}).forEach([&](int column, int row) {
        writer.add(column, row, tear);
    });
}

} // namespace bw
