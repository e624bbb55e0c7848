#include "viewport/carving/OpeningGestures.h"

#include "core/booleans/Twins.h"
#include "core/math/Exact.h"
#include "viewport/editor/Editor.h"
#include "viewport/snapping/EditGesture.h"
#include "viewport/snapping/Snapping.h"

namespace bw {
namespace {

constexpr double SmallestOpening = 1e-3;

class DrawOpening : public EditGesture {
public:
    DrawOpening(Editor& owner, const Panel& start, StandardOpening onClick)
        : EditGesture(owner, Ends::OnRelease), m_start(start), m_shown(start),
          m_onClick(std::move(onClick))
    {
        nextStage(Ends::OnRelease, Quantity::Length, 2);
    }

    void draw(Overlay& overlay, std::size_t pane) override
    {
        (dragged() ? m_shown : m_onClick.panel).draw(overlay, Ink::Preview);
        EditGesture::draw(overlay, pane);
    }

private:
    std::optional<Edit> edit(const Pointer&) override
    {
        const Vec2 from(m_start.box.min);
        const auto snap = editor().snapping().onPlane(m_start.toWorld(from), m_start.normal());
        Vec2 to = snap ? m_start.toPlace(snap->point) : from;
        for (int axis = 0; axis < 2; ++axis)
            if (const auto length = typed(axis))
                to[axis] = tidySum(from[axis], to[axis] < from[axis] ? -*length : *length);
        m_shown = m_start.between(from, to);
        const Vec3 size = m_shown.box.size();
        const QString readout = text("%1 × %2", lengthText(size.x), lengthText(size.y));
        if (std::min(size.x, size.y) < SmallestOpening)
            return Edit{.readout = readout};
        return Edit{"csg.opening", m_shown.arguments(), readout};
    }

    void confirm() override
    {
        commit();
        if (dragged())
            return;
        QJsonObject arguments = m_onClick.panel.arguments();
        arguments.insert("kind", m_onClick.kind);
        (void)editor().run("csg.opening", arguments);
    }

    Panel m_start;
    Panel m_shown;
    StandardOpening m_onClick;
};

Selection twinsSelected(const Editor& editor, EntityId opening)
{
    const Scene& scene = editor.document().scene();
    return Selection::ofEntities(twinsOf(scene, scene.entity(opening)));
}

class DragOpening : public EditGesture {
public:
    DragOpening(Editor& owner, const OpeningGrip& grip)
        : EditGesture(owner, Ends::OnRelease, Quantity::Length, twinsSelected(owner, grip.opening)),
          m_grip(grip), m_shown(grip.panel),
          m_name(owner.document().scene().entity(grip.opening).name)
    {}

    void draw(Overlay& overlay, std::size_t pane) override
    {
        m_shown.draw(overlay, Ink::Preview);
        m_shown.drawGrip(overlay, m_grip.sides);
        EditGesture::draw(overlay, pane);
    }

private:
    bool slides() const { return m_grip.sides == glm::ivec2(0); }

    /// The corner that lands on the grid.
    Vec2 anchor() const
    {
        const Box& box = m_grip.panel.box;
        return glm::mix(Vec2(box.min), Vec2(box.max),
                        glm::greaterThan(m_grip.sides, glm::ivec2(0)));
    }

    std::optional<Edit> edit(const Pointer&) override
    {
        const Panel& panel = m_grip.panel;
        const Vec3 origin = panel.toWorld(anchor());
        const auto snap =
            editor().snapping().onPlane(origin, panel.normal(), m_grip.point - origin);
        if (!snap && !typed())
            return std::nullopt;
        const Vec2 to = snap ? panel.toPlace(snap->point) : anchor();
        const QString readout = slides() ? slideTo(to) : resizeTo(to);
        QJsonObject arguments = m_shown.arguments();
        arguments.remove("normal");
        arguments.insert("entity", m_name);
        return Edit{"csg.move_opening", arguments, readout};
    }

    /// A drag that is mostly along one axis keeps to it, so that a door stays on its floor.
    QString slideTo(const Vec2& to)
    {
        const Box& box = m_grip.panel.box;
        Vec3 step = tidySum(Vec3(to, 0), -Vec3(anchor(), 0));
        const int major = std::abs(step.x) >= std::abs(step.y) ? 0 : 1;
        if (typed() || std::abs(step[1 - major]) < std::max(std::abs(step[major]) / 2, 0.2))
            step[1 - major] = 0;
        if (const auto distance = typed())
            step[major] = step[major] < 0 ? -*distance : *distance;
        m_shown = m_grip.panel.between(tidySum(box.min, step), tidySum(box.max, step));
        return lengthText(glm::length(step));
    }

    QString resizeTo(const Vec2& to)
    {
        Box box = m_grip.panel.box;
        for (int axis = 0; axis < 2; ++axis) {
            const double side = m_grip.sides[axis];
            if (side == 0)
                continue;
            const double fixed = side < 0 ? box.max[axis] : box.min[axis];
            const double wanted = typed() ? tidySum(fixed, side * typed().value_or(0)) : to[axis];
            const double now = side < 0 ? m_shown.box.min[axis] : m_shown.box.max[axis];
            (side < 0 ? box.min : box.max)[axis] =
                (wanted - fixed) * side < SmallestOpening ? now : wanted;
        }
        m_shown.box = box;
        return text("%1 × %2", lengthText(box.size().x), lengthText(box.size().y));
    }

    void confirm() override
    {
        commit();
        if (!dragged())
            (void)editor().run(
                "select.set", {{"kind", "entity"}, {"items", QJsonObject{{m_name, QJsonArray()}}}});
    }

    OpeningGrip m_grip;
    Panel m_shown;
    QString m_name;
};

} // namespace

std::unique_ptr<Gesture> dragOpening(Editor& editor, const OpeningGrip& grip)
{
    return std::make_unique<DragOpening>(editor, grip);
}

std::unique_ptr<Gesture> drawOpening(Editor& editor, const Panel& start,
                                     const StandardOpening& onClick)
{
    return std::make_unique<DrawOpening>(editor, start, onClick);
}

} // namespace bw
