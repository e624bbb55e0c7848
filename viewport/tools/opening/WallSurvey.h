#pragma once

#include "core/document/SceneIndex.h"
#include "viewport/tools/carving/SurfaceRect.h"

#include <functional>

namespace bw {

/// Measures the scene along the axes of one surface: right, up and out of it.
class WallSurvey {
public:
    /// Lengths that differ by less are the same.
    static constexpr double Slack = 1e-5;

    /// A triangle, along those axes.
    struct Piece {
        EntityId entity;
        std::array<Vec3, 3> corners;
        Vec3 normal;

        Box bounds() const;
        /// The ends of its cut with the plane at `level` on an axis, if it goes on beyond that
        /// plane to the side of `sign`.
        std::vector<Vec3> cutAt(int axis, double level, double sign) const;
    };

    /// A way through one entity, against the third axis.
    struct Passage {
        EntityId entity;
        Vec2 place;
        double front;
        double back;

        double thickness() const { return front - back; }
    };

    using Filter = std::function<bool(EntityId)>;

    WallSurvey(const SceneIndex& index, const SurfaceRect& surface);

    /// As `reliefOf` has it. Zero for `None`.
    double reliefIn(EntityId wall) const;

    /// Those of shown bodies that touch `region`.
    void forEachPiece(const Box& region, const Filter& accept,
                      const std::function<void(const Piece&)>& visit) const;

    /// Through the first body whose front lies between the depths `from` and `to`.
    std::optional<Passage> passageAt(const Vec2& place, double from, double to,
                                     const Filter& accept) const;
    /// Through the body whose front is at `point`. If that is the end of a side wall or of a floor,
    /// it is through the wall next to it, within `extent`.
    std::optional<Passage> passageNear(const Vec3& point, const Box& extent,
                                       const Filter& accept) const;

    /// Round the faces that look this way and hang together with `seed`. Gentle bends count as
    /// flat, so that a round tower takes a door. Without any it is very large.
    Box stretchFrom(const Box& seed, EntityId entity) const;

    /// What is left of `extent` round `place`, between the floors, ceilings and side walls that
    /// stand out from its front or from the depth `back`, by more than `relief`. `own` are the
    /// walls themselves.
    Box trimmed(Box extent, const Vec2& place, double back, double relief, const Filter& own) const;

private:
    const SceneIndex& m_index;
    Mat3 m_axes;
};

} // namespace bw
