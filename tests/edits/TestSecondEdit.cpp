#include "core/commands/targets/MeshTargets.h"
#include "core/document/Marker.h"
#include "core/document/Parts.h"
#include "core/mesh/Measures.h"
#include "tests/edits/EditRig.h"
#include "tests/edits/SolidProbe.h"
#include "tests/support/Suite.h"

namespace bw {
namespace {

constexpr Vec3 East(1, 0, 0);
constexpr Vec3 Skyward(0, 1, 0);
constexpr Vec3 South(0, 0, 1);

/// With walls and a floor of 0.25, and no ceiling.
double roomVolume(double x, double y, double z)
{
    return x * y * z - (x - 0.5) * (y - 0.25) * (z - 0.5);
}

bool near(double value, double expected)
{
    if (std::abs(value - expected) > 1e-6)
        qWarning("%.9f is not %.9f", value, expected);
    return std::abs(value - expected) <= 1e-6;
}

Box beyond(int axis, double least)
{
    Box box{Vec3(-Infinity), Vec3(Infinity)};
    box.min[axis] = least;
    return box;
}

QStringList stepKinds(EditRig& rig, const QString& name)
{
    QStringList kinds;
    for (const auto& step : rig.run("step.list", {{"entity", name}})["steps"].toArray())
        kinds << step.toObject()["kind"].toString();
    return kinds;
}

QString warningsOf(const QJsonObject& reply)
{
    return reply["warnings"].toVariant().toStringList().join(' ');
}

/// An L of 10 × 10 with arms 4 wide, 3 high.
void addCorridor(EditRig& rig)
{
    rig.run("shape.add", {{"shape", "outline"},
                          {"name", "corridor"},
                          {"height", 3},
                          {"points", QJsonArray{xyz(0, 0, 0), xyz(10, 0, 0), xyz(10, 0, 4),
                                                xyz(4, 0, 4), xyz(4, 0, 10), xyz(0, 0, 10)}}});
}

/// The half of a box of 4 × 1 × 6 that lies on the +X side, with its mirror.
void addHalfBody(EditRig& rig)
{
    rig.add("box", "body", {Vec3(0), {2, 1, 6}});
    rig.run("entity.mirror", {{"point", xyz(0, 0, 0)}});
}

} // namespace

class TestSecondEdit : public QObject {
    Q_OBJECT
private slots:
    void aDoorStandsOnItsFloor()
    {
        EditRig rig;
        rig.add("room", "room", {Vec3(0), {8, 3, 8}});
        rig.cut("door", {2, 0.25, 8}, {5, 3, 8}, South);
        rig.run("shape.set", {{"entity", "room"}, {"height", 6}});
        QCOMPARE(rig.bounds("door"), (Box{{2, 0.25, 7.75}, {5, 3, 8}}));
        QCOMPARE(rig.volume("room"), roomVolume(8, 6, 8) - 3 * 2.75 * 0.25);
        rig.run("shape.set", {{"entity", "room"}, {"thickness", 0.5}, {"ceiling", true}});
        QCOMPARE(rig.bounds("door"), (Box{{2, 0.5, 7.5}, {5, 3.25, 8}}));
        rig.run("shape.set", {{"entity", "room"}, {"min", xyz(-3, -2, 0)}, {"max", xyz(8, 6, 20)}});
        QCOMPARE(rig.bounds("door"), (Box{{2, -1.5, 19.5}, {5, 1.25, 20}}));
    }

    void anOpeningThatNoLongerFitsIsReportedAndKept()
    {
        EditRig rig;
        rig.add("room", "room", {Vec3(0), {8, 3, 8}});
        rig.cut("door", {6, 0.25, 8}, {7, 2.25, 8}, South);
        QVERIFY(warningsOf(rig.run("shape.set", {{"entity", "room"}, {"max", xyz(5, 3, 8)}}))
                    .contains("\"door\" does not fit"));
        QCOMPARE(rig.volume("room"), roomVolume(5, 3, 8));
        rig.reopen();
        QVERIFY(!problemOf(rig.document.scene(), rig.entity("door")).isEmpty());
        rig.run("shape.set", {{"entity", "room"}, {"max", xyz(9, 3, 8)}});
        QCOMPARE(rig.volume("room"), roomVolume(9, 3, 8) - 0.5);
        QVERIFY(problemOf(rig.document.scene(), rig.entity("door")).isEmpty());
    }

