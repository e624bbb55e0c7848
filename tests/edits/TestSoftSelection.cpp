#include "core/mesh/Measures.h"
#include "tests/edits/GroundRig.h"
#include "tests/support/Suite.h"

namespace bw {

class TestSoftSelection : public QObject {
    Q_OBJECT
private slots:
    void theEffectFadesToNothingAtTheRadius()
    {
        for (const bool alongSurface : {false, true}) {
            GroundRig rig(16, 0.5);
            rig.selectAt(1, 0);
            rig.run("transform.move",
                    {{"by", xyz(0, 2, 0)}, {"soft", 5}, {"along_surface", alongSurface}});
            for (const Vec3& point : rig.points())
                QVERIFY(
                    closeTo(point.y, 2 * smoothFade(std::hypot(point.x - 1, point.z), 5), 1e-6));
            QCOMPARE(rig.document.selection().count(), 1U);
        }
    }

    void eachVertexGoesByTheNearestSelectedOne()
    {
        GroundRig rig;
        const std::vector<Index> ids{3, 40, 41, 100, 177, 200, 288};
        rig.run("transform.scale", {{"by", xyz(2, 1, 0.5)}});
        rig.run("transform.rotate", {{"angle", 33}});
        const std::vector<Vec3> before = rig.points();
        rig.select(ElementKind::Vertex, "ground", ids);
        rig.run("transform.move", {{"by", xyz(0, 1, 0)}, {"soft", 4}});
        for (VertexId vertex = 0; vertex < before.size(); ++vertex) {
            double nearest = Infinity;
            for (const Index id : ids)
                nearest = std::min(nearest, glm::distance(before[id], before[vertex]));
            QVERIFY(closeTo(rig.vertex("ground", vertex).y, smoothFade(nearest, 4)));
        }
    }

    void aTurnKeepsDistancesAndAScalingGrowsByTheWeight()
    {
        GroundRig rig;
        const VertexId probe = 8 * 17 + 10;
        QCOMPARE(rig.vertex("ground", probe), Vec3(2, 0, 0));
        rig.selectAt(0, 0);
        rig.run("transform.rotate", {{"angle", 180}, {"soft", 4}});
        QCOMPARE(rig.vertex("ground", probe), Vec3(0, 0, -2));
        rig.run("edit.undo");
        rig.run("transform.scale", {{"by", xyz(2, 1, 2)}, {"soft", 4}});
        QCOMPARE(rig.vertex("ground", probe), Vec3(3, 0, 0));
    }

    void alongTheSurfaceTheOtherSideOfASlabIsFarAway()
    {
        for (const bool alongSurface : {false, true}) {
            GroundRig rig;
            rig.run("mesh.thicken", {{"distance", 0.5}});
            rig.selectVertices({"ground"}, {Vec3(-0.1), Vec3(0.1)});
            rig.run("transform.move",
                    {{"by", xyz(0, 1, 0)}, {"soft", 3}, {"along_surface", alongSurface}});
            rig.selectAt(0, 0);
            const auto ids = rig.document.selection().idsOf(rig.entity("ground").id);
            const double underside =
                std::min(rig.vertex("ground", ids[0]).y, rig.vertex("ground", ids[1]).y);
            QVERIFY(closeTo(underside, alongSurface ? -0.5 : smoothFade(0.5, 3) - 0.5));
        }
    }

    void theSelectedTwinLeadsAndTheSeamHolds()
    {
        GroundRig rig(8, 1, {4, 0, 0});
        rig.run("entity.mirror", {{"point", xyz(0, 0, 0)}});
        rig.run("entity.duplicate", {{"linked", true}, {"by", xyz(0, 0, 20)}});
        rig.selectAt(-1, 20, "ground.001");
        rig.run("transform.move", {{"by", xyz(-0.25, 2, 0)}, {"soft", 4}});
        for (const double side : {-1, 1})
            QVERIFY(closeTo(rig.heightAt(side * 1.25, 0), 2));
        QVERIFY(closeTo(rig.heightAt(0, 0), 2 * smoothFade(1, 4)));
        QVERIFY(rig.entity("ground").repeats());
    }

    void allOfSomethingMovesAsTheThingAndEntitiesAreNotSoft()
    {
        EditRig rig;
        rig.add("room", "hut", {Vec3(0), Vec3(4)});
        QVERIFY(
            rig.refusal("transform.move", {{"by", xyz(1, 0, 0)}, {"soft", 1}}).contains("soft"));
        rig.selectVertices({"hut"});
        rig.run("transform.move", {{"by", xyz(1, 0, 0)}, {"soft", 9}});
        QVERIFY(rig.entity("hut").shape() != nullptr);
        QCOMPARE(rig.bounds("hut").min, Vec3(1, 0, 0));
    }

    void facesScaleAndTurnAboutTheirOwnCentres()
    {
        GroundRig rig(8);
        rig.select(ElementKind::Face, "ground", {9, 54});
        rig.run("transform.scale", {{"by", xyz(0.5, 0.5, 0.5)}, {"individual", true}});
        rig.run("transform.rotate", {{"angle", 30}, {"individual", true}});
        const Mesh& mesh = rig.entity("ground").mesh;
        for (const auto& [face, place] : {std::pair(9, -2.5), {54, 2.5}}) {
            QVERIFY(glm::distance(faceCentre(mesh, face), {place, 0, place}) < 1e-9);
            QCOMPARE(glm::length(faceAreaVector(mesh, face)), 0.25);
            const Vec3 side = mesh.position(mesh.loop(face)[1]) - mesh.position(mesh.loop(face)[0]);
            QCOMPARE(side.x, 0.25);
        }
    }
};

BW_SUITE(TestSoftSelection);

} // namespace bw

#include "TestSoftSelection.moc"
