#include "core/transform/Arrange.h"

#include "core/document/SceneIndex.h"
#include "core/document/SceneRay.h"
#include "core/math/Rounding.h"
#include "core/ops/editing/UnionFind.h"
#include "core/transform/Extent.h"
#include "core/transform/MoveElements.h"

#include <map>
#include <numeric>
#include <unordered_set>

namespace bw {
namespace {

/// A surface that is no further above the bottom of a thing is still under it.
constexpr double RestingGap = 1e-6;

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

Motion slide(int axis, double from, double to)
{
    Motion motion;
    motion.from[axis] = from;
    motion.to[axis] = to;
    return motion;
}

double sideOf(const Box& box, int axis, BoxSide side)
{
    return std::array{box.min, middleOf(box), box.max}[static_cast<std::size_t>(side)][axis];
}

/// Calls `move(at, to)` with the new low side of each box that may have to move.
Status spaceOut(std::span<const Box> boxes, int axis, std::optional<double> gap,
                const std::function<Status(Index, double)>& move)
{
    const auto order = orderBy(boxes.size(), [&](Index at) { return boxes[at].centre()[axis]; });
    double next = boxes[order.front()].min[axis];
    double free = boxes[order.back()].max[axis] - next;
    for (const Box& box : boxes)
        free -= box.size()[axis];
    const double spacing = gap.value_or(free / static_cast<double>(boxes.size() - 1));
    for (const Index at : std::span(order).first(order.size() - (gap ? 0 : 1))) {
        if (Status moved = move(at, next); !moved)
            return moved;
        next = tidySum(next, boxes[at].size()[axis] + spacing);
    }
    return {};
}

/// The vertices of each run of selected edges or faces, or each selected vertex alone.
std::vector<Selection::Item> connectedPieces(const Scene& scene, const Selection& elements)
{
    std::vector<Selection::Item> pieces;
    const Selection all = verticesOf(scene, elements);
    for (const Selection::Item& item : all.items()) {
        const auto placeOf = [&](VertexId vertex) {
            return static_cast<Index>(std::ranges::lower_bound(item.ids, vertex) -
                                      item.ids.begin());
        };
        const Mesh& mesh = scene.entity(item.entity).mesh;
        const auto topology = elements.kind() == ElementKind::Edge ? mesh.topology() : nullptr;
        UnionFind groups(static_cast<Index>(item.ids.size()));
        for (const Index id : elements.idsOf(item.entity))
            if (topology)
                groups.join(placeOf(topology->edge(id)[0]), placeOf(topology->edge(id)[1]));
            else if (elements.kind() == ElementKind::Face)
                for (const VertexId vertex : mesh.loop(id))
                    groups.join(placeOf(mesh.loop(id)[0]), placeOf(vertex));
        const std::size_t first = pieces.size();
        const std::vector<Index> numbers = groups.numbers();
        for (std::size_t at = 0; at < numbers.size(); ++at) {
            if (first + numbers[at] == pieces.size())
                pieces.push_back({item.entity, {}});
            pieces[first + numbers[at]].ids.push_back(item.ids[at]);
        }
    }
    return pieces;
}

/// Those pieces, with the ones that cover the same stretch of an axis taken together.
std::vector<Selection> rowsAlong(const Scene& scene, const Selection& elements, int axis)
{
    std::map<std::array<double, 2>, std::vector<Selection::Item>> bySpan;
    for (const Selection::Item& piece : connectedPieces(scene, elements)) {
        const Box box = elementBounds(scene, {ElementKind::Vertex, {piece}});
        bySpan[{std::round(box.min[axis] * 1e6), std::round(box.max[axis] * 1e6)}].push_back(piece);
    }
    std::vector<Selection> rows;
    rows.reserve(bySpan.size());
    for (auto& [span, pieces] : bySpan)
        rows.emplace_back(ElementKind::Vertex, std::move(pieces));
    return rows;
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

/// Faces at the `moving` vertices carry nothing, and nor do undersides if `upwardOnly`.
double topWithin(const PlacedMesh& placed, const Box& column, std::span<const VertexId> moving,
                 bool upwardOnly = false)
{
    const double handedness = glm::determinant(Mat3(placed.toWorld()));
    const auto moves = [&](VertexId vertex) { return std::ranges::binary_search(moving, vertex); };
    double top = -Infinity;
    placed.index().tree().forEachNear(column.transformed(placed.toLocal()), [&](Index item) {
        const Patch& patch = placed.index().patch(item);
        if (std::ranges::any_of(patch, moves))
            return;
        const auto corner = [&](std::size_t at) { return placed.worldPosition(patch[at]); };
        for (const std::size_t at : {1, 2}) {
            const Vec3 normal = glm::cross(corner(at) - corner(0), corner(at + 1) - corner(0));
            if (!upwardOnly || normal.y * handedness > 0)
                top = std::max(top, topWithin({corner(0), corner(at), corner(at + 1)}, column));
        }
    });
    return top;
}

/// From the height `top` down to `lowest`, and never without width.
Box columnUnder(const Box& box, double top, double lowest)
{
    const Vec3 spare = glm::max(Vec3(1e-4) - box.size(), 0.0);
    Box column{box.min - spare, box.max + spare};
    column.max.y = top + RestingGap;
    column.min.y = std::min(lowest, top);
    return column;
}

Box columnUnderMiddle(const Box& box, double lowest)
{
    return columnUnder({box.centre(), box.centre()}, box.centre().y, lowest);
}

/// The highest thing that carries `box`, which is above its bottom if it is sunk into that. The
/// entities that are `falling`, and the faces at the vertices that are `moving`, carry nothing.
double floorUnder(const SceneIndex& index, const Box& box,
                  const std::unordered_set<EntityId>& falling, const Selection& moving)
{
    const double lowest = index.bounds().min.y;
    const Box column = columnUnder(box, box.centre().y, lowest);
    double floor = -Infinity;
    index.tree().forEachNear(column, [&](Index item) {
        const PlacedEntity& other = index.entities()[item];
        if (!other.shown || falling.contains(other.id))
            return;
        const auto vertices = moving.idsOf(other.id);
        double top = topWithin(other.placed, column, vertices);
        if (top > box.min.y + RestingGap)
            top = std::max(
                topWithin(other.placed, columnUnderMiddle(box, lowest), vertices, true),
                topWithin(other.placed, columnUnder(box, box.min.y, lowest), vertices, true));
        floor = std::max(floor, top);
    });
    return floor;
}

/// Whether the middle of its bottom lies under the ground, however much of it still shows.
bool isBuried(const SceneIndex& index, const Box& box, const std::unordered_set<EntityId>& falling)
{
    const Vec3 foot(box.centre().x, box.min.y, box.centre().z);
    const auto above =
        castRay(index, {foot, {0, 1, 0}, 0, box.size().y},
                [&](const PlacedEntity& other) { return !falling.contains(other.id); });
    return above && above->normal.y > 0;
}

/// Where the bottom of `box` comes to rest, over what `floorUnder` found.
double restingLevel(const Box& box, double floor)
{
    return std::min(box.min.y, floor == -Infinity ? 0 : floor);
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
    const double target = to ? *to : sideOf(boundsOf(scene, assemblies), axis, side);
    for (const Assembly& assembly : assemblies) {
        const double from = sideOf(boundsOf(scene, assembly), axis, side);
        if (Status moved = moveAssembly(scene, assembly, slide(axis, from, target)); !moved)
            return moved;
    }
    return {};
}

Status distribute(Scene& scene, std::span<const Assembly> assemblies, int axis,
                  std::optional<double> gap)
{
    if (assemblies.size() < (gap ? 2U : 3U))
        return failure("Distributing takes three entities or more, or two and a gap. Select more.");
    const auto boxes = boxesOf(scene, assemblies);
    return spaceOut(boxes, axis, gap, [&](Index at, double to) {
        return moveAssembly(scene, assemblies[at], slide(axis, boxes[at].min[axis], to));
    });
}

Status dropToFloor(Scene& scene, const SceneIndex& index, std::span<const Assembly> assemblies)
{
    std::unordered_set<EntityId> falling;
    for (const Assembly& assembly : assemblies)
        falling.insert(assembly.members.begin(), assembly.members.end());
    const auto boxes = boxesOf(scene, assemblies);
    const Box all = boundsOf(scene, assemblies);
    std::vector<Index> boxOfItem;
    const Bvh8 tree(
        static_cast<Index>(boxes.size()), all, [&](Index at) { return boxes[at]; }, boxOfItem);

    std::vector<double> landedTop(boxes.size(), -Infinity);
    for (const Index at : orderBy(boxes.size(), [&](Index which) { return boxes[which].min.y; })) {
        const Box& box = boxes[at];
        const Box column = columnUnder(box, box.centre().y, all.min.y);
        double floor =
            isBuried(index, box, falling) ? box.min.y : floorUnder(index, box, falling, {});
        tree.forEachNear(column, [&](Index item) {
            const Box& other = boxes[boxOfItem[item]];
            const bool sunkInto = other.max.y > box.min.y + RestingGap;
            if (other.max.y <= column.max.y &&
                overlapSeenFromAbove(other, sunkInto ? columnUnderMiddle(box, all.min.y) : column))
                floor = std::max(floor, landedTop[boxOfItem[item]]);
        });
        floor = restingLevel(box, floor);
        landedTop[at] = tidySum(floor, box.size().y);
        if (Status moved = moveAssembly(scene, assemblies[at], slide(1, box.min.y, floor)); !moved)
            return moved;
    }
    return {};
}

Result<Selection> align(Scene& scene, const Selection& elements, int axis, BoxSide side,
                        std::optional<double> to)
{
    const Box bounds = elementBounds(scene, elements);
    Vec3 pivot = middleOf(bounds);
    pivot[axis] = to.value_or(sideOf(bounds, axis, side));
    Vec3 factors(1);
    factors[axis] = 0;
    return moveElements(scene, elements, Motion::about(pivot, scaling(factors)));
}

Result<Selection> distribute(Scene& scene, const Selection& elements, int axis,
                             std::optional<double> gap)
{
    const std::vector<Selection> rows = rowsAlong(scene, elements, axis);
    if (rows.size() < (gap ? 2U : 3U))
        return failure("Distributing takes three parts or more that lie apart along the axis, or "
                       "two and a gap. Select more, or select in object mode.");
    std::vector<Box> boxes;
    boxes.reserve(rows.size());
    for (const Selection& row : rows)
        boxes.push_back(elementBounds(scene, row));
    const Status spaced = spaceOut(boxes, axis, gap, [&](Index at, double to) {
        // It may have moved already, with its twin on another instance.
        const double from = elementBounds(scene, rows[at]).min[axis];
        const auto moved = moveElements(scene, rows[at], slide(axis, from, to));
        return moved ? Status() : moved.error();
    });
    return spaced ? Result<Selection>(elements) : spaced.error();
}

Result<Selection> dropToFloor(Scene& scene, const SceneIndex& index, const Selection& elements)
{
    const Box box = elementBounds(scene, elements);
    const double floor = floorUnder(index, box, {}, verticesOf(scene, elements));
    return moveElements(scene, elements, slide(1, box.min.y, restingLevel(box, floor)));
}

} // namespace bw
