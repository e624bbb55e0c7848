#include "viewport/tools/opening/OpeningGestures.h"

#include "core/document/Twins.h"
#include "core/math/Rounding.h"
#include "viewport/tools/EditGesture.h"

namespace bw {
namespace {

constexpr double SmallestOpening = 1e-3;

class DrawOpening : public EditGesture {
public:
    DrawOpening(const ToolContext& owner, const Wall& wall, const Vec2& start,
                StandardOpening onClick)
        : EditGesture(owner, Ends::OnRelease), m_wall(wall), m_start(start),
          m_shown(wall.face.between(start, start)), m_onClick(std::move(onClick))
    {
        nextStage(Ends::OnRelease, Quantity::Length, 2);
        if (wall.top)
            m_start.y = m_onClick.panel.box.min.y;
    }

    void draw(Overlay& overlay, std::size_t pane) override
    {
        showOpening(overlay, dragged() ? m_shown : m_onClick.panel, m_wall.top, Ink::Preview);
        EditGesture::draw(overlay, pane);
    }

private:
    std::optional<Edit> edit(const Pointer&) override
    {
        const Vec2 from = m_start;
        Vec2 to = placeAtPointer(context(), m_wall.face, m_wall.top, from, {}).value_or(from);
        if (m_wall.top)
            to.y = m_onClick.panel.box.max.y;
        for (int axis = 0; axis < 2; ++axis)
            if (const auto length = typed(axis))
                to[axis] = tidySum(from[axis], to[axis] < from[axis] ? -*length : *length);
        m_shown = m_wall.face.between(from, m_wall.nearestTo(to));
        const Vec3 size = m_shown.box.size();
        const QString readout = text("%1 × %2", lengthText(size.x), lengthText(size.y));
        if (std::min(size.x, size.y) < SmallestOpening)
            return Edit{.readout = readout};
        QJsonObject arguments = cutArguments(context(), m_shown);
        if (m_wall.top || context().tools.option("kind") == "window")
            arguments.insert("kind", m_onClick.kind);
        return Edit{"csg.opening", arguments, readout};
    }

    void confirm() override
    {
        commit();
        if (dragged())
            return;
        QJsonObject arguments = cutArguments(context(), m_onClick.panel);
        arguments.insert("kind", m_onClick.kind);
        (void)context().shell.run("csg.opening", arguments);
    }

    Wall m_wall;
    Vec2 m_start;
    SurfaceRect m_shown;
    StandardOpening m_onClick;
};

Selection twinsSelected(const ToolContext& context, EntityId opening)
{
    const Scene& scene = context.document.scene();
    return Selection::ofEntities(twinsOf(scene, scene.entity(opening)));
}

class DragOpening : public EditGesture {
public:
    DragOpening(const ToolContext& owner, const OpeningGrip& grip)
        : EditGesture(owner, Ends::OnRelease, Quantity::Length, twinsSelected(owner, grip.opening)),
          m_grip(grip), m_shown(grip.panel),
          m_room(roomFor(owner.document.index(), owner.document.scene().entity(grip.opening),
                         grip.panel)),
          m_name(owner.document.scene().entity(grip.opening).name)
    {}

    void draw(Overlay& overlay, std::size_t pane) override
    {
        showOpening(overlay, m_shown, m_grip.top, Ink::Preview, m_grip.sides);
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
        const auto place =
            placeAtPointer(context(), m_grip.panel, m_grip.top, anchor(), m_grip.point);
        if (!place && !typed())
            return std::nullopt;
        const Vec2 to = place.value_or(anchor());
        const QString readout = slides() ? slideTo(to) : resizeTo(to);
        QJsonObject arguments = cutArguments(context(), m_shown);
        arguments.remove("normal");
        arguments.insert("entity", m_name);
        if (m_grip.copy)
            arguments.insert("copy", *m_grip.copy);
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
        step = glm::clamp(step, m_room.min - box.min, m_room.max - box.max);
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
            const double wanted =
                std::clamp(typed() ? tidySum(fixed, side * typed().value_or(0)) : to[axis],
                           m_room.min[axis], m_room.max[axis]);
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
            (void)context().shell.run(
                "select.set", {{"kind", "entity"}, {"items", QJsonObject{{m_name, QJsonArray()}}}});
    }

    OpeningGrip m_grip;
    SurfaceRect m_shown;
    Box m_room;
    QString m_name;
};

} // namespace

void showOpening(Overlay& overlay, const SurfaceRect& opening,
                 const std::optional<SurfaceRect>& top, Ink ink, const glm::ivec2& sides)
{
    opening.draw(overlay, ink);
    if (!top)
        return opening.drawGrip(overlay, sides);
    const SurfaceRect plan =
        top->between({opening.box.min.x, top->box.min.y}, {opening.box.max.x, top->box.max.y});
    plan.draw(overlay, ink);
    plan.drawGrip(overlay, sides);
}

std::optional<Vec2> placeAtPointer(const ToolContext& context, const SurfaceRect& face,
                                   const std::optional<SurfaceRect>& top, const Vec2& anchor,
                                   const std::optional<Vec3>& held)
{
    Snapping& snapping = context.snapping;
    // The grid does not run along a slanted wall, so there steps count from the start of the face.
    const bool slanted =
        std::abs(face.normal().y) < 0.5 && !context.workPlane.grid().hasAxis(Vec3(face.frame[0]));
    const auto stepped = [&](double along) {
        const double start = slanted ? face.box.min.x : 0;
        return tidySum(start, snapping.length(along - start));
    };
    if (!top) {
        const Vec3 origin = face.toWorld(anchor);
        const Vec3 grab = held.value_or(origin) - origin;
        auto snap = snapping.onPlane(origin, face.normal(), grab);
        if (!snap)
            return std::nullopt;
        const auto pointer = context.pointing.pointer();
        const auto met = pointer ? face.metBy(pointer->ray) : std::nullopt;
        Vec2 place = face.toPlace(snap->point);
        if (slanted && met && snap->caught == Caught::Grid && !snapping.settings().relative) {
            const double free = face.toPlace(pointer->ray.at(*met) - grab).x;
            // The far end of the wall lies between two steps, and must be reached too.
            const bool atEnd =
                !held && std::abs(free - face.box.max.x) < std::abs(free - stepped(free));
            place.x = atEnd ? face.box.max.x : stepped(free);
            snap->point = snap->feature = face.toWorld(place);
            std::ignore = snapping.marked(*snap);
        }
        return place;
    }
    // Along a turned wall steps count from the origin, so that is put on the wall's own grid.
    const double from = held || snapping.settings().relative ? anchor.x : stepped(anchor.x);
    const Vec3 origin = top->toWorld({from, held ? top->toPlace(*held).y : top->box.centre().y});
    const Vec3 along = glm::normalize(Vec3(face.frame[0]));
    const auto snap =
        snapping.along(origin, along, glm::dot(held.value_or(origin) - origin, along));
    return snap ? std::optional(Vec2(face.toPlace(snap->point).x, anchor.y)) : std::nullopt;
}

std::unique_ptr<Gesture> dragOpening(const ToolContext& context, const OpeningGrip& grip)
{
    return std::make_unique<DragOpening>(context, grip);
}

std::unique_ptr<Gesture> drawOpening(const ToolContext& context, const Wall& wall,
                                     const Vec2& start, const StandardOpening& onClick)
{
    return std::make_unique<DrawOpening>(context, wall, start, onClick);
}

} // namespace bw
