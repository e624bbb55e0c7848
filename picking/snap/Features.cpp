#include "picking/snap/Features.h"

#include "core/document/SceneIndex.h"
#include "core/math/Rounding.h"
#include "picking/cpu/SurfaceSearch.h"
#include "picking/snap/Centres.h"
#include "picking/snap/FineSurface.h"
#include "picking/snap/InferredLines.h"

namespace bw {
namespace {

using LinesInReach = std::vector<std::pair<SnapLine, double>>;

void addMidpoint(SnapSearch& search, std::vector<Snap>& into)
{
    const auto best = search.nearest(ElementKind::Edge);
    if (!best)
        return;
    std::optional<Snap> found;
    double nearest = search.question().query.tolerance;
    const auto offer = [&](const Hit& hit) {
        const WorldEdge edge = search.edgeOf(hit.entity, hit.id);
        const Vec3 middle = (edge.from + edge.to) / 2.0;
        if (const double pixels = search.pixelsTo(middle);
            pixels < nearest && search.sees(middle)) {
            nearest = pixels;
            found = caughtAt(middle, Caught::Midpoint, hit.entity);
            found->sources = {edge.from, edge.to};
        }
    };
    // No edge further off than the first midpoint can have a nearer one.
    offer(*best);
    std::ranges::for_each(search.edgesWithin(nearest), offer);
    if (found)
        into.push_back(*found);
}

void addPerpendiculars(SnapSearch& search, const Vec3& from, std::vector<Snap>& into)
{
    const auto offer = [&](const Vec3& foot, EntityId entity) {
        if (glm::distance(foot, from) < DepthTolerance || !search.reaches(foot))
            return;
        into.push_back(caughtAt(foot, Caught::Perpendicular, entity));
        into.back().sources = {from};
    };
    for (const WorldEdge& edge : search.edgesInReach()) {
        const SnapLine line = SnapLine::along(edge);
        if (const double along = glm::dot(from - edge.from, line.ray.direction);
            along >= 0 && along <= line.ray.end)
            offer(line.snapAt(along).point, edge.entity);
    }
    if (const auto face = groundUnder(search); face && face->inScene())
        offer(tidySum(from, face->normal * glm::dot(face->point - from, face->normal)),
              face->entity);
}

bool liesWithin(const Ray& line, double along)
{
    return along > line.start + DepthTolerance && along < line.end - DepthTolerance;
}

void addCrossingOf(const SnapSearch& search, const SnapLine& one, const SnapLine& other,
                   std::vector<Snap>& into)
{
    const auto along = nearestAlong(one.ray, other.ray);
    const auto alongOther = nearestAlong(other.ray, one.ray);
    // Lines that only share their start do not cross.
    if (!along || !alongOther || !liesWithin(one.ray, *along) ||
        !liesWithin(other.ray, *alongOther) || (one.source && one.source == other.source))
        return;
    Snap snap = one.snapAt(*along);
    if (glm::distance(snap.point, other.ray.at(*alongOther)) > DepthTolerance ||
        !search.reaches(snap.point))
        return;
    if (other.source)
        snap.sources.push_back(*other.source);
    snap.caught = Caught::Crossing;
    snap.line = Vec3(0);
    into.push_back(snap);
}

/// Where an edge passes through faces, near the pointer.
void addPiercings(const SnapSearch& search, const WorldEdge& edge, std::vector<Snap>& into)
{
    PickQuery query = search.question().query;
    query.view.xray = true;
    query.view.cull = false;
    query.filter = {ElementKind::Face};
    query.event = PickEvent::Place;
    query.only = nullptr;
    const SnapLine line = SnapLine::along(edge);
    std::vector<Candidate> faces;
    gatherSurfaces(PickScope(query, *query.scene), line.ray, ElementKind::Face, Gather::Reachable,
                   faces);
    const Selection& moving = search.question().moving;
    for (const Candidate& face : faces) {
        const Hit& hit = face.hit;
        const bool moves = moving.kind() == ElementKind::Entity
                               ? moving.holds(hit.entity)
                               : search.movesAlong(hit.entity, hit.kind, hit.id);
        if (const Vec3 point = line.snapAt(hit.depth).point;
            !moves && liesWithin(line.ray, hit.depth) &&
            std::abs(glm::dot(hit.normal, line.ray.direction)) > 1e-6 && search.reaches(point))
            into.push_back(caughtAt(point, Caught::Crossing, edge.entity));
    }
}

void addCrossings(SnapSearch& search, const LinesInReach& inferred, std::vector<Snap>& into)
{
    constexpr std::size_t MostLines = 24;
    std::vector<SnapLine> lines;
    for (const WorldEdge& edge : search.edgesInReach()) {
        addPiercings(search, edge, into);
        lines.push_back(SnapLine::along(edge));
    }
    for (const auto& line : inferred)
        if (lines.size() < MostLines)
            lines.push_back(line.first);
    for (std::size_t one = 0; one < lines.size(); ++one)
        for (std::size_t other = one + 1; other < lines.size(); ++other)
            addCrossingOf(search, lines[one], lines[other], into);
}

/// On a line of the grid's own direction it keeps to the grid.
Snap snapOnLine(const SnapQuestion& question, const SnapLine& line, double along)
{
    const Ray& ray = line.ray;
    if (question.grid.hasAxis(ray.direction)) {
        const Vec3 onGrid = question.grid.nearest(ray.at(along), question.settings.grid);
        along = std::max(glm::dot(onGrid - ray.origin, ray.direction), ray.start);
    }
    return line.snapAt(along);
}

std::vector<Snap> featuresByRank(SnapSearch& search, Gather how)
{
    const SnapQuestion& question = search.question();
    const SnapSettings& settings = question.settings;
    std::vector<Snap> found;
    const auto decided = [&] { return how == Gather::Winner && !found.empty(); };
    if (const auto hit = settings.vertex ? search.nearest(ElementKind::Vertex) : std::nullopt)
        found.push_back(caughtAt(search.meshOf(hit->entity).worldPosition(hit->id), Caught::Vertex,
                                 hit->entity));
    if (decided())
        return found;

    const LinesInReach lines = linesInReach(search);
    const std::ptrdiff_t firstPoint = std::ssize(found);
    if (settings.midpoint)
        addMidpoint(search, found);
    if (settings.centre)
        addCentres(search, found);
    if (settings.perpendicular && question.from)
        addPerpendiculars(search, *question.from, found);
    if (settings.crossing)
        addCrossings(search, lines, found);
    std::ranges::stable_sort(found.begin() + firstPoint, found.end(), {}, [&](const Snap& one) {
        return std::round(search.pixelsTo(one.point) / TieDistance);
    });
    if (decided())
        return found;

    if (const auto hit = settings.edge ? search.nearest(ElementKind::Edge) : std::nullopt) {
        found.push_back(caughtAt(hit->point, Caught::Edge, hit->entity));
        if (const WorldEdge edge = search.edgeOf(hit->entity, hit->id); edge.from != edge.to)
            found.back().line = SnapLine::along(edge).ray.direction;
    }
    for (const auto& [line, along] : lines)
        found.push_back(snapOnLine(question, line, along));
    return found;
}

} // namespace

std::vector<Snap> featuresNear(SnapSearch& search, Gather how)
{
    const SnapSettings& settings = search.settings();
    const bool any = std::ranges::any_of(
        SnapTargets, [&](const SnapTarget& target) { return settings.*target.on; });
    const EntityId crowd = any ? search.crowd() : EntityId::None;
    if (crowd == EntityId::None)
        return featuresByRank(search, how);
    // One of a crowd is always in reach, and would leave nothing else a chance.
    SnapSearch others(search, crowd);
    std::vector<Snap> found = featuresByRank(others, how);
    if (how == Gather::Winner && !found.empty())
        return found;
    for (Snap& snap : featuresByRank(search, how)) {
        snap.crowded = true;
        if (snap.entity == crowd)
            found.push_back(std::move(snap));
    }
    return found;
}

bool isRollingGround(const SnapSearch& search, const Hit& face)
{
    constexpr double Steepest = 0.7;
    if (!face.inScene() || face.normal.y < Steepest)
        return false;
    const PlacedMesh& placed = search.meshOf(face.entity);
    const FaceLoop loop = placed.mesh().loop(face.id);
    return std::any_of(loop.begin(), loop.end(),
                       [&](VertexId corner) { return amidFineSurface(placed, corner); });
}

std::optional<Hit> groundUnder(SnapSearch& search)
{
    auto hit = search.nearest(ElementKind::Face);
    if (!hit || !hit->inScene())
        return hit;
    // The ray's rounding must not lift a point off a level floor or a plumb wall.
    const PlacedMesh& placed = search.meshOf(hit->entity);
    const Vec3 corner = placed.worldPosition(placed.mesh().loop(hit->id)[0]);
    for (int axis = 0; axis < 3; ++axis)
        if (std::abs(hit->point[axis] - corner[axis]) < 1e-9)
            hit->point[axis] = corner[axis];
    return hit;
}

} // namespace bw
