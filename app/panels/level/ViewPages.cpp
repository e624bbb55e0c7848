#include "app/panels/level/LevelPages.h"
#include "core/commands/registry/Json.h"
#include "core/document/SceneSettings.h"
#include "core/level/check/SightLines.h"
#include "core/level/check/Teams.h"
#include "viewport/shell/Shell.h"
#include "viewport/walk/LevelWords.h"

#include <QListWidget>

namespace bw {
namespace {

/// A list whose rows each put the camera somewhere.
class ViewsPage : public LevelPage {
public:
    using LevelPage::LevelPage;

protected:
    void choose(int row) override
    {
        if (const auto at = static_cast<std::size_t>(row); at < m_views.size())
            (void)shell().run("view.set", {{"eye", toJson(m_views[at].from)},
                                           {"target", toJson(m_views[at].to)}});
    }

    std::vector<SightLine> m_views;
};

class TeamsPage : public ViewsPage {
public:
    explicit TeamsPage(Shell& owner) : ViewsPage(owner, "teams")
    {
        list().setAccessibleName(text("Teams"));
    }

    void refresh(const LevelReport& report, bool /*fresh*/) override
    {
        m_views.clear();
        if (!report.teams)
            return say(text("Checking…"));
        const auto& teams = report.teams->teams;
        QStringList rows;
        const auto add = [&](const QString& words, const Vec3& at) {
            rows << words;
            m_views.push_back({at + Vec3(0, 8, 4) * report.survey->player().height, at});
        };
        double all = 0;
        for (const Territories::Team& team : teams)
            all += team.area;
        for (const Territories::Team& team : teams)
            add(text("%1 is first on %2 m², or %3% of the floor", team.name, std::round(team.area),
                     std::round(100 * team.area / all)),
                team.starts.front());
        for (const Territories::Meeting& meeting : report.teams->meetings)
            add(text("%1 and %2 meet after %3", teams[meeting.teams[0]].name,
                     teams[meeting.teams[1]].name, roughSeconds(meeting.seconds)),
                meeting.at);
        fill(teams.size() < 2
                 ? text("Add a player start for each team, and fill in the \"team\" of each.")
                 : text("Player starts with the same key \"team\" are one team."),
             rows);
    }
};

class SightPage : public ViewsPage {
public:
    explicit SightPage(Shell& owner) : ViewsPage(owner, "sight_lines")
    {
        list().setAccessibleName(text("Sight lines"));
    }

    void refresh(const LevelReport& report, bool /*fresh*/) override
    {
        if (!report.sightLines)
            return say(text("Checking…"));
        m_views = *report.sightLines;
        QStringList rows;
        for (const SightLine& line : m_views)
            rows << text("%1. %2", rows.size() + 1,
                         roughLength(line.length(), shell().document().scene().settings().units));
        fill(text("The longest sight lines. Choose one to look along it."), rows);
    }
};

} // namespace

LevelPage* newTeamsPage(Shell& shell)
{
    return new TeamsPage(shell);
}

LevelPage* newSightPage(Shell& shell)
{
    return new SightPage(shell);
}

} // namespace bw
