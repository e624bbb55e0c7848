#include "viewport/tools/transform/SoftSelection.h"

#include "core/document/SceneIndex.h"
#include "core/mesh/Topology.h"
#include "core/mesh/Triangulation.h"
#include "core/ops/editing/IdMap.h"
#include "core/transform/MoveElements.h"
#include "viewport/overlay/Overlay.h"
#include "viewport/tools/RadiusSteps.h"
#include "viewport/tools/ToolContext.h"
#include "viewport/tools/transform/GizmoFrame.h"

#include <cmath>
#include <memory>

namespace bw {
namespace {

constexpr double UsualSoftRadius = 2;
constexpr double LeastSoftRadius = 0.01;
constexpr double MostSoftRadius = 1e5;
/// Of more vertices, only every so many get a dot, and no face a tint.
constexpr std::size_t MostFalloffMarks = 20'000;

bool isSoft(const ToolContext& context)
{
    return context.tools.sharedOptions(GizmoOptions).value("soft").toBool();
}

/// Draws between drags. It lives as long as the command that switches it.
struct RestingFalloff {
    FalloffMarks marks;
    Connection drawing;
};

} // namespace

std::vector<Argument> softOptions(const ToolContext& context)
{
    std::vector<Argument> options{arg::flag("soft").byDefault(false)};
    if (isSoft(context))
        options.insert(options.end(), {arg::length("radius")
                                           .within(LeastSoftRadius, MostSoftRadius)
                                           .byDefault(UsualSoftRadius),
                                       arg::flag("along_surface").byDefault(false)});
    return options;
}

Softness softnessInUse(const ToolContext& context)
{
    if (!isSoft(context) || context.document.selection().kind() == ElementKind::Entity)
        return {};
    const QJsonObject options = context.tools.sharedOptions(GizmoOptions);
    return {options["radius"].toDouble(UsualSoftRadius), options["along_surface"].toBool()};
}

void turnSoftRadius(const ToolContext& context, double notches)
{
    context.tools.setSharedOption(
        GizmoOptions, "radius",
        std::clamp(radiusAfterTurn(softnessInUse(context).radius, notches), LeastSoftRadius,
                   MostSoftRadius));
}

void FalloffMarks::measure(const SceneIndex& index, const Selection& selection,
                           const Softness& softness)
{
    const std::pair now(index.scene().stamp(), selection.stamp());
    if (m_measured == now && m_softness == softness)
        return;
    m_measured = now;
    m_softness = softness;
    m_marks.clear();
    for (const auto& [id, influences] :
         influencesOf(index, verticesOf(index.scene(), selection), softness)) {
        const Mesh& mesh = index.scene().entity(id).mesh;
        Marks& marks = m_marks.emplace_back(Marks{id, mesh.vertexCount(), mesh.faceCount()});
        const std::size_t stride = 1 + influences.size() / MostFalloffMarks;
        for (std::size_t at = 0; at < influences.size(); at += stride)
            marks.dots.push_back(influences[at]);
        if (stride > 1)
            continue;
        const auto topology = mesh.topology();
        IdMap<double> weights;
        // Two of a vertex's edges lead to each of its faces.
        for (const Influence& influence : influences)
            for (const EdgeId edge : topology->edgesAtVertex(influence.vertex))
                for (const FaceId face : topology->facesOfEdge(edge))
                    weights[face] += influence.weight / 2 / mesh.loop(face).size();
        for (const FaceId face : weights.ids())
            if (!mesh.faceHidden(face))
                marks.tints.push_back({face, weights.at(face)});
    }
}

void FalloffMarks::draw(Overlay& overlay, const Scene& scene) const
{
    std::vector<CornerTriangle> triangles;
    for (const Marks& marks : m_marks) {
        const Entity* entity = scene.find(marks.entity);
        // A live cut may have been made anew, with other elements.
        if (entity == nullptr || entity->mesh.vertexCount() != marks.vertexCount ||
            entity->mesh.faceCount() != marks.faceCount)
            continue;
        const auto pointOf = [&](VertexId vertex) {
            return transformPoint(entity->transform, entity->mesh.position(vertex));
        };
        for (const auto& [face, weight] : marks.tints) {
            triangulateFace(entity->mesh, face, triangles);
            const FaceLoop loop = entity->mesh.loop(face);
            for (const auto& [a, b, c] : triangles)
                overlay.triangle(pointOf(loop[a]), pointOf(loop[b]), pointOf(loop[c]),
                                 {.ink = Ink::Selection,
                                  .opacity = 0.6 * weight,
                                  .occlusion = Occlusion::Hidden});
        }
        for (const Influence& dot : marks.dots)
            overlay.dot(pointOf(dot.vertex), {.ink = Ink::Selection,
                                              .size = 2 + 3 * dot.weight,
                                              .opacity = 0.4 + 0.6 * dot.weight,
                                              .occlusion = Occlusion::Hidden});
    }
}

void addSoftSelection(const ToolContext& context)
{
    const auto resting = std::make_shared<RestingFalloff>();
    resting->drawing = context.controls.drawingMarks.connect(
        [&context, marks = &resting->marks](Overlay& overlay, const View&) {
            const Document& document = context.document;
            const Softness softness = softnessInUse(context);
            if (softness.radius == 0 || context.tools.gesture() != nullptr ||
                context.pointing.playing())
                return;
            marks->measure(document.index(), document.selection(), softness);
            marks->draw(overlay, document.scene());
        });
    context.commands.addQuery(
        {.name = "transform.soft",
         .title = text("Soft Selection"),
         .arguments = {arg::flag("on").optional()},
         .run = [&context, resting](const Arguments& given) -> Reply {
             const bool on = given.has("on") ? given.flag("on") : !isSoft(context);
             context.tools.setSharedOption(GizmoOptions, "soft", on);
             context.shell.said.notify(
                 {on ? text("Soft selection is on. Turn the wheel during a drag for its radius.")
                     : text("Soft selection is off.")});
             return QJsonObject{{"on", on}};
         },
         .checked = [&context](const QJsonObject&) { return isSoft(context); }});
}

} // namespace bw
