#include "core/commands/registry/Json.h"
#include "core/document/Parts.h"
#include "core/io/LoadScene.h"
#include "core/mesh/Measures.h"
#include "core/ops/editing/IdMap.h"
#include "core/recipe/Shell.h"
#include "tests/edits/EditRig.h"
#include "tests/edits/SolidProbe.h"
#include "tests/edits/SpaceRig.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

#include <random>
#include <set>

namespace bw {
namespace {

constexpr double WallThickness = 0.25;

/// A layout of boxes on a lattice, and what its shell must be, by counting cells.
struct BoxLayout {
    struct Room {
        Box box;
        bool ceiling;
        bool join;

        Box outside() const
        {
            return {box.min - WallThickness, box.max + WallThickness * Vec3(1, ceiling ? 1 : 0, 1)};
        }
    };

    static bool holds(const Box& box, const Vec3& point)
    {
        return glm::clamp(point, box.min, box.max) == point;
    }

    bool solidAt(const Vec3& point) const
    {
        bool solid = false;
        for (const Room& room : rooms)
            solid = solid || (room.join && holds(room.outside(), point));
        for (const Room& room : rooms)
            solid = solid && !holds(room.box, point);
        for (const Room& room : rooms)
            if (!room.join && holds(room.outside(), point))
                solid = !holds(room.box, point);
        return solid;
    }

    double volume() const
    {
        Box all;
        for (const Room& room : rooms)
            all.add(room.outside());
        double cells = 0;
        for (double x = all.min.x + WallThickness / 2; x < all.max.x; x += WallThickness)
            for (double y = all.min.y + WallThickness / 2; y < all.max.y; y += WallThickness)
                for (double z = all.min.z + WallThickness / 2; z < all.max.z; z += WallThickness)
                    cells += solidAt({x, y, z}) ? 1 : 0;
        return cells * std::pow(WallThickness, 3);
    }

    std::vector<Room> rooms;
};

/// How many sets of faces hang together.
int piecesOf(const Mesh& mesh)
{
    std::vector<VertexId> roots = idsUpTo(mesh.vertexCount());
    for (FaceId face = 0; face < mesh.faceCount(); ++face)
        for (const VertexId vertex : mesh.loop(face)) {
            const VertexId from = roots[vertex];
            const VertexId to = roots[mesh.loop(face)[0]];
            std::ranges::replace(roots, from, to);
        }
    return static_cast<int>(std::set(roots.begin(), roots.end()).size());
}

/// The walls and the floor of one open box.
double shellOfBox(double width, double height, double depth)
{
    return (width + 0.5) * (height + 0.25) * (depth + 0.5) - width * height * depth;
}

} // namespace

class TestSpaces : public QObject {
    Q_OBJECT
private slots:
    void randomLayoutsHaveTheVolumeOfTheirCellsThroughEveryEdit()
    {
        const int rounds = 8 * std::max(qEnvironmentVariableIntValue("BW_ROUNDS"), 1);
        for (int seed = 0; seed < rounds; ++seed) {
            std::mt19937 random(seed);
            const auto steps = [&](int most) {
                return WallThickness * static_cast<int>(random() % most);
            };
            const auto anyBox = [&] {
                const Vec3 corner(2 * steps(24), steps(3), 2 * steps(24));
                return Box{corner, corner + Vec3(2 + steps(12), 2 + steps(4), 2 + steps(12))};
            };
            SpaceRig rig;
            BoxLayout layout;
            for (int edit = 0; edit < 22; ++edit) {
                const std::size_t which = edit < 10 ? edit : random() % layout.rooms.size();
                const QString name = QString("room%1").arg(which);
                if (edit < 10) {
                    const auto& room = layout.rooms.emplace_back(
                        BoxLayout::Room{anyBox(), random() % 2 == 0, random() % 5 != 0});
                    rig.room(name, room.box, {{"ceiling", room.ceiling}, {"join", room.join}});
                } else if (BoxLayout::Room& room = layout.rooms[which]; edit % 3 == 0) {
                    const Vec3 by(steps(9) - 1, 0, steps(9) - 1);
                    room.box = {room.box.min + by, room.box.max + by};
                    rig.select({name});
                    rig.move(by);
                } else {
                    room = {anyBox(), !room.ceiling, room.join};
                    rig.run("space.set", {{"entity", name},
                                          {"min", toJson(room.box.min)},
                                          {"max", toJson(room.box.max)},
                                          {"ceiling", room.ceiling}});
                }
                if (edit == 15)
                    rig.reopen();
                QVERIFY2(nearly(rig.volume("shell"), layout.volume()) && rig.sound(),
                         qPrintable(QString("seed %1, edit %2").arg(seed).arg(edit)));
                // The pieces fitted, and it was not all made anew.
                QVERIFY(edit == 0 || edit == 15 || edit == 16 ||
                        rig.entity("shell").recipe->pieces->changed);
            }
        }
    }

