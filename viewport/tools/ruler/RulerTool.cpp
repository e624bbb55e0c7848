#include "viewport/tools/ruler/RulerTool.h"

#include "core/base/TypedValue.h"
#include "core/document/SceneSettings.h"
#include "viewport/tools/measure/DimensionLines.h"
#include "viewport/tools/ruler/Rulers.h"

namespace bw {
namespace {

/// A ruler always catches corners and edges, whatever is set for building.
std::optional<Snap> rulerPoint(const ToolContext& context, const std::optional<Vec3>& from = {})
{
    SnapSettings settings = context.snapping.inForce();
    if (!context.input.holds(action::Unsnapped))
        settings.vertex = settings.midpoint = settings.edge = true;
    return context.snapping.point(settings, from);
}

bool pointerIsOn(const ToolContext& context, const Vec3& point)
{
    const auto query = context.pointing.query();
    const auto pixel = query ? Projector(query->view).project(point) : std::nullopt;
    return query && pixel &&
           glm::distance(pixel->xy, query->pointer.xy) <
               query->view.size.toRender(query->tolerance);
}

} // namespace

/// One drag, or two clicks. It stretches the last leg of the tool's last ruler.
class RulerTool::Leg : public Gesture {
public:
    Leg(const ToolContext& context, std::vector<std::vector<Vec3>>& rulers)
        : m_context(context), m_rulers(rulers)
    {}

    void act(const Action& action) override
    {
        const bool ends = action.ends(action::Use) || action.begins(action::Use) ||
                          action.begins(action::Confirm);
        if (ends && to() != from())
            finish();
    }

    void move(const Pointer& /*pointer*/) override
    {
        const auto snap = rulerPoint(m_context, from());
        if (!snap)
            return;
        Vec3 end = pointerIsOn(m_context, from()) ? from() : snap->point;
        if (const Vec3 run = glm::abs(end - from()); m_context.input.holds(action::Add))
            end = glm::mix(from(), end, glm::equal(run, Vec3(largestMagnitude(run))));
        m_rulers.back().back() = end;
    }

    void abandon() override
    {
        m_rulers.back().pop_back();
        if (m_rulers.back().size() < 2)
            m_rulers.pop_back();
    }

    void draw(Overlay& overlay, std::size_t /*pane*/) override
    {
        Vec3 at = from();
        for (const int axis : {0, 2, 1}) {
            const Vec3 before = at;
            at[axis] = to()[axis];
            if (before != from() || at != to())
                overlay.line(
                    before, at,
                    {.ink = std::array{Ink::AxisX, Ink::AxisY, Ink::AxisZ}[axis], .dashed = true});
        }
    }

    QString progress() override
    {
        const auto length = [this](double metres) {
            return formatLength(metres, m_context.document.scene().settings().units);
        };
        const Vec3 run = glm::abs(to() - from());
        return text("%1    X %2    Y %3    Z %4    slope %5°", length(glm::length(run)),
                    length(run.x), length(run.y), length(run.z),
                    formatNumber(glm::degrees(std::atan2(run.y, std::hypot(run.x, run.z))), 1));
    }

    Hints hints() const override
    {
        return {{action::Add, text("along one axis")}, {action::Unsnapped, text("no snap")}};
    }

private:
    const Vec3& from() const { return m_rulers.back()[m_rulers.back().size() - 2]; }
    const Vec3& to() const { return m_rulers.back().back(); }

    const ToolContext& m_context;
    std::vector<std::vector<Vec3>>& m_rulers;
};

RulerTool::RulerTool(const ToolContext& context, Rulers* rulers)
    : m_context(context), m_rulers(rulers->paths())
{
    rulers->setShown(true);
}

void RulerTool::startLeg()
{
    if (!m_rulers.empty() && pointerIsOn(m_context, m_rulers.back().front()))
        std::ranges::reverse(m_rulers.back());
    if (m_rulers.empty() || m_rulers.back().size() == Rulers::MostPoints ||
        !pointerIsOn(m_context, m_rulers.back().back())) {
        const auto start = rulerPoint(m_context);
        if (!start)
            return;
        if (m_rulers.size() == Rulers::Most)
            m_rulers.erase(m_rulers.begin());
        m_rulers.push_back({start->point});
    }
    m_rulers.back().push_back(m_rulers.back().back());
    m_context.tools.begin(std::make_unique<Leg>(m_context, m_rulers));
}

void RulerTool::act(const Action& action)
{
    if (action.begins(action::Use))
        startLeg();
    else if (action.begins(action::Cancel))
        m_rulers.clear();
}

/// Snaps only to show the marker where a click would land.
void RulerTool::move(const Pointer& /*pointer*/)
{
    static_cast<void>(rulerPoint(m_context));
}

Hints RulerTool::hints() const
{
    if (m_rulers.empty())
        return {{action::Use, text("drag to measure")}, {action::Cancel, text("select")}};
    return {{action::Use, text("measure; from an end for the angle")},
            {action::Cancel, text("clear")}};
}

void addRulerTool(const ToolContext& context)
{
    const auto rulers = std::make_shared<Rulers>(context);
    context.controls.addSwitched("rulers", rulers);
    context.tools.add<RulerTool>("ruler", text("Ruler"), rulers.get());
}

} // namespace bw
