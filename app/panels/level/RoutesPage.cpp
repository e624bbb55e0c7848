#include "app/actions/Actions.h"
#include "app/panels/level/LevelPages.h"
#include "core/base/TypedValue.h"
#include "core/document/SceneSettings.h"
#include "core/level/check/Check.h"
#include "viewport/shell/Shell.h"
#include "viewport/walk/LevelWords.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace bw {
namespace {

class RoutesPage : public LevelPage {
public:
    explicit RoutesPage(Actions& actions) : LevelPage(actions.shell(), "routes")
    {
        list().setAccessibleName(text("Timed routes"));
        auto* fields = new QHBoxLayout;
        const std::array hints{text("Name"), text("Least, s"), text("Most, s")};
        for (std::size_t at = 0; at < m_fields.size(); ++at) {
            m_fields[at] = new QLineEdit;
            m_fields[at]->setObjectName(FieldNames[at]);
            m_fields[at]->setPlaceholderText(hints[at]);
            m_fields[at]->setAccessibleName(hints[at]);
            m_fields[at]->setToolTip(hints[at]);
            fields->addWidget(m_fields[at]);
            connect(m_fields[at], &QLineEdit::editingFinished, this, [this, at] { take(at); });
        }
        auto* add = new QPushButton(text("Add"));
        connect(add, &QPushButton::clicked, this, [&actions] {
            actions.trigger("level.pick_path", {{"what", "route"}});
        });
        connect(m_remove, &QPushButton::clicked, this, [this] {
            if (const TimedRoute* route = chosen())
                (void)shell().run("route.remove", {{"route", route->name}});
        });
        auto* buttons = new QHBoxLayout;
        for (QPushButton* button : {add, m_remove}) {
            button->setFocusPolicy(Qt::TabFocus);
            buttons->addWidget(button);
        }
        column().addLayout(fields);
        column().addLayout(buttons);
        choose(-1);
    }

    void refresh(const LevelReport& report, bool /*fresh*/) override
    {
        const SceneSettings& settings = report.survey->index().scene().settings();
        m_routes = settings.routes;
        QStringList rows;
        for (std::size_t at = 0; at < m_routes.size(); ++at) {
            const auto& found = report.findings->routes[at];
            const bool fails = std::ranges::count(report.findings->problems, m_routes[at].name,
                                                  &Problem::route) > 0;
            const QString words = text("%1: %2", m_routes[at].name,
                                       found ? wordsFor(*found, settings.units) : text("no way"));
            rows << (found && fails ? text("%1\nOut of its range", words) : words);
        }
        fill(rows.isEmpty()
                 ? text("Add a route with a click on each end. Its time then follows every edit.")
                 : text("Choose a route to give it a range of seconds."),
             rows);
        choose(list().currentRow());
    }

private:
    static constexpr std::array FieldNames{"name", "least", "most"};

    const TimedRoute* chosen() const
    {
        const auto row = static_cast<std::size_t>(list().currentRow());
        return row < m_routes.size() ? &m_routes[row] : nullptr;
    }

    void choose(int /*row*/) override
    {
        const TimedRoute route = chosen() != nullptr ? *chosen() : TimedRoute();
        const auto spell = [](double seconds) {
            return seconds > 0 ? formatNumber(seconds, 2) : QString();
        };
        const std::array values{route.name, spell(route.least), spell(route.most)};
        for (std::size_t at = 0; at < m_fields.size(); ++at) {
            m_fields[at]->setEnabled(chosen() != nullptr);
            if (!m_fields[at]->isModified())
                m_fields[at]->setText(values[at]);
        }
        m_remove->setEnabled(chosen() != nullptr);
    }

    void take(std::size_t at)
    {
        QLineEdit& field = *m_fields[at];
        if (!field.isModified() || chosen() == nullptr)
            return;
        field.setModified(false);
        const auto seconds =
            at == 0 || field.text().trimmed().isEmpty() ? Result(0.0) : parseNumber(field.text());
        if (!seconds)
            shell().said.notify({seconds.error().message, true});
        if (!seconds ||
            !shell().run("route.set",
                         {{"route", chosen()->name},
                          {FieldNames[at], at == 0 ? QJsonValue(field.text()) : *seconds}}))
            choose(list().currentRow());
    }

    std::array<QLineEdit*, 3> m_fields{};
    QPushButton* m_remove = new QPushButton(text("Remove"));
    std::vector<TimedRoute> m_routes;
};

} // namespace

LevelPage* newRoutesPage(Actions& actions)
{
    return new RoutesPage(actions);
}

} // namespace bw
