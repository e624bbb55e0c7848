#pragma once

#include "core/document/Entity.h"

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

    bool operator==(const SnapSettings&) const = default;
};

enum class Caught : std::uint8_t { Nothing, Grid, Vertex, Midpoint, Edge, Surface };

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

    bool onFeature() const { return caught > Caught::Grid; }
};

} // namespace bw
