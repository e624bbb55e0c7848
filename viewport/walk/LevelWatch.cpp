#include "viewport/walk/LevelWatch.h"

#include "core/document/SceneIndex.h"
#include "viewport/shell/Shell.h"

namespace bw {
namespace {

/// Between an edit and its check, so that a drag does not keep a core busy.
constexpr int PauseMilliseconds = 40;

} // namespace

LevelWatch::LevelWatch(Shell& shell) : m_shell(shell)
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(PauseMilliseconds);
    m_pause.callOnTimeout([this] { launch(); });
}

LevelWatch::~LevelWatch()
{
    if (!m_job)
        return;
    m_job->progress.cancel();
    m_job->result.wait();
}

Connection LevelWatch::follow()
{
    Connection follower = m_followers.lock();
    if (!follower)
        m_followers = follower = m_shell.document().changed.connect([this] { schedule(); });
    schedule();
    return follower;
}

void LevelWatch::ask(const LevelQuestions& questions)
{
    m_questions = questions;
    if (!m_followers.expired() && !m_pause.isActive())
        launch();
}

bool LevelWatch::upToDate() const
{
    return m_answered == std::pair(m_shell.document().scene().stamp(), m_questions);
}

Result<LevelWatch::Report> LevelWatch::now()
{
    while (!upToDate()) {
        launch();
        const std::shared_ptr<Job> job = m_job;
        const bool stale =
            job->scene != m_shell.document().scene().stamp() || job->progress.cancelled();
        if (stale)
            job->progress.cancel();
        m_shell.host().runLong(text("Checking the level"), job->progress,
                               [result = job->result] { result.wait(); });
        if (m_job == job)
            collect();
        if (!stale && job->progress.cancelled())
            return failure("The check was cancelled.");
    }
    if (m_trouble)
        return *m_trouble;
    return m_report;
}

void LevelWatch::schedule()
{
    if (m_job && m_job->scene != m_shell.document().scene().stamp())
        m_job->progress.cancel();
    if (m_followers.expired() || upToDate() || m_pause.isActive())
        return;
    m_pause.start();
    updated.notify();
}

void LevelWatch::launch()
{
    if (m_job || upToDate())
        return;
    const auto index = m_shell.document().sharedIndex();
    m_job = std::make_shared<Job>();
    m_job->scene = index->scene().stamp();
    m_job->questions = m_questions;
    m_job->progress.markEndless();
    const auto finished = [this, job = std::weak_ptr(m_job)] {
        if (m_job && m_job == job.lock())
            collect();
    };
    m_job->result = std::async(std::launch::async, [this, index, finished, job = m_job.get(),
                                                    earlier = m_report]() mutable {
        auto report =
            reportOn(index, earlier ? *earlier : LevelReport(), job->questions, job->progress);
        earlier.reset();
        QMetaObject::invokeMethod(&m_pause, finished, Qt::QueuedConnection);
        return report;
    });
}

void LevelWatch::collect()
{
    const std::shared_ptr<Job> job = std::exchange(m_job, nullptr);
    const Result<LevelReport>& report = job->result.get();
    if (!report && job->progress.cancelled()) {
        ++m_abandoned;
    } else {
        m_answered = {job->scene, job->questions};
        m_trouble = report ? std::nullopt : std::optional(report.error());
        m_report = report ? std::make_shared<const LevelReport>(*report) : nullptr;
    }
    schedule();
    updated.notify();
}

} // namespace bw
