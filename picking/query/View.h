#pragma once

#include "core/math/Ray.h"
#include "picking/query/Camera.h"
#include "picking/query/Pixels.h"

#include <optional>

namespace bw {

/// Two depths that differ by no more than this, in metres, are equal.
inline constexpr double DepthTolerance = 1e-5;
/// A floor that lies exactly at the section height stays, whatever rounding does to it.
inline constexpr double SectionSlack = 1e-7;

/// How one pane looks at the scene. Drawing and picking read the same one, so they agree.
struct View {
    Camera camera;
    PaneSize size;
    /// Nothing hides anything.
    bool xray = false;
    /// Back faces neither hide nor answer.
    bool cull = false;
    /// All that lies above this height is cut away.
    double section = Infinity;

    bool operator==(const View&) const = default;
};

/// The view of someone who looks along `ray`, which then passes through the pane's centre. A ray
/// from outside, such as a tracked controller's, picks through this.
[[nodiscard]] View viewAlong(const View& view, const Ray& ray);

/// Converts between the world and a pane's render pixels.
///
/// It goes through *pane space*, an affine image of the world in which clipping is linear: `z` is
/// the distance ahead of the eye, and `x` and `y` are pixels from the pane's centre, times `z` in
/// perspective.
class Projector {
public:
    Projector() : Projector(View{}) {}
    explicit Projector(const View& view);

    const View& view() const { return m_view; }
    bool perspective() const { return !m_view.camera.orthographic; }
    /// The least `z` in pane space that exists; minus infinity in an orthographic pane.
    double nearPlane() const { return m_near; }
    const Vec2& centre() const { return m_centre; }
    const Vec3& forward() const { return m_forward; }
    /// Render pixels to a metre, at a metre ahead in perspective.
    double focal() const { return m_focal; }

    /// Empty for a point before the near plane.
    std::optional<RenderPoint> project(const Vec3& world) const;
    /// The sight line through a pixel, with a direction of unit length, from the near plane (or
    /// from infinity) onward and cut to the section. Its parameter is depth.
    Ray rayThrough(RenderPoint point) const;
    /// From a point back along its sight line, as far as there can be anything to hide it.
    Ray rayToEye(const Vec3& world) const;
    /// How far along its sight line a point lies.
    double depthOf(const Vec3& world) const;
    /// The length in the world of one render pixel at a point.
    double metresPerPixel(const Vec3& world) const;

    /// From a mesh's space to pane space.
    Mat4 paneFrom(const Mat4& toWorld) const;
    Vec3 toPane(const Vec3& world) const { return m_toPane * (world - m_view.camera.eye); }
    Vec3 toWorld(const Vec3& pane) const { return m_view.camera.eye + m_fromPane * pane; }
    /// What `x` and `y` are divided by, at `z`.
    double divisor(double z) const { return perspective() ? z : 1; }
    Vec2 pixelOf(const Vec3& pane) const { return m_centre + Vec2(pane) / divisor(pane.z); }
    Vec3 paneAt(const Vec2& pixel, double z) const { return {(pixel - m_centre) * divisor(z), z}; }

private:
    Ray cutToSection(Ray ray) const;

    View m_view;
    Vec3 m_forward;
    Vec2 m_centre;
    double m_focal;
    double m_near;
    Mat3 m_toPane;
    Mat3 m_fromPane;
};

inline Ray Projector::cutToSection(Ray ray) const
{
    if (m_view.section == Infinity)
        return ray;
    const double headroom = m_view.section + SectionSlack - ray.origin.y;
    if (ray.direction.y > 0)
        ray.end = glm::min(ray.end, headroom / ray.direction.y);
    else if (ray.direction.y < 0)
        ray.start = glm::max(ray.start, headroom / ray.direction.y);
    else if (headroom < 0)
        ray.end = -Infinity;
    return ray;
}

inline Ray Projector::rayToEye(const Vec3& world) const
{
    if (!perspective())
        return cutToSection({world, -m_forward});
    const Vec3 toEye = m_view.camera.eye - world;
    const double length = glm::length(toEye);
    const double beyondNear = 1 + m_near / glm::dot(toEye, m_forward);
    return cutToSection({world, toEye * (1 / length), 0, length * beyondNear});
}

} // namespace bw
