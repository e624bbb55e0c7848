#include "picking/cpu/SubObjectPicker.h"
#include "tests/picking/AllocationCount.h"
#include "tests/picking/PickRig.h"
#include "tests/support/Suite.h"

#include <glm/gtc/matrix_transform.hpp>

#include <atomic>

#include <glm/ext/matrix_transform.hpp>

namespace bw {
namespace {

PlacedMesh placedAt(const Mesh& mesh, const Mat4& toWorld = Mat4(1))
{
    return {std::make_shared<MeshIndex>(mesh), toWorld};
}

const Marquee WholePane = Marquee::rectangle({{0, 0}}, {{800, 600}});

/// Passes questions on to the scene, and counts them.
struct CountingVisibility final : VisibilityTest {
    explicit CountingVisibility(const PickScope& scope) : scene(scope) {}

    bool hides(const Vec3& world, Occluder& occluder) const override
    {
        ++rays;
        return scene.hides(world, occluder);
    }

    SceneVisibility scene;
    mutable std::atomic<int> rays = 0;
};

} // namespace

class TestSubObjectPicker : public QObject {
    Q_OBJECT
private slots:
    void anOutlineHidesNothingAndIsTakenByItsEdges()
    {
        PickRig rig(PickRig::orthographic());
        const Mesh cube = boxMesh({Vec3(-1), Vec3(1)});
        const EntityId behind =
            rig.add({.transform = glm::translate(Mat4(1), {0.5, 0, -5}), .mesh = cube});
        const EntityId cutter = rig.add({.mesh = cube, .outline = true});
        const auto under = [&](const Vec2& pixel, ElementKind kind) {
            const auto hit = rig.hub.pick(rig.at(pixel, {kind}));
            return hit ? hit->entity : EntityId::None;
        };
        QCOMPARE(under({420, 300}, ElementKind::Entity), behind);
        QCOMPARE(under({420, 300}, ElementKind::Face), behind);
        QCOMPARE(under({325, 300}, ElementKind::Entity), EntityId::None);
        QCOMPARE(under({495, 300}, ElementKind::Entity), cutter);
        QCOMPARE(under({495, 300}, ElementKind::Edge), cutter);
        QCOMPARE(under({302, 202}, ElementKind::Vertex), cutter);
        QCOMPARE(rig.within({290, 190}, {510, 410}, ElementKind::Entity).entities(),
                 std::vector{cutter});
    }

    void nothingIsOccludedWithoutAVisibilityTest()
    {
        PickRig rig;
        const EntityId id = rig.addBox(Vec3(-1), Vec3(1));
        const PlacedMesh& cube = rig.document.index().find(id)->placed;
        // The corner (1, 1, -1) is 6 m ahead, where a metre is 50 pixels.
        const PickQuery& query = rig.at({450, 250}, KindFilter::elements());
        const PickScope scope(query, rig.document.index());
        const SceneVisibility visibility(scope);
        SubObjectPicker picker;

        QCOMPARE(picker.under(cube, query).value().point, Vec3(1, 1, -1));
        QCOMPARE(picker.under(cube, query, &visibility).value().kind, ElementKind::Face);
        std::vector<Index> ids;
        picker.within(cube, query.view, WholePane, ElementKind::Vertex, ids);
        QCOMPARE(ids.size(), 8U);
        picker.within(cube, query.view, WholePane, ElementKind::Vertex, ids, &visibility);
        QCOMPARE(ids, (std::vector<Index>{4, 5, 6, 7}));
    }

    void degenerateQuestionsAnswerNothing()
    {
        const Mesh box = boxMesh({Vec3(-1), Vec3(1)});
        const PickQuery sound{.view = {.camera = PickRig::perspective()}, .pointer = {{400, 300}}};
        PickQuery noPane = sound;
        noPane.view.size.logical = {0, 0};
        PickQuery noFilter = sound;
        noFilter.filter = {};
        const PlacedMesh flat = placedAt(box, glm::scale(Mat4(1), {1, 0, 1}));
        SubObjectPicker picker;

        QVERIFY(picker.under(placedAt(box), sound));
        QVERIFY(!picker.under(placedAt(box), noFilter));
        for (const auto& [target, query] : {std::pair(flat, sound), std::pair(placedAt({}), sound),
                                            std::pair(placedAt(box), noPane)}) {
            std::vector<Index> ids{1};
            picker.within(target, query.view, WholePane, ElementKind::Edge, ids);
            QVERIFY(ids.empty());
            QVERIFY(!picker.under(target, query));
        }
    }

