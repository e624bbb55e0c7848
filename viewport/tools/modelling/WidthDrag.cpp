#include "core/transform/Pose.h"
#include "viewport/tools/modelling/Grip.h"
#include "viewport/tools/modelling/MeshDrag.h"

namespace bw {
namespace {

constexpr int MostSegments = 100;

/// A bevel is often narrower than the grid, so below one step it snaps to halves, down to eighths.
double snappedWidth(double width, double grid)
{
    double step = grid;
    while (width < step && step > grid / 8)
        step /= 2;
    return roundedTo(width, step);
}

/// The width is how far the pointer is from where it began, in any direction.
class WidthDrag : public MeshDrag {
public:
    WidthDrag(const ToolContext& owner, const DragRequest& wanted, const Vec3& place)
        : MeshDrag(owner, wanted), m_place(place), m_start(startOfDrag(owner, place))
    {}

    const char* keymapContext() const override { return bevels() ? context::Counting : ""; }

    void act(const Action& action) override
    {
        if (action.begins(action::Count)) {
            turnCount("segments", action, MostSegments);
        } else if (action.begins(action::Each) && !bevels()) {
            request().arguments["individual"] = !request().arguments.value("individual").toBool();
            update();
        } else {
            MeshDrag::act(action);
        }
    }

    void draw(Overlay& overlay, std::size_t pane) override
    {
        const auto pointer = context().pointing.pointer();
        if (pointer && pointer->pane == pane) {
            overlay.line(m_start, pointer->at, {.opacity = 0.7, .dashed = true});
            overlay.circle(m_start, 4, {});
        }
        MeshDrag::draw(overlay, pane);
    }

    Hints hints() const override
    {
        Hints all = MeshDrag::hints();
        all.push_back(bevels() ? Hint{action::Count, text("segments")}
                               : Hint{action::Each, text("each face alone")});
        return all;
    }

    QString progress() override
    {
        return dragged() ? MeshDrag::progress() : text("Move the pointer");
    }

private:
    bool bevels() const { return request().command == "mesh.bevel"; }

    double draggedWidth() const
    {
        const auto pointer = context().pointing.pointer();
        if (!pointer)
            return 0;
        const View& view = context().panes.view(pointer->pane);
        // At half the pointer's pace, which leaves the hand room on a small face.
        const double pixels = view.size.toRender(glm::distance(pointer->at.xy, m_start.xy)) / 2;
        return snappedWidth(pixels * std::abs(Projector(view).metresPerPixel(m_place)),
                            context().snapping.inForce().grid);
    }

    std::optional<Edit> edit(const Pointer& /*pointer*/) override
    {
        Edit wanted = editBy(bevels() ? "width" : "distance", typed().value_or(draggedWidth()));
        if (const int segments = request().arguments.value("segments").toInt(1); segments > 1)
            wanted.readout = text("%1, %2 segments", wanted.readout, segments);
        return wanted;
    }

    Vec3 m_place;
    LogicalPoint m_start;
};

} // namespace

void beginWidth(const ToolContext& context, const DragRequest& request)
{
    const Document& document = context.document;
    const auto grabbed = request.held ? faceUnderPointer(context) : std::nullopt;
    const Box bounds = selectionBounds(document.scene(), document.selection());
    if (grabbed || !bounds.empty())
        context.tools.begin(std::make_unique<WidthDrag>(
            context, request, grabbed ? grabbed->point : bounds.centre()));
    else
        (void)context.shell.run(request.command, request.arguments);
}

} // namespace bw
