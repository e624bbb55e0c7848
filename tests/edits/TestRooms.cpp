#include "core/document/Parts.h"
#include "core/document/Prefabs.h"
#include "core/document/SceneIndex.h"
#include "core/document/SceneSettings.h"
#include "core/mesh/Topology.h"
#include "core/recipe/Evaluate.h"
#include "core/recipe/Shell.h"
#include "tests/edits/PrefabFaults.h"
#include "tests/edits/SpaceRig.h"
#include "tests/support/Suite.h"

#include <random>

namespace bw {
namespace {

/// Two rooms with a corridor between them. The first has a pit, a window, a crate, stairs and a
/// light on its wall; the corridor and the second have a crate each.
struct FurnishedRig : SpaceRig {
    FurnishedRig()
    {
        room("a", {{0, 0, 0}, {8, 3, 6}});
        room("pit", {{1, -1, 1}, {3, 0, 3}});
        room("b", {{16, 0, 0}, {22, 3, 6}});
        corridor("way", {{8, 0, 3}, {16, 0, 3}});
        cut("window", {2, 1, 6.25}, {3, 2, 6.25}, {0, 0, 1});
        add("box", "crate", {{6.5, 0, 2.5}, {7.5, 1, 3.5}});
        add("box", "bones", {{1.5, -1, 1.5}, {2, -0.5, 2}});
        add("stairs", "stairs", {{4, 0, 0}, {5, 4, 4}});
        run("marker.add", {{"kind", "light"}, {"name", "lamp"}, {"at", xyz(0, 2, 4)}});
        add("box", "barrel", {{11, 0, 2.5}, {12, 1, 3.5}});
        add("box", "chest", {{18, 0, 1}, {19, 1, 2}});
        add("box", "ground", {{-20, -3, -20}, {28, 0.1, 26}});
        add("box", "tree", {{-2, 0, 1}, {-1, 5, 2}});
    }

    /// From the mesh of `room` to that of the thing.
    Mat4 placeIn(const QString& room, const QString& thing) const
    {
        return glm::inverse(entity(room).transform) * entity(thing).transform;
    }

    double volumeOfShells() const
    {
        double sum = 0;
        for (const Entity* body : document.scene().entities())
            sum += body->recipe && body->recipe->isShell() ? volume(body->name) : 0;
        return sum;
    }
};

bool nearlyAlike(const Mat4& one, const Mat4& other)
{
    return std::ranges::all_of(std::array{0, 1, 2, 3}, [&](int column) {
        return glm::distance(one[column], other[column]) < 1e-6;
    });
}

/// Whether its patches own each vertex and each edge that is no tie once, and have each face.
bool coversItsMesh(const MeshIndex& index)
{
    const Mesh& mesh = index.mesh();
    std::vector<int> vertices(mesh.vertexCount());
    std::vector<int> edges(index.topology().edgeCount());
    std::vector<Index> triangles(mesh.faceCount());
    for (const EdgeId tie : index.ties().edges())
        ++edges[tie];
    for (Index item = 0; item < index.itemCount(); ++item) {
        const PatchElements& on = index.elements(item);
        if (on.retired)
            continue;
        if (on.loose())
            return false;
        triangles[on.face] += index.patch(item)[2] == index.patch(item)[3] ? 1 : 2;
        for (unsigned at = 0; at < 4; ++at) {
            vertices[index.patch(item)[at]] += static_cast<int>(on.ownedCorners >> at & 1U);
            if ((on.ownedSides >> at & 1U) != 0)
                ++edges[on.sides[at]];
        }
    }
    for (FaceId face = 0; face < mesh.faceCount(); ++face)
        if (triangles[face] != mesh.loop(face).size() - 2)
            return false;
    return std::ranges::count(vertices, 1) == std::ssize(vertices) &&
           std::ranges::count(edges, 1) == std::ssize(edges);
}

} // namespace

class TestRooms : public QObject {
    Q_OBJECT
private slots:
    void anInsetThatTheShellCannotShowIsTold()
    {
        SpaceRig rig;
        rig.room("a", {{0, 0, 0}, {4, 3, 4}});
        rig.selectFaces("shell", {0, 1, 0}, {{1, -0.1, 1}, {3, 0.1, 3}});
        QVERIFY(rig.run("mesh.inset", {{"distance", 0.5}})
                    .value("warnings")[0]
                    .toString()
                    .contains("niche"));
    }

