#include "core/mesh/Triangulation.h"
#include "core/shapes/BoxMesh.h"
#include "tests/render/RenderRig.h"
#include "tests/support/Suite.h"

#include <glm/gtc/matrix_transform.hpp>

#include <random>
#include <set>

namespace bw {
namespace {

/// Tests every triangle of the scene.
EntityId firstAlong(const Scene& scene, const Ray& ray, bool cull)
{
    EntityId first = EntityId::None;
    double nearest = ray.end;
    for (const Entity* entity : scene.entities())
        forEachTriangle(entity->mesh, [&](VertexId a, VertexId b, VertexId c, FaceId) {
            const auto at = [&](VertexId vertex) {
                return transformPoint(entity->transform, entity->mesh.position(vertex));
            };
            const Mat3 system(at(b) - at(a), at(c) - at(a), -ray.direction);
            const Vec3 found = glm::inverse(system) * (ray.origin - at(a));
            const bool front = (glm::determinant(system) > 0) != mirrors(entity->transform);
            if (found.x >= 0 && found.y >= 0 && found.x + found.y <= 1 && found.z >= ray.start &&
                found.z < nearest && (front || !cull)) {
                nearest = found.z;
                first = entity->id;
            }
        });
    return first;
}

void scatterShapes(RenderRig& rig, std::mt19937& random, const Vec3& centre)
{
    std::uniform_real_distribution<double> any(-1, 1);
    const auto vector = [&] { return Vec3{any(random), any(random), any(random)}; };
    const Mesh box = boxMesh({Vec3(-1), Vec3(1)});
    const Mesh sheet = quadGrid(12);
    for (int count = 0; count < 14; ++count) {
        const Mat4 placed = movedBy(centre + 2.0 * vector());
        const Mat4 turned = glm::rotate(placed, 2.0, vector());
        rig.add(count % 7 == 0 ? sheet : box, glm::scale(turned, vector()));
    }
}

/// The entities that the id buffer shows across a square of the plane y = 0.
std::set<EntityId> idsAcross(RenderRig& rig, const Vec3& centre, double reach)
{
    std::set<EntityId> found;
    for (int x = -12; x <= 12; ++x)
        for (int z = -12; z <= 12; ++z)
            found.insert(rig.idAt(centre + Vec3(x, 0, z) * (reach / 12)));
    return found;
}

} // namespace

class TestIdBuffer : public QObject {
    Q_OBJECT
private slots:
    void agreesWithARayCast_data()
    {
        QTest::addColumn<double>("scale");
        QTest::addColumn<double>("distance");
        QTest::newRow("scale 1") << 1.0 << 0.0;
        QTest::newRow("scale 1.25") << 1.25 << 0.0;
        QTest::newRow("scale 1.5") << 1.5 << 0.0;
        QTest::newRow("scale 2") << 2.0 << 0.0;
        QTest::newRow("5 km out") << 1.0 << 5000.0;
    }

    void agreesWithARayCast()
    {
        QFETCH(const double, scale);
        QFETCH(const double, distance);
        std::mt19937 random(static_cast<unsigned>(scale * 100));
        RenderRig rig;
        const Vec3 centre(distance, 0, -distance);
        scatterShapes(rig, random, centre);
        rig.view().size = {{321, 243}, scale};
        int onEntities = 0;
        for (int round = 0; round < 4; ++round) {
            rig.look(centre + Vec3(3, 2, 5 - round), centre);
            rig.view().camera.orthographic = round == 1;
            rig.view().cull = round == 2;
            rig.view().section = round == 3 ? 0.3 : Infinity;
            rig.draw();
            std::uniform_real_distribution<double> share(0.1, 0.9);
            for (int count = 0; count < 100; ++count) {
                const RenderPoint pixel{rig.view().size.render() *
                                        Vec2{share(random), share(random)}};
                const auto drawn = rig.drawnAround(pixel);
                const Ray ray = Projector(rig.view()).rayThrough(pixel);
                QVERIFY(!drawn || drawn == firstAlong(rig.scene, ray, rig.view().cull));
                onEntities += drawn && drawn != EntityId::None ? 1 : 0;
            }
        }
        QVERIFY(onEntities > 50);
    }

    void anOutlineGivesNoThirdEntityAndNoProposal()
    {
        RenderRig rig;
        const EntityId behind = rig.addBox({-9, -9, -2}, {9, 9, -1});
        rig.addBox(Vec3(50), Vec3(51));
        const EntityId before = rig.add(quadGrid(1), glm::rotate(Mat4(1), 0.3, {0, 0, 1}));
        rig.draw();
        std::set<EntityId> found;
        for (int step = -200; step <= 200; ++step)
            found.insert(rig.idAt({step / 100.0, step / 300.0, 0}));
        QCOMPARE(found, (std::set{behind, before}));
        QVERIFY(!rig.drawnAround(rig.pixelOf({std::cos(0.3), std::sin(0.3), 0})));
    }

