#include "viewport/tools/ruler/Rulers.h"

#include "core/commands/registry/Json.h"
#include "core/csg/BoxTree.h"
#include "core/transform/Stretch.h"
#include "viewport/tools/measure/DimensionLines.h"

namespace bw {

Rulers::Rulers(const ToolContext& context)
    : ViewportControl("rulers", Priority::Handle), m_context(context),
      m_onNewScene(context.document.replaced.connect([this] {
          m_paths.clear();
          m_stretches.clear();
      })),
      m_onChange(context.document.changed.connect([this] { followHistory(); }))
{
    context.commands.add({.name = "ruler.set",
                          .title = text("Remove All Rulers"),
                          .arguments = {arg::object("rulers").list().optional()},
                          .run = [this](const Arguments& given) { return set(given); },
                          .enabled = [this] { return !m_paths.empty(); },
                          .traits = {.repeatable = false}});
    context.commands.addQuery({.name = "ruler.list",
                               .title = text("List Rulers"),
                               .run = [this](const Arguments&) { return list(); }});
}

Reply Rulers::set(const Arguments& given)
{
    const std::array accepted{arg::point("points").list()};
    std::vector<std::vector<Vec3>> paths;
    for (const auto& ruler : given.list("rulers")) {
        const auto checked = Arguments::checked(accepted, ruler.toObject());
        if (!checked)
            return checked.error();
        paths.push_back(checked->points("points"));
        if (paths.size() > Most || paths.back().size() < 2 || paths.back().size() > MostPoints)
            return failure("There can be %1 rulers, each of 2 to %2 points.", Most, MostPoints);
    }
    // A ruler may be under way.
    m_context.tools.abandon();
    m_paths = std::move(paths);
    m_context.shell.refresh();
    return done();
}

Reply Rulers::list() const
{
    QJsonArray rulers;
    for (const std::vector<Vec3>& path : m_paths) {
        QJsonArray points;
        for (const Vec3& point : path)
            points.append(toJson(point));
        rulers.append(QJsonObject{{"points", points}});
    }
    return QJsonObject{{"rulers", rulers}};
}

/// Stamps count up along the history.
bool Rulers::hasHappened(Stamp scene) const
{
    const History& history = m_context.document.history();
    std::size_t at = history.position();
    while (at > 0 && history.step(at).scene.stamp() > scene)
        --at;
    const Stamp reached = history.step(at).scene.stamp();
    // The oldest steps may have been forgotten.
    return reached >= scene;
}

void Rulers::followHistory()
{
    const History& history = m_context.document.history();
    if (history.current().scene.stamp() == m_followed)
        return;
    for (; !m_stretches.empty() && !hasHappened(m_stretches.back().scene); m_stretches.pop_back())
        for (std::vector<Vec3>& path : m_paths) {
            const Stretched& undone = m_stretches.back();
            if (const auto same = std::ranges::find(undone.after, path); same != undone.after.end())
                path = undone.before[same - undone.after.begin()];
        }
    std::size_t at = history.position();
    while (at > 0 && history.step(at).scene.stamp() > m_followed)
        --at;
    for (; at < history.position() && !m_paths.empty(); ++at)
        follow(history.step(at + 1), history.step(at));
    m_followed = history.current().scene.stamp();
}

void Rulers::follow(const HistoryStep& step, const HistoryStep& before)
{
    for (const auto& [command, given] : step.calls) {
        if (!m_context.commands.find(command)->traits.stretches)
            continue;
        const PlaneStretch stretch = stretchAlong(
            pointFrom(given["point"]), pointFrom(given["normal"]), given["distance"].toDouble());
        const Box reach = reachOfStretch(step.scene, before.scene,
                                         !given.contains("entities") && before.selection.empty());
        m_stretches.push_back({step.scene.stamp(), m_paths});
        for (std::vector<Vec3>& path : m_paths)
            for (Vec3& point : path)
                point = csg::touch(reach, {point, point}) ? stretch(point) : point;
        m_stretches.back().after = m_paths;
    }
}

void Rulers::draw(Overlay& overlay, const View& view, const Hit* /*hover*/) const
{
    for (const std::vector<Vec3>& points : m_paths) {
        overlay.path(points, {.ink = Ink::Panel, .size = 4, .opacity = 0.6});
        overlay.path(points, {.ink = Ink::Preview, .size = 2});
        for (const Vec3& point : points)
            overlay.dot(point, {.ink = Ink::Preview, .size = 9});
        drawLegsAndAngles(overlay, view, points, m_context.document.scene().settings().units);
    }
}

} // namespace bw
