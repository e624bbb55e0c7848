#include "core/level/Overlaps.h"

#include "core/document/SceneRay.h"
#include "core/level/Solids.h"

namespace bw {
namespace {

/// Faces this near each other flicker from a few metres away.
constexpr double FlushGap = 1e-4;
/// In square metres. Less is rounding along a seam.
constexpr double LeastOverlap = 1e-4;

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

/// Whether a place on a face lies against another face, inside a solid or under the level.
bool covered(const SceneIndex& index, const Vec3& point, const Vec3& normal)
{
    if (normal.y < -0.99 && point.y < index.bounds().min.y + FlushGap)
        return true;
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

Problem overlapOf(const SceneIndex& index, const PlacedEntity& older, const PlacedEntity& newer)
{
    Problem problem{.kind = ProblemKind::Overlap, .entities = {older.id, newer.id}};
    double largest = 0;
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
                problem.measure += area;
                // The one that is easiest to look at.
                if (const double rank = area * (1.01 + facet.normal.y); rank > largest) {
                    largest = rank;
                    problem.at = middle;
                    problem.seenFrom = facet.normal;
                }
            }
        }
    }
    return problem;
}

} // namespace

std::vector<Problem> overlapsOf(const SceneIndex& index, const PlacedEntity& entity)
{
    std::vector<Problem> problems;
    if (!blocksSight(index, entity))
        return problems;
    index.tree().forEachNear(grown(entity.placed.bounds(), Vec3(FlushGap)), [&](Index item) {
        const PlacedEntity& other = index.entities()[item];
        if (other.id <= entity.id || !blocksSight(index, other))
            return;
        if (Problem problem = overlapOf(index, entity, other); problem.measure >= LeastOverlap)
            problems.push_back(std::move(problem));
    });
    std::ranges::sort(problems, {}, &Problem::entities);
    return problems;
}

} // namespace bw
