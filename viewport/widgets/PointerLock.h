#pragma once

#include "core/math/Vectors.h"

#include <QtGlobal>

#include <functional>
#include <memory>

class QWidget;

namespace bw {

/// For as long as it lives, hides the cursor and keeps it inside a widget, so that the mouse can
/// travel without end. The cursor is then back where it was.
class PointerLock {
public:
    PointerLock() = default;
    virtual ~PointerLock() = default;
    Q_DISABLE_COPY_MOVE(PointerLock)

    /// How far the device has moved, given where its latest event puts it.
    virtual Vec2 travelTo(const Vec2& at) = 0;
};

/// Locks a pointer that is at this place in the widget.
using PointerLocker = std::function<std::unique_ptr<PointerLock>(const Vec2&)>;
/// Hears of the travel of a locked mouse, where the system sends no events for it.
using TravelListener = std::function<void(const Vec2&)>;

[[nodiscard]] PointerLocker pointerLockerFor(QWidget& widget, const TravelListener& travelled);

} // namespace bw
