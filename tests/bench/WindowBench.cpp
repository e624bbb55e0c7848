#include "core/commands/registry/Json.h"
#include "core/math/Rounding.h"
#include "tests/bench/Blender.h"
#include "tests/bench/Report.h"
#include "tests/bench/Sections.h"

#include <QCoreApplication>
#include <QFile>
#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>
#include <QThread>

#include <glm/ext/matrix_transform.hpp>

namespace bw {
namespace {

/// The real program in its real window, driven by a script.
class RunningEditor {
public:
    RunningEditor()
    {
        QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"XDG_CONFIG_HOME", "XDG_STATE_HOME"})
            variables.insert(name, m_home.path());
        m_process.setProcessEnvironment(variables);
        m_startUp = timed([&] {
            m_process.start(QCoreApplication::applicationDirPath() + "/blockwright",
                            {"run", "--window", "-"});
            run("view.set", {{"size", QJsonArray{1280, 720}}});
        });
    }

    ~RunningEditor()
    {
        m_process.closeWriteChannel();
        m_process.waitForFinished();
    }

    Q_DISABLE_COPY_MOVE(RunningEditor)

    double startUp() const { return m_startUp; }

    QJsonObject ask(const QString& command, QJsonObject arguments = {})
    {
        arguments.insert("cmd", command);
        m_process.write(QJsonDocument(arguments).toJson(QJsonDocument::Compact) + '\n');
        while (!m_process.canReadLine() && m_process.waitForReadyRead(-1)) {
        }
        QJsonObject reply = QJsonDocument::fromJson(m_process.readLine()).object();
        if (!reply["ok"].toBool())
            qFatal("%s failed: %s", qPrintable(command), qPrintable(reply["error"].toString()));
        return reply;
    }

    /// Returns the milliseconds up to the finished frame.
    double run(const QString& command, const QJsonObject& arguments = {})
    {
        return ask(command, arguments)["ms"].toDouble();
    }

    double open(const BenchScene& bench) { return run("file.open", {{"path", objFileOf(bench)}}); }

    double lookFrom(const Vec3& eye, const Camera& camera)
    {
        return run("view.set",
                   {{"eye", toJson(eye)}, {"target", toJson(camera.target)}, {"fov", camera.fov}});
    }

    double pointAt(const Vec2& at) { return run("pointer.move", {{"at", QJsonArray{at.x, at.y}}}); }

    double residentBytes() const { return procText("statm").split(' ').value(1).toDouble() * 4096; }

    /// User and system time, which Linux counts in hundredths of a second.
    double processorMilliseconds() const
    {
        const QStringList fields = procText("stat").section(") ", 1).split(' ');
        return 10 * (fields.value(11).toDouble() + fields.value(12).toDouble());
    }

private:
    QString procText(const QString& name) const
    {
        QFile file(QString("/proc/%1/%2").arg(m_process.processId()).arg(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    QTemporaryDir m_home;
    QProcess m_process;
    double m_startUp = 0;
};

/// The median for each select mode.
std::map<QString, double> hoverFrames(const BenchScene& bench)
{
    const std::vector<Vec2> pixels = OpenScene(bench).pixelsOnSurface(60);
    RunningEditor editor;
    editor.open(bench);
    editor.lookFrom(bench.view.camera.eye, bench.view.camera);
    std::map<QString, double> medians;
    for (const char* mode : {"object", "vertex", "edge", "face"}) {
        editor.run("select.mode", {{"mode", mode}});
        std::vector<double> times;
        times.reserve(pixels.size());
        for (const Vec2& pixel : pixels)
            times.push_back(editor.pointAt(pixel));
        medians[mode] = percentile(times, 50);
    }
    return medians;
}

} // namespace

void benchHoverFrame()
{
    startTable("mouse move to highlighted frame", "a cube");
    const auto cube = hoverFrames(cubeScene());
    for (const BenchScene& bench : {terrainScene(), sphereScene()})
        for (const auto& [mode, time] : hoverFrames(bench))
            reportSlower(text("%1, %2", bench.name, mode), time, cube.at(mode), 2);
}

void benchRegionFrame()
{
    startTable("a step of a region to its frame, median", "a hover's frame");
    const BenchScene bench = terrainScene();
    RunningEditor editor;
    editor.open(bench);
    editor.lookFrom(bench.view.camera.eye, bench.view.camera);
    // Along an arc, which gives a box and a lasso more to hold with each step.
    const auto stepsOfDrag = [&] {
        std::vector<double> times;
        for (int step = 1; step <= 30; ++step)
            times.push_back(
                editor.pointAt(Vec2(640, 420) - Vec2(400, 220) * unitAt(30 + 6 * step)));
        return percentile(times, 50);
    };
    for (const char* mode : {"vertex", "edge", "face"}) {
        editor.run("select.mode", {{"mode", mode}});
        editor.run("tool.set", {{"tool", "select"}});
        const double hover = stepsOfDrag();
        for (const char* tool : {"select", "lasso", "brush"}) {
            editor.run("tool.set", {{"tool", tool}});
            editor.run("pointer.press", {{"at", QJsonArray{294, 310}}});
            reportSlower(text("%1, %2", tool, mode), stepsOfDrag(), hover, 2);
            editor.run("key.press", {{"keys", "Escape"}});
            editor.run("pointer.release");
        }
    }
}

void benchOpen()
{
    startTable("open an OBJ file, up to the first hover", "Blender");
    const BenchScene bench = terrainScene();
    const BlenderTimes blender("open", bench);
    const auto imported = blender.of("import");
    const auto editing = blender.of("edit mode");

    RunningEditor editor;
    editor.run("select.mode", {{"mode", "vertex"}});
    const double empty = editor.residentBytes();
    const double time = editor.open(bench) + editor.pointAt({640, 360});
    reportSlower(bench.name, time,
                 imported && editing ? std::optional(*imported + *editing) : std::nullopt, 1);
    const double quads = bench.scene.entities().front()->mesh.faceCount();
    reportAmount("memory, with the software renderer's copy",
                 (editor.residentBytes() - empty) / quads, "bytes a quad", 600);
}

void benchWindow()
{
    startTable("the window", "Blender");
    const BenchScene bench = cityScene();
    const BlenderTimes blender("frame", bench);
    RunningEditor editor;
    reportSlower("start, up to the first frame", editor.startUp(), blender.of("start"), 1);

    editor.open(bench);
    const Camera& camera = bench.view.camera;
    constexpr int Frames = 15;
    const double callsBefore = editor.ask("window.stats")["draw_calls"].toDouble();
    std::vector<double> times;
    times.reserve(Frames);
    for (int frame = 0; frame < Frames; ++frame)
        times.push_back(editor.lookFrom(
            transformPoint(glm::rotate(Mat4(1), 0.01 * frame, Vec3(0, 1, 0)), camera.eye), camera));
    reportSlower("a frame of an orbit round 10,000 entities", percentile(times, 50),
                 blender.of("frame"), 1);
    reportAmount("geometry draw calls in it",
                 (editor.ask("window.stats")["draw_calls"].toDouble() - callsBefore) / Frames,
                 "calls", 100);

    QThread::sleep(3);
    const double before = editor.processorMilliseconds();
    QThread::sleep(5);
    reportAmount("processor time in five idle seconds", editor.processorMilliseconds() - before,
                 "ms", 10);
}

} // namespace bw
