#include "tests/edits/EditRig.h"
#include "tests/support/Suite.h"

namespace bw {

class TestTransforms : public QObject {
    Q_OBJECT
private slots:
    void movesDoNotAccumulateError()
    {
        for (const bool elements : {false, true}) {
            EditRig rig;
            rig.add("box", "a", UnitBox);
            if (elements)
                rig.select(ElementKind::Face, "a", {0, 1});
            for (int step = 0; step < 10; ++step)
                rig.move({0.1, 0.7, -0.0254});
            QVERIFY(rig.vertex("a", 0) == Vec3(1, 7, -0.254));
            for (int step = 0; step < 10; ++step)
                rig.move({-0.1, -0.7, 0.0254});
            QVERIFY(rig.bounds("a") == UnitBox);
        }
    }

    void aFullCircleOfTurnsIsNoTurn()
    {
        for (const int turns : {4, 24}) {
            EditRig rig;
            rig.add("ramp", "a", {{0.1, 0, 0.3}, {2.7, 1, 1.9}});
            for (int turn = 0; turn < turns; ++turn)
                rig.run("transform.rotate", {{"angle", 360 / turns}, {"pivot", xyz(0.3, 0, 5)}});
            QVERIFY2(rig.entity("a").transform == Mat4(1), rig.bytes());
        }
    }

    void aQuarterTurnIsExactAndCounterClockwise()
    {
        EditRig rig;
        rig.add("box", "a", {{0, 0, 0}, {4, 1, 2}});
        rig.run("transform.rotate", {{"axis", xyz(0, 3, 0)}, {"angle", 90}});
        QVERIFY(rig.bounds("a") == (Box{{1, 0, -1}, {3, 1, 3}}));
        QVERIFY(rig.vertex("a", 1) == Vec3(1, 0, -1));
    }

    void aSnappedCornerLandsOnItsTargetToTheBit()
    {
        const Vec3 target(0.137, 0.5, 2.291);
        for (const ElementKind kind : {ElementKind::Entity, ElementKind::Vertex}) {
            EditRig rig;
            rig.add("box", "a", {{10.3, 7, 100}, {11.3, 8, 101}});
            rig.select(kind, "a", {0, 1, 2, 3, 4, 5, 6, 7});
            rig.run("transform.move",
                    {{"from", toJson(rig.vertex("a", 7))}, {"to", toJson(target)}});
            QVERIFY(rig.vertex("a", 7) == target);
            QCOMPARE(rig.volume("a"), 1.0);
        }
    }

    void descendantsMoveOnce()
    {
        EditRig rig;
        rig.add("box", "a", UnitBox);
        rig.run("entity.group");
        const QString group = rig.document.scene().entity(rig.entity("a").parent).name;
        rig.move({1, 0, 0});
        rig.select({"a", group});
        rig.move({1, 0, 0});
        QVERIFY(rig.vertex("a", 0) == Vec3(2, 0, 0));
    }

    void elementsMoveInWorldMetresUnderAnyTransform()
    {
        EditRig rig;
        rig.add("box", "a", UnitBox);
        rig.run("transform.rotate", {{"axis", xyz(1, 2, 3)}, {"angle", 37}});
        rig.run("transform.scale", {{"by", xyz(-2, 0.5, 3)}});
        const Vec3 before = rig.vertex("a", 3);
        const Vec3 untouched = rig.vertex("a", 0);
        rig.select(ElementKind::Face, "a", {3});
        rig.move({1, 2, 3});
        rig.run("transform.rotate", {{"angle", 90}, {"pivot", toJson(before)}});
        QVERIFY(glm::distance(rig.vertex("a", 3), before + Vec3(3, 2, -1)) < 1e-12);
        QVERIFY(rig.vertex("a", 0) == untouched);
    }

    void spacesTurnTheAxes()
    {
        EditRig rig;
        rig.add("box", "a", UnitBox);
        rig.run("transform.rotate", {{"angle", 90}});
        rig.run("transform.move", {{"by", xyz(2, 0, 0)}, {"space", "local"}});
        QVERIFY(rig.bounds("a").min == Vec3(0, 0, -2));
        rig.select(ElementKind::Face, "a", {1});
        rig.run("transform.move", {{"by", xyz(0, 3, 0)}, {"space", "normal"}});
        QVERIFY(rig.bounds("a").min == Vec3(0, 0, -5));
    }

