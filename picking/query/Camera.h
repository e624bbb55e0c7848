#pragma once

#include "core/math/Vectors.h"

namespace bw {

struct Camera {
    Vec3 eye{8, 6, 10};
    /// Must differ from `eye`.
    Vec3 target{0};
    /// Roughly up on screen. Where it lies along the line of sight, -Z is used, or else +Y.
    Vec3 up{0, 1, 0};
    bool orthographic = false;
    /// Vertical, in degrees. For perspective.
    double fov = 50;
    /// What the pane's height spans, in metres. For orthographic.
    double height = 10;

    Vec3 forward() const;
    Vec3 right() const;
    /// Exactly up on screen.
    Vec3 screenUp() const;
    double distance() const { return glm::distance(eye, target); }

    /// In perspective, nothing nearer than this is drawn or picked: a centimetre, or less when
    /// the camera is zoomed in on something small.
    double nearPlane() const { return glm::min(0.01, distance() / 100); }

    bool operator==(const Camera&) const = default;
};

} // namespace bw
