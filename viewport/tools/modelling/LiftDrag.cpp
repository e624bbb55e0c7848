#include "core/commands/registry/Json.h"
#include "core/mesh/Topology.h"
#include "core/select/Convert.h"
#include "core/select/Similar.h"
#include "viewport/tools/modelling/Grip.h"
#include "viewport/tools/modelling/MeshDrag.h"

namespace bw {
namespace {

/// Follows the pointer along a line out of the selection. An extrusion can be held to an axis.
class LiftDrag : public MeshDrag {
public:
    LiftDrag(const ToolContext& owner, const DragRequest& wanted, const Grip& grip,
             const Selection& moving)
        : MeshDrag(owner, wanted, moving), m_grip(grip)
    {
        holdTo(grip.outward == Vec3(0) ? std::optional(1) : std::nullopt);
    }

    /// An extrusion can become a move, a turn or a scaling of the new faces.
    void act(const Action& action) override
    {
        for (const auto& [change, kind] : {std::pair(action::ToMove, "move"),
                                           {action::ToRotate, "rotate"},
                                           {action::ToScale, "scale"}})
            if (action.begins(change) && takesAxis() && !request().held)
                return (void)context().shell.run(
                    "transform.grab", {{"to", kind}, {"extrude", true}, {"plane", "view"}});
        MeshDrag::act(action);
    }

    bool type(const QString& character) override
    {
        const auto axis = static_cast<int>(QString("xyz").indexOf(character.toLower()));
        if (axis < 0 || !takesAxis())
            return MeshDrag::type(character);
        holdTo(m_axis == axis && m_grip.outward != Vec3(0) ? std::nullopt : std::optional(axis));
        update();
        return true;
    }

    void draw(Overlay& overlay, std::size_t pane) override
    {
        constexpr double GuidePixels = 90;
        constexpr std::array AxisInks{Ink::AxisX, Ink::AxisY, Ink::AxisZ};
        const Ink ink = m_axis ? AxisInks.at(*m_axis) : Ink::Guide;
        const Vec3 tip = m_grip.point + direction() * m_distance;
        const View& view = context().panes.view(pane);
        const Vec3 reach = direction() * view.size.toRender(GuidePixels) *
                           Projector(view).metresPerPixel(m_grip.point);
        overlay.line(tip - reach, tip + reach, {.ink = ink, .opacity = 0.7, .dashed = true});
        overlay.line(m_grip.point, tip, {.ink = ink, .size = 2});
        overlay.dot(tip, {.ink = Ink::ActiveHandle, .size = 7});
        MeshDrag::draw(overlay, pane);
    }

    QString progress() override
    {
        const QString amount = dragged() ? MeshDrag::progress() : text("Move the pointer");
        return takesAxis() ? text("%1 (X, Y or Z for an axis)", amount) : amount;
    }

private:
    bool takesAxis() const { return request().command == "mesh.extrude"; }
    Vec3 direction() const { return m_axis ? Mat3(1)[*m_axis] : m_grip.outward; }

    void holdTo(std::optional<int> axis)
    {
        m_axis = axis;
        if (axis && takesAxis())
            request().arguments.insert("direction", toJson(direction()));
        else
            request().arguments.remove("direction");
        // Begun from a menu, with the pointer elsewhere, it goes to wherever that then points.
        const auto reach = context().snapping.reach(m_grip.point, direction());
        m_grab = reach ? *reach - m_distance : 0;
    }

    std::optional<Edit> edit(const Pointer& /*pointer*/) override
    {
        if (const auto value = typed())
            m_distance = *value;
        else if (const auto snap = context().snapping.along(m_grip.point, direction(), m_grab))
            m_distance = snap->distance;
        return editBy("distance", m_distance);
    }

    Grip m_grip;
    std::optional<int> m_axis;
    double m_grab = 0;
    double m_distance = 0;
};

bool isBorder(const Scene& scene, const Hit& edge)
{
    return scene.entity(edge.entity).mesh.topology()->facesOfEdge(edge.id).size() < 2;
}

/// As the command does, it takes border edges before the faces that they surround.
std::optional<Hit> elementToLift(const ToolContext& context, const QString& command)
{
    const Document& document = context.document;
    auto face = nearestSelected(context, ElementKind::Face);
    if (command != "mesh.extrude" || (face && document.selection().kind() != ElementKind::Edge))
        return face;
    const auto edge = nearestSelected(context, ElementKind::Edge);
    return edge && isBorder(document.scene(), *edge) ? edge : face;
}

} // namespace

void beginLift(const ToolContext& context, const DragRequest& request)
{
    if (const auto element = elementToLift(context, request.command))
        beginLiftAt(context, request, *element);
    else if (request.command == "mesh.extrude" &&
             context.document.selection().kind() == ElementKind::Vertex)
        // A vertex has no normal to go along.
        (void)context.shell.run("transform.grab", {{"extrude", true}, {"plane", "view"}});
    else
        (void)context.shell.run(request.command, request.arguments);
}

void beginLiftAt(const ToolContext& context, const DragRequest& request, const Hit& face)
{
    const Scene& scene = context.document.scene();
    Grip grip = gripOn(scene.entity(face.entity), face);
    if (request.command == "mesh.thicken")
        grip.outward = -grip.outward;
    const Selection lifted = request.arguments.contains("on")
                                 ? withTiedPieces(context.document.index(),
                                                  Selection::ofOne(face.kind, face.entity, face.id))
                                 : context.document.selection();
    context.tools.begin(std::make_unique<LiftDrag>(context, request, grip,
                                                   converted(scene, lifted, ElementKind::Vertex)));
}

} // namespace bw
