#pragma once

#include "core/math/Box.h"
#include "picking/query/View.h"

namespace bw {

class Program;

/// A point as two floats, whole metres and the rest. The difference of two such points is exact
/// enough for a shader however far from the origin both lie.
struct SplitPoint {
    explicit SplitPoint(const Vec3& point) : whole(glm::round(point)), part(point - Vec3(whole)) {}

    glm::vec3 whole;
    glm::vec3 part;
};

/// A box in a projector's pane space.
struct PaneBox {
    /// Round the image of `box` under `toPane`.
    PaneBox(const Box& box, const Mat4& toPane)
        : centre(transformPoint(toPane, box.centre())),
          reach(Mat3(glm::abs(Vec3(toPane[0])), glm::abs(Vec3(toPane[1])),
                     glm::abs(Vec3(toPane[2]))) *
                (box.size() / 2.0))
    {}

    Vec3 centre;
    Vec3 reach;
};

/// A view as drawing needs it: what it sees, how large, and the uniforms of `lens.glsl`.
class Lens : public Projector {
public:
    /// Room for outlines and dots, in render pixels.
    static constexpr double Margin = 8;

    /// `scene` holds all that is drawn.
    Lens(const View& view, const Box& scene);

    glm::ivec2 pixels() const { return view().size.pixels(); }
    /// For a box in the world.
    PaneBox boxOf(const Box& world) const { return {world, m_fromWorld}; }

    /// False only for a box that lies wholly outside the pane.
    bool sees(const PaneBox& box) const
    {
        const double farthest = box.centre.z + box.reach.z;
        const Vec2 nearestToAxis = glm::abs(Vec2(box.centre)) - Vec2(box.reach);
        const Vec2 limit = (centre() + Margin) * divisor(farthest);
        return farthest >= nearPlane() && nearestToAxis.x <= limit.x && nearestToAxis.y <= limit.y;
    }

    /// About how wide and high the box looks, in logical pixels.
    Vec2 extentOf(const PaneBox& box) const
    {
        const double nearest = divisor(glm::max(box.centre.z - box.reach.z, nearPlane()));
        const Vec2 lean = perspective() ? glm::abs(Vec2(box.centre)) / nearest : Vec2(0);
        return (Vec2(box.reach) + lean * box.reach.z) * (2 / (nearest * view().size.scale));
    }

    /// What the depth buffer holds for a distance ahead of the eye.
    double storedDepth(double ahead) const
    {
        return (ahead - m_depthStart) / (m_depthEnd - m_depthStart);
    }
    /// Limits drawing to the pixels that a box in the world may cover, and a margin round them.
    void scissorTo(const Box& world) const;
    /// Uses `program`, and gives it the uniforms.
    void apply(const Program& program) const;

private:
    Mat4 m_fromWorld;
    // The distances ahead of the eye that the depth buffer stores as 0 and 1.
    double m_depthStart = 0;
    double m_depthEnd = 1;
};

} // namespace bw
