#include "core/csg/Csg.h"
#include "core/csg/trim/StaysSolid.h"
#include "core/mesh/Measures.h"
#include "core/mesh/Topology.h"
#include "core/ops/EdgeOps.h"
#include "core/ops/FaceOps.h"
#include "core/ops/MeshOps.h"
#include "core/ops/editing/IdMap.h"
#include "core/shapes/BoxMesh.h"
#include "core/shapes/ReviseShape.h"
#include "tests/support/Pierced.h"
#include "tests/support/Suite.h"

#include <random>

namespace bw {
namespace {

const Mat4 InPlace(1);

Mesh sampleSolid(const char* kind)
{
    return reviseShape({.kind = kind}, {.box = Box{{0, 0, 0}, {2, 2, 4}}})->mesh;
}

Mesh withBox(const Mesh& mesh, const Box& box)
{
    MeshData data = mesh.data();
    appendMesh(data, boxMesh(box), InPlace);
    return Mesh(std::move(data));
}

Mesh withFaceMoved(const Mesh& mesh, FaceId face, const Vec3& offset)
{
    MeshData data = mesh.data();
    for (const VertexId vertex : mesh.loop(face))
        data.positions.set(vertex, mesh.position(vertex) + offset);
    return mesh.withSameTopology(std::move(data));
}

Mesh withFaceExtruded(const Mesh& mesh, FaceId face, double distance)
{
    return extrudeFaces(mesh, InPlace, std::array{face}, distance)->mesh;
}

bool passes(const Mesh& before, const Mesh& after)
{
    const auto kept = keptSolid(before, after);
    return kept && kept->stamp() == after.stamp();
}

/// Below zero unless the edit is resolved into a sound solid.
double resolvedVolume(const Mesh& before, const Mesh& after)
{
    const auto kept = keptSolid(before, after);
    const bool sound = kept && kept->stamp() != after.stamp() && isClosed(*kept);
    return sound && crossingIn(*kept).isEmpty() ? volumeOf(*kept) : -1;
}

Result<MeshEdit> editAtRandom(const Mesh& mesh, std::mt19937& random)
{
    const std::array face{static_cast<Index>(random() % mesh.faceCount())};
    const std::array edge{static_cast<Index>(random() % mesh.topology()->edgeCount())};
    const double distance = (static_cast<double>(random() % 24) - 11.5) / 4;
    switch (random() % 5) {
    case 0:
        return extrudeFaces(mesh, InPlace, face, distance);
    case 1:
        return pushPull(mesh, InPlace, face, distance);
    case 2:
        return insetFaces(mesh, InPlace, face, std::abs(distance) / 8);
    case 3:
        return bevelEdges(mesh, InPlace, edge, std::abs(distance) / 8, 2);
    default:
        return MeshEdit{withFaceMoved(mesh, face[0], Mat3(distance)[edge[0] % 3])};
    }
}

} // namespace

class TestStaysSolid : public QObject {
    Q_OBJECT
private slots:
    void aFacePushedPastTheFarSideLeavesAHoleOrIsRefused()
    {
        const Mesh box = sampleSolid("box");
        for (const Mesh& gone : {withFaceExtruded(box, 3, -3), withFaceMoved(box, 3, {0, -3, 0})})
            QVERIFY(keptSolid(box, gone).error().message.contains("inside out"));
        const auto inset = insetFaces(box, InPlace, std::array<Index, 1>{3}, 0.5);
        QCOMPARE(resolvedVolume(inset->mesh, withFaceExtruded(inset->mesh, inset->made[0], -3)),
                 16.0 - 1 * 3 * 2);
    }

    void soundEditsPass()
    {
        const Mesh box = sampleSolid("box");
        const std::array<Index, 1> top{3};
        const auto inset = insetFaces(box, InPlace, top, 0.5);
        QVERIFY(passes(box, withFaceExtruded(box, 3, 1)));
        QVERIFY(passes(box, pushPull(box, InPlace, top, -1)->mesh));
        QVERIFY(passes(box, inset->mesh));
        QVERIFY(passes(box, bevelEdges(box, InPlace, top, 0.5, 4)->mesh));
        QVERIFY(passes(box, flipFaces(box, idsUpTo(6))->mesh));
        QVERIFY(passes(inset->mesh, withFaceExtruded(inset->mesh, inset->made[0], -1)));
    }

