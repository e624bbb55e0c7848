#include "core/level/NavMesh.h"

#include "core/math/Segment.h"

#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshQuery.h>

#include <bit>

namespace bw {

/// Only those of Detour's questions are asked that keep no state in the query.
struct NavMesh::Detour {
    /// Detour writes its links into the tiles, so each mesh has copies.
    std::vector<std::vector<unsigned char>> data;
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    Vec3 origin;
    double reach = 0;
    /// By Detour's number of the tile, which is its place in the order of keys.
    std::vector<TileKey> keys;
    std::vector<Index> firsts{0};

    glm::vec3 local(const Vec3& point) const { return point - origin; }
    Vec3 world(const float* point) const { return Vec3(glm::make_vec3(point)) + origin; }
    const dtMeshTile& tile(std::size_t number) const
    {
        return *mesh.getTile(static_cast<int>(number));
    }
    std::size_t numberOf(TileKey key) const
    {
        return std::ranges::lower_bound(keys, key) - keys.begin();
    }

    Index polygonOf(dtPolyRef ref) const
    {
        return firsts[mesh.decodePolyIdTile(ref)] + mesh.decodePolyIdPoly(ref);
    }

    dtPolyRef refOf(Index polygon) const
    {
        const std::size_t number = std::ranges::upper_bound(firsts, polygon) - firsts.begin() - 1;
        return mesh.getPolyRefBase(&tile(number)) | (polygon - firsts[number]);
    }

    Spot nearestOn(dtPolyRef ref, const Vec3& point) const
    {
        const glm::vec3 wanted = local(point);
        glm::vec3 found;
        query.closestPointOnPoly(ref, &wanted.x, &found.x, nullptr);
        return {world(&found.x), keys[mesh.decodePolyIdTile(ref)], mesh.decodePolyIdPoly(ref)};
    }

    NavSide sideOf(const dtMeshTile& in, const dtPoly& poly, unsigned side, const Stretch& part,
                   Index polygon) const
    {
        const Vec3 from = world(&in.verts[std::size_t{3} * poly.verts[side]]);
        const Vec3 to = world(&in.verts[std::size_t{3} * poly.verts[(side + 1) % poly.vertCount]]);
        return {glm::mix(from, to, part.from), glm::mix(from, to, part.to), polygon};
    }

    /// Between tiles a link may take only part of a side.
    static Stretch partOf(const dtLink& link)
    {
        return link.side == 0xff ? Stretch() : Stretch{link.bmin / 255.0, link.bmax / 255.0};
    }

