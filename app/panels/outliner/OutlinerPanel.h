#pragma once

#include <QWidget>

class QLineEdit;

namespace bw {

class Editor;
class OutlinerView;

/// The scene's entities as a tree, with a search by name.
class OutlinerPanel : public QWidget {
public:
    explicit OutlinerPanel(Editor& editor);

    QLineEdit& search() const { return *m_search; }
    OutlinerView& view() const { return *m_view; }
    QSize sizeHint() const override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QLineEdit* m_search;
    OutlinerView* m_view;
};

} // namespace bw
