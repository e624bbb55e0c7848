#include "viewport/plans/Storey.h"

#include "core/csg/BoxTree.h"
#include "core/document/Marker.h"
#include "core/document/Parts.h"
#include "core/document/Roles.h"
#include "core/level/InPlay.h"
#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/ops/FaceOps.h"
#include "core/ops/editing/IdMap.h"
#include "core/recipe/Evaluate.h"
#include "core/shapes/Path.h"

#include <algorithm>
#include <map>
#include <optional>

namespace bw {
namespace {

/// What lies further below the cut shows only where it is seen through the storey, as a pit is.
constexpr double PlanDepth = 4;
/// The Y of the normal of the steepest face that is seen from above.
constexpr double LeastUpward = 0.05;

using Polygon = std::vector<Vec3>;

bool isDrawnInPlan(const Scene& scene, const Entity& entity)
{
    return entity.isBody() && !entity.outline && inPlay(scene, entity) &&
           entity.role != Role::Clip && scene.layers()[entity.layer].exported &&
           !isToolVolume(scene, entity);
}

Vec3 normalInWorld(const Mesh& mesh, FaceId face, const Mat4& toWorld)
{
    const Vec3 normal = faceNormal(mesh, face) * glm::inverse(Mat3(toWorld));
    return std::isnormal(glm::length(normal)) ? glm::normalize(normal) : Vec3(0);
}

Polygon polygonOf(const Mesh& mesh, FaceId face, const Mat4& toWorld)
{
    Polygon corners;
    corners.reserve(mesh.loop(face).size());
    for (const VertexId vertex : mesh.loop(face))
        corners.push_back(transformPoint(toWorld, mesh.position(vertex)));
    return corners;
}

/// The part of a side that is not above `ceiling`.
std::optional<std::array<Vec3, 2>> sideBelow(const Vec3& from, const Vec3& to, double ceiling)
{
    if (from.y > ceiling && to.y > ceiling)
        return std::nullopt;
    const auto lowered = [ceiling](const Vec3& end, const Vec3& other) {
        return end.y > ceiling ? glm::mix(other, end, (ceiling - other.y) / (end.y - other.y))
                               : end;
    };
    return std::array{lowered(from, to), lowered(to, from)};
}

void addSurfaces(Storey& storey, const Entity& body, double ceiling)
{
    const Mesh& mesh = body.mesh;
    std::vector<std::pair<FaceId, Vec3>> upward;
    std::map<std::pair<VertexId, VertexId>, Vec3> normalBeside;
    for (FaceId face = 0; face < mesh.faceCount(); ++face)
        if (const Vec3 normal = normalInWorld(mesh, face, body.transform); normal.y > LeastUpward) {
            upward.emplace_back(face, normal);
            const FaceLoop loop = mesh.loop(face);
            for (Index at = 0; at < loop.size(); ++at)
                normalBeside[{loop[(at + 1) % loop.size()], loop[at]}] = normal;
        }

    for (const auto& [face, normal] : upward) {
        const FaceLoop loop = mesh.loop(face);
        const Polygon corners = polygonOf(mesh, face, body.transform);
        Storey::Surface surface{.height = -Infinity, .role = body.role};
        for (Index at = 0; at < loop.size(); ++at) {
            const Index next = (at + 1) % loop.size();
            const auto side = sideBelow(corners[at], corners[next], ceiling);
            if (!side)
                continue;
            const std::array ends{planPointOf((*side)[0]), planPointOf((*side)[1])};
            surface.outline.insert(surface.outline.end(), ends.begin(), ends.end());
            surface.height = std::max({surface.height, (*side)[0].y, (*side)[1].y});
            // A crease of under 20 degrees would only hatch a terrain.
            const auto beside = normalBeside.find({loop[at], loop[next]});
            if (beside == normalBeside.end() || glm::dot(beside->second, normal) < 0.94)
                surface.edges.push_back(ends);
        }
        surface.outline.erase(std::unique(surface.outline.begin(), surface.outline.end()),
                              surface.outline.end());
        if (!surface.outline.empty())
            storey.surfaces.push_back(std::move(surface));
    }
}

bool isFlight(const Entity& body)
{
    const PlacedShape shape = shapeBehind(body.recipe.get());
    return shape && shape.recipe->up == Direction::PlusY &&
           (shape.recipe->kind.endsWith("stairs") || shape.recipe->kind.endsWith("ramp"));
}

/// Through the middle of each tread, or of the low and the high end of a slope.
PlanPath wayUp(const Mesh& mesh, const Mat4& toWorld)
{
    constexpr double LevelsInMetre = 1000;
    std::map<double, Box> byLevel;
    for (FaceId face = 0; face < mesh.faceCount(); ++face)
        if (normalInWorld(mesh, face, toWorld).y > LeastUpward)
            for (const Vec3& corner : polygonOf(mesh, face, toWorld))
                byLevel[std::round(corner.y * LevelsInMetre)].add(corner);
    PlanPath path;
    path.reserve(byLevel.size());
    for (const auto& entry : byLevel)
        path.push_back(planPointOf(entry.second.centre()));
    return path;
}

bool namesARoom(const Entity& body)
{
    const PlacedShape shape = shapeBehind(body.recipe.get());
    return (shape && shape.recipe->kind == "room") ||
           (body.recipe && std::ranges::any_of(body.recipe->steps, [](const Step& step) {
                return step.as<Hollow>() != nullptr;
            }));
}

/// Null unless it is a corridor whose ends lie at different heights.
const ShapeRecipe* climbingCorridorOf(const Entity& space)
{
    const ShapeRecipe* shape = space.shape();
    return shape != nullptr && shape->kind == "corridor" && !shape->path.empty() &&
                   shape->path.front().y != shape->path.back().y
               ? shape
               : nullptr;
}

bool passesThrough(const Box& bounds, double height)
{
    return bounds.min.y <= height && bounds.max.y > height;
}

/// The cut through the floor or the ceiling of a corridor that climbs would read as a wall. So its
/// floor is drawn whole, as stairs are, and the shell that is returned lacks the two.
Entity withOpenClimbs(Storey& storey, const Scene& scene, Entity shell)
{
    std::vector solids{Solid(shell.mesh, shell.transform, FlatEdges::Keep)};
    for (const EntityId id : partsOf(scene, shell.id)) {
        const Entity& part = scene.entity(id);
        const ClearSpace* space = spaceOf(scene, part);
        if (space == nullptr || climbingCorridorOf(part) == nullptr)
            continue;
        // Measured upright, a slab on a slope is thicker, and steps add to that.
        const Vec3 depth(0, std::min(2 * space->thickness + 0.25, part.shape()->value("height")),
                         0);
        for (const Mat4& place : placesOf(scene, part)) {
            if (!passesThrough(boundsOf(part.mesh, place), storey.height))
                continue;
            solids.emplace_back(part.mesh, affine(Mat3(1), -depth) * place);
            if (space->ceiling)
                solids.emplace_back(part.mesh, affine(Mat3(1), depth) * place);
            const auto inside = flipFaces(part.mesh, idsUpTo(part.mesh.faceCount()));
            addSurfaces(storey, {.transform = place, .mesh = inside ? inside->mesh : Mesh()},
                        Infinity);
        }
    }
    if (solids.size() > 1 && !solids[0].findDefect()) {
        shell.mesh = combine(BooleanOperation::Subtract, solids);
        shell.transform = Mat4(1);
    }
    return shell;
}

void addRailing(Storey& storey, const Entity& body)
{
    const PlacedShape shape = shapeBehind(body.recipe.get());
    const auto path =
        shape && shape.recipe->kind == "railing" && shape.recipe->up == Direction::PlusY
            ? pathOf(*shape.recipe)
            : Error();
    if (!path)
        return;
    for (const Mat4& copy : copiesOf(*body.recipe)) {
        PlanPath& line = storey.railings.emplace_back();
        for (std::size_t at = 0; at <= path->legCount(); ++at)
            line.push_back(
                planPointOf(transformPoint(body.transform * copy * shape.placing, path->at(at))));
    }
}

/// What lies far below stays only within the extent of the rest.
void dropLowerStoreys(Storey& storey)
{
    const auto isDeep = [&](const Storey::Surface& surface) {
        return surface.height <= storey.height - PlanDepth;
    };
    Box extent;
    for (const Storey::Surface& surface : storey.surfaces)
        for (const Vec2& point : isDeep(surface) ? std::span<const Vec2>() : surface.outline)
            extent.add(Vec3(point, 0));
    std::erase_if(storey.surfaces, [&](const Storey::Surface& surface) {
        return isDeep(surface) && std::ranges::any_of(surface.outline, [&](const Vec2& point) {
                   return !csg::touch(csg::widened(extent, 1e-6), {Vec3(point, 0), Vec3(point, 0)});
               });
    });
}

void addBody(Storey& storey, const Entity& body)
{
    const Box bounds = boundsOf(body.mesh, body.transform);
    if (bounds.min.y > storey.height)
        return;
    if (bounds.max.y > storey.height - 2)
        addRailing(storey, body);
    // Stairs are shown whole, since their cut would read as a wall.
    if (isFlight(body) && bounds.max.y > storey.height - 2) {
        addSurfaces(storey, body, Infinity);
        for (const Mat4& copy : copiesOf(*body.recipe))
            storey.climbs.push_back(wayUp(body.recipe->mesh, body.transform * copy));
        return;
    }
    addSurfaces(storey, body, storey.height);
    if (bounds.max.y <= storey.height)
        return;
    storey.walls.push_back({sliceOf(body.mesh, body.transform, storey.height), body.role});
    if (namesARoom(body))
        storey.rooms.push_back(
            {planPointOf(boundsOf(body.recipe->mesh, body.transform).centre()), body.name});
}

/// A room gets its name, and a corridor that climbs an arrow.
void addSpace(Storey& storey, const Entity& space)
{
    const Box bounds = boundsOf(space.mesh, space.transform);
    if (!passesThrough(bounds, storey.height))
        return;
    if (space.shape() == nullptr || space.shape()->kind != "corridor") {
        storey.rooms.push_back({planPointOf(bounds.centre()), space.name});
        return;
    }
    if (climbingCorridorOf(space) == nullptr)
        return;
    std::vector<Vec3> path = space.shape()->path;
    if (path.front().y > path.back().y)
        std::ranges::reverse(path);
    PlanPath& climb = storey.climbs.emplace_back();
    for (const Vec3& point : path)
        climb.push_back(planPointOf(transformPoint(space.transform, point)));
}

void addMarker(Storey& storey, const Entity& entity)
{
    const Marker& marker = *entity.marker();
    if (!storey.holds(markerPosition(entity).y))
        return;
    Storey::Sign sign{.kind = marker.kind,
                      .at = planPointOf(markerPosition(entity)),
                      .words = marker.properties.contains("text")
                                   ? propertyText(marker.properties["text"])
                                   : entity.name};
    // A note that has been turned points at something.
    const Vec2 facing = planPointOf(markerFacing(entity));
    if (glm::length(facing) > 0.1 && marker.kind != MarkerKind::Trigger &&
        (marker.kind == MarkerKind::Start || Mat3(entity.transform) != Mat3(1)))
        sign.facing = glm::normalize(facing);
    if (marker.kind == MarkerKind::Trigger) {
        const Box box = boundsOf(entity.mesh);
        sign.outline.reserve(4);
        for (const unsigned corner : {0U, 1U, 5U, 4U})
            sign.outline.push_back(
                planPointOf(transformPoint(entity.transform, box.corner(corner))));
    }
    storey.signs.push_back(std::move(sign));
}

} // namespace

Storey storeyAt(const Scene& scene, double height)
{
    Storey storey{.height = height};
    for (const Entity* entity : scene.entities())
        if (isDrawnInPlan(scene, *entity))
            addBody(storey, entity->recipe && entity->recipe->isShell()
                                ? withOpenClimbs(storey, scene, *entity)
                                : *entity);
        else if (spaceOf(scene, *entity) != nullptr &&
                 isDrawnInPlan(scene, *ownerOf(scene, *entity)))
            addSpace(storey, *entity);
        else if (entity->marker() != nullptr && inPlay(scene, *entity))
            for (const Entity& copy : markerCopies(*entity))
                addMarker(storey, copy);
    dropLowerStoreys(storey);
    std::ranges::stable_sort(storey.surfaces, {}, &Storey::Surface::height);
    return storey;
}

double usualPlanHeight(const Scene& scene)
{
    constexpr double AboveFloor = 1.2;
    Box bounds;
    for (const Entity* entity : scene.entities()) {
        if (entity->marker() != nullptr && entity->marker()->kind == MarkerKind::Start &&
            scene.shown(*entity))
            return markerPosition(*entity).y + AboveFloor;
        if (isDrawnInPlan(scene, *entity))
            bounds.add(boundsOf(entity->mesh, entity->transform));
    }
    // Most levels stand on the grid, and what lies below it is foundations and pits.
    if (bounds.empty() || (bounds.min.y <= 0 && bounds.max.y >= 0))
        return AboveFloor;
    return bounds.min.y + AboveFloor;
}

} // namespace bw
