#include "core/level/World.h"

#include "core/document/SceneRay.h"
#include "core/document/SceneSettings.h"
#include "core/level/Capsule.h"

#include <algorithm>

namespace bw {
namespace {

bool encloses(std::span<const WorldFacet> facets, Vec3 point)
{
    // Off the diagonals, where two triangles would count.
    point += Vec3(1.3e-7, 0, 0.7e-7);
    int within = 0;
    for (const WorldFacet& facet : facets)
        if (facet.covers(inPlan(point)) && facet.heightAt(inPlan(point)) > point.y)
            within += facet.normal.y > 0 ? 1 : -1;
    return within != 0;
}

bool touchesTrigger(const LevelLink& link, const Capsule& capsule)
{
    const auto touches = [&](const WorldFacet& facet) {
        return touching(facet.bounds, capsule.bounds()) &&
               approachOf(facet, capsule).distance < capsule.radius + 1e-3;
    };
    return touching(link.bounds, capsule.bounds()) &&
           (std::ranges::any_of(link.facets, touches) ||
            encloses(link.facets, capsule.feet + Upward * (capsule.height / 2)));
}

} // namespace

World::World(std::shared_ptr<const SceneIndex> index)
    : m_index(std::move(index)), m_player(m_index->scene().settings().player),
      m_rules(m_index->scene().settings().rules)
{
    for (const PlacedEntity& entity : m_index->entities()) {
        const Index id = indexOf(entity.id);
        if (id >= m_roles.size())
            m_roles.resize(std::size_t{id} + 1, Role::Passable);
        if (blocksPlayer(*m_index, entity) || isVolume(*m_index, entity))
            m_roles[id] = m_index->scene().entity(entity.id).role;
        m_present.at(static_cast<std::size_t>(m_roles[id])) = true;
        if (m_roles[id] != Role::Passable && entity.placed.index().outline())
            m_volumes[entity.id] = facetsOfTrigger(m_index->scene().entity(entity.id));
    }
    if (m_rules.link)
        m_links = linksIn(*m_index);
    for (std::size_t at = 0; at < m_links.size(); ++at) {
        const LevelLink& link = m_links[at];
        for (const EntityId id : link.solids)
            m_roles[indexOf(id)] = Role::Passable;
        if (link.kind == LinkKind::Lift)
            m_lifts.push_back(at);
        else if (link.isTrigger() && !link.broken)
            m_triggers.push_back(at);
    }
}

bool World::blocks(EntityId id) const
{
    const Role role = roleOf(id);
    return role == Role::Solid || role == Role::Clip || role == Role::Ladder;
}

void World::addSolidFacets(const Box& box, std::vector<WorldFacet>& into) const
{
    std::vector<const PlacedEntity*> near;
    m_index->tree().forEachNear(box, [&](Index item) {
        if (const PlacedEntity& entity = m_index->entities()[item]; blocks(entity.id))
            near.push_back(&entity);
    });
    // In an order that does not depend on the tree, so that an update gives what a rebuild does.
    std::ranges::sort(near, {}, &PlacedEntity::id);
    for (const PlacedEntity* entity : near) {
        const std::size_t first = into.size();
        addFacets(*entity, box, into);
        if (roleOf(entity->id) == Role::Ladder)
            for (WorldFacet& facet : std::span(into).subspan(first))
                facet.ladder = true;
    }
    for (const std::size_t at : m_lifts)
        if (touching(m_links[at].bounds, box))
            std::ranges::copy_if(
                m_links[at].facets, std::back_inserter(into),
                [&](const WorldFacet& deck) { return touching(deck.bounds, box); });
}

void World::addFacetsOf(Role role, const Box& box, std::vector<WorldFacet>& into) const
{
    if (has(role))
        m_index->tree().forEachNear(box, [&](Index item) {
            if (const PlacedEntity& entity = m_index->entities()[item]; roleOf(entity.id) == role)
                addFacets(entity, box, into);
        });
}

std::optional<SolidHit> World::firstSolid(const Vec3& from, const Vec3& direction,
                                          double reach) const
{
    const auto hit = castRay(*m_index, {from, direction, 0, reach},
                             [this](const PlacedEntity& entity) { return blocks(entity.id); });
    if (!hit)
        return std::nullopt;
    return SolidHit{hit->point, hit->normal, hit->t, hit->entity};
}

std::optional<SolidHit> World::floorUnder(const Vec3& point, double reach) const
{
    auto floor = firstSolid(point, -Upward, reach);
    for (const std::size_t at : m_lifts) {
        if (!touching(m_links[at].bounds, {{point.x, -Infinity, point.z}, point}))
            continue;
        for (const WorldFacet& deck : m_links[at].facets)
            if (const double depth = point.y - deck.bounds.max.y;
                depth >= 0 && depth < (floor ? floor->distance : reach) &&
                deck.covers(inPlan(point)))
                floor = {point - Upward * depth, Upward, depth, deck.entity};
    }
    return floor;
}

/// Whether an upright line from `point` is inside something of that role, or crosses it.
bool World::meets(Role role, const Vec3& point, double height) const
{
    bool found = false;
    m_index->tree().forEachNear(Box{point, point + Upward * height}, [&](Index item) {
        const PlacedEntity& entity = m_index->entities()[item];
        if (found || roleOf(entity.id) != role)
            return;
        if (const auto volume = m_volumes.find(entity.id); volume != m_volumes.end()) {
            found = encloses(volume->second, point) ||
                    encloses(volume->second, point + Upward * (height / 2)) ||
                    encloses(volume->second, point + Upward * height);
            return;
        }
        const auto above = castRay(*m_index, {point, Upward, 0, Infinity},
                                   [&](const PlacedEntity& other) { return &other == &entity; });
        found = above && (above->normal.y > 0 || above->t < height);
    });
    return found;
}

bool World::inWater(const Vec3& feet) const
{
    return has(Role::Water) && meets(Role::Water, feet + Upward * (m_player.height / 2), 0);
}

bool World::inHazard(const Vec3& feet) const
{
    // A hazard that is flush with the floor lies under it.
    return has(Role::Hazard) &&
           meets(Role::Hazard, feet + Upward * 1e-3, m_player.heightWhen(true));
}

const LevelLink* World::triggerAt(const Vec3& feet) const
{
    for (const std::size_t at : m_triggers)
        if (touchesTrigger(m_links[at], {feet, m_player.radius, m_player.height}))
            return &m_links[at];
    return nullptr;
}

const LevelLink* World::liftAt(const Vec3& feet) const
{
    const double near = glm::max(m_player.step, m_player.radius);
    for (const std::size_t at : m_lifts) {
        const LevelLink& lift = m_links[at];
        if (touching(grown(lift.bounds, Upward * near), {feet, feet}) &&
            glm::min(std::abs(feet.y - lift.from.y), std::abs(feet.y - lift.to.y)) <= near)
            return &lift;
    }
    return nullptr;
}

bool World::inDoor(const Vec3& feet) const
{
    const Box middle{feet + Upward * m_player.radius, feet + Upward * m_player.heightWhen(true)};
    return std::ranges::any_of(m_links, [&](const LevelLink& link) {
        return link.kind == LinkKind::Door &&
               touching(link.bounds, grown(middle, Vec3(m_player.radius / 2)));
    });
}

} // namespace bw
