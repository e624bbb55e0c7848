#include "viewport/tools/knife/KnifeTool.h"

#include "core/base/TypedValue.h"
#include "core/commands/registry/Json.h"
#include "core/commands/registry/SceneJson.h"
#include "core/document/SceneSettings.h"
#include "core/ops/Knife.h"
#include "viewport/tools/TypedFields.h"
#include "viewport/tools/knife/KnifePoint.h"
#include "viewport/tools/modelling/Grip.h"

namespace bw {
namespace {

/// A path that grows by a point at each click, and is cut when it closes or is confirmed.
class KnifeStroke : public Gesture {
public:
    KnifeStroke(const ToolContext& context, const Snap& first)
        : m_context(context), m_camera(context.panes.activeView().camera), m_points{first},
          m_pressed(startOfDrag(context, first.point))
    {}

    void move(const Pointer& pointer) override
    {
        const bool closes = m_points.size() > 2 && isNear(pointer, m_points[0].point);
        m_next = closes ? m_points[0] : knifePoint(m_context, m_points.back().point);
        const Vec3 last = m_points.back().point;
        if (const auto length = m_length.value(0); length && m_next && m_next->point != last)
            m_next->point = last + glm::normalize(m_next->point - last) * *length;
    }

    void act(const Action& action) override
    {
        if (action.begins(action::Use))
            m_pressed = startOfDrag(m_context, m_points.back().point);
        const bool confirms = action.begins(action::Confirm);
        if (confirms && m_length.empty())
            cut(false);
        else if (confirms || action.begins(action::Use) || (action.ends(action::Use) && dragged()))
            place();
    }

    bool type(const QString& character) override
    {
        if (character != "\b" || !m_length.empty()) {
            const bool taken = m_length.type(character);
            if (const auto pointer = m_context.pointing.pointer())
                move(*pointer);
            return taken;
        }
        if (m_points.size() == 1)
            finish();
        else
            m_points.pop_back();
        return true;
    }

    void draw(Overlay& overlay, std::size_t /*pane*/) override
    {
        const Style line{.ink = Ink::Preview, .size = 2};
        for (std::size_t at = 0; at < m_points.size(); ++at) {
            if (at > 0)
                overlay.line(m_points[at - 1].point, m_points[at].point, line);
            overlay.dot(m_points[at].point, {.ink = Ink::Preview, .size = at == 0 ? 9.0 : 6.0});
        }
        if (!m_next || m_next->point == m_points.back().point)
            return;
        overlay.line(m_points.back().point, m_next->point,
                     {.ink = Ink::Preview, .size = 2, .dashed = true});
        overlay.label(m_next->point, {.text = progress(), .offset = {16, 16}, .pivot = Vec2(0)});
    }

    Hints hints() const override
    {
        return {{action::Use, text("add a point, or close on the first")},
                {action::Confirm, text("cut")},
                {action::Unsnapped, text("no grid")}};
    }

    QString progress() override
    {
        if (!m_length.empty() || !m_next)
            return m_length.shown();
        return formatLength(glm::distance(m_points.back().point, m_next->point), unit());
    }

private:
    LengthUnit unit() const { return m_context.document.scene().settings().units; }
    TypedFields blankLength() const { return {Quantity::Length, 1, unit()}; }

    bool isNear(const Pointer& pointer, const Vec3& point) const
    {
        const View& view = m_context.panes.view(pointer.pane);
        const auto pixel = Projector(view).project(point);
        return pixel && glm::distance(view.size.toLogical(*pixel).xy, pointer.at.xy) <=
                            m_context.pointing.options().tolerance;
    }

    /// The button is let go away from the point that its press placed.
    bool dragged() const
    {
        const auto pointer = m_context.pointing.pointer();
        return pointer && m_next && m_next->point != m_points.back().point &&
               !withinClick(m_pressed.xy, pointer->at.xy);
    }

    /// A second click on the last point, as in a double click, ends the path.
    void place()
    {
        if (const Status readable = m_length.check(); !readable)
            return m_context.shell.said.notify({readable.error().message, true});
        m_length = blankLength();
        m_context.snapping.unlock();
        if (!m_next)
            return;
        if (m_points.size() > 2 && m_next->point == m_points[0].point)
            cut(true);
        else if (m_next->point != m_points.back().point && m_points.size() < MaxKnifePoints)
            m_points.push_back(*m_next);
        else if (m_points.size() > 1)
            cut(false);
    }

    /// Those under the points and, as the path is now seen, under the lines between them.
    Selection entitiesOnPath() const
    {
        constexpr int Samples = 16;
        const std::size_t pane = m_context.panes.active();
        const View& view = m_context.panes.view(pane);
        std::vector<EntityId> ids;
        for (std::size_t at = 0; at < m_points.size(); ++at) {
            ids.push_back(m_points[at].entity);
            for (int step = 1; at > 0 && step < Samples; ++step) {
                const auto pixel = Projector(view).project(
                    glm::mix(m_points[at - 1].point, m_points[at].point, 1.0 * step / Samples));
                if (!pixel)
                    continue;
                PickQuery query = m_context.pointing.queryAt(pane, view.size.toLogical(*pixel));
                query.filter = {ElementKind::Face};
                ids.push_back(m_context.pointing.hub().pick(query).value_or(Hit()).entity);
            }
        }
        std::erase(ids, EntityId::None);
        return Selection::ofEntities(ids);
    }

    void cut(bool closed)
    {
        QJsonArray points;
        for (const Snap& one : m_points)
            points.append(toJson(one.point));
        QJsonObject arguments{{"points", points},
                              {"on", setToJson(m_context.document.scene(), entitiesOnPath())}};
        if (closed)
            arguments["closed"] = true;
        // A path drawn from several sides has no one viewer, and then follows the faces.
        if (m_camera == m_context.panes.activeView().camera)
            arguments[m_camera.orthographic ? "direction" : "eye"] =
                toJson(m_camera.orthographic ? m_camera.target - m_camera.eye : m_camera.eye);
        finish();
        (void)m_context.shell.run("mesh.knife", arguments);
    }

    const ToolContext& m_context;
    Camera m_camera;
    std::vector<Snap> m_points;
    LogicalPoint m_pressed;
    std::optional<Snap> m_next;
    TypedFields m_length = blankLength();
};

class KnifeTool : public Tool {
public:
    explicit KnifeTool(const ToolContext& context) : m_context(context) {}

    /// Snaps only to show the marker where a click would land.
    void move(const Pointer& /*pointer*/) override { knifePoint(m_context); }

    void act(const Action& action) override
    {
        // The second press of a double click that closed a path starts no other.
        if (action.begins(action::Use) && action.clicks == 1)
            if (const auto first = knifePoint(m_context))
                m_context.tools.begin(std::make_unique<KnifeStroke>(m_context, *first));
    }

    std::optional<Hit> lit(const std::optional<Hit>& /*hover*/) const override
    {
        return std::nullopt;
    }

    Hints hints() const override
    {
        return {{action::Use, text("start a cut")}, {action::Cancel, text("select")}};
    }

private:
    const ToolContext& m_context;
};

} // namespace

void addKnifeTool(const ToolContext& context)
{
    context.tools.add<KnifeTool>("knife", text("Knife"));
}

} // namespace bw
