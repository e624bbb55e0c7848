#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/mesh/Topology.h"
#include "core/mesh/Uvs.h"
#include "core/ops/MeshOps.h"
#include "core/ops/editing/IdMap.h"
#include "core/shapes/BoxMesh.h"
#include "tests/edits/EditRig.h"
#include "tests/edits/RandomHouse.h"
#include "tests/support/Pierced.h"
#include "tests/support/Suite.h"

#include <QRegularExpression>

namespace bw {
namespace {

const Box KitWall{{0, 0, 0}, {4, 3, 0.3}};
constexpr Vec3 Underside(0, -1, 0);
constexpr Vec3 Backside(0, 0, -1);

/// Without the sides that face these ways.
Mesh boxLacking(const Box& box, const std::vector<Vec3>& normals)
{
    const Mesh whole = boxMesh(box);
    std::vector<FaceId> faces = idsUpTo(6);
    std::erase_if(faces, [&](FaceId face) {
        return std::ranges::count(normals, faceNormal(whole, face)) > 0;
    });
    return extractFaces(whole, faces);
}

Mesh ofParts(const std::vector<Mesh>& parts)
{
    MeshData data;
    for (const Mesh& part : parts)
        appendMesh(data, part, Mat4(1));
    return Mesh(std::move(data));
}

void bring(EditRig& rig, const Mesh& mesh, const Mat4& transform = Mat4(1))
{
    Scene scene = rig.document.scene();
    const EntityId id = scene.add({.name = "wall", .transform = transform, .mesh = mesh});
    rig.document.commit("Import", scene, Selection::ofOne(ElementKind::Entity, id));
}

void subtractBox(EditRig& rig, const Box& box)
{
    rig.add("box", "cutter", box);
    rig.run("csg.subtract");
}

double wallArea(const EditRig& rig)
{
    return std::round(areaOf(rig.entity("wall").mesh) * 1e6) / 1e6;
}

double borderLength(const Mesh& mesh)
{
    double length = 0;
    const auto topology = mesh.topology();
    for (EdgeId edge = 0; edge < topology->edgeCount(); ++edge)
        if (const auto [from, to] = topology->edge(edge); topology->facesOfEdge(edge).size() == 1)
            length += glm::distance(mesh.position(from), mesh.position(to));
    return length;
}

} // namespace

/// Meshes that are open, or made of overlapping parts, as the base of a cut.
class TestKitCuts : public QObject {
    Q_OBJECT

private slots:
    void aWallWithNoUndersideTakesAWindowAndADoor()
    {
        EditRig rig;
        bring(rig, boxLacking(KitWall, {Underside}));
        QVERIFY(!rig.cut("window", {1, 1, 0.3}, {2, 2, 0.3}, {0, 0, 1}).contains("warnings"));
        QCOMPARE(wallArea(rig), 27 - 2 + 4 * 0.3);
        QCOMPARE(borderLength(rig.entity("wall").mesh), 8.6);
        QVERIFY(!rig.cut("door", {2.5, 0, 0}, {3.5, 2, 0}, Backside).contains("warnings"));
        QCOMPARE(wallArea(rig), 26.2 - 4 + 5 * 0.3);
        QCOMPARE(borderLength(rig.entity("wall").mesh), 8.6 - 2 + 0.6);
    }

    void theCutStaysLive()
    {
        EditRig rig;
        bring(rig, boxLacking(KitWall, {Underside}));
        rig.cut("window", {1, 1, 0.3}, {2, 2, 0.3}, {0, 0, 1});
        rig.run("csg.move_opening",
                {{"entity", "window"}, {"from", xyz(1, 1, 0.3)}, {"to", xyz(3, 2, 0.3)}});
        rig.reopen();
        QCOMPARE(wallArea(rig), 27 - 4 + 6 * 0.3);

        rig.selectFaces("wall", {0, 0, 1}, KitWall);
        QVERIFY(!rig.run("mesh.push_pull", {{"distance", 0.7}}).contains("warnings"));
        QCOMPARE(wallArea(rig), 24.0 + 10 + 4 * 0.7 - 4 + 6);
        rig.run("step.set", {{"entity", "wall"}, {"number", 1}, {"enabled", false}});
        QCOMPARE(wallArea(rig), 24.0 + 10 + 4 * 0.7);
    }

