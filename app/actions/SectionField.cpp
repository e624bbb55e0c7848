#include "app/actions/SectionField.h"

#include "viewport/editor/Editor.h"
#include "viewport/navigation/Panes.h"

#include <QKeyEvent>

namespace bw {

SectionField::SectionField(Editor& editor) : m_editor(editor)
{
    constexpr double AboveDoors = 2.5;
    constexpr double Highest = 99'999;

    setToolTip(bw::text("Section height of the active pane"));
    setAccessibleName(toolTip());
    setLocale(QLocale::c());
    setRange(-Highest, Highest);
    setSingleStep(0.25);
    setSuffix(" m");
    setValue(AboveDoors);
    setKeyboardTracking(false);
    setFocusPolicy(Qt::ClickFocus);
    setFixedWidth(fontMetrics().horizontalAdvance("-000.00 m") + 30);
    connect(this, &QDoubleSpinBox::valueChanged, this, &SectionField::cut);
    m_onChange = editor.panes().changed.connect([this] { showHeight(); });
}

QValidator::State SectionField::validate(QString& typed, int& position) const
{
    return QDoubleSpinBox::validate(typed.replace(',', '.'), position);
}

void SectionField::keyPressEvent(QKeyEvent* event)
{
    QDoubleSpinBox::keyPressEvent(event);
    const bool entered = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (entered)
        cut();
    if (entered || event->key() == Qt::Key_Escape) {
        clearFocus();
        event->accept();
    }
}

void SectionField::showHeight()
{
    const double section = m_editor.panes().activeView().section;
    const QSignalBlocker quiet(this);
    if (section != Infinity && section != value())
        setValue(section);
}

void SectionField::cut()
{
    if (m_editor.panes().activeView().section != value())
        static_cast<void>(m_editor.run("view.section", {{"height", value()}}));
}

} // namespace bw
