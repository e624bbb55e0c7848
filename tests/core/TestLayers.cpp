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
        rule("^viewport/editor/", {"viewport/editor/", "viewport/widgets/", "app/"}),
        rule("^picking/", {"picking/", "viewport/", "app/"}),
        rule("^assimp/", {"core/io/"}),
        rule(R"(^(sys/|unistd\.h|fcntl\.h|csignal|(qt_)?windows\.h))", {"core/base/System"}),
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

/// For each file, or for each folder, the ones that it includes.
using IncludeGraph = QMap<QString, QStringList>;

IncludeGraph includesOfProduct()
{
    const QDir root(qEnvironmentVariable("BW_SOURCE_DIR", "."));
    IncludeGraph graph;
    for (const char* layer : {"core", "picking", "viewport", "app"}) {
        QDirIterator files(root.filePath(layer), {"*.h", "*.cpp"}, QDir::Files,
                           QDirIterator::Subdirectories);
        while (files.hasNext()) {
            const QString path = files.next();
            graph.insert(root.relativeFilePath(path), includesOf(path));
        }
    }
    return graph;
}

/// "a includes b", for each include of one folder by another that lies on a cycle.
QStringList folderCyclesIn(const IncludeGraph& files)
{
    const auto folderOf = [](const QString& path) { return path.section('/', 0, -2); };
    IncludeGraph folders;
    for (auto file = files.begin(); file != files.end(); ++file)
        for (const QString& header : file.value())
            if (QStringList& used = folders[folderOf(file.key())];
                folderOf(header) != folderOf(file.key()) && !used.contains(folderOf(header)))
                used << folderOf(header);
    const auto leadsTo = [&](const QString& from, const QString& to) {
        QStringList reached{from};
        for (qsizetype at = 0; at < reached.size(); ++at) {
            reached << folders.value(reached[at]);
            reached.removeDuplicates();
        }
        return reached.contains(to);
    };
    QStringList cyclic;
    for (auto folder = folders.cbegin(); folder != folders.cend(); ++folder)
        for (const QString& used : folder.value())
            if (leadsTo(used, folder.key()))
                cyclic << folder.key() + " includes " + used;
    return cyclic;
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
        QVERIFY(!mayInclude("viewport/tools/knife/A.h", "viewport/editor/Editor.h"));
        QVERIFY(!mayInclude("picking/cpu/A.h", "QOpenGLBuffer"));
        QVERIFY(!mayInclude("core/mesh/A.h", "assimp/scene.h"));
    }

    void includesPointDownwardOnly()
    {
        const IncludeGraph files = includesOfProduct();
        QVERIFY2(files.size() > 100,
                 "Run this from the top folder of the sources, or set BW_SOURCE_DIR.");
        QStringList wrong;
        for (auto file = files.begin(); file != files.end(); ++file)
            for (const QString& header : file.value())
                if (!mayInclude(file.key(), header))
                    wrong << file.key() + " includes " + header;
        QVERIFY2(wrong.empty(), qPrintable(wrong.join('\n')));
    }

    void aCycleThroughThreeFoldersIsFound()
    {
        IncludeGraph files{{"a/A.h", {"a/B.h", "a/b/B.h"}},
                           {"a/b/B.h", {"c/C.h", "QString"}},
                           {"d/D.h", {"a/A.h"}}};
        QVERIFY(folderCyclesIn(files).empty());
        files.insert("c/C.cpp", {"a/B.h"});
        QCOMPARE(folderCyclesIn(files),
                 QStringList({"a includes a/b", "a/b includes c", "c includes a"}));
    }

    void foldersFormNoCycle()
    {
        const QStringList cyclic = folderCyclesIn(includesOfProduct());
        QVERIFY2(cyclic.empty(), qPrintable(cyclic.join('\n')));
    }
};

BW_SUITE(TestLayers);

} // namespace bw

#include "TestLayers.moc"