    void partsMayTouchOrGoOnOverlapping()
    {
        const Mesh apart = withBox(sampleSolid("box"), {{0.5, 3, 1}, {1.5, 4, 2}});
        QVERIFY(passes(apart, withFaceMoved(apart, 3, {0, 1, 0})));
        const Mesh overlapping = withFaceMoved(apart, 3, {0, 1.5, 0});
        QCOMPARE(resolvedVolume(apart, overlapping), 8 * 3.5 + 0.5);
        QCOMPARE(resolvedVolume(apart, withFaceMoved(apart, 3, {0, 5, 0})), 8.0 * 7);
        QVERIFY(passes(overlapping, withFaceMoved(overlapping, 3, {0, 0.25, 0})));
        QVERIFY(passes(overlapping, withFaceExtruded(overlapping, 8, 0.5)));

        const Mesh three = withBox(overlapping, {{10, 0, 0}, {11, 1, 1}});
        QVERIFY(!passes(three, withFaceMoved(three, 15, {0, -2, 0})));
    }

    void anOpenMeshMayDoAnything()
    {
        const Mesh open =
            deleteElements(sampleSolid("box"), ElementKind::Face, std::array<Index, 1>{5})->mesh;
        QVERIFY(passes(open, withFaceMoved(open, 3, {0, -3, 0})));
    }

    /// What is resolved holds just the points that the crossed mesh went round forwards.
    void itAgreesWithTheCheckOfTheWholeMeshAndKeepsTheInside()
    {
        const std::array kinds{"box", "ramp", "stairs", "cylinder", "room", "arch"};
        std::array<int, 2> seen{};
        for (unsigned seed = 0; seed < 200; ++seed) {
            std::mt19937 random(seed);
            Mesh mesh = sampleSolid(kinds[seed % kinds.size()]);
            for (int step = 0; step < 6; ++step) {
                const auto edit = editAtRandom(mesh, random);
                if (!edit || !isClosed(edit->mesh))
                    continue;
                const QByteArray where = qPrintable(QString("seed %1, %2").arg(seed).arg(step));
                const bool sound = !Solid(edit->mesh).findDefect();
                QVERIFY2(passes(mesh, edit->mesh) == sound, where);
                ++seen[sound ? 1 : 0];
                const auto kept = keptSolid(mesh, edit->mesh);
                QVERIFY2(kept || kept.error().message.contains("inside out"), where);
                const Box bounds = boundsOf(edit->mesh);
                std::uniform_real_distribution<double> share;
                for (int count = 0; count < 20 && !sound; ++count) {
                    const Vec3 point =
                        bounds.min +
                        bounds.size() * Vec3{share(random), share(random), share(random)};
                    QVERIFY2(std::lround(kept ? turnsRound(*kept, point) : 0) ==
                                 (turnsRound(edit->mesh, point) > 0.5 ? 1 : 0),
                             where);
                }
                if (kept)
                    mesh = *kept;
            }
        }
        QVERIFY(seen[0] > 100 && seen[1] > 100);
    }

    /// Such a mesh is searched through a tree that is carried from edit to edit.
    void aLargeMeshIsCutOnlyWhereItCrosses()
    {
        const Mesh box = sampleSolid("box");
        Mesh mesh = subdivideFaces(box, idsUpTo(6), 39)->mesh;
        for (int hole = 1; hole <= 6; ++hole) {
            const Vec3 centre(0.275 + 0.2 * hole, 2, 0.55 + 0.5 * hole);
            const auto faceThere = [&] {
                return std::ranges::min(idsUpTo(mesh.faceCount()), {}, [&](FaceId face) {
                    return glm::distance(faceCentre(mesh, face), centre);
                });
            };
            const Mesh dented = withFaceMoved(mesh, faceThere(), {0, -0.5, 0});
            QVERIFY(passes(mesh, dented));
            const Mesh pushed = withFaceExtruded(mesh, faceThere(), -3);
            const auto kept = keptSolid(mesh, pushed);
            QVERIFY(kept && isClosed(*kept));
            QVERIFY(std::abs(volumeOf(*kept) - (16 - hole * 0.05 * 0.1 * 2)) < 1e-9);
            QCOMPARE(kept->faceCount(), mesh.faceCount() + 2);
            mesh = *kept;
        }
    }
};

BW_SUITE(TestStaysSolid);

} // namespace bw

#include "TestStaysSolid.moc"
