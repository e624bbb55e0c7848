#include "viewport/tools/stretch/StretchTool.h"

#include "core/commands/registry/Json.h"
#include "core/document/SceneIndex.h"
#include "core/math/Rounding.h"
#include "viewport/tools/EditGesture.h"
#include "viewport/tools/ToolContext.h"

namespace bw {
namespace {

/// The plane stands upright on the line or, in a view from the side, runs into the screen.
Vec3 normalToDrawOver(const ToolContext& context)
{
    const Camera& camera = context.panes.activeView().camera;
    const auto axis = camera.orthographic ? axisAlong(camera.forward()) : std::nullopt;
    return Mat3(1)[axis.value_or(1)];
}

class StretchGesture : public EditGesture {
public:
    StretchGesture(const ToolContext& owner, const Vec3& start)
        : EditGesture(owner, Ends::OnRelease), m_start(start), m_end(start),
          m_upright(normalToDrawOver(owner)),
          m_reach(std::max(glm::length(owner.document.index().bounds().size()), 1.0))
    {
        if (owner.document.index().bounds().empty())
            m_reach = 10;
    }

    void draw(Overlay& overlay, std::size_t pane) override
    {
        if (m_end != m_start) {
            const Vec3 along = glm::normalize(m_end - m_start) * m_reach;
            const Vec3 step = across() * m_distance;
            overlay.fill(std::array{m_start - along, m_start + along, m_start + along + step,
                                    m_start - along + step},
                         {.ink = Ink::Preview, .opacity = 0.15});
            overlay.line(m_start - along, m_start + along, {.ink = Ink::Preview, .size = 2});
            overlay.line(m_start - along + step, m_start + along + step,
                         {.ink = Ink::Preview, .dashed = true});
        }
        EditGesture::draw(overlay, pane);
    }

    Hints hints() const override
    {
        if (!m_grab)
            return {{action::Use, text("end the line")}, {action::Unsnapped, text("any angle")}};
        return {{action::Use, text("done, or type how far; less than 0 shortens")},
                {action::Add, text("shorten")},
                {action::Unsnapped, text("no snap")}};
    }

private:
    Vec3 across() const { return tidy(glm::normalize(glm::cross(m_upright, m_end - m_start)), 1); }

    void confirm() override
    {
        if (m_grab)
            return commit();
        nextStage(Ends::OnClick);
        if (m_end != m_start)
            m_grab = context().snapping.reach(m_end, across()).value_or(0);
    }

    /// The line turns by steps of the angle, from the first axis that lies in its plane.
    void followLine()
    {
        const auto snap = context().snapping.onPlane(m_start, m_upright);
        if (!snap)
            return;
        const Vec3 first = m_upright.x == 0 ? Vec3(1, 0, 0) : Vec3(0, 0, 1);
        const Vec3 second = glm::cross(m_upright, first);
        const Vec3 run = snap->point - m_start;
        const Vec2 way = unitAt(context().snapping.angle(
            glm::degrees(std::atan2(glm::dot(run, second), glm::dot(run, first)))));
        m_end = m_start + (first * way.x + second * way.y) * glm::length(run);
    }

    /// The side that the pointer goes to is pulled away; or, to shorten, the other is pulled in.
    std::optional<Edit> edit(const Pointer& /*pointer*/) override
    {
        if (!m_grab) {
            followLine();
            return Edit();
        }
        if (const auto reach = context().snapping.reach(m_end, across()))
            m_distance = context().snapping.length(*reach - *m_grab);
        const bool shortens = context().input.holds(action::Add) && !typed();
        const double side = (m_distance < 0) != shortens ? -1 : 1;
        const double distance = typed().value_or(m_distance * side);
        m_distance = typed() ? distance * side : m_distance;
        if (distance == 0)
            return Edit();
        return Edit{"transform.stretch",
                    {{"point", toJson(m_start)},
                     {"normal", toJson(across() * side + 0.0)},
                     {"distance", distance}},
                    lengthText(distance)};
    }

    Vec3 m_start;
    Vec3 m_end;
    Vec3 m_upright;
    double m_reach;
    /// Set once the line is drawn.
    std::optional<double> m_grab;
    double m_distance = 0;
};

class StretchTool : public Tool {
public:
    explicit StretchTool(const ToolContext& context) : m_context(context) {}

    void move(const Pointer& /*pointer*/) override { std::ignore = m_context.snapping.point(); }

    void act(const Action& action) override
    {
        if (const auto start =
                action.begins(action::Use) ? m_context.snapping.point() : std::nullopt)
            m_context.tools.begin(std::make_unique<StretchGesture>(m_context, start->point));
    }

    std::optional<Hit> lit(const std::optional<Hit>& /*hover*/) const override { return {}; }

    Hints hints() const override
    {
        const bool all = m_context.document.selection().empty();
        return {{action::Use, all ? text("drag a line across the level")
                                  : text("drag a line across the selection")},
                {action::Cancel, text("select")}};
    }

private:
    const ToolContext& m_context;
};

} // namespace

void addStretchTool(const ToolContext& context)
{
    context.tools.add<StretchTool>("stretch", text("Stretch"));
}

} // namespace bw
