#include "viewport/tools/modelling/TraceGesture.h"

#include "core/commands/registry/Json.h"
#include "core/transform/MoveElements.h"
#include "viewport/overlay/Overlay.h"
#include "viewport/panes/Sides.h"
#include "viewport/tools/EditGesture.h"

#include <memory>

namespace bw {
namespace {

class TraceGesture : public EditGesture {
public:
    explicit TraceGesture(const ToolContext& owner) : EditGesture(owner, Ends::OnClick)
    {
        const Selection& selection = owner.document.selection();
        if (selection.kind() == ElementKind::Vertex && selection.count() == 1)
            m_points.push_back(elementBounds(owner.document.scene(), selection).min);
    }

    void act(const Action& action) override
    {
        if (action.begins(action::Confirm))
            endTrace();
        else
            EditGesture::act(action);
    }

    void move(const Pointer& pointer) override
    {
        m_next = pointed(pointer);
        EditGesture::move(pointer);
    }

    bool type(const QString& character) override
    {
        if (character != "\b")
            return false;
        if (m_points.size() > 1)
            m_points.pop_back();
        update();
        return true;
    }

    void draw(Overlay& overlay, std::size_t pane) override
    {
        const std::vector<Vec3> path = withNext();
        overlay.path(path, {.ink = Ink::Preview, .size = 2});
        for (const Vec3& point : path)
            overlay.dot(point, {.ink = Ink::Preview, .size = 7});
        EditGesture::draw(overlay, pane);
    }

    Hints hints() const override
    {
        return {{action::Use, text("next vertex; Backspace takes one back")},
                {action::Confirm, text("end")},
                {action::Unsnapped, text("no snap")}};
    }

private:
    std::vector<Vec3> withNext() const
    {
        std::vector<Vec3> path = m_points;
        if (m_next && (path.empty() || *m_next != path.back()))
            path.push_back(*m_next);
        return path;
    }

    /// After the first point, in its plane: the one that faces a side view, or the work plane's.
    std::optional<Vec3> pointed(const Pointer& pointer) const
    {
        const View& view = context().panes.view(pointer.pane);
        if (m_points.size() > 2)
            if (const auto first = Projector(view).project(m_points.front());
                first &&
                glm::distance(view.size.toLogical(*first).xy, pointer.at.xy) < DefaultTolerance)
                return m_points.front();
        const Side* side = sideSeenBy(view.camera);
        const Vec3 normal = side != nullptr ? side->direction : context().workPlane.normal();
        const auto snap = m_points.empty() ? context().snapping.point()
                                           : context().snapping.onPlane(m_points.back(), normal,
                                                                        Vec3(0), m_points.back());
        return snap ? std::optional(snap->point) : std::nullopt;
    }

    std::optional<Edit> edit(const Pointer& /*pointer*/) override
    {
        if (m_points.empty() || !m_next)
            return Edit{.readout = text("Click the first vertex")};
        return Edit{.readout = lengthText(glm::distance(m_points.back(), *m_next))};
    }

    /// A click on the first point closes the trace, and a second on the last ends it.
    void confirm() override
    {
        const std::size_t earlier = m_points.size();
        m_points = withNext();
        if (earlier > 1 && (m_points.size() == earlier || m_points.back() == m_points.front()))
            endTrace();
    }

    void endTrace()
    {
        QJsonArray points;
        for (const Vec3& point : m_points)
            points.append(toJson(point));
        if (points.size() > 1)
            show({"mesh.trace", {{"points", points}}});
        commit();
    }

    std::vector<Vec3> m_points;
    std::optional<Vec3> m_next;
};

} // namespace

void beginTrace(const ToolContext& context)
{
    context.tools.abandon();
    context.tools.begin(std::make_unique<TraceGesture>(context));
}

} // namespace bw
