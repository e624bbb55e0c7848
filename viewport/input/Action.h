#pragma once

#include <QString>

#include <span>

namespace bw {

/// What tools see in place of keys and buttons. Unlike a command, an action lasts while its
/// control is held, and its meaning is up to the tool.
struct Action {
    enum class Phase : std::uint8_t { Begin, End };

    QString name;
    Phase phase = Phase::Begin;
    int clicks = 1;
    /// Notches of the wheel, which only begins actions. It is 1 for a key or a button.
    double amount = 1;

    bool begins(const char* action) const { return phase == Phase::Begin && name == action; }
    bool ends(const char* action) const { return phase == Phase::End && name == action; }
};

/// Which controls can drive an action.
enum class Drive : std::uint8_t {
    /// A key or a button.
    Press,
    /// Those, or modifiers alone.
    Hold,
    /// A key or a button that is held while the pointer moves, or a wheel or a trackpad.
    Motion,
    /// A wheel or a trackpad.
    Turn,
};

/// An action that a keymap can bind.
struct ActionInfo {
    const char* name;
    /// Untranslated.
    const char* title;
    /// When it applies: always if empty, else one of `context`, or while the
    /// tool of that name is chosen. There it hides what its keys mean elsewhere.
    const char* context = "";
    Drive drive = Drive::Press;
    /// A preset's key for it is meant by its place, as W, A, S and D are, whatever is written on
    /// it.
    bool byPlace = false;
};

[[nodiscard]] std::span<const ActionInfo> allActions();
[[nodiscard]] const ActionInfo* findAction(const QString& name);

namespace context {
inline constexpr const char* Flying = "flying";
inline constexpr const char* Gesture = "gesture";
/// A gesture that has a number of segments or cuts.
inline constexpr const char* Counting = "counting";
inline constexpr const char* Transform = "transform";
inline constexpr const char* Soft = "dragging softly";
/// In these two, a modifier adds to what it means elsewhere.
inline constexpr const char* Clicking = "clicking";
inline constexpr const char* Elements = "dragging elements";
} // namespace context

namespace action {
inline constexpr const char* Use = "tool.use";
inline constexpr const char* Cancel = "tool.cancel";
inline constexpr const char* Confirm = "tool.confirm";
/// These two are modifiers: ask `InputState::holds`.
inline constexpr const char* Add = "tool.add";
inline constexpr const char* Remove = "tool.remove";
/// So are these five.
inline constexpr const char* Path = "tool.path";
inline constexpr const char* Loop = "tool.loop";
inline constexpr const char* DragExtrude = "drag.extrude";
inline constexpr const char* Unsnapped = "tool.unsnapped";
inline constexpr const char* DragCopy = "drag.copy";
inline constexpr const char* LockSnap = "tool.lock";
inline constexpr const char* ChooseBase = "drag.base";
inline constexpr const char* ToMove = "drag.to_move";
inline constexpr const char* ToRotate = "drag.to_rotate";
inline constexpr const char* ToScale = "drag.to_scale";
inline constexpr const char* CancelTransform = "drag.cancel";
inline constexpr const char* LockX = "drag.lock_x";
inline constexpr const char* LockY = "drag.lock_y";
inline constexpr const char* LockZ = "drag.lock_z";
inline constexpr const char* LockYZ = "drag.lock_yz";
inline constexpr const char* LockXZ = "drag.lock_xz";
inline constexpr const char* LockXY = "drag.lock_xy";
inline constexpr const char* BrushSize = "brush.size";
inline constexpr const char* SoftRadius = "drag.soft_radius";
inline constexpr const char* SculptRadius = "terrain.radius";
inline constexpr const char* SculptStrength = "terrain.strength";
inline constexpr const char* Count = "tool.count";
inline constexpr const char* CutCount = "loop_cut.count";
inline constexpr const char* CentreCut = "loop_cut.centre";
inline constexpr const char* Each = "drag.each";
inline constexpr const char* KeptSide = "plane_cut.side";
inline constexpr const char* TurnStamp = "stamp.turn";
inline constexpr const char* TurnStampBack = "stamp.turn_back";
inline constexpr const char* Pull = "cube_grid.pull";
inline constexpr const char* Push = "cube_grid.push";
inline constexpr const char* Orbit = "navigate.orbit";
inline constexpr const char* Pan = "navigate.pan";
inline constexpr const char* Zoom = "navigate.zoom";
inline constexpr const char* Fly = "navigate.fly";
inline constexpr const char* FlyForward = "fly.forward";
inline constexpr const char* FlyBack = "fly.back";
inline constexpr const char* FlyLeft = "fly.left";
inline constexpr const char* FlyRight = "fly.right";
inline constexpr const char* FlyUp = "fly.up";
inline constexpr const char* FlyDown = "fly.down";
inline constexpr const char* FlyFast = "fly.fast";
inline constexpr const char* FlySpeed = "fly.speed";
} // namespace action

} // namespace bw
