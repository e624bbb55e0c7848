#pragma once

#include "app/actions/Actions.h"
#include "app/window/MainWindow.h"
#include "tests/support/Suite.h"
#include "viewport/editor/Editor.h"
#include "viewport/widgets/ViewportWidget.h"

#include <QTemporaryDir>

// On Windows, OpenGL brings these as macros.
#undef near
#undef far

namespace bw {

/// The real main window, shown. Mouse and keys enter where the window system's do.
class WindowRig {
public:
    /// A script's window has a pane of 800 by 600.
    explicit WindowRig(Driver driver = Driver::Script);

    /// Removes the layout, the recent files and the keymap that earlier tests left.
    static void forgetSettings();

    /// Ends the test run if the command fails.
    QJsonObject run(const QString& command, const QJsonObject& arguments = {});
    void addBox(const QString& name, const Vec3& min, const Vec3& max);
    /// Cube A from -1 to 1, B to its right and the smaller C behind it, with nothing selected.
    /// The view is along -Z at 100 pixels a metre, with the origin at (400, 300).
    void addThreeBoxes();

    // Points are in the viewport.
    void move(const QPoint& to);
    void press(const QPoint& at, Qt::MouseButton button = Qt::LeftButton,
               Qt::KeyboardModifiers modifiers = {});
    void release(const QPoint& at, Qt::MouseButton button = Qt::LeftButton,
                 Qt::KeyboardModifiers modifiers = {});
    void click(const QPoint& at, Qt::MouseButton button = Qt::LeftButton,
               Qt::KeyboardModifiers modifiers = {});
    void drag(const QPoint& from, const QPoint& to, Qt::MouseButton button = Qt::LeftButton);
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Lets the window do what it has put off, and repaint.
    void settle();

    /// "A", "A, face 3", or nothing.
    QString hovered();
    QStringList selected() const;
    QAction* action(const QString& command, const QJsonObject& arguments = {});
    /// The one of the window's dialogs or menus of this type that is showing, or null.
    template <class Widget>
    Widget* showing(const QString& name = {})
    {
        for (QWidget* widget : window.findChildren<QWidget*>(name))
            if (auto* found = dynamic_cast<Widget*>(widget); found && found->isVisible())
                return found;
        return nullptr;
    }

    QTemporaryDir folder;
    Editor editor;
    MainWindow window;

private:
    QPoint inWindow(const QPoint& point) const;
};

void writeFile(const QString& path, const QByteArray& bytes);
[[nodiscard]] QByteArray contentsOf(const QString& path);

} // namespace bw
