#include "viewport/widgets/ViewportWidget.h"

#include "viewport/editor/Editor.h"
#include "viewport/editor/Presentation.h"
#include "viewport/input/UserKeymap.h"
#include "viewport/panes/Panes.h"
#include "viewport/render/Renderer.h"
#include "viewport/routing/InputRouter.h"
#include "viewport/widgets/QtInput.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QOpenGLContext>
#include <QScopedValueRollback>
#include <QTabletEvent>

namespace bw {

ViewportWidget::ViewportWidget(Editor& editor, QWidget* parent)
    : QOpenGLWidget(parent), m_editor(editor),
      m_problem(text("The viewport has no OpenGL context. It needs OpenGL 3.3.")),
      m_lockPointer(pointerLockerFor(*this, [this](const Vec2& travel) {
          if (m_lock)
              handle({.type = InputEvent::Type::Move,
                      .chord = {Control::None, 0, QGuiApplication::queryKeyboardModifiers()},
                      .amount = travel});
      }))
{
    setAccessibleName(text("Viewport"));
    setMouseTracking(true);
    setFocusPolicy(Qt::WheelFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    m_idPoll.setSingleShot(true);
    m_idPoll.setInterval(4);
    connect(&m_idPoll, &QTimer::timeout, this, [this] {
        if (currentRenderer())
            collectIds();
    });
    m_onChange = editor.changed.connect([this] {
        m_repaintDue = true;
        update();
    });
}

ViewportWidget::~ViewportWidget()
{
    if (context() != nullptr)
        context()->disconnect(this);
    releaseRenderer();
}

Result<Renderer*> ViewportWidget::currentRenderer()
{
    if (!m_renderer)
        return Error{m_problem};
    makeCurrent();
    return m_renderer.get();
}

void ViewportWidget::finishPainting()
{
    const bool due = m_repaintDue;
    // `repaint` would be put off until the display's next frame.
    QCoreApplication::sendPostedEvents(window(), QEvent::UpdateRequest);
    if (due && currentRenderer()) {
        // A window that is covered or minimised gets no paint events.
        if (m_repaintDue)
            paintGL();
        m_renderer->finish();
    }
}

void ViewportWidget::lockPointer(bool locked)
{
    m_locked = locked;
    if (locked)
        setFocus();
    if (!locked)
        m_lock.reset();
    else if (m_mouseAt && !m_lock)
        m_lock = m_lockPointer(*m_mouseAt);
}

bool ViewportWidget::send(const InputEvent& input)
{
    if (input.chord.control == Control::Button)
        m_sentButtons.setFlag(static_cast<Qt::MouseButton>(input.chord.code),
                              input.type == InputEvent::Type::Press);
    const auto sent = qtEventFrom(input, *this, m_sentButtons);
    if (!sent)
        return false;
    const QScopedValueRollback sending(m_sending, true);
    QCoreApplication::sendEvent(this, sent.get());
    return true;
}

bool ViewportWidget::event(QEvent* event)
{
    // Here, and not in the handlers for each kind, since Tab would never reach those.
    if (const auto input = inputFrom(*event)) {
        event->accept();
        handle(*input);
        return true;
    }
    switch (event->type()) {
    case QEvent::ShortcutOverride:
        event->setAccepted(wantsKey(*static_cast<QKeyEvent*>(event)));
        return true;
#if QT_CONFIG(tabletevent)
    // Qt follows each of these with a mouse event, as long as it is not accepted.
    case QEvent::TabletPress:
    case QEvent::TabletMove:
    case QEvent::TabletRelease:
        m_pressure = pressureOf(*static_cast<QTabletEvent*>(event));
        event->ignore();
        return true;
#endif
    case QEvent::FocusOut:
        m_pressure = 1;
        handle({.type = InputEvent::Type::FocusLost});
        break;
    case QEvent::Leave:
        if (!m_locked && std::exchange(m_mouseAt, std::nullopt))
            handle({.type = InputEvent::Type::Leave});
        break;
    default:
        break;
    }
    return QOpenGLWidget::event(event);
}

void ViewportWidget::handle(InputEvent input)
{
    input.pressure = m_pressure;
    if (input.at && m_sending)
        m_mouseAt.reset();
    else if (input.at)
        followDevice(input);
    m_editor.input().handle(input);
}

void ViewportWidget::followDevice(InputEvent& input)
{
    m_mouseAt = input.at;
    if (input.type == InputEvent::Type::Move)
        takeFocusUnlessTyping();
    if (!m_locked)
        return;
    // A lock that a script asked for leaves the real mouse alone until that moves in.
    lockPointer(true);
    if (input.type == InputEvent::Type::Move)
        input.amount = m_lock->travelTo(*input.at);
    input.at.reset();
}

bool ViewportWidget::wantsKey(const QKeyEvent& event) const
{
    const Chord chord = Chord::ofKey(event.key(), event.modifiers());
    const auto binds = [&](const Binding& binding) { return binding.chord == chord; };
    return m_editor.input().capturesKeys() ||
           std::ranges::any_of(m_editor.keys().keymap().bindings(), binds);
}

/// Keys go to what is under the pointer, so that they work at once after a click in a panel.
void ViewportWidget::takeFocusUnlessTyping()
{
    const QWidget* focused = QApplication::focusWidget();
    const bool typing = qobject_cast<const QLineEdit*>(focused) != nullptr ||
                        qobject_cast<const QAbstractSpinBox*>(focused) != nullptr;
    if (focused != this && !typing && isActiveWindow())
        setFocus(Qt::MouseFocusReason);
}

void ViewportWidget::resizeEvent(QResizeEvent* event)
{
    reportSize();
    QOpenGLWidget::resizeEvent(event);
}

void ViewportWidget::reportSize()
{
    const PaneSize now{{width(), height()}, devicePixelRatio()};
    if (now != m_editor.panes().size())
        m_editor.panes().resize(now);
}

void ViewportWidget::initializeGL()
{
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &ViewportWidget::releaseRenderer);
    auto renderer = Renderer::create();
    if (renderer)
        m_renderer = std::move(*renderer);
    else
        showProblem(renderer.error().message);
}

void ViewportWidget::paintGL()
{
    // A move to a display of another scale sends no resize event.
    reportSize();
    if (!m_renderer)
        return;
    m_renderer->draw(frameOf(m_editor), m_editor.panes().size().pixels());
    m_repaintDue = false;
    collectIds();
}

void ViewportWidget::collectIds()
{
    if (m_renderer->collectIds())
        m_idPoll.start();
}

void ViewportWidget::releaseRenderer()
{
    makeCurrent();
    m_renderer.reset();
    doneCurrent();
}

void ViewportWidget::showProblem(const QString& problem)
{
    m_problem = problem;
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(problem);
    label->setAlignment(Qt::AlignCenter);
    label->setWordWrap(true);
    (new QVBoxLayout(this))->addWidget(label);
}

} // namespace bw
