#include "core/io/model/JoinTriangles.h"
#include "core/mesh/Measures.h"
#include "tests/io/SampleModels.h"
#include "tests/support/Suite.h"

namespace bw {
namespace {

/// Two triangles on the diagonal of the unit square, the second of which reaches to `tip`.
Index facesAfterJoining(const Vec3& tip, std::initializer_list<VertexId> second = {0, 2, 3},
                        Index material = 0)
{
    MeshData data{.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, tip}};
    data.addFace({0, 1, 2});
    data.addFace(second, material);
    return withTrianglesJoined(Mesh(data)).faceCount();
}

} // namespace

class TestJoinTriangles : public QObject {
    Q_OBJECT
private slots:
    void onlyFlatConvexLikePairsJoin()
    {
        QCOMPARE(facesAfterJoining({0, 1, 0}), 1U);
        QCOMPARE(facesAfterJoining({0, 1, 1e-6}), 1U);
        QCOMPARE(facesAfterJoining({0, 1, 0.01}), 2U);
        QCOMPARE(facesAfterJoining({2, 3, 0}), 2U);
        QCOMPARE(facesAfterJoining({1, 2, 0}), 2U);
        QCOMPARE(facesAfterJoining({0, 1, 0}, {0, 3, 2}), 2U);
        QCOMPARE(facesAfterJoining({0, 1, 0}, {0, 2, 3}, 1), 2U);
    }

    void aFlatGridComesBackAsItsCells()
    {
        constexpr Index Side = 6;
        MeshData data;
        for (Index row = 0; row <= Side; ++row)
            for (Index column = 0; column <= Side; ++column)
                data.addVertex({2 * column, row, 0});
        // Neighbours in the list are not the two halves of a cell.
        for (const bool upper : {false, true})
            for (Index cell = 0; cell < Side * Side; ++cell) {
                const VertexId low = cell + cell / Side;
                const VertexId high = low + Side + 2;
                data.addFace({low, upper ? high : low + 1, upper ? high - 1 : high});
            }
        const Mesh joined = withTrianglesJoined(Mesh(data));
        QCOMPARE(joined.faceCount(), Side * Side);
        for (FaceId face = 0; face < joined.faceCount(); ++face)
            QCOMPARE(std::fmod(faceCentre(joined, face).y, 1), 0.5);
    }

    void joiningIsAChoiceAndOnlyForFormatsOfTriangles()
    {
        QCOMPARE(summaryOf(loadSample("box.stl", boxTextStl(), {.quads = false})),
                 "box 8v 18e 12f (0 0 0)-(1 2 3)");
        QCOMPARE(summaryOf(loadSample("two.obj",
                                      "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\nf 1 3 4\n")),
                 "two 4v 5e 2f (0 0 0)-(1 1 0)");
    }
};

BW_SUITE(TestJoinTriangles);

} // namespace bw

#include "TestJoinTriangles.moc"