    void anOutlineGetsMitredWalls()
    {
        SpaceRig rig;
        rig.run("space.add", {{"name", "hall"},
                              {"height", 3},
                              {"ceiling", true},
                              {"outline", QJsonArray{xyz(0, 1, 0), xyz(8, 1, 0), xyz(8, 1, 4),
                                                     xyz(4, 1, 4), xyz(4, 1, 8), xyz(0, 1, 8)}}});
        QVERIFY(nearly(rig.volume("shell"), (8.5 * 8.5 - 16) * 3.5 - 48 * 3));
        QVERIFY(rig.entity("hall").outline);
        // A slot too narrow for two walls is filled.
        rig.run("space.set", {{"entity", "hall"},
                              {"outline", QJsonArray{xyz(0, 1, 0), xyz(8, 1, 0), xyz(8, 1, 8),
                                                     xyz(4.1, 1, 8), xyz(4.1, 1, 4), xyz(4, 1, 4),
                                                     xyz(4, 1, 8), xyz(0, 1, 8)}}});
        QVERIFY(rig.sound() && rig.solidAt({4.05, 2, 6}) && !rig.solidAt({4.2, 2, 6}));
    }

    void aCorridorAtAnyAngleOpensBothRoomsAndFollowsThem()
    {
        for (unsigned seed = 0; seed < 12; ++seed) {
            std::mt19937 random(seed);
            const auto any = [&](double most) {
                return std::uniform_real_distribution(-most, most)(random);
            };
            SpaceRig rig;
            const QJsonObject roofed{{"ceiling", true}};
            const Box far{{16, 0, -5}, {26, 4, 5}};
            Vec3 end(16, 0, any(2));
            const Vec3 start(5, 0, any(2));
            rig.room("a", {{-5, 0, -5}, {5, 4, 5}}, roofed);
            rig.room("b", far, roofed);
            rig.corridor("way", {start, end}, roofed);
            for (int move = 0; move < 3; ++move) {
                const QByteArray where = QString("seed %1, move %2").arg(seed).arg(move).toUtf8();
                QVERIFY2(rig.sound(), where);
                // With no leak and no wall across, there is an outer skin and one inner one.
                QVERIFY2(piecesOf(rig.entity("shell").mesh) == 2, where);
                const Vec3 aside = glm::normalize(glm::cross(end - start, Vec3(0, 1, 0)));
                for (int step = -1; step < 21; ++step)
                    for (const double side : {-0.95, 0.95})
                        QVERIFY2(!rig.solidAt(glm::mix(start, end, step / 19.0) + aside * side +
                                              Vec3(0, 1.5, 0)),
                                 where);
                const Vec3 by(any(2), move == 1 ? any(1.5) : 0, any(2));
                rig.select({"b"});
                rig.move(by);
                end += by;
                const Entity& way = rig.entity("way");
                QVERIFY2(glm::distance(transformPoint(way.transform, way.shape()->path.back()),
                                       end) < 1e-6,
                         where);
            }
        }
    }

    void aCorridorWithBendsKeepsThemSquare()
    {
        const auto pointsAt = [](double x, double z) {
            return QJsonArray{QJsonArray{x, 0, z}, QJsonArray{x, 0, -10}, QJsonArray{22, 0, -10},
                              QJsonArray{22, 0, 0}};
        };
        for (const Vec3& by : {Vec3(-6, 0, 0), Vec3(3, 0, 2), Vec3(0, 0, -3)}) {
            EditRig rig;
            rig.run("space.add",
                    {{"name", "west"}, {"min", QJsonArray{0, 0, 0}}, {"max", QJsonArray{4, 3, 4}}});
            rig.run("space.add", {{"min", QJsonArray{20, 0, 0}}, {"max", QJsonArray{24, 3, 4}}});
            rig.run("space.add", {{"name", "way"}, {"path", pointsAt(2, 0)}});
            rig.run("select.set",
                    {{"kind", "entity"}, {"items", QJsonObject{{"west", QJsonArray()}}}});
            rig.run("transform.move", {{"by", toJson(by)}});
            QCOMPARE(rig.run("shape.get", {{"entity", "way"}})["points"].toArray(),
                     pointsAt(2 + by.x, by.z));
        }
    }

