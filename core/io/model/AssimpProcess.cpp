#include "core/base/System.h"
#include "core/io/model/ModelStream.h"
#include "core/io/model/Readers.h"

#include <QCoreApplication>
#include <QDir>
#include <QElapsedTimer>
#include <QProcess>

namespace bw {
namespace {

/// Assimp tells nothing of its progress. This nears the end at about its usual speed.
double guessedFraction(const QElapsedTimer& timer, qint64 fileBytes)
{
    constexpr double BytesPerMillisecond = 30'000;
    const double expected = 200 + static_cast<double>(fileBytes) / BytesPerMillisecond;
    return 1 - std::exp(-static_cast<double>(timer.elapsed()) / expected);
}

Error importerFailure(QProcess& importer, const QString& fileName)
{
    if (importer.exitStatus() == QProcess::NormalExit && importer.exitCode() == 1)
        return {QString::fromUtf8(importer.readAllStandardError()).trimmed()};
    if (ranPastItsTime(importer.exitCode()))
        return failure("%1 is probably damaged: reading it took far too long. Export it again.",
                       fileName);
    return failure("%1 is damaged or truncated: the importer crashed on it. Export it again.",
                   fileName);
}

} // namespace

Result<Model> readWithAssimp(const QString& path, Progress& progress)
{
    constexpr int PollMilliseconds = 20;
    const QFileInfo file(path);
    QProcess importer;
    importer.start(QDir(QCoreApplication::applicationDirPath()).filePath("blockwright-import"),
                   {file.absoluteFilePath()}, QIODevice::ReadOnly);
    if (!importer.waitForStarted())
        return failure("%1 needs the program %2, which did not start. Keep it beside the editor.",
                       file.fileName(), importer.program());
    QElapsedTimer timer;
    timer.start();
    while (importer.state() != QProcess::NotRunning) {
        if (!keepReading(progress, guessedFraction(timer, file.size())))
            importer.kill();
        importer.waitForFinished(PollMilliseconds);
    }
    if (progress.cancelled())
        return loadCancelled();
    if (importer.exitCode() == 0)
        if (auto model = readModel(importer))
            return std::move(*model);
    return importerFailure(importer, file.fileName());
}

} // namespace bw
