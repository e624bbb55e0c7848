#include "core/commands/registry/Json.h"
#include "core/document/Rows.h"
#include "core/transform/Foot.h"
#include "tests/edits/EditRig.h"
#include "tests/edits/PrefabFaults.h"
#include "tests/support/Suite.h"

namespace bw {
namespace {

/// A road along X from 0 to 12, and a post on it every 4 m.
struct RowRig : EditRig {
    explicit RowRig(const QJsonObject& spread = {{"spacing", 4}}, bool asPrefab = false)
    {
        add("box", "post", {Vec3(0), {0.2, 2, 0.4}});
        if (asPrefab)
            run("prefab.make", {{"name", "lamp"}});
        run("shape.add", {{"shape", "sweep"},
                          {"name", "road"},
                          {"points", QJsonArray{xyz(0, 0, 0), xyz(12, 0, 0)}}});
        select({asPrefab ? "lamp" : "post", "road"});
        run("entity.repeat_along", spread);
    }

    void leadTo(const Vec3& end, const QString& road = "road")
    {
        run("shape.set", {{"entity", road},
                          {"space", "local"},
                          {"points", QJsonArray{xyz(0, 0, 0), toJson(end)}}});
    }

    /// Where the copies stand, by their stations.
    std::vector<Vec3> feet(const QString& road = "road") const
    {
        const Scene& scene = document.scene();
        std::vector<Vec3> all(scene.followersOf(entity(road).id).size());
        for (const EntityId id : scene.followersOf(entity(road).id))
            all.at(scene.entity(id).station) = glm::round(footOfAll(scene, {&id, 1}) * 1e6) / 1e6;
        return all;
    }
};

using Feet = std::vector<Vec3>;

} // namespace

class TestRows : public QObject {
    Q_OBJECT
private slots:
    void copiesFollowTheirPathAndKeepTheirPlaceBesideIt()
    {
        RowRig rig({{"count", 3}, {"aside", 1.5}});
        rig.move({0, 0, 0.5});
        rig.reopen();
        rig.leadTo({0, 4, 20});
        QCOMPARE(rig.feet(), (Feet{{-2, 0, 0}, {-2, 2, 10}, {-2, 4, 20}}));
        QCOMPARE(rig.bounds("post").size().x, 0.4);
        rig.select({"road"});
        rig.move({1, 0, 0});
        QCOMPARE(rig.feet()[1], Vec3(-1, 2, 10));
        rig.run("select.all");
        rig.move({1, 0, 0});
        QCOMPARE(rig.feet()[1], Vec3(0, 2, 10));
    }

    void aSpacedRowGrowsAndShrinksWithItsPath()
    {
        for (const bool asPrefab : {false, true}) {
            RowRig rig({{"spacing", 4}}, asPrefab);
            const QByteArray before = rig.bytes();
            rig.leadTo({21, 0, 0});
            QCOMPARE(rig.feet().size(), 6U);
            QCOMPARE(rig.feet().back(), Vec3(20, 0, 0));
            QCOMPARE(rig.document.scene().instancesOf(rig.entity("post").link).size(), 6U);
            QCOMPARE(faultInCopies(rig.document.scene()), "");
            rig.leadTo({0, 0, 5});
            QCOMPARE(rig.feet(), (Feet{{0, 0, 0}, {0, 0, 4}}));
            rig.run("edit.jump", {{"by", -2}});
            QCOMPARE(rig.bytes(), before);
        }
    }

    void aRowIsSpreadAnewAndStretchesWithTheLevel()
    {
        RowRig rig;
        rig.run("row.set", {{"count", 3}});
        QCOMPARE(rig.feet(), (Feet{{0, 0, 0}, {6, 0, 0}, {12, 0, 0}}));
        rig.run("select.none");
        rig.run("transform.stretch",
                {{"point", xyz(3, 0, 0)}, {"normal", xyz(1, 0, 0)}, {"distance", 4}});
        QCOMPARE(rig.feet(), (Feet{{0, 0, 0}, {8, 0, 0}, {16, 0, 0}}));
    }

    void duplicatesAndPrefabsFollowTheirOwnPaths()
    {
        RowRig rig;
        rig.run("select.all");
        rig.run("entity.duplicate", {{"by", xyz(0, 0, 9)}});
        rig.leadTo({4, 0, 0}, "road.001");
        QCOMPARE(rig.feet("road.001"), (Feet{{0, 0, 9}, {4, 0, 9}}));
        QCOMPARE(rig.feet().size(), 4U);

        RowRig street;
        street.run("select.all");
        street.run("prefab.make", {{"name", "street"}});
        street.run("prefab.place", {{"prefab", "street"}, {"at", xyz(6, 0, 30)}});
        street.leadTo({0, 0, 17}, "road.001");
        QCOMPARE(street.feet().size(), 5U);
        QCOMPARE(street.feet().back(), Vec3(0, 0, 16));
        QCOMPARE(street.feet("road.001").size(), 5U);
        QCOMPARE(faultInCopies(street.document.scene()), "");
    }

    void aRowThatCannotFollowStaysAndSaysSo()
    {
        RowRig rig;
        rig.select(ElementKind::Face, "road", {0});
        QVERIFY(rig.run("mesh.inset", {{"distance", 0.01}})["warnings"][0].toString().contains(
            "no longer follow"));
        QVERIFY(rig.feet().empty());
        rig.run("edit.undo");
        rig.select({"post"});
        rig.run("row.release");
        QVERIFY(rig.refusal("row.release").contains("follows a path"));
        rig.run("entity.delete", {{"entities", QJsonArray{"road"}}});
        QCOMPARE(rig.document.scene().entityCount(), 4U);
        QVERIFY(!rig.bytes().contains("along"));
    }
};

BW_SUITE(TestRows);

} // namespace bw

#include "TestRows.moc"
