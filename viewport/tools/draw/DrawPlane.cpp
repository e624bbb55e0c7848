#include "viewport/tools/draw/DrawPlane.h"

#include "core/commands/registry/Json.h"
#include "core/document/SceneRay.h"
#include "core/math/Rounding.h"
#include "viewport/panes/Sides.h"

namespace bw {
namespace {

Vec3 normalToDrawOn(const Camera& camera, const Snap& start, const ShapeKind& kind)
{
    if (const Side* side = sideSeenBy(camera))
        return side->direction;
    if (start.onRollingGround)
        return {0, 1, 0};
    // Drawn from a wall or from a corner, a room is the next storey and does not hang sideways.
    const bool spreads =
        kind.fewestPoints > 0 || QStringList{"room", "roof", "cover"}.contains(kind.name);
    const bool onWall = std::abs(start.normal.y) < 1e-9 && start.caught != Caught::Vertex;
    return standsUpright(kind) && (spreads || !onWall) ? Vec3(0, 1, 0) : start.normal;
}

SnapSettings drawingSnaps(const ToolContext& context)
{
    SnapSettings settings = context.snapping.inForce();
    if (context.tools.option("catch_corners").toBool() && !context.input.holds(action::Unsnapped))
        settings.vertex = true;
    return settings;
}

/// From above, only its breadth tells a floor from the top of a wall.
bool hasRoomToStand(const SceneIndex& index, const Snap& snap)
{
    constexpr double Stride = 0.45;
    const auto bears = [&](double x, double z) {
        return castRay(index, {snap.point + Vec3(x, Stride, z), {0, -1, 0}, 0, 2 * Stride},
                       [&](const PlacedEntity& entity) { return entity.id == snap.entity; })
            .has_value();
    };
    for (const double x : {-Stride, Stride})
        for (const double z : {-Stride, Stride})
            if (bears(x, z) && bears(x, z / 2) && bears(x / 2, z))
                return true;
    return false;
}

} // namespace

bool standsUpright(const ShapeKind& kind)
{
    return kind.rises ||
           QStringList{"stairs", "curved_stairs", "ramp", "curved_ramp", "arch", "door_frame",
                       "room",   "wall",          "roof", "ladder",      "cover"}
               .contains(kind.name);
}

bool isDrafting(const ToolContext& context)
{
    const Side* side = sideSeenBy(context.pointing.view().camera);
    return context.workPlane.drafting().on && side != nullptr && side->direction.y > 0 &&
           std::abs(context.workPlane.normal().y) == 1;
}

std::optional<Snap> drawingPoint(const ToolContext& context)
{
    auto snap = context.snapping.point(drawingSnaps(context));
    if (!isDrafting(context))
        return snap;
    if (!snap || !snap->onFeature())
        return context.snapping.onPlane(context.workPlane.origin(), {0, 1, 0});
    snap->point.y = context.workPlane.elevation();
    snap->normal = {0, 1, 0};
    return context.snapping.marked(*snap);
}

std::optional<Snap> floorPoint(const ToolContext& context, const std::optional<Vec3>& last)
{
    constexpr double SteepestFloor = 0.5;
    const auto isFloor = [&](const std::optional<Snap>& snap) {
        return snap && snap->entity != EntityId::None &&
               (snap->caught == Caught::Vertex || snap->normal.y >= SteepestFloor) &&
               (!isDrafting(context) || hasRoomToStand(context.document.index(), *snap));
    };
    const auto ground = context.snapping.point({.grid = context.snapping.inForce().grid});
    auto snap = context.snapping.point(drawingSnaps(context), last);
    if (isFloor(snap) && snap->line == Vec3(0))
        return snap;
    if (!ground || !isFloor(ground))
        return std::nullopt;
    // A line from the last point keeps that point's height, so it counts only on the same floor.
    return snap && std::abs(snap->point.y - ground->point.y) < DepthTolerance
               ? snap
               : context.snapping.marked(*ground);
}

Direction directionOf(const Vec3& vector)
{
    const Vec3 size = glm::abs(vector);
    const int axis = size.x > std::max(size.y, size.z) ? 0 : 1 + static_cast<int>(size.z > size.y);
    return static_cast<Direction>(2 * axis + (vector[axis] < 0 ? 1 : 0));
}

const char* nameOf(Direction direction)
{
    return DirectionNames[static_cast<std::size_t>(direction)];
}

DrawPlane::DrawPlane(const ToolContext& context, const Snap& start, const ShapeKind& kind)
{
    const Vec3 normal = normalToDrawOn(context.panes.activeView().camera, start, kind);
    const GridFrame& own = context.workPlane.grid();
    if (const Mat3 axes = (own.hasAxis(normal) ? own : GridFrame::facing(normal)).axes;
        !keepsAxes(tidy(axes))) {
        m_origin = start.point;
        m_axes = axes;
    }
    m_start = toLocal(start.point);
    m_normal = directionOf(normal * m_axes);
}

Vec3 DrawPlane::toLocal(const Vec3& world) const
{
    if (m_axes == Mat3(1))
        return world;
    return tidy((world - m_origin) * m_axes, 100 * (1 + largestMagnitude(world)));
}

Mat4 DrawPlane::transform() const
{
    return affine(m_axes, m_origin);
}

std::array<int, 2> DrawPlane::across() const
{
    const int normal = axisOf(m_normal);
    const int first = normal == 0 ? 1 : 0;
    const int second = normal == 2 ? 1 : 2;
    return first == axisOf(sky()) ? std::array{second, first} : std::array{first, second};
}

std::optional<Vec3> DrawPlane::pointed(const ToolContext& context,
                                       const std::optional<Vec3>& from) const
{
    auto snap = drawingPoint(context);
    if (!snap || snap->caught != Caught::Vertex ||
        std::abs(glm::dot(snap->point - toWorld(m_start), worldNormal())) > DepthTolerance)
        snap = context.snapping.onPlane(toWorld(m_start), worldNormal(), Vec3(0),
                                        from ? std::optional(toWorld(*from)) : std::nullopt);
    if (!snap)
        return std::nullopt;
    Vec3 point = toLocal(snap->point);
    point[axisOf(m_normal)] = m_start[axisOf(m_normal)];
    return point;
}

QJsonObject DrawPlane::arguments() const
{
    if (m_axes == Mat3(1))
        return {};
    return {{"origin", toJson(m_origin)}, {"rotation", toJson(anglesOf(m_axes))}};
}

} // namespace bw