    bool inView(dtPolyRef ref, const glm::vec3& from, const glm::vec3& to) const
    {
        std::array<dtPolyRef, 512> crossed;
        // From and to just short of the corners, on which a ray is ambiguous.
        const glm::vec3 start = glm::mix(from, to, 1e-4F);
        const glm::vec3 end = glm::mix(from, to, 1 - 1e-4F);
        glm::vec3 normal;
        float met = 0;
        int count = 0;
        const dtStatus status = query.raycast(ref, &start.x, &end.x, &filter, &met, &normal.x,
                                              crossed.data(), &count, crossed.size());
        const Vec3 wanted = world(&to.x);
        return status == DT_SUCCESS && met >= 1 && count > 0 &&
               glm::distance(nearestOn(crossed.at(count - 1), wanted).at, wanted) < reach;
    }
};

Result<NavMesh> NavMesh::join(const NavGrid& grid, Tiles tiles)
{
    constexpr int ReferenceBits = 22;
    auto detour = std::make_shared<Detour>();
    detour->origin = grid.origin;
    detour->reach = glm::max(grid.player.step, grid.player.radius) + grid.cell();
    Index most = 2;
    for (const auto& [key, tile] : tiles)
        most = glm::max(most, tile->polygonCount);
    dtNavMeshParams params{};
    params.tileWidth = params.tileHeight = static_cast<float>(grid.tileSize());
    params.maxTiles = glm::max(static_cast<int>(tiles.size()), 2);
    params.maxPolys = static_cast<int>(most);
    bool joined =
        std::bit_width(most - 1) + std::bit_width(static_cast<Index>(params.maxTiles) - 1) <=
            ReferenceBits &&
        dtStatusSucceed(detour->mesh.init(&params)) &&
        dtStatusSucceed(detour->query.init(&detour->mesh, 4));
    for (const auto& [key, tile] : tiles) {
        auto& data = detour->data.emplace_back(tile->data);
        joined = joined && dtStatusSucceed(detour->mesh.addTile(
                               data.data(), static_cast<int>(data.size()), 0, 0, nullptr));
        detour->keys.push_back(key);
        detour->firsts.push_back(detour->firsts.back() + tile->polygonCount);
    }
    if (!joined)
        return failure(
            "The floor of the level is too intricate to check at once. Hide a part of it.");
    NavMesh mesh;
    mesh.m_grid = grid;
    mesh.m_tiles = std::move(tiles);
    mesh.m_detour = std::move(detour);
    return mesh;
}

Index NavMesh::polygonCount() const
{
    return m_detour->firsts.back();
}

Index NavMesh::firstPolygonOf(TileKey tile) const
{
    return m_detour->firsts[m_detour->numberOf(tile)];
}

std::optional<Spot> NavMesh::spotAt(const Vec3& point) const
{
    const double beside = m_grid.cell() / 50;
    const auto spots = spotsIn(grown({point, point}, {beside, m_detour->reach, beside}));
    const auto nearest = std::ranges::min_element(
        spots, {}, [&](const Spot& spot) { return glm::distance(spot.at, point); });
    return nearest == spots.end() ? std::nullopt : std::optional(*nearest);
}

std::vector<Spot> NavMesh::spotsIn(const Box& box) const
{
    struct Collector : dtPolyQuery {
        const Detour* detour = nullptr;
        Box box;
        std::vector<Spot> spots;

        void process(const dtMeshTile* /*tile*/, dtPoly** /*polys*/, dtPolyRef* refs,
                     int count) override
        {
            for (const dtPolyRef ref : std::span(refs, static_cast<std::size_t>(count)))
                if (const Spot spot = detour->nearestOn(ref, box.centre());
                    touching(box, {spot.at, spot.at}))
                    spots.push_back(spot);
        }
    };
    Collector collector;
    collector.detour = m_detour.get();
    collector.box = box;
    // Detour visits every place for a tile in the box, so one far larger than a level is cut.
    const glm::vec3 half = glm::min(box.size() / 2.0, Vec3(256 * m_grid.tileSize()));
    const glm::vec3 centre = m_detour->local(box.centre());
    m_detour->query.queryPolygons(&centre.x, &half.x, &m_detour->filter, &collector);
    return std::move(collector.spots);
}

Spot NavMesh::nearestOn(Index polygon, const Vec3& point) const
{
    return m_detour->nearestOn(m_detour->refOf(polygon), point);
}

void NavMesh::openingsOf(Index polygon, std::vector<NavSide>& into) const
{
    into.clear();
    const dtMeshTile* tile = nullptr;
    const dtPoly* poly = nullptr;
    m_detour->mesh.getTileAndPolyByRefUnsafe(m_detour->refOf(polygon), &tile, &poly);
    for (unsigned at = poly->firstLink; at != DT_NULL_LINK; at = tile->links[at].next) {
        const dtLink& link = tile->links[at];
        into.push_back(m_detour->sideOf(*tile, *poly, link.edge, Detour::partOf(link),
                                        m_detour->polygonOf(link.ref)));
    }
}

std::vector<NavSide> NavMesh::bordersOf(TileKey tile) const
{
    const dtMeshTile& in = m_detour->tile(m_detour->numberOf(tile));
    Index polygon = firstPolygonOf(tile);
    std::vector<NavSide> borders;
    for (const dtPoly& poly : std::span(in.polys, static_cast<std::size_t>(in.header->polyCount))) {
        for (unsigned side = 0; side < poly.vertCount; ++side) {
            std::vector<Stretch> open{{1, 1}};
            for (unsigned at = poly.firstLink; at != DT_NULL_LINK; at = in.links[at].next)
                if (in.links[at].edge == side)
                    open.push_back(Detour::partOf(in.links[at]));
            std::ranges::sort(open, {}, &Stretch::from);
            double covered = 0;
            for (const Stretch& part : open) {
                if (part.from > covered + 0.01)
                    borders.push_back(
                        m_detour->sideOf(in, poly, side, {covered, part.from}, polygon));
                covered = glm::max(covered, part.to);
            }
        }
        ++polygon;
    }
    return borders;
}

std::vector<Vec3> NavMesh::pulledTight(const Vec3& from, const Vec3& to,
                                       std::span<const Index> row) const
{
    const Detour& detour = *m_detour;
    std::vector<dtPolyRef> refs(row.size());
    std::ranges::transform(row, refs.begin(), [&](Index polygon) { return detour.refOf(polygon); });
    const glm::vec3 start = detour.local(from);
    const glm::vec3 end = detour.local(to);
    std::vector<glm::vec3> corners(row.size() + 2);
    std::vector<dtPolyRef> entered(corners.size());
    int count = 0;
    detour.query.findStraightPath(&start.x, &end.x, refs.data(), static_cast<int>(refs.size()),
                                  &corners[0].x, nullptr, entered.data(), &count,
                                  static_cast<int>(corners.size()));
    // The row may bend round the corners of tiles where the floor is open.
    constexpr int MostSkipped = 16;
    std::vector<Vec3> way{from};
    for (int at = 0; at + 1 < count;) {
        int next = glm::min(count - 1, at + MostSkipped);
        while (next > at + 1 && !detour.inView(entered[at], corners[at], corners[next]))
            --next;
        at = next;
        if (at + 1 < count)
            way.push_back(detour.world(&corners[at].x));
    }
    way.push_back(to);
    return way;
}

} // namespace bw
