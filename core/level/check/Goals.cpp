#include "core/level/check/Goals.h"

#include "core/document/Keys.h"
#include "core/document/Marker.h"
#include "core/level/InPlay.h"
#include "core/level/check/Flights.h"
#include "core/mesh/Measures.h"

#include <algorithm>

namespace bw {
namespace {

/// A pickup is touched from this far beside it, in the player's radii.
constexpr double PickupReach = 3;

bool isPickup(const QString& type)
{
    static const std::array families{"weapon_", "item_", "ammo_", "key_", "holdable_", "team_CTF_"};
    return std::ranges::any_of(families,
                               [&](const char* family) { return type.startsWith(family); });
}

/// One that is shot, that acts on others, or that is met in flight need not be walked into.
bool isToBeTouched(const Entity& trigger)
{
    static const QStringList others{"trigger_hurt", "trigger_push", "trigger_monsterjump",
                                    "trigger_counter"};
    const QJsonObject& keys = trigger.marker()->properties;
    return trigger.role != Role::Hazard && !others.contains(keys[ClassKey].toString()) &&
           !keys.contains("health");
}

std::vector<Spot> spotsRoundPickup(const Survey& survey, const Vec3& at)
{
    const Player& player = survey.player();
    const auto floor = survey.world().floorUnder(at + Upward * player.radius);
    const double jump = survey.world().rules().jump ? player.jump : 0;
    Box near = grown({at, at}, Vec3(PickupReach * player.radius));
    // A game lets it fall to the floor, or leaves it hanging.
    near.min.y =
        glm::min(at.y - player.height - jump, floor ? floor->point.y - player.radius : Infinity);
    std::vector<Spot> spots = survey.floor().spotsIn(near);
    std::erase_if(spots, [&](const Spot& spot) {
        const Vec3 from = spot.feet() + Upward * (player.height / 2);
        const Vec3 to(at.x, glm::max(from.y, floor ? floor->point.y + player.radius : from.y),
                      at.z);
        const double distance = glm::distance(from, to) - player.radius;
        return distance > 0 && survey.world().firstSolid(from, glm::normalize(to - from), distance);
    });
    return spots;
}

/// Where the feet of a player in the air are when they touch a trigger or a pickup.
Box touchingFeet(const Entity& marker, const Player& player)
{
    const Vec3 at = markerPosition(marker);
    const Box body = marker.marker()->kind == MarkerKind::Trigger
                         ? boundsOf(marker.mesh, marker.transform)
                         : grown({at, at}, Vec3(player.radius));
    Box feet = grown(body, {player.radius, 0, player.radius});
    feet.min.y -= player.height;
    return feet;
}

/// The nodes from which the player would get to a marker, if it is one that they have to reach.
std::optional<std::vector<Spot>> spotsOf(const Survey& survey, const Entity& entity)
{
    const Player& player = survey.player();
    const Vec3 at = markerPosition(entity);
    const MarkerKind kind = entity.marker()->kind;
    const QString type = entity.marker()->properties[ClassKey].toString();
    if (kind == MarkerKind::Trigger && !entity.mesh.empty()) {
        if (!isToBeTouched(entity))
            return std::nullopt;
        // A teleport has no nodes in it or beside it.
        const bool takes = survey.world().rules().link && type == "trigger_teleport";
        Box touched = grown(boundsOf(entity.mesh).transformed(entity.transform),
                            Vec3(takes ? 3 : 1, 1, takes ? 3 : 1) * player.radius);
        touched.min.y -=
            player.height - player.radius + (survey.world().rules().jump ? player.jump : 0);
        std::vector<Spot> spots = survey.floor().spotsIn(touched);
        if (const Spot spot = survey.spotFor(at); spot && spot.feet().y >= touched.min.y)
            spots.push_back(spot);
        return spots;
    }
    if (kind == MarkerKind::Note && isPickup(type))
        return survey.world().inHazard(at) ? std::nullopt
                                           : std::optional(spotsRoundPickup(survey, at));
    if (kind != MarkerKind::Start && (kind != MarkerKind::Note || !type.isEmpty()))
        return std::nullopt;
    const Spot spot = survey.spotFor(at);
    // A note on a wall, in the air or on a crate is read from afar.
    const bool standsOnFloor =
        spot && std::abs(spot.feet().y - at.y) <= glm::max(player.step, player.radius) &&
        !spot.node().onRim();
    if (kind == MarkerKind::Note && !standsOnFloor)
        return std::nullopt;
    return spot ? std::vector{spot} : std::vector<Spot>();
}

} // namespace

std::vector<Goal> missedGoals(const Survey& survey)
{
    const Scene& scene = survey.index().scene();
    // With no floor at the start, that is the one thing to say.
    if (const auto& start = survey.start(); start && !start->spot)
        return {{start->marker, start->at}};
    std::vector<Goal> missed;
    Flights flights(survey);
    for (const Entity* entity : scene.entities()) {
        if (entity->marker() == nullptr || !inPlay(scene, *entity))
            continue;
        for (const Entity& copy : markerCopies(*entity)) {
            const auto spots = spotsOf(survey, copy);
            Goal goal{entity->id, markerPosition(copy)};
            for (const Spot& spot : spots.value_or(std::vector<Spot>()))
                goal.regions.push_back(survey.floor().regionOf(spot));
            const auto isReached = [&](Index region) { return survey.reached()[region]; };
            if (spots && std::ranges::none_of(goal.regions, isReached) &&
                (copy.marker()->kind == MarkerKind::Start ||
                 !flights.passThrough(touchingFeet(copy, survey.player()))))
                missed.push_back(std::move(goal));
        }
    }
    return missed;
}

} // namespace bw
