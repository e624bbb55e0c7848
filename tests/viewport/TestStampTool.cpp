#include "core/mesh/Measures.h"
#include "tests/support/Suite.h"
#include "tests/viewport/EditorRig.h"
#include "viewport/editor/Editor.h"

#include <QTest>

namespace bw {
namespace {

/// Stamps a wall whose length of 2.2 m is off the grid. The first copy runs from x = 0 to 2.2.
struct StampRig : EditorRig {
    StampRig()
    {
        addBox("wall", {{0, 0, 0}, {2.2, 1, 0.5}});
        run("prefab.make", "'entities': ['wall'], 'name': 'bay'");
        run("view.set", "'eye': [2, 9, 5], 'target': [2, 0, 0]");
        run("tool.set", "'tool': 'stamp', 'options': {'prefab': 'bay'}");
    }

    Box boundsOfWall(const QString& name)
    {
        const Entity* wall = editor().document().scene().find(name);
        return wall != nullptr ? boundsOf(wall->mesh, wall->transform) : Box();
    }
};

bool sameBounds(const Box& one, const Box& other)
{
    return glm::distance(one.min, other.min) < 1e-9 && glm::distance(one.max, other.max) < 1e-9;
}

class TestStampTool : public QObject {
    Q_OBJECT

private slots:
    void eachClickPlacesACopyOnTheGridAndAKeyTurnsIt()
    {
        StampRig rig;
        const Stamp before = rig.editor().document().scene().stamp();
        rig.move(rig.pixelOf({0, 0, -3}));
        QCOMPARE(rig.editor().document().scene().stamp(), before);
        rig.click(rig.pixelOf({0.04, 0, -3.05}));
        rig.key("R");
        rig.click(rig.pixelOf({5.05, 0, -2.04}));
        QVERIFY(sameBounds(rig.boundsOfWall("wall.001"), {{-1.1, 0, -3.25}, {1.1, 1, -2.75}}));
        QVERIFY(sameBounds(rig.boundsOfWall("wall.002"), {{4.75, 0, -3.1}, {5.25, 1, -0.9}}));
        rig.run("edit.undo");
        QVERIFY(rig.boundsOfWall("wall.002").empty());
    }

    void aDragPlacesARowAtAScaleAsOneStep()
    {
        StampRig rig;
        rig.run("tool.options", "'values': {'scale': 0.5, 'heading': 90}");
        rig.drag({rig.pixelOf({6, 0, 1}), rig.pixelOf({6.2, 0, -1}), rig.pixelOf({6.4, 0, -2.1})});
        QVERIFY(sameBounds(rig.boundsOfWall("wall.004"), {{5.875, 0, -2.85}, {6.125, 0.5, -1.75}}));
        QVERIFY(rig.boundsOfWall("wall.005").empty());
        rig.run("edit.undo");
        QVERIFY(rig.boundsOfWall("wall.001").empty());
    }

    void aCopyCatchesItsNeighbourOffTheGrid()
    {
        StampRig rig;
        rig.click(rig.pixelOf({3.42, 0, 0.33}));
        QVERIFY(sameBounds(rig.boundsOfWall("wall.001"), {{2.2, 0, 0}, {4.4, 1, 0.5}}));
        rig.run("edit.undo");
        rig.click(rig.pixelOf({2.75, 0, 0.33}));
        QVERIFY(sameBounds(rig.boundsOfWall("wall.001"), {{2.2, 0, 0}, {4.4, 1, 0.5}}));
        rig.run("edit.undo");
        rig.run("tool.options", "'values': {'catch_neighbours': false}");
        rig.click(rig.pixelOf({3.42, 0, 0.33}));
        QVERIFY(sameBounds(rig.boundsOfWall("wall.001"), {{2.4, 0, 0}, {4.6, 1, 0.5}}));
    }

    void pointingAtAWallPutsTheCopyOnTheFloorBeforeIt()
    {
        StampRig rig;
        rig.click(rig.pixelOf({1.15, 0.6, 0.5}));
        QVERIFY(sameBounds(rig.boundsOfWall("wall.001"), {{0, 0, 0.5}, {2.2, 1, 1}}));
    }
};

BW_SUITE(TestStampTool);

} // namespace
} // namespace bw

#include "TestStampTool.moc"
