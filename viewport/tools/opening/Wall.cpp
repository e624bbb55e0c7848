#include "viewport/tools/opening/Wall.h"

#include "core/document/SceneRay.h"
#include "core/document/Twins.h"
#include "core/math/Rounding.h"
#include "core/ops/editing/Polygons.h"
#include "core/transform/Extent.h"
#include "picking/query/Hit.h"
#include "viewport/tools/opening/WallSurvey.h"

namespace bw {
namespace {

/// A surface whose normal rises less than this is a wall.
constexpr double SteepestFloor = 0.5;
/// Anything wider is a floor when it is seen from above.
constexpr double ThickestWall = 2;
/// How far inside an edge a face is probed.
constexpr double ProbeInset = 0.01;
/// An opening is centred in a wall that has no more than this to spare.
constexpr double CentredWithin = 0.5;

WallSurvey::Filter oneOf(const std::vector<EntityId>& ids)
{
    return [&ids](EntityId id) { return std::ranges::count(ids, id) > 0; };
}

/// The higher of the floors on the two sides of a wall, along its upward axis from `place`.
double floorBeside(const SceneIndex& index, const Wall& wall, const Vec2& place, double relief)
{
    const double aside = 0.02 + relief;
    double floor = wall.face.box.min.y;
    for (const double depth : {wall.face.box.max.z + aside, wall.back - aside}) {
        const Vec3 side = transformPoint(wall.face.frame, {place, depth});
        if (const auto below = castRay(index, {side, {0, -1, 0}});
            below && below->normal.y > SteepestFloor) {
            const double drop =
                (wall.face.toWorld(place).y - below->point.y) / wall.face.frame[1].y;
            floor = std::max(floor, tidy(place.y - drop, 1e3 * (std::abs(side.y) + 1)));
        }
    }
    return floor;
}

/// The wall whose surface holds `spot`, a panel of no size.
Wall wallBehind(const SceneIndex& index, EntityId entity, const SurfaceRect& spot)
{
    const WallSurvey survey(index, spot);
    const Box stretch = survey.stretchFrom(spot.box, entity);
    std::vector<EntityId> walls{entity};
    const auto own = oneOf(walls);
    Vec2 place(spot.box.min);
    double back = spot.box.min.z;
    const double relief = survey.reliefIn(entity);
    auto first = survey.passageNear(spot.box.min, stretch, own);
    // The spot may lie over a groove.
    if (!first && relief > 0)
        first = survey.passageAt(place, back, back - relief, own);
    if (first) {
        // As `csg.opening` does, it goes on through walls behind that are at most twice as thick.
        for (auto next = first; next && next->thickness() <= 2 * first->thickness() + ProbeInset;
             next = survey.passageNear({place, back}, stretch, std::not_fn(own))) {
            walls.push_back(next->entity);
            place = next->place;
            back = next->back;
        }
    }
    Wall wall{{spot.frame, survey.trimmed(stretch, place, back, relief, own)}, back};
    wall.floor = wall.upright() ? floorBeside(index, wall, place, relief) : wall.face.box.min.y;
    return wall;
}

/// A spot just under `top`, on the side of the thinnest upright part that it is the top of.
std::optional<SurfaceRect> sideUnder(const SceneIndex& index, const Hit& top)
{
    const std::vector walls{top.entity};
    const WallSurvey world(index, SurfaceRect());
    const Vec3 under = top.point - Vec3(0, ProbeInset, 0);
    const Vec3 reach(ThickestWall, 0, ThickestWall);
    std::optional<SurfaceRect> best;
    double least = Infinity;
    world.forEachPiece({under - reach, under + reach}, oneOf(walls), [&](const auto& piece) {
        const std::vector<Vec3> ends = piece.cutAt(1, under.y, -1);
        if (ends.size() < 2 || std::abs(piece.normal.y) >= SteepestFloor)
            return;
        // Where walls meet, the click is a little beyond the ends of their sides.
        SurfaceRect spot = SurfaceRect::at(ends[0], piece.normal);
        const Vec3 click = under * Mat3(spot.frame);
        const Box side = spot.between(spot.box.min, spot.toPlace(ends[1])).box;
        const double inset = std::min(ProbeInset, side.size().x / 2);
        spot.box.min.x = spot.box.max.x =
            std::min(std::max(click.x, side.min.x + inset), side.max.x - inset);
        const double aside = std::abs(click.x - spot.box.min.x);
        const double depth = side.min.z - click.z;
        if (depth < -WallSurvey::Slack || aside + depth >= least)
            return;
        const auto passage = WallSurvey(index, spot)
                                 .passageAt(spot.box.min, side.min.z + ProbeInset,
                                            side.min.z - ProbeInset, oneOf(walls));
        const double thickness = passage ? passage->thickness() : Infinity;
        if (thickness <= ThickestWall && depth <= thickness + WallSurvey::Slack &&
            aside <= std::max(2 * thickness, 1.0) && thickness + aside < least) {
            least = thickness + aside;
            best = spot;
        }
    });
    return best;
}

std::optional<Wall> wallUnder(const SceneIndex& index, const Hit& top)
{
    auto spot = sideUnder(index, top);
    if (!spot)
        return std::nullopt;
    const std::vector walls{top.entity};
    const WallSurvey survey(index, *spot);
    const double front = spot->box.min.z;
    const auto passageAt = [&](const Vec2& place) {
        return survey.passageAt(place, front + ProbeInset, front - ProbeInset, oneOf(walls));
    };
    const Vec2 high(spot->box.min);
    auto passage = passageAt(high);
    const double height = high.y - wallBehind(index, top.entity, *spot).face.box.min.y;
    if (!passage || height <= passage->thickness())
        return std::nullopt;

    // What adjoins the wall counts at the height of a door, and not at its top.
    if (const auto low = passageAt({high.x, high.y - height + std::min(1.0, height / 2)}))
        passage = low;
    spot = spot->between(passage->place, passage->place);
    const Vec3 behind = transformPoint(spot->frame, {passage->place, passage->back});
    // An opening goes on only through the walls behind, so it starts on the side that is free.
    const Wall near = wallBehind(index, top.entity, *spot);
    const Wall far = wallBehind(index, top.entity, SurfaceRect::at(behind, -spot->normal()));
    const auto depthOf = [](const Wall& wall) { return wall.face.box.max.z - wall.back; };
    Wall wall = depthOf(far) > depthOf(near) + WallSurvey::Slack ? far : near;
    wall.top = wall.face.seenFromAbove(wall.back, wall.face.toPlace(top.point).y);
    return wall;
}

/// The spot that was pointed at. If that is on a stone or a moulding of a rough wall, it is the
/// spot behind, on the plane that has the most area round there.
SurfaceRect spotOnWall(const SceneIndex& index, const Hit& surface)
{
    const WallSurvey world(index, SurfaceRect());
    const double relief = world.reliefIn(surface.entity);
    if (relief == 0)
        return SurfaceRect::at(surface.point, surface.normal);

    struct Plane {
        Vec3 normal;
        double height;
        double area;
    };
    std::vector<Plane> planes;
    // The pointer must stay quick over a dense mesh.
    constexpr std::size_t MostPlanes = 200;
    const std::vector walls{surface.entity};
    const Box near{surface.point - 2 * relief, surface.point + 2 * relief};
    world.forEachPiece(near, oneOf(walls), [&](const WallSurvey::Piece& piece) {
        const double height = glm::dot(surface.point - piece.corners[0], piece.normal);
        if (glm::dot(piece.normal, surface.normal) < 0.4 || std::abs(height) > relief)
            return;
        const double area = glm::length(areaVectorOf(piece.corners));
        const auto same = std::ranges::find_if(planes, [&](const Plane& plane) {
            return glm::distance(plane.normal, piece.normal) + std::abs(plane.height - height) <
                   1e-4;
        });
        if (same != planes.end())
            same->area += area;
        else if (planes.size() < MostPlanes)
            planes.push_back({piece.normal, height, area});
    });

    // On a surface that only curves, no plane is much larger than the one under the pointer.
    const auto weight = [](const Plane& plane) {
        return std::abs(plane.height) < WallSurvey::Slack ? 2 * plane.area : plane.area;
    };
    const auto main = std::ranges::max_element(planes, {}, weight);
    if (main == planes.end() || std::abs(main->height) < WallSurvey::Slack)
        return SurfaceRect::at(surface.point, surface.normal);
    return SurfaceRect::at(surface.point - main->normal * main->height, main->normal);
}

/// The entities that an opening and its twins lie below.
std::vector<EntityId> wallsCutBy(const Scene& scene, const Entity& opening)
{
    std::vector<EntityId> walls;
    for (const EntityId twin : twinsOf(scene, opening))
        for (EntityId id = scene.entity(twin).parent; id != EntityId::None;
             id = scene.entity(id).parent)
            walls.push_back(id);
    return walls;
}

} // namespace

bool Wall::upright() const
{
    return std::abs(face.normal().y) < SteepestFloor;
}

Vec2 Wall::nearestTo(const Vec2& place) const
{
    return glm::clamp(place, Vec2(face.box.min), Vec2(face.box.max));
}

SurfaceRect Wall::fitted(const Vec2& middle, const Vec2& size) const
{
    Vec2 low;
    Vec2 high;
    for (int axis = 0; axis < 2; ++axis) {
        const double first = face.box.min[axis];
        const double last = face.box.max[axis];
        const double half = size[axis] / 2;
        const bool centred = last - first - size[axis] <=
                             (axis == 0 || !upright() ? CentredWithin : 0) + WallSurvey::Slack;
        const double centre =
            centred ? between(first, last, 0.5)
                    : std::clamp(middle[axis], tidySum(first, half), tidySum(last, -half));
        low[axis] = std::max(first, tidySum(centre, -half));
        high[axis] = std::min(last, tidySum(centre, half));
    }
    return face.between(low, high);
}

SurfaceRect Wall::fittedDoor(double middle, const Vec2& size) const
{
    SurfaceRect door = fitted({middle, floor}, size);
    door.box.min.y = floor;
    door.box.max.y = std::min(face.box.max.y, tidySum(floor, size.y));
    return door;
}

Wall wallAt(const SceneIndex& index, const Hit& surface)
{
    const SurfaceRect spot = spotOnWall(index, surface);
    const auto under = spot.normal().y >= SteepestFloor ? wallUnder(index, surface) : std::nullopt;
    return under ? *under : wallBehind(index, surface.entity, spot);
}

Box roomFor(const SceneIndex& index, const Entity& opening, const SurfaceRect& side)
{
    // The opening's own axes may be scaled or mirrored.
    const SurfaceRect on = SurfaceRect::at(side.toWorld(side.box.centre()), side.normal());
    const Box hole = localBounds(opening.mesh).transformed(glm::inverse(on.frame) * side.frame);
    const std::vector<EntityId> walls = wallsCutBy(index.scene(), opening);
    const WallSurvey survey(index, on);

    // The box may stand out of the wall, whose surface is then the foremost that touches it.
    Box seed{hole.min, {Vec2(hole.max), hole.min.z}};
    EntityId wall = EntityId::None;
    survey.forEachPiece(hole, oneOf(walls), [&](const WallSurvey::Piece& piece) {
        const double depth = std::min(piece.bounds().max.z, hole.max.z);
        if (piece.normal.z > SteepestFloor && depth > seed.max.z) {
            seed.min.z = seed.max.z = depth;
            wall = piece.entity;
        }
    });
    if (wall == EntityId::None)
        seed.min.z = seed.max.z = hole.max.z;
    Box stretch = survey.stretchFrom(seed, wall);
    stretch.add(seed);
    const SurfaceRect free{on.frame, survey.trimmed(stretch, hole.centre(), hole.min.z,
                                                    survey.reliefIn(wall), oneOf(walls))};

    // One that already reaches too far does not jump when it is taken hold of.
    Box room = side.box;
    for (const Vec3& corner : free.corners())
        room.add(Vec3(side.toPlace(corner), side.box.min.z));
    return room;
}

} // namespace bw
