#include "picking/cpu/Sheets.h"

#include <tbb/parallel_for.h>

namespace bw {
namespace {

/// Smaller cells take longer to fill, and larger ones leave more near a contour.
constexpr double PatchesPerCell = 14;
constexpr double MostCellsAcross = 512;
/// What tracing may go through, for each patch whose sight lines it spares.
constexpr std::size_t TracedPerWanted = 4;
constexpr std::size_t EdgesPerWanted = 64;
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
    const auto round = Marquee::rectangle({low - m_place.cellSize},
                                          {low + Vec2(m_grid.size() + 1) * m_place.cellSize});
    const Region region(projector, round);
    const std::size_t patches = listJobs(scope, region);
    std::size_t edges = 0;
    for (const MeshTrace& mesh : m_meshes)
        edges += mesh.entity->placed.index().topology().edgeCount();
    if (patches > TracedPerWanted * wanted || edges > EdgesPerWanted * wanted)
        return false;
    makeRoomForMeshes();

    const auto inRuns = [&](const auto& countOf, auto step) {
        constexpr Index Run = 16 * SharedArray<Vec3>::ChunkSize;
        tbb::parallel_for(std::size_t{0}, m_meshes.size(), [&](std::size_t at) {
            const auto count = static_cast<Index>(countOf(m_meshes[at]));
            tbb::parallel_for(Index{0}, count, Run, [&](Index first) {
                SheetTracer tracer(region, m_place, m_grid, m_meshes[at]);
                (tracer.*step)(first, std::min(count, first + Run));
            });
        });
    };
    inRuns([](const MeshTrace& mesh) { return mesh.vertices.size(); },
           &SheetTracer::projectVertices);
    std::atomic<std::size_t> work = 0;
    const auto affordable = [&] { return work <= CellsPerWanted * wanted; };
    tbb::parallel_for(std::size_t{0}, m_jobs.size(), [&](std::size_t at) {
        if (const Job& job = m_jobs[at]; affordable())
            work += SheetTracer(region, m_place, m_grid, m_meshes[job.mesh]).addPatches(job.piece);
    });
    if (!affordable())
        return false;
    inRuns([](const MeshTrace& mesh) { return mesh.sides.size() / 2; }, &SheetTracer::addContours);
    m_grid.finish();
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
    const glm::ivec2 size(glm::ceil(extent / cellSize));
    constexpr double NearestMetres = 0.05;
    const double nearest =
        projector.perspective() ? std::max(1.01 * projector.nearPlane(), NearestMetres) : -Infinity;
    m_place = {low, cellSize, nearest};

    // It takes in the slack with which a ray meets a face's border.
    const double magnitude =
        std::max({largestMagnitude(entities.min), largestMagnitude(entities.max),
                  largestMagnitude(projector.view().camera.eye)});
    const double slack =
        (4e-9 + 4e-13 * magnitude) * projector.focal() / projector.divisor(nearest) / cellSize;
    constexpr double MostSlack = 0.005;
    if (!(slack < MostSlack))
        return false;
    m_grid.reset(size, static_cast<float>(cellSize), static_cast<float>(slack),
                 projector.view().cull);
    return true;
}

/// Returns the number of patches in them.
std::size_t Sheets::listJobs(const PickScope& scope, const Region& region)
{
    findEntitiesIn(scope, region, m_entities);
    std::ranges::sort(m_entities, {}, &RegionPiece::entity);
    m_meshes.clear();
    m_jobs.clear();
    std::size_t patches = 0;
    for (const RegionPiece& whole : m_entities) {
        if (!scope.hides(*whole.entity))
            continue;
        forEachJob(region, whole, [&](const RegionPiece& piece) {
            m_jobs.push_back({m_meshes.size(), piece});
            patches += piece.patchCount();
        });
        m_meshes.push_back({whole.entity, &m_grid});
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
    share(m_sides, &MeshTrace::sides,
          [](const MeshIndex& index) { return std::size_t{2} * index.topology().edgeCount(); });
    share(m_footprints, &MeshTrace::footprints,
          [](const MeshIndex& index) { return index.tree().nodeCount(); });
    std::memset(m_sides.data(), static_cast<int>(Facing::None), m_sides.size());
    std::ranges::fill(m_footprints, Footprint{});
}

const MeshTrace* Sheets::traceOf(const PlacedEntity& entity) const
{
    const auto found = std::ranges::lower_bound(m_meshes, &entity, {}, &MeshTrace::entity);
    return found != m_meshes.end() && found->entity == &entity ? &*found : nullptr;
}

} // namespace bw