    void aRoomAndItsCorridorKeepTheirOwnFloors()
    {
        SpaceRig rig;
        rig.corridor("way", {{-6, 0, 3}, {2, 0, 3}});
        rig.room("a", {{0, 0, 0}, {8, 3, 6}});
        rig.selectFaces("shell", {0, 1, 0}, {Vec3(-9), {0, 1, 9}});
        rig.run("material.assign", {{"material", "red"}});
        rig.selectFaces("shell", {0, 1, 0}, {{0, -1, 0}, {8, 1, 6}});
        rig.run("material.assign", {{"material", "blue"}});
        const auto areasAreRight = [&] {
            std::map<QString, double> areas;
            for (const Entity* entity : rig.document.scene().entities())
                for (FaceId face = 0; face < entity->mesh.faceCount() && !entity->outline; ++face)
                    if (const Vec3 area = faceAreaVector(entity->mesh, face); area.y > 0)
                        areas[rig.document.scene().materials()[entity->mesh.material(face)].name] +=
                            area.y;
            return nearly(areas["red"], 12) && nearly(areas["blue"], 48);
        };
        QVERIFY(areasAreRight());
        const QTemporaryDir folder;
        rig.run("file.export", {{"path", folder.filePath("level.map")}});
        Progress progress;
        rig.document.reset(loadScene(folder.filePath("level.map"), {}, progress)->scene);
        QVERIFY(areasAreRight());
    }

    void aFlippedRoomKeepsItsCorridorOnTheNearSide()
    {
        SpaceRig rig;
        rig.run("space.add",
                {{"name", "a"},
                 {"outline", QJsonArray{xyz(0, 0, 0), xyz(8, 0, 0), xyz(4, 0, 8), xyz(0, 0, 8)}}});
        rig.corridor("way", {{-6, 0, 4}, {0, 0, 4}});
        rig.select({"a"});
        rig.run("transform.flip", {{"axis", "x"}});
        QVERIFY(glm::distance(rig.entity("way").shape()->path.back(), Vec3(2, 0, 4)) < 1e-6);
    }

    void aStoredLevelOfSpacesAndPrefabsOpensLive()
    {
        SpaceRig rig;
        const QByteArray stored = rig.openFixture("spaces2.blockout");
        QCOMPARE(rig.bytes(), stored);
        const double volume = rig.volume("shell");
        rig.select({"crypt"});
        rig.move({1, 0, 0});
        QVERIFY(rig.sound() && rig.volume("shell") != volume);
        rig.move({-1, 0, 0});
        QVERIFY(std::abs(rig.volume("shell") - volume) < 1e-4);
    }

    void aDoorBelongsToItsRoom()
    {
        SpaceRig rig;
        rig.room("a", {{0, 0, 0}, {8, 3, 6}});
        rig.room("far", {{20, 0, 0}, {24, 3, 6}});
        rig.cut("door", {2, 0, 6.25}, {3, 2, 6.25}, {0, 0, 1});
        const auto isWhole = [&](double width, double height, double depth) {
            return nearly(rig.volume("shell"),
                          shellOfBox(width, height, depth) + shellOfBox(4, 3, 6) - 0.5) &&
                   problemOf(rig.document.scene(), rig.entity("door")).isEmpty();
        };
        QVERIFY(isWhole(8, 3, 6));
        rig.select({"a"});
        rig.move({1, 2, -3});
        QCOMPARE(rig.bounds("door").min, Vec3(3, 2, 3));
        rig.run("space.set", {{"entity", "a"}, {"max", xyz(9, 7, 5)}});
        QVERIFY(isWhole(8, 5, 8));
        QCOMPARE(rig.bounds("door").min, Vec3(3, 2, 5));
        rig.run("transform.rotate", {{"angle", 90}});
        QVERIFY(isWhole(8, 5, 8));
        rig.reopen();
        rig.run("entity.delete", {{"entities", QJsonArray{"a"}}});
        QVERIFY(rig.document.scene().find("door") == nullptr);
        QVERIFY(nearly(rig.volume("shell"), shellOfBox(4, 3, 6)));
    }

