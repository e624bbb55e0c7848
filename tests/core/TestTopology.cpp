#include "core/mesh/Measures.h"
#include "tests/core/SampleMeshes.h"
#include "tests/support/Suite.h"

#include <glm/ext/matrix_transform.hpp>

#include <map>

namespace bw {

class TestTopology : public QObject {
    Q_OBJECT
private slots:
    void adjacencyAgreesWithTheFaceLoops()
    {
        for (const Mesh& mesh : {sample::unitBox(), sample::tower(7, 3), sample::finnedGrid()}) {
            const auto topology = mesh.topology();
            std::map<EdgeEnds, std::vector<FaceId>> expected;
            for (FaceId face = 0; face < mesh.faceCount(); ++face) {
                const FaceLoop loop = mesh.loop(face);
                for (Index at = 0; at < loop.size(); ++at) {
                    EdgeEnds ends{loop[at], loop[(at + 1) % loop.size()]};
                    std::ranges::sort(ends);
                    expected[ends].push_back(face);
                    QCOMPARE(topology->edge(topology->edgesOfFace(face)[at]), ends);
                }
            }
            QCOMPARE(topology->edgeCount(), expected.size());
            for (const auto& [ends, faces] : expected)
                QVERIFY(std::ranges::equal(
                    topology->facesOfEdge(sample::edge(mesh, ends[1], ends[0])), faces));
        }
    }

    void aLooseEdgeCountsOnceAndHasNoFaces()
    {
        MeshData data = sample::gridData(1);
        data.looseEdges = {{0, 3}, {3, 0}, {0, 1}};
        const Mesh mesh(data);
        QCOMPARE(mesh.topology()->edgeCount(), 5U);
        QVERIFY(mesh.topology()->facesOfEdge(sample::edge(mesh, 0, 3)).empty());
        QVERIFY(!mesh.topology()->edgeBetween(1, 2));
    }

    void elementsHideWithTheirLastFace()
    {
        const Mesh mesh = sample::grid(2, {0});
        const auto topology = mesh.topology();
        QVERIFY(edgeHidden(mesh, *topology, sample::edge(mesh, 0, 1)));
        QVERIFY(!edgeHidden(mesh, *topology, sample::edge(mesh, 1, 4)));
        QVERIFY(vertexHidden(mesh, *topology, 0));
        QVERIFY(!vertexHidden(mesh, *topology, 1));
    }

    void measuresHoldUnderMirroringAndFarFromTheOrigin()
    {
        const Mesh far = sample::unitBox(Vec3(5e6));
        const Mat4 mirrored = glm::scale(Mat4(1), Vec3(-2, 3, 4));
        QCOMPARE(volumeOf(far, mirrored), 24.0);
        QCOMPARE(areaOf(far, mirrored), 52.0);
        QVERIFY(boundsOf(far, mirrored).size() == Vec3(2, 3, 4));
        QVERIFY(faceNormal(far, 3) == Vec3(0, 1, 0));
        QVERIFY(faceCentre(far, 3) == Vec3(5e6) + Vec3(0.5, 1, 0.5));
    }

    void aPrismWithAPyramidHasItsVolume()
    {
        const double hexagon = 3 * std::sqrt(3.0) / 2;
        QCOMPARE(volumeOf(sample::tower(6, 2)), hexagon * (2 + 1.0 / 3));
    }

    void aConcaveQuadIsSplitInside()
    {
        MeshData dart{.positions = {{0, 0, 0}, {2, 1, 0}, {4, 0, 0}, {2, 3, 0}}};
        dart.addFace({0, 1, 2, 3});
        QCOMPARE(areaOf(Mesh(dart)), 4.0);
    }

    void closedMeansNoBorderAndOneWinding()
    {
        QVERIFY(isClosed(sample::tower(5, 1)));
        QVERIFY(!isClosed(sample::grid(2)));
        QVERIFY(!isClosed(Mesh()));
        MeshData flipped = sample::unitBox().data();
        flipped.corners.set(1, 2);
        flipped.corners.set(3, 4);
        QVERIFY(!isClosed(Mesh(flipped)));
    }
};

BW_SUITE(TestTopology);

} // namespace bw

#include "TestTopology.moc"
