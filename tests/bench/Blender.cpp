#include "tests/bench/Blender.h"

#include <QDateTime>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace bw {

QString objFileOf(const BenchScene& bench)
{
    static const QTemporaryDir folder;
    // One name stands for a scene at several sizes.
    Index faces = 0;
    for (const Entity* entity : bench.scene.entities())
        faces += entity->mesh.faceCount();
    QString path = folder.filePath(text("%1-%2.obj", bench.name, faces));
    if (!QFile::exists(path))
        writeObj(bench.scene, path);
    return path;
}

BlenderTimes::BlenderTimes(const QString& job, const BenchScene& bench)
{
    const QString program = QStandardPaths::findExecutable("blender");
    if (program.isEmpty() || qEnvironmentVariableIsSet("BW_NO_BLENDER"))
        return;
    const QTemporaryDir folder;
    const Vec3& eye = bench.view.camera.eye;
    const QString model = objFileOf(bench);
    const QJsonObject request{{"job", job},
                              {"model", model},
                              {"started", static_cast<double>(QDateTime::currentMSecsSinceEpoch())},
                              {"eye", QJsonArray{eye.x, eye.y, eye.z}},
                              {"answer", folder.filePath("times.json")}};
    QProcess blender;
    blender.setProcessChannelMode(QProcess::MergedChannels);
    blender.start(program, {"--factory-startup", "--window-geometry", "0", "0", "1280", "720",
                            "--python", BW_BLENDER_SCRIPT, "--", QJsonDocument(request).toJson()});
    constexpr int TenMinutes = 600'000;
    QFile answer(request["answer"].toString());
    if (blender.waitForFinished(TenMinutes) && answer.open(QIODevice::ReadOnly))
        m_times = QJsonDocument::fromJson(answer.readAll()).object();
    else
        qWarning("Blender gave no times:\n%s", blender.readAll().constData());
}

std::optional<double> BlenderTimes::of(const QString& name) const
{
    return m_times.contains(name) ? std::optional(m_times[name].toDouble()) : std::nullopt;
}

} // namespace bw
