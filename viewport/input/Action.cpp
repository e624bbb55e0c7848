#include "viewport/input/Action.h"

#include "viewport/input/WalkActions.h"

#include <algorithm>
#include <vector>

namespace bw {

std::span<const ActionInfo> allActions()
{
    static const std::vector<ActionInfo> actions{
        {action::Use, "Use the tool"},
        {action::Cancel, "Abandon the gesture"},
        {action::Confirm, "Confirm the gesture", context::Gesture},
        {action::Add, "Add to the selection", "", Drive::Hold},
        {action::Remove, "Remove from the selection", "", Drive::Hold},
        {action::Unsnapped, "Drag without snapping", context::Gesture, Drive::Hold},
        {action::DragCopy, "Drag a copy", context::Transform, Drive::Hold},
        {action::CancelTransform, "Abandon the transform", context::Transform},
        {action::LockX, "Lock to the X axis", context::Transform},
        {action::LockY, "Lock to the Y axis", context::Transform},
        {action::LockZ, "Lock to the Z axis", context::Transform},
        {action::LockYZ, "Lock to the YZ plane", context::Transform},
        {action::LockXZ, "Lock to the XZ plane", context::Transform},
        {action::LockXY, "Lock to the XY plane", context::Transform},
        {action::BrushSize, "Change the brush's size", "brush", Drive::Turn},
        {action::Count, "Change the segments or cuts of a drag", context::Counting, Drive::Turn},
        {action::CutCount, "Change the number of loop cuts", "loop_cut", Drive::Turn},
        {action::KeptSide, "Change the side that a plane cut keeps", "plane_cut"},
        {action::Pull, "Pull the marked cells", "cube_grid"},
        {action::Push, "Push the marked cells", "cube_grid"},
        {action::Orbit, "Orbit", "", Drive::Motion},
        {action::Pan, "Pan", "", Drive::Motion},
        {action::Zoom, "Zoom", "", Drive::Motion},
        {action::Fly, "Look round and fly"},
        {action::FlyForward, "Fly forward", context::Flying},
        {action::FlyBack, "Fly back", context::Flying},
        {action::FlyLeft, "Fly left", context::Flying},
        {action::FlyRight, "Fly right", context::Flying},
        {action::FlyUp, "Fly up", context::Flying},
        {action::FlyDown, "Fly down", context::Flying},
        {action::FlyFast, "Fly faster", context::Flying, Drive::Hold},
        {action::FlySpeed, "Change the flying speed", context::Flying, Drive::Turn},
        {action::WalkForward, "Walk forward", context::Walking},
        {action::WalkBack, "Walk back", context::Walking},
        {action::WalkLeft, "Walk left", context::Walking},
        {action::WalkRight, "Walk right", context::Walking},
        {action::LookUp, "Look up", context::Walking},
        {action::LookDown, "Look down", context::Walking},
        {action::LookLeft, "Look left", context::Walking},
        {action::LookRight, "Look right", context::Walking},
        {action::Jump, "Jump", context::Walking},
        {action::Crouch, "Crouch", context::Walking, Drive::Hold},
        {action::Sprint, "Sprint", context::Walking, Drive::Hold},
        {action::PushFace, "Push the face by a grid step", context::Walking},
        {action::PullFace, "Pull the face by a grid step", context::Walking},
        {action::Tape, "Measure", context::Walking},
        {action::StayHere, "Stop walking and edit from here", context::Walking},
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
