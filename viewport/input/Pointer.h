#pragma once

#include "picking/query/View.h"

namespace bw {

/// A press that moves less than this in both directions, in logical pixels, is a click.
inline constexpr double ClickSlop = 3;

[[nodiscard]] inline bool withinClick(const Vec2& from, const Vec2& to)
{
    return glm::all(glm::lessThan(glm::abs(to - from), Vec2(ClickSlop)));
}

/// Where the user points, whatever the device.
struct Pointer {
    std::size_t pane = 0;
    LogicalPoint at;
    Ray ray;
};

/// What to pick through: a view, and the pixel of it that the pointer's ray passes.
struct Aim {
    View view;
    RenderPoint pixel;
};

/// One way of pointing into a pane.
class RayProvider {
public:
    virtual ~RayProvider() = default;

    virtual Aim sight(const View& pane) const = 0;
};

/// A mouse or a pen.
class FreePointer : public RayProvider {
public:
    explicit FreePointer(LogicalPoint at) : m_at(at) {}
    Aim sight(const View& pane) const override { return {pane, pane.size.toRender(m_at)}; }

private:
    LogicalPoint m_at;
};

/// The centre of the pane, while the mouse turns the camera.
class Reticle : public RayProvider {
public:
    Aim sight(const View& pane) const override { return {pane, {pane.size.render() / 2.0}}; }
};

/// A ray given from outside, as a tracked controller's is.
class OutsideRay : public RayProvider {
public:
    explicit OutsideRay(const Ray& ray) : m_ray(ray) {}
    Aim sight(const View& pane) const override { return Reticle().sight(viewAlong(pane, m_ray)); }

private:
    Ray m_ray;
};

} // namespace bw
