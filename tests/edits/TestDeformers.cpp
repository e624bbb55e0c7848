#include "core/mesh/Measures.h"
#include "tests/edits/GroundRig.h"
#include "tests/support/Suite.h"

#include <numbers>

namespace bw {

class TestDeformers : public QObject {
    Q_OBJECT
private slots:
    void aBentBarIsASegmentOfARing()
    {
        for (const char* kind : {"box", "cylinder", "pipe"}) {
            EditRig rig;
            rig.add(kind, "bar", {{-0.5, 0, -0.5}, {0.5, 6, 0.5}});
            rig.run("transform.rotate", {{"axis", xyz(1, 2, 3)}, {"angle", 40}});
            const double area = rig.volume("bar") / 6;
            rig.run("mesh.bend", {{"angle", 90}, {"segments", 10}});
            const double radius = 12 / std::numbers::pi;
            QVERIFY2(closeTo(rig.volume("bar"),
                             area * 10 * radius * std::sin(std::numbers::pi / 20), 1e-6),
                     kind);
            QVERIFY(closeTo(boundsOf(rig.entity("bar").mesh).max.x, radius, 1e-6));
            QVERIFY(isClosed(rig.entity("bar").mesh));
            rig.run("edit.undo");
            QVERIFY(rig.entity("bar").shape() != nullptr);
        }
    }

    void facesOfAnyKindAreCutForABend()
    {
        EditRig rig;
        rig.add("stairs", "it", {Vec3(0), {2, 3, 8}});
        const double straight = rig.volume("it");
        for (const bool triangles : {false, true}) {
            if (triangles)
                rig.run("mesh.triangulate");
            rig.select({"it"});
            rig.run("mesh.bend", {{"segments", 40}});
            QVERIFY(closeTo(rig.volume("it"), straight, 0.005 * straight));
            rig.run("edit.undo");
        }

        EditRig shell;
        shell.run("space.add", {{"min", xyz(0, 0, 0)}, {"max", xyz(20, 3, 4)}});
        shell.select({"shell", "room"});
        QVERIFY(shell.run("mesh.bend")["warnings"][0].toString().contains("freezes"));
        QVERIFY(shell.bounds("shell").size().z > 12);
    }

    void aBendThatWouldFoldIsRefused()
    {
        EditRig rig;
        rig.add("box", "cube", UnitBox);
        QVERIFY(rig.refusal("mesh.bend", {{"angle", 120}}).contains("114"));
        QVERIFY(rig.refusal("mesh.bend", {{"axis", "-x"}, {"towards", "x"}}).contains("across"));
    }

    void aTaperIsAFrustumAndAShearKeepsTheVolume()
    {
        EditRig rig;
        rig.add("box", "tower", {Vec3(0), {2, 6, 2}});
        rig.run("mesh.taper", {{"scale", 0.5}});
        QCOMPARE(rig.volume("tower"), 6.0 / 3 * (4 + 2 + 1));
        rig.run("mesh.shear", {{"angle", 45}, {"towards", "z"}});
        QCOMPARE(rig.volume("tower"), 14);
        QCOMPARE(rig.bounds("tower").max, Vec3(2, 6, 7.5));
    }

    void deformingBeforeOrAfterRepeatingIsTheSame()
    {
        for (const char* command : {"mesh.bend", "mesh.taper", "mesh.shear", "mesh.randomise"}) {
            std::array<EditRig, 2> rigs;
            for (EditRig& rig : rigs)
                rig.add("cylinder", "post", {Vec3(0), {1, 5, 1}});
            rigs[0].run(command);
            for (EditRig& rig : rigs) {
                rig.run("entity.array", {{"by", xyz(0, 0, 9)}});
                rig.run("entity.duplicate", {{"linked", true}, {"by", xyz(30, 0, 0)}});
                rig.select({"post", "post.001"});
            }
            rigs[1].run(command);
            QVERIFY2(rigs[1].entity("post.001").repeats(), command);
            QVERIFY2(closeTo(rigs[0].volume("post.001"), rigs[1].volume("post.001")), command);
            QVERIFY2(glm::distance(rigs[0].bounds("post.001").max, rigs[1].bounds("post.001").max) <
                         1e-9,
                     command);
        }
    }

    void aWallKeepsItsWindowWhenItLeans()
    {
        EditRig rig;
        rig.add("box", "wall", {Vec3(0), {6, 3, 0.25}});
        rig.cut("window", {2, 1, 0.25}, {3, 2, 0.25}, {0, 0, 1});
        rig.select({"wall"});
        QVERIFY(!rig.run("mesh.shear", {{"angle", 10}, {"towards", "x"}}).contains("warnings"));
        QVERIFY(rig.entity("wall").boolean() != nullptr);
        QVERIFY(closeTo(rig.volume("wall"), 17 * 0.25, 1e-6));
    }

    void smoothingHalvesASpikeEachTimeAndKeepsTheBorder()
    {
        GroundRig rig(4);
        rig.selectAt(0, 0);
        rig.move({0, 8, 0});
        rig.run("mesh.smooth", {{"times", 3}});
        QCOMPARE(rig.heightAt(0, 0), 1);
        QCOMPARE(rig.heightAt(1, 0), 0);
        rig.select({"ground"});
        rig.run("mesh.smooth", {{"times", 400}});
        QVERIFY(glm::distance(rig.bounds("ground").max, {2, 0, 2}) < 1e-9);
    }

