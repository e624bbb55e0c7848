#include "core/base/Buckets.h"
#include "core/csg/BoxTree.h"
#include "core/csg/Drawing.h"
#include "core/math/Exact.h"
#include "core/ops/editing/Groups.h"

namespace bw::csg {
namespace {

Stroke redrawn(const Stroke& stroke, Index from, Index to)
{
    return {stroke.sheet, std::min(from, to), std::max(from, to), stroke.layer,
            from < to ? stroke.weight : -stroke.weight};
}

void weldPoints(Drawing& drawing, double resolution)
{
    // Along a direction that no row of points is likely to stand square to.
    constexpr Vec3 Sweep(0.5377, 0.6143, 0.5774);
    std::vector<std::pair<double, Index>> order;
    for (Index point = 0; point < drawing.points.size(); ++point)
        if (drawing.loose[point])
            order.emplace_back(glm::dot(drawing.points[point], Sweep), point);
    std::sort(order.begin(), order.end(),
              [](const auto& one, const auto& other) { return one.first < other.first; });
    Groups groups(static_cast<Index>(drawing.points.size()));
    for (auto at = order.begin(); at != order.end(); ++at)
        for (auto next = at + 1; next != order.end() && next->first - at->first <= 2 * resolution;
             ++next) {
            const double gap =
                glm::distance(drawing.points[at->second], drawing.points[next->second]);
            if (gap <= resolution)
                groups.join(at->second, next->second);
            if (gap == 0)
                break;
        }
    drawing.welded.resize(drawing.points.size());
    for (Index point = 0; point < drawing.points.size(); ++point) {
        const Index leader = drawing.welded[point] = groups.leaderOf(point);
        if (drawing.rough[leader] && !drawing.rough[point]) {
            drawing.points[leader] = drawing.points[point];
            drawing.rough[leader] = false;
        }
    }
    for (Stroke& stroke : drawing.strokes)
        stroke = redrawn(stroke, drawing.welded[stroke.low], drawing.welded[stroke.high]);
}

void cancelStrokes(Drawing& drawing)
{
    Buckets<Stroke> bySheet(static_cast<Index>(drawing.sheets.size()), [&](auto add) {
        for (const Stroke& stroke : drawing.strokes)
            if (stroke.low != stroke.high)
                add(stroke.sheet, stroke);
    });
    const auto keyOf = [](const Stroke& s) { return std::tie(s.low, s.high, s.layer); };
    drawing.strokes.clear();
    for (Index sheet = 0; sheet < drawing.sheets.size(); ++sheet) {
        const std::span<Stroke> strokes = bySheet[sheet];
        std::sort(strokes.begin(), strokes.end(), [&](const Stroke& one, const Stroke& other) {
            return keyOf(one) < keyOf(other);
        });
        for (std::size_t at = 0; at < strokes.size(); ++at)
            if (at + 1 < strokes.size() && keyOf(strokes[at]) == keyOf(strokes[at + 1]))
                strokes[at + 1].weight += strokes[at].weight;
            else if (strokes[at].weight != 0)
                drawing.strokes.push_back(strokes[at]);
    }
}

/// A point that lies on a stroke, between its ends.
struct Stop {
    Index stroke = 0;
    double fraction = 0;
    Index point = 0;

