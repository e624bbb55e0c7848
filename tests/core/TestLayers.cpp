#include "tests/support/Suite.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace bw {
namespace {

/// Headers that only the files below some folders may include.
struct IncludeRule {
    QRegularExpression headers;
    QStringList folders;
};

bool mayInclude(const QString& file, const QString& header)
{
    const auto rule = [](const char* headers, const QStringList& folders) {
        return IncludeRule{QRegularExpression(headers), folders};
    };
    static const std::vector<IncludeRule> rules{
        rule(R"(\.\./)", {}),
        rule("^tests/", {}),
        rule("^app/", {"app/"}),
        rule("^viewport/", {"viewport/", "app/"}),
        rule("^picking/", {"picking/", "viewport/", "app/"}),
        rule("^assimp/", {"core/io/"}),
        rule(R"(^(sys/|unistd\.h|fcntl\.h|csignal|windows\.h))", {"core/base/System.cpp"}),
        // On a full disk, its commit replaces the file with an empty one.
        rule("^QSaveFile", {"core/base/SafeFile.cpp"}),
        rule("^(GL/|QOpenGL(?!Widget))", {"picking/gpu/", "viewport/render/", "viewport/widgets/",
                                          "app/startup/GraphicsCheck"}),
        rule("^Q(tGui|Color|Image|Painter|Font|KeySequence|GuiApplication)",
             {"picking/gpu/", "viewport/", "app/"}),
        rule("^Q(tWidgets|Application|Dialog|Label|Menu|[A-Za-z]*(Widget|Layout|Button))",
             {"viewport/widgets/", "app/"}),
    };
    return std::ranges::all_of(rules, [&](const IncludeRule& each) {
        return !each.headers.match(header).hasMatch() ||
               std::ranges::any_of(each.folders,
                                   [&](const QString& folder) { return file.startsWith(folder); });
    });
}

QStringList includesOf(const QString& path)
{
    static const QRegularExpression directive(R"(^\s*#\s*include\s*[\x22<]([^\x22>]+))",
                                              QRegularExpression::MultilineOption);
    QFile file(path);
    const QString code = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    QStringList headers;
    for (const auto& match : directive.globalMatch(code))
        headers << match.captured(1);
    return headers;
}

} // namespace

class TestLayers : public QObject {
    Q_OBJECT
private slots:
    void theRulesTellUpFromDown()
    {
        QVERIFY(mayInclude("picking/cpu/A.cpp", "core/mesh/Mesh.h"));
        QVERIFY(!mayInclude("core/mesh/A.cpp", "picking/query/Hit.h"));
        QVERIFY(!mayInclude("viewport/tools/A.h", "app/window/MainWindow.h"));
        QVERIFY(!mayInclude("viewport/tools/A.h", "QWidget"));
        QVERIFY(!mayInclude("picking/cpu/A.h", "QOpenGLBuffer"));
        QVERIFY(!mayInclude("core/mesh/A.h", "assimp/scene.h"));
    }

    void includesPointDownwardOnly()
    {
        const QDir root(qEnvironmentVariable("BW_SOURCE_DIR", "."));
        QStringList wrong;
        int seen = 0;
        for (const char* layer : {"core", "picking", "viewport", "app"}) {
            QDirIterator files(root.filePath(layer), {"*.h", "*.cpp"}, QDir::Files,
                               QDirIterator::Subdirectories);
            while (files.hasNext()) {
                const QString file = root.relativeFilePath(files.next());
                for (const QString& header : includesOf(files.filePath())) {
                    ++seen;
                    if (!mayInclude(file, header))
                        wrong << file + " includes " + header;
                }
            }
        }
        QVERIFY2(seen > 100, "Run this from the top folder of the sources, or set BW_SOURCE_DIR.");
        QVERIFY2(wrong.empty(), qPrintable(wrong.join('\n')));
    }
};

BW_SUITE(TestLayers);

} // namespace bw

#include "TestLayers.moc"
