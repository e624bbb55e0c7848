#include "viewport/tools/draw/FootprintGesture.h"

#include "core/commands/registry/Json.h"
#include "core/document/SceneSettings.h"
#include "core/math/Rounding.h"
#include "core/shapes/BuildShape.h"
#include "viewport/tools/measure/DimensionLines.h"

namespace bw {
namespace {

/// A footprint that is dragged along a line is this broad, in metres, as a wall is.
constexpr double BreadthOfALine = 0.25;
constexpr double DepthOfALadder = 0.1;
constexpr double WidthOfALadder = 0.5;
/// Width, depth and height.
constexpr int TypedSizes = 3;

} // namespace

FootprintGesture::FootprintGesture(const ToolContext& context, const ShapeKind& kind,
                                   const Snap& start, DrawSettings settings)
    : DrawGesture(context, kind, start, std::move(settings)), m_firstPlane(plane()),
      m_pointed(plane().start()), m_corner(m_pointed)
{
    nextStage(Ends::OnRelease, Quantity::Length, TypedSizes);
}

/// The foot of a wall is on the floor too, so only the way of the drag tells which is meant.
void FootprintGesture::chooseWallOrFloor()
{
    constexpr double Foot = 0.3;
    constexpr double Reach = 2;
    const Vec3 start = m_firstPlane.toWorld(m_firstPlane.start());
    auto wall = context().snapping.point(SnapSettings{.grid = 0});
    if (!wall || wall->entity == EntityId::None)
        return;
    const double gap = glm::dot(start - wall->point, wall->normal);
    if (wall->point.y <= start.y + Foot) {
        drawOn(m_firstPlane);
    } else if (std::abs(wall->normal.y) < 1e-9 && gap >= -Foot && gap <= Reach) {
        wall->point = tidySum(start, -gap * wall->normal);
        drawOn(DrawPlane(context(), *wall, kind()));
    }
}

void FootprintGesture::followFootprint()
{
    const bool ladder = QString(kind().name) == "ladder";
    if (ladder && m_firstPlane.normal() == m_firstPlane.sky())
        chooseWallOrFloor();
    m_pointed = plane().pointed(context()).value_or(m_pointed);
    const Vec3& start = plane().start();
    const Vec3 run = tidySum(m_pointed, -start);
    const bool square = context().input.holds(action::Add);
    m_corner = m_pointed;
    for (int field = 0; field < 2; ++field) {
        const int axis = plane().across()[field];
        const double side = run[axis] < 0 ? -1 : 1;
        if (const auto size = typed(field))
            m_corner[axis] = tidySum(start[axis], side * *size);
        else if (square)
            m_corner[axis] = tidySum(start[axis], side * typed(0).value_or(largestMagnitude(run)));
    }
    if (m_corner == start)
        return;
    const double ladderBreadth =
        plane().normal() == plane().sky() ? DepthOfALadder : WidthOfALadder;
    const double lineBreadth = ladder ? ladderBreadth : BreadthOfALine;
    double breadth = Infinity;
    for (const int axis : plane().across()) {
        if (std::abs(m_corner[axis] - start[axis]) < MinShapeSize)
            m_corner[axis] = tidySum(start[axis], lineBreadth);
        breadth = std::min(breadth, std::abs(tidySum(m_corner[axis], -start[axis])));
    }
    m_height = kind().flat ? 0 : typed(2).value_or(usualHeight(breadth));
}

Box FootprintGesture::box() const
{
    Vec3 far = m_corner;
    const int axis = axisOf(plane().normal());
    far[axis] = tidySum(far[axis], vectorOf(plane().normal())[axis] * m_height);
    return {glm::min(plane().start(), far), glm::max(plane().start(), far)};
}

Direction FootprintGesture::up() const
{
    return standsUpright(kind()) || kind().parameters.empty() ? plane().sky() : plane().normal();
}

Direction FootprintGesture::forward() const
{
    const QString name = kind().name;
    const bool opens = name == "arch" || name == "door_frame" || name == "ladder";
    const bool rises = name.endsWith("stairs") || name.endsWith("ramp") || name == "roof";
    Vec3 run = m_corner - plane().start();
    run[axisOf(up())] = 0;
    if (rises)
        return directionOf(run);
    if (opens && axisOf(up()) != axisOf(plane().normal()))
        return plane().normal();
    if (opens)
        return directionOf(glm::abs(glm::cross(run, vectorOf(up()))));
    return axisOf(up()) == 2 ? Direction::PlusY : Direction::PlusZ;
}

std::optional<EditGesture::Edit> FootprintGesture::edit(const Pointer& pointer)
{
    if (raising())
        m_height = pulledHeight(pointer);
    else
        followFootprint();
    if (m_corner == plane().start())
        return Edit{};

    const Box filled = box();
    QStringList sizes;
    for (const int axis : plane().across())
        sizes.append(lengthText(filled.size()[axis]));
    const QString footprint = sizes.join(" × ");
    return adding({{"min", toJson(filled.min)},
                   {"max", toJson(filled.max)},
                   {"up", nameOf(up())},
                   {"forward", nameOf(forward())}},
                  kind().flat ? footprint : text("%1, %2 high", footprint, lengthText(m_height)));
}

void FootprintGesture::confirm()
{
    // A ladder on a wall has no third size worth a second stage.
    const bool hangs = QString(kind().name) == "ladder" && plane().normal() != plane().sky();
    if (m_corner == plane().start())
        nextStage(Ends::OnClick, Quantity::Length, TypedSizes);
    else if (raising() || kind().flat || typed(2) || standardHeight() || hangs)
        commit();
    else
        beginRaising(m_corner, m_height);
}

void FootprintGesture::draw(Overlay& overlay, std::size_t pane)
{
    const Vec3& start = plane().start();
    Vec3 first = start;
    Vec3 second = m_corner;
    std::swap(first[plane().across()[0]], second[plane().across()[0]]);
    const std::array corners{plane().toWorld(start), plane().toWorld(first),
                             plane().toWorld(m_corner), plane().toWorld(second)};
    overlay.loop(corners, {.ink = Ink::Preview, .size = 2});
    overlay.dot(corners[0], {.ink = Ink::Preview, .size = 8});
    if (raising())
        overlay.line(corners[2], corners[2] + plane().worldNormal() * m_height,
                     {.ink = Ink::Preview, .size = 2});
    if (m_corner != start)
        drawDimensions(overlay, context().panes.view(pane), {box(), plane().transform()},
                       context().document.scene().settings().units);
    DrawGesture::draw(overlay, pane);
}

Hints FootprintGesture::hints() const
{
    if (raising())
        return DrawGesture::hints();
    return {{action::Confirm, text("after typing width, Tab, depth, Tab, height")},
            {action::Add, text("square")},
            {action::Unsnapped, text("no snap")}};
}

} // namespace bw
