#include "viewport/tools/push_pull/PushPullTool.h"

#include "core/commands/registry/SceneJson.h"
#include "core/select/Similar.h"
#include "viewport/tools/modelling/Grip.h"
#include "viewport/tools/modelling/MeshDrag.h"
#include "viewport/tools/select/SelectGesture.h"

namespace bw {
namespace {

class PushPullTool : public Tool {
public:
    explicit PushPullTool(const ToolContext& context) : m_context(context) {}

    std::vector<Argument> options() const override
    {
        return {arg::choice("operation", {"push_pull", "extrude", "inset", "bevel"})
                    .byDefault("push_pull")};
    }

    void act(const Action& action) override
    {
        const auto pointer = m_context.pointing.pointer();
        if (!pointer || !action.begins(action::Use))
            return;
        if (const auto face = faceToGrab())
            grab(*face);
        else
            m_context.tools.begin(std::make_unique<SelectGesture>(
                m_context, DrawnRegion{RegionShape::Box, {pointer->at}}, action.clicks));
    }

    std::optional<Hit> lit(const std::optional<Hit>& hover) const override
    {
        const auto face = faceToGrab();
        return face ? face : hover;
    }

    Hints hints() const override
    {
        return {{action::Use, faceToGrab() ? text("drag the face") : text("select")},
                {action::Add, text("add to the selection")},
                {action::Cancel, text("select")}};
    }

private:
    /// With a key for selecting held, a press selects.
    std::optional<Hit> faceToGrab() const
    {
        return m_context.input.holds(action::Add) ? std::nullopt : faceUnderPointer(m_context);
    }

    /// A selected face takes the rest of the selection along.
    void grab(const Hit& face)
    {
        const Document& document = m_context.document;
        const QString operation = m_context.tools.option("operation").toString();
        DragRequest request{"mesh." + operation, {}, true};
        if (!document.selection().contains(ElementKind::Face, face.entity, face.id))
            request.arguments["on"] =
                setToJson(document.scene(),
                          withTiedPieces(document.index(), Selection::ofOne(ElementKind::Face,
                                                                            face.entity, face.id)));
        if (operation == "inset" || operation == "bevel")
            beginWidth(m_context, request);
        else
            beginLiftAt(m_context, request, face);
    }

    const ToolContext& m_context;
};

} // namespace

void addPushPullTool(const ToolContext& context)
{
    context.tools.add<PushPullTool>("push_pull", text("Push and Pull"));
}

} // namespace bw
