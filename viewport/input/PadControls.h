#pragma once

#include <array>

namespace bw {

/// A gamepad's controls as chords spell them. The place of each is its code. First come the
/// buttons, in SDL's order, then each stick's four ways, and the triggers.
inline constexpr std::array PadControlNames{"PadA",
                                            "PadB",
                                            "PadX",
                                            "PadY",
                                            "PadBack",
                                            "PadGuide",
                                            "PadStart",
                                            "PadLeftStick",
                                            "PadRightStick",
                                            "PadLeftBumper",
                                            "PadRightBumper",
                                            "PadUp",
                                            "PadDown",
                                            "PadLeft",
                                            "PadRight",
                                            "PadLeftStickLeft",
                                            "PadLeftStickRight",
                                            "PadLeftStickUp",
                                            "PadLeftStickDown",
                                            "PadRightStickLeft",
                                            "PadRightStickRight",
                                            "PadRightStickUp",
                                            "PadRightStickDown",
                                            "PadLeftTrigger",
                                            "PadRightTrigger"};
inline constexpr int PadButtonCount = 15;
inline constexpr int PadStickWays = 8;

} // namespace bw
