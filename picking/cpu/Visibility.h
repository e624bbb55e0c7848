#pragma once

#include "core/spatial/BundleWalk.h"
#include "picking/cpu/PickScope.h"

namespace bw {

/// The triangle that hides a point. A test that cannot name one leaves `entity` null.
struct Occluder {
    const PlacedEntity* entity = nullptr;
    PatchHit hit;
};

/// Says whether a point can be seen. It may be asked from several threads at once.
class VisibilityTest {
public:
    VisibilityTest() = default;
    virtual ~VisibilityTest() = default;
    Q_DISABLE_COPY_MOVE(VisibilityTest)

    /// `occluder` comes in as the last answer, or empty, and goes out as this one.
    virtual bool hides(const Vec3& world, Occluder& occluder) const = 0;
    /// Which of the points named by `among` are hidden. If any is, `occluder` goes out as what
    /// hides one of them.
    virtual RayBits hidesEach(std::span<const Vec3> points, RayBits among,
                              Occluder& occluder) const;
};

/// The exact test: whether a point's sight line meets a drawn surface at a smaller depth.
class SceneVisibility final : public VisibilityTest {
public:
    explicit SceneVisibility(const PickScope& scope) : m_scope(scope) {}

    bool hides(const Vec3& world, Occluder& occluder) const override;
    RayBits hidesEach(std::span<const Vec3> points, RayBits among,
                      Occluder& occluder) const override;

    /// Itself, or null with X-ray on, when the pickers need not ask at all.
    const VisibilityTest* unlessXray() const { return m_scope.view().xray ? nullptr : this; }

private:
    Ray sightLineOf(const Vec3& world) const;
    Skip culled() const;

    const PickScope& m_scope;
};

} // namespace bw