    void allVerticesAreTheThing()
    {
        EditRig rig;
        rig.add("room", "room", {Vec3(0), {12, 3, 4}});
        rig.cut("end", {12, 0.25, 0.25}, {12, 3, 3.75}, East);
        const double volume = roomVolume(12, 3, 4) - 3.5 * 2.75 * 0.25;
        rig.selectVertices({"room"});
        rig.move({4, 0, 0});
        QCOMPARE(rig.bounds("room"), (Box{{4, 0, 0}, {16, 3, 4}}));
        QCOMPARE(rig.volume("room"), volume);
        rig.selectVertices({"room", "end"}, beyond(0, 10));
        rig.move({2, 0, 0});
        QCOMPARE(rig.volume("room"), roomVolume(14, 3, 4) - 3.5 * 2.75 * 0.25);
        QCOMPARE(rig.run("shape.get", {{"entity", "room"}})["shape"], "room");
    }

    void aMarkerMovesWholeOrNotAtAll()
    {
        EditRig rig;
        rig.run("marker.add", {{"kind", "start"}, {"name", "start"}});
        const Box sign = rig.bounds("start");
        rig.selectVertices({"start"}, beyond(1, 1));
        rig.move({4, 0, 0});
        QCOMPARE(rig.bounds("start"), sign);
        rig.selectVertices({"start"});
        rig.move({4, 0, 0});
        QCOMPARE(markerPosition(rig.entity("start")), Vec3(4, 0, 0));
    }

    void markersAreMirroredAndRepeated()
    {
        EditRig rig;
        rig.run("marker.add", {{"kind", "start"}, {"at", xyz(5, 0, 1)}, {"heading", 90}});
        rig.run("entity.mirror", {{"point", xyz(0, 0, 0)}, {"fixed", true}});
        rig.run("entity.array", {{"count", 2}, {"by", xyz(0, 0, 3)}});
        rig.move({1, 0, 0});
        rig.reopen();
        const QJsonArray markers = rig.run("marker.list")["markers"].toArray();
        QCOMPARE(markers.size(), 4);
        QCOMPARE(markers[3].toObject()["at"].toArray(), xyz(-6, 0, 4));
        QCOMPARE(markers[0].toObject()["facing"].toArray(), xyz(-1, 0, 0));
        QCOMPARE(markers[3].toObject()["facing"].toArray(), xyz(1, 0, 0));
    }

    void linkedRoomsShareTheirSizeAndTheirCuts()
    {
        EditRig rig;
        rig.add("room", "room", {Vec3(0), {6, 3, 4}});
        rig.cut("door", {1, 0.25, 4}, {2, 2.25, 4}, South);
        rig.select({"room"});
        rig.run("entity.duplicate", {{"linked", true}, {"by", xyz(10, 0, 0)}});
        rig.run("shape.set", {{"entity", "room"}, {"max", xyz(6, 3, 5)}});
        rig.cut("window", {3, 1, 5}, {5, 2, 5}, South);
        for (const char* name : {"room", "room.001"})
            QCOMPARE(rig.volume(name), roomVolume(6, 3, 5) - 1);
        QCOMPARE(rig.bounds("window.001"), (Box{{13, 1, 4.75}, {15, 2, 5}}));

        rig.reopen();
        rig.run("entity.delete", {{"entities", QJsonArray{"door.001"}}});
        QCOMPARE(rig.volume("room"), roomVolume(6, 3, 5) - 0.5);
        rig.cut("hatch", {11, 1, 0}, {12, 2, 0}, -South, {{"this_copy", true}});
        QCOMPARE(rig.volume("room"), roomVolume(6, 3, 5) - 0.5);
        QCOMPARE(rig.volume("room.001"), roomVolume(6, 3, 5) - 0.75);
    }

