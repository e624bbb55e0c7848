#include "core/commands/registry/Json.h"
#include "tests/app/WindowRig.h"
#include "tests/support/Suite.h"
#include "viewport/editor/Presentation.h"
#include "viewport/plans/PlanSheet.h"

#include <QImage>
#include <QPolygonF>
#include <QProcess>
#include <QTest>
#include <QXmlStreamReader>

namespace bw {
namespace {

const QString PlanNote = "<b>Ambush</b> & %1 ü";

/// A room of 10 by 6 with walls of 0.25, a door in its near wall, a crate, stairs and a note.
struct PlanRig {
    PlanRig()
    {
        add("room", "hall", {0, 0, 0}, {10, 4, 6});
        run("csg.opening", {{"from", toJson(Vec3(2, 0.25, 6))},
                            {"to", toJson(Vec3(3, 2.25, 6))},
                            {"normal", toJson(Vec3(0, 0, 1))}});
        add("box", "crate", {1, 0.25, 1}, {2, 1, 2});
        add("stairs", "stairs", {8, 0.25, 1}, {9, 3, 5});
        run("marker.add", {{"kind", "note"},
                           {"at", toJson(Vec3(4, 0.25, 1))},
                           {"properties", QJsonObject{{"text", PlanNote}}}});
    }

    QJsonObject run(const QString& command, const QJsonObject& arguments)
    {
        const Reply reply = editor.run(command, arguments);
        if (!reply)
            qFatal("%s", qPrintable(reply.error().message));
        return *reply;
    }

    void add(const QString& shape, const QString& name, const Vec3& min, const Vec3& max)
    {
        run("shape.add",
            {{"shape", shape}, {"name", name}, {"min", toJson(min)}, {"max", toJson(max)}});
    }

    QTemporaryDir folder;
    Editor editor;
};

double areaInside(const Slice& slice)
{
    double twice = 0;
    for (const PlanPath& loop : slice.loops)
        for (std::size_t at = 0; at < loop.size(); ++at)
            twice += cross2(loop[at], loop[(at + 1) % loop.size()]);
    return std::abs(twice) / 2;
}

QStringList textsOfSvg(const QByteArray& bytes)
{
    QStringList texts;
    QXmlStreamReader xml(bytes);
    while (!xml.atEnd())
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text")
            texts << xml.readElementText();
    return xml.hasError() ? QStringList() : texts;
}

class TestPlanExport : public QObject {
    Q_OBJECT

private slots:
    void theCutHasTheAreaOfTheWallsLessTheDoor()
    {
        const PlanRig rig;
        const double ring = 10 * 6 - 9.5 * 5.5;
        for (const auto& [height, area] : {std::pair(1.2, ring - 0.25), {2.5, ring}}) {
            const Storey storey = storeyAt(rig.editor.document().scene(), height);
            QCOMPARE(storey.walls.size(), 1U);
            QCOMPARE(areaInside(storey.walls[0].slice), area);
            QCOMPARE(storey.climbs.size(), 1U);
            QVERIFY(storey.climbs[0].front().y < 1.5 && storey.climbs[0].back().y > 4.5);
        }
    }

    void aClimbingCorridorIsOpenAndADeepPitAndARailingShow()
    {
        PlanRig rig;
        rig.run("file.new", {});
        const auto line = [](const Vec3& from, const Vec3& to) {
            return QJsonArray{toJson(from), toJson(to)};
        };
        rig.run("space.add", {{"min", toJson(Vec3(0))}, {"max", toJson(Vec3(6, 3, 6))}});
        rig.run("space.add", {{"min", toJson(Vec3(1, -9, 1))}, {"max", toJson(Vec3(3, 0, 3))}});
        rig.run("space.add", {{"path", line({6, 0, 3}, {16, 4, 3})}, {"stairs", true}});
        rig.run("space.add", {{"path", line({3, 0, 6}, {3, -6, 18})}, {"ceiling", true}});
        rig.run("shape.add", {{"shape", "railing"}, {"points", line({1, 0, 4}, {3, 0, 4})}});
        rig.add("box", "cellar", {30, -9, 0}, {32, -8, 2});
        const Storey storey = storeyAt(rig.editor.document().scene(), 1.2);
        const auto holds = [](const PlanPath& loop, const Vec2& point) {
            QPolygonF polygon;
            for (const Vec2& corner : loop)
                polygon << QPointF(corner.x, corner.y);
            return polygon.containsPoint({point.x, point.y}, Qt::OddEvenFill);
        };
        const auto isWall = [&](const Vec2& point) {
            return std::ranges::count_if(storey.walls[0].slice.loops,
                                         [&](const PlanPath& loop) { return holds(loop, point); }) %
                       2 ==
                   1;
        };
        const auto floorAt = [&](const Vec2& point) {
            double height = -Infinity;
            for (const Storey::Surface& surface : storey.surfaces)
                height = holds(surface.outline, point) ? surface.height : height;
            return height;
        };
        for (int step = 0; step < 99; ++step)
            for (const Vec2& point : {Vec2(6.013 + 0.1 * step, 3), Vec2(3, 6.013 + 0.1 * step)})
                QVERIFY(!isWall(point) && floorAt(point) > -Infinity);
        QVERIFY(isWall({7, 4.1}));
        QCOMPARE(floorAt({2, 2}), -9);
        QCOMPARE(floorAt({31, 1}), -Infinity);
        QCOMPARE(storey.railings, (std::vector<PlanPath>{{{1, 4}, {3, 4}}}));
    }

