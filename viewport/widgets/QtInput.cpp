#include "viewport/widgets/QtInput.h"

#include <QGuiApplication>
#include <QMouseEvent>
#include <QTabletEvent>
#include <QWidget>

namespace bw {
namespace {

using Type = InputEvent::Type;

constexpr int Notch = QWheelEvent::DefaultDeltasPerStep;
/// For a trackpad that reports only angles.
constexpr double PixelsPerNotch = 40;

Vec2 toVec(const QPointF& point)
{
    return {point.x(), point.y()};
}

InputEvent pointed(Type type, Control control, const QSinglePointEvent& event)
{
    return {.type = type, .chord = {control, 0, event.modifiers()}, .at = toVec(event.position())};
}

InputEvent fromButton(Type type, const QMouseEvent& event)
{
    return {.type = type,
            .chord = Chord::ofButton(event.button(), event.modifiers()),
            .at = toVec(event.position()),
            .clicks = event.type() == QEvent::MouseButtonDblClick ? 2 : 1};
}

/// Wayland calls every mouse a trackpad, and some systems give pixels for a wheel. Only fingers
/// have phases, though. X11 has none, but there a trackpad does not turn by whole notches.
bool byTwoFingers(const QWheelEvent& event)
{
    const bool wholeNotches = event.angleDelta().manhattanLength() % Notch == 0;
    return event.phase() != Qt::NoScrollPhase ||
           (QGuiApplication::platformName() == "xcb" &&
            event.deviceType() == QInputDevice::DeviceType::TouchPad && !wholeNotches);
}

std::optional<InputEvent> fromWheel(const QWheelEvent& event)
{
    const bool fingers = byTwoFingers(event);
    InputEvent input = pointed(Type::Turn, fingers ? Control::Scroll : Control::Wheel, event);
    const Vec2 notches = toVec(event.angleDelta()) / double{Notch};
    if (fingers) {
        const QPoint pixels = event.pixelDelta();
        input.amount = pixels.isNull() ? notches * PixelsPerNotch : toVec(pixels);
    } else {
        // With Alt held, Qt reports the wheel as a sideways one.
        const bool swapped = event.modifiers().testFlag(Qt::AltModifier) && notches.y == 0;
        input.amount.y = swapped ? notches.x : notches.y;
    }
    return input.amount == Vec2(0) ? std::nullopt : std::optional(input);
}

std::optional<InputEvent> fromGesture(const QNativeGestureEvent& event)
{
    if (event.gestureType() != Qt::ZoomNativeGesture)
        return std::nullopt;
    InputEvent input = pointed(Type::Turn, Control::Pinch, event);
    input.amount.y = event.value();
    return input;
}

int placeOfKey(const QKeyEvent& event)
{
    // X11 and Wayland add 8 to the scan codes of a PC keyboard. A space is some other key.
#ifdef Q_OS_WIN
    constexpr quint32 FirstCode = 2;
#else
    constexpr quint32 FirstCode = 2 + 8;
#endif
    constexpr std::string_view Keys = "1234567890-=  QWERTYUIOP[]  ASDFGHJKL;'` \\ZXCVBNM,./";
    const quint32 at = event.nativeScanCode() - FirstCode;
    return at < Keys.size() && Keys[at] != ' ' ? Keys[at] : 0;
}

std::optional<InputEvent> fromKey(Type type, const QKeyEvent& event)
{
    if (type == Type::Release && event.isAutoRepeat())
        return std::nullopt;
    return InputEvent{.type = type,
                      .chord = Chord::ofKey(event.key(), event.modifiers()),
                      .text = event.text(),
                      .place = placeOfKey(event)};
}

QEvent::Type mouseEventType(const InputEvent& input)
{
    if (input.type == Type::Move)
        return QEvent::MouseMove;
    if (input.type == Type::Release)
        return QEvent::MouseButtonRelease;
    return input.clicks == 2 ? QEvent::MouseButtonDblClick : QEvent::MouseButtonPress;
}

} // namespace

std::optional<InputEvent> inputFrom(const QEvent& event)
{
    switch (event.type()) {
    case QEvent::MouseMove:
        return pointed(Type::Move, Control::None, static_cast<const QMouseEvent&>(event));
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        return fromButton(Type::Press, static_cast<const QMouseEvent&>(event));
    case QEvent::MouseButtonRelease:
        return fromButton(Type::Release, static_cast<const QMouseEvent&>(event));
    case QEvent::Wheel:
        return fromWheel(static_cast<const QWheelEvent&>(event));
    case QEvent::NativeGesture:
        return fromGesture(static_cast<const QNativeGestureEvent&>(event));
    case QEvent::KeyPress:
        return fromKey(Type::Press, static_cast<const QKeyEvent&>(event));
    case QEvent::KeyRelease:
        return fromKey(Type::Release, static_cast<const QKeyEvent&>(event));
    default:
        return std::nullopt;
    }
}

#if QT_CONFIG(tabletevent)
double pressureOf(const QTabletEvent& event)
{
    return event.buttons().testFlag(Qt::LeftButton) ? glm::clamp(event.pressure(), 0.0, 1.0) : 1;
}
#endif

std::unique_ptr<QEvent> qtEventFrom(const InputEvent& input, const QWidget& widget,
                                    Qt::MouseButtons held)
{
    const Chord& chord = input.chord;
    if (chord.control == Control::Key) {
        const auto type = input.type == Type::Press ? QEvent::KeyPress : QEvent::KeyRelease;
        return std::make_unique<QKeyEvent>(type, chord.code, chord.modifiers, input.text);
    }
    if (!input.at)
        return nullptr;
    const QPointF at(input.at->x, input.at->y);
    if (input.type == Type::Move || chord.control == Control::Button)
        return std::make_unique<QMouseEvent>(mouseEventType(input), at, widget.mapToGlobal(at),
                                             static_cast<Qt::MouseButton>(chord.code), held,
                                             chord.modifiers);
    const double angle = input.amount.y * Notch;
    if (chord.control != Control::Wheel || angle != glm::round(angle))
        return nullptr;
    return std::make_unique<QWheelEvent>(at, widget.mapToGlobal(at), QPoint(),
                                         QPoint(0, qRound(angle)), held, chord.modifiers,
                                         Qt::NoScrollPhase, false);
}

} // namespace bw
