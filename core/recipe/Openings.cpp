#include "core/recipe/Openings.h"

#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/recipe/Evaluate.h"
#include "core/recipe/Restructure.h"
#include "core/recipe/Shapes.h"
#include "core/recipe/Spaces.h"
#include "core/recipe/Walls.h"

#include <unordered_map>

namespace bw {
namespace {

/// Lengths in metres that differ by less are equal.
constexpr double Flush = 1e-6;
constexpr Vec3 WorldUp(0, 1, 0);

Vec3 polygonNormal(const std::vector<Vec3>& corners)
{
    Vec3 area(0);
    for (std::size_t at = 2; at < corners.size(); ++at)
        area += glm::cross(corners[at - 1] - corners[0], corners[at] - corners[0]);
    return area == Vec3(0) ? area : glm::normalize(area);
}

/// A cutter's box, seen along the axis that runs through a wall. Depths are in its own space.
struct Bore {
    Mat4 frame;
    Box box;
    int axis = 2;

    double back() const { return box.min[axis]; }
    double front() const { return box.max[axis]; }
    Vec3 direction() const { return frame[axis]; }

    /// The middle first, and then eight just inside the border. None is likely to meet an edge.
    std::vector<Vec3> samples() const
    {
        std::vector<Vec3> points;
        for (const double u : {0.50013, 0.0011, 0.9987})
            for (const double v : {0.49971, 0.0013, 0.9989}) {
                Vec3 share(0);
                share[(axis + 1) % 3] = u;
                share[(axis + 2) % 3] = v;
                Vec3 point = box.min + box.size() * share;
                point[axis] = 0;
                points.push_back(transformPoint(frame, point));
            }
        return points;
    }

    bool meets(const WallSpan& span) const
    {
        return span.front.at > back() + Flush && span.back.at < front() - Flush;
    }

    bool pierces(const WallSpan& span) const
    {
        return span.back.at > back() - Flush && span.front.at < front() + Flush;
    }
};

/// What one line through a cutter finds.
struct Passage {
    std::size_t sample = 0;
    std::vector<WallSpan> spans;
    /// The first and the last of them that the cutter meets.
    std::size_t first = 0;
    std::size_t last = 0;

    WallSpan whole() const { return {spans[first].back, spans[last].front}; }
};

std::optional<Passage> passageAt(const Walls& walls, const Bore& bore, std::size_t sample)
{
    Passage passage{sample, walls.along(bore.samples()[sample], bore.direction()), NoIndex};
    for (std::size_t at = 0; at < passage.spans.size(); ++at)
        if (bore.meets(passage.spans[at])) {
            passage.first = std::min(passage.first, at);
            passage.last = at;
        }
    return passage.first != NoIndex ? std::optional(passage) : std::nullopt;
}

std::optional<Passage> piercing(const Walls& walls, const Bore& bore, std::size_t samples)
{
    for (std::size_t sample = 0; sample < samples; ++sample)
        if (auto passage = passageAt(walls, bore, sample);
            passage && bore.pierces(passage->whole()))
            return passage;
    return std::nullopt;
}

/// The depths between which a wall lies across the whole cutter, if it leans or curves.
Vec2 envelopeOf(const Walls& walls, const Bore& bore, const WallSpan& usual)
{
    Vec2 depths(usual.back.at, usual.front.at);
    for (const Vec3& sample : bore.samples())
        for (const WallSpan& span : walls.along(sample, bore.direction()))
            // A line that runs along a floor or a side wall is far longer than the usual one.
            if (const double reach =
                    std::max(usual.thickness(), largestMagnitude(bore.box.size()) / 4);
                std::abs(span.back.at - usual.back.at) < reach &&
                std::abs(span.front.at - usual.front.at) < reach &&
                span.thickness() < 1.5 * usual.thickness())
                depths = {std::min(depths[0], span.back.at), std::max(depths[1], span.front.at)};
    return depths;
}

/// Moves one cutter from the walls before an edit to those after it.
class Rehosting {
public:
    Rehosting(const Walls& before, const Walls& after, const Bore& bore, Passage passage,
              bool opening)
        : m_before(before), m_after(after), m_bore(bore), m_passage(std::move(passage)),
          m_wall(m_passage.whole()), m_opening(opening), m_moved(bore)
    {}

