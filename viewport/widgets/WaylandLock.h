#pragma once

#include "viewport/widgets/PointerLock.h"

namespace bw {

/// Wayland lets no program place the cursor. It holds it still, and reports the mouse's own travel.
[[nodiscard]] PointerLocker waylandLockerFor(QWidget& widget, const TravelListener& travelled);

} // namespace bw
