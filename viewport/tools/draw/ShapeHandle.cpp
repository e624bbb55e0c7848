#include "viewport/tools/draw/ShapeHandle.h"

#include "core/shapes/BuildShape.h"
#include "core/shapes/Lathe.h"
#include "core/shapes/Path.h"
#include "core/shapes/Sweep.h"

namespace bw {
namespace {

using HandleRole = ShapeHandle::Role;

// Those that the header does not name take a shape that stands upright.

Vec3 withinBox(const Box& box, const Vec3& fractions)
{
    return glm::mix(box.min, box.max, fractions);
}

void addSides(std::vector<ShapeHandle>& handles, const Box& box, bool flat)
{
    for (int side = 0; side < 6; ++side)
        if (const Vec3 outward = vectorOf(static_cast<Direction>(side)); !flat || outward.y == 0)
            handles.push_back({HandleRole::Side, withinBox(box, (outward + 1.0) / 2.0), outward});
}

/// From the path to the shape's top.
Vec3 riseOf(const ShapeRecipe& shape)
{
    if (shape.values.contains("height"))
        return {0, shape.value("height"), 0};
    double top = 0;
    for (const Vec3& point : shape.path)
        top = std::max(top, point.y - shape.box.min.y);
    // A sweep has no top of its own, and its profile's handles need the room.
    return {0, shape.box.size().y - top + (shape.profile.empty() ? 0 : 0.5), 0};
}

/// A point of the span that starts at corner `span`, and the level way to the side there.
std::pair<Vec3, Vec3> withinSpan(const ShapeRecipe& shape, const Result<Path>& path,
                                 std::size_t span, double fraction)
{
    Vec3 from = shape.path[span];
    Vec3 to = shape.path[(span + 1) % shape.path.size()];
    if (path && path->legsASpan > 1) {
        double leg = 0;
        fraction = std::modf(fraction * static_cast<double>(path->legsASpan), &leg);
        from = path->at(span * path->legsASpan + static_cast<std::size_t>(leg));
        to = path->at(span * path->legsASpan + static_cast<std::size_t>(leg) + 1);
    }
    const Vec3 aside = glm::cross(to - from, {0, 1, 0});
    return {glm::mix(from, to, fraction), aside == Vec3(0) ? Vec3(1, 0, 0) : glm::normalize(aside)};
}

void addCorners(std::vector<ShapeHandle>& handles, const ShapeRecipe& shape, bool rises)
{
    const Vec3 up(0, 1, 0);
    const Vec3 rise = riseOf(shape);
    // Where corners have heights, one handle lies on the path and another above it.
    const Vec3 lift = rises ? Vec3(0) : rise;
    const std::size_t count = shape.path.size();
    for (std::size_t at = 0; at < count; ++at) {
        handles.push_back({HandleRole::Corner, shape.path[at] + lift, up, nullptr, 1, at});
        if (rises)
            handles.push_back({HandleRole::Lift, shape.path[at] + rise, up, nullptr, 1, at});
    }
    const auto path = pathOf(shape);
    if (!rises)
        handles.push_back({HandleRole::Side, withinSpan(shape, path, 0, 0.75).first + rise, up});
    const bool open = endsOpen(shape, HandleRole::Corner);
    for (std::size_t at = 0; at < count - (open ? 1 : 0); ++at)
        handles.push_back({HandleRole::Corner, withinSpan(shape, path, at, 0.5).first + lift, up,
                           nullptr, 1, at + 1, true,
                           glm::distance(shape.path[at], shape.path[(at + 1) % count]) / 2});
}

ProfilePlane uprightPlaneOf(const ShapeRecipe& shape)
{
    return shape.path.empty() ? lathePlaneOf(shape) : sweepPlaneOf(shape);
}

void addProfile(std::vector<ShapeHandle>& handles, const ShapeRecipe& shape)
{
    const ProfilePlane plane = uprightPlaneOf(shape);
    const Vec3 normal = glm::normalize(glm::cross(plane.sideways, plane.up));
    const std::size_t count = shape.profile.size();
    Box bounds;
    for (const Vec2& place : shape.profile)
        bounds.add(Vec3(place, 0));
    for (std::size_t at = 0; at < count; ++at) {
        const Vec3 point = plane.pointAt(shape.profile[at]);
        const Vec3 next = plane.pointAt(shape.profile[(at + 1) % count]);
        handles.push_back({HandleRole::Profile, point, normal, nullptr, 1, at, false,
                           largestMagnitude(bounds.size()) / 2});
        // The middle of a road's or a wall's underside is where the path has its first handle.
        const double length = glm::distance(point, next);
        const bool crowded = !shape.path.empty() &&
                             glm::distance(shape.path.front(), (point + next) / 2.0) < length / 8;
        if (at + 1 < count || !endsOpen(shape, HandleRole::Profile))
            handles.push_back({HandleRole::Profile, glm::mix(point, next, crowded ? 0.25 : 0.5),
                               normal, nullptr, 1, at + 1, true, length / 2});
    }
}

/// For a length that spreads to both sides of a path.
ShapeHandle widthHandle(const ShapeRecipe& shape, const ShapeParameter& parameter)
{
    const auto [point, aside] = withinSpan(shape, pathOf(shape), 0, 0.25);
    return {HandleRole::Length, point + riseOf(shape) + aside * shape.value(parameter.name) / 2.0,
            aside, &parameter, 2};
}

ShapeHandle thicknessHandle(const ShapeRecipe& shape, const ShapeParameter& parameter)
{
    const double value = shape.value(parameter.name);
    const bool hasLegs = shape.kind == "arch" || shape.kind == "door_frame";
    const Vec3 outside = withinBox(shape.box, hasLegs ? Vec3(0, 0.2, 1) : Vec3(0, 1, 0.5));
    return {HandleRole::Length, outside + Vec3(value, 0, 0), {1, 0, 0}, &parameter};
}

std::optional<ShapeHandle> parameterHandle(const ShapeRecipe& shape,
                                           const ShapeParameter& parameter)
{
    const QString name = parameter.name;
    const Box& box = shape.box;
    if (name == "height")
        return ShapeHandle{HandleRole::Length,
                           withinSpan(shape, pathOf(shape), 0, 0.75).first + riseOf(shape),
                           {0, 1, 0},
                           &parameter};
    if (name == "width" || (name == "thickness" && !shape.path.empty()))
        return widthHandle(shape, parameter);
    if (name == "thickness")
        return thicknessHandle(shape, parameter);
    if (name == "lintel")
        return ShapeHandle{HandleRole::Length,
                           withinBox(box, {0.35, 1, 1}) - Vec3(0, shape.value("lintel"), 0),
                           {0, -1, 0},
                           &parameter};
    if (name == "spacing")
        return ShapeHandle{HandleRole::Length,
                           withinSpan(shape, pathOf(shape), 0, 0.375).first + riseOf(shape) / 2.0,
                           glm::normalize(shape.path[1] - shape.path[0]), &parameter};
    if (name == "ridge")
        return ShapeHandle{HandleRole::Fraction,
                           withinBox(box, {shape.value("ridge"), 0.8, 0.5}),
                           {1, 0, 0},
                           &parameter,
                           1 / box.size().x};
    if (name == "hip")
        return ShapeHandle{HandleRole::Fraction,
                           withinBox(box, {shape.value("ridge"), 1, 1 - shape.value("hip") / 2}),
                           {0, 0, -1},
                           &parameter,
                           2 / box.size().z};
    if (name == "steps" || name == "sides" || name == "rungs")
        return ShapeHandle{HandleRole::Dial, withinBox(box, {1, 1, 1}), {0, 1, 0}, &parameter};
    if (name == "angle")
        return ShapeHandle{HandleRole::Dial, withinBox(box, {0, 1, 1}), {0, 1, 0}, &parameter, 15};
    return std::nullopt;
}

} // namespace

bool endsOpen(const ShapeRecipe& shape, ShapeHandle::Role role)
{
    // A sweep's switch is about its path: its profile is always closed.
    return shape.values.contains("closed") && shape.value("closed") == 0 &&
           (role == HandleRole::Corner || shape.path.empty());
}

ProfilePlane profilePlaneOf(const ShapeRecipe& recipe)
{
    const ProfilePlane plane = uprightPlaneOf(upright(recipe));
    const Mat3 axes = recipe.axes();
    return {axes * plane.origin, axes * plane.sideways, axes * plane.up};
}

std::vector<ShapeHandle> handlesOf(const ShapeRecipe& recipe)
{
    const ShapeRecipe shape = upright(recipe);
    const ShapeKind& kind = *findShapeKind(shape.kind);
    std::vector<ShapeHandle> handles;
    if (shape.path.empty())
        addSides(handles, shape.box, kind.flat);
    else
        addCorners(handles, shape, kind.rises);
    if (!shape.profile.empty())
        addProfile(handles, shape);
    for (const ShapeParameter& parameter : kind.parameters)
        if (const auto handle = parameterHandle(shape, parameter))
            handles.push_back(*handle);
    if (shape.kind.endsWith("stairs") || shape.kind.endsWith("ramp") || shape.kind == "roof")
        handles.push_back({HandleRole::Turn, withinBox(shape.box, {0.5, 0, 0}), {1, 0, 0}});

    for (ShapeHandle& handle : handles) {
        handle.point = recipe.axes() * handle.point;
        handle.direction = recipe.axes() * handle.direction;
    }
    return handles;
}

} // namespace bw