    void anEditOfALargeShellGivesWhatCarvingAllOfItGivesAndKeepsItsTree()
    {
        constexpr int Rooms = 160;
        SpaceRig rig;
        for (int at = 0; at < Rooms; ++at) {
            const Vec3 corner(12 * (at % 10), 0, 12 * (at / 10));
            rig.room(QString("room%1").arg(at), {corner, corner + Vec3(8, 3, 8)});
            rig.corridor(QString("way%1").arg(at),
                         {corner + Vec3(8, 0, 4), corner + Vec3(12, 0, 4)});
            if (at % 4 == 0)
                rig.cut(QString("window%1").arg(at), corner + Vec3(1, 1, 8.25),
                        corner + Vec3(3, 2, 8.25), {0, 0, 1});
        }
        rig.reopen();
        std::mt19937 random(3);
        int spliced = 0;
        for (int edit = 0; edit < 24; ++edit) {
            std::ignore = rig.document.index();
            rig.select({QString("room%1").arg(6 * edit + random() % 6)});
            if (edit % 4 == 3)
                rig.run("entity.delete");
            else
                rig.move({0.25 * (random() % 5), 0, 0.3 + 0.25 * (random() % 5)});
            const Entity& shell = rig.entity("shell");
            QVERIFY(shell.recipe->pieces->changed);
            const MeshIndex& index = rig.document.index().find(shell.id)->placed.index();
            QVERIFY2(coversItsMesh(index) && isClosed(shell.mesh), QByteArray::number(edit));
            spliced += index.tree().firstAnnexed() < index.itemCount() ? 1 : 0;
        }
        QVERIFY2(spliced > 12, QByteArray::number(spliced));
        Recipe whole = *rig.entity("shell").recipe;
        whole.pieces = nullptr;
        const Mesh expected = carved(whole).mesh;
        QVERIFY(nearly(rig.volume("shell"), volumeOf(expected)) && rig.sound());
        QCOMPARE(rig.entity("shell").mesh.data().ties.size(), expected.data().ties.size());
    }

    void aPushedWallStaysSelectedAfterOtherEditsAndReopening()
    {
        FurnishedRig rig;
        rig.select({"b"});
        rig.move({0, 0, 1});
        for (int round = 0; round < 2; ++round) {
            rig.selectFaces("shell", {-1, 0, 0}, {{21, -9, -9}, Vec3(30)});
            rig.move({0.25, 0, 0});
            QCOMPARE(rig.document.selection().count(), 1U);
            rig.reopen();
        }
    }

    void whatStandsInARoomKeepsItsPlaceThereThroughAnyMotion()
    {
        const QStringList within{"pit", "bones", "crate", "stairs", "lamp"};
        const QStringList without{"barrel", "chest", "ground", "tree"};
        for (unsigned seed = 0; seed < 12; ++seed) {
            std::mt19937 random(seed);
            const auto any = [&](double most) {
                return std::uniform_real_distribution(-most, most)(random);
            };
            FurnishedRig rig;
            if (seed % 2 == 0)
                rig.run("prefab.make", {{"entities", QJsonArray{"crate"}}, {"name", "supplies"}});
            if (seed % 3 == 0)
                rig.run("entity.group", {{"entities", QJsonArray{"stairs", "chest"}}});
            std::map<QString, Mat4> places;
            for (const QString& name : within + without)
                places[name] = rig.entity(name).transform;
            const QJsonArray far = xyz(-40 + any(3), any(1), any(3));
            const std::array<std::pair<QString, QJsonObject>, 4> motions{
                {{"transform.move", {{"by", far}}},
                 {"transform.rotate", {{"angle", any(180)}, {"pivot", xyz(-45, 0, 3)}}},
                 {"transform.flip", {{"axis", "z"}}},
                 {"transform.set", {{"position", far}}}}};
            for (std::size_t count = 0; count < 3; ++count) {
                auto [command, arguments] = motions[count == 0 ? seed % 2 * 3 : count];
                arguments.insert("contents", true);
                rig.select({"a"});
                rig.run(command, arguments);
                const QByteArray where = QString("seed %1, %2 ").arg(seed).arg(command).toUtf8();
                for (const QString& name : within)
                    QVERIFY2(nearlyAlike(rig.placeIn("a", name), places[name]),
                             where + name.toUtf8());
                for (const QString& name : without)
                    QVERIFY2(rig.entity(name).transform == places[name], where + name.toUtf8());
                QVERIFY2(faultInCopies(rig.document.scene()).isEmpty(), where);
            }
        }
    }