    void theVerticesOfSomeInstancesMoveOnlyThose()
    {
        EditRig rig;
        rig.add("room", "house", {Vec3(0), {6, 3, 4}});
        rig.cut("window", {3, 1, 4}, {5, 2, 4}, South);
        rig.select({"house"});
        for (int copy = 0; copy < 4; ++copy)
            rig.run("entity.duplicate", {{"linked", true}, {"by", xyz(10, 0, 0)}});
        rig.selectVertices({"house.001", "house.002"});
        rig.move({0, 0, 7});
        QCOMPARE(rig.bounds("house").min.z, 0);
        QCOMPARE(rig.bounds("house.002").min.z, 7);
        QCOMPARE(rig.bounds("window.002").max.z, 11);
        QCOMPARE(rig.volume("house.002"), roomVolume(6, 3, 4) - 0.5);
    }

    void aDoorInATwinIsInBoth()
    {
        EditRig rig;
        rig.add("box", "wall", {{-6, 0, 0}, {-2, 3, 0.25}});
        rig.run("entity.mirror", {{"point", xyz(0, 0, 0)}, {"fixed", true}});
        rig.cut("door", {3, 0, 0.25}, {4, 2, 0.25}, South);
        QCOMPARE(rig.volume("wall"), 5);
        rig.select({"wall"});
        rig.move({-2, 0, 0});
        QCOMPARE(rig.volume("wall"), 5);
        QCOMPARE(rig.bounds("door"), (Box{{5, 0, 0}, {6, 2, 0.25}}));
        rig.select({"door"});
        rig.move({1, 0, 0});
        QVERIFY(!isInside(rig.entity("wall"), {-6.5, 1, 0.1}));
        QVERIFY(isInside(rig.entity("wall"), {-5.5, 1, 0.1}));
    }

    void aDoorInAnArrayIsInAll()
    {
        EditRig rig;
        rig.add("room", "room", {Vec3(0), {4, 3, 4}});
        rig.run("entity.array", {{"count", 5}, {"by", xyz(4, 0, 0)}});
        rig.cut("door", {9, 0.25, 4}, {10, 2.25, 4}, South);
        QCOMPARE(rig.volume("room"), 5 * (roomVolume(4, 3, 4) - 0.5));
        // Between two copies it goes through the wall of each.
        rig.cut("between", {3.75, 0.25, 1}, {3.75, 2.25, 2}, -East);
        QCOMPARE(rig.volume("room"), 5 * (roomVolume(4, 3, 4) - 1.5));
        rig.cut("one", {1, 1, 0}, {2, 2, 0}, -South, {{"this_copy", true}});
        QVERIFY(isInside(rig.entity("room"), {5.5, 1.5, 0.1}));
        QVERIFY(!isInside(rig.entity("room"), {1.5, 1.5, 0.1}));
    }

    void anOpeningThroughTwoWallsIsOneThing()
    {
        EditRig rig;
        rig.add("room", "west", {Vec3(0), {4, 3, 6}});
        rig.add("room", "east", {{4, 0, 0}, {9, 3, 6}});
        rig.cut("door", {3.75, 0.25, 2}, {3.75, 2.25, 3}, -East);
        const auto isOpenAt = [&](double z) {
            return !isInside(rig.entity("west"), {3.9, 1, z}) &&
                   !isInside(rig.entity("east"), {4.1, 1, z});
        };
        rig.select({"east"});
        rig.move({0, 0, 1});
        QVERIFY(isOpenAt(2.5));
        rig.select({"west"});
        rig.move({0, 0, 2});
        QVERIFY(isOpenAt(4.5));
        rig.run("step.set", {{"entity", "east"}, {"number", 1}, {"width", 2}});
        QCOMPARE(rig.volume("west"), roomVolume(4, 3, 6) - 1);
        rig.run("step.set", {{"entity", "east"}, {"number", 1}, {"enabled", false}});
        QCOMPARE(rig.volume("west"), roomVolume(4, 3, 6));
        rig.run("edit.undo");
        rig.run("step.remove", {{"entity", "west"}, {"number", 1}});
        QCOMPARE(rig.volume("east"), roomVolume(5, 3, 6));
    }

