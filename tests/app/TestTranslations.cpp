#include "app/look/Translations.h"
#include "core/shapes/ShapeKinds.h"
#include "tests/app/WindowRig.h"
#include "viewport/input/Action.h"

#include <QDir>
#include <QStandardPaths>

namespace bw {
namespace {

QByteArray sourceFile(const QString& path)
{
    return contentsOf(qEnvironmentVariable("BW_SOURCE_DIR", ".") + '/' + path);
}

bool marksForTranslation(const QByteArray& source, const char* words)
{
    return source.contains(QByteArray("QT_TR_NOOP(\"") + words + "\")");
}

} // namespace

class TestTranslations : public QObject {
    Q_OBJECT
private slots:
    void menusSpeakTheLanguageThatHasAFile()
    {
        const QString folder =
            QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
            "/blockwright/translations";
        QVERIFY(QDir().mkpath(folder));
        writeFile(folder + "/blockwright_de.qm", sourceFile("tests/app/blockwright_de.qm"));
        QObject owner;
        installTranslations(QLocale("fr_FR"), owner);
        QCOMPARE(text("Stairs"), "Stairs");

        installTranslations(QLocale("de_AT"), owner);
        WindowRig rig;
        QCOMPARE(rig.action("image.add")->iconText(), "Vorlage…");
        const QJsonObject stairs{{"tool", "draw"}, {"options", QJsonObject{{"shape", "stairs"}}}};
        QCOMPARE(rig.action("tool.set", stairs)->iconText(), "Treppe");
        QCOMPARE(text("Ramp"), "Ramp");
    }

    void titlesInTablesReachTheTemplate()
    {
        const QByteArray actions = sourceFile("viewport/input/Action.cpp");
        for (const ActionInfo& action : allActions())
            QVERIFY2(marksForTranslation(actions, action.title), action.title);
        const QByteArray shapes = sourceFile("core/shapes/ShapeKinds.cpp");
        for (const ShapeKind& kind : shapeKinds()) {
            QVERIFY2(marksForTranslation(shapes, kind.title), kind.title);
            for (const ShapeParameter& parameter : kind.parameters)
                QVERIFY2(marksForTranslation(shapes, parameter.title), parameter.title);
        }
    }
};

BW_SUITE(TestTranslations);

} // namespace bw

#include "TestTranslations.moc"
