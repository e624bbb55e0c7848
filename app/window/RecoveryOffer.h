#pragma once

class QWidget;

namespace bw {

class Actions;

/// If an editor died with unsaved work, asks whether to bring back the newest. It does not wait.
void offerLeftWork(QWidget& window, Actions& actions);

} // namespace bw
