#pragma once

#include "picking/cpu/PickScope.h"

#include <atomic>

namespace bw {

/// The patch that last hid a point at each pixel. In a scene many layers deep it is likely to hide
/// the next point there too, which one exact test shows, with no walk of a tree. It holds only
/// guesses, so pixels share places, and several threads may use it at once.
class OccluderImage {
public:
    struct alignas(8) Guess {
        EntityId entity = EntityId::None;
        Index item = 0;

        bool operator==(const Guess&) const = default;
    };

    void clear() { m_guesses.assign(std::size_t{Side} * Side, {}); }

    /// The four pixels nearest a point, its own first.
    std::array<Guess, 4> guessesAt(const Projector& projector, const Vec3& world)
    {
        const glm::uvec2 half = halfPixelOf(projector, world);
        const glm::uvec2 own = half / 2U;
        const glm::uvec2 next = own + half % 2U * 2U - 1U;
        const auto load = [&](Index x, Index y) {
            return at(x, y).load(std::memory_order_relaxed);
        };
        return {load(own.x, own.y), load(next.x, own.y), load(own.x, next.y), load(next.x, next.y)};
    }

    void remember(const Projector& projector, const Vec3& world, const Guess& guess)
    {
        const glm::uvec2 own = halfPixelOf(projector, world) / 2U;
        at(own.x, own.y).store(guess, std::memory_order_relaxed);
    }

private:
    static constexpr Index Side = 512;

    static glm::uvec2 halfPixelOf(const Projector& projector, const Vec3& world)
    {
        constexpr double FarOut = 1e9;
        const Vec3 pane = projector.toPane(world);
        const double scale = 2 / (projector.divisor(pane.z) * projector.view().size.scale);
        // In this order, so that NaN has a place too.
        const auto placeOf = [&](double along) {
            return static_cast<Index>(std::max(0.0, std::min(along * scale + FarOut, 2 * FarOut)));
        };
        return {placeOf(pane.x), placeOf(pane.y)};
    }

    std::atomic_ref<Guess> at(Index x, Index y)
    {
        return std::atomic_ref(m_guesses[y % Side * Side + x % Side]);
    }

    std::vector<Guess> m_guesses;
};

} // namespace bw
