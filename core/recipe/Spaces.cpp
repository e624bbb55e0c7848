#include "core/recipe/Spaces.h"

#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/ops/FaceOps.h"
#include "core/ops/MeshOps.h"
#include "core/ops/editing/FaceAttributes.h"
#include "core/ops/editing/IdMap.h"
#include "core/recipe/Evaluate.h"
#include "core/recipe/Inside.h"
#include "core/recipe/Provenance.h"
#include "core/recipe/Shapes.h"
#include "core/recipe/SolidCache.h"
#include "core/recipe/Walls.h"

#include <QHashFunctions>

namespace bw {
namespace {

/// Lines that probe a room run this far over a corridor's floor, so as not to run along the room's.
constexpr Vec3 OverFloor(0, 0.05, 0);
constexpr double Touching = 1e-6;

const ShapeRecipe* corridorOf(const ClearSpace& space)
{
    const Recipe* recipe = space.inside.form.recipe.get();
    const ShapeRecipe* shape =
        recipe != nullptr && recipe->steps.empty() ? recipe->shape() : nullptr;
    return shape != nullptr && shape->kind == u"corridor" && shape->path.size() > 1 ? shape
                                                                                    : nullptr;
}

Digest digestOf(const ClearSpace& space)
{
    const Mat4& placing = space.inside.placing;
    return qHashBits(&placing, sizeof placing,
                     qHashMulti(1, static_cast<quint64>(space.inside.form.mesh.stamp()),
                                space.thickness, space.ceiling, space.join));
}

/// The middle of the floor at one end of a corridor, and the level way out of it.
struct CorridorEnd {
    Vec3 point;
    Vec3 outward;
};

std::array<CorridorEnd, 2> endsOf(const ClearSpace& space, const ShapeRecipe& corridor)
{
    const std::vector<Vec3>& path = corridor.path;
    const auto end = [&](const Vec3& last, const Vec3& before) {
        const Vec3 run = transformVector(space.inside.placing, last - before) * Vec3(1, 0, 1);
        return CorridorEnd{transformPoint(space.inside.placing, last),
                           run == Vec3(0) ? run : glm::normalize(run)};
    };
    return {end(path.front(), path[1]), end(path.back(), path[path.size() - 2])};
}

/// How far a level line from a point of a floor goes before it is in the space: 0 if it starts
/// there.
double distanceInto(const ClearSpace& space, const Vec3& point, const Vec3& direction)
{
    for (const WallSpan& span :
         Walls(space.inside.form.mesh, space.inside.placing).along(point + OverFloor, direction))
        if (span.front.at > Touching)
            return std::max(span.back.at, 0.0);
    return Infinity;
}

/// The spaces of a recipe that are switched on, by where their insides lie.
class SpaceFinder {
public:
    /// `within` leaves out those of a grown recipe that lie elsewhere.
    explicit SpaceFinder(const Recipe& recipe, const std::optional<Box>& within = {})
    {
        std::vector<Box> boxes;
        for (const Step& step : recipe.steps)
            if (const auto* space = step.as<ClearSpace>();
                space != nullptr && step.enabled && !space->inside.form.mesh.empty() &&
                (!within || csg::touch(*within, space->bounds))) {
                m_steps.push_back(&step);
                boxes.push_back(
                    csg::widened(boundsOf(space->inside.form.mesh, space->inside.placing),
                                 space->thickness + Touching));
            }
        m_tree = csg::BoxTree(std::move(boxes));
    }

    /// The others that an end may lead into: rooms first, and the older first.
    std::vector<const Step*> near(const CorridorEnd& end, Stamp own) const
    {
        std::vector<const Step*> found;
        m_tree.forEachTouching({end.point, end.point + OverFloor}, [&](Index item) {
            if (m_steps[item]->key != own)
                found.push_back(m_steps[item]);
        });
        std::ranges::sort(found, {}, [](const Step* step) {
            return std::pair(corridorOf(*step->as<ClearSpace>()) != nullptr, step);
        });
        return found;
    }