    void aScriptLeavesTheContentsAndACorridorThatGoesWholeTakesItsOwn()
    {
        FurnishedRig rig;
        rig.select({"a"});
        rig.move({0, 0, 0.25});
        QCOMPARE(rig.bounds("crate").min.z, 2.5);
        rig.run("edit.undo");
        rig.run("entity.set", {{"entity", "chest"}, {"locked", true}});
        rig.select({"a", "b", "crate"});
        rig.run("transform.move", {{"by", xyz(0, 0, 30)}, {"contents", true}});
        QCOMPARE(rig.bounds("barrel").min.z, 32.5);
        QCOMPARE(rig.bounds("crate").min.z, 32.5);
        QCOMPARE(rig.bounds("chest").min.z, 1);
    }

    void aDuplicateOfARoomIsFurnishedAndLeavesTheOriginalSo()
    {
        FurnishedRig rig;
        rig.select({"a"});
        rig.run("entity.duplicate", {{"contents", true}});
        rig.run("transform.move", {{"by", xyz(0, 0, 12)}, {"contents", true}});
        for (const QString name : {"a", "pit", "window", "crate", "bones", "lamp"})
            QCOMPARE(rig.bounds(name + ".001").min, rig.bounds(name).min + Vec3(0, 0, 12));
        QCOMPARE(rig.bounds("crate").min.z, 2.5);
        QVERIFY(!rig.solidAt({2.5, 1.5, 18.1}) && !rig.solidAt({2.5, 1.5, 6.1}) && rig.sound());
    }

    void aPastedRoomIsARoomAndJoinsTheShell()
    {
        FurnishedRig rig;
        rig.run("space.set", {{"entity", "a"}, {"ceiling", true}});
        const double volume = rig.volume("shell");
        rig.run("edit.copy", {{"entities", QJsonArray{"a"}}});
        QCOMPARE(rig.run("edit.paste", {{"by", xyz(0, 0, -20)}})["names"].toArray().size(), 2);
        QVERIFY(nearly(rig.volume("shell"), volume + 8.5 * 3.5 * 6.5 - 8 * 3 * 6 - 0.25));
        rig.run("edit.cut", {{"entities", QJsonArray{"b"}}, {"contents", true}});
        QVERIFY(rig.document.scene().find("chest") == nullptr);
        rig.run("edit.paste");
        rig.reopen();
        QVERIFY(!rig.solidAt({15.9, 1, 3}) && rig.solidAt({15.9, 1, 1}) && rig.sound());
        QCOMPARE(rig.bounds("chest").min.x, 18);
    }

    void aRoomInAGroupWithItsFurnitureStaysInTheShell()
    {
        FurnishedRig rig;
        const double volume = rig.volume("shell");
        rig.run("prefab.make", {{"entities", QJsonArray{"barrel"}}, {"name", "cask"}});
        rig.run("entity.group",
                {{"entities", QJsonArray{"b", "chest", "cask"}}, {"name", "store"}});
        rig.reopen();
        QVERIFY(nearly(rig.volume("shell"), volume) && !rig.entity("chest").outline);
        rig.select({"store"});
        rig.move({2, 0, 0});
        QCOMPARE(rig.bounds("chest").min.x, 20);
        QCOMPARE(rig.bounds("way").max.x, 18);
        QCOMPARE(rig.entity("cask").prefab, "cask");
        rig.run("entity.ungroup", {{"entities", QJsonArray{"store"}}});
        QVERIFY(rig.entity("chest").parent == EntityId::None && !rig.entity("chest").outline);
        QVERIFY(spaceOf(rig.document.scene(), rig.entity("b")) != nullptr);
    }