    /// The cutter's new frame and box.
    Bore run()
    {
        if (m_after.sharesFace(m_before, m_wall.front))
            followFace();
        if (isUpright())
            m_moved.frame[3].y += rise();
        fitDepth();
        return m_moved;
    }

private:
    bool isUpright() const { return std::abs(glm::normalize(m_bore.direction()).y) < 0.5; }
    Vec3 pointAt(const Bore& bore, double depth) const
    {
        return bore.samples()[m_passage.sample] + bore.direction() * depth;
    }

    /// The corners of the old face that are its two ends along a direction.
    std::array<std::size_t, 2> endsAlong(const Vec3& way) const
    {
        const auto [low, high] = std::ranges::minmax_element(
            m_old, {}, [&](const Vec3& corner) { return glm::dot(corner, way); });
        return {static_cast<std::size_t>(low - m_old.begin()),
                static_cast<std::size_t>(high - m_old.begin())};
    }

    /// Zero unless both ends go alike: a wall that only grows leaves its openings in place.
    Vec3 slideAlong(const Vec3& way) const
    {
        const auto [low, high] = endsAlong(way);
        const double first = glm::dot(m_new[low] - m_old[low], way);
        const double second = glm::dot(m_new[high] - m_old[high], way);
        return std::abs(first - second) < Flush ? way * first : Vec3(0);
    }

    /// A wall that swings round takes its openings along about the end that moves less.
    Mat4 swing(const Vec3& from, const Vec3& to) const
    {
        const double angle = std::atan2(glm::cross(from, to).y, glm::dot(from, to));
        const Vec3 way = glm::normalize(glm::cross(WorldUp, from));
        if (std::abs(angle) < 1e-9)
            return affine(Mat3(1), slideAlong(way));
        const auto stepOf = [&](std::size_t at) { return (m_new[at] - m_old[at]) * Vec3(1, 0, 1); };
        const auto [low, high] = endsAlong(way);
        const std::size_t hinge =
            glm::length(stepOf(low)) <= glm::length(stepOf(high)) ? low : high;
        const Mat3 turn = rotationAbout(WorldUp, glm::degrees(angle));
        return affine(turn, m_old[hinge] + stepOf(hinge) - turn * m_old[hinge]);
    }

    void followFace()
    {
        m_old = m_before.cornersOf(m_wall.front);
        m_new = m_after.cornersOf(m_wall.front);
        const Vec3 from = polygonNormal(m_old);
        const Vec3 to = polygonNormal(m_new);
        // Another face may have the old one's number, as after stairs are turned round.
        if (glm::dot(from, to) < 0.01) {
            m_old.clear();
            return;
        }
        const Vec3 level(1, 0, 1);
        if (isUpright() && glm::length(from * level) > 0.1 && glm::length(to * level) > 0.1)
            m_moved.frame = swing(from * level, to * level) * m_moved.frame;
        else if (!isUpright())
            for (const int next : {1, 2})
                m_moved.frame[3] += Vec4(
                    slideAlong(glm::normalize(Vec3(m_bore.frame[(m_bore.axis + next) % 3]))), 0);

        const double facing = glm::dot(m_moved.direction(), to);
        const auto heightOver = [](const std::vector<Vec3>& face, const Vec3& normal,
                                   const Vec3& at) { return glm::dot(at - face[0], normal); };
        if (std::abs(facing) > 1e-3 * glm::length(m_moved.direction()))
            m_expected = (heightOver(m_old, from, pointAt(m_bore, m_wall.front.at)) -
                          heightOver(m_new, to, pointAt(m_moved, m_wall.front.at))) /
                         facing;
    }

    struct Floor {
        WallSide side;
        /// Before the wall, or behind it.
        bool inFront;
    };

    Vec3 besideWall(const Bore& bore, const WallSpan& wall, bool inFront) const
    {
        const double aside = 0.02 / glm::length(bore.direction());
        const Vec3 point = pointAt(bore, inFront ? wall.front.at + aside : wall.back.at - aside);
        return {point.x, 0, point.z};
    }

