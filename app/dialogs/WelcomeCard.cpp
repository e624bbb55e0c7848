#include "app/dialogs/WelcomeCard.h"

#include "app/look/Theme.h"
#include "viewport/input/Action.h"
#include "viewport/input/UserKeymap.h"
#include "viewport/shell/Shell.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace bw {
namespace {

struct FirstControl {
    QString effect;
    QString command;
    QJsonObject arguments;
};

std::vector<FirstControl> firstControls()
{
    return {{text("Orbit"), action::Orbit},
            {text("Pan"), action::Pan},
            {text("Zoom"), action::Zoom},
            {text("Look round and fly"), action::Fly},
            {text("Select"), "tool.set", {{"tool", "select"}}},
            {text("Move"), "tool.set", {{"tool", "move"}}},
            {text("Draw a room or a corridor"), "tool.set", {{"tool", "space"}}},
            {text("Cut a door or a window"), "tool.set", {{"tool", "opening"}}},
            {text("Draw a shape"), "tool.set", {{"tool", "draw"}}},
            {text("Walk through it"), "walk.start"},
            {text("Find any command"), "window.palette"}};
}

QString inPlainWords(QString keys)
{
    return keys.replace("MouseLeft", text("Left drag"))
        .replace("MouseMiddle", text("Middle drag"))
        .replace("MouseRight", text("Right drag"));
}

} // namespace

WelcomeCard::WelcomeCard(Shell& shell, UserKeymap& keys, QWidget& viewport,
                         const std::function<void()>& dismiss)
    : QFrame(&viewport), m_shell(shell), m_keys(keys), m_controls(new QGridLayout),
      m_onKeymap(keys.changed.connect([this] { showControls(); }))
{
    setObjectName("card");
    setAttribute(Qt::WA_NoMousePropagation);
    auto* close = new QPushButton(text("Got It"));
    connect(close, &QPushButton::clicked, this, [&viewport, dismiss] {
        // Else the focus goes on to the outliner's search, and takes the first keys that are tried.
        viewport.setFocus();
        dismiss();
    });
    auto* footer = new QHBoxLayout;
    footer->addWidget(newPresetChoice(), 1);
    footer->addWidget(close);

    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addWidget(plainLabel(text("Welcome to Blockwright"), Tone::Heading));
    column->addWidget(plainLabel(
        text("Choose Move, click a floor, and drag an\narrow: corridors, doors and props follow."),
        Tone::Muted));
    column->addLayout(m_controls);
    column->addLayout(footer);
    m_controls->setVerticalSpacing(3);
    showControls();
    // Below the pane's title.
    move(8, 40);
    show();
}

QWidget* WelcomeCard::newPresetChoice()
{
    auto* choice = new QComboBox;
    choice->setAccessibleName(text("Keys"));
    choice->setToolTip(text("Use the keys of an editor that you know"));
    for (const KeymapPreset& preset : keymapPresets())
        choice->addItem(text("%1 keys", preset.title), preset.name);
    choice->setCurrentIndex(choice->findData(m_keys.preset()));
    connect(choice, &QComboBox::activated, this, [this, choice] {
        const QString name = choice->currentData().toString();
        if (name != m_keys.preset())
            static_cast<void>(m_shell.run("keymap.preset", {{"name", name}}));
    });
    return choice;
}

void WelcomeCard::showControls()
{
    while (const std::unique_ptr<QLayoutItem> item{m_controls->takeAt(0)})
        delete item->widget();
    int row = 0;
    for (const FirstControl& control : firstControls()) {
        const QString keys = m_keys.keymap().keysFor(control.command, control.arguments);
        if (keys.isEmpty())
            continue;
        m_controls->addWidget(plainLabel(control.effect), row, 0);
        m_controls->addWidget(plainLabel(inPlainWords(keys), Tone::Key), row++, 1, Qt::AlignRight);
    }
}

} // namespace bw