    void aPictureHasFilledWallsAndAGapForTheDoor()
    {
        PlanRig rig;
        const QString path = rig.folder.filePath("plan.png");
        // 6 m fit the short side of the sheet at 1:50, and not at 1:20.
        QCOMPARE(rig.run("plan.export", {{"path", path}})["scale"].toDouble(), 50.0);
        const QImage image(path);
        const double pixelsInMetre = image.dotsPerMeterX() / 50.0;
        const auto greyAt = [&](double x, double z) {
            constexpr double Margin = 2 * PlanSheet::Margin;
            return qGray(image.pixel(qRound(Margin + x * pixelsInMetre),
                                     qRound(Margin + z * pixelsInMetre)));
        };
        QVERIFY(greyAt(1.9, 5.875) < 60 && greyAt(3.1, 5.875) < 60 && greyAt(0.125, 3) < 60);
        QVERIFY(greyAt(2.1, 5.875) > 200 && greyAt(2.9, 5.875) > 200);
        QVERIFY(greyAt(1.5, 1.5) < greyAt(1.5, 3) && greyAt(1.5, 3) < greyAt(-0.3, 3));
        QVERIFY(greyAt(8.2, 4.7) > 150);
    }

    void wordsStayTextAndRulersAndRoutesAreThere()
    {
        PlanRig rig;
        const QJsonArray points{toJson(Vec3(1, 0.25, 3)), toJson(Vec3(4, 0.25, 7))};
        rig.run("ruler.set", {{"rulers", QJsonArray{QJsonObject{{"points", points}}}}});
        rig.run("level.path", {{"from", toJson(Vec3(2, 0.25, 4))},
                               {"to", toJson(Vec3(6.5, 0.25, 4))},
                               {"show", true}});
        const QString path = rig.folder.filePath("plan.SVG");
#ifndef BW_HAS_SVG
        QVERIFY(
            rig.editor.run("plan.export", {{"path", path}}).error().message.contains("no Qt SVG"));
        QSKIP("This build writes no SVG.");
#endif
        rig.run("plan.export", {{"path", path}, {"height", 1.5}, {"title", "A < B\x01"}});
        const QStringList texts = textsOfSvg(contentsOf(path));
        for (const QString& wanted : QStringList{PlanNote, "hall", "Up", "5 m", "4.5 m, 1 s",
                                                 "A < B", "Cut at 1.5 m, scale 1:50"})
            QVERIFY2(texts.contains(wanted), qPrintable(wanted + " in " + texts.join('|')));
    }

    void mistakesAreNamedAndWriteNothing()
    {
        PlanRig rig;
        const auto problemWith = [&](const QString& name, double height) {
            const QString path = rig.folder.filePath(name);
            const Reply reply = rig.editor.run("plan.export", {{"path", path}, {"height", height}});
            return reply || QFile::exists(path) ? QString() : reply.error().message;
        };
        QVERIFY(problemWith("plan.dxf", 1).contains(".svg"));
        QVERIFY(problemWith("plan.pdf", 50).contains("50 m"));
        QVERIFY(problemWith("no/plan.pdf", 1).contains("does not exist"));
    }

    void aScriptNeedsNoDisplay()
    {
        PlanRig rig;
        rig.run("file.save", {{"path", rig.folder.filePath("hall.blockout")}});
        QProcess script;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.remove("DISPLAY");
        script.setProcessEnvironment(environment);
        script.setWorkingDirectory(rig.folder.path());
        script.start(QCoreApplication::applicationDirPath() + "/blockwright", {"run", "-"});
        script.write(QByteArray("{'cmd': 'file.open', 'path': 'hall.blockout'}\n"
                                "{'cmd': 'plan.export', 'path': 'plan.pdf'}\n")
                         .replace('\'', '"'));
        script.closeWriteChannel();
        QVERIFY(script.waitForFinished() && script.exitCode() == 0);
        QCOMPARE(script.readAllStandardError(), "");
        // A font with a map to Unicode is what lets a reader search the words.
        const QByteArray pdf = contentsOf(rig.folder.filePath("plan.pdf"));
        QVERIFY(pdf.startsWith("%PDF") && pdf.contains("/ToUnicode"));
    }

    void aNoteCanBeReadFromFarAbove()
    {
        PlanRig rig;
        rig.run("view.set", {{"eye", toJson(Vec3(4, 150, 2))}, {"target", toJson(Vec3(4, 0, 1))}});
        const auto frame = frameOf(rig.editor);
        QVERIFY(std::ranges::any_of(frame.panes[0].overlay.labels(), [](const auto& label) {
            return label.text == PlanNote && label.opacity > 0;
        }));
    }
};

BW_SUITE(TestPlanExport);

} // namespace
} // namespace bw

#include "TestPlanExport.moc"
