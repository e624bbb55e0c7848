#pragma once

#include "picking/cpu/PickScope.h"
#include "picking/cpu/PointBatch.h"

namespace bw {

/// A bit for each of up to 32 sight lines.
using RayBits = std::uint32_t;
inline constexpr std::size_t BundleSize = 32;

/// The triangle that hides a point. A test that cannot name one leaves `entity` null.
struct Occluder {
    const PlacedEntity* entity = nullptr;
    PatchHit hit;
};

/// From a point towards the eye, as far as anything on it hides the point.
[[nodiscard]] inline Ray sightLineOf(const Projector& projector, const Vec3& world)
{
    Ray ray = projector.rayToEye(world);
    ray.start = std::max(ray.start, DepthTolerance);
    return ray;
}

/// A sight line runs towards the eye, so it comes upon back faces from their front.
[[nodiscard]] inline Skip skippedBySightLines(const View& view)
{
    return view.cull ? Skip::Fronts : Skip::Nothing;
}

/// Says whether a point can be seen. It may be asked from several threads at once.
class VisibilityTest {
public:
    VisibilityTest() = default;
    virtual ~VisibilityTest() = default;
    Q_DISABLE_COPY_MOVE(VisibilityTest)

    /// `occluder` comes in as a guess, such as the last answer, or empty. It goes out as this
    /// answer.
    virtual bool hides(const Vec3& world, Occluder& occluder) const = 0;
    /// Which of the points named by `among` are hidden. If any is, `occluder` goes out as what
    /// hides one of them.
    virtual RayBits hidesEach(std::span<const Vec3> points, RayBits among,
                              Occluder& occluder) const;
    /// The same for a batch.
    virtual void markHidden(PointBatch& batch, Occluder& occluder) const;
    /// Equal for tests that give the same answers in this view. With `None`, no answer is kept.
    virtual Stamp stampIn(const View& /*view*/) const { return Stamp::None; }
};

/// The exact test: whether a point's sight line meets a drawn surface at a smaller depth.
class SceneVisibility final : public VisibilityTest {
public:
    explicit SceneVisibility(const PickScope& scope) : m_scope(scope) {}

    bool hides(const Vec3& world, Occluder& occluder) const override;
    void markHidden(PointBatch& batch, Occluder& occluder) const override;

    Stamp stampIn(const View& view) const override
    {
        return view == m_scope.view() ? m_scope.stamp() : Stamp::None;
    }

    /// Itself, or null with X-ray on, when the pickers need not ask at all.
    const VisibilityTest* unlessXray() const { return m_scope.view().xray ? nullptr : this; }

private:
    const PickScope& m_scope;
};

} // namespace bw