    /// The higher of the floors to the two sides of the old wall.
    std::optional<Floor> oldFloor() const
    {
        const double middle = transformPoint(m_bore.frame, m_bore.box.centre()).y;
        std::optional<Floor> floor;
        for (const bool inFront : {true, false})
            for (const WallSpan& span :
                 m_before.along(besideWall(m_bore, m_wall, inFront), WorldUp))
                if (span.front.at < middle && (!floor || span.front.at > floor->side.at))
                    floor = {span.front, inFront};
        return floor;
    }

    static double lowestOf(const std::vector<Vec3>& corners)
    {
        return std::ranges::min(corners, {}, &Vec3::y).y;
    }

    /// How far the floor has risen, or else the foot of the wall.
    double rise() const
    {
        const auto floor = oldFloor();
        if (!floor && m_old.empty())
            return 0;
        const double level = floor ? floor->side.at : lowestOf(m_old);
        if (!m_opening && std::abs(m_bore.box.transformed(m_bore.frame).min.y - level) > Flush)
            return m_old.empty() ? 0 : slideAlong(WorldUp).y;
        if (!floor)
            return lowestOf(m_new) - level;

        if (m_after.sharesFace(m_before, floor->side)) {
            const std::vector<Vec3> old = m_before.cornersOf(floor->side);
            const std::vector<Vec3> now = m_after.cornersOf(floor->side);
            const auto heightAt = [&](const std::vector<Vec3>& face, const Bore& bore,
                                      double depth) {
                const Vec3 normal = polygonNormal(face);
                const Vec3 point = pointAt(bore, depth) * Vec3(1, 0, 1);
                return glm::dot(face[0] - point, normal) / normal.y;
            };
            if (glm::dot(polygonNormal(old), polygonNormal(now)) > 0.5 &&
                std::abs(polygonNormal(now).y) > 0.1)
                return heightAt(now, m_moved, m_wall.front.at + m_expected) -
                       heightAt(old, m_bore, m_wall.front.at);
        }
        // The faces are new, so it is the nearest floor beside the wall, if that is below the top.
        const double middle = transformPoint(m_bore.frame, m_bore.box.centre()).y;
        const auto wall = newWall();
        double step = Infinity;
        for (const WallSpan& span :
             wall ? m_after.along(besideWall(m_moved, *wall, floor->inFront), WorldUp)
                  : std::vector<WallSpan>())
            if (span.front.at < 2 * middle - level &&
                std::abs(span.front.at - level) < std::abs(step))
                step = span.front.at - level;
        return step == Infinity ? 0 : step;
    }

    /// The span that takes the place of one on the old line.
    const WallSpan* heirOf(std::size_t old, const std::vector<WallSpan>& spans) const
    {
        const WallSpan& was = m_passage.spans[old];
        if (!m_old.empty() && m_after.sharesFace(m_before, was.front))
            for (const WallSpan& span : spans)
                if (span.front.sameFace(was.front))
                    return &span;
        if (spans.size() == m_passage.spans.size())
            return &spans[old];
        const auto inPlace = std::ranges::find_if(spans, [&](const WallSpan& span) {
            return span.front.at > was.back.at + m_expected &&
                   span.back.at < was.front.at + m_expected;
        });
        return inPlace != spans.end() ? &*inPlace : nullptr;
    }

    std::optional<WallSpan> newWall() const
    {
        const auto spans = m_after.along(m_moved.samples()[m_passage.sample], m_moved.direction());
        const WallSpan* first = heirOf(m_passage.first, spans);
        const WallSpan* last = heirOf(m_passage.last, spans);
        if (first == nullptr || last == nullptr || first > last)
            return std::nullopt;
        // The line may have come to run along a floor or a side wall.
        const bool lostItsBack = m_opening && spans.size() < m_passage.spans.size() &&
                                 last->front.at - first->back.at > 3 * m_wall.thickness();
        return lostItsBack ? std::nullopt : std::optional(WallSpan{first->back, last->front});
    }

    void fitDepth()
    {
        Vec2 steps(m_expected);
        if (const auto wall = newWall()) {
            if (!m_opening && m_moved.pierces(*wall))
                return;
            steps = envelopeOf(m_after, m_moved, *wall) - envelopeOf(m_before, m_bore, m_wall);
            // Where the cutter was too short for part of the wall, its overhang is no measure.
            steps = {std::min(steps[0], wall->back.at - m_bore.back()),
                     std::max(steps[1], wall->front.at - m_bore.front())};
        }
        m_moved.frame[3] += Vec4(m_moved.direction() * steps[1], 0);
        if (std::abs(steps[0] - steps[1]) > 1e-9)
            m_moved.box.min[m_bore.axis] += steps[0] - steps[1];
    }