    void revealsLineJustWhatHasAThickness()
    {
        const std::vector<Vec3> rim{Underside, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}};
        const Box door{{1, -1, -1}, {2, 2, 1}};
        const std::vector<std::tuple<Mesh, Box, double>> cases{
            // Open below and at both ends, and then only a front and a back.
            {boxLacking(KitWall, {rim[0], rim[2], rim[3]}), door, -4 + 5 * 0.3},
            {boxLacking(KitWall, rim), door, -4 + 5 * 0.3},
            // A lone sheet, and two that form a corner.
            {boxLacking(KitWall, {rim[0], rim[1], rim[2], rim[3], Backside}), door, -2},
            {boxLacking({{0, 0, -4}, {4, 3, 0}}, {rim[0], rim[1], rim[2], Backside}), door, -2},
            // A floor tile, and a recess that does not go through.
            {boxLacking({Vec3(0), {4, 0.1, 4}}, {Underside}), {{1, -1, 1}, {2, 1, 2}}, -1 + 0.4},
            {boxLacking(KitWall, {Underside}), {{1, 1, 0.2}, {2, 2, 0.3}}, 0.4}};
        for (const auto& [mesh, cutter, gain] : cases) {
            EditRig rig;
            bring(rig, mesh);
            subtractBox(rig, cutter);
            QCOMPARE(wallArea(rig), areaOf(mesh) + gain);
        }
    }

    void aSheetTakesAWindowFromEitherSide()
    {
        for (const double side : {1, -1}) {
            EditRig rig;
            bring(rig,
                  boxLacking(KitWall, {Underside, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, Backside}));
            QVERIFY(
                !rig.cut("window", {1, 1, 0.3}, {2, 2, 0.3}, {0, 0, side}).contains("warnings"));
            QCOMPARE(wallArea(rig), 11.0);
        }
    }

    void noStoneIsLeftHangingInAnOpening()
    {
        // One lies within the window, and one across its side.
        const Mesh inner = boxLacking({{1.2, 1.2, -0.1}, {1.4, 1.3, 0.05}}, {{0, 0, 1}});
        const Mesh across = boxLacking({{1.8, 1.6, 0.25}, {2.2, 1.8, 0.4}}, {Backside});
        EditRig rig;
        bring(rig, ofParts({boxLacking(KitWall, {Underside}), inner, across}));
        QVERIFY(!rig.cut("window", {1, 1, 0.3}, {2, 2, 0.3}, {0, 0, 1}).contains("warnings"));
        const double halfStone = 0.2 * 0.2 + 3 * 0.2 * 0.15;
        QCOMPARE(wallArea(rig), 26.2 + halfStone + 0.2 * 0.1);
    }

    void overlappingPartsThatAreClosedGiveASolid()
    {
        EditRig rig;
        bring(rig, ofParts({boxMesh(KitWall), boxMesh({{1.5, 0, -0.1}, {2.5, 3, 0.4}})}));
        QVERIFY(!rig.cut("window", {1, 1, 0.3}, {2, 2, 0.3}, {0, 0, 1}).contains("warnings"));
        QVERIFY(isClosed(rig.entity("wall").mesh));
        QCOMPARE(crossingIn(rig.entity("wall").mesh), "");
        QCOMPARE(rig.volume("wall"), 3.6 + 0.6 - 0.3 - 0.1);
    }

