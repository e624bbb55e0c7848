#include "core/recipe/Walls.h"

#include "core/mesh/Triangulation.h"
#include "core/recipe/Evaluate.h"

namespace bw {
namespace {

/// Sides closer than this along a line are in one place.
constexpr double SameDepth = 1e-7;

/// The box round the part of a line that can lie in `bounds`.
Box reachOfLine(const Box& bounds, const Vec3& origin, const Vec3& direction)
{
    const double squared = glm::dot(direction, direction);
    const double middle = glm::dot(bounds.centre() - origin, direction) / squared;
    const double half = glm::length(bounds.size()) / std::sqrt(squared);
    return csg::widened(
        csg::boxBetween(origin + direction * (middle - half), origin + direction * (middle + half)),
        1e-6);
}

/// Where sides are missing, a wall runs from the first of some entries to the last of the exits
/// that follow them. Any other side is a sheet, with no thickness.
std::vector<WallSpan> spansOfOpenMesh(std::span<const WallSide> entries,
                                      std::span<const WallSide> exits)
{
    std::vector<WallSpan> spans;
    auto entry = entries.begin();
    bool inWall = false;
    for (const WallSide& exit : exits) {
        if (entry != entries.end() && entry->at < exit.at + SameDepth) {
            spans.push_back({*entry, exit});
            inWall = true;
        } else if (!inWall) {
            spans.push_back({exit, exit});
        }
        spans.back().front = exit;
        while (entry != entries.end() && entry->at < exit.at + SameDepth)
            ++entry;
    }
    for (; entry != entries.end(); ++entry)
        spans.push_back({*entry, *entry});
    return spans;
}

std::vector<WallSpan> without(const std::vector<WallSpan>& spans, const WallSpan& hole)
{
    std::vector<WallSpan> left;
    for (const WallSpan& span : spans) {
        if (hole.back.at > span.back.at + SameDepth)
            left.push_back({span.back, hole.back.at < span.front.at ? hole.back : span.front});
        if (hole.front.at < span.front.at - SameDepth)
            left.push_back({hole.front.at > span.back.at ? hole.front : span.back, span.front});
    }
    return left;
}

std::vector<WallSpan> with(const std::vector<WallSpan>& spans, WallSpan added)
{
    std::vector<WallSpan> all;
    for (const WallSpan& span : spans) {
        if (span.front.at < added.back.at - SameDepth || span.back.at > added.front.at + SameDepth)
            all.push_back(span);
        else
            added = {span.back.at < added.back.at + SameDepth ? span.back : added.back,
                     span.front.at > added.front.at - SameDepth ? span.front : added.front};
    }
    all.insert(
        std::ranges::find_if(all, [&](const WallSpan& one) { return one.back.at > added.back.at; }),
        added);
    return all;
}

} // namespace

Walls::Walls(const Recipe& recipe, const Mat4& toWorld, bool lessOperands)
{
    addSteps(recipe, toWorld, lessOperands, [](Stamp) { return true; });
}

Walls::Walls(const Recipe& recipe, const Mat4& toWorld, bool lessOperands,
             std::span<const Stamp> hosts)
{
    addSteps(recipe, toWorld, lessOperands,
             [&](Stamp key) { return std::ranges::count(hosts, key) > 0; });
}

void Walls::addSteps(const Recipe& recipe, const Mat4& toWorld, bool lessOperands,
                     const std::function<bool(Stamp)>& wanted)
{
    const Boolean& boolean = *recipe.as<Boolean>();
    add(boolean.key, boolean.base.form.mesh, toWorld * boolean.base.placing, Part::Solid);
    std::vector<const Step*> steps;
    for (const Step& step : recipe.steps)
        if (step.enabled && wanted(step.key))
            steps.push_back(&step);
    const auto addSpaces = [&](bool joined, bool outsides, bool insides) {
        for (const Step* step : steps)
            if (const auto* space = step->as<ClearSpace>();
                space != nullptr && space->join == joined) {
                if (outsides)
                    add(step->key, space->outside, toWorld, Part::Outside);
                if (insides)
                    add(step->key, space->clear, toWorld, Part::Hole);
            }
    };
    addSpaces(true, true, false);
    addSpaces(true, false, true);
    addSpaces(false, true, true);
    for (const Step* step : steps)
        if (step->as<Hollow>() != nullptr || (lessOperands && step->as<Operand>() != nullptr))
            add(step->key, step->operand()->form.mesh, toWorld * step->operand()->placing,
                Part::Hole);
}

void Walls::add(Stamp key, const Mesh& mesh, const Mat4& placing, Part part)
{
    Body& body = m_bodies.emplace_back(Body{key, mesh, placing, part});
    const bool mirrored = mirrors(placing);
    std::vector<Box> boxes;
    forEachTriangle(mesh, [&](VertexId a, VertexId b, VertexId c, FaceId face) {
        const auto point = [&](VertexId vertex) {
            return transformPoint(placing, mesh.position(vertex));
        };
        body.triangles.push_back({point(a), point(mirrored ? c : b), point(mirrored ? b : c)});
        body.faces.push_back(face);
        Box& box = boxes.emplace_back();
        for (const Vec3& corner : body.triangles.back())
            box.add(corner);
        body.bounds.add(box);
    });
    body.tree = csg::BoxTree(std::move(boxes));
}

std::vector<WallSpan> Walls::spansIn(const Body& body, const Vec3& origin, const Vec3& direction)
{
    if (body.bounds.empty())
        return {};
    std::array<std::vector<WallSide>, 2> entriesAndExits;
    body.tree.forEachTouching(reachOfLine(body.bounds, origin, direction), [&](Index item) {
        const auto& [a, b, c] = body.triangles[item];
        const Vec3 normal = glm::cross(b - a, c - a);
        const double facing = glm::dot(normal, direction);
        if (std::abs(facing) <= 1e-9 * glm::length(normal) * glm::length(direction))
            return;
        const double at = glm::dot(a - origin, normal) / facing;
        const Vec3 point = origin + direction * at;
        const auto leftOf = [&](const Vec3& from, const Vec3& to) {
            return glm::dot(glm::cross(to - from, point - from), normal) >=
                   -1e-9 * glm::dot(normal, normal);
        };
        if (leftOf(a, b) && leftOf(b, c) && leftOf(c, a))
            entriesAndExits[facing < 0 ? 0 : 1].push_back(
                {at, body.key, body.faces[item], body.part == Part::Outside});
    });
    // A line through an edge meets both of its triangles.
    for (std::vector<WallSide>& sides : entriesAndExits) {
        std::ranges::sort(sides, {}, &WallSide::at);
        const auto same = [](const WallSide& one, const WallSide& other) {
            return other.at - one.at < SameDepth;
        };
        sides.erase(std::unique(sides.begin(), sides.end(), same), sides.end());
    }

    const auto& [entries, exits] = entriesAndExits;
    const auto inOrder = [](const WallSide& entry, const WallSide& exit) {
        return entry.at < exit.at + SameDepth;
    };
    if (!std::ranges::equal(entries, exits, inOrder))
        return spansOfOpenMesh(entries, exits);
    std::vector<WallSpan> spans;
    for (std::size_t at = 0; at < entries.size(); ++at)
        if (!spans.empty() && entries[at].at < spans.back().front.at + SameDepth)
            spans.back().front = exits[at];
        else if (exits[at].at > entries[at].at + SameDepth)
            spans.push_back({entries[at], exits[at]});
    return spans;
}

std::vector<WallSpan> Walls::along(const Vec3& origin, const Vec3& direction) const
{
    std::vector<WallSpan> spans;
    for (const Body& body : m_bodies)
        for (const WallSpan& span : spansIn(body, origin, direction))
            spans = body.part == Part::Hole ? without(spans, span) : with(spans, span);
    return spans;
}

const Walls::Body* Walls::bodyWith(const WallSide& side) const
{
    const auto found = std::ranges::find_if(m_bodies, [&](const Body& body) {
        return body.key == side.key && (body.part == Part::Outside) == side.outside;
    });
    return found != m_bodies.end() ? &*found : nullptr;
}

std::vector<Vec3> Walls::cornersOf(const WallSide& side) const
{
    const Body& body = *bodyWith(side);
    std::vector<Vec3> corners;
    for (const VertexId vertex : body.mesh.loop(side.face))
        corners.push_back(transformPoint(body.placing, body.mesh.position(vertex)));
    return corners;
}

bool Walls::sharesFace(const Walls& other, const WallSide& side) const
{
    const Body* ours = bodyWith(side);
    if (ours == nullptr)
        return false;
    const Mesh& theirs = other.bodyWith(side)->mesh;
    return ours->mesh.topologyStamp() == theirs.topologyStamp() || sameElements(ours->mesh, theirs);
}

} // namespace bw
