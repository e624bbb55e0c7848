#pragma once

#include "picking/cpu/Visibility.h"

namespace bw {

/// Whether some part of an element is visible.
enum class Sight : std::uint8_t { Unknown, Seen, Unseen };

/// `Seen` wins. It does not branch, for loops in which the answer is a toss-up.
inline Sight sightFrom(bool seen, bool unseen)
{
    return static_cast<Sight>(static_cast<int>(seen) | static_cast<int>(unseen & !seen) << 1);
}

/// What has been found out about one entity.
struct EntitySights {
    /// By vertex, by edge, or for faces by patch. Empty where there is nothing to keep.
    std::span<Sight> parts;
    /// By the first patch of a job: all of it was searched, so what is not seen in it is hidden.
    std::span<Sight> jobs;
};

/// What is visible depends on the camera and the scene, and not on the region. This keeps it from
/// one region to the next, so that each step of a drag pays only for what it newly covers.
class SightCache {
public:
    /// Forgets all, unless it was found with the same arguments.
    void keepFor(const PickScope& scope, ElementKind kind, const VisibilityTest* visibility);
    /// Makes room for an entity of the scope. Earlier results of `of` end here.
    void admit(const PlacedEntity& entity);
    EntitySights of(const PlacedEntity& entity);

private:
    struct Key {
        View view;
        ElementKind kind = ElementKind::Entity;
        Stamp scope = Stamp::None;
        Stamp visibility = Stamp::None;

        bool keeps() const { return scope != Stamp::None && visibility != Stamp::None; }
        bool operator==(const Key&) const = default;
    };

    static constexpr std::size_t NoRoom = std::numeric_limits<std::size_t>::max();

    std::size_t partCount(const MeshIndex& index) const;

    Key m_key;
    /// By entity id: where it starts in `m_sights`.
    std::vector<std::size_t> m_starts;
    std::vector<Sight> m_sights;
};

} // namespace bw
