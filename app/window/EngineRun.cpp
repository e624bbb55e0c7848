#include "app/window/EngineRun.h"

#include "app/window/MainWindow.h"
#include "app/window/NoticeBar.h"
#include "app/window/Preferences.h"
#include "core/base/TypedValue.h"
#include "core/commands/registry/Json.h"
#include "core/document/Marker.h"
#include "core/document/SceneRay.h"
#include "core/document/SceneSettings.h"
#include "core/level/graph/Survey.h"
#include "core/transform/Pose.h"
#include "viewport/editor/Editor.h"
#include "viewport/panes/Panes.h"
#include "viewport/pointing/Pointing.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace bw {
namespace {

constexpr qsizetype KeptErrorLines = 30;

/// Under the pointer or else, as from a menu, at the player start or where the camera looks.
Vec3 spawnOf(const Editor& editor)
{
    if (const auto hit = editor.pointing().surface(PickEvent::Place); hit && hit->inScene()) {
        // The player stands before a wall, and not in it.
        const double radius = editor.document().scene().settings().player.radius;
        const bool steep = hit->normal.y < 0.5;
        if (!steep)
            return hit->point;
        const Vec3 before = hit->point + hit->normal * radius;
        const auto floor = castRay(editor.document().index(), {before, {0, -1, 0}});
        return floor ? floor->point : before;
    }
    if (const Entity* start = playerStartOf(editor.document().scene()))
        return poseOf(*start).position;
    return editor.panes().activeView().camera.target;
}

/// In one pass, so that a path that holds braces stays as it is.
QString filledIn(const QString& word, const QHash<QString, QString>& values)
{
    static const QRegularExpression placeholder(R"(\{(\w+)\})");
    QString filled;
    qsizetype end = 0;
    for (const auto& match : placeholder.globalMatch(word)) {
        filled += word.mid(end, match.capturedStart() - end);
        filled += values.value(match.captured(1), match.captured());
        end = match.capturedEnd();
    }
    return filled + word.mid(end);
}

} // namespace

EngineRun::EngineRun(MainWindow& window, Editor& editor, const Preferences& preferences)
    : QObject(&window), m_window(window), m_editor(editor), m_preferences(preferences)
{
    m_process.setStandardInputFile(QProcess::nullDevice());
    m_process.setStandardOutputFile(QProcess::nullDevice());
    m_process.setReadChannel(QProcess::StandardError);
    connect(&m_process, &QProcess::readyReadStandardError, this, &EngineRun::readErrors);
    connect(&m_process, &QProcess::finished, this, &EngineRun::tellOfEnd);
    editor.commands().addQuery(
        {.name = "engine.play",
         .title = text("Play in Engine"),
         .arguments = {arg::point("at").optional(), arg::number("wait").within(0, 600).optional()},
         .run = [this](const Arguments& given) { return play(given); }});
}

EngineRun::~EngineRun()
{
    stop();
}

Reply EngineRun::play(const Arguments& given)
{
    QStringList words = QProcess::splitCommand(m_preferences.engineCommand());
    if (words.isEmpty())
        return failure("There is no engine command yet. Give one in Edit › Preferences.");
    const QString file = m_editor.document().scene().settings().exporting.path;
    if (file.isEmpty())
        return failure("The scene has no export file yet. Export it once, with File › Export.");
    const Vec3 spawn = given.has("at") ? given.point("at") : spawnOf(m_editor);
    const Vec3 ahead = m_editor.panes().activeView().camera.forward();
    Reply reply = m_editor.commands().run("file.export");
    if (!reply)
        return reply;

    const QHash<QString, QString> values{
        {"file", file},
        {"x", formatNumber(spawn.x)},
        {"y", formatNumber(spawn.y)},
        {"z", formatNumber(spawn.z)},
        {"heading", formatNumber(glm::degrees(std::atan2(0.0 - ahead.x, 0.0 - ahead.z)), 1)}};
    for (QString& word : words)
        word = filledIn(word, values);
    stop();
    m_lines.clear();
    m_errors.clear();
    m_errorCount = 0;
    const QFileInfo scene(m_editor.document().path());
    m_process.setWorkingDirectory(
        (scene.exists() && scene.isNativePath() ? scene : QFileInfo(file)).path());
    m_process.start(words.front(), words.mid(1));
    if (!m_process.waitForStarted()) {
        const Error error =
            failure("%1 could not be started: %2. Check the engine command in the preferences.",
                    words.front(), m_process.errorString());
        m_window.notice().post({error.message}, Tone::Error);
        return error;
    }
    m_window.notice().post({}, Tone::Plain);
    m_editor.said.notify({text("Exported %1, and started %2", file, words.front())});
    reply->insert("at", toJson(spawn));
    if (given.has("wait") && m_process.waitForFinished(qRound(given.number("wait") * 1000))) {
        reply->insert("status", m_process.exitCode());
        reply->insert("errors", QJsonArray::fromStringList(m_lines));
    }
    return reply;
}

void EngineRun::stop()
{
    constexpr int MillisecondsToEnd = 1000;
    const QSignalBlocker quiet(m_process);
    if (m_process.state() == QProcess::NotRunning)
        return;
    m_process.terminate();
    if (!m_process.waitForFinished(MillisecondsToEnd)) {
        m_process.kill();
        m_process.waitForFinished();
    }
}

/// Engines go on after an error in a script or an import, and say much else on the same channel.
void EngineRun::readErrors()
{
    constexpr qint64 LongestLine = 4096;
    const bool ended = m_process.state() == QProcess::NotRunning;
    const qsizetype countBefore = m_errorCount;
    while (m_process.canReadLine() || m_process.bytesAvailable() > (ended ? 0 : LongestLine)) {
        if (const QString line = QString::fromLocal8Bit(m_process.readLine(LongestLine)).trimmed();
            !line.isEmpty()) {
            m_lines.append(line);
            // The first error is often the cause of the rest.
            if (line.contains("error", Qt::CaseInsensitive) && ++m_errorCount <= KeptErrorLines)
                m_errors.append(line);
        }
    }
    m_lines = m_lines.last(std::min(m_lines.size(), KeptErrorLines));
    if (m_errorCount == countBefore)
        return;
    QStringList shown = m_errors;
    if (m_errorCount > shown.size())
        shown.prepend(text("These are the first %1 of %2 errors.", shown.size(), m_errorCount));
    m_window.notice().post(shown, Tone::Error);
}

void EngineRun::tellOfEnd(int status, QProcess::ExitStatus how)
{
    constexpr qsizetype LinesOfCause = 3;
    readErrors();
    if (status == 0 && how == QProcess::NormalExit)
        return;
    const QString end = how == QProcess::NormalExit
                            ? text("%1 ended with status %2.", m_process.program(), status)
                            : text("%1 crashed.", m_process.program());
    m_window.notice().post(QStringList{end} + m_lines.last(std::min(m_lines.size(), LinesOfCause)),
                           Tone::Error);
}

} // namespace bw
