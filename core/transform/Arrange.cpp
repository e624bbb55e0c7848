#include "core/transform/Arrange.h"

#include "core/document/SceneIndex.h"
#include "core/math/Exact.h"
#include "core/transform/Extent.h"

#include <numeric>
#include <unordered_set>

namespace bw {
namespace {

std::vector<Box> boxesOf(const Scene& scene, std::span<const Assembly> assemblies)
{
    std::vector<Box> boxes;
    for (const Assembly& assembly : assemblies)
        boxes.push_back(boundsOf(scene, assembly));
    return boxes;
}

template <class Key>
std::vector<Index> orderBy(std::size_t count, Key key)
{
    std::vector<Index> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, key);
    return order;
}

Status slide(Scene& scene, const Assembly& assembly, int axis, double from, double to)
{
    Motion motion;
    motion.from[axis] = from;
    motion.to[axis] = to;
    return moveAssembly(scene, assembly, motion);
}

/// The part of a polygon whose coordinate on `axis` is at most `limit`, or at least for a `sign`
/// of -1.
std::vector<Vec3> clippedTo(const std::vector<Vec3>& polygon, int axis, double limit, double sign)
{
    std::vector<Vec3> kept;
    for (std::size_t at = 0; at < polygon.size(); ++at) {
        const Vec3& from = polygon[at];
        const Vec3& to = polygon[(at + 1) % polygon.size()];
        const double fromBeyond = sign * (from[axis] - limit);
        const double toBeyond = sign * (to[axis] - limit);
        if (fromBeyond <= 0)
            kept.push_back(from);
        if (fromBeyond * toBeyond < 0)
            kept.push_back(from + (to - from) * (fromBeyond / (fromBeyond - toBeyond)));
    }
    return kept;
}

/// The top of the part of a triangle in `column`. One that only touches it, or stands upright,
/// carries nothing.
double topWithin(std::vector<Vec3> polygon, const Box& column)
{
    for (const int axis : {0, 2})
        polygon =
            clippedTo(clippedTo(polygon, axis, column.max[axis], 1), axis, column.min[axis], -1);
    polygon = clippedTo(polygon, 1, column.max.y, 1);
    double twiceArea = 0;
    for (std::size_t at = 2; at < polygon.size(); ++at)
        twiceArea += glm::cross(polygon[at - 1] - polygon[0], polygon[at] - polygon[0]).y;
    if (std::abs(twiceArea) <= 1e-9 * column.size().x * column.size().z)
        return -Infinity;
    return std::ranges::max(polygon, {}, &Vec3::y).y;
}

double topWithin(const PlacedMesh& placed, const Box& column)
{
    double top = -Infinity;
    placed.index().tree().forEachNear(column.transformed(placed.toLocal()), [&](Index item) {
        const Patch& patch = placed.index().patch(item);
        const auto corner = [&](std::size_t at) { return placed.worldPosition(patch[at]); };
        top = std::max({top, topWithin({corner(0), corner(1), corner(2)}, column),
                        topWithin({corner(0), corner(2), corner(3)}, column)});
    });
    return top;
}

/// From the middle of `box` down to `lowest`, and never without width.
Box columnUnder(const Box& box, double lowest)
{
    const Vec3 spare = glm::max(Vec3(1e-4) - box.size(), 0.0);
    Box column{box.min - spare, box.max + spare};
    column.max.y = box.centre().y;
    column.min.y = std::min(lowest, column.max.y);
    return column;
}

bool overlapSeenFromAbove(const Box& a, const Box& b)
{
    const Vec3 shared = glm::min(a.max, b.max) - glm::max(a.min, b.min);
    return shared.x > 1e-9 && shared.z > 1e-9;
}

} // namespace

Status align(Scene& scene, std::span<const Assembly> assemblies, int axis, BoxSide side,
             std::optional<double> to)
{
    const auto sideOf = [&](const Box& box) {
        return std::array{box.min, middleOf(box), box.max}[static_cast<std::size_t>(side)][axis];
    };
    const double target = to ? *to : sideOf(boundsOf(scene, assemblies));
    for (const Assembly& assembly : assemblies)
        if (Status moved = slide(scene, assembly, axis, sideOf(boundsOf(scene, assembly)), target);
            !moved)
            return moved;
    return {};
}

Status distribute(Scene& scene, std::span<const Assembly> assemblies, int axis,
                  std::optional<double> gap)
{
    if (assemblies.size() < (gap ? 2U : 3U))
        return failure("Distributing takes three entities or more, or two and a gap. Select more.");
    const auto boxes = boxesOf(scene, assemblies);
    const auto order = orderBy(boxes.size(), [&](Index at) { return boxes[at].centre()[axis]; });
    double next = boxes[order.front()].min[axis];
    double free = boxes[order.back()].max[axis] - next;
    for (const Box& box : boxes)
        free -= box.size()[axis];
    const double spacing = gap.value_or(free / static_cast<double>(boxes.size() - 1));
    for (const Index at : std::span(order).first(order.size() - (gap ? 0 : 1))) {
        if (Status moved = slide(scene, assemblies[at], axis, boxes[at].min[axis], next); !moved)
            return moved;
        next = tidySum(next, boxes[at].size()[axis] + spacing);
    }
    return {};
}

Status dropToFloor(Scene& scene, const SceneIndex& index, std::span<const Assembly> assemblies)
{
    std::unordered_set<EntityId> falling;
    for (const Assembly& assembly : assemblies)
        falling.insert(assembly.members.begin(), assembly.members.end());
    const auto boxes = boxesOf(scene, assemblies);
    const Box all = boundsOf(scene, assemblies);
    std::vector<Index> boxOfItem;
    const WideTree tree(
        static_cast<Index>(boxes.size()), all, [&](Index at) { return boxes[at]; }, boxOfItem);

    std::vector<double> landedTop(boxes.size(), -Infinity);
    for (const Index at : orderBy(boxes.size(), [&](Index which) { return boxes[which].min.y; })) {
        const Box column = columnUnder(boxes[at], std::min(all.min.y, index.bounds().min.y));
        double floor = -Infinity;
        index.tree().forEachNear(column, [&](Index item) {
            if (const PlacedEntity& other = index.entities()[item];
                other.shown && !falling.contains(other.id))
                floor = std::max(floor, topWithin(other.placed, column));
        });
        tree.forEachNear(column, [&](Index item) {
            const Box& other = boxes[boxOfItem[item]];
            if (other.max.y <= column.max.y && overlapSeenFromAbove(other, column))
                floor = std::max(floor, landedTop[boxOfItem[item]]);
        });
        floor = floor == -Infinity ? 0 : floor;
        landedTop[at] = tidySum(floor, boxes[at].size().y);
        if (Status moved = slide(scene, assemblies[at], 1, boxes[at].min.y, floor); !moved)
            return moved;
    }
    return {};
}

} // namespace bw