    void aHollowCorridorFollowsItsCorner()
    {
        EditRig rig;
        addCorridor(rig);
        rig.run("csg.hollow");
        rig.cut("far", {1, 0.25, 10}, {2, 2.25, 10}, South);
        rig.cut("end", {10, 0.25, 1}, {10, 2.25, 2}, East);
        const Box far = rig.bounds("far");
        rig.run("shape.set", {{"entity", "corridor"},
                              {"points", QJsonArray{xyz(0, 0, 0), xyz(10, 0, 0), xyz(13, 0, 4),
                                                    xyz(4, 0, 4), xyz(4, 0, 10), xyz(0, 0, 10)}}});
        QCOMPARE(rig.bounds("far"), far);
        const Entity& corridor = rig.entity("corridor");
        QVERIFY(!isInside(corridor, {11.5, 1, 3.5}));
        // The end wall has swung about the corner that stayed, with its door 1 to 2 m along it.
        const auto inEndWall = [&](double along) {
            return isInside(corridor,
                            Vec3(10, 1, 0) + Vec3(0.6, 0, 0.8) * along + Vec3(-0.8, 0, 0.6) * 0.1);
        };
        QVERIFY(inEndWall(0.9) && !inEndWall(1.1) && !inEndWall(1.9) && inEndWall(2.1));
        QVERIFY(problemOf(rig.document.scene(), rig.entity("end")).isEmpty());
    }

    void aHollowUnionFollowsItsBoxes()
    {
        EditRig rig;
        rig.add("box", "hall", {Vec3(0), {6, 3, 6}});
        rig.add("box", "wing", {{4, 0, 0}, {10, 3, 3}});
        rig.run("csg.union", {{"entities", QJsonArray{"hall", "wing"}}, {"name", "all"}});
        rig.run("csg.hollow");
        rig.cut("door", {10, 0.25, 1}, {10, 2.25, 2}, East);
        rig.select({"wing"});
        rig.move({1, 0, 0});
        QVERIFY(near(rig.volume("all"), 51 * 3 - (5.5 * 5.5 + 5 * 2.5) * 2.5 - 0.5));
    }

    void anySolidWithRoomCanBeHollowed()
    {
        EditRig rig;
        rig.add("box", "flipped", {Vec3(0), {4, 2, 4}});
        rig.run("transform.flip", {{"axis", "x"}});
        rig.run("csg.hollow", {{"thickness", 0.1}});
        QVERIFY(near(rig.volume("flipped"), 6.008));

        rig.add("box", "bevelled", {Vec3(0), {10, 4, 10}});
        rig.run("mesh.bevel", {{"width", 0.1}});
        rig.select({"bevelled"});
        const double whole = rig.volume("bevelled");
        rig.run("csg.hollow");
        QVERIFY(near(rig.volume("bevelled"), whole - 9.5 * 3.5 * 9.5));

        // Twenty steps of 0.3 × 0.2. Each loses 0.1 at its top, and the whole at its other sides.
        rig.add("stairs", "stairs", {Vec3(0), {6, 4, 6}});
        const double solid = rig.volume("stairs");
        rig.run("csg.hollow", {{"thickness", 0.1}});
        double section = 0;
        for (int step = 1; step <= 20; ++step)
            section += (step == 20 ? 0.1 : 0.3) * (0.2 * step - 0.2);
        QVERIFY(near(rig.volume("stairs"), solid - section * 5.8));

        // The wing is too thin to have an inside, and stays solid.
        rig.add("box", "keep", {Vec3(0), Vec3(4)});
        rig.add("box", "fin", {{4, 0, 1}, {7, 4, 1.3}});
        rig.run("csg.union", {{"entities", QJsonArray{"keep", "fin"}}, {"name", "castle"}});
        rig.run("csg.hollow");
        QVERIFY(near(rig.volume("castle"), 64 + 3.6 - 3.5 * 3.5 * 3.5));
    }

