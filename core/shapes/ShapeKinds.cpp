#include "core/shapes/ShapeKinds.h"

#include "core/shapes/Builders.h"

namespace bw {
namespace {

using enum ParameterType;

double halfFootprint(const Vec3& size)
{
    return std::min(size.x, size.z) / 2;
}

double halfWidth(const Vec3& size)
{
    return size.x / 2;
}

double wholeHeight(const Vec3& size)
{
    return size.y;
}

double archRoom(const Vec3& size)
{
    return std::min(size.x / 2, size.y);
}

double wallRoom(const Vec3& size)
{
    return std::min(halfFootprint(size), size.y / 2);
}

double comfortableSteps(const Vec3& size)
{
    constexpr double Rise = 0.2;
    return std::round(size.y / Rise);
}

double roundTube(const Vec3& size)
{
    return size.y;
}

double slimWall(const Vec3& size)
{
    return std::min(0.25, halfFootprint(size) / 2);
}

ShapeParameter thickness(ShapeParameter::FromSize room, ShapeParameter::FromSize best = nullptr)
{
    return {"thickness", "Thickness", Length, 0.25, 1e-7, MaxCoordinate, room, best};
}

ShapeParameter toggle(const char* name, const char* title)
{
    return {name, title, Switch, 0, 0, 1};
}

std::vector<ShapeKind> allKinds()
{
    const ShapeParameter sides{"sides", "Sides", Count, 16, 3, 1024};
    const ShapeParameter rings{"rings", "Rings", Count, 8, 3, 256};
    return {
        {"box", "Box", buildBox},
        {.name = "plane",
         .title = "Plane",
         .build = buildPlane,
         .parameters = {{"columns", "Columns", Count, 1, 1, 1000},
                        {"rows", "Rows", Count, 1, 1, 1000}},
         .flat = true},
        {"cylinder", "Cylinder", buildCylinder, {sides}},
        {"cone", "Cone", buildCone, {sides, {"top", "Top", Fraction, 0, 0, 1}}},
        {"sphere", "Sphere", buildSphere, {sides, rings}},
        {"capsule", "Capsule", buildCapsule, {sides, {"rings", "Rings", Count, 4, 1, 128}}},
        {"torus", "Torus", buildTorus, {sides, rings, thickness(halfFootprint, roundTube)}},
        {"stairs",
         "Stairs",
         buildStairs,
         {{"steps", "Steps", Count, 8, 1, 1000, nullptr, comfortableSteps}}},
        {"curved_stairs",
         "Curved Stairs",
         buildCurvedStairs,
         {{"steps", "Steps", Count, 8, 2, 1000, nullptr, comfortableSteps},
          {"angle", "Angle", Angle, 90, 5, 355},
          {"inner", "Inner Radius", Fraction, 0.4, 0.01, 0.99},
          toggle("clockwise", "Clockwise")}},
        {"ramp", "Ramp", buildRamp},
        {"arch",
         "Arch",
         buildArch,
         {{"sides", "Sides", Count, 12, 2, 1024},
          thickness(archRoom),
          toggle("square", "Square Top")}},
        {"pipe", "Pipe", buildPipe, {sides, thickness(halfFootprint)}},
        {"door_frame",
         "Door Frame",
         buildDoorFrame,
         {thickness(halfWidth),
          {"lintel", "Lintel", Length, 0.25, 1e-7, MaxCoordinate, wholeHeight}}},
        {"room", "Room", buildRoom, {thickness(wallRoom), toggle("ceiling", "Ceiling")}},
        {"outline", "Extruded Outline", buildOutline, {}, 3},
        {"wall", "Wall", buildWall, {thickness(nullptr, slimWall), toggle("closed", "Closed")}, 2},
    };
}

template <class Named>
const Named* findNamed(std::span<const Named> list, const QString& name)
{
    const auto found = std::ranges::find_if(
        list, [&](const Named& item) { return name == QLatin1String(item.name); });
    return found != list.end() ? &*found : nullptr;
}

} // namespace

const ShapeParameter* ShapeKind::findParameter(const QString& wanted) const
{
    return findNamed<ShapeParameter>(parameters, wanted);
}

std::span<const ShapeKind> shapeKinds()
{
    static const std::vector<ShapeKind> kinds = allKinds();
    return kinds;
}

const ShapeKind* findShapeKind(const QString& name)
{
    return findNamed(shapeKinds(), name);
}

} // namespace bw
