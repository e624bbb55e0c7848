#include "tests/support/Suite.h"
#include "tests/viewport/EditorRig.h"

#include <random>

namespace bw {
namespace {

/// Of vertices, edges and faces.
QList<int> countsWithin(EditorRig& rig, const QString& box)
{
    QList<int> counts;
    for (const char* mode : {"vertex", "edge", "face"}) {
        rig.mode(mode);
        counts.append(rig.run("pick.within", box)["count"].toInt());
    }
    return counts;
}

} // namespace

/// Situations in which users of other editors got the wrong result.
class TestFieldCases : public QObject {
    Q_OBJECT
private slots:
    void xrayAndTouchAreIndependent()
    {
        EditorRig rig;
        rig.addCube();
        rig.addBox("B", {{2, -1, -1}, {3, 1, 1}});
        rig.addBox("C", {{-0.5, -0.5, -3.5}, {0.5, 0.5, -2.5}});
        rig.ortho();
        const auto taken = [&](const char* options) {
            rig.run("pick.options", options);
            rig.drag({{280, 180}, {650, 420}});
            return rig.selectedNames();
        };
        QCOMPARE(taken("'xray': false, 'region': 'enclose'"), "A");
        QCOMPARE(taken("'xray': false, 'region': 'touch'"), "A B");
        QCOMPARE(taken("'xray': true, 'region': 'enclose'"), "A C");
        QCOMPARE(taken("'xray': true, 'region': 'touch'"), "A B C");
    }

    void theFarSideNeedsXray()
    {
        EditorRig rig;
        rig.addCube();
        rig.persp();
        QCOMPARE(countsWithin(rig, "'from': [300, 200], 'to': [500, 400]"), QList({4, 4, 1}));
        rig.key("X");
        QCOMPARE(countsWithin(rig, "'from': [300, 200], 'to': [500, 400]"), QList({8, 12, 6}));
    }

    void cornersInLineHideEachOther()
    {
        EditorRig rig;
        rig.addCube();
        rig.ortho();
        QCOMPARE(countsWithin(rig, "'from': [520, 420], 'to': [280, 180]"), QList({4, 4, 1}));
    }

    void xrayTakesFacesSeenEdgeOn()
    {
        EditorRig rig;
        rig.addCube();
        rig.ortho();
        rig.run("pick.options", "'xray': true");
        for (const QString side : {"top", "bottom", "front", "back", "left", "right"}) {
            rig.run("view.axis", "'side': '" + side + "'");
            QCOMPARE(countsWithin(rig, "'from': [280, 180], 'to': [520, 420]").last(), 6);
        }
    }

    void nothingBehindTheEyeIsTaken()
    {
        EditorRig rig;
        rig.addBox("behind", {{-1, -1, 9}, {1, 1, 11}});
        rig.persp();
        rig.run("pick.options", "'xray': true, 'region': 'touch'");
        QCOMPARE(countsWithin(rig, "'from': [0, 0], 'to': [800, 600]"), QList({0, 0, 0}));
    }

    void aMarqueeStartsOnAWall()
    {
        EditorRig rig;
        rig.addBox("room", {Vec3(-9), Vec3(9)});
        rig.addCube();
        rig.persp();
        QCOMPARE(rig.move({100, 100}), "room");
        rig.drag({{100, 100}, {700, 500}});
        QCOMPARE(rig.selectedNames(), "A");
    }

    void whatIsHiddenIsNeverTakenAndHidesNothing()
    {
        EditorRig rig;
        rig.addCube();
        rig.addBox("C", {{-0.5, -0.5, -3.5}, {0.5, 0.5, -2.5}});
        rig.ortho();
        rig.run("entity.set", "'entity': 'A', 'hidden': true");
        QCOMPARE(rig.move({400, 300}), "C");
        rig.click({480, 300});
        QCOMPARE(rig.selectedNames(), "");
        rig.drag({{0, 0}, {800, 600}});
        QCOMPARE(rig.selectedNames(), "C");
        rig.key("Ctrl+A");
        QCOMPARE(rig.selectedNames(), "C");
    }

    void undoBringsBackTheSelectionBeforeAMarquee()
    {
        EditorRig rig;
        rig.addGrid("grid", 4);
        rig.editor().document().markSaved("grid.blockout");
        rig.ortho();
        rig.mode("face");
        rig.click({250, 450});
        const Selection one = rig.selection();
        rig.drag({{390, 90}, {610, 310}});
        QCOMPARE(rig.selection().count(), 4U);
        rig.key("Ctrl+Z");
        QVERIFY(one.count() == 1 && rig.selection() == one);
        QCOMPARE(rig.run("state.get")["modified"].toBool(true), false);
    }