    void aHollowKeepsThePaintOfItsInsideAndCanBeChanged()
    {
        EditRig rig;
        rig.add("box", "hall", {Vec3(0), {6, 3, 4}});
        rig.run("csg.hollow");
        rig.cut("door", {1, 0.25, 4}, {2, 2.25, 4}, South);
        rig.selectFaces("hall", Skyward, {{0, 0.2, 0}, {6, 0.3, 4}});
        rig.run("material.assign", {{"material", "tiles"}});
        rig.run("step.set",
                {{"entity", "hall"}, {"number", 1}, {"thickness", 0.5}, {"ceiling", false}});
        QCOMPARE(rig.volume("hall"), 72 - 5 * 2.5 * 3 - 1);
        QCOMPARE(rig.bounds("door").min.y, 0.5);
        rig.selectFaces("hall", Skyward, {{0, 0.4, 0}, {6, 0.6, 4}});
        QCOMPARE(rig.entity("hall").mesh.material(rig.document.selection().items()[0].ids[0]), 1U);
        rig.run("step.set", {{"entity", "hall"}, {"number", 2}, {"enabled", false}});
        rig.reopen();
        QCOMPARE(rig.volume("hall"), 72 - 5 * 2.5 * 3);
        rig.run("step.set", {{"entity", "hall"}, {"number", 2}, {"enabled", true}});
        QCOMPARE(rig.volume("hall"), 72 - 5 * 2.5 * 3 - 1);
    }

    void aStepThatCannotFollowFreezesAloneAndSaysSo()
    {
        EditRig rig;
        rig.add("box", "hall", {Vec3(0), {6, 3, 4}});
        rig.run("csg.hollow");
        rig.run("entity.array", {{"count", 2}, {"by", xyz(10, 0, 0)}});
        rig.cut("door", {1, 0.25, 4}, {2, 2.25, 4}, South);
        rig.selectFaces("hall", East, {{0.2, 0, 0}, {0.3, 3, 4}});
        QVERIFY(freezeNotice(rig.document.scene(), rig.document.selection()).contains("hollow"));
        QVERIFY(warningsOf(rig.run("mesh.inset", {{"distance", 0.5}})).contains("hollow"));
        QCOMPARE(stepKinds(rig, "hall"), (QStringList{"opening", "array"}));
        QCOMPARE(rig.document.selection().count(), 1U);
        rig.run("mesh.extrude", {{"distance", 1}});
        QCOMPARE(rig.volume("hall"), 2 * (72 - 5.5 * 2.5 * 3.5 - 0.5 + 1.5 * 2.5));
    }

    void aCutKeepsTheLoopsOfAFlatFace()
    {
        EditRig rig;
        rig.add("box", "wall", {Vec3(0), {8, 3, 0.25}});
        rig.selectFaces("wall", South, beyond(2, 0));
        rig.run("mesh.inset", {{"distance", 0.5}});
        rig.cut("window", {3, 1, 0.25}, {4, 2, 0.25}, South);
        rig.selectVertices({"wall"}, {{0.4, 0.4, 0.2}, {0.6, 2.6, 0.3}});
        QCOMPARE(rig.document.selection().count(), 2U);
    }

    void halfAVehicleStaysLiveThroughArchesAndModelling()
    {
        EditRig rig;
        addHalfBody(rig);
        rig.add("cylinder", "arch", {{-2.5, -0.5, 1}, {-1.5, 0.5, 2}}, {{"up", "+x"}});
        const double arch = rig.volume("arch") / 4;
        rig.run("csg.subtract", {{"entities", QJsonArray{"body", "arch"}}, {"name", "car"}});
        QVERIFY(near(rig.volume("car"), 24 - 2 * arch));

        rig.selectFaces("car", Skyward, {{0, 1, 0}, {2, 1, 6}});
        QVERIFY(warningsOf(rig.run("mesh.inset", {{"distance", 0.5}})).isEmpty());
        QVERIFY(warningsOf(rig.run("mesh.extrude", {{"distance", 1}})).isEmpty());
        QVERIFY(near(rig.volume("car"), 24 + 3 * 5 - 2 * arch));
        QCOMPARE(stepKinds(rig, "car"), (QStringList{"subtract", "mirror"}));
        rig.select({"arch"});
        rig.move({0, 0, 3});
        QVERIFY(!isInside(rig.entity("car"), {1.9, 0.1, 4.5}));
        QVERIFY(isClosed(rig.entity("car").mesh));
    }