    const Walls& m_before;
    const Walls& m_after;
    const Bore& m_bore;
    Passage m_passage;
    WallSpan m_wall;
    bool m_opening;

    /// The face in front, before and after. Empty if it cannot be told.
    std::vector<Vec3> m_old;
    std::vector<Vec3> m_new;
    /// How far along the line that face has gone.
    double m_expected = 0;
    Bore m_moved;
};

bool sameOperand(const Operand& one, const Operand& other)
{
    return one.form.mesh.stamp() == other.form.mesh.stamp() && one.placing == other.placing;
}

bool sameWalls(const Recipe& before, const Recipe& after, bool lessOperands)
{
    return sameOperand(before.as<Boolean>()->base, after.as<Boolean>()->base) &&
           std::ranges::all_of(after.steps, [&](const Step& step) {
               if (step.as<Hollow>() == nullptr && (!lessOperands || step.as<Operand>() == nullptr))
                   return true;
               const Operand* old = before.operandWith(step.key);
               return old == nullptr || sameOperand(*old, *step.operand());
           });
}

Mat4 tidied(const Mat4& placing, double magnitude)
{
    return affine(tidy(Mat3(placing)), tidy(Vec3(placing[3]), 1e3 * magnitude));
}

/// The two states of a recipe, and where they stand in the world.
struct Change {
    const Recipe& before;
    const Mat4& was;
    const Recipe& after;
    const Mat4& now;
};

/// How the space with this key has moved, if it has done nothing else.
std::optional<Mat4> motionOfSpace(const Change& change, Stamp key)
{
    const Step* step = change.after.stepWith(key);
    if (step == nullptr || step->as<ClearSpace>() == nullptr || change.was != change.now)
        return std::nullopt;
    const Operand& old = *change.before.operandWith(key);
    const Mat4 motion = step->operand()->placing * glm::inverse(old.placing);
    const bool rigid = tidy(glm::transpose(Mat3(motion)) * Mat3(motion)) == Mat3(1);
    return rigid && old.form.mesh.stamp() == step->operand()->form.mesh.stamp() &&
                   old.placing != step->operand()->placing
               ? std::optional(motion)
               : std::nullopt;
}

void rehostCutter(const Change& change, const Walls& oldWalls, const Walls& newWalls, Step& step)
{
    const bool opening = step.as<Opening>() != nullptr;
    Operand& operand = *step.operand();
    Bore bore{change.was * operand.placing, boundsOf(operand.form.mesh)};
    auto passage = piercing(oldWalls, bore, opening ? 9 : 1);
    while (!passage && !opening && --bore.axis >= 0)
        passage = piercing(oldWalls, bore, 1);
    if (!passage)
        return;
    const double magnitude = 1 + largestMagnitude(bore.box.transformed(operand.placing).max) +
                             largestMagnitude(bore.box.min);
    if (const auto motion = motionOfSpace(change, passage->whole().front.key)) {
        operand.placing = tidied(*motion * operand.placing, magnitude);
        return;
    }
    const Bore moved = Rehosting(oldWalls, newWalls, bore, *passage, opening).run();
    const Mat4 placing = tidied(glm::inverse(change.now) * moved.frame, magnitude);
    if (!samePlacing(placing, operand.placing, magnitude))
        operand.placing = placing;
    if (moved.box != bore.box)
        operand = filling(operand, {tidy(moved.box.min, 1e3 * magnitude), moved.box.max});
}

/// Round the spaces that have changed, as they were.
std::vector<Box> changedSpaces(const Change& change)
{
    const auto now = [&](Stamp key) {
        const Step* step = change.after.stepWith(key);
        return step != nullptr ? step->as<ClearSpace>() : nullptr;
    };
    std::vector<Box> boxes;
    for (const Step& step : change.before.steps)
        if (const ClearSpace* old = step.as<ClearSpace>(), *changed = now(step.key);
            old != nullptr && changed != nullptr && !old->bounds.empty() &&
            (change.was != change.now || old->clear.stamp() != changed->clear.stamp() ||
             old->outside.stamp() != changed->outside.stamp()))
            boxes.push_back(old->bounds);
    return boxes;
}

/// A cutter that takes whole corners off one of several spaces is no hole in a wall of theirs.
bool cutsAcrossSpaces(const Recipe& shell, const Operand& cutter, std::span<const Stamp> hosts)
{
    const Box own = csg::widened(boundsOf(cutter.form.mesh), -Flush);
    const Mat4 back = glm::inverse(cutter.placing);
    const auto isInside = [&](const Vec3& corner) {
        const Vec3 point = transformPoint(back, corner);
        return csg::touch(own, {point, point});
    };
    int spaces = 0;
    bool takesCorner = false;
    for (const Stamp key : hosts)
        if (const auto* space = shell.stepWith(key)->as<ClearSpace>()) {
            ++spaces;
            takesCorner =
                takesCorner || std::ranges::any_of(space->outside.data().positions, isInside);
        }
    return spaces > 1 && takesCorner;
}

/// Moves either the openings or the other cutters.
void rehost(const Recipe& before, const Mat4& was, Recipe& after, const Mat4& now, bool openings)
{
    const Change change{before, was, after, now};
    const auto isMeant = [&](const Step& step) {
        return openings ? step.as<Opening>() != nullptr : step.as<Operand>() != nullptr;
    };
    if (std::ranges::none_of(after.steps, isMeant))
        return;
    const std::vector<Box> spaces = changedSpaces(change);
    const bool others = was != now || !sameWalls(before, after, openings);
    if (!others && spaces.empty())
        return;
    // In a shell each cutter sees only the spaces round it, whatever else its line would meet.
    const bool local = before.isShell();
    std::optional<std::pair<Walls, Walls>> walls;
    for (Step& step : after.steps) {
        if (!isMeant(step) || step.operand()->form.mesh.empty())
            continue;
        const Box box = boundsOf(step.operand()->form.mesh, step.operand()->placing);
        if (!others && std::ranges::none_of(spaces, std::bind_front(csg::touch, box)))
            continue;
        if (const Operand* old = before.operandWith(step.key);
            old == nullptr || !sameOperand(*old, *step.operand()))
            continue;
        const auto hosts = local ? hostsNear(before, box) : std::vector<Stamp>();
        if (local && !openings && cutsAcrossSpaces(before, *step.operand(), hosts))
            continue;
        if (local)
            walls.emplace(Walls(before, was, openings, hosts), Walls(after, now, openings, hosts));
        else if (!walls)
            walls.emplace(Walls(before, was, openings), Walls(after, now, openings));
        rehostCutter(change, walls->first, walls->second, step);
    }
}

/// The walls that a cutter may lie in.
Walls wallsFor(const Recipe& recipe, const Step& step, bool lessOperands)
{
    if (!recipe.isShell())
        return {recipe, Mat4(1), lessOperands};
    return {recipe, Mat4(1), lessOperands,
            hostsNear(recipe, boundsOf(step.operand()->form.mesh, step.operand()->placing))};
}

bool fitsIn(const Walls& walls, const Recipe& recipe, const Step& step)
{
    const Box box = boundsOf(step.operand()->form.mesh);
    const std::vector<Mat4> placings = placingsOf(recipe, step);
    bool through = false;
    for (std::size_t sample = 0; sample < 9 && !box.empty(); ++sample) {
        bool inWall = false;
        for (const Mat4& placing : placings)
            if (const auto passage = passageAt(walls, {placing, box}, sample)) {
                inWall = true;
                through = through || Bore{placing, box}.pierces(passage->whole());
            }
        if (!inWall)
            return false;
    }
    return through;
}

} // namespace

Recipe rehosted(const Recipe& before, const Mat4& was, Recipe after, const Mat4& now)
{
    const auto cuts = [](const Step& step) {
        return step.as<Opening>() != nullptr || step.as<Operand>() != nullptr;
    };
    if (before.isShell())
        after = withCorridorsFollowing(before, std::move(after));
    if (!before.subtracts() || !after.subtracts() || std::ranges::none_of(after.steps, cuts) ||
        glm::determinant(was) == 0 || glm::determinant(now) == 0)
        return after;
    // Without the distance from the origin, which would only cost digits.
    const Mat4 from(Mat3{was});
    const Mat4 to = affine(Mat3(now), Vec3(now[3] - was[3]));
    const auto isCutter = [](const Step& step) { return step.as<Operand>() != nullptr; };
    for (const bool openings : {false, true}) {
        if (!openings && std::ranges::none_of(after.steps, isCutter))
            continue;
        after = withInsides(std::move(after));
        if (!after.defect)
            rehost(before, from, after, to, openings);
    }
    return after;
}

Form unstretched(const Form& form, const Mat4& was, const Mat4& now)
{
    const auto isCarried = [](const Modifier& modifier) { return !modifier.fixed; };
    if (!form.recipe || !form.recipe->subtracts() ||
        std::ranges::any_of(form.recipe->stack().modifiers, isCarried))
        return form;
    Recipe recipe = *form.recipe;
    Operand& base = recipe.as<Boolean>()->base;
    base.form = unstretched(base.form, was * base.placing, now * base.placing);
    for (Step& step : recipe.steps)
        if (auto* hollow = step.as<Hollow>())
            hollow->metric = tidy(hollow->metric * glm::inverse(Mat3(was)) * Mat3(now));
    const auto result = evaluate(rehosted(*form.recipe, was, std::move(recipe), now));
    return result ? *result : form;
}

void findMisfits(Recipe& recipe, const std::function<bool(const Box&)>& mayHaveChanged)
{
    const bool shell = recipe.isShell();
    std::optional<Walls> walls;
    for (Step& step : recipe.steps) {
        const bool judged = step.enabled && recipe.subtracts() && !recipe.defect;
        if (!judged || step.as<Opening>() == nullptr) {
            step.misfit =
                judged && step.as<Hollow>() != nullptr && step.operand()->form.mesh.empty();
        } else if (!mayHaveChanged ||
                   mayHaveChanged(boundsOf(step.operand()->form.mesh, step.operand()->placing))) {
            if (!walls || shell)
                walls = wallsFor(recipe, step, true);
            step.misfit = !fitsIn(*walls, recipe, step);
        }
    }
}

bool fitsIn(const Recipe& recipe, const Step& opening)
{
    return fitsIn(wallsFor(recipe, opening, true), recipe, opening);
}

Stamp hostOf(const Recipe& recipe, const Step& opening)
{
    const Bore bore{opening.operand()->placing, boundsOf(opening.operand()->form.mesh)};
    const auto passage = piercing(wallsFor(recipe, opening, true), bore, 9);
    return passage ? passage->whole().front.key : Stamp::None;
}

void recogniseOpenings(Recipe& recipe, std::span<const Stamp> keys)
{
    if (!recipe.subtracts() || keys.empty())
        return;
    const bool shell = recipe.isShell();
    std::optional<Walls> walls;
    for (Step& step : recipe.steps) {
        const Operand* operand = step.as<Operand>();
        const ShapeRecipe* shape =
            operand != nullptr && operand->form.recipe && operand->form.recipe->steps.empty()
                ? operand->form.recipe->as<ShapeRecipe>()
                : nullptr;
        if (shape == nullptr || shape->kind != "box" || std::ranges::count(keys, step.key) == 0)
            continue;
        if (!walls || shell)
            walls = wallsFor(recipe, step, false);
        const Bore bore{operand->placing, shape->box};
        const auto passage = piercing(*walls, bore, 1);
        // One through a whole block is a tunnel or a notch, which may well stick out.
        if (passage && passage->first == passage->last && fitsIn(*walls, recipe, step))
            step.action = Opening{*operand};
    }
}

Operand filling(Operand operand, const Box& box)
{
    const Recipe* recipe = operand.form.recipe.get();
    if (recipe != nullptr && recipe->as<ShapeRecipe>() != nullptr && recipe->steps.empty())
        if (const auto form = reshaped(operand.form, {.box = box}, Mat4(1))) {
            operand.form = *form;
            return operand;
        }
    const Box old = boundsOf(operand.form.mesh);
    const Vec3 factors = box.size() / old.size();
    operand.placing *= affine(scaling(factors), box.min - factors * old.min);
    return operand;
}

} // namespace bw
