#include "core/level/check/Overlaps.h"

#include "core/document/EntityKeys.h"
#include "core/document/SceneRay.h"
#include "core/document/SceneSettings.h"
#include "core/level/check/SightLines.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <set>

namespace bw {
namespace {

/// Faces this near each other flicker from a few metres away.
constexpr double FlushGap = 1e-4;
/// In square metres. Less is rounding along a seam.
constexpr double LeastOverlap = 1e-4;
constexpr std::size_t MostPlacesOnAnOverlap = 24;
/// An overlap is looked at from this many of the nearest places in front of it.
constexpr std::size_t MostOnlookers = 64;

bool flush(const WorldFacet& a, const WorldFacet& b)
{
    return glm::dot(a.normal, b.normal) > 0.9999 &&
           std::ranges::all_of(b.corners, [&](const Vec3& corner) {
               return std::abs(glm::dot(corner - a.corners[0], a.normal)) <= FlushGap;
           });
}

/// The part of `b` that lies inside `a`.
std::vector<Vec3> sharedPart(const WorldFacet& a, const WorldFacet& b)
{
    const Vec3 winding = glm::cross(a.corners[1] - a.corners[0], a.corners[2] - a.corners[0]);
    std::vector<Vec3> part(b.corners.begin(), b.corners.end());
    for (std::size_t side = 0; side < 3; ++side) {
        const Vec3& corner = a.corners[side];
        const Vec3 inward = glm::normalize(glm::cross(winding, a.corners[(side + 1) % 3] - corner));
        std::vector<Vec3> kept;
        for (std::size_t at = 0; at < part.size(); ++at) {
            const Vec3& next = part[(at + 1) % part.size()];
            // Short of the side, so that a sliver along a seam is nothing.
            const double here = glm::dot(part[at] - corner, inward) - FlushGap;
            const double there = glm::dot(next - corner, inward) - FlushGap;
            if (here >= 0)
                kept.push_back(part[at]);
            if ((here < 0) != (there < 0))
                kept.push_back(glm::mix(part[at], next, here / (here - there)));
        }
        part = std::move(kept);
    }
    return part;
}

/// Whether a place on a face lies against another face, or inside a solid.
bool covered(const SceneIndex& index, const Vec3& point, const Vec3& normal)
{
    bool found = false;
    index.tree().forEachNear(grown({point, point}, Vec3(2 * FlushGap)), [&](Index item) {
        const PlacedEntity& entity = index.entities()[item];
        if (found || !blocksSight(index, entity))
            return;
        const auto only = [&](const PlacedEntity& other) { return other.id == entity.id; };
        const auto against = castRay(index, {point, normal, -2 * FlushGap, 2 * FlushGap}, only);
        const double across = glm::length(entity.placed.bounds().size());
        const auto ahead = castRay(index, {point, normal, 2 * FlushGap, across}, only);
        found = (against && glm::dot(against->normal, normal) < -0.99) ||
                (ahead && glm::dot(ahead->normal, normal) > 0);
    });
    return found;
}

FlushPair overlapOf(const SceneIndex& index, const PlacedEntity& older, const PlacedEntity& newer)
{
    FlushPair overlap{older.id, newer.id};
    std::vector<std::pair<double, FlushPair::Place>> places;
    std::vector<WorldFacet> own;
    std::vector<WorldFacet> others;
    addFacets(older, grown(newer.placed.bounds(), Vec3(FlushGap)), own);
    for (const WorldFacet& facet : own) {
        others.clear();
        addFacets(newer, grown(facet.bounds, Vec3(FlushGap)), others);
        for (const WorldFacet& other : others) {
            const auto part = flush(facet, other) ? sharedPart(facet, other) : std::vector<Vec3>();
            for (std::size_t at = 2; at < part.size(); ++at) {
                const double area =
                    glm::length(glm::cross(part[at - 1] - part[0], part[at] - part[0])) / 2;
                const Vec3 middle = (part[0] + part[at - 1] + part[at]) / 3.0;
                if (area < LeastOverlap / 100 || covered(index, middle, facet.normal))
                    continue;
                overlap.area += area;
                places.push_back({area, {middle, facet.normal}});
            }
        }
    }
    // The largest first, and those that are easiest to look at.
    std::ranges::stable_sort(places, {}, [](const auto& place) {
        return -place.first * (1.01 + place.second.normal.y);
    });
    for (const auto& place :
         std::span(places).first(glm::min(places.size(), MostPlacesOnAnOverlap)))
        overlap.places.push_back(place.second);
    return overlap;
}

/// What the compiler of a map merges a brush into, so that it cannot flicker there: the world,
/// which has no id, or an entity. Nothing for a solid that is drawn as it is.
std::optional<EntityId> compiledInto(const Scene& scene, EntityId id)
{
    const Entity& entity = scene.entity(id);
    if (!scene.settings().keys.fromMap() || entity.collision == Collision::Mesh)
        return std::nullopt;
    const Entity* holder = classHolderOf(scene, entity);
    const QString type = holder != nullptr ? holder->keys->className() : QString();
    return type.isEmpty() || type == "func_group" || type.startsWith("func_detail") ? EntityId::None
                                                                                    : holder->id;
}

std::vector<FlushPair> overlapsOf(const SceneIndex& index, const PlacedEntity& entity)
{
    std::vector<FlushPair> overlaps;
    if (!blocksSight(index, entity))
        return overlaps;
    const auto model = compiledInto(index.scene(), entity.id);
    index.tree().forEachNear(grown(entity.placed.bounds(), Vec3(FlushGap)), [&](Index item) {
        const PlacedEntity& other = index.entities()[item];
        if (other.id <= entity.id || !blocksSight(index, other) ||
            (model && model == compiledInto(index.scene(), other.id)))
            return;
        if (FlushPair overlap = overlapOf(index, entity, other); overlap.area >= LeastOverlap)
            overlaps.push_back(std::move(overlap));
    });
    std::ranges::sort(overlaps, {}, &FlushPair::newer);
    return overlaps;
}

bool isSeen(const SceneIndex& index, const FlushPair::Place& place, std::span<const Vec3> eyes)
{
    std::vector<std::pair<double, const Vec3*>> inFront;
    for (const Vec3& eye : eyes)
        if (const Vec3 way = eye - place.at; glm::dot(way, place.normal) > 0.01)
            inFront.emplace_back(glm::dot(way, way), &eye);
    const auto end = inFront.begin() + std::min(std::ssize(inFront), std::ptrdiff_t{MostOnlookers});
    std::partial_sort(inFront.begin(), end, inFront.end());
    const Vec3 lifted = place.at + place.normal * (10 * FlushGap);
    return std::any_of(inFront.begin(), end,
                       [&](const auto& eye) { return inPlainSight(index, lifted, *eye.second); });
}

} // namespace

Overlaps overlapsIn(const Survey& survey, Overlaps earlier, const Progress& progress)
{
    const SceneIndex& index = survey.index();
    std::erase_if(earlier, [&](const auto& entry) { return index.find(entry.first) == nullptr; });
    std::set<const PlacedEntity*> near;
    for (const Box& box : survey.changes())
        index.tree().forEachNear(grown(box, Vec3(0.001)),
                                 [&](Index item) { near.insert(&index.entities()[item]); });
    const std::vector stale(near.begin(), near.end());
    std::vector<std::vector<FlushPair>> found(stale.size());
    tbb::parallel_for(std::size_t{0}, stale.size(), [&](std::size_t at) {
        if (!progress.cancelled())
            found[at] = overlapsOf(index, *stale[at]);
    });
    for (std::size_t at = 0; at < stale.size(); ++at) {
        earlier.erase(stale[at]->id);
        if (!found[at].empty())
            earlier[stale[at]->id] = std::move(found[at]);
    }
    return earlier;
}

std::vector<Problem> visibleOverlaps(const Survey& survey, const Overlaps& overlaps,
                                     const Progress& progress)
{
    const SceneIndex& index = survey.index();
    std::vector<const FlushPair*> all;
    for (const auto& [older, some] : overlaps)
        for (const FlushPair& overlap : some)
            if (const PlacedEntity* one = index.find(older);
                one != nullptr && blocksSight(index, *one) && index.find(overlap.newer) != nullptr)
                all.push_back(&overlap);
    const std::vector<Vec3> eyes = all.empty() ? std::vector<Vec3>() : eyesIn(survey);
    std::vector<Problem> problems(all.size());
    tbb::parallel_for(std::size_t{0}, all.size(), [&](std::size_t at) {
        const FlushPair& overlap = *all[at];
        // With no floor, there is no telling where the player will be.
        const auto seen = std::ranges::find_if(overlap.places, [&](const FlushPair::Place& place) {
            return eyes.empty() || (!progress.cancelled() && isSeen(index, place, eyes));
        });
        if (seen != overlap.places.end())
            problems[at] = {.kind = ProblemKind::Overlap,
                            .at = seen->at,
                            .seenFrom = seen->normal,
                            .entities = {overlap.older, overlap.newer},
                            .measure = overlap.area};
    });
    std::erase_if(problems, [](const Problem& problem) { return problem.entities.empty(); });
    return problems;
}

} // namespace bw