    void aFurnishedRoomBecomesAPrefabAndTheLevelStaysAsItWas()
    {
        for (const bool grouped : {false, true}) {
            FurnishedRig rig;
            // The corridor then meets the room at a slant, or climbs too.
            rig.select({"b"});
            rig.move({0, grouped ? 1 : 0, 5});
            const double volume = rig.volume("shell");
            rig.select({"a"});
            if (grouped)
                rig.run("entity.group", {{"entities", QJsonArray{"a", "pit", "crate"}}});
            const QJsonObject reply =
                rig.run("prefab.make", {{"name", "cell"}, {"contents", !grouped}});
            QVERIFY(reply["warnings"].toArray()[0].toString().contains("way"));
            QVERIFY(nearly(rig.volumeOfShells(), volume));
            QCOMPARE(Vec3(rig.entity("cell").transform[3]), Vec3(4, 0, 3));
            for (const char* shell : {"shell", "cell shell"})
                for (const Vec3& open : {Vec3(8.1, 1, 3), {7.9, 1, 3}, {2.5, 1.5, 6.1}})
                    QVERIFY(!isInside(rig.entity(shell), open));
            rig.run("prefab.place", {{"prefab", "cell"}, {"at", xyz(0, 0, 40)}, {"heading", 90}});
            rig.reopen();
            rig.run("space.set", {{"entity", "a"}, {"height", 5}});
            QCOMPARE(rig.bounds("cell shell.001").size().y, 6.25);
            QVERIFY(rig.document.scene().find("crate.001") != nullptr);
            rig.run("group.enter", {{"entity", "cell"}});
            QCOMPARE(rig.run("space.add", {{"min", xyz(-3, 0, 0)}, {"max", xyz(0, 3, 3)}})["shell"],
                     "cell shell");
            QCOMPARE(faultInCopies(rig.document.scene()), "");
        }
    }

    void aPlaneCutOfAShellLeavesItsSpacesLive()
    {
        for (unsigned seed = 0; seed < 8; ++seed) {
            std::mt19937 random(seed);
            const auto any = [&] { return std::uniform_real_distribution(-1.0, 1.0)(random); };
            FurnishedRig rig;
            const Vec3 point(10 + 8 * any(), 1, 3);
            const Vec3 normal = seed == 0 ? Vec3(0, 0, 1) : Vec3(any(), any(), any());
            const Solid whole(rig.entity("shell").mesh);
            rig.run("mesh.plane_cut", {{"entities", QJsonArray{"shell"}},
                                       {"point", toJson(point)},
                                       {"normal", toJson(normal)}});
            rig.reopen();
            QVERIFY(nearly(rig.volume("shell"), volumeOf(partInFront(whole, point, normal))));
            QVERIFY(nearly(rig.volumeOfShells(), volumeOf(whole.mesh())) && rig.sound());
            if (seed > 0)
                continue;
            // The cut stays where it is.
            rig.select({"b"});
            rig.move({0, 0, 1});
            QCOMPARE(rig.bounds("shell").min.z, 3);
            QCOMPARE(rig.bounds("shell").max.z, 7.25);
        }
    }

    void aDoorThroughAShellAndAnotherWallStaysOneHole()
    {
        SpaceRig rig;
        rig.room("a", {{0, 0, 0}, {8, 3, 6}});
        rig.room("far", {{20, -5, 0}, {60, 3, 6}});
        rig.add("box", "wall", {{-10, -0.25, 6.25}, {15, 4, 6.5}});
        rig.cut("door", {2, 0, 6.5}, {3, 2, 6.5}, {0, 0, 1});
        const auto isOpenAt = [&](double x, double y) {
            return !rig.solidAt({x, y, 6.1}) && !isInside(rig.entity("wall"), {x, y, 6.4});
        };
        rig.select({"a"});
        rig.move({2, 0.5, 0});
        QVERIFY(isOpenAt(4.5, 0.6) && isOpenAt(4.5, 2.4) && !isOpenAt(2.5, 1));
        rig.select({"wall"});
        rig.move({1.5, 0, 0});
        QVERIFY(isOpenAt(4.5, 0.6) && isOpenAt(4.5, 2.4));
        // A room that leaves takes only its own half of the door.
        rig.select({"a"});
        rig.move({0, 0, -3});
        QVERIFY(!isInside(rig.entity("wall"), {4.5, 1, 6.4}) && !rig.solidAt({4.5, 1, 3.1}));
    }

    void guidesFollowAStretch()
    {
        FurnishedRig rig;
        for (const double x : {2, 20})
            rig.run("guide.add", {{"point", xyz(x, 0, 90)}, {"direction", xyz(0, 0, 1)}});
        const QJsonObject stretch{
            {"point", xyz(10, 0, 0)}, {"normal", xyz(2, 0, 0)}, {"distance", 3}};
        rig.select({"chest"});
        rig.run("transform.stretch", stretch);
        rig.run("select.none");
        rig.run("transform.stretch", stretch);
        QCOMPARE(rig.document.scene().settings().guides[0].point.x, 2);
        QCOMPARE(rig.document.scene().settings().guides[1].point.x, 23);
    }

