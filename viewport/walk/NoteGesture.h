#pragma once

#include "viewport/tools/Tool.h"

namespace bw {

class Editor;

/// Types a note in the place where it will stand, so that a walk need not stop for a dialog.
class NoteGesture : public Gesture {
public:
    NoteGesture(Editor& editor, const Vec3& at) : m_editor(editor), m_at(at) {}

    bool type(const QString& typed) override;
    void act(const Action& action) override;
    void draw(Overlay& overlay, std::size_t pane) override;
    QString progress() override;
    Hints hints() const override;

private:
    Editor& m_editor;
    Vec3 m_at;
    QString m_words;
};

} // namespace bw
