#include "app/panels/properties/PropertiesPanel.h"

#include "app/controls/ValueField.h"
#include "app/look/Theme.h"
#include "app/panels/properties/PropertySection.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>

namespace bw {

PropertiesPanel::PropertiesPanel(Shell& shell)
    : m_shell(shell), m_nothing(plainLabel(text("Nothing is selected"), Tone::Muted)),
      m_sections{newEntitySection(shell),  newTransformSection(shell), newPositionSection(shell),
                 newRowSection(shell),     newPrefabSection(shell),    newShapeSection(shell),
                 newSpaceSection(shell),   newOpeningSection(shell),   newBooleanSection(shell),
                 newStepsSection(shell),   newSurfaceSection(shell),   newKeysSection(shell),
                 newPictureSection(shell), newContentsSection(shell)},
      m_refresher(*this, shell.document().changed, [this] { refresh(); })
{
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(8, 8, 8, 8);
    column->setSpacing(10);
    column->addWidget(m_nothing, 0, Qt::AlignHCenter);
    for (PropertySection* section : m_sections)
        column->addWidget(section);
    column->addStretch();
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

QSize PropertiesPanel::sizeHint() const
{
    return {280, 440};
}

/// Leaves the arrow and page keys to the keymap.
void PropertiesPanel::keyPressEvent(QKeyEvent* event)
{
    event->ignore();
}

void PropertiesPanel::refresh()
{
    const Selection& selection = m_shell.document().selection();
    const Stamp scene = m_shell.document().scene().stamp();
    const bool sameSelection = m_shownSelection == selection.stamp();
    if (sameSelection && m_shownScene == scene)
        return;
    m_shownSelection = selection.stamp();
    m_shownScene = scene;

    // What was being typed was meant for something else.
    if (auto* typing = dynamic_cast<ValueField*>(focusWidget());
        typing != nullptr && !sameSelection)
        typing->abandon();
    m_nothing->setVisible(selection.empty());
    for (PropertySection* section : m_sections)
        section->setVisible(!(selection.empty() && section->needsSelection()) &&
                            section->refresh());
}

} // namespace bw