    void aRailingThatIsStretchedByItsVerticesStaysOne()
    {
        EditRig rig;
        rig.run("shape.add", {{"shape", "railing"},
                              {"name", "rail"},
                              {"points", QJsonArray{xyz(0, 0, 0), xyz(6, 0, 0), xyz(6, 0, 4)}}});
        rig.selectVertices({"rail"}, {{5.5, -9, -9}, Vec3(9)});
        rig.move({4, 0, 0});
        QVERIFY(rig.entity("rail").shape() != nullptr);
        QCOMPARE(rig.entity("rail").shape()->path,
                 (std::vector<Vec3>{{0, 0, 0}, {10, 0, 0}, {10, 0, 4}}));
        rig.selectVertices({"rail"}, {{-99, 0.5, -99}, Vec3(99)});
        rig.move({0, 0.25, 0});
        QVERIFY(rig.entity("rail").shape() != nullptr);
        QCOMPARE(rig.entity("rail").shape()->value("height"), 1.25);
    }

    void aRailingAlongEdgesFollowsThem()
    {
        const auto rail = [](EditRig& rig, const QString& body, const Box& within) {
            const Entity entity = rig.entity(body);
            const auto topology = entity.mesh.topology();
            std::vector<EdgeId> edges;
            for (EdgeId edge = 0; edge < topology->edgeCount(); ++edge)
                if (std::ranges::all_of(topology->edge(edge), [&](VertexId end) {
                        const Vec3 at = rig.vertex(body, end);
                        return glm::clamp(at, within.min, within.max) == at;
                    }))
                    edges.push_back(edge);
            rig.select(ElementKind::Edge, body, edges);
            return rig.run("shape.railing")["names"].toArray()[0].toString();
        };
        const auto lineOf = [](const Entity& railing) {
            Box box;
            for (const Vec3& point : railing.shape()->path)
                box.add(transformPoint(railing.transform, point));
            return box;
        };
        FurnishedRig rig;
        rig.add("box", "deck", {{30, 0, 0}, {34, 2, 3}});
        const QString onDeck = rail(rig, "deck", {{30, 2, 0}, {34, 2, 3}});
        const QString roundPit = rail(rig, "shell", {{1, 0, 1}, {3, 0, 3}});
        rig.reopen();
        rig.run("shape.set", {{"entity", "deck"}, {"max", xyz(38, 3, 5)}});
        rig.select({"deck"});
        rig.move({0, 1, 0});
        QCOMPARE(lineOf(rig.entity(onDeck)), (Box{{30, 4, 0}, {38, 4, 5}}));
        rig.run("space.set", {{"entity", "pit"}, {"max", xyz(3.5, 0, 5)}});
        QCOMPARE(lineOf(rig.entity(roundPit)), (Box{{1, 0, 1}, {3.5, 0, 5}}));
        const QJsonObject reply =
            rig.run("shape.set", {{"entity", "deck"}, {"max", xyz(30.02, 4, 5)}});
        QVERIFY(reply["warnings"].toArray()[0].toString().contains(onDeck));
    }

    void aRenamedPrefabKeepsItsCopiesAlsoInOthers()
    {
        EditRig rig;
        rig.add("box", "crate", UnitBox);
        rig.run("prefab.make", {{"name", "inner"}});
        rig.run("prefab.place", {{"prefab", "inner"}, {"at", xyz(3, 0, 0)}});
        rig.run("prefab.make", {{"name", "outer"}});
        rig.run("entity.delete");
        QVERIFY(rig.refusal("prefab.rename", {{"prefab", "inner"}, {"name", "outer"}})
                    .contains("already"));
        rig.run("prefab.rename", {{"prefab", "inner"}, {"name", "cargo"}});
        rig.reopen();
        rig.run("prefab.place", {{"prefab", "outer"}});
        QCOMPARE(prefabNames(rig.document.scene()), (QStringList{"cargo", "outer"}));
        QCOMPARE(rig.document.scene().copiesOfPrefab("cargo").size(), 2U);
    }
};

BW_SUITE(TestRooms);

} // namespace bw

#include "TestRooms.moc"
