#include "viewport/tools/loop_cut/LoopCutTool.h"

#include "core/commands/registry/SceneJson.h"
#include "core/commands/targets/MeshTargets.h"
#include "core/ops/EdgeOps.h"
#include "viewport/pointing/RegionSelect.h"
#include "viewport/tools/modelling/Grip.h"
#include "viewport/tools/modelling/MeshDrag.h"

namespace bw {
namespace {

constexpr int MostCuts = 100;

/// Slides new cuts along the edge that they cross. The first of them snaps.
class LoopSlide : public MeshDrag {
public:
    LoopSlide(const ToolContext& owner, const DragRequest& wanted, const std::array<Vec3, 2>& edge)
        : MeshDrag(owner, wanted), m_from(edge[0]), m_length(glm::distance(edge[0], edge[1])),
          m_direction((edge[1] - edge[0]) / m_length),
          m_grab(owner.snapping.reach(m_from, m_direction).value_or(0))
    {
        show(editBySlide(0));
    }

    const char* keymapContext() const override { return context::Counting; }

    void act(const Action& action) override
    {
        if (action.begins(action::CentreCut)) {
            show(editBySlide(0));
            return confirm();
        }
        if (!action.begins(action::Count))
            return MeshDrag::act(action);
        turnCount("cuts", action, MostCuts);
        if (!dragged())
            show(editBySlide(0));
    }

    Hints hints() const override
    {
        Hints all = MeshDrag::hints();
        all.push_back({action::Count, text("cuts")});
        return all;
    }

private:
    /// A cut that is placed by two clicks is one use of the tool.
    void confirm() override
    {
        commit();
        if (!request().held)
            context().tools.leave();
    }
    double spacing() const { return m_length / (request().arguments.value("cuts").toInt(1) + 1); }

    Edit editBySlide(double distance) const
    {
        return editWith(
            {{"slide", std::clamp(distance / spacing(), -1.0, 1.0)}},
            text("%1 | %2", lengthText(spacing() + distance), lengthText(spacing() - distance)));
    }

    std::optional<Edit> edit(const Pointer& /*pointer*/) override
    {
        if (const auto value = typed())
            return editBySlide(*value);
        const auto snap = context().snapping.along(m_from + m_direction * spacing(), m_direction,
                                                   m_grab - spacing());
        // A cut at the very end of the edge would leave only slivers.
        if (!snap || std::abs(snap->distance) > spacing() - 1e-6)
            return std::nullopt;
        return editBySlide(snap->distance);
    }

    Vec3 m_from;
    double m_length;
    Vec3 m_direction;
    double m_grab;
};

class LoopCutTool : public Tool {
public:
    explicit LoopCutTool(const ToolContext& context) : m_context(context) {}

    std::vector<Argument> options() const override
    {
        return {arg::integer("cuts").within(1, MostCuts).byDefault(1),
                arg::flag("click_then_slide").byDefault(false)};
    }

    void act(const Action& action) override
    {
        if (action.begins(action::CentreCut)) {
            m_context.tools.leave();
        } else if (action.begins(action::CutCount)) {
            const int wanted = cuts() + wholeNotches(m_notches, action.amount);
            (void)m_context.shell.run(
                "tool.options",
                {{"values", QJsonObject{{"cuts", std::clamp(wanted, 1, MostCuts)}}}});
        } else if (const Selection edge = action.begins(action::Use) ? edgeToCut() : Selection();
                   !edge.empty()) {
            beginCut(edge);
        }
    }

    void draw(Overlay& overlay, std::size_t /*pane*/) override
    {
        if (m_context.tools.gesture() != nullptr)
            return;
        followPointer();
        for (const auto& [from, to] : m_lines)
            overlay.line(from, to,
                         {.ink = Ink::Preview, .size = 2.5, .occlusion = Occlusion::Faint});
    }

    std::optional<Hit> lit(const std::optional<Hit>& /*hover*/) const override
    {
        return std::nullopt;
    }

    Hints hints() const override
    {
        return {{action::Use, text("cut across quads, drag to slide")},
                {action::CutCount, text("cuts")},
                {action::Cancel, text("select")}};
    }

private:
    /// What the lines were worked out for.
    struct Shown {
        Stamp scene = Stamp::None;
        Selection edge;
        int cuts = 0;

        bool operator==(const Shown&) const = default;
    };

    int cuts() const { return m_context.tools.option("cuts").toInt(1); }

    Selection edgeToCut() const
    {
        const auto face = faceUnderPointer(m_context);
        if (!face)
            return {};
        const Entity& entity = m_context.document.scene().entity(face->entity);
        return Selection::ofOne(ElementKind::Edge, entity.id, sideNearest(entity, *face));
    }

    void followPointer()
    {
        const Scene& scene = m_context.document.scene();
        const Shown now{scene.stamp(), edgeToCut(), cuts()};
        if (std::exchange(m_shown, now) == now)
            return;
        m_lines.clear();
        for (const Selection::Item& item : now.edge.items()) {
            const Entity& entity = scene.entity(item.entity);
            for (const auto& [from, to] : loopCutLines(entity.mesh, item.ids[0], now.cuts))
                m_lines.push_back(
                    {transformPoint(entity.transform, from), transformPoint(entity.transform, to)});
        }
    }

    void beginCut(const Selection& edge)
    {
        const Scene& scene = m_context.document.scene();
        const DragRequest request{"mesh.loop_cut",
                                  {{"cuts", cuts()}, {"on", setToJson(scene, edge)}},
                                  !m_context.tools.option("click_then_slide").toBool()};
        // Under a mirror it is the base's edge that says which way a slide goes.
        if (const auto targets = meshTargets(scene, edge);
            targets && !targets->front().ids.empty()) {
            const MeshTarget& on = targets->front();
            const auto [from, to] = on.mesh.topology()->edge(on.ids[0]);
            const std::array ends{transformPoint(on.toWorld, on.mesh.position(from)),
                                  transformPoint(on.toWorld, on.mesh.position(to))};
            if (ends[0] != ends[1])
                return m_context.tools.begin(std::make_unique<LoopSlide>(m_context, request, ends));
        }
        (void)m_context.shell.run(request.command, request.arguments);
    }

    const ToolContext& m_context;
    Shown m_shown;
    std::vector<std::array<Vec3, 2>> m_lines;
    double m_notches = 0;
};

} // namespace

void addLoopCutTool(const ToolContext& context)
{
    context.tools.add<LoopCutTool>("loop_cut", text("Loop Cut"));
}

} // namespace bw
