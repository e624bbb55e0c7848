#include "core/document/SceneIndex.h"
#include "core/select/Convert.h"
#include "core/select/GroupMembers.h"
#include "core/select/Regions.h"
#include "core/select/Similar.h"
#include "tests/core/SampleMeshes.h"
#include "tests/support/Suite.h"

#include <glm/ext/matrix_transform.hpp>

namespace bw {

class TestSelectRegions : public QObject {
    Q_OBJECT
    using enum ElementKind;

    Scene m_scene;

    EntityId add(const Mesh& mesh, const Mat4& transform = Mat4(1))
    {
        return m_scene.add({.name = "mesh", .transform = transform, .mesh = mesh});
    }

    static Selection some(ElementKind kind, EntityId entity, std::vector<Index> ids)
    {
        return {kind, {Selection::Item{entity, std::move(ids)}}};
    }

private slots:
    void init() { m_scene = Scene(); }

    void conversionGoesDownToPartsAndUpToWhatIsCovered()
    {
        const EntityId grid = add(sample::grid(3));
        const Selection corners = some(Vertex, grid, {5, 6, 9, 10});
        QVERIFY(converted(m_scene, some(Face, grid, {4}), Vertex) == corners);
        QVERIFY(converted(m_scene, corners, Face) == some(Face, grid, {4}));
        QCOMPARE(converted(m_scene, corners, Edge).count(), 4U);
        QCOMPARE(converted(m_scene, corners, Edge, Cover::Part).count(), 12U);
        QCOMPARE(converted(m_scene, corners, Face, Cover::Part).count(), 9U);
    }

    void allLeavesOutWhatIsHiddenOrLocked()
    {
        add(sample::grid(2, {0}));
        m_scene.add({.name = "hidden", .mesh = sample::unitBox(), .hidden = true});
        m_scene.add({.name = "locked", .mesh = sample::unitBox(), .locked = true});
        QCOMPARE(everything(m_scene, ElementKind::Entity).count(), 1U);
        QCOMPARE(everything(m_scene, Face).count(), 3U);
        QCOMPARE(everything(m_scene, Edge).count(), 10U);
        QCOMPARE(everything(m_scene, Vertex).count(), 8U);
    }

    void invertingAGroupLeavesOutItsMembers()
    {
        const EntityId group = m_scene.add({.name = "group"});
        m_scene.add({.name = "member", .parent = group, .mesh = sample::unitBox()});
        const EntityId other = add(sample::unitBox());
        const ElementKind kind = ElementKind::Entity;
        QVERIFY(inverted(m_scene, Selection::ofOne(kind, group), kind) ==
                Selection::ofOne(kind, other));
    }

    void aSelectedGroupLightsItsShownMembers()
    {
        const EntityId group = m_scene.add({.name = "group"});
        const EntityId member =
            m_scene.add({.name = "a", .parent = group, .mesh = sample::grid(1)});
        m_scene.add({.name = "b", .parent = group, .mesh = sample::grid(1), .hidden = true});
        const Selection selected = Selection::ofOne(ElementKind::Entity, group);
        GroupMembers members;
        const Selection lit = members.with(m_scene, selected);
        QCOMPARE(lit.entities(), (std::vector{group, member}));
        add(sample::unitBox());
        QCOMPARE(members.with(m_scene, selected).stamp(), lit.stamp());
    }

    void shrinkingUndoesGrowing()
    {
        const Mesh mesh = sample::grid(7);
        const EntityId grid = add(mesh);
        for (const auto& [start, count] :
             {std::pair(some(Face, grid, {24}), 9U), std::pair(some(Vertex, grid, {27}), 5U),
              std::pair(some(Edge, grid, {sample::edge(mesh, 27, 28)}), 7U)}) {
            QCOMPARE(grown(m_scene, start).count(), count);
            QVERIFY(shrunk(m_scene, grown(m_scene, start)) == start);
        }
    }

