#include "core/shapes/ShapeKinds.h"

#include "core/shapes/Builders.h"
#include "core/shapes/Profiles.h"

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

double comfortableRungs(const Vec3& size)
{
    constexpr double Rise = 0.3;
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
    return {"thickness", QT_TR_NOOP("Thickness"), Length, 0.25, 1e-7, MaxCoordinate, room, best};
}

ShapeParameter toggle(const char* name, const char* title)
{
    return {name, title, Switch, 0, 0, 1};
}

ShapeParameter lengthOf(const char* name, const char* title, double fallback)
{
    return {name, title, Length, fallback, 0.001, MaxCoordinate};
}

constexpr ShapeParameter TurnParameter{"angle", QT_TR_NOOP("Angle"), Angle, 90, 5, 355};
constexpr ShapeParameter InnerParameter{"inner", QT_TR_NOOP("Inner Radius"), Fraction, 0.4, 0.01,
                                        0.99};
constexpr ShapeParameter SidesParameter{"sides", QT_TR_NOOP("Sides"), Count, 16, 3, 1024};

ShapeParameter clockwise()
{
    return toggle("clockwise", QT_TR_NOOP("Clockwise"));
}

std::vector<ShapeKind> primitiveKinds()
{
    const ShapeParameter rings{"rings", QT_TR_NOOP("Rings"), Count, 8, 3, 256};
    return {
        {"box", QT_TR_NOOP("Box"), buildBox},
        {.name = "plane",
         .title = QT_TR_NOOP("Plane"),
         .build = buildPlane,
         .parameters = {{"columns", QT_TR_NOOP("Columns"), Count, 1, 1, 1000},
                        {"rows", QT_TR_NOOP("Rows"), Count, 1, 1, 1000}},
         .flat = true},
        {"cylinder", QT_TR_NOOP("Cylinder"), buildCylinder, {SidesParameter}},
        {"cone",
         QT_TR_NOOP("Cone"),
         buildCone,
         {SidesParameter, {"top", QT_TR_NOOP("Top"), Fraction, 0, 0, 1}}},
        {"sphere", QT_TR_NOOP("Sphere"), buildSphere, {SidesParameter, rings}},
        {"capsule",
         QT_TR_NOOP("Capsule"),
         buildCapsule,
         {SidesParameter, {"rings", QT_TR_NOOP("Rings"), Count, 4, 1, 128}}},
        {"torus",
         QT_TR_NOOP("Torus"),
         buildTorus,
         {SidesParameter, rings, thickness(halfFootprint, roundTube)}},
        {"stairs",
         QT_TR_NOOP("Stairs"),
         buildStairs,
         {{"steps", QT_TR_NOOP("Steps"), Count, 8, 1, 1000, nullptr, comfortableSteps}}},
        {"curved_stairs",
         QT_TR_NOOP("Curved Stairs"),
         buildCurvedStairs,
         {{"steps", QT_TR_NOOP("Steps"), Count, 8, 2, 1000, nullptr, comfortableSteps},
          TurnParameter,
          InnerParameter,
          clockwise()}},
        {"ramp", QT_TR_NOOP("Ramp"), buildRamp},
        {"arch",
         QT_TR_NOOP("Arch"),
         buildArch,
         {{"sides", QT_TR_NOOP("Sides"), Count, 12, 2, 1024},
          thickness(archRoom),
          toggle("square", QT_TR_NOOP("Square Top"))}},
        {"pipe", QT_TR_NOOP("Pipe"), buildPipe, {SidesParameter, thickness(halfFootprint)}},
        {"door_frame",
         QT_TR_NOOP("Door Frame"),
         buildDoorFrame,
         {thickness(halfWidth),
          {"lintel", QT_TR_NOOP("Lintel"), Length, 0.25, 1e-7, MaxCoordinate, wholeHeight}}},
        {"room",
         QT_TR_NOOP("Room"),
         buildRoom,
         {thickness(wallRoom), toggle("ceiling", QT_TR_NOOP("Ceiling"))}},
    };
}

/// Those along a path or of a profile, and the pieces of a level.
std::vector<ShapeKind> drawnKinds()
{
    const ShapeParameter closed = toggle("closed", QT_TR_NOOP("Closed"));
    const ShapeParameter curved = toggle("curved", QT_TR_NOOP("Curved"));
    return {
        {"outline", QT_TR_NOOP("Extruded Outline"), buildOutline, {}, 3},
        {"wall", QT_TR_NOOP("Wall"), buildWall, {thickness(nullptr, slimWall), closed}, 2},
        {.name = "corridor",
         .title = QT_TR_NOOP("Solid Corridor"),
         .build = buildCorridor,
         .parameters = {lengthOf("width", QT_TR_NOOP("Width"), 2),
                        lengthOf("height", QT_TR_NOOP("Height"), 3), curved,
                        toggle("stairs", QT_TR_NOOP("Stairs")), closed},
         .fewestPoints = 2,
         .rises = true},
        {.name = "railing",
         .title = QT_TR_NOOP("Railing"),
         .build = buildRailing,
         .parameters = {lengthOf("height", QT_TR_NOOP("Height"), 1),
                        lengthOf("thickness", QT_TR_NOOP("Thickness"), 0.05),
                        lengthOf("spacing", QT_TR_NOOP("Post Spacing"), 1), curved, closed},
         .fewestPoints = 2,
         .rises = true},
        {.name = "sweep",
         .title = QT_TR_NOOP("Sweep"),
         .build = buildSweep,
         .parameters = {curved, toggle("upright", QT_TR_NOOP("Upright")), closed},
         .fewestPoints = 2,
         .rises = true,
         .profile = sweepProfiles().front().points},
        {.name = "lathe",
         .title = QT_TR_NOOP("Lathe"),
         .build = buildLathe,
         .parameters =
             {SidesParameter, {"angle", QT_TR_NOOP("Angle"), Angle, 360, 5, 360}, curved, closed},
         .profile = {{0.5, 0}, {0.5, 0.25}, {0.35, 0.45}, {0.3, 2.55}, {0.5, 2.75}, {0.5, 3}}},
        {"curved_ramp",
         QT_TR_NOOP("Curved Ramp"),
         buildCurvedRamp,
         {SidesParameter, TurnParameter, InnerParameter, clockwise()}},
        {"roof",
         QT_TR_NOOP("Pitched Roof"),
         buildRoof,
         {{"ridge", QT_TR_NOOP("Ridge"), Fraction, 0.5, 0, 1},
          {"hip", QT_TR_NOOP("Hip"), Fraction, 0, 0, 1}}},
        {"ladder",
         QT_TR_NOOP("Ladder"),
         buildLadder,
         {{"rungs", QT_TR_NOOP("Rungs"), Count, 10, 1, 1000, nullptr, comfortableRungs},
          {"thickness", QT_TR_NOOP("Thickness"), Length, 0.05, 1e-7, MaxCoordinate, halfWidth}}},
        {"cover", QT_TR_NOOP("Cover"), buildBox, {toggle("high", QT_TR_NOOP("High"))}},
        {"figure", QT_TR_NOOP("Figure"), buildFigure},
        {"car", QT_TR_NOOP("Car"), buildCar},
    };
}

std::vector<ShapeKind> allKinds()
{
    std::vector<ShapeKind> all = primitiveKinds();
    std::ranges::copy(drawnKinds(), std::back_inserter(all));
    return all;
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