    void instancesAreEditedOnceUntilMadeUnique()
    {
        EditRig rig;
        rig.add("box", "a", UnitBox);
        rig.run("entity.duplicate", {{"linked", true}, {"by", xyz(5, 0, 0)}});
        rig.run("select.set",
                {{"kind", "face"},
                 {"items", QJsonObject{{"a", QJsonArray{3}}, {"a.001", QJsonArray{3}}}}});
        rig.move({0, 1, 0});
        QVERIFY(rig.bounds("a.001") == (Box{{5, 0, 0}, {6, 2, 1}}));

        rig.select(ElementKind::Face, "a", {3});
        QVERIFY(rig.run("transform.move", {{"by", xyz(0, 1, 0)}}).contains("warnings"));
        rig.run("entity.make_unique");
        rig.move({0, 1, 0});
        QCOMPARE(rig.volume("a"), 4.0);
        QCOMPARE(rig.volume("a.001"), 3.0);
    }

    void aFlippedPieceStillFacesOutward()
    {
        EditRig rig;
        rig.add("ramp", "a", UnitBox);
        rig.select(ElementKind::Vertex, "a", {0, 1, 2, 3, 4, 5});
        rig.run("transform.flip", {{"axis", "z"}});
        QCOMPARE(rig.volume("a"), 0.5);
        QVERIFY(rig.vertex("a", 2) == Vec3(1, 1, 0));
    }

    void movingAFewFacesSharesTheRestOfTheMesh()
    {
        EditRig rig;
        rig.add("plane", "a", UnitBox, {{"columns", 300}, {"rows", 300}});
        const Mesh before = rig.entity("a").mesh;
        rig.select(ElementKind::Face, "a", {10, 11, 12});
        rig.move({0, 1, 0});
        QVERIFY(rig.entity("a").mesh.topologyStamp() == before.topologyStamp());
        QVERIFY(rig.entity("a").mesh.bytesBeyond(before) < before.bytesBeyond(Mesh()) / 50);
    }

    void aPoseReadsBackAsItWasSet()
    {
        EditRig rig;
        rig.add("box", "a", {{4, 0, 4}, {6, 1, 8}});
        QCOMPARE(rig.run("transform.get", {{"entity", "a"}})["position"].toArray(), xyz(5, 0, 6));
        QJsonObject pose{
            {"position", xyz(1, 2, 3)}, {"rotation", xyz(10, -135, 30)}, {"size", xyz(3, 2, 1)}};
        rig.run("transform.set", pose);
        pose["scale"] = xyz(1.5, 2, 0.25);
        QCOMPARE(rig.run("transform.get", {{"entity", "a"}}), pose);
    }

    void alignAndDistributeGoByBounds()
    {
        EditRig rig;
        rig.add("box", "a", UnitBox);
        rig.add("box", "b", {{1, 3, 0}, {3, 5, 1}});
        rig.add("box", "c", {{9, 1, 0}, {10, 2, 1}});
        rig.select({"a", "b", "c"});
        rig.run("transform.align", {{"axis", "y"}, {"side", "max"}});
        rig.run("transform.distribute", {{"axis", "x"}});
        QVERIFY(rig.bounds("a").min == Vec3(0, 4, 0));
        QVERIFY(rig.bounds("b").min == Vec3(4, 3, 0));
        QVERIFY(rig.bounds("c").min == Vec3(9, 4, 0));
    }

    void droppedThingsRestOnWhatIsUnderThem()
    {
        EditRig rig;
        rig.add("box", "beam", {{-5, 0, 0.4}, {5, 2, 0.6}});
        rig.add("box", "neighbour", {{1, 0, 0}, {2, 4, 1}});
        rig.add("ramp", "ramp", {{20, 0, 0}, {24, 4, 4}});
        rig.add("box", "plank", {{0, 5, 0}, {1, 5.5, 1}});
        rig.add("box", "crate", {{0, 8, 0}, {1, 9, 1}});
        rig.add("box", "slider", {{21, 8, 1}, {22, 9, 2}});
        rig.add("box", "alone", {{40, 8, 1}, {41, 9, 2}});
        rig.select({"plank", "crate", "slider", "alone"});
        rig.run("transform.drop");
        QCOMPARE(rig.bounds("plank").min.y, 2.0);
        QCOMPARE(rig.bounds("crate").min.y, 2.5);
        QCOMPARE(rig.bounds("slider").min.y, 2.0);
        QCOMPARE(rig.bounds("alone").min.y, 0.0);
    }

