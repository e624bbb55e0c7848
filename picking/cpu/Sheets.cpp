#include "picking/cpu/Sheets.h"

#include <tbb/parallel_for.h>

namespace bw {
namespace {

/// Smaller cells take longer to fill, and larger ones leave more near a silhouette.
constexpr double PatchesPerCell = 22;
constexpr double MostCellsAcross = 512;
/// On each side, for the nodes that the marquee's border runs through.
constexpr double SpareCells = 2;
/// What tracing may go through, for each patch whose sight lines it spares.
constexpr std::size_t TracedPerWanted = 4;
constexpr std::size_t VerticesPerWanted = 32;
constexpr std::size_t CellsPerWanted = 8;

/// Narrows a rectangle of the pane to where a box is seen.
void narrowTo(const Projector& projector, const Box& box, Vec2& low, Vec2& high)
{
    Box seen;
    for (unsigned corner = 0; corner < 8; ++corner) {
        const auto pixel = projector.project(box.corner(corner));
        if (!pixel)
            return;
        seen.add(Vec3(pixel->xy, 0));
    }
    low = glm::max(low, Vec2(seen.min) - 1.0);
    high = glm::min(high, Vec2(seen.max) + 1.0);
}

} // namespace

bool Sheets::suit(const MeshIndex& index)
{
    // Each edge that is no border has two corners.
    const std::size_t edges = index.topology().edgeCount();
    return index.itemCount() >= PatchesPerJob && !index.outline() &&
           8 * std::size_t{index.mesh().data().corners.size()} > 15 * edges;
}

bool Sheets::trace(const PickScope& scope, const Marquee& marquee, const Box& entities,
                   std::size_t wanted)
{
    const Projector& projector = scope.projector();
    Vec2 low = glm::max(marquee.low(), Vec2(0));
    Vec2 high = glm::min(marquee.high(), scope.view().size.render());
    narrowTo(projector, entities, low, high);
    if (scope.view().section != Infinity || low.x >= high.x || low.y >= high.y ||
        !placeGrid(projector, low, high, entities, wanted))
        return false;
    const auto round =
        Marquee::rectangle({m_place.pixelAt(Vec2(-1))}, {m_place.pixelAt(m_grid.size() + 1)});
    const Region region(projector, round);
    const std::size_t patches = listMeshes(scope, region);
    std::size_t vertices = 0;
    for (const MeshTrace& mesh : m_meshes)
        vertices += mesh.index().mesh().vertexCount();
    if (patches > TracedPerWanted * wanted || vertices > VerticesPerWanted * wanted)
        return false;
    makeRoomForMeshes();

    auto budget = std::atomic(static_cast<std::ptrdiff_t>(CellsPerWanted * wanted));
    tbb::parallel_for(std::size_t{0}, m_meshes.size(), [&](std::size_t at) {
        SheetTracer(region, m_place, m_grid, m_meshes[at], budget).trace(m_entities[at].inside);
    });
    if (budget < 0)
        return false;
    m_horizons.find(scope.view().cull);
    return true;
}

/// False if floats are too coarse for its cells.
bool Sheets::placeGrid(const Projector& projector, const Vec2& low, const Vec2& high,
                       const Box& entities, std::size_t patches)
{
    const Vec2 extent = high - low;
    const double cellSize =
        std::max(std::sqrt(extent.x * extent.y * PatchesPerCell / static_cast<double>(patches)),
                 std::max(extent.x, extent.y) / MostCellsAcross);
    const glm::ivec2 size(glm::ceil(extent / cellSize) + 2 * SpareCells);
    constexpr double NearestMetres = 0.05;
    const double nearest =
        projector.perspective() ? std::max(1.01 * projector.nearPlane(), NearestMetres) : -Infinity;
    m_place = {low - SpareCells * cellSize, cellSize, nearest};

    // It takes in the slack with which a ray meets a face's border.
    const double magnitude =
        std::max({largestMagnitude(entities.min), largestMagnitude(entities.max),
                  largestMagnitude(projector.view().camera.eye)});
    const double slack =
        (4e-9 + 4e-13 * magnitude) * projector.focal() / projector.divisor(nearest) / cellSize;
    constexpr double MostSlack = 0.005;
    if (!(slack < MostSlack))
        return false;
    m_grid.reset(size, static_cast<float>(slack));
    return true;
}

/// Returns the number of patches in them.
std::size_t Sheets::listMeshes(const PickScope& scope, const Region& region)
{
    findEntitiesIn(scope, region, m_entities);
    std::ranges::sort(m_entities, {}, &RegionPiece::entity);
    std::erase_if(m_entities, [&](const RegionPiece& one) { return !scope.hides(*one.entity); });
    m_meshes.clear();
    std::size_t patches = 0;
    for (const RegionPiece& whole : m_entities) {
        forEachJob(region, whole, [&](const RegionPiece& piece) { patches += piece.patchCount(); });
        // Rows run down the pane.
        m_meshes.push_back({.entity = whole.entity,
                            .frontSign = mirrors(whole.entity->placed.toWorld()) ? 1.0F : -1.0F});
    }
    return patches;
}

void Sheets::makeRoomForMeshes()
{
    const auto share = [&](auto& buffer, auto member, const auto& countOf) {
        std::size_t total = 0;
        for (const MeshTrace& mesh : m_meshes)
            total += countOf(mesh.entity->placed.index());
        buffer.resize(total);
        std::span rest(buffer);
        for (MeshTrace& mesh : m_meshes) {
            mesh.*member = rest.first(countOf(mesh.entity->placed.index()));
            rest = rest.subspan((mesh.*member).size());
        }
    };
    share(m_vertices, &MeshTrace::vertices,
          [](const MeshIndex& index) { return index.mesh().vertexCount(); });
    share(m_nodes, &MeshTrace::nodes,
          [](const MeshIndex& index) { return index.tree().nodeCount(); });
}

const MeshTrace* Sheets::traceOf(const PlacedEntity& entity) const
{
    const auto found = std::ranges::lower_bound(m_meshes, &entity, {}, &MeshTrace::entity);
    return found != m_meshes.end() && found->entity == &entity ? &*found : nullptr;
}

} // namespace bw
