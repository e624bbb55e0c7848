#pragma once

namespace bw {

namespace context {
inline constexpr const char* Walking = "walking";
} // namespace context

namespace action {
inline constexpr const char* WalkForward = "player.forward";
inline constexpr const char* WalkBack = "player.back";
inline constexpr const char* WalkLeft = "player.left";
inline constexpr const char* WalkRight = "player.right";
inline constexpr const char* LookUp = "player.look_up";
inline constexpr const char* LookDown = "player.look_down";
inline constexpr const char* LookLeft = "player.look_left";
inline constexpr const char* LookRight = "player.look_right";
inline constexpr const char* Jump = "player.jump";
inline constexpr const char* Crouch = "player.crouch";
inline constexpr const char* Sprint = "player.sprint";
inline constexpr const char* PushFace = "player.push";
inline constexpr const char* PullFace = "player.pull";
inline constexpr const char* Tape = "player.measure";
inline constexpr const char* StayHere = "player.stay";
} // namespace action

} // namespace bw
