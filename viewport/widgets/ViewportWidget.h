#pragma once

#include "core/base/Signal.h"
#include "viewport/input/InputEvent.h"

#include "viewport/widgets/PointerLock.h"
#include <QOpenGLWidget>
#include <QTimer>

namespace bw {

class Editor;
class Renderer;

/// Shows all panes, and translates Qt's events for the editor. It decides nothing.
class ViewportWidget : public QOpenGLWidget {
public:
    explicit ViewportWidget(Editor& editor, QWidget* parent = nullptr);
    ~ViewportWidget() override;
    Q_DISABLE_COPY_MOVE(ViewportWidget)

    /// Null until the widget is first shown, and if OpenGL cannot draw the viewport.
    Renderer* renderer() const { return m_renderer.get(); }
    /// The same with its context made current, or why there is none.
    Result<Renderer*> currentRenderer();
    /// Paints now, if a repaint is due, and waits for the GPU.
    void finishPainting();

    void lockPointer(bool locked);
    /// Sends a script's event to this widget as a Qt event. False if Qt has none for it.
    bool send(const InputEvent& input);
    /// Whether the event being handled comes from `send`.
    bool sending() const { return m_sending; }

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void initializeGL() override;
    void paintGL() override;

private:
    void handle(InputEvent input);
    void followDevice(InputEvent& input);
    bool wantsKey(const QKeyEvent& event) const;
    void takeFocusUnlessTyping();
    void reportSize();
    void collectIds();
    void releaseRenderer();
    void showProblem(const QString& problem);

    Editor& m_editor;
    std::unique_ptr<Renderer> m_renderer;
    QString m_problem;
    QTimer m_idPoll;
    PointerLocker m_lockPointer;
    std::unique_ptr<PointerLock> m_lock;
    bool m_locked = false;
    /// Where the real mouse is. Empty while it is outside, or a script has the pointer.
    std::optional<Vec2> m_mouseAt;
    Qt::MouseButtons m_sentButtons;
    /// Of a pen that is down, and else 1.
    double m_pressure = 1;
    bool m_sending = false;
    bool m_repaintDue = true;
    Connection m_onChange;
};

} // namespace bw
