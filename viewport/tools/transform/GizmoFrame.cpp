#include "viewport/tools/transform/GizmoFrame.h"

#include "core/commands/registry/Json.h"
#include "core/math/Rounding.h"
#include "core/transform/Extent.h"
#include "viewport/tools/transform/SoftSelection.h"

namespace bw {

std::vector<Argument> gizmoOptions(const ToolContext& context)
{
    std::vector<Argument> options{
        arg::choice("space", spaceNames()).byDefault("world"),
        arg::choice("pivot", {"centre", "base", "position", "each", "placed"}).byDefault("centre")};
    if (context.tools.sharedOptions(GizmoOptions).value("pivot") == "placed")
        options.push_back(arg::point("at").byDefault(QJsonArray{0, 0, 0}));
    std::ranges::copy(softOptions(context), std::back_inserter(options));
    return options;
}

GizmoFrame gizmoFrameOf(const ToolContext& context, TransformKind kind)
{
    const Scene& scene = context.document.scene();
    const Selection& selection = context.document.selection();
    const QJsonObject options = context.tools.sharedOptions(GizmoOptions);
    const QString pivot = options["pivot"].toString();
    const bool entities = selection.kind() == ElementKind::Entity;

    GizmoFrame frame;
    frame.space = static_cast<Space>(spaceNames().indexOf(options["space"].toString("world")));
    // Scaled along the world's axes, something turned would be skewed.
    if (kind == TransformKind::Scale && entities &&
        !keepsAxes(axesOf(scene, selection, Space::Local)))
        frame.space = Space::Local;
    frame.axes = axesOf(scene, selection, frame.space);
    const Box bounds = selectionBounds(scene, selection);
    frame.pivot = middleOf(bounds);
    if (pivot == "base") {
        frame.pivot.y = bounds.min.y;
        frame.pivotArguments = {{"around", "base"}};
    } else if (pivot == "position") {
        const EntityId first = entities ? assembliesOf(scene, selection.entities()).front().root
                                        : selection.items().front().entity;
        frame.pivot = poseOf(scene.entity(first)).position;
        frame.pivotArguments = {{"around", "position"}};
    } else if (pivot == "placed") {
        frame.pivot = pointFrom(options["at"]);
        frame.pivotArguments = {{"pivot", toJson(frame.pivot)}};
    } else if (pivot == "each") {
        frame.pivotArguments = {{"individual", true}};
    }
    return frame;
}

} // namespace bw
