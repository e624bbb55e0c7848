#include "core/level/NavTile.h"

#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

namespace bw {
namespace {

/// The player's height in layers. Recast counts headroom up to `OpenSky` of them.
constexpr double LayersInPlayer = 160;
constexpr int OpenSky = 255;

/// Recast's stages for one tile. Every rounding is against the player, so that they can walk on
/// all that is left; what it takes away too much is found again by `probeTile`.
class TileBuilder {
public:
    TileBuilder(const NavGrid& grid, TileKey key, const Box& solids);

    bool rasterise(std::vector<WorldFacet> facets);
    bool outline();
    NavTile finished();

private:
    void dropLowPlaces();
    std::vector<unsigned char> detourData();

    const NavGrid& m_grid;
    TileKey m_key;
    glm::vec3 m_low;
    glm::vec3 m_high;
    float m_cell;
    float m_layer;
    int m_height;
    int m_climb;

    rcContext m_context{false};
    rcCompactHeightfield m_open;
    rcPolyMesh m_polygons;
    std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> m_detail{rcAllocPolyMeshDetail(),
                                                                            rcFreePolyMeshDetail};
};

TileBuilder::TileBuilder(const NavGrid& grid, TileKey key, const Box& solids)
    : m_grid(grid), m_key(key), m_cell(static_cast<float>(grid.cell()))
{
    const Player& player = grid.player;
    Box box = grown(grid.boxOf(key), Vec3(NavGrid::MarginCells * grid.cell()));
    const double layer =
        glm::max(player.height / LayersInPlayer, solids.size().y / (RC_SPAN_MAX_HEIGHT - 8));
    // Layers lie at the same heights in neighbouring tiles.
    box.min.y = (std::floor(solids.min.y / layer) - 1.5) * layer;
    box.max.y = solids.max.y + 2 * layer;
    m_low = box.min - grid.origin;
    m_high = box.max - grid.origin;
    m_layer = static_cast<float>(layer);
    m_height = static_cast<int>(std::ceil(player.height / layer));
    m_climb = glm::max(static_cast<int>(player.step / layer) - 1, 0);
}

bool TileBuilder::rasterise(std::vector<WorldFacet> facets)
{
    constexpr int Cells = NavGrid::TileCells + 2 * NavGrid::MarginCells;
    rcHeightfield field;
    if (!rcCreateHeightfield(&m_context, field, Cells, Cells, &m_low.x, &m_high.x, m_cell, m_layer))
        return false;
    const double least = leastUpward(m_grid.player.slope);
    const auto walkable = [least](const WorldFacet& facet) {
        return std::abs(facet.normal.y) >= least;
    };
    // A floor that came after a wall would make the top of the wall a floor too.
    std::stable_partition(facets.begin(), facets.end(), walkable);
    for (const WorldFacet& facet : facets) {
        const auto corner = [&](std::size_t at) {
            return glm::vec3(facet.corners[at] - m_grid.origin);
        };
        const std::array corners{corner(0), corner(1), corner(2)};
        if (!rcRasterizeTriangle(&m_context, &corners[0].x, &corners[1].x, &corners[2].x,
                                 walkable(facet) ? RC_WALKABLE_AREA : RC_NULL_AREA, field, 2))
            return false;
    }
    rcFilterWalkableLowHeightSpans(&m_context, m_height, field);
    if (!rcBuildCompactHeightfield(&m_context, m_height, m_climb, field, m_open))
        return false;
    dropLowPlaces();
    return rcErodeWalkableArea(&m_context, NavGrid::ClearCells, m_open);
}

/// On stairs the player stands on the highest tread under them, and needs headroom above that.
// NOLINTNEXTLINE(readability-make-member-function-const): it changes the heightfield
void TileBuilder::dropLowPlaces()
{
    const std::span spans(m_open.spans, static_cast<std::size_t>(m_open.spanCount));
    if (std::ranges::all_of(spans, [](const rcCompactSpan& span) { return span.h == OpenSky; }))
        return;
    std::vector<int> highest(spans.size());
    std::ranges::transform(spans, highest.begin(), &rcCompactSpan::y);
    for (int ring = 0; ring < NavGrid::ClearCells; ++ring) {
        const std::vector<int> before = highest;
        for (int cell = 0; cell < m_open.width * m_open.height; ++cell) {
            const rcCompactCell& own = m_open.cells[cell];
            for (unsigned at = own.index; at < unsigned{own.index} + own.count; ++at)
                for (int side = 0; side < 4; ++side)
                    if (const int next = rcGetCon(spans[at], side); next != RC_NOT_CONNECTED) {
                        const int beside =
                            cell + rcGetDirOffsetX(side) + rcGetDirOffsetY(side) * m_open.width;
                        highest[at] =
                            glm::max(highest[at], before[m_open.cells[beside].index + next]);
                    }
        }
    }
    for (std::size_t at = 0; at < spans.size(); ++at)
        if (spans[at].h < OpenSky && spans[at].y + spans[at].h < highest[at] + m_height)
            m_open.areas[at] = RC_NULL_AREA;
}

bool TileBuilder::outline()
{
    constexpr float MostErrorCells = 0.9F;
    rcContourSet contours;
    // Monotone regions never have holes or lie over themselves, as on spiral stairs.
    return rcBuildRegionsMonotone(&m_context, m_open, NavGrid::MarginCells, 0, 0) &&
           rcBuildContours(&m_context, m_open, MostErrorCells, 0, contours) &&
           contours.nconts > 0 &&
           rcBuildPolyMesh(&m_context, contours, DT_VERTS_PER_POLYGON, m_polygons) &&
           m_polygons.npolys > 0 &&
           rcBuildPolyMeshDetail(&m_context, m_polygons, m_open, 4 * m_cell, 4 * m_layer,
                                 *m_detail);
}

std::vector<unsigned char> TileBuilder::detourData()
{
    std::fill_n(m_polygons.flags, m_polygons.npolys, 1);
    dtNavMeshCreateParams params{};
    params.verts = m_polygons.verts;
    params.vertCount = m_polygons.nverts;
    params.polys = m_polygons.polys;
    params.polyFlags = m_polygons.flags;
    params.polyAreas = m_polygons.areas;
    params.polyCount = m_polygons.npolys;
    params.nvp = m_polygons.nvp;
    params.detailMeshes = m_detail->meshes;
    params.detailVerts = m_detail->verts;
    params.detailVertsCount = m_detail->nverts;
    params.detailTris = m_detail->tris;
    params.detailTriCount = m_detail->ntris;
    params.tileX = m_key.x;
    params.tileY = m_key.z;
    rcVcopy(params.bmin, m_polygons.bmin);
    rcVcopy(params.bmax, m_polygons.bmax);
    params.walkableHeight = static_cast<float>(m_grid.player.height);
    params.walkableRadius = static_cast<float>(m_grid.player.radius);
    params.walkableClimb = static_cast<float>(glm::max(m_grid.player.step, m_grid.player.radius));
    params.cs = m_cell;
    params.ch = m_layer;
    params.buildBvTree = true;

    unsigned char* bytes = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &bytes, &size))
        return {};
    std::vector<unsigned char> data(bytes, bytes + size);
    dtFree(bytes);
    return data;
}

