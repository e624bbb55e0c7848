#pragma once

#include "core/level/Solids.h"

namespace bw {

inline constexpr double Gravity = 20;

enum class LinkKind : std::uint8_t { Door, Lift, Teleport, Pad };
/// As commands spell them, in the order of `LinkKind`.
inline constexpr std::array LinkKindNames{"door", "lift", "teleport", "pad"};

/// Something that opens for the player, or moves them.
struct LevelLink {
    LinkKind kind = LinkKind::Door;
    EntityId entity = EntityId::None;
    /// The solids of a door or a lift. They do not block.
    std::vector<EntityId> solids;
    /// Round the door, the lift's two decks, or the trigger.
    Box bounds;
    /// A lift's two decks, or the sides of a trigger.
    std::vector<WorldFacet> facets;
    /// The foot of a trigger, or the middle of the lower deck.
    Vec3 from{0};
    /// The destination, the top of a pad's arc, or the middle of the upper deck.
    Vec3 to{0};
    /// How a teleport leaves the player looking, or the velocity of a pad that has no target.
    Vec3 heading{0};
    /// Of a lift.
    double speed = 0;
    /// The marker that `target` names.
    EntityId target = EntityId::None;
    /// It names no target that exists, and does nothing.
    bool broken = false;

    bool isTrigger() const { return kind == LinkKind::Teleport || kind == LinkKind::Pad; }
    /// What a pad gives a player who is there.
    Vec3 velocityAt(const Vec3& feet) const;

    bool operator==(const LevelLink&) const = default;
};

/// All that is shown and has the class of a door, a lift, a teleport or a jump pad.
[[nodiscard]] std::vector<LevelLink> linksIn(const SceneIndex& index);

} // namespace bw