    /// The one that the end lies in, or in whose wall it lies.
    const Step* hostOf(const CorridorEnd& end, Stamp own) const
    {
        for (const Step* step :
             end.outward != Vec3(0) ? near(end, own) : std::vector<const Step*>()) {
            const ClearSpace& space = *step->as<ClearSpace>();
            const double depth = distanceInto(space, end.point, end.outward);
            // At a slant, the way through a wall is longer than the wall is thick.
            if (depth < 3 * space.thickness + Touching)
                return step;
        }
        return nullptr;
    }

private:
    std::vector<const Step*> m_steps;
    csg::BoxTree m_tree;
};

std::optional<FaceId> capAt(const Mesh& mesh, const CorridorEnd& end)
{
    std::optional<FaceId> best;
    double nearest = Infinity;
    for (FaceId face = 0; face < mesh.faceCount(); ++face) {
        const Vec3 normal = faceNormal(mesh, face);
        const Vec3 off = faceCentre(mesh, face) - end.point;
        if (glm::dot(normal, end.outward) > 0.5 && std::abs(glm::dot(off, normal)) < 1e-4 &&
            glm::length(off) < nearest) {
            nearest = glm::length(off);
            best = face;
        }
    }
    return best;
}

/// How far the end must be led on until both its corners are in the host, so that no part of it is
/// blind.
Vec3 leadInOf(const Mesh& mesh, FaceId cap, const CorridorEnd& end, const ClearSpace& host)
{
    const Vec3 way = glm::normalize(faceNormal(mesh, cap) * Vec3(1, 0, 1));
    double length = 0;
    for (const VertexId vertex : mesh.loop(cap)) {
        // Just inside the corner, which may lie in line with a wall of the host.
        const Vec3 aside = (mesh.position(vertex) - end.point) * Vec3(1, 0, 1);
        const double middle = distanceInto(host, end.point, way);
        const double depth = distanceInto(host, end.point + aside * 0.999, way);
        if (depth < 8 * glm::length(aside) + 3 * host.thickness && middle != Infinity)
            length =
                std::max(length, std::max(depth, middle) + std::max(depth - middle, 0.0) * 0.01);
    }
    return length > Touching ? way * length : Vec3(0);
}

Mesh ledInto(const Mesh& mesh, const CorridorEnd& end, const ClearSpace& host)
{
    const auto cap = capAt(mesh, end);
    const Vec3 lead = cap ? leadInOf(mesh, *cap, end, host) : Vec3(0);
    const auto led =
        cap && lead != Vec3(0) ? extrudeFacesBy(mesh, Mat4(1), std::array{*cap}, lead) : Error();
    return led && !Solid(led->mesh).findDefect() ? led->mesh : mesh;
}

Mesh placedInsideOf(const ClearSpace& space)
{
    MeshData data;
    appendMesh(data, space.inside.form.mesh, space.inside.placing);
    return Mesh(std::move(data));
}

void grow(Step& step, const SpaceFinder& finder)
{
    ClearSpace& space = *step.as<ClearSpace>();
    const ShapeRecipe* corridor = space.join ? corridorOf(space) : nullptr;
    const auto ends = corridor != nullptr ? std::optional(endsOf(space, *corridor)) : std::nullopt;
    Digest digest = digestOf(space);
    for (std::size_t at = 0; at < 2 && ends; ++at)
        for (const Step* other : finder.near((*ends)[at], step.key))
            digest = qHashMulti(digest, digestOf(*other->as<ClearSpace>()));
    if (std::exchange(space.madeFrom, digest) == digest)
        return;
    Mesh clear = placedInsideOf(space);
    for (std::size_t at = 0; at < 2 && ends; ++at)
        if (const Step* host = finder.hostOf((*ends)[at], step.key))
            clear = ledInto(clear, (*ends)[at], *host->as<ClearSpace>());
    space.clear = following(space.clear, clear);
    const Mesh outside = outsideOf(space);
    space.outside = outside.data() == space.outside.data() ? space.outside : outside;
    space.bounds = boundsOf(space.outside);
}

/// The upright face of a mesh that is nearest to a point, among those that face it.
std::optional<FaceId> wallNearest(const Mesh& mesh, const Mat4& placing, const CorridorEnd& end)
{
    const Walls walls(mesh, placing);
    for (const WallSpan& span : walls.along(end.point + OverFloor, end.outward))
        if (span.front.at > Touching)
            return span.back.face;
    return std::nullopt;
}

/// Where the end goes as the space that it led into changes.
Vec3 carriedWith(const ClearSpace& before, const ClearSpace& after, const CorridorEnd& end)
{
    const Mesh& old = before.inside.form.mesh;
    const Mesh& now = after.inside.form.mesh;
    const Vec3 own = transformPoint(glm::inverse(before.inside.placing), end.point);
    const Box was = boundsOf(old);
    const Box is = boundsOf(now);
    // Along an axis on which it only grows, the end stays; and it keeps to the floor.
    Vec3 step = glm::mix(Vec3(0), is.min - was.min,
                         glm::lessThan(glm::abs(is.size() - was.size()), Vec3(Touching)));
    step.y = is.min.y - was.min.y;
    if (const auto wall =
            sameElements(old, now) ? wallNearest(old, before.inside.placing, end) : std::nullopt) {
        const auto heightOver = [&](const Mesh& mesh, const Vec3& point) {
            return glm::dot(point - faceCentre(mesh, *wall), faceNormal(mesh, *wall));
        };
        step += faceNormal(now, *wall) * (heightOver(old, own) - heightOver(now, own + step));
    }
    Vec3 point = transformPoint(after.inside.placing, own + step);
    // A room that is turned or flipped would drag the corridor through itself. The end then stays
    // on its line, and goes to the wall that has come to face it.
    const Mat3 turn = Mat3(after.inside.placing) * glm::inverse(Mat3(before.inside.placing));
    if (glm::dot(glm::normalize(turn * end.outward), end.outward) < 0.75) {
        const double reach = glm::length(before.bounds.size());
        const Vec3 start = Vec3(end.point.x, point.y, end.point.z) - end.outward * reach;
        const double oldDepth = distanceInto(before, end.point - end.outward * reach, end.outward);
        if (const double depth = distanceInto(after, start, end.outward);
            depth != Infinity && oldDepth != Infinity)
            point = start + end.outward * (reach + depth - oldDepth);
    }
    return tidy(point, 1e3 * (1 + largestMagnitude(point)));
}

bool sameInside(const ClearSpace& one, const ClearSpace& other)
{
    return one.inside.placing == other.inside.placing &&
           one.inside.form.mesh.data().positions == other.inside.form.mesh.data().positions;
}

/// Moves the first point. If the path bends, the leg after the bend takes up the sideways part, so
/// that every leg keeps its direction, unless that one would get shorter than `least`.
void leadEnd(std::vector<Vec3>& path, const Vec3& step, double least)
{
    const auto legAt = [&](std::size_t at) {
        return Vec2(path[at + 1].x - path[at].x, path[at + 1].z - path[at].z);
    };
    const auto bends = [&](std::size_t at) {
        return std::abs(cross2(legAt(0), legAt(at))) >
               0.5 * glm::length(legAt(0)) * glm::length(legAt(at));
    };
    std::size_t bend = 1;
    while (bend + 1 < path.size() && !bends(bend))
        ++bend;
    if (bend + 1 < path.size()) {
        const Vec2 leg = legAt(bend);
        const double share = cross2(legAt(0), {step.x, step.z}) / cross2(legAt(0), leg);
        const Vec3 aside = tidy(Vec3(leg.x, 0, leg.y) * share, 1e3 * glm::length(leg));
        for (std::size_t at = 1; at <= bend && (1 - share) * glm::length(leg) >= least; ++at)
            path[at] = tidySum(path[at], aside);
    }
    path.front() = tidySum(path.front(), step);
}

void follow(ClearSpace& space, const std::array<Vec3, 2>& steps)
{
    if (glm::distance(steps[0], steps[1]) < 1e-9) {
        space.inside.placing[3] = Vec4(tidySum(Vec3(space.inside.placing[3]), steps[0]), 1);
        return;
    }
    const Mat3 back = glm::inverse(Mat3(space.inside.placing));
    const ShapeRecipe& corridor = *corridorOf(space);
    // Square corners if they fit. One that would cross itself either way stays as it was, and is
    // seen to end blind.
    for (const double least : {corridor.value("width"), Infinity}) {
        std::vector<Vec3> path = corridor.path;
        for (const Vec3& step : steps) {
            leadEnd(path, back * step, least);
            std::ranges::reverse(path);
        }
        if (const auto form = reshaped(space.inside.form, {.path = path}, Mat4(1))) {
            space.inside.form = *form;
            return;
        }
    }
}

} // namespace

void growSpaces(Recipe& recipe)
{
    const SpaceFinder finder(recipe);
    for (Step& step : recipe.steps) {
        auto* space = step.as<ClearSpace>();
        if (space == nullptr || !step.enabled)
            continue;
        const Digest before = space->madeFrom;
        grow(step, finder);
        if (space->madeFrom == before)
            continue;
        if (auto defect = preparedSolid(space->inside.form, Mat4(1), FlatEdges::Merge).defect) {
            recipe.defect = recipe.defect.value_or(Recipe::Defect{step.key, std::move(*defect)});
            // So that it is judged again.
            space->madeFrom = 0;
        }
    }
}

void growSpacesFromMesh(Recipe& recipe)
{
    recipe.pieces = nullptr;
    for (Step& step : recipe.steps)
        if (auto* space = step.as<ClearSpace>())
            *space = {space->inside, space->thickness, space->ceiling, space->join};
    growSpaces(recipe);
    const Mesh& mesh = recipe.mesh;
    if (mesh.data().materials.empty() && mesh.data().mappings.empty())
        return;
    const ElementFinder finder(mesh, ElementKind::Face, idsUpTo(mesh.faceCount()));
    for (Step& step : recipe.steps)
        if (auto* space = step.as<ClearSpace>()) {
            MeshData data = space->outside.data();
            // Where outsides overlap, the largest face that lies on this one is its own.
            std::vector<double> largest(space->outside.faceCount());
            for (const auto& [ours, theirs] : finder.matchesIn(space->outside))
                if (const double area = glm::length(faceAreaVector(mesh, ours));
                    csg::touch(space->bounds, {faceCentre(mesh, ours), faceCentre(mesh, ours)}) &&
                    area > largest[theirs]) {
                    largest[theirs] = area;
                    copyAttributes(data, theirs, mesh, ours);
                }
            space->outside = space->outside.withSameTopology(std::move(data));
        }
}

Recipe withCorridorsFollowing(const Recipe& before, Recipe after)
{
    const auto now = [&](Stamp key) {
        const Step* step = after.stepWith(key);
        return step != nullptr ? after.steps[step - after.steps.data()].as<ClearSpace>() : nullptr;
    };
    std::unordered_map<Stamp, ClearSpace> changed;
    Box reach;
    for (const Step& step : before.steps)
        if (const ClearSpace* old = step.as<ClearSpace>(), *edited = now(step.key);
            old != nullptr && edited != nullptr && !sameInside(*old, *edited)) {
            changed.emplace(step.key, *edited);
            reach.add(old->bounds);
        }
    if (changed.empty())
        return after;
    Box around;
    for (const Step& step : before.steps)
        if (const auto* old = step.as<ClearSpace>();
            old != nullptr && csg::touch(reach, old->bounds))
            around.add(old->bounds);
    const SpaceFinder finder(before, around);
    for (const Step& step : before.steps) {
        const auto* old = step.as<ClearSpace>();
        if (old == nullptr || !csg::touch(reach, old->bounds) || corridorOf(*old) == nullptr ||
            now(step.key) == nullptr || changed.contains(step.key))
            continue;
        std::array<Vec3, 2> steps{};
        const auto ends = endsOf(*old, *corridorOf(*old));
        for (std::size_t at = 0; at < 2; ++at)
            if (const Step* host = finder.hostOf(ends[at], step.key);
                host != nullptr && changed.contains(host->key))
                steps[at] =
                    tidySum(carriedWith(*host->as<ClearSpace>(), changed.at(host->key), ends[at]),
                            -ends[at].point);
        if (steps[0] != Vec3(0) || steps[1] != Vec3(0))
            follow(*now(step.key), steps);
    }
    return after;
}

Recipe withLeadInsKept(const Recipe& shell, const std::function<bool(Stamp)>& leaves)
{
    Recipe kept = shell;
    const SpaceFinder finder(shell);
    for (Step& step : kept.steps) {
        auto* space = step.as<ClearSpace>();
        const ShapeRecipe* corridor =
            space != nullptr && space->join ? corridorOf(*space) : nullptr;
        if (corridor == nullptr)
            continue;
        std::vector<Vec3> path = corridor->path;
        for (const CorridorEnd& end : endsOf(*space, *corridor)) {
            const Step* host = finder.hostOf(end, step.key);
            const bool parts = host != nullptr && leaves(host->key) != leaves(step.key);
            const Mesh mesh = parts ? placedInsideOf(*space) : Mesh();
            const auto cap = capAt(mesh, end);
            const Vec3 lead = cap ? leadInOf(mesh, *cap, end, *host->as<ClearSpace>()) : Vec3(0);
            const Vec3 point = tidySum(path[0], glm::inverse(Mat3(space->inside.placing)) * lead);
            // A slope or a curve must stay as it is.
            if (path[0].y == path[1].y && corridor->value("curved") == 0)
                path[0] = point;
            else if (lead != Vec3(0))
                path.insert(path.begin(), point);
            std::ranges::reverse(path);
        }
        if (path == corridor->path)
            continue;
        if (const auto form = reshaped(space->inside.form, {.path = path}, Mat4(1)))
            space->inside.form = *form;
    }
    return kept;
}

std::vector<const Step*> inOrderOfShowing(std::span<const Step> steps)
{
    std::vector<const Step*> ordered;
    for (const Step& step : steps)
        if (step.enabled && step.operand() != nullptr)
            ordered.push_back(&step);
    std::ranges::stable_partition(ordered, [](const Step* step) {
        const auto* space = step->as<ClearSpace>();
        return space == nullptr || !space->join || corridorOf(*space) == nullptr;
    });
    return ordered;
}

std::vector<Stamp> hostsNear(const Recipe& recipe, const Box& box)
{
    const Box reach = csg::widened(box, 0.05);
    std::vector<Stamp> keys;
    for (const Step& step : recipe.steps)
        if (const auto* space = step.as<ClearSpace>();
            space != nullptr ? csg::touch(reach, space->bounds) : step.as<Opening>() == nullptr)
            keys.push_back(step.key);
    return keys;
}

const Step* spaceAt(const Recipe& recipe, const Vec3& point, const Vec3& normal)
{
    constexpr double Aside = 1e-4;
    const auto holds = [&](const Mesh& mesh, const Vec3& at, const Vec3& way) {
        return std::ranges::any_of(Walls(mesh).along(at, way), [](const WallSpan& span) {
            return span.back.at <= 0 && span.front.at >= 0;
        });
    };
    const Step* owner = nullptr;
    for (const Mat4& copy : copiesOf(recipe)) {
        const Vec3 own = transformPoint(glm::inverse(copy), point);
        const Vec3 way = glm::normalize(normal * Mat3(copy));
        for (const Step& step : recipe.steps) {
            const auto* space = step.as<ClearSpace>();
            if (space == nullptr || !step.enabled ||
                !csg::touch(csg::widened(space->bounds, Aside), {own, own}))
                continue;
            // A corridor gives way to the room that it reaches into.
            const bool faced = holds(space->clear, own + way * Aside, way);
            if (faced && corridorOf(*space) == nullptr)
                return &step;
            if (faced || (owner == nullptr && holds(space->outside, own - way * Aside, way)))
                owner = &step;
        }
    }
    return owner;
}

std::optional<Vec3> footOfWall(const Recipe& recipe, const Vec3& point)
{
    constexpr Vec3 Level(1, 0, 1);
    std::optional<Vec3> best;
    for (const Stamp key : hostsNear(recipe, {point, point})) {
        const auto* space = recipe.stepWith(key)->as<ClearSpace>();
        if (space == nullptr)
            continue;
        const Mesh& mesh = space->clear;
        for (const WallSpan& span : Walls(mesh).along(point, {0, 1, 0}))
            if (std::abs(span.back.at) < Touching)
                return std::nullopt;
        for (FaceId face = 0; face < mesh.faceCount(); ++face) {
            const FaceLoop loop = mesh.loop(face);
            for (Index at = 0; at < loop.size() && faceNormal(mesh, face).y < -0.5; ++at) {
                const Vec3 from = mesh.position(loop[at]);
                const Vec3 run = mesh.position(loop[(at + 1) % loop.size()]) - from;
                const double share =
                    glm::dot(point - from, run * Level) / glm::dot(run, run * Level);
                const Vec3 foot = from + run * std::clamp(share, 0.0, 1.0);
                // At a corner, the outside is further off than a wall is thick.
                if (glm::length((foot - point) * Level) < 1.5 * space->thickness &&
                    (!best || glm::distance(foot, point) < glm::distance(*best, point)))
                    best = foot;
            }
        }
    }
    return best;
}

} // namespace bw
