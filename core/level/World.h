#pragma once

#include "core/document/LevelRules.h"
#include "core/document/Player.h"
#include "core/level/Links.h"
#include <map>

namespace bw {

/// One state of the level as the player meets it: what blocks, what is water or a hazard, and the
/// links, if its rules have them. Immutable, so any thread may ask it.
class World {
public:
    explicit World(std::shared_ptr<const SceneIndex> index);

    const SceneIndex& index() const { return *m_index; }
    const std::shared_ptr<const SceneIndex>& sharedIndex() const { return m_index; }
    const Player& player() const { return m_player; }
    const LevelRules& rules() const { return m_rules; }
    const std::vector<LevelLink>& links() const { return m_links; }

    /// What an entity is to the player. One that they pass through unharmed is passable.
    Role roleOf(EntityId id) const { return m_roles[indexOf(id)]; }
    bool blocks(EntityId id) const;
    bool has(Role role) const { return m_present.at(static_cast<std::size_t>(role)); }

    /// Appends the triangles that block or carry, and whose boxes touch `box`.
    void addSolidFacets(const Box& box, std::vector<WorldFacet>& into) const;
    void addFacetsOf(Role role, const Box& box, std::vector<WorldFacet>& into) const;
    std::optional<SolidHit> firstSolid(const Vec3& from, const Vec3& direction,
                                       double reach = Infinity) const;
    /// The first thing that blocks or carries, straight down.
    std::optional<SolidHit> floorUnder(const Vec3& point, double reach = Infinity) const;

    /// Whether the water is up to the waist of a player whose feet are there.
    bool inWater(const Vec3& feet) const;
    bool inHazard(const Vec3& feet) const;
    /// The teleport or jump pad that a player there touches, or null.
    const LevelLink* triggerAt(const Vec3& feet) const;
    /// The lift on one of whose decks they stand, or null.
    const LevelLink* liftAt(const Vec3& feet) const;
    bool inDoor(const Vec3& feet) const;
    /// Whether a player there is killed or taken away.
    bool interferes(const Vec3& feet) const { return inHazard(feet) || triggerAt(feet) != nullptr; }

private:
    bool meets(Role role, const Vec3& point, double height) const;

    std::shared_ptr<const SceneIndex> m_index;
    Player m_player;
    LevelRules m_rules;
    std::vector<LevelLink> m_links;
    /// Places in `m_links`, since doors may be many and are seldom asked for.
    std::vector<std::size_t> m_triggers;
    std::vector<std::size_t> m_lifts;
    /// By id.
    std::vector<Role> m_roles;
    /// Of the triggers that are hazards or water.
    std::map<EntityId, std::vector<WorldFacet>> m_volumes;
    std::array<bool, RoleNames.size()> m_present{};
};

} // namespace bw
