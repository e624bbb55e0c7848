#include "core/level/Links.h"

#include "core/document/EntityKeys.h"
#include "core/document/Keys.h"
#include "core/document/MapSpace.h"
#include "core/document/Marker.h"
#include "core/document/SceneSettings.h"
#include "core/level/InPlay.h"
#include "core/mesh/Measures.h"

#include <algorithm>
#include <map>

namespace bw {
namespace {

// Quake's, in the units of a map.
constexpr double QuakeGravity = 800;
constexpr double UsualPushSpeed = 1000;
constexpr double PushFactor = 10;
constexpr double UsualLiftSpeed = 150;
constexpr double UsualLip = 8;

double numberIn(const QJsonObject& keys, const char* key, double usual)
{
    const auto numbers = keys.contains(key) ? numbersIn(keyText(keys[key]), 1) : std::nullopt;
    return numbers ? numbers->front() : usual;
}

/// The way that "angle" or "angles" points, in the world.
Vec3 directionIn(const QJsonObject& keys)
{
    const auto angles = numbersIn(keyText(keys["angles"]), 3);
    const double yaw = angles ? (*angles)[1] : numberIn(keys, "angle", 0);
    const double pitch = angles ? glm::radians((*angles)[0]) : 0;
    if (pitch == 0 && (yaw == -1 || yaw == -2))
        return yaw == -1 ? Upward : -Upward;
    const Vec2 level = Vec2(std::cos(glm::radians(yaw)), std::sin(glm::radians(yaw)));
    return fromMapSpace({level * std::cos(pitch), -std::sin(pitch)}, 1);
}

Vec3 footOf(const Box& box)
{
    return {box.centre().x, box.min.y, box.centre().z};
}

/// The level faces at the height that has most of them, so that a railing is no deck.
std::vector<WorldFacet> deckAmong(std::vector<WorldFacet> facets)
{
    std::erase_if(facets, [](const WorldFacet& facet) { return facet.normal.y < 0.999; });
    const auto levelOf = [](const WorldFacet& facet) {
        return std::llround(facet.bounds.max.y * 1000);
    };
    std::map<long long, double> areas;
    double most = 0;
    for (const WorldFacet& facet : facets) {
        const auto& [a, b, c] = facet.corners;
        most = glm::max(most, areas[levelOf(facet)] += glm::length(glm::cross(b - a, c - a)));
    }
    // A lift of stacked brushes has large faces inside it too.
    long long deck = 0;
    for (const auto& [level, area] : areas)
        deck = area >= most / 2 ? level : deck;
    std::erase_if(facets, [&](const WorldFacet& facet) { return levelOf(facet) != deck; });
    return facets;
}

class LinkFinder {
public:
    explicit LinkFinder(const SceneIndex& index)
        : m_index(index), m_scene(index.scene()), m_scale(m_scene.settings().exporting.mapScale)
    {}

    std::vector<LevelLink> all();

private:
    void addMover(const Entity& entity, const QJsonObject& keys);
    void makeLift(LevelLink& link, double travel) const;
    void addTriggers(const Entity& entity, LinkKind kind);
    const Entity* targetOf(const Entity& entity, const QString& name);

