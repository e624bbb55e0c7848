#include "app/window/Preferences.h"

#include "app/controls/ArgumentForm.h"
#include "app/dialogs/WelcomeCard.h"
#include "app/look/Theme.h"
#include "app/settings/WindowSettings.h"
#include "app/window/MainWindow.h"
#include "viewport/editor/Editor.h"
#include "viewport/navigation/Navigator.h"
#include "viewport/overlay/Frame.h"
#include "viewport/pointing/Pointing.h"
#include "viewport/widgets/ViewportWidget.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>

namespace bw {
namespace {

std::vector<Argument> allPreferences()
{
    return {arg::choice("theme", {"dark", "light"}).byDefault("dark"),
            arg::flag("soft_shadows").byDefault(true),
            arg::flag("sun_shadows").byDefault(true),
            arg::number("pick_tolerance").within(1, 50).byDefault(DefaultTolerance),
            arg::number("turn_speed").within(0.1, 5).byDefault(1),
            arg::flag("invert_look").byDefault(false),
            arg::flag("controls_card").byDefault(true),
            arg::text("engine_command").byDefault("")};
}

std::vector<Argument> withoutDefaults(std::vector<Argument> arguments)
{
    for (Argument& argument : arguments)
        argument.fallback = QJsonValue::Undefined;
    return arguments;
}

} // namespace

Preferences::Preferences(MainWindow& window, Editor& editor, bool remembered)
    : QObject(&window), m_window(window), m_editor(editor), m_remembered(remembered)
{
    addCommands();
    const QJsonObject stored = remembered ? loadWindowSettings().preferences : QJsonObject();
    QJsonObject unusual{{"controls_card", remembered}};
    for (const Argument& argument : allPreferences()) {
        m_values[argument.name] = argument.fallback;
        if (const QJsonValue value = stored[argument.name];
            argument.check(value) && value != argument.fallback)
            unusual[argument.name] = value;
    }
    apply(unusual);
}

void Preferences::addCommands()
{
    CommandRegistry& registry = m_editor.commands();
    registry.addQuery({.name = "preferences.set",
                       .title = text("Set Preferences"),
                       .arguments = withoutDefaults(allPreferences()),
                       .run = [this](const Arguments& given) { return set(given.json()); }});
    registry.addQuery(
        {.name = "window.preferences", .title = text("Preferences…"), .run = [this](const auto&) {
             showDialog();
             return done();
         }});
    registry.addQuery({.name = "window.welcome",
                       .title = text("Controls Card"),
                       .run =
                           [this](const auto&) {
                               return set({{"controls_card", !m_welcome}});
                           },
                       .checked = [this](const QJsonObject&) { return !m_welcome.isNull(); }});
}

Reply Preferences::set(const QJsonObject& changes)
{
    apply(changes);
    if (m_remembered)
        changeWindowSettings([&](WindowSettings& settings) {
            for (const QString& name : changes.keys())
                settings.preferences[name] = changes[name];
        });
    return m_values;
}

void Preferences::apply(const QJsonObject& changes)
{
    for (const QString& name : changes.keys())
        m_values[name] = changes[name];
    if (changes.contains("theme"))
        applyTheme(changes["theme"] == "light" ? Theme::Light : Theme::Dark);
    if (changes.contains("soft_shadows"))
        m_editor.display().shadows = changes["soft_shadows"].toBool();
    if (changes.contains("sun_shadows"))
        m_editor.display().sun = changes["sun_shadows"].toBool();
    if (changes.contains("pick_tolerance")) {
        PickOptions options = m_editor.pointing().options();
        options.tolerance = changes["pick_tolerance"].toDouble();
        m_editor.pointing().setOptions(options);
    }
    if (changes.contains("controls_card"))
        showWelcome(changes["controls_card"].toBool());
    m_editor.navigator().setFeel(
        {m_values["turn_speed"].toDouble(), m_values["invert_look"].toBool()});
    m_editor.refresh();
}

void Preferences::showWelcome(bool shown)
{
    if (shown && !m_welcome) {
        const auto dismiss = [this] { static_cast<void>(set({{"controls_card", false}})); };
        m_welcome = new WelcomeCard(m_editor, m_editor.keys(), m_window.viewport(), dismiss);
    } else if (!shown && m_welcome) {
        m_welcome->hide();
        std::exchange(m_welcome, nullptr)->deleteLater();
    }
}

void Preferences::showDialog()
{
    delete m_dialog;
    m_dialog = new QDialog(&m_window);
    m_dialog->setAttribute(Qt::WA_DeleteOnClose);
    m_dialog->setWindowTitle(text("Preferences"));
    m_dialog->setMinimumWidth(90 * m_dialog->fontMetrics().averageCharWidth());
    auto* form = new ArgumentForm(allPreferences(), m_values);
    QLabel* problem = plainLabel({}, Tone::Error);
    problem->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto* column = new QVBoxLayout(m_dialog);
    QLabel* help = plainLabel(
        text("Play in Engine runs the engine command in the scene's folder. In it, {file} is the "
             "export, and {x} {y} {z} and {heading} are where the player starts."),
        Tone::Muted);
    help->setWordWrap(true);
    for (QWidget* part : std::initializer_list<QWidget*>{form, help, problem, buttons})
        column->addWidget(part);

    connect(buttons, &QDialogButtonBox::rejected, m_dialog, &QDialog::close);
    connect(form, &ArgumentForm::edited, this, [this, form, problem] {
        Reply reply = form->values();
        if (reply) {
            QJsonObject changes = *reply;
            // A form leaves out a field that was emptied.
            changes.insert("engine_command", changes.value("engine_command").toString());
            for (const QString& name : m_values.keys())
                if (changes.value(name) == m_values.value(name))
                    changes.remove(name);
            reply = m_editor.commands().run("preferences.set", changes);
        }
        problem->setText(reply ? QString() : reply.error().message);
    });
    m_dialog->show();
}

} // namespace bw