NavTile TileBuilder::finished()
{
    NavTile tile{.key = m_key, .data = detourData()};
    if (tile.data.empty())
        return tile;
    tile.polygonCount = static_cast<Index>(m_polygons.npolys);
    for (Index polygon = 0; polygon < tile.polygonCount; ++polygon) {
        const unsigned* part = &m_detail->meshes[std::size_t{4} * polygon];
        for (std::size_t triangle = part[2]; triangle < part[2] + part[3]; ++triangle) {
            NavTile::Triangle& made = tile.triangles.emplace_back();
            made.polygon = polygon;
            for (std::size_t at = 0; at < 3; ++at) {
                const std::size_t vertex = part[0] + m_detail->tris[4 * triangle + at];
                made.corners[at] =
                    Vec3(glm::make_vec3(&m_detail->verts[3 * vertex])) + m_grid.origin;
                tile.bounds.add(made.corners[at]);
            }
        }
    }
    return tile;
}

} // namespace

NavGrid NavGrid::round(const Box& level, const Player& player)
{
    NavGrid grid{player};
    // Coarse, so that an edit seldom moves it.
    const double lattice = 256 * grid.tileSize();
    if (!level.empty())
        grid.origin = glm::round(level.centre() / lattice) * lattice;
    return grid;
}

Box NavGrid::boxOf(TileKey key) const
{
    const Vec3 low = origin + Vec3(key.x, 0, key.z) * tileSize();
    return {{low.x, -MaxCoordinate, low.z},
            {low.x + tileSize(), MaxCoordinate, low.z + tileSize()}};
}

std::pair<TileKey, TileKey> NavGrid::tilesNear(const Box& box) const
{
    const auto keyAt = [this](const Vec3& point) {
        const Vec3 tiles = glm::clamp(glm::floor((point - origin) / tileSize()), -1e9, 1e9);
        return TileKey{static_cast<int>(tiles.x), static_cast<int>(tiles.z)};
    };
    const Box near = grown(box, Vec3(MarginCells * cell()));
    return {keyAt(near.min), keyAt(near.max)};
}

NavTile buildNavTile(const SceneIndex& index, const NavGrid& grid, TileKey key)
{
    std::vector<WorldFacet> facets;
    addSolidFacets(index, grown(grid.boxOf(key), Vec3(NavGrid::MarginCells * grid.cell())), facets);
    Box solids;
    for (const WorldFacet& facet : facets)
        solids.add(facet.bounds);
    if (solids.empty())
        return {key};
    TileBuilder builder(grid, key, solids);
    return builder.rasterise(std::move(facets)) && builder.outline() ? builder.finished()
                                                                     : NavTile{key};
}

} // namespace bw