    const SceneIndex& m_index;
    const Scene& m_scene;
    double m_scale;
    std::multimap<QString, const Entity*> m_named;
    std::vector<LevelLink> m_links;
};

std::vector<LevelLink> LinkFinder::all()
{
    static const QStringList movers{"func_door",     "func_door_secret", "func_door_rotating",
                                    "func_plat",     "func_plat2",       "func_breakable",
                                    "func_explosive"};
    std::vector<std::pair<const Entity*, LinkKind>> triggers;
    for (const Entity* entity : m_scene.entities()) {
        const Marker* marker = entity->marker();
        if (marker == nullptr && !entity->keys)
            continue;
        const QJsonObject& keys = marker != nullptr ? marker->properties : entity->keys->values;
        const QString type = keys[ClassKey].toString();
        if (marker != nullptr && keys.contains("targetname"))
            m_named.emplace(keyText(keys["targetname"]), entity);
        if (type == "trigger_teleport" || type == "trigger_push")
            triggers.emplace_back(entity,
                                  type == "trigger_push" ? LinkKind::Pad : LinkKind::Teleport);
        else if (marker == nullptr && movers.contains(type))
            addMover(*entity, keysOf(m_scene, *entity).values);
    }
    for (const auto& [entity, kind] : triggers)
        if (inPlay(m_scene, *entity))
            addTriggers(*entity, kind);
    return std::move(m_links);
}

void LinkFinder::addMover(const Entity& entity, const QJsonObject& keys)
{
    LevelLink link{.entity = entity.id};
    for (const EntityId id : m_scene.withDescendants({&entity.id, 1})) {
        if (const PlacedEntity* solid = m_index.find(id);
            solid != nullptr && blocksPlayer(m_index, *solid)) {
            link.solids.push_back(id);
            link.bounds.add(solid->placed.bounds());
        }
    }
    if (link.solids.empty())
        return;
    link.from = link.to = link.bounds.centre();
    link.speed = glm::max(numberIn(keys, "speed", UsualLiftSpeed), 1.0) / m_scale;
    const QString type = keys[ClassKey].toString();
    const Vec3 size = link.bounds.size();
    const double stroke = size.y - numberIn(keys, "lip", UsualLip) / m_scale;
    const double rise = directionIn(keys).y;
    // A platform is drawn at the top of its way. A broad door that moves upright is one too.
    if (type.startsWith("func_plat"))
        makeLift(link, -std::abs(numberIn(keys, "height", stroke * m_scale)) / m_scale);
    else if (type == "func_door" && std::abs(rise) > 0.999 &&
             glm::min(size.x, size.z) >= 2 * m_scene.settings().player.radius - 1e-6)
        makeLift(link, rise * stroke);
    m_links.push_back(std::move(link));
}

void LinkFinder::makeLift(LevelLink& link, double travel) const
{
    std::vector<WorldFacet> facets;
    for (const EntityId id : link.solids)
        addFacets(*m_index.find(id), link.bounds, facets);
    Box deck;
    for (WorldFacet facet : deckAmong(std::move(facets))) {
        deck.add(facet.bounds);
        facet.deck = true;
        link.facets.push_back(facet);
        for (Vec3& corner : facet.corners)
            corner.y += travel;
        facet.bounds = {facet.bounds.min + Upward * travel, facet.bounds.max + Upward * travel};
        link.facets.push_back(facet);
    }
    if (deck.empty())
        return;
    link.kind = LinkKind::Lift;
    link.from = deck.centre() + Upward * glm::min(travel, 0.0);
    link.to = deck.centre() + Upward * glm::max(travel, 0.0);
    link.bounds = {{deck.min.x, link.from.y, deck.min.z}, {deck.max.x, link.to.y, deck.max.z}};
}

/// Of several with that name, the one in the same group, as in the copies of a prefab.
const Entity* LinkFinder::targetOf(const Entity& entity, const QString& name)
{
    const Entity* best = nullptr;
    const auto rank = [&](const Entity* other) {
        return std::tuple(other->marker()->kind == MarkerKind::Trigger,
                          other->parent != entity.parent,
                          // Copies of a pair are made together, and so get ids near each other.
                          std::abs(std::int64_t{indexOf(other->id)} - indexOf(entity.id)));
    };
    for (auto [at, end] = m_named.equal_range(name); at != end; ++at)
        if (at->second != &entity && (best == nullptr || rank(at->second) < rank(best)))
            best = at->second;
    const Entity* named = m_scene.find(name);
    return best == nullptr && named != nullptr && named->marker() != nullptr ? named : best;
}

void LinkFinder::addTriggers(const Entity& entity, LinkKind kind)
{
    if (m_index.find(entity.id) == nullptr)
        return;
    const QJsonValue named = keysOf(m_scene, entity).values.value("target");
    const QString name = named.isUndefined() ? QString() : keyText(named);
    const Entity* target = name.isEmpty() ? nullptr : targetOf(entity, name);
    const auto ends = target != nullptr ? markerCopies(*target) : std::vector<Entity>();
    const auto copies = entity.marker() != nullptr ? markerCopies(entity) : std::vector{entity};
    for (std::size_t at = 0; at < copies.size(); ++at) {
        const QJsonObject keys = keysOf(m_scene, copies[at]).values;
        LevelLink link{.kind = kind, .entity = entity.id};
        link.bounds = boundsOf(copies[at].mesh, copies[at].transform);
        link.facets = facetsOfTrigger(copies[at]);
        link.from = link.to = footOf(link.bounds);
        link.broken = target == nullptr && (kind == LinkKind::Teleport || !name.isEmpty());
        if (target != nullptr) {
            const Entity& end = ends[at % ends.size()];
            const QJsonObject there = keysOf(m_scene, end).values;
            link.target = target->id;
            link.to = markerPosition(end);
            link.heading = there.contains("angle") || there.contains("angles") ? directionIn(there)
                                                                               : markerFacing(end);
        } else if (!link.broken) {
            // Slower by as much as our gravity is weaker, so that the arc is the game's.
            link.heading =
                directionIn(keys) * (numberIn(keys, "speed", UsualPushSpeed) * PushFactor *
                                     std::sqrt(Gravity / QuakeGravity / m_scale));
        }
        m_links.push_back(std::move(link));
    }
}

} // namespace

Vec3 LevelLink::velocityAt(const Vec3& feet) const
{
    constexpr double Fastest = 300;
    constexpr double LeastRise = 0.1;
    const double seconds = std::sqrt(2 * glm::max(to.y - feet.y, LeastRise) / Gravity);
    const Vec3 velocity = target == EntityId::None
                              ? heading
                              : onLevel(inPlan(to - feet) / seconds) + Upward * (Gravity * seconds);
    return velocity * (Fastest / glm::max(glm::length(velocity), Fastest));
}

std::vector<LevelLink> linksIn(const SceneIndex& index)
{
    return LinkFinder(index).all();
}

} // namespace bw
