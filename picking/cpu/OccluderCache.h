#pragma once

#include "picking/cpu/OcclusionVolume.h"

namespace bw {

/// One thread's use of a visibility test during one query. It remembers the last few large
/// occluders, so that a dense mesh behind a wall does not cost a ray a vertex.
class OccluderCache {
public:
    /// Without a test, everything is seen.
    OccluderCache(const Projector& projector, const VisibilityTest* test)
        : m_projector(projector), m_test(test)
    {}

    bool seesAll() const { return m_test == nullptr; }
    bool sees(const Vec3& point);
    /// The same for one of a row of samples. Its ray looks first at `guess`, if that holds one,
    /// and leaves there what it has met.
    bool seesSample(const Vec3& point, Occluder& guess);
    void markHidden(PointBatch& batch);
    /// The next ray looks first among the patches round this one.
    void guessNear(const PlacedEntity& entity, Index item);
    /// What hid the last point that `sees` did not see.
    EntityId hiddenBy() const { return m_hiddenBy; }

    // These go by the occluders met so far, so they may miss something hidden, never the reverse.

    /// How far along a segment all is hidden from the fraction `start`, which `sees` has just not
    /// seen.
    double hiddenUntil(const Vec3& from, const Vec3& to, double start) const;
    bool hidesAll(std::span<const Vec3> corners) const;
    /// The `z` in pane space beyond which all is hidden within `reach` of a pixel.
    double hiddenBeyond(const Vec2& pixel, double reach) const;
    /// Grows whenever these answers may have changed.
    std::size_t occludersMet() const { return m_cast; }

    /// `among`, less the slots whose boxes are hidden whole.
    unsigned unhiddenSlots(const Bvh8Node& node, unsigned among, const Bvh8& tree,
                           const Mat4& toWorld) const
    {
        for (const OcclusionVolume& shadow : shadows())
            if (among != 0)
                among &= ~shadow.containedSlots(node, among, tree, toWorld);
        return among;
    }

private:
    std::span<const OcclusionVolume> shadows() const
    {
        return std::span(m_shadows).first(std::min(m_cast, m_shadows.size()));
    }

    bool inShadow(const Vec3& point);
    bool rayIsBlocked(const Vec3& point);
    const OcclusionVolume* shadowOver(const Vec3& point) const;
    void castShadowIfLarge(double leastPixels);

    const Projector& m_projector;
    const VisibilityTest* m_test;
    Occluder m_last;
    EntityId m_hiddenBy = EntityId::None;
    std::array<OcclusionVolume, 4> m_shadows;
    std::size_t m_cast = 0;
    /// That of what hid the last point, if it has one.
    const OcclusionVolume* m_hider = nullptr;
    bool m_scouted = false;
};

} // namespace bw
