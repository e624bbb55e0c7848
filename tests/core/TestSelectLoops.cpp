#include "core/document/Scene.h"
#include "core/select/Convert.h"
#include "core/select/Loops.h"
#include "core/select/ShortestPath.h"
#include "tests/core/SampleMeshes.h"
#include "tests/support/Suite.h"

#include <glm/ext/matrix_transform.hpp>

#include <random>

namespace bw {
namespace {

using Ids = std::vector<Index>;

Ids loopVertices(const Mesh& mesh, VertexId from, VertexId to)
{
    return convertedIds(mesh, ElementKind::Edge, edgeLoop(mesh, sample::edge(mesh, from, to)),
                        ElementKind::Vertex);
}

Ids runOnGrid(Selection (*run)(const Scene&, const Selection&), ElementKind kind, Ids ids)
{
    Scene scene;
    const EntityId id = scene.add({.name = "grid", .mesh = sample::grid(3)});
    return run(scene, {kind, {Selection::Item{id, std::move(ids)}}}).items().front().ids;
}

/// Relaxes every edge until nothing changes.
std::vector<double> distancesFromFirstVertex(const Entity& entity)
{
    const auto topology = entity.mesh.topology();
    std::vector<double> best(entity.mesh.vertexCount(), Infinity);
    best[0] = 0;
    for (Index round = 0; round < entity.mesh.vertexCount(); ++round)
        for (const auto& [a, b] : topology->edges()) {
            const double length = glm::length(transformVector(
                entity.transform, entity.mesh.position(a) - entity.mesh.position(b)));
            best[a] = std::min(best[a], best[b] + length);
            best[b] = std::min(best[b], best[a] + length);
        }
    return best;
}

} // namespace

class TestSelectLoops : public QObject {
    Q_OBJECT
private slots:
    void aLoopCrossesAGridAndGoesRoundATube()
    {
        QCOMPARE(loopVertices(sample::grid(4), 11, 12), (Ids{10, 11, 12, 13, 14}));
        const Mesh tower = sample::tower(8, 3);
        QCOMPARE(edgeLoop(tower, sample::edge(tower, 8, 9)).size(), 8U);
    }

    void aLoopEndsAtPolesAndCubeCorners()
    {
        QCOMPARE(loopVertices(sample::tower(8, 2), 0, 8), (Ids{0, 8, 16, 24}));
        QCOMPARE(loopVertices(sample::unitBox(), 0, 1), (Ids{0, 1}));
    }

    void aLoopGoesRoundAnNgon()
    {
        QCOMPARE(loopVertices(sample::tower(6, 2), 2, 3), (Ids{0, 1, 2, 3, 4, 5}));
    }

    void aBorderLoopEndsAtCornersButGoesRoundAHole()
    {
        QCOMPARE(loopVertices(sample::grid(3), 1, 2), (Ids{0, 1, 2, 3}));
        QCOMPARE(loopVertices(sample::grid(3, {4}), 5, 6), (Ids{5, 6, 9, 10}));
    }

    void aLoopStopsAtHiddenFaces()
    {
        QCOMPARE(loopVertices(sample::grid(4, {7, 11}), 10, 11), (Ids{10, 11, 12, 13}));
    }

    void aLoopFollowsASeamOfThreeFacesAndDoesNotCrossIt()
    {
        QCOMPARE(loopVertices(sample::finnedGrid(), 11, 12), (Ids{10, 11, 12, 13, 14}));
        QCOMPARE(loopVertices(sample::finnedGrid(), 2, 7), (Ids{2, 7, 12}));
    }

    void aLoopFollowsALooseChainUpToAFork()
    {
        MeshData data{.looseEdges = {{0, 1}, {1, 2}, {2, 3}, {2, 4}}};
        data.positions.growTo(5, Vec3(0));
        QCOMPARE(loopVertices(Mesh(data), 0, 1), (Ids{0, 1, 2}));
    }

    void aRingListsItsEdgesAndFacesInOrder()
    {
        const Mesh grid = sample::grid(3);
        const EdgeRing ring = edgeRing(grid, sample::edge(grid, 5, 9));
        QVERIFY(!ring.closed);
        QCOMPARE(ring.faces, (Ids{3, 4, 5}));
        for (Index at = 0; at < 4; ++at)
            QCOMPARE(ring.edges.at(at), sample::edge(grid, 4 + at, 8 + at));

        const EdgeRing round = edgeRing(sample::unitBox(), 0);
        QVERIFY(round.closed && round.edges.size() == 4 && round.faces.size() == 4);
    }

    void aRingEndsAtOtherFacesHiddenFacesAndSeams()
    {
        const auto faces = [](const Mesh& mesh, VertexId from, VertexId to) {
            return edgeRing(mesh, sample::edge(mesh, from, to)).faces.size();
        };
        QCOMPARE(faces(sample::tower(5, 3), 5, 6), 3U);
        QCOMPARE(faces(sample::grid(3, {2}), 0, 4), 2U);
        QCOMPARE(faces(sample::finnedGrid(), 0, 1), 2U);
    }

    void selectedNeighboursGiveTheDirection()
    {
        QCOMPARE(runOnGrid(withLoops, ElementKind::Face, {3, 4}), (Ids{3, 4, 5}));
        QCOMPARE(runOnGrid(withRings, ElementKind::Face, {3, 4}), (Ids{0, 1, 3, 4, 6, 7}));
        QCOMPARE(runOnGrid(withLoops, ElementKind::Face, {4}), (Ids{1, 3, 4, 5, 7}));
        QCOMPARE(runOnGrid(withLoops, ElementKind::Vertex, {5, 6}), (Ids{4, 5, 6, 7}));
    }

    void vertexPathsAreAsShortAsBruteForceFinds()
    {
        std::mt19937 random(4);
        MeshData data = sample::gridData(7);
        for (VertexId at = 0; at < data.positions.size(); ++at)
            data.positions.set(at, data.positions[at] + Vec3(0, 0, random() % 100) / 30.0);
        const Entity hills{.transform = glm::scale(Mat4(1), Vec3(5, -1, 2)), .mesh = Mesh(data)};
        const std::vector<double> expected = distancesFromFirstVertex(hills);
        for (VertexId to = 1; to < hills.mesh.vertexCount(); ++to) {
            const Ids path = shortestPath(hills, ElementKind::Vertex, Ids{0}, to);
            double length = 0;
            for (std::size_t at = 1; at < path.size(); ++at) {
                QVERIFY(hills.mesh.topology()->edgeBetween(path[at - 1], path[at]));
                length += glm::length(transformVector(
                    hills.transform, data.positions[path[at]] - data.positions[path[at - 1]]));
            }
            QCOMPARE(length, expected[to]);
        }
    }

    void facePathsGoRoundHiddenFacesOrFindNoWay()
    {
        QCOMPARE(shortestPath({.mesh = sample::grid(3, {1, 4})}, ElementKind::Face, Ids{0}, 2),
                 (Ids{0, 3, 6, 7, 8, 5, 2}));
        QVERIFY(shortestPath({.mesh = sample::grid(3, {1, 4, 7})}, ElementKind::Face, Ids{0}, 2)
                    .empty());
    }

    void anEdgePathHoldsBothEnds()
    {
        const Mesh grid = sample::grid(3);
        const auto along = [&](VertexId from) { return sample::edge(grid, from, from + 1); };
        QCOMPARE(shortestPath({.mesh = grid}, ElementKind::Edge, Ids{along(4)}, along(6)),
                 (Ids{along(4), along(5), along(6)}));
    }
};

BW_SUITE(TestSelectLoops);

} // namespace bw

#include "TestSelectLoops.moc"
