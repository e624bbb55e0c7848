#include "viewport/tools/cube_grid/CubeGridTool.h"

#include "viewport/tools/cube_grid/CubeGridGestures.h"

namespace bw {
namespace {

class CubeGridTool : public Tool {
public:
    explicit CubeGridTool(const ToolContext& context) : m_context(context) {}

    std::vector<Argument> options() const override
    {
        return {arg::length("cell").within(0.01, 1000).byDefault(1), thisCopyOption()};
    }

    void act(const Action& action) override
    {
        if (action.begins(action::Use))
            press();
        else if (action.begins(action::Pull) || action.begins(action::Push))
            step(action.begins(action::Pull) ? cell() : -cell());
        else if (action.begins(action::Cancel))
            mark(std::nullopt);
    }

    bool takesCancel() const override { return marked().has_value(); }

    void draw(Overlay& overlay, std::size_t) override
    {
        if (m_context.tools.gesture() != nullptr)
            return;
        const auto held = grip();
        if (const auto cells = marked()) {
            drawCells(overlay, *cells, cell(), Ink::Preview);
            for (const Vec3& corner : cells->corners())
                overlay.dot(corner, {.ink = Ink::Handle, .size = 8});
            if (held)
                cells->drawGrip(overlay, held->sides);
        }
        if (const auto hovered = held ? std::nullopt : cellUnderPointer())
            hovered->draw(overlay, Ink::Hover);
    }

    Hints hints() const override
    {
        const auto held = grip();
        Hints all{{action::Use, text("drag over cells")}};
        if (held)
            all[0].effect = held->sides == glm::ivec2(0) ? text("drag to push or pull")
                                                         : text("drag into a ramp");
        if (marked())
            all.insert(all.end(), {{action::Pull, text("pull")},
                                   {action::Push, text("push")},
                                   {action::Cancel, text("unmark")}});
        return all;
    }

    std::optional<Hit> lit(const std::optional<Hit>&) const override { return std::nullopt; }

private:
    struct Grip {
        SurfaceRect cells;
        glm::ivec2 sides;
        Vec3 point;
    };

    double cell() const { return m_context.tools.option("cell").toDouble(); }

    /// The mark is kept with each state of the scene, so that it follows undo and redo.
    std::optional<SurfaceRect> marked() const
    {
        const auto found = m_marks.find(m_context.document.scene().stamp());
        return found == m_marks.end() ? std::nullopt : found->second;
    }

    void mark(const std::optional<SurfaceRect>& cells)
    {
        m_marks[m_context.document.scene().stamp()] = cells;
        m_context.shell.refresh();
    }

    std::optional<SurfaceRect> cellUnderPointer() const
    {
        const auto surface = facingSurface(m_context);
        if (!surface || m_context.controls.ownerOf(m_context.pointing.hover()) != nullptr)
            return std::nullopt;
        const SurfaceRect plane = SurfaceRect::at(surface->point, surface->normal);
        return cellAt(plane, plane.box.min, cell());
    }

    std::optional<Grip> grip() const
    {
        const auto pointer = m_context.pointing.pointer();
        const auto cells = marked();
        const auto t = pointer && cells ? cells->metBy(pointer->ray) : std::nullopt;
        if (!t)
            return std::nullopt;
        const Vec3 point = pointer->ray.at(*t);
        const auto sides =
            cells->gripAt(cells->toPlace(point), gripReach(m_context, *cells, point));
        return sides ? std::optional(Grip{*cells, *sides, point}) : std::nullopt;
    }

    void press()
    {
        const MarkCells onMarked = [this](const std::optional<SurfaceRect>& cells) { mark(cells); };
        if (const auto held = grip())
            m_context.tools.begin(
                dragCells(m_context, held->cells, cell(), held->sides, held->point, onMarked));
        else if (const auto first = cellUnderPointer())
            m_context.tools.begin(markCells(*first, cell(), onMarked));
    }

    void step(double distance)
    {
        const auto cells = marked() ? marked() : cellUnderPointer();
        if (!cells)
            return;
        QJsonObject arguments = cutArguments(m_context, *cells);
        arguments.insert("distance", distance);
        if (m_context.shell.run("csg.block", arguments))
            mark(raised(*cells, distance));
    }

    const ToolContext& m_context;
    std::map<Stamp, std::optional<SurfaceRect>> m_marks;
};

} // namespace

void addCubeGridTool(const ToolContext& context)
{
    context.tools.add<CubeGridTool>("cube_grid", text("Cube Grid"));
}

} // namespace bw
