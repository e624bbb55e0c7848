#pragma once

#include "core/base/Signal.h"

#include <QDoubleSpinBox>

namespace bw {

class Editor;

/// The section height of the active pane. Changing it turns the section on.
class SectionField : public QDoubleSpinBox {
public:
    explicit SectionField(Editor& editor);

    QValidator::State validate(QString& typed, int& position) const override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showHeight();
    void cut();

    Editor& m_editor;
    Connection m_onChange;
};

} // namespace bw
