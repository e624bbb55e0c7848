#include "tests/app/WindowRig.h"

#include <QImage>
#include <QJsonDocument>
#include <QProcess>

namespace bw {
namespace {

/// `blockwright run --window -`, answering line by line.
class WindowedProgram {
public:
    explicit WindowedProgram(const QHash<QString, QString>& variables = {})
    {
        auto environment = QProcessEnvironment::systemEnvironment();
        for (auto variable = variables.begin(); variable != variables.end(); ++variable)
            environment.insert(variable.key(), variable.value());
        m_process.setProcessEnvironment(environment);
        m_process.start(QCoreApplication::applicationDirPath() + "/blockwright",
                        {"run", "--window", "-"});
    }

    QJsonObject ask(const QString& command, QJsonObject arguments = {})
    {
        arguments.insert("cmd", command);
        m_process.write(QJsonDocument(arguments).toJson(QJsonDocument::Compact) + '\n');
        while (!m_process.canReadLine() && m_process.waitForReadyRead(Patience)) {
        }
        return QJsonDocument::fromJson(m_process.readLine()).object();
    }

    QImage screenshot(const QString& of)
    {
        const QTemporaryDir folder;
        ask("view.screenshot", {{"path", folder.filePath("shot.png")}, {"of", of}});
        return QImage(folder.filePath("shot.png"));
    }

    /// The exit status, or -1 for a crash.
    int finish()
    {
        m_process.closeWriteChannel();
        m_process.waitForFinished(Patience);
        const bool exited = m_process.state() == QProcess::NotRunning &&
                            m_process.exitStatus() == QProcess::NormalExit;
        return exited ? m_process.exitCode() : -1;
    }

    QString complaints() { return m_process.readAllStandardError(); }

private:
    static constexpr int Patience = 60'000;

    QProcess m_process;
};

} // namespace

class TestWindowScript : public QObject {
    Q_OBJECT
private slots:
    void thePaneHasExactlyTheSizeAskedFor()
    {
        WindowedProgram program;
        QCOMPARE(program.screenshot("pane").size(), QSize(800, 600));
        for (const QSize size : {QSize(1280, 720), QSize(101, 53), QSize(2500, 300)}) {
            program.ask("view.set", {{"size", QJsonArray{size.width(), size.height()}}});
            QCOMPARE(program.screenshot("pane").size(), size);
        }
        QVERIFY(program.screenshot("window").width() > 2500);
        QCOMPARE(program.finish(), 0);
    }

    void aGestureHitsTheSameAtEveryDisplayScale()
    {
        for (const char* scale : {"1", "1.25", "1.5", "2"}) {
            WindowedProgram program({{"QT_SCALE_FACTOR", scale}});
            program.ask(
                "shape.add",
                {{"shape", "box"}, {"min", QJsonArray{-1, -1, -1}}, {"max", QJsonArray{1, 1, 1}}});
            program.ask(
                "view.set",
                {{"eye", QJsonArray{0, 0, 5}}, {"target", QJsonArray{0, 0, 0}}, {"height", 6}});
            const auto drawnAt = [&](double x) {
                const auto reply =
                    program.ask("pick.under", {{"at", QJsonArray{x, 300}}, {"using", "gpu"}});
                return reply["hit"]["entity"].toString();
            };
            QCOMPARE(drawnAt(498), "box");
            QCOMPARE(drawnAt(502), "");

            program.ask("key.press", {{"keys", "1"}});
            const auto hoverAt = [&](double x) {
                const auto reply = program.ask("pointer.move", {{"at", QJsonArray{x, 200}}});
                return reply["hover"]["kind"].toString();
            };
            QCOMPARE(hoverAt(509.75), "vertex");
            QCOMPARE(hoverAt(510.25), "");
            QCOMPARE(program.finish(), 0);
        }
    }

    void aFailedLineSetsTheStatusAndUnsavedWorkHoldsNothingUp()
    {
        WindowedProgram program;
        QCOMPARE(program.ask("file.open", {{"path", "gone.obj"}})["ok"], false);
        QCOMPARE(program.ask("shape.add", {{"shape", "box"},
                                           {"min", QJsonArray{0, 0, 0}},
                                           {"max", QJsonArray{1, 1, 1}}})["ok"],
                 true);
        QCOMPARE(program.finish(), 1);
    }

    void noDisplayIsExplained()
    {
#ifdef Q_OS_WIN
        QSKIP("Windows always has one.");
#endif
        WindowedProgram program({{"QT_QPA_PLATFORM", "xcb"}, {"DISPLAY", ""}});
        QCOMPARE(program.finish(), 1);
        QVERIFY(program.complaints().contains("no display to connect to"));
    }

    void noOpenGlIsExplained()
    {
        WindowedProgram program({{"QT_QPA_PLATFORM", "minimal"}, {"DISPLAY", ""}});
        QCOMPARE(program.finish(), 1);
        QVERIFY(program.complaints().contains("needs OpenGL 3.3"));
    }
};

BW_SUITE(TestWindowScript);

} // namespace bw

#include "TestWindowScript.moc"
