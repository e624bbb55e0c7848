#include "viewport/snapping/Snapping.h"

#include "core/document/Document.h"
#include "picking/snap/Features.h"
#include "picking/snap/InferredLines.h"
#include "viewport/input/Action.h"
#include "viewport/input/InputState.h"
#include "viewport/pointing/Pointing.h"
#include "viewport/pointing/WorkPlane.h"

namespace bw {
namespace {

/// The sine of the angle below which a line counts as seen end on, or as lying in a plane.
constexpr double Glancing = 0.05;

Ray uncutRay(PickQuery query)
{
    query.view.section = Infinity;
    return Projector(query.view).rayThrough(query.pointer);
}

Caught gridOrNothing(const SnapSettings& settings)
{
    return settings.grid > 0 ? Caught::Grid : Caught::Nothing;
}

bool isInferredLine(const Snap& snap)
{
    return snap.line != Vec3(0) && snap.caught != Caught::Edge;
}

/// By the product of the way that the pointer has gone and the way that the grid would lead.
bool reverses(double agreement)
{
    return agreement < -1e-12;
}

/// Exact for a plane that is square to the world.
Vec3 ontoPlane(Vec3 point, const Vec3& origin, const Vec3& normal)
{
    const auto axis = axisAlong(normal);
    if (!axis)
        return point - normal * glm::dot(point - origin, normal);
    point[*axis] = origin[*axis];
    return point;
}

/// Exact for a line that is square to the world.
Snap ontoLine(Snap snap, const Vec3& origin, const Vec3& direction)
{
    const Vec3 aim = snap.point;
    snap.distance = glm::dot(aim - origin, direction);
    snap.point = origin + direction * snap.distance;
    if (const auto axis = axisAlong(direction)) {
        snap.point = origin;
        snap.point[*axis] = aim[*axis];
    }
    return snap;
}

} // namespace

Snapping::Snapping(const Document& document, Pointing& pointing, const WorkPlane& workPlane,
                   const InputState& input)
    : m_document(document), m_pointing(pointing), m_workPlane(workPlane), m_input(input),
      m_onRest(m_resting.rested.connect([this] { noteRest(); }))
{}

void Snapping::setSettings(const SnapSettings& settings)
{
    m_settings = settings;
    m_gridStep = settings.grid > 0 ? settings.grid : m_gridStep;
    m_angleStep = settings.angle > 0 ? settings.angle : m_angleStep;
}

SnapSettings Snapping::inForce() const
{
    return m_input.holds(action::Unsnapped) ? SnapSettings{.grid = 0, .angle = 0} : m_settings;
}

std::optional<Snap> Snapping::point()
{
    return point(inForce());
}

std::optional<Snap> Snapping::point(const SnapSettings& settings, const std::optional<Vec3>& from)
{
    const auto asked = question(settings, from);
    if (!asked)
        return std::nullopt;
    m_from = from;
    if (const auto held = lockedPoint(*asked))
        return marked(*held);
    const std::vector<Snap> answers = answersTo(*asked, Gather::Winner);
    return answers.empty() ? std::nullopt : std::optional(marked(answers.front()));
}

std::vector<Snap> Snapping::answersTo(SnapQuestion question, Gather how) const
{
    SnapSearch search(m_pointing.hub(), question);
    const auto ground = groundUnder(search);
    if (ground && m_resting.takesTime())
        question.plane = {ground->point, ground->normal, false};
    std::vector<Snap> answers = featuresNear(search, how);
    const bool rolling = ground && isRollingGround(search, *ground);
    for (Snap& answer : answers) {
        answer.normal = ground ? ground->normal : m_workPlane.normal();
        answer.onRollingGround = rolling;
    }
    if (!ground || (how == Gather::Winner && !answers.empty()))
        return answers;
    const SnapSettings& settings = question.settings;
    const Vec3 point =
        gridFor(ground->normal).nearest(ground->point, settings.grid, ground->normal);
    const bool onSurface = settings.surface && ground->inScene();
    answers.push_back({.point = point,
                       .caught = onSurface ? Caught::Surface : gridOrNothing(settings),
                       .feature = point,
                       .normal = ground->normal,
                       .entity = ground->entity,
                       .onRollingGround = rolling});
    return answers;
}

std::vector<Snap> Snapping::candidatesAt(const PickQuery& query,
                                         const std::optional<Vec3>& from) const
{
    return answersTo(questionAt(query, inForce(), from), Gather::Reachable);
}

std::vector<Snap> Snapping::candidates() const
{
    const auto asked = m_pointing.query();
    return asked ? candidatesAt(*asked, m_marked ? m_from : std::nullopt) : std::vector<Snap>();
}

std::optional<Snap> Snapping::feature(const std::optional<Vec3>& from)
{
    auto found = point(inForce(), from);
    if (found && from) {
        // Between the points of a terrain, a carried entity stays on the ground too.
        const auto frozen = m_frozen.lock();
        const bool grounded = found->onRollingGround && inForce().vertex && frozen &&
                              frozen->moving.kind() == ElementKind::Entity;
        if (found->onFeature()
                ? m_locked || !isInferredLine(*found) || found->caught == Caught::Guide
                : grounded)
            return found;
    } else if (found && found->onFeature() && (m_locked || !isInferredLine(*found))) {
        const SnapQuestion asked = question(inForce()).value();
        if (m_locked || admits(SnapSearch(m_pointing.hub(), asked), *found, std::nullopt))
            return found;
    }
    clearMarker();
    return std::nullopt;
}

std::optional<Snap> Snapping::onPlane(const Vec3& origin, const Vec3& normal, const Vec3& grab,
                                      const std::optional<Vec3>& from)
{
    auto asked = question(inForce(), from);
    if (!asked)
        return std::nullopt;
    m_from = from;
    asked->plane = {origin, normal};
    const SnapSettings& settings = asked->settings;
    const auto hit = hitOnPlane(uncutRay(asked->query), origin + grab, normal);
    const auto free = hit ? std::optional(hit->point - grab) : std::nullopt;
    SnapSearch search(m_pointing.hub(), *asked);
    const auto held = lockedPoint(*asked);
    for (Snap found : held ? std::vector{*held} : featuresNear(search)) {
        found.point = ontoPlane(found.point, origin, normal);
        found.normal = normal;
        if (held || admits(search, found, free))
            return marked(found);
    }
    if (!free)
        return std::nullopt;
    GridFrame grid = gridFor(normal);
    if (settings.relative)
        grid.origin = origin;
    Vec3 point = ontoPlane(grid.nearest(*free, settings.grid, normal), origin, normal);
    if (reverses(glm::dot(point - origin, *free - origin)))
        point = origin;
    return marked({point, gridOrNothing(settings), point, normal});
}

std::optional<Snap> Snapping::along(const Vec3& origin, const Vec3& direction, double grab)
{
    const auto reached = reach(origin, direction);
    return reached ? settle(origin, direction, *reached - grab) : std::nullopt;
}

std::optional<Snap> Snapping::settle(const Vec3& origin, const Vec3& direction, double free)
{
    auto asked = question(inForce());
    if (!asked)
        return std::nullopt;
    if (const auto held = lockedPoint(*asked))
        return marked(ontoLine(*held, origin, direction));
    // The drag has a line of its own, which others only meet at a level.
    const SnapSettings settings = asked->settings;
    asked->settings.extension = asked->settings.axis = asked->settings.guide = false;
    SnapSearch search(m_pointing.hub(), *asked);
    for (const Snap& found : featuresNear(search))
        if (const Snap moved = ontoLine(found, origin, direction);
            admits(search, moved, origin + direction * free))
            return marked(moved);
    if (const auto found = levelWithSource(search, {origin, direction}, free))
        return marked(ontoLine(*found, origin, direction));
    if (settings.surface)
        if (const auto found = surfaceAcross(search, {origin, direction}, free))
            return marked(ontoLine(*found, origin, direction));

    Snap snap{.caught = gridOrNothing(settings), .distance = roundedTo(free, settings.grid)};
    snap.point = origin + direction * snap.distance;
    const GridFrame grid = gridFor(direction);
    const bool hasLines = axisAlong(direction) || m_workPlane.grid().hasAxis(direction);
    if (!settings.relative && settings.grid > 0 && hasLines) {
        snap.point = grid.nearest(origin + direction * free, settings.grid);
        if (reverses(glm::dot(snap.point - origin, direction) * free))
            snap.point = origin;
        snap = ontoLine(snap, origin, direction);
    }
    snap.feature = snap.point;
    return marked(snap);
}

std::optional<double> Snapping::reach(const Vec3& origin, const Vec3& direction) const
{
    const auto pointer = m_pointing.pointer();
    if (!pointer)
        return std::nullopt;
    return reachAlong(m_pointing.view(), *pointer, origin, direction);
}

Connection Snapping::freeze(Selection moving)
{
    auto frozen = std::make_shared<Frozen>(Frozen{m_document.sharedIndex(), std::move(moving)});
    m_frozen = frozen;
    return frozen;
}

bool Snapping::toggleLock()
{
    if (!m_locked && !lockable())
        return false;
    m_locked = m_locked ? std::nullopt : m_marked;
    return true;
}

/// On a locked line: level with the feature under the pointer, or else on the grid.
std::optional<Snap> Snapping::lockedPoint(const SnapQuestion& question) const
{
    if (!m_locked || m_locked->line == Vec3(0))
        return m_locked;
    Snap snap = *m_locked;
    const Ray line{snap.feature, snap.line};
    SnapQuestion points = question;
    points.settings.extension = points.settings.parallel = false;
    points.settings.axis = points.settings.guide = points.settings.edge = false;
    SnapSearch search(m_pointing.hub(), points);
    if (const std::vector<Snap> found = featuresNear(search);
        !found.empty() && !found.front().crowded) {
        snap.point = found.front().feature;
        snap.sources.push_back(snap.point);
    } else if (const auto along = nearestAlong(line, uncutRay(question.query))) {
        snap.point = line.at(*along);
        if (question.grid.hasAxis(line.direction))
            snap.point = question.grid.nearest(snap.point, question.settings.grid);
    }
    snap = ontoLine(snap, line.origin, line.direction);
    snap.feature = snap.point;
    return snap;
}

/// A feature that takes a drag far from where it is, which is `free`, must be pointed at on
/// purpose: closely, and at rest. Else a drag would leap at all that the pointer passes. One of a
/// crowd takes no drag, since the pointer is always on one.
bool Snapping::admits(const SnapSearch& search, const Snap& found, const std::optional<Vec3>& free)
{
    const double tolerance = search.question().query.tolerance;
    const bool inferredLine = isInferredLine(found);
    if (!m_resting.takesTime() || found.caught == Caught::Surface)
        return true;
    if (found.crowded)
        return false;
    // A line keeps to the grid along it, and so may lie further from the pointer.
    if (free &&
        (inferredLine ? search.pixelsTo(*free) < tolerance
                      : lengthOnScreen(search.projector(), found.point, *free) < 1.5 * tolerance))
        return true;
    if (inferredLine || found.caught == Caught::Centre ||
        search.pixelsTo(found.feature) > tolerance * LineToleranceShare)
        return false;
    m_waiting = !m_resting.atRest();
    return m_resting.atRest();
}

/// A point that was rested on, or a guide, whose level along the line the drag is close to.
std::optional<Snap> Snapping::levelWithSource(const SnapSearch& search, const Ray& line,
                                              double free) const
{
    const SnapQuestion& asked = search.question();
    const SnapSettings settings = inForce();
    std::optional<Snap> best;
    double nearest = asked.query.tolerance * LineToleranceShare;
    const auto offer = [&](const Vec3& point, Caught caught, EntityId entity) {
        const double along = glm::dot(point - line.origin, line.direction);
        const double pixels = lengthOnScreen(search.projector(), line.at(along), line.at(free));
        if (pixels < nearest &&
            lengthOnScreen(search.projector(), line.origin, line.at(along)) > 1) {
            nearest = pixels;
            best = caughtAt(point, caught, entity);
        }
    };
    for (const WorldEdge& rested : asked.rested)
        if (settings.axis && rested.from == rested.to)
            offer(rested.from, Caught::Axis, rested.entity);
    for (const Guide& guide : m_document.scene().settings().guides)
        if (settings.guide && std::abs(glm::dot(guide.direction, line.direction)) < 1e-9)
            offer(guide.point +
                      guide.direction * glm::dot(line.origin - guide.point, guide.direction),
                  Caught::Guide, EntityId::None);
    return best;
}

void Snapping::followPointer()
{
    clearMarker();
    m_waiting = false;
    if (const auto asked = m_pointing.query())
        m_resting.moveTo(asked->view.size.toLogical(asked->pointer).xy);
}

void Snapping::noteRest()
{
    const SnapSettings wanted = inForce();
    const auto asked =
        question({.vertex = true, .midpoint = wanted.midpoint, .centre = wanted.centre});
    if (asked && (wanted.axis || wanted.extension || wanted.parallel)) {
        SnapSearch search(m_pointing.hub(), *asked);
        const std::vector<Snap> points = featuresNear(search);
        if (!points.empty() && !points[0].crowded)
            m_resting.remember({points[0].point, points[0].point, points[0].entity},
                               committedScene());
        else if (const auto edge = SnapSearch(search, search.crowd()).nearest(ElementKind::Edge))
            m_resting.remember(search.edgeOf(edge->entity, edge->id), committedScene());
    }
    if (std::exchange(m_waiting, false))
        ripened.notify();
}

Stamp Snapping::committedScene() const
{
    return m_document.history().current().scene.stamp();
}

SnapQuestion Snapping::questionAt(const PickQuery& query, const SnapSettings& settings,
                                  const std::optional<Vec3>& from) const
{
    const auto frozen = m_frozen.lock();
    SnapQuestion asked{.query = query,
                       .settings = settings,
                       .moving = frozen ? frozen->moving : Selection(),
                       .from = from,
                       .rested = m_resting.sourcesIn(committedScene()),
                       .grid = m_workPlane.grid()};
    asked.query.scene = frozen ? frozen->scene.get() : &m_document.index();
    // What was rested on before the drag may now be dragged itself.
    std::erase_if(asked.rested,
                  [&](const WorldEdge& one) { return asked.moving.holds(one.entity); });
    return asked;
}

std::optional<SnapQuestion> Snapping::question(const SnapSettings& settings,
                                               const std::optional<Vec3>& from) const
{
    const auto asked = m_pointing.query();
    return asked ? std::optional(questionAt(*asked, settings, from)) : std::nullopt;
}

GridFrame Snapping::gridFor(const Vec3& direction) const
{
    const GridFrame& own = m_workPlane.grid();
    return own.hasAxis(direction) ? own : GridFrame::facing(direction);
}

/// Where the line meets the plane of the surface under the pointer, if the drag is close to there.
std::optional<Snap> Snapping::surfaceAcross(SnapSearch& search, const Ray& line, double near) const
{
    const PickQuery& query = search.question().query;
    const auto hit = groundUnder(search);
    if (!hit || !hit->inScene() || std::abs(glm::dot(hit->normal, line.direction)) < Glancing)
        return std::nullopt;
    const double distance =
        glm::dot(hit->point - line.origin, hit->normal) / glm::dot(line.direction, hit->normal);
    const double pixels =
        std::abs(distance - near) / Projector(query.view).metresPerPixel(hit->point);
    if (pixels > query.view.size.toRender(query.tolerance))
        return std::nullopt;
    return Snap{ontoPlane(line.at(distance), hit->point, hit->normal), Caught::Surface, hit->point,
                hit->normal, hit->entity};
}

Snap Snapping::marked(const Snap& snap)
{
    mark(snap);
    return snap;
}

std::optional<double> reachAlong(const View& view, const Pointer& pointer, const Vec3& origin,
                                 const Vec3& direction)
{
    const Projector projector(view);
    const Vec3 sight =
        projector.perspective() ? glm::normalize(origin - view.camera.eye) : projector.forward();
    const Vec3 facing = sight - direction * glm::dot(sight, direction);
    if (glm::length(facing) > Glancing) {
        const Ray uncut{pointer.ray.origin, pointer.ray.direction,
                        projector.perspective() ? 0 : -Infinity};
        const auto hit = hitOnPlane(uncut, origin, glm::normalize(facing));
        return hit ? std::optional(glm::dot(hit->point - origin, direction)) : std::nullopt;
    }
    const auto pixel = projector.project(origin);
    if (!pixel)
        return std::nullopt;
    return (pixel->xy.y - view.size.toRender(pointer.at).xy.y) * projector.metresPerPixel(origin);
}

} // namespace bw
