#include "viewport/input/Action.h"

#include "viewport/input/WalkActions.h"

#include <algorithm>
#include <vector>

namespace bw {

std::span<const ActionInfo> allActions()
{
    static const std::vector<ActionInfo> actions{
        {action::Use, QT_TR_NOOP("Use the tool")},
        {action::Cancel, QT_TR_NOOP("Abandon the gesture")},
        {action::Confirm, QT_TR_NOOP("Confirm the gesture"), context::Gesture},
        {action::Add, QT_TR_NOOP("Add to the selection"), "", Drive::Hold},
        {action::Remove, QT_TR_NOOP("Remove from the selection"), "", Drive::Hold},
        {action::Unsnapped, QT_TR_NOOP("Drag without snapping"), context::Gesture, Drive::Hold},
        {action::Path, QT_TR_NOOP("Click for the shortest path"), context::Clicking, Drive::Hold},
        {action::Loop, QT_TR_NOOP("Double-click a neighbour for the loop"), context::Clicking,
         Drive::Hold},
        {action::LockSnap, QT_TR_NOOP("Lock the snap"), context::Gesture},
        {action::ToMove, QT_TR_NOOP("Change a drag to a move, or a move to a slide"),
         context::Gesture},
        {action::ToRotate, QT_TR_NOOP("Change a drag to a turn"), context::Gesture},
        {action::ToScale, QT_TR_NOOP("Change a drag to a scaling"), context::Gesture},
        {action::ChooseBase, QT_TR_NOOP("Choose the base point of a move"), context::Transform},
        {action::DragExtrude, QT_TR_NOOP("Drag an extrusion"), context::Elements, Drive::Hold},
        {action::DragCopy, QT_TR_NOOP("Drag a copy"), context::Transform, Drive::Hold},
        {action::CancelTransform, QT_TR_NOOP("Abandon the transform"), context::Transform},
        {action::LockX, QT_TR_NOOP("Lock to the X axis"), context::Transform},
        {action::LockY, QT_TR_NOOP("Lock to the Y axis"), context::Transform},
        {action::LockZ, QT_TR_NOOP("Lock to the Z axis"), context::Transform},
        {action::LockYZ, QT_TR_NOOP("Lock to the YZ plane"), context::Transform},
        {action::LockXZ, QT_TR_NOOP("Lock to the XZ plane"), context::Transform},
        {action::LockXY, QT_TR_NOOP("Lock to the XY plane"), context::Transform},
        {action::BrushSize, QT_TR_NOOP("Change the brush's size"), "brush", Drive::Turn},
        {action::SoftRadius, QT_TR_NOOP("Change the radius of a soft selection"), context::Soft,
         Drive::Turn},
        {action::SculptRadius, QT_TR_NOOP("Change the terrain brush's radius"), "terrain",
         Drive::Turn},
        {action::SculptStrength, QT_TR_NOOP("Change the terrain brush's strength"), "terrain",
         Drive::Turn},
        {action::Count, QT_TR_NOOP("Change the segments or cuts of a drag"), context::Counting,
         Drive::Turn},
        {action::CutCount, QT_TR_NOOP("Change the number of loop cuts"), "loop_cut", Drive::Turn},
        {action::CentreCut, QT_TR_NOOP("Leave a loop cut in the middle"), "loop_cut"},
        {action::Each, QT_TR_NOOP("Inset each face alone, or all as one"), context::Gesture},
        {action::KeptSide, QT_TR_NOOP("Change the side that a plane cut keeps"), "plane_cut"},
        {action::TurnStamp, QT_TR_NOOP("Turn the stamp"), "stamp"},
        {action::TurnStampBack, QT_TR_NOOP("Turn the stamp back"), "stamp"},
        {action::Pull, QT_TR_NOOP("Pull the marked cells"), "cube_grid"},
        {action::Push, QT_TR_NOOP("Push the marked cells"), "cube_grid"},
        {action::Orbit, QT_TR_NOOP("Orbit"), "", Drive::Motion},
        {action::Pan, QT_TR_NOOP("Pan"), "", Drive::Motion},
        {action::Zoom, QT_TR_NOOP("Zoom"), "", Drive::Motion},
        {action::Fly, QT_TR_NOOP("Look round and fly")},
        {action::FlyForward, QT_TR_NOOP("Fly forward"), context::Flying, Drive::Press, true},
        {action::FlyBack, QT_TR_NOOP("Fly back"), context::Flying, Drive::Press, true},
        {action::FlyLeft, QT_TR_NOOP("Fly left"), context::Flying, Drive::Press, true},
        {action::FlyRight, QT_TR_NOOP("Fly right"), context::Flying, Drive::Press, true},
        {action::FlyUp, QT_TR_NOOP("Fly up"), context::Flying, Drive::Press, true},
        {action::FlyDown, QT_TR_NOOP("Fly down"), context::Flying, Drive::Press, true},
        {action::FlyFast, QT_TR_NOOP("Fly faster"), context::Flying, Drive::Hold},
        {action::FlySpeed, QT_TR_NOOP("Change the flying speed"), context::Flying, Drive::Turn},
        {action::WalkForward, QT_TR_NOOP("Walk forward"), context::Walking, Drive::Press, true},
        {action::WalkBack, QT_TR_NOOP("Walk back"), context::Walking, Drive::Press, true},
        {action::WalkLeft, QT_TR_NOOP("Walk left"), context::Walking, Drive::Press, true},
        {action::WalkRight, QT_TR_NOOP("Walk right"), context::Walking, Drive::Press, true},
        {action::LookUp, QT_TR_NOOP("Look up"), context::Walking},
        {action::LookDown, QT_TR_NOOP("Look down"), context::Walking},
        {action::LookLeft, QT_TR_NOOP("Look left"), context::Walking},
        {action::LookRight, QT_TR_NOOP("Look right"), context::Walking},
        {action::Jump, QT_TR_NOOP("Jump"), context::Walking},
        {action::Crouch, QT_TR_NOOP("Crouch"), context::Walking, Drive::Hold},
        {action::Sprint, QT_TR_NOOP("Sprint"), context::Walking, Drive::Hold},
        {action::PushFace, QT_TR_NOOP("Push the face by a grid step"), context::Walking,
         Drive::Press, true},
        {action::PullFace, QT_TR_NOOP("Pull the face by a grid step"), context::Walking,
         Drive::Press, true},
        {action::Tape, QT_TR_NOOP("Measure"), context::Walking},
        {action::StayHere, QT_TR_NOOP("Stop walking and edit from here"), context::Walking},
    };
    return actions;
}

const ActionInfo* findAction(const QString& name)
{
    const auto actions = allActions();
    const auto found = std::ranges::find_if(
        actions, [&](const ActionInfo& info) { return name == QLatin1String(info.name); });
    return found == actions.end() ? nullptr : &*found;
}

} // namespace bw