    auto operator<=>(const Stop&) const = default;
};

/// Of the strokes' ends, and of the points from `firstAdded` on.
std::vector<Stop> findStops(const Drawing& drawing, Index firstAdded, double resolution)
{
    std::vector<Index> candidates;
    std::vector<Box> pointBoxes;
    std::vector<Index> splittable;
    std::vector<Box> strokeBoxes;
    std::vector<bool> listed(drawing.points.size());
    const auto list = [&](Index point) {
        if (!drawing.loose[point] || listed[point])
            return;
        listed[point] = true;
        candidates.push_back(point);
        pointBoxes.push_back(widened({drawing.points[point], drawing.points[point]}, resolution));
    };
    for (Index point = firstAdded; point < drawing.points.size(); ++point)
        list(drawing.welded[point]);
    for (Index at = 0; at < drawing.strokes.size(); ++at) {
        const Stroke& stroke = drawing.strokes[at];
        list(stroke.low);
        list(stroke.high);
        if (drawing.loose[stroke.low] && drawing.loose[stroke.high]) {
            splittable.push_back(at);
            strokeBoxes.push_back(
                boxBetween(drawing.points[stroke.low], drawing.points[stroke.high]));
        }
    }
    std::vector<Stop> stops;
    const BoxTree pointTree(std::move(pointBoxes));
    BoxTree(std::move(strokeBoxes))
        .forEachTouchingPair(pointTree, [&](Index line, Index candidate) {
            const Stroke& stroke = drawing.strokes[splittable[line]];
            const Index point = candidates[candidate];
            if (point == stroke.low || point == stroke.high)
                return;
            const Vec3 along = drawing.points[stroke.high] - drawing.points[stroke.low];
            const Vec3 offset = drawing.points[point] - drawing.points[stroke.low];
            const double fraction = glm::dot(offset, along) / glm::dot(along, along);
            if (fraction > 0 && fraction < 1 &&
                glm::length(offset - along * fraction) <= resolution)
                stops.push_back({splittable[line], fraction, point});
        });
    std::sort(stops.begin(), stops.end());
    return stops;
}

/// Depends on a stroke's ends alone, so that all strokes between two points are split alike.
void splitStrokes(Drawing& drawing, Index firstAdded, double resolution)
{
    const std::vector<Stop> stops = findStops(drawing, firstAdded, resolution);
    for (auto stop = stops.begin(); stop != stops.end();) {
        const Index at = stop->stroke;
        const Stroke whole = drawing.strokes[at];
        Index from = whole.low;
        for (; stop != stops.end() && stop->stroke == at; ++stop)
            drawing.strokes.push_back(
                redrawn(whole, std::exchange(from, stop->point), stop->point));
        drawing.strokes[at] = redrawn(whole, from, whole.high);
    }
    if (!stops.empty())
        cancelStrokes(drawing);
}

std::optional<Vec3> crossingOf(const Drawing& drawing, const Flattening& flat, const Stroke& one,
                               const Stroke& other)
{
    const Vec3& a = drawing.points[one.low];
    const Vec3& b = drawing.points[one.high];
    const Vec3& c = drawing.points[other.low];
    const Vec3& d = drawing.points[other.high];
    const double start = cross2(flat(d - c), flat(a - c));
    const double end = cross2(flat(d - c), flat(b - c));
    if (start * end >= 0 ||
        cross2(flat(b - a), flat(c - a)) * cross2(flat(b - a), flat(d - a)) >= 0)
        return std::nullopt;
    Vec3 place;
    for (int axis = 0; axis < 3; ++axis)
        place[axis] =
            c[axis] == d[axis] ? c[axis] : between(a[axis], b[axis], start / (start - end));
    return place;
}

/// Faces that lie against each other have outlines that cross. Adds a point at each such place.
/// False if there is none.
bool addCrossings(Drawing& drawing)
{
    std::vector<Vec3> found;
    drawing.forEachSheet([&](const Sheet& sheet, std::span<const Stroke> strokes) {
        if (!sheet.mixed)
            return;
        const Flattening flat(sheet.normal);
        std::vector<Box> boxes;
        for (const Stroke& stroke : strokes)
            boxes.push_back(boxBetween(Vec3(flat(drawing.points[stroke.low]), 0),
                                       Vec3(flat(drawing.points[stroke.high]), 0)));
        const BoxTree tree(std::move(boxes));
        tree.forEachTouchingPair(tree, [&](Index one, Index other) {
            if (one < other)
                if (const auto place = crossingOf(drawing, flat, strokes[one], strokes[other]))
                    found.push_back(*place);
        });
    });
    drawing.points.insert(drawing.points.end(), found.begin(), found.end());
    drawing.rough.resize(drawing.points.size(), false);
    drawing.loose.resize(drawing.points.size(), true);
    return !found.empty();
}

} // namespace

void snapTogether(Drawing& drawing, double resolution)
{
    // A second round splits at the crossings. More are needed only where that moved a line.
    constexpr int MaxRounds = 4;
    const auto firstAdded = static_cast<Index>(drawing.points.size());
    for (int round = 1;; ++round) {
        weldPoints(drawing, resolution);
        cancelStrokes(drawing);
        splitStrokes(drawing, firstAdded, resolution);
        if (round == MaxRounds || !addCrossings(drawing))
            return;
    }
}

} // namespace bw::csg
