#include "app/panels/level/LevelPages.h"
#include "core/level/check/Check.h"
#include "core/level/check/Remedy.h"
#include "viewport/shell/Shell.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPushButton>

namespace bw {
namespace {

constexpr std::size_t MostListedProblems = 500;

class ProblemsPage : public LevelPage {
public:
    explicit ProblemsPage(Shell& owner) : LevelPage(owner, "problems")
    {
        list().setAccessibleName(text("Problems"));
        m_fix->setObjectName("fix");
        m_accept->setObjectName("accept");
        auto* row = new QHBoxLayout;
        for (QPushButton* button : {m_fix, m_accept}) {
            button->setFocusPolicy(Qt::TabFocus);
            row->addWidget(button);
        }
        column().addLayout(row);
        connect(m_fix, &QPushButton::clicked, this, [this] { runOnChosen("level.fix"); });
        connect(m_accept, &QPushButton::clicked, this, [this] {
            runOnChosen(list().currentRow() < m_open ? "level.accept" : "level.reopen");
        });
        showButtons();
    }

    void refresh(const LevelReport& report, bool fresh) override
    {
        const QString chosen = chosenWords();
        m_report = report;
        m_fresh = fresh;
        const Findings& found = *report.findings;
        m_open = static_cast<int>(std::min(found.problems.size(), MostListedProblems));
        QStringList rows;
        for (int row = 0; row < m_open; ++row)
            rows << text("%1. %2", row + 1, found.problems[static_cast<std::size_t>(row)].text);
        for (std::size_t at = 0; at < std::min(found.accepted.size(), MostListedProblems); ++at)
            rows << text("Accepted. %1", found.accepted[at].text);
        fill(summary(), rows);
        // The row may now name another problem, which the buttons must not take for it.
        if (chosenWords() != chosen) {
            const QSignalBlocker quiet(list());
            list().setCurrentRow(-1, QItemSelectionModel::Clear);
        }
        for (int row = 0; row < rows.size(); ++row)
            list().item(row)->setForeground(
                row < m_open ? QBrush() : palette().brush(QPalette::Disabled, QPalette::Text));
        showButtons();
    }

private:
    QString summary() const
    {
        const std::size_t count = m_report.findings->problems.size();
        const LevelRules& rules = m_report.survey->world().rules();
        QString words = count == 0
                            ? text("No problems.")
                            : (count == 1 ? text("1 problem.") : text("%1 problems.", count));
        if (count > MostListedProblems)
            words += ' ' + text("These are the first %1.", MostListedProblems);
        if (!rules.leak || !rules.trap || !rules.sealed)
            words += ' ' + text("Some checks are off: see Rules.");
        if (m_report.survey->starts().empty())
            words += ' ' + text("With no player start, the check begins on the ground floor.");
        return words;
    }

    QString chosenWords()
    {
        return list().selectedItems().isEmpty() ? QString()
                                                : list().selectedItems().first()->text();
    }

    int numberOf(int row) const { return row < m_open ? row + 1 : row - m_open + 1; }

    void choose(int row) override
    {
        showButtons();
        (void)shell().run("level.frame", {{"number", numberOf(row)}, {"accepted", row >= m_open}});
    }

    void showButtons()
    {
        const int row = list().selectedItems().isEmpty() ? -1 : list().currentRow();
        const auto remedy =
            row >= 0 && row < m_open
                ? remedyFor(m_report.findings->problems[static_cast<std::size_t>(row)],
                            *m_report.survey)
                : std::nullopt;
        m_fix->setText(remedy ? remedy->title : text("Fix"));
        m_fix->setToolTip(row >= 0 && row < m_open && !remedy
                              ? text("This one has no plain remedy. Its row says what to do.")
                              : QString());
        m_accept->setText(row >= m_open ? text("Reopen") : text("Accept"));
        // The numbers of a stale list may name other problems by now.
        m_fix->setEnabled(m_fresh && remedy);
        m_accept->setEnabled(m_fresh && row >= 0);
    }

    void runOnChosen(const QString& command)
    {
        const int row = list().currentRow();
        list().setCurrentRow(-1, QItemSelectionModel::Clear);
        if (row >= 0)
            (void)shell().run(command, {{"number", numberOf(row)}});
        showButtons();
    }

    QPushButton* m_fix = new QPushButton;
    QPushButton* m_accept = new QPushButton;
    LevelReport m_report;
    /// How many rows come before the accepted ones.
    int m_open = 0;
    bool m_fresh = false;
};

} // namespace

LevelPage* newProblemsPage(Shell& shell)
{
    return new ProblemsPage(shell);
}

} // namespace bw