    void holdsSeventyThousandIdsInTwoCalls()
    {
        RenderRig rig;
        const Mesh tile = quadGrid(1);
        const auto placeOf = [](Index id) { return Vec3(id % 280, id / 280, 0) * 2.0; };
        for (Index id = 0; id < 70'000; ++id)
            rig.add(tile, movedBy(placeOf(id)));
        rig.view().size = {{840, 750}};
        rig.view().camera = {{279, 249, 5}, {279, 249, 0}, {0, 1, 0}, true, 50, 500};
        for (const Index id : {0, 255, 256, 65'535, 65'536, 69'999})
            QCOMPARE(rig.idAt(placeOf(id)), EntityId{id});
        QCOMPARE(rig.renderer().stats().drawCalls, 2U);
    }

    void anAnswerForAnOlderCameraOrSceneIsDropped()
    {
        RenderRig rig;
        const EntityId box = rig.addBox(Vec3(-1), Vec3(1));
        const RenderPoint middle = rig.pixelOf(Vec3(0));
        QVERIFY(!rig.drawnAround(middle));
        rig.draw();
        QCOMPARE(rig.drawnAround(middle), box);

        rig.look({0, 0, 6});
        QVERIFY(!rig.drawnAround(middle));
        rig.draw();
        rig.scene.remove(box);
        QVERIFY(!rig.drawnAround(middle));
        rig.draw();
        QCOMPARE(rig.drawnAround(middle), EntityId::None);
    }

    void idsOnTheirWayAreDroppedByANewerPicture()
    {
        RenderRig rig;
        rig.addBox(Vec3(-1), Vec3(1));
        rig.index();
        rig.renderer().screenshot(rig.frame, 0);
        rig.look({9, 0, 5}, {9, 0, 0});
        QCOMPARE(rig.idAt({9, 0, 0}), EntityId::None);
        rig.renderer().finish();
        QVERIFY(!rig.drawnAround(rig.pixelOf({9, 0, 0})));
    }

    void lockedEntitiesHideAndHiddenOnesDoNot()
    {
        RenderRig rig;
        const EntityId box = rig.addBox(Vec3(-1), Vec3(1));
        const EntityId wall = rig.addBox({-2, -2, 2}, {2, 2, 2.1});
        rig.change(wall, [](Entity& entity) { entity.locked = true; });
        QCOMPARE(rig.idAt(Vec3(0)), wall);
        rig.change(wall, [](Entity& entity) { entity.hidden = true; });
        QCOMPARE(rig.idAt(Vec3(0)), box);
    }

    void coincidingSurfacesFollowTheTieRule_data()
    {
        QTest::addColumn<Index>("side");
        QTest::addColumn<double>("distance");
        QTest::newRow("batched") << 3U << 0.0;
        QTest::newRow("large") << 20U << 0.0;
        QTest::newRow("heavy, 5 km out") << 100U << 5000.0;
    }

    void coincidingSurfacesFollowTheTieRule()
    {
        QFETCH(const Index, side);
        QFETCH(const double, distance);
        RenderRig rig;
        const Vec3 centre(distance, 0, distance);
        const EntityId older = rig.addBox(centre - Vec3(70, 1, 90), centre + Vec3(30, 0, 40));
        const EntityId newer =
            rig.add(quadGrid(side), glm::rotate(movedBy(centre), glm::radians(-90.0), {1, 0, 0}));
        const auto wins = [&](EntityId winner) {
            return std::ranges::all_of(std::array{0.4, 1.5, 4.0}, [&](double height) {
                rig.look(centre + Vec3(1.3, height, 3), centre);
                return idsAcross(rig, centre, 0.6) == std::set{winner};
            });
        };
        QVERIFY(wins(older));
        rig.frame.selection = Selection::ofOne(ElementKind::Face, newer, 0);
        QVERIFY(wins(newer));
        const Index upper = rig.scene.setLayer({.name = "upper", .order = 1});
        rig.change(older, [&](Entity& entity) { entity.layer = upper; });
        QVERIFY(wins(older));
    }

    void depthResolvesFromCentimetresToKilometres()
    {
        RenderRig rig;
        rig.addBox({-500, -500, -3001}, {500, 500, -3000});
        const EntityId farPoster = rig.addBox({-200, -200, -3000}, {200, 200, -2999.9});
        rig.addBox({0.002, -0.01, -0.03}, {0.01, 0.01, -0.02});
        const EntityId nearPoster = rig.addBox({0.004, -0.002, -0.02}, {0.008, 0.002, -0.019});
        rig.look(Vec3(0), {0, 0, -1});
        QCOMPARE(rig.idAt({0, 0, -3000}), farPoster);
        QCOMPARE(rig.idAt({0.006, 0, -0.019}), nearPoster);
    }

    void anOrthographicPaneSeesBehindItsEye()
    {
        RenderRig rig;
        rig.addBox(Vec3(-1), Vec3(1));
        const EntityId behindEye = rig.addBox({-1, -1, 900}, {1, 1, 901});
        rig.view().camera.orthographic = true;
        QCOMPARE(rig.idAt(Vec3(0)), behindEye);
    }

    void aFloorAtTheSectionHeightStays()
    {
        RenderRig rig;
        const EntityId floor = rig.addBox({-5, 2, -5}, {5, 2.7, 5});
        rig.addBox({-5, 5, -5}, {5, 6, 5});
        rig.view().section = 2.7;
        rig.view().cull = true;
        rig.look({1, 12, 6}, {0, 2.7, 0});
        QCOMPARE(idsAcross(rig, {0, 2.7, 0}, 3), std::set{floor});
    }
};

BW_SUITE(TestIdBuffer);

} // namespace bw

#include "TestIdBuffer.moc"