    void relaxingEvensTheSpacingWithinTheSurface()
    {
        GroundRig rig(4);
        rig.selectAt(1, 1);
        rig.move({0.4, 0, -0.3});
        rig.run("mesh.relax", {{"times", 60}});
        QCOMPARE(rig.heightAt(1, 1), 0);
        rig.move({0, 1, 0});
        rig.run("mesh.relax");
        QCOMPARE(rig.heightAt(1, 1), 1);
    }

    void randomisingIsBoundedAndSeeded()
    {
        std::vector<std::vector<Vec3>> results;
        for (const int seed : {1, 1, 2}) {
            GroundRig rig;
            rig.run("mesh.randomise", {{"distance", 0.3}, {"along", "normal"}, {"seed", seed}});
            const Box bounds = rig.bounds("ground");
            QVERIFY(bounds.max.y <= 0.3 && bounds.max.y > 0.28 && bounds.min.y >= -0.3 &&
                    bounds.min.y < -0.28);
            QCOMPARE(bounds.max.x, 8);
            results.push_back(rig.points());
        }
        QVERIFY(results[0] == results[1] && results[0] != results[2]);
    }

    void aPatchOfFacesBecomesARegularPolygon()
    {
        GroundRig rig(8);
        rig.selectFaces("ground", {0, 1, 0}, {Vec3(-2), Vec3(2)});
        rig.run("mesh.to_circle", {{"radius", 1}});
        double area = 0;
        for (const FaceId face : rig.document.selection().items()[0].ids)
            area += std::abs(faceAreaVector(rig.entity("ground").mesh, face).y);
        QVERIFY(closeTo(area, 8 * std::sin(std::numbers::pi / 8)));
        rig.selectVertices({"ground"}, {{-9, -1, 3.5}, Vec3(9)});
        QVERIFY(rig.refusal("mesh.to_circle").contains("one line"));
    }

    void flatteningGoesToAnAxisOrToTheNearestPlane()
    {
        GroundRig rig(4);
        rig.run("mesh.randomise", {{"along", "y"}});
        rig.run("transform.rotate", {{"axis", xyz(1, 0, 0)}, {"angle", 30}});
        rig.run("mesh.flatten");
        const Mesh mesh = rig.entity("ground").mesh;
        for (FaceId face = 0; face < mesh.faceCount(); ++face)
            QVERIFY(glm::distance(faceNormal(mesh, face), faceNormal(mesh, 0)) < 1e-9);
        QVERIFY(faceNormal(mesh, 0).y > 0.995);
        rig.run("mesh.flatten", {{"axis", "y"}, {"to", 2.5}});
        for (const Vec3& point : rig.points())
            QVERIFY(closeTo(point.y, 2.5));
        QVERIFY(rig.refusal("mesh.flatten", {{"to", 1}}).contains("axis"));
    }

    void aProfileIsTracedVertexByVertexAndFilled()
    {
        EditRig rig;
        rig.run("mesh.trace", {{"points", QJsonArray{xyz(0, 0, 0), xyz(4, 0, 0)}}});
        rig.run("mesh.extrude", {{"by", xyz(0, 3, 0)}});
        rig.run("mesh.extrude", {{"by", xyz(-2, 0, 0)}});
        rig.run("mesh.trace", {{"points", QJsonArray{xyz(0, 0, 0)}}});
        rig.reopen();
        QCOMPARE(rig.entity("profile").mesh.data().looseEdges.size(), 4U);
        rig.selectVertices({"profile"});
        rig.run("mesh.fill");
        QCOMPARE(areaOf(rig.entity("profile").mesh), 9);
    }

    void buttingCopiesFollowTheSizeOfWhatIsRepeated()
    {
        EditRig rig;
        rig.add("box", "slab", {Vec3(0), {2, 1, 1}});
        rig.run("transform.scale", {{"by", xyz(2, 2, 2)}, {"pivot", xyz(0, 0, 0)}});
        rig.run("entity.array", {{"count", 4}, {"butt", true}});
        QCOMPARE(rig.bounds("slab").max.x, 16);
        rig.run("entity.array", {{"count", 4}, {"gap", 0.5}});
        QCOMPARE(rig.bounds("slab").max.x, 17.5);
        rig.cut("hole", {5, 0.5, 2}, {6, 1.5, 2}, {0, 0, 1});
        rig.reopen();
        rig.run("shape.set", {{"entity", "slab"}, {"space", "local"}, {"max", xyz(3, 1, 1)}});
        QCOMPARE(rig.bounds("slab").max.x, 25.5);
        QVERIFY(closeTo(rig.volume("slab"), 4 * (24 - 2), 1e-6));
        rig.select({"slab"});
        QVERIFY(rig.refusal("entity.array", {{"gap", -6}}).contains("gap"));
    }
};

BW_SUITE(TestDeformers);

} // namespace bw

#include "TestDeformers.moc"
