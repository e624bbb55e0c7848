#include "viewport/walk/RouteGesture.h"

#include "core/commands/registry/Json.h"
#include "core/document/Marker.h"
#include "core/document/SceneSettings.h"
#include "core/level/InPlay.h"
#include "viewport/walk/Footholds.h"
#include "viewport/walk/LevelWatch.h"

namespace bw {
namespace {

/// A click this many of the player's heights from a marker means the marker.
constexpr double MarkerReach = 0.6;

const Entity* markerNear(const Scene& scene, const Vec3& floor)
{
    const Entity* best = nullptr;
    double nearest = MarkerReach * scene.settings().player.height;
    for (const Entity* entity : scene.entities()) {
        if (entity->marker() == nullptr || entity->marker()->kind == MarkerKind::Light ||
            !inPlay(scene, *entity))
            continue;
        if (const double distance = glm::distance(markerPosition(*entity), floor);
            distance < nearest) {
            nearest = distance;
            best = entity;
        }
    }
    return best;
}

} // namespace

RouteGesture::RouteGesture(const ToolContext& context, LevelWatch& watch, LevelMarks& marks,
                           QString what)
    : m_context(context), m_marks(marks), m_what(std::move(what)), m_before(marks.shown().path),
      m_following(isLink() ? Connection() : watch.follow())
{}

void RouteGesture::act(const Action& action)
{
    const auto floor = action.begins(action::Use) ? floorUnderPointer(m_context) : std::nullopt;
    if (!floor)
        return;
    if (!m_from) {
        m_from = floor;
        return;
    }
    finish();
    const PathEnds ends{*m_from, *floor};
    if (isLink())
        (void)m_context.shell.run(
            "link.add", {{"kind", m_what}, {"from", toJson(ends.from)}, {"to", toJson(ends.to)}});
    else if (m_what == "route")
        addRoute(ends);
    else
        (void)m_context.shell.run(
            "level.path", {{"from", toJson(ends.from)}, {"to", toJson(ends.to)}, {"show", true}});
}

void RouteGesture::addRoute(const PathEnds& ends) const
{
    QJsonObject arguments;
    const auto addEnd = [&](const Vec3& floor, const char* place, const char* marker) {
        if (const Entity* near = markerNear(m_context.document.scene(), floor))
            arguments[marker] = near->name;
        else
            arguments[place] = toJson(floor);
    };
    addEnd(ends.from, "from", "start");
    addEnd(ends.to, "to", "end");
    showPath(m_before);
    if (m_context.shell.run("route.add", arguments))
        (void)m_context.shell.run("level.show", {{"what", "routes"}, {"on", true}});
}

void RouteGesture::move(const Pointer& /*pointer*/)
{
    if (const auto floor = floorUnderPointer(m_context); floor && m_from && !isLink())
        showPath({{*m_from, *floor}});
}

void RouteGesture::draw(Overlay& overlay, std::size_t /*pane*/)
{
    const auto floor = floorUnderPointer(m_context);
    for (const auto& end : {m_from, floor})
        if (end)
            overlay.dot(*end, {.ink = Ink::Preview, .size = 10});
    if (m_from && floor && isLink())
        overlay.line(*m_from, *floor, {.ink = Ink::Preview, .size = 2, .dashed = true});
}

void RouteGesture::abandon()
{
    showPath(m_before);
}

Hints RouteGesture::hints() const
{
    if (isLink())
        return {{action::Use, m_from ? text("lead to this floor") : text("put it on this floor")}};
    return {{action::Use, m_from ? text("end the path here") : text("start the path here")}};
}

void RouteGesture::showPath(const std::optional<PathEnds>& ends) const
{
    LevelMarks::Shown shown = m_marks.shown();
    shown.path = ends;
    m_marks.show(shown);
}

} // namespace bw