    void warmQueriesDoNotAllocate()
    {
        PickRig rig;
        const EntityId id = rig.add({.mesh = gridMesh(100)});
        rig.addBox({-0.5, -0.5, 1}, {0.2, 0.2, 1.2});
        const PlacedMesh& grid = rig.document.index().find(id)->placed;
        const PickScope scope(rig.query, rig.document.index());
        const SceneVisibility visibility(scope);
        SubObjectPicker picker;
        std::vector<Index> ids;
        int hits = 0;
        const auto askEverything = [&] {
            for (int step = 0; step < 50; ++step) {
                rig.at(Vec2(340, 240) + 2.5 * step,
                       KindFilter::of(static_cast<SelectMode>(step % 5)));
                hits += picker.under(grid, rig.query, &visibility) ? 1 : 0;
                hits += rig.hub.pick(rig.query) ? 1 : 0;
            }
            for (const auto kind : {ElementKind::Vertex, ElementKind::Edge, ElementKind::Face})
                picker.within(grid, rig.query.view, WholePane, kind, ids, &visibility);
        };

        QVERIFY(allocationsIn(askEverything) > 0);
        QCOMPARE(allocationsIn(askEverything), 0U);
        QVERIFY(hits > 100 && ids.size() > 5000);
    }

    void aDenseMeshBehindAWallCostsFewRays()
    {
        PickRig rig;
        const EntityId id = rig.add({.mesh = gridMesh(300)});
        rig.addBox({-2, -2, 1}, {2, 2, 1.2});
        const PlacedMesh& grid = rig.document.index().find(id)->placed;
        const PickScope scope(rig.at({410, 310}, {ElementKind::Vertex}), rig.document.index());
        const CountingVisibility visibility(scope);
        SubObjectPicker picker;

        // About 2,000 vertices lie within the tolerance.
        QVERIFY(!picker.under(grid, rig.query, &visibility));
        QVERIFY(visibility.rays <= 4);
        std::vector<Index> ids;
        picker.within(grid, rig.query.view, WholePane, ElementKind::Face, ids, &visibility);
        QVERIFY(ids.empty());
        QVERIFY(visibility.rays < 500);
    }

    void aMarqueeLosesNoElementSmallerThanAPixel()
    {
        PickRig rig;
        rig.add({.transform = glm::scale(Mat4(1), Vec3(0.1)), .mesh = gridMesh(120)});
        QCOMPARE(rig.within({0, 0}, {800, 600}, ElementKind::Vertex).count(), 121U * 121U);
        QCOMPARE(rig.within({0, 0}, {800, 600}, ElementKind::Edge).count(), 2U * 120U * 121U);
        QCOMPARE(rig.within({0, 0}, {800, 600}, ElementKind::Face).count(), 120U * 120U);
    }

    void noRaySlipsBetweenFaces()
    {
        PickRig rig(PickRig::orthographic());
        rig.add({.mesh = gridMesh(10)});
        for (int x = 300; x <= 500; x += 10)
            for (int y = 200; y <= 400; y += 10)
                QVERIFY(rig.hub.pick(rig.at({x, y}, {ElementKind::Face})));
    }

    void aFaceSeenThroughASlitIsTaken()
    {
        PickRig rig(PickRig::orthographic());
        const EntityId far = rig.add({.mesh = gridMesh(1)});
        // The slit is 4 pixels wide, and shows neither triangle's middle.
        rig.addBox({-2, -2, 1}, {0.8, 2, 2});
        rig.addBox({0.84, -2, 1}, {2, 2, 2});
        QVERIFY(rig.within({290, 190}, {510, 410}, ElementKind::Face).holds(far));
        QVERIFY(
            rig.within({470, 250}, {500, 260}, ElementKind::Face, RegionRule::Touch).holds(far));
        QVERIFY(
            !rig.within({400, 250}, {478, 260}, ElementKind::Face, RegionRule::Touch).holds(far));
    }

    void touchTakesWhatItCrossesAndNoMore()
    {
        PickRig rig(PickRig::orthographic());
        rig.query.view.xray = true;
        MeshData corner;
        corner.addFace({corner.addVertex({0, 0, 0}), corner.addVertex({2, 0, 0}),
                        corner.addVertex({0, 2, 0})});
        rig.add({.mesh = Mesh(corner)});
        // Both lie within the triangle's bounding box; its long side passes through (500, 200).
        for (const auto kind : {ElementKind::Edge, ElementKind::Face, ElementKind::Entity}) {
            QCOMPARE(rig.within({499, 150}, {550, 200}, kind, RegionRule::Touch).count(), 1U);
            QCOMPARE(rig.within({501, 150}, {550, 200}, kind, RegionRule::Touch).count(), 0U);
        }
    }

    void looseEdgesAndPointsPickTheirEntity()
    {
        PickRig rig(PickRig::orthographic());
        rig.addBox({-3, -3, -2}, {3, 3, -1});
        MeshData data;
        data.looseEdges.append({data.addVertex({-1, 0, 0}), data.addVertex({1, 0, 0})});
        data.addVertex({0, 2, 0});
        const EntityId wire = rig.add({.mesh = Mesh(data)});
        for (const Vec2& pixel : {Vec2(420, 306), Vec2(404, 104)})
            QCOMPARE(rig.hub.pick(rig.at(pixel, {ElementKind::Entity})).value().entity, wire);
        QVERIFY(rig.hub.pick(rig.at({420, 320}, {ElementKind::Entity})).value().entity != wire);
        QCOMPARE(rig.within({290, 90}, {510, 310}, ElementKind::Entity).entities(),
                 std::vector{wire});
    }
};

BW_SUITE(TestSubObjectPicker);

} // namespace bw

#include "TestSubObjectPicker.moc"