    void aSeamHolds()
    {
        EditRig rig;
        addHalfBody(rig);
        rig.selectFaces("body", Skyward, {{0, 1, 0}, {2, 1, 6}});
        rig.run("transform.scale", {{"by", xyz(0.5, 1, 1)}});
        QCOMPARE(rig.volume("body"), (4 + 3) / 2.0 * 6);
        rig.selectVertices({"body"}, {{-0.1, 0, 0}, {0.1, 1, 6}});
        rig.move({0.5, 0, 0});
        QCOMPARE(rig.volume("body"), (4 + 3) / 2.0 * 6);
        rig.selectVertices({"body"}, {{1, 1, 0}, {2, 1, 6}});
        rig.move({-5, 1, 0});
        QCOMPARE(rig.bounds("body"), (Box{{-2, 0, 0}, {2, 2, 6}}));
    }

    void anOpenHalfCanBeCut()
    {
        EditRig rig;
        rig.add("box", "body", {Vec3(0), {2, 1, 6}});
        rig.selectFaces("body", -East, beyond(0, 0));
        rig.run("mesh.delete");
        rig.select({"body"});
        rig.run("entity.mirror", {{"point", xyz(0, 0, 0)}});
        rig.add("box", "slot", {{1, 0.5, 1}, {3, 2, 2}});
        rig.run("csg.subtract");
        QCOMPARE(rig.volume("body"), 23);
    }

    void bisectingAndSymmetrisingKeepOneSide()
    {
        EditRig rig;
        rig.add("ramp", "ramp", {Vec3(0), {2, 2, 4}});
        const QJsonObject plane{{"normal", xyz(0, 0, 1)}};
        rig.run("mesh.symmetrise", plane);
        QCOMPARE(rig.volume("ramp"), 4);
        QVERIFY(stepKinds(rig, "ramp").isEmpty());
        rig.run("edit.undo");
        rig.run("entity.mirror", {{"normal", xyz(0, 0, -1)}, {"bisect", true}});
        QCOMPARE(rig.volume("ramp"), 12);
        QCOMPARE(stepKinds(rig, "ramp"), QStringList{"mirror"});

        rig.add("box", "hall", {Vec3(0), {6, 3, 4}});
        rig.run("csg.hollow");
        rig.cut("door", {1, 0.25, 4}, {2, 2.25, 4}, South);
        rig.select({"hall"});
        rig.run("entity.mirror", {{"bisect", true}});
        QCOMPARE(rig.volume("hall"), 72 - 5.5 * 2.5 * 3.5 - 1);
    }

    void aPlaneCutKeepsTheDoorsOfEachPart()
    {
        EditRig rig;
        rig.add("box", "wall", {Vec3(0), {8, 3, 0.25}});
        rig.cut("left", {1, 0, 0.25}, {2, 2, 0.25}, South);
        rig.cut("right", {6, 0, 0.25}, {7, 2, 0.25}, South);
        rig.select({"wall"});
        QVERIFY(warningsOf(
                    rig.run("mesh.plane_cut", {{"point", xyz(4, 0, 0)}, {"normal", xyz(1, 0, 0)}}))
                    .isEmpty());
        rig.run("entity.delete", {{"entities", QJsonArray{"left"}}});
        QCOMPARE(rig.volume("wall"), 2.5);
        QCOMPARE(rig.volume("wall.001"), 3);
    }

