#include "viewport/tools/plane_cut/PlaneCutTool.h"

#include "core/commands/registry/Json.h"
#include "core/math/Rounding.h"
#include "core/transform/Extent.h"
#include "viewport/tools/EditGesture.h"
#include "viewport/tools/carving/SurfaceRect.h"

namespace bw {
namespace {

QStringList keptSides()
{
    return {"both", "front", "back"};
}

void keepNextSide(const ToolContext& context)
{
    const auto now = keptSides().indexOf(context.tools.option("keep").toString());
    (void)context.tools.changeOptions({{"keep", keptSides()[(now + 1) % 3]}});
}

Hint keptSideHint(const ToolContext& context)
{
    return {action::KeptSide, text("keep: %1", context.tools.option("keep").toString())};
}

/// Two points give a plane that stands square on the surface under the first; a third tilts it.
class PlaneCutGesture : public EditGesture {
public:
    PlaneCutGesture(const ToolContext& owner, const Snap& first, std::span<const EntityId> targets)
        : EditGesture(owner, Ends::OnRelease), m_points{first.point}, m_upright(first.normal)
    {
        const Scene& scene = owner.document.scene();
        for (const EntityId id : targets)
            m_names.append(scene.entity(id).name);
        for (const EntityId id : scene.withDescendants(targets))
            m_bounds.add(worldBounds(scene.entity(id)));
        // In a flat view the plane runs straight into the screen, as the line that is seen
        // suggests.
        if (const auto pointer = owner.pointing.pointer();
            pointer && owner.panes.flat(pointer->pane))
            m_upright = -pointer->ray.direction;
    }

    void act(const Action& action) override
    {
        if (action.begins(action::KeptSide)) {
            keepNextSide(context());
            update();
        } else if (action.begins(action::Confirm)) {
            commit();
        } else {
            EditGesture::act(action);
        }
    }

    bool type(const QString&) override { return false; }

    void draw(Overlay& overlay, std::size_t pane) override
    {
        if (m_normal)
            drawPlane(overlay, *m_normal);
        std::vector<Vec3> points = m_points;
        if (m_next)
            points.push_back(*m_next);
        overlay.path(points, {.ink = Ink::Handle, .dashed = true});
        for (const Vec3& point : points)
            overlay.dot(point, {.ink = Ink::Handle, .size = 9});
        EditGesture::draw(overlay, pane);
    }

    Hints hints() const override
    {
        if (m_points.size() == 1)
            return {{action::Use, text("second point")}, keptSideHint(context())};
        return {{action::Confirm, text("cut")},
                {action::Use, text("cut through a third point")},
                keptSideHint(context())};
    }

private:
    std::optional<Edit> edit(const Pointer&) override
    {
        const auto snap = context().snapping.point(context().snapping.inForce(), m_points.back());
        m_next = snap ? std::optional(snap->point) : std::nullopt;
        // The third point tilts the plane only when it is clicked, so that Return cuts as shown.
        if (m_points.size() == 1)
            m_normal = m_next ? normalOf(*m_next - m_points[0], m_upright) : std::nullopt;
        if (!m_normal)
            return Edit();
        return Edit{"mesh.plane_cut",
                    {{"entities", m_names},
                     {"point", toJson(m_points[0])},
                     {"normal", toJson(*m_normal)},
                     {"keep", context().tools.option("keep")}}};
    }

    static std::optional<Vec3> normalOf(const Vec3& one, const Vec3& other)
    {
        const Vec3 normal = glm::cross(one, other);
        if (glm::length(normal) <= 1e-6 * glm::length(one) * glm::length(other))
            return std::nullopt;
        return tidy(glm::normalize(normal), 1);
    }

    void confirm() override
    {
        nextStage(Ends::OnClick);
        if (!m_normal || !m_next)
            return;
        if (m_points.size() == 1) {
            m_points.push_back(*m_next);
            return;
        }
        // A click on the line itself, as a double click is, leaves the plane as it stands.
        if (const auto tilted = normalOf(m_points[1] - m_points[0], *m_next - m_points[0]))
            m_normal = glm::dot(*tilted, *m_normal) < 0 ? -*tilted : *tilted;
        update();
        commit();
    }

    void drawPlane(Overlay& overlay, const Vec3& normal) const
    {
        const SurfaceRect plane = SurfaceRect::at(m_points[0], normal);
        Box extent;
        for (unsigned corner = 0; corner < 8 && !m_bounds.empty(); ++corner)
            extent.add({plane.toPlace(m_bounds.corner(corner)), 0});
        const double margin = largestMagnitude(extent.size()) / 12;
        const SurfaceRect shown = plane.between(extent.min - margin, extent.max + margin);
        overlay.fill(shown.corners(),
                     {.ink = Ink::Preview, .opacity = 0.3, .occlusion = Occlusion::Faint});
        overlay.loop(shown.corners(), {.ink = Ink::Preview, .occlusion = Occlusion::Faint});
    }

    std::vector<Vec3> m_points;
    Vec3 m_upright;
    QJsonArray m_names;
    Box m_bounds;
    std::optional<Vec3> m_next;
    std::optional<Vec3> m_normal;
};

class PlaneCutTool : public Tool {
public:
    explicit PlaneCutTool(const ToolContext& context) : m_context(context) {}

    std::vector<Argument> options() const override
    {
        return {arg::choice("keep", keptSides()).byDefault("both")};
    }

    void move(const Pointer&) override { (void)m_context.snapping.point(); }

    void act(const Action& action) override
    {
        if (action.begins(action::KeptSide))
            keepNextSide(m_context);
        const auto first = action.begins(action::Use) ? m_context.snapping.point() : std::nullopt;
        if (!first)
            return;
        std::vector<EntityId> targets = m_context.document.selection().entities();
        if (targets.empty() && first->entity != EntityId::None)
            targets.push_back(first->entity);
        if (targets.empty())
            m_context.shell.said.notify(
                {text("Select what to cut, or start the cut on it."), true});
        else
            m_context.tools.begin(std::make_unique<PlaneCutGesture>(m_context, *first, targets));
    }

    Hints hints() const override
    {
        return {{action::Use, text("first point of the plane")},
                keptSideHint(m_context),
                {action::Cancel, text("select")}};
    }

    std::optional<Hit> lit(const std::optional<Hit>& hover) const override
    {
        return m_context.document.selection().empty() ? hover : std::nullopt;
    }

private:
    const ToolContext& m_context;
};

} // namespace

void addPlaneCutTool(const ToolContext& context)
{
    context.tools.add<PlaneCutTool>("plane_cut", text("Plane Cut"));
}

} // namespace bw
