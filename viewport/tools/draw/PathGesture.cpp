#include "viewport/tools/draw/PathGesture.h"

#include "core/commands/entities/ShapeArguments.h"
#include "core/commands/registry/Json.h"
#include "core/document/SceneSettings.h"
#include "core/math/Rounding.h"
#include "core/shapes/ReviseShape.h"
#include "viewport/tools/measure/DimensionLines.h"

namespace bw {
namespace {

bool pointsAt(const View& view, const Pointer& pointer, const Vec3& world)
{
    const auto pixel = Projector(view).project(world);
    return pixel && glm::distance(view.size.toLogical(*pixel).xy, pointer.at.xy) < DefaultTolerance;
}

} // namespace

PathGesture::PathGesture(const ToolContext& context, const ShapeKind& kind, const Snap& start,
                         DrawSettings settings)
    : DrawGesture(context, kind, start, std::move(settings)), m_corners{plane().start()},
      m_next(plane().start()), m_height(usualHeight(0))
{}

void PathGesture::act(const Action& action)
{
    // Return takes a typed length, and with none it ends the path.
    if (!raising() && action.begins(action::Confirm) && m_characters == 0)
        endPath();
    else
        DrawGesture::act(action);
}

bool PathGesture::type(const QString& text)
{
    if (!raising() && text == "\b" && m_characters == 0) {
        if (m_corners.size() > 1)
            m_corners.pop_back();
        m_rest.reset();
        update();
        return true;
    }
    const bool taken = DrawGesture::type(text);
    if (taken && text != "\t")
        m_characters += text == "\b" ? -1 : 1;
    return taken;
}

Vec3 PathGesture::pointedCorner() const
{
    if (!kind().rises || plane().normal() != plane().sky())
        return plane().pointed(context(), m_corners.back()).value_or(m_next);
    const Vec3 last = plane().toWorld(m_corners.back());
    auto snap = floorPoint(context(), last);
    if (!snap)
        snap = context().snapping.onPlane(last, plane().worldNormal(), Vec3(0), last);
    return snap ? plane().toLocal(snap->point) : m_next;
}

Vec3 PathGesture::nextCorner(const Pointer& pointer) const
{
    const Vec3 pointed = pointedCorner();
    if (const auto length = typed()) {
        const std::array<int, 2> axes = plane().across();
        const Vec3 run = pointed - m_corners.back();
        const Vec2 heading =
            unitAt(context().snapping.angle(glm::degrees(std::atan2(run[axes[1]], run[axes[0]]))));
        Vec3 leg(0);
        leg[axes[0]] = heading.x * *length;
        leg[axes[1]] = heading.y * *length;
        return tidySum(m_corners.back(), leg);
    }
    const View& view = context().panes.view(pointer.pane);
    if (m_corners.size() > 2 && pointsAt(view, pointer, plane().toWorld(m_corners.front())))
        return m_corners.front();
    return pointed;
}

std::vector<Vec3> PathGesture::shownPath() const
{
    std::vector<Vec3> path = m_corners;
    if (!raising() && m_next != path.back())
        path.push_back(m_next);
    return path;
}

std::optional<EditGesture::Edit> PathGesture::edit(const Pointer& pointer)
{
    if (typed() || (m_rest && glm::distance(*m_rest, pointer.at.xy) >= DriftBetweenClicks))
        m_rest.reset();
    // From a new corner the same place may snap otherwise, which would make a stub of a leg.
    if (raising())
        m_height = pulledHeight(pointer);
    else
        m_next = m_rest ? m_corners.back() : nextCorner(pointer);
    const QString readout =
        lengthText(raising() ? m_height : glm::distance(m_corners.back(), m_next));
    // An outline crosses itself often on its way, and would hide the corners still to be clicked.
    const std::vector<Vec3> path = shownPath();
    if (path.size() < kind().fewestPoints || (!raising() && kind().fewestPoints > 2))
        return Edit{.readout = readout};

    return adding(argumentsFor(path), readout);
}

QJsonObject PathGesture::argumentsFor(const std::vector<Vec3>& path) const
{
    const bool sinks = m_height < 0 && !kind().rises;
    QJsonArray points;
    for (const Vec3& corner : path)
        points.append(
            toJson(sinks ? tidySum(corner, vectorOf(plane().normal()) * m_height) : corner));
    QJsonObject arguments{{"points", points},
                          {"up", nameOf(kind().rises ? plane().sky() : plane().normal())}};
    if (hasHeight())
        arguments.insert("height", std::abs(m_height));
    return arguments;
}

bool PathGesture::hasHeight() const
{
    return !kind().rises || kind().findParameter("height") != nullptr;
}

bool PathGesture::builds(const std::vector<Vec3>& path) const
{
    QJsonObject arguments = argumentsFor(path);
    // Another tool may draw with this gesture, and have settings that no shape has.
    const std::vector<Argument> accepted = shapeArguments();
    for (const Argument& argument : accepted)
        if (settings().contains(argument.name) &&
            (argument.name == "profile" || kind().findParameter(argument.name) != nullptr))
            arguments.insert(argument.name, settings()[argument.name]);
    const auto given = Arguments::checked(accepted, arguments);
    const auto shape =
        given ? reviseShape({.kind = kind().name}, shapeRequestFrom(*given, Box())) : given.error();
    if (!shape)
        context().shell.said.notify({shape.error().message, true});
    return static_cast<bool>(shape);
}

void PathGesture::confirm()
{
    if (raising())
        return commit();
    const bool released = std::exchange(m_firstPress, false) && m_characters == 0;
    const bool moved = m_next != m_corners.back();
    if (moved)
        addCorner();
    m_characters = 0;
    nextStage(Ends::OnClick);

    const bool closed = m_corners.size() > 3 && m_corners.back() == m_corners.front();
    // One drag makes a straight wall, and a second click in one place ends any path.
    if (closed || (released ? m_corners.size() >= kind().fewestPoints : !moved))
        endPath();
}

void PathGesture::addCorner()
{
    const bool judged = kind().fewestPoints == 2 || m_next == m_corners.front();
    if (judged && !builds(shownPath()))
        return;
    m_corners.push_back(m_next);
    if (const auto pointer = context().pointing.pointer(); pointer && !typed())
        m_rest = pointer->at.xy;
}

void PathGesture::endPath()
{
    if (!builds(m_corners))
        return;
    if (hasHeight())
        return beginRaising(m_corners.back(), m_height);
    show(adding(argumentsFor(m_corners), {}));
    commit();
}

void PathGesture::draw(Overlay& overlay, std::size_t pane)
{
    std::vector<Vec3> path = shownPath();
    for (Vec3& corner : path)
        corner = plane().toWorld(corner);
    overlay.path(path, {.ink = Ink::Preview, .size = 2});
    if (kind().fewestPoints > 2)
        overlay.line(path.back(), path.front(), {.ink = Ink::Preview, .size = 1, .dashed = true});
    for (const Vec3& corner : path)
        overlay.dot(corner, {.ink = Ink::Preview, .size = 8});
    if (raising())
        overlay.line(path.back(), path.back() + plane().worldNormal() * m_height,
                     {.ink = Ink::Preview, .size = 2});
    else
        drawLegsAndAngles(overlay, context().panes.view(pane),
                          std::span(path).last(std::min<std::size_t>(path.size(), 3)),
                          context().document.scene().settings().units);
    DrawGesture::draw(overlay, pane);
}

Hints PathGesture::hints() const
{
    if (raising())
        return DrawGesture::hints();
    return {{action::Use, text("next corner, or type a length; Backspace takes one back")},
            {action::Confirm, text("end the path")},
            {action::Unsnapped, text("no snap")}};
}

} // namespace bw