    void resizingAMeshKeepsItsDoorsAndWalls()
    {
        EditRig rig;
        rig.add("box", "hall", {Vec3(0), {6, 3, 4}});
        rig.run("mesh.subdivide");
        rig.select({"hall"});
        rig.run("csg.hollow");
        rig.cut("door", {1, 0.25, 4}, {2, 2.25, 4}, South);
        rig.select({"hall"});
        rig.run("transform.resize", {{"side", "+x"}, {"by", 6}});
        QVERIFY(near(rig.volume("hall"), 144 - 11.5 * 2.5 * 3.5 - 0.5));
        QVERIFY(near(rig.bounds("door").min.x, 1));
    }

    void noOperationSpoilsASolid()
    {
        EditRig rig;
        rig.add("box", "box", UnitBox);
        rig.selectFaces("box", Skyward, beyond(1, 1));
        QVERIFY(!rig.refusal("mesh.extrude", {{"distance", -2}}).isEmpty());
    }

    void aSharedDoorKeepsToTheNarrowerWallAndTheHigherFloor()
    {
        EditRig rig;
        rig.add("room", "house", {{0, 0, 0}, {6, 4, 6}});
        rig.run("entity.duplicate", {{"linked", true}, {"by", xyz(10, 0, 0)}});
        rig.add("room", "porch", {{11, 0, 6}, {15, 4, 12}});
        rig.cut("door", {12, 0.25, 5.75}, {13, 2.25, 5.75}, {0, 0, -1});
        const double whole = rig.volume("house") + rig.volume("porch");
        const auto isAt = [&](double x, double y) {
            return Vec2(rig.bounds("door").min) == Vec2(x, y) &&
                   Vec2(rig.bounds("door.001").min) == Vec2(x - 10, y) &&
                   Vec2(rig.bounds("door.002").min) == Vec2(x, y) &&
                   rig.volume("house") + rig.volume("porch") == whole;
        };
        rig.select({"porch"});
        rig.move({0.5, 0.5, 0});
        QVERIFY(isAt(12.5, 0.75));
        rig.move({-0.5, -1, 0});
        QVERIFY(isAt(12, 0.25));
        rig.run("step.set", {{"entity", "house"}, {"number", 1}, {"enabled", false}});
        QCOMPARE(rig.volume("house") + rig.volume("porch"), whole + 1);
    }

    void aHalfIsNotResizedThroughItsMirror()
    {
        EditRig rig;
        rig.add("box", "half", {{0, 0, 0}, {2, 1, 1}});
        rig.run("entity.mirror", {{"point", xyz(0, 0, 0)}, {"normal", xyz(1, 0, 0)}});
        rig.run("shape.set", {{"entity", "half"}, {"min", xyz(-1, 0, 0)}, {"max", xyz(3, 1, 1)}});
        QCOMPARE(rig.bounds("half"), (Box{{-4, 0, 0}, {4, 1, 1}}));
        rig.run("shape.set", {{"entity", "half"}, {"min", xyz(-1, 0, 0)}});
        QCOMPARE(rig.volume("half"), 8);
    }

    void theDoorsAndHollowsOfVersion1BecomeSteps()
    {
        EditRig rig;
        rig.openFixture("carved1.blockout");
        QCOMPARE(rig.volume("hall"), 72 - 5.5 * 2.5 * 3.5 - 0.5);
        QCOMPARE(stepKinds(rig, "hall"), (QStringList{"hollow", "opening"}));
        QCOMPARE(rig.volume("gate"), 2 * 3 - 0.5);
        rig.run("shape.set", {{"entity", "hall"}, {"max", xyz(6, 5, 7)}});
        QCOMPARE(rig.volume("hall"), 210 - 5.5 * 4.5 * 6.5 - 0.5);
    }

    void version2OpensLiveAndSavesTheSame()
    {
        EditRig rig;
        const QByteArray stored = rig.openFixture("version2.blockout");
        QCOMPARE(rig.bytes(), stored);
        rig.run("shape.set", {{"entity", "hall"}, {"max", xyz(8, 5, 4)}});
        QCOMPARE(rig.volume("hall.001"), 2 * (120 - 5.5 * 4.5 * 3.5 - 0.25));
    }
};

BW_SUITE(TestSecondEdit);

} // namespace bw

#include "TestSecondEdit.moc"