    void facesKeepTheirUvsAndRevealsShowTheirSpotOfAnAtlas()
    {
        const Mesh plain = boxLacking(KitWall, {Underside});
        const auto uvAt = [](const Vec3& at) { return Vec2(0.7, 0.2) + Vec2(at) / 100.0; };
        EditRig rig;
        const Index kit = rig.document.scene().materials().size();
        rig.run("material.set", {{"material", "kit"}});
        MeshData data = plain.data();
        data.materials.growTo(plain.faceCount(), kit);
        for (const VertexId vertex : plain.data().corners)
            data.cornerUvs.append(Uv(uvAt(plain.position(vertex))));
        const Mat4 placing = affine(rotationAbout({0, 1, 0}, 30), {100, 0, 0});
        bring(rig, Mesh(data), placing);
        rig.cut("window", transformPoint(placing, {1, 1, 0.3}),
                transformPoint(placing, {2, 2, 0.3}), placing[2]);
        rig.reopen();

        const Entity& wall = rig.entity("wall");
        int reveals = 0;
        std::vector<Vec2> uvs;
        for (FaceId face = 0; face < wall.mesh.faceCount(); ++face) {
            QCOMPARE(rig.document.scene().materials()[wall.mesh.material(face)].name, "kit");
            const bool own = wall.mesh.hasCornerUvs(face);
            reveals += own ? 0 : 1;
            faceUvs(wall.mesh, face, wall.transform, uvs);
            for (Index at = 0; at < uvs.size(); ++at)
                QVERIFY(
                    glm::distance(uvs[at], uvAt(own ? wall.mesh.position(wall.mesh.loop(face)[at])
                                                    : KitWall.centre())) < (own ? 1e-6 : 1e-3));
        }
        QCOMPARE(reveals, 4);
    }

    void theCubeGridPushesIntoAnOpenWall()
    {
        EditRig rig;
        bring(rig, boxLacking(KitWall, {Underside}));
        rig.run("csg.block", {{"from", xyz(1, 1, 0.3)},
                              {"to", xyz(2, 2, 0.3)},
                              {"normal", xyz(0, 0, 1)},
                              {"distance", -1}});
        QCOMPARE(wallArea(rig), 26.2);
    }

    void anErrorNamesWhatTheUserMadeAndARemedyThatWorks()
    {
        const Mesh sheet =
            boxLacking(KitWall, {Underside, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, Backside});
        const Box pier{{1.5, 1, -0.1}, {2.5, 2, 0.4}};
        const std::vector<std::pair<Mesh, QStringList>> cases{
            {boxLacking(KitWall, {Underside}), {"fill"}},
            {sheet, {"thicken"}},
            {ofParts({boxMesh(KitWall), boxMesh(pier)}), {"resolve"}},
            {ofParts({boxLacking(KitWall, {Underside}), boxMesh(pier)}), {"fill", "resolve"}}};
        for (const auto& [mesh, remedies] : cases)
            for (const bool cutBefore : {false, true}) {
                EditRig rig;
                bring(rig, mesh);
                if (cutBefore && !isClosed(mesh))
                    rig.cut("window", {0.25, 1, 0.3}, {0.75, 2, 0.3}, {0, 0, 1});
                const QJsonObject hollow{{"entities", QJsonArray{"wall"}}, {"thickness", 0.01}};
                const QString refusal = rig.refusal("csg.hollow", hollow);
                QVERIFY2(refusal.startsWith("\"wall\" "), qPrintable(refusal));
                QCOMPARE(refusal.count(QRegularExpression("Fill|Give|Flip|Repair|esolve")),
                         remedies.size());
                for (const QString& remedy : remedies) {
                    QVERIFY2(refusal.contains(remedy.left(5), Qt::CaseInsensitive),
                             qPrintable(refusal));
                    rig.select({"wall"});
                    rig.run("mesh." + remedy);
                }
                rig.run("csg.hollow", hollow);
            }
    }

    /// The editing rules, for a house that is open below.
    void editsInAnyOrderGiveTheOpenHouseThatWasMeant()
    {
        const unsigned rounds = std::max(qEnvironmentVariableIntValue("BW_ROUNDS"), 1);
        for (unsigned seed = 0; seed < 80 * rounds; ++seed) {
            RandomHouse house(seed, RandomHouse::Base::Open);
            for (int count = 0; count < 14; ++count) {
                house.edit();
                const QString fault = house.fault();
                QVERIFY2(fault.isEmpty() && !QTest::currentTestFailed(),
                         qPrintable(
                             QString("seed %1: %2, after %3").arg(seed).arg(fault, house.story())));
            }
        }
    }
};

BW_SUITE(TestKitCuts);

} // namespace bw

#include "TestKitCuts.moc"
