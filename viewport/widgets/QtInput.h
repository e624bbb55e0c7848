#pragma once

#include "viewport/input/InputEvent.h"

#include <memory>

class QEvent;
class QTabletEvent;
class QWidget;

namespace bw {

/// What a mouse, wheel, trackpad or key event means to the editor; empty for any other event.
/// A pen arrives as a mouse, since Qt converts the tablet events that nobody takes.
[[nodiscard]] std::optional<InputEvent> inputFrom(const QEvent& event);

/// The reverse: the event that a device would send to `widget`, with `held` down afterwards.
/// Null for what no mouse or keyboard can send exactly.
[[nodiscard]] std::unique_ptr<QEvent> qtEventFrom(const InputEvent& input, const QWidget& widget,
                                                  Qt::MouseButtons held);

/// 1 while the pen is lifted, so that a mouse which takes over has its full effect.
[[nodiscard]] double pressureOf(const QTabletEvent& event);

} // namespace bw