    void aDroppedThingNeverRises()
    {
        for (const double height : {0.0, 0.5}) {
            EditRig rig;
            rig.add("box", "floor", {{-9, -1, -9}, {9, 0, 9}});
            rig.add("box", "railing", {{1.975, 0.25, 0}, {2.1, 1, 4}});
            rig.add("stairs", "stairs", {{0, height, 0}, {2, height + 3, 4}});
            rig.add("box", "sunk", {{-5, -0.25, 0}, {-4, 2, 1}});
            rig.add("box", "cellar", {{20, -4, 0}, {21, -3, 1}});
            rig.add("box", "hill", {{30, 0, -5}, {40, 4, 5}});
            rig.add("box", "buried", {{34, 2, 0}, {36, 5, 2}});
            rig.select({"stairs", "sunk", "cellar", "buried"});
            rig.run("transform.drop");
            QCOMPARE(rig.bounds("buried").min.y, 2.0);
            QCOMPARE(rig.bounds("stairs").min.y, 0.0);
            QCOMPARE(rig.bounds("sunk").min.y, -0.25);
            QCOMPARE(rig.bounds("cellar").min.y, -4.0);
            rig.select({"stairs", "railing"});
            rig.move({0, 5, 0});
            rig.run("transform.drop");
            QCOMPARE(rig.bounds("stairs").min.y, 0.0);
            QCOMPARE(rig.bounds("railing").min.y, 0.0);
        }
    }

    void selectedElementsAreAlignedAndNotTheirEntity()
    {
        EditRig rig;
        rig.add("box", "a", UnitBox);
        rig.run("transform.rotate", {{"axis", xyz(0, 1, 0)}, {"angle", 90}});
        rig.select(ElementKind::Vertex, "a", {2});
        rig.move({0, 1, 0});
        rig.select(ElementKind::Face, "a", {3});
        rig.run("transform.align", {{"axis", "y"}, {"side", "centre"}});
        QCOMPARE(rig.volume("a"), 1.5);
        rig.run("transform.align", {{"axis", "y"}, {"to", 4}});
        QVERIFY(rig.bounds("a") == (Box{{0, 0, 0}, {1, 4, 1}}));
        QVERIFY(rig.document.selection().kind() == ElementKind::Face);
        rig.run("transform.align", {{"axis", "y"}, {"to", 2}, {"entities", QJsonArray{"a"}}});
        QVERIFY(rig.bounds("a") == (Box{{0, 2, 0}, {1, 6, 1}}));
    }

    void selectedElementsAreDroppedAndDistributed()
    {
        EditRig rig;
        rig.add("box", "table", {{-1, 0, -1}, {2, 1, 2}});
        rig.add("box", "a", {{0, 3, 0}, {1, 4, 1}});
        rig.select(ElementKind::Face, "a", {2});
        rig.run("transform.drop");
        QVERIFY(rig.bounds("a") == (Box{{0, 1, 0}, {1, 4, 1}}));
        QVERIFY(rig.refusal("transform.distribute", {{"axis", "y"}}).contains("three"));
        rig.select(ElementKind::Face, "a", {0, 1});
        rig.run("transform.distribute", {{"axis", "x"}, {"gap", 2}});
        QVERIFY(rig.bounds("a") == (Box{{0, 1, 0}, {2, 4, 1}}));
        rig.select(ElementKind::Vertex, "a", {2, 6});
        rig.move({0, -0.5, 0});
        rig.select(ElementKind::Vertex, "a", {0, 2, 3, 6});
        rig.run("transform.distribute", {{"axis", "y"}});
        QVERIFY(rig.vertex("a", 2) == Vec3(0, 2.5, 0));
        QVERIFY(rig.vertex("a", 6) == Vec3(0, 2.5, 1));
    }

    void whatCannotBeDoneIsRefused()
    {
        EditRig rig;
        QVERIFY(rig.refusal("transform.move", {{"by", xyz(1, 0, 0)}}).contains("Nothing"));
        rig.add("box", "a", UnitBox);
        QVERIFY(rig.refusal("transform.move", {{"by", xyz(1e9, 0, 0)}}).contains("further"));
        QVERIFY(rig.refusal("transform.move", {{"to", xyz(1, 0, 0)}}).contains("from"));
        QVERIFY(rig.refusal("transform.scale", {{"by", xyz(1, 0, 1)}}).contains("zero"));
        QVERIFY(rig.refusal("transform.rotate", {{"axis", xyz(0, 0, 0)}, {"angle", 5}})
                    .contains("axis"));
    }
};

BW_SUITE(TestTransforms);

} // namespace bw

#include "TestTransforms.moc"
