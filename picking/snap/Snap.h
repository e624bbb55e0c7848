#pragma once

#include "core/document/Entity.h"
#include <array>
#include <optional>
#include <vector>

namespace bw {

struct SnapSettings {
    /// In metres; 0 is off.
    double grid = 0.25;
    /// A drag moves by whole steps, instead of landing on the grid's lines.
    bool relative = false;
    /// In degrees; 0 is off.
    double angle = 15;
    bool vertex = false;
    bool midpoint = false;
    bool edge = false;
    bool surface = false;
    bool centre = false;
    bool crossing = false;
    bool perpendicular = false;
    bool extension = false;
    bool parallel = false;
    bool axis = false;
    bool guide = false;

    bool operator==(const SnapSettings&) const = default;
};

enum class Caught : std::uint8_t {
    Nothing,
    Grid,
    Vertex,
    Midpoint,
    Edge,
    Surface,
    Centre,
    Crossing,
    Perpendicular,
    Extension,
    Parallel,
    Axis,
    Guide,
};

/// Something that can be switched on to catch the pointer.
struct SnapTarget {
    /// As scripts spell it, and as its cue reads.
    const char* name;
    Caught caught;
    bool SnapSettings::*on;
    /// It is offered without being asked for. Edges and surfaces are not: they would leave the
    /// grid no room.
    bool inferred = true;
};

inline constexpr std::array<SnapTarget, 11> SnapTargets{
    {{QT_TR_NOOP("vertex"), Caught::Vertex, &SnapSettings::vertex},
     {QT_TR_NOOP("midpoint"), Caught::Midpoint, &SnapSettings::midpoint},
     {QT_TR_NOOP("edge"), Caught::Edge, &SnapSettings::edge, false},
     {QT_TR_NOOP("surface"), Caught::Surface, &SnapSettings::surface, false},
     {QT_TR_NOOP("centre"), Caught::Centre, &SnapSettings::centre},
     {QT_TR_NOOP("crossing"), Caught::Crossing, &SnapSettings::crossing},
     {QT_TR_NOOP("perpendicular"), Caught::Perpendicular, &SnapSettings::perpendicular},
     {QT_TR_NOOP("extension"), Caught::Extension, &SnapSettings::extension},
     {QT_TR_NOOP("parallel"), Caught::Parallel, &SnapSettings::parallel},
     {QT_TR_NOOP("axis"), Caught::Axis, &SnapSettings::axis},
     {QT_TR_NOOP("guide"), Caught::Guide, &SnapSettings::guide}}};

/// The word for it in scripts.
[[nodiscard]] inline const char* nameOf(Caught caught)
{
    for (const SnapTarget& target : SnapTargets)
        if (target.caught == caught)
            return target.name;
    return caught == Caught::Grid ? "grid" : "none";
}

/// Where the pointer leads once it is snapped.
struct Snap {
    Vec3 point;
    Caught caught = Caught::Nothing;
    /// The place in the scene that caught. It differs from `point` if that is held to a line or
    /// a plane.
    Vec3 feature;
    /// Of the surface or plane under the pointer, of unit length.
    Vec3 normal{0, 1, 0};
    /// `None` away from the scene.
    EntityId entity = EntityId::None;
    /// From the origin of a line to `point`.
    double distance = 0;
    /// The line that caught, of unit length, or zero for a point.
    Vec3 line{0};
    /// What it was inferred from: lines are drawn from these to `feature`.
    std::vector<Vec3> sources;
    /// For a parallel, the edge that it follows.
    std::optional<std::array<Vec3, 2>> model;
    /// It is one of a crowd of points on a fine surface, and so was hardly aimed at.
    bool crowded = false;
    /// The pointer is on ground such as a terrain, whose slope at that place means little.
    bool onRollingGround = false;

    bool onFeature() const { return caught > Caught::Grid; }
};

} // namespace bw
