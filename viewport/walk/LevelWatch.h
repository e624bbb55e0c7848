#pragma once

#include "core/base/Signal.h"
#include "core/base/Stamp.h"
#include "viewport/walk/LevelReport.h"

#include <QTimer>
#include <future>

namespace bw {

class Shell;

/// Keeps a report on the level. For as long as anything shows it, it follows the edits on another
/// thread, and gives up a check that an edit has made stale. Otherwise it does nothing.
class LevelWatch {
public:
    using Report = std::shared_ptr<const LevelReport>;

    /// There is a new report, or a new reason why there is none, or the last has become stale.
    Signal<> updated;

    explicit LevelWatch(Shell& shell);
    ~LevelWatch();
    Q_DISABLE_COPY_MOVE(LevelWatch)

    /// It follows the edits while the connection lives.
    [[nodiscard]] Connection follow();
    void ask(const LevelQuestions& questions);

    /// The newest that there is, which may be of an earlier scene. Null before the first.
    const Report& latest() const { return m_report; }
    /// Why the newest attempt gave no report.
    const std::optional<Error>& trouble() const { return m_trouble; }
    bool upToDate() const;
    /// How many checks were given up, because they had become stale.
    int abandoned() const { return m_abandoned; }
    /// Waits for the report on the present scene. A window goes on drawing, and offers to cancel.
    Result<Report> now();

private:
    struct Job {
        Stamp scene;
        LevelQuestions questions;
        Progress progress;
        std::shared_future<Result<LevelReport>> result;
    };

    void schedule();
    void launch();
    void collect();

    Shell& m_shell;
    LevelQuestions m_questions;
    Report m_report;
    std::optional<Error> m_trouble;
    std::pair<Stamp, LevelQuestions> m_answered{Stamp::None, {}};
    int m_abandoned = 0;
    std::weak_ptr<void> m_followers;
    QTimer m_pause;
    std::shared_ptr<Job> m_job;
};

} // namespace bw
