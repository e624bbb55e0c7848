#pragma once

#include "core/math/Box.h"
#include "viewport/editor/Editor.h"

namespace bw {

/// An editor with no window, driven as a script drives it. Arguments are the inside of a JSON
/// object, with ' for ".
class EditorRig {
public:
    /// With the default keymap, whatever an earlier test saved.
    EditorRig();

    Editor& editor() { return *m_editor; }
    const Selection& selection() const { return m_editor->document().selection(); }

    /// Fails the test if the command fails.
    QJsonObject run(const QString& command, const QString& arguments = {});
    /// Empty if the command succeeds.
    QString errorOf(const QString& command, const QString& arguments = {});

    void addBox(const QString& name, const Box& box);
    /// "A", from (-1, -1, -1) to (1, 1, 1).
    void addCube();
    /// A square of `side` by `side` unit quads that faces +Z, round the origin.
    void addGrid(const QString& name, Index side);
    void mode(const QString& name);

    /// Along -Z at 100 pixels a metre, with the origin at (400, 300).
    void ortho();
    /// From (0, 0, 5) at the origin, with a vertical field of view of 90 degrees.
    void persp();
    Vec2 pixelOf(const Vec3& point) const;

    /// Each returns the hover, as `hover` does.
    QString move(const Vec2& at, const QString& more = {});
    QString press(const Vec2& at, const QString& more = {});
    QString release(const Vec2& at, const QString& more = {});
    void click(const Vec2& at, const QString& more = {});
    void drag(const std::vector<Vec2>& path, const QString& more = {});
    void key(const QString& keys);

    /// "A", "A, face 5", or nothing.
    QString hover();
    /// The names of the entities that hold the selection, joined by spaces.
    QString selectedNames() const;

private:
    QString point(const QString& command, const Vec2& at, const QString& more);

    std::unique_ptr<Editor> m_editor;
};

} // namespace bw