    void paintStaysOnBothSidesOfAWall()
    {
        SpaceRig rig;
        rig.room("a", {{0, 0, 0}, {8, 3, 6}});
        rig.selectFaces("shell", {1, 0, 0}, {{8.1, -9, -9}, Vec3(9)});
        rig.run("material.assign", {{"material", "outer"}});
        rig.selectFaces("shell", {-1, 0, 0}, {{7, -9, -9}, Vec3(9)});
        rig.run("material.assign", {{"material", "inner"}});
        rig.reopen();
        rig.run("space.set", {{"entity", "a"}, {"max", xyz(10, 3, 7)}});
        const Mesh& mesh = rig.entity("shell").mesh;
        std::map<QString, double> areas;
        for (FaceId face = 0; face < mesh.faceCount(); ++face)
            areas[rig.document.scene().materials()[mesh.material(face)].name] +=
                glm::length(faceAreaVector(mesh, face));
        QCOMPARE(areas["inner"], 7 * 3);
        QCOMPARE(areas["outer"], 7.5 * 3.25);
    }

    void pushingAWallResizesItsSpace()
    {
        SpaceRig rig;
        rig.room("a", {{0, 0, 0}, {8, 3, 6}});
        rig.selectFaces("shell", {-1, 0, 0}, {{7, -9, -9}, Vec3(9)});
        rig.move({1, 0, 0});
        QCOMPARE(rig.entity("a").shape()->box.max.x, 9);
        rig.selectFaces("shell", {0, 0, 1}, {{-9, -9, 6.1}, Vec3(9)});
        rig.move({0, 0, 2});
        QCOMPARE(rig.entity("a").shape()->box.max.z, 8);
        rig.selectFaces("shell", {1, 0, 0}, {{-0.1, -9, -9}, {0.1, 9, 9}});
        rig.run("mesh.push_pull", {{"distance", -2}});
        QCOMPARE(rig.entity("a").shape()->box.min.x, -2);
        QVERIFY(nearly(rig.volume("shell"), shellOfBox(11, 3, 8)));
    }

    void aMirroredRoomJoinsItsTwin()
    {
        SpaceRig rig;
        rig.room("a", {{0, 0, 0}, {4, 3, 6}});
        rig.select({"shell"});
        rig.run("entity.mirror", {{"point", xyz(0, 0, 0)}, {"normal", xyz(1, 0, 0)}});
        QVERIFY(nearly(rig.volume("shell"), shellOfBox(8, 3, 6)) && rig.sound());
        rig.room("b", {{-9, 0, 0}, {-6, 3, 6}});
        rig.cut("door", {-8, 0, 6.25}, {-7, 2, 6.25}, {0, 0, 1});
        rig.reopen();
        QVERIFY(nearly(rig.volume("shell"), shellOfBox(8, 3, 6) + 2 * (shellOfBox(3, 3, 6) - 0.5)));
    }

    void stretchingMovesWhatIsBeyondAndGrowsWhatCrosses()
    {
        SpaceRig rig;
        rig.room("a", {{0, 0, 0}, {8, 3, 6}});
        rig.cut("near", {1, 0, 6.25}, {2, 2, 6.25}, {0, 0, 1});
        rig.cut("far", {3.75, 0, 6.25}, {4.75, 2, 6.25}, {0, 0, 1});
        rig.add("stairs", "stairs", {{3, 0, 1}, {5, 2, 3}});
        rig.add("box", "crate", {{6, 0, 1}, {7, 1, 2}});
        rig.run("marker.add", {{"kind", "start"}, {"name", "start"}, {"at", xyz(1, 0, 1)}});
        rig.run("select.none");
        const QByteArray before = rig.bytes();
        rig.run("transform.stretch",
                {{"point", xyz(4, 0, 0)}, {"normal", xyz(1, 0, 0)}, {"distance", 2}});
        QVERIFY(nearly(rig.volume("shell"), shellOfBox(10, 3, 6) - 1));
        QCOMPARE(rig.bounds("near").min.x, 1);
        QCOMPARE(rig.bounds("far").min.x, 5.75);
        QCOMPARE(rig.entity("stairs").shape()->box, (Box{{3, 0, 1}, {7, 2, 3}}));
        QCOMPARE(rig.bounds("crate").min.x, 8);
        QVERIFY(rig.bounds("start").max.x < 2);
        // Upward through the doors, which stay on the floor.
        rig.run("transform.stretch",
                {{"point", xyz(0, 1.5, 0)}, {"normal", xyz(0, 1, 0)}, {"distance", 1}});
        QVERIFY(nearly(rig.volume("shell"), shellOfBox(10, 4, 6) - 1));
        QVERIFY(rig.refusal("transform.stretch",
                            {{"point", xyz(4, 0, 0)}, {"normal", xyz(1, 0, 0)}, {"distance", -5}})
                    .contains("stairs"));
        rig.run("edit.jump", {{"by", -2}});
        QCOMPARE(rig.bytes(), before);
    }
};

BW_SUITE(TestSpaces);

} // namespace bw

#include "TestSpaces.moc"