    void aSilhouetteEdgeAnswersFromOutside()
    {
        EditorRig rig;
        rig.addCube();
        rig.persp();
        rig.mode("edge");
        const int edge = rig.run("pick.under", "'at': [478, 300]").value("hit")["id"].toInt(-1);
        // Corners 5 and 7 of a box are those at high x and high z.
        QCOMPARE(rig.run("mesh.dump", "'entity': 'A'").value("edges")[edge], QJsonArray({5, 7}));
    }

    void theHoverFollowsUnderAStillPointer()
    {
        EditorRig rig;
        rig.persp();
        QCOMPARE(rig.move({400, 300}), "");
        rig.run("shape.add", "'shape': 'box', 'name': 'A', 'min': [-1, -1, -1], 'max': [1, 1, 1]");
        QCOMPARE(rig.hover(), "A");
        rig.key("Delete");
        QCOMPARE(rig.hover(), "");
        rig.key("Ctrl+Z");
        rig.key("3");
        QCOMPARE(rig.hover(), "A, face 5");
        rig.run("view.axis", "'side': 'top'");
        QCOMPARE(rig.hover(), "A, face 3");
    }

    void flushFacesHoldStillAndCyclingReachesBoth()
    {
        EditorRig rig;
        rig.addBox("first", {{-2, -1, -1}, {1, 1, 1}});
        rig.addBox("second", {{-1, -1, 0}, {2, 1, 1}});
        rig.run("view.set", "'eye': [1.3, 2.1, 5], 'target': [0, 0, 1]");
        rig.mode("face");
        for (int x = 370; x < 430; ++x)
            QCOMPARE(rig.move({x, 300}), "first, face 5");
        rig.key("Tab");
        QCOMPARE(rig.run("state.get")["status"].toString(), "second, face 5 (2 of 2)");
        rig.click({429, 300});
        QCOMPARE(rig.selectedNames(), "second");
        rig.key("Tab");
        QCOMPARE(rig.hover(), "first, face 5");
    }

    void aClickTakesWhatWasLit()
    {
        EditorRig rig;
        rig.addCube();
        rig.addGrid("grid", 6);
        rig.run("view.set", "'eye': [3, 2, 5], 'target': [0, 0, 0]");
        std::seed_seq seed{7};
        std::mt19937 random(seed);
        int hits = 0;
        for (const char* mode : {"object", "vertex", "edge", "face", "any"}) {
            rig.mode(mode);
            for (int round = 0; round < 60; ++round) {
                const Vec2 at(200 + random() % 400, 100 + random() % 400);
                rig.move(at);
                const QJsonValue lit = rig.run("state.get").value("hover");
                rig.click(at);
                QJsonObject items;
                if (lit.isObject())
                    items.insert(lit["entity"].toString(),
                                 lit["id"].isDouble() ? QJsonArray{lit["id"]} : QJsonArray());
                QCOMPARE(rig.run("select.get").value("set")["items"], items);
                hits += lit.isObject() ? 1 : 0;
            }
        }
        QVERIFY(hits > 150);
    }

    void theDisplayScaleChangesNothing()
    {
        for (const double scale : {1.0, 1.25, 1.5, 2.0}) {
            EditorRig rig;
            rig.addCube();
            rig.ortho();
            rig.run("view.set", text("'scale': %1", scale));
            rig.mode("vertex");
            QCOMPARE(rig.move({509.5, 200}), "A, vertex 7");
            QCOMPARE(rig.move({510.5, 200}), "");
            rig.drag({{495, 195}, {497.5, 197.5}});
            QCOMPARE(rig.selection().count(), 1U);
            rig.drag({{495, 195}, {498.5, 198.5}});
            QCOMPARE(rig.selection().count(), 0U);
        }
    }

    void aShakyHandStillClicksWhatWasLit()
    {
        EditorRig rig;
        rig.addCube();
        rig.ortho();
        const Stamp before = rig.editor().document().scene().stamp();
        rig.drag({{499, 300}, {501, 302}});
        QCOMPARE(rig.selectedNames(), "A");
        QVERIFY(rig.editor().document().scene().stamp() == before);
    }
};

BW_SUITE(TestFieldCases);

} // namespace bw

#include "TestFieldCases.moc"