    void hiddenFacesCutAPieceInTwo()
    {
        const EntityId grid = add(sample::grid(3, {1, 4, 7}));
        QVERIFY(grown(m_scene, some(Face, grid, {0})) == some(Face, grid, {0, 3}));
        QVERIFY(withLinked(m_scene, some(Face, grid, {0})) == some(Face, grid, {0, 3, 6}));
        QCOMPARE(withLinked(m_scene, some(Vertex, grid, {0})).count(), 8U);
        QCOMPARE(withLinked(m_scene, some(Edge, grid, {0})).count(), 10U);
    }

    void linkedCrossesASeamOfThreeFaces()
    {
        const EntityId finned = add(sample::finnedGrid());
        QCOMPARE(withLinked(m_scene, some(Face, finned, {0})).count(), 20U);
    }

    /// Quadratic work round the pole or the n-gon would take minutes.
    void hugePolesAndNgonsAreNoObstacle()
    {
        constexpr Index Sides = 100'000;
        const Mesh mesh = sample::tower(Sides, 1);
        const auto held = mesh.topology();
        const Selection apex = some(Vertex, add(mesh), {2 * Sides});
        const Selection spokes = converted(m_scene, apex, Edge, Cover::Part);
        QCOMPARE(grown(m_scene, spokes).count(), 3 * Sides);
        QCOMPARE(converted(m_scene, withLinked(m_scene, apex), Face).count(), 2 * Sides + 1);
    }

    void theBorderIsAnOutlineOrTheRimOfAHole()
    {
        const EntityId grid = add(sample::grid(3, {4}));
        QCOMPARE(borderOf(m_scene, some(Face, grid, {0, 1})).count(), 6U);
        QCOMPARE(borderOf(m_scene, some(Vertex, grid, {5})).count(), 4U);
        QCOMPARE(borderOf(m_scene, Selection::ofOne(ElementKind::Entity, grid)).count(), 16U);
    }

    void coplanarSpreadsOverEntitiesThatTouch()
    {
        constexpr FaceId Top = 3;
        constexpr FaceId Bottom = 2;
        const EntityId first = add(sample::unitBox());
        const EntityId beside = add(sample::unitBox({1, 0, 0}));
        const EntityId mirrored = add(sample::unitBox({2, -1, 0}), scale(Mat4(1), {1, -1, 1}));
        add(sample::unitBox({3.01, 0, 0}));
        add(sample::unitBox({0, 1, 0}));
        add(sample::unitBox({-1, 0.01, 0}));
        QVERIFY(withCoplanar(SceneIndex(m_scene), some(Face, first, {Top}), 0.5) ==
                Selection(Face, {{first, {Top}}, {beside, {Top}}, {mirrored, {Bottom}}}));
    }

    void coplanarDoesNotCreepRoundACurve()
    {
        // Neighbouring sides differ by one degree.
        const EntityId tower = add(sample::tower(360, 2));
        QCOMPARE(withCoplanar(SceneIndex(m_scene), some(Face, tower, {0}), 1.5).count(), 6U);
    }

    void coincidentVerticesMeetInTheWorld()
    {
        const EntityId first = add(sample::unitBox());
        const EntityId scaled =
            add(sample::unitBox(), scale(translate(Mat4(1), Vec3(1)), Vec3(0.001, 50, 3)));
        add(sample::unitBox(Vec3(1.001)));
        m_scene.add({.name = "locked", .mesh = sample::unitBox(), .locked = true});
        QVERIFY(withCoincident(SceneIndex(m_scene), some(Vertex, first, {7})) ==
                Selection(Vertex, {{first, {7}}, {scaled, {0}}}));
    }

    void aMaterialIsFoundAcrossEntities()
    {
        MeshData data = sample::gridData(2);
        data.materials = {0, 2, 2};
        const EntityId first = add(Mesh(data));
        const EntityId second = add(Mesh(data));
        add(sample::unitBox());
        const auto materials = materialsOf(m_scene, some(Face, first, {1}));
        QVERIFY(havingMaterial(m_scene, materials, Face) ==
                Selection(Face, {{first, {1, 2}}, {second, {1, 2}}}));
        QCOMPARE(havingMaterial(m_scene, materials, ElementKind::Entity).count(), 2U);
    }
};

BW_SUITE(TestSelectRegions);

} // namespace bw

#include "TestSelectRegions.moc"
