#include "core/commands/registry/Json.h"
#include "core/document/EntityKeys.h"
#include "core/document/Keys.h"
#include "core/document/SceneIndex.h"
#include "core/io/native/NativeFormat.h"
#include "tests/edits/EditRig.h"
#include "tests/edits/PrefabFaults.h"
#include "tests/support/Suite.h"

#include <QJsonDocument>
#include <QTemporaryDir>
#include <QTest>

namespace bw {
namespace {

/// The prefab "bay": a wall 4 by 3 by 0.5 that stands round the origin, with a post on top of its
/// right end. Its copies are "bay" there, and "east" at x = 20, turned by a quarter.
struct BayRig : EditRig {
    explicit BayRig(const QJsonObject& more = {})
    {
        add("box", "wall", {{-2, 0, -0.25}, {2, 3, 0.25}});
        add("box", "post", {{1.5, 3, -0.25}, {2, 4, 0.25}});
        select({"wall", "post"});
        QJsonObject arguments = more;
        arguments["name"] = "bay";
        run("prefab.make", arguments);
        place("bay", "east", {20, 0, 0}, 90);
    }

    void place(const QString& prefab, const QString& name, const Vec3& at, double heading = 0)
    {
        run("prefab.place",
            {{"prefab", prefab}, {"name", name}, {"at", toJson(at)}, {"heading", heading}});
    }

    void enter(const QString& name) { run("group.enter", {{"entity", name}}); }

    /// Of all the solids below a group.
    double volumeIn(const QString& group) const
    {
        double sum = 0;
        for (const EntityId id : document.scene().withDescendants({&entity(group).id, 1}))
            if (const Entity& one = document.scene().entity(id); !one.outline)
                sum += volume(one.name);
        return sum;
    }

    /// As it is drawn.
    QString paintOf(const QString& name) const
    {
        const Mesh& shown = document.index().find(entity(name).id)->placed.mesh();
        return document.scene().materials()[shown.material(0)].name;
    }

    QJsonValue key(const QString& name, const QString& key) const
    {
        return keysOf(document.scene(), entity(name)).values.value(key);
    }
};

QString warningsIn(const QJsonObject& reply)
{
    return reply["warnings"].toVariant().toStringList().join(' ');
}

void openInto(EditRig& rig, const QString& path)
{
    Progress progress;
    rig.document.reset(*loadNative(path, progress));
    rig.document.markSaved(path, digestOfFile(path));
}

QJsonObject gltfAt(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object()
                                          : QJsonObject();
}

class TestPrefabs : public QObject {
    Q_OBJECT

private slots:
    void aCopyStandsWhereItIsPlaced()
    {
        const BayRig rig;
        QCOMPARE(rig.bounds("post"), (Box{{1.5, 3, -0.25}, {2, 4, 0.25}}));
        QCOMPARE(rig.bounds("post.001"), (Box{{19.75, 3, -2}, {20.25, 4, -1.5}}));
        QCOMPARE(rig.entity("wall.001").mesh.stamp(), rig.entity("wall").mesh.stamp());
    }

    void everyKindOfEditInOneCopyReachesTheOthersAndUndoes()
    {
        BayRig rig;
        const QByteArray start = rig.bytes();
        const std::size_t position = rig.document.history().position();
        rig.enter("east");
        rig.select({"post.001"});
        rig.move({0, 0, 1});
        QCOMPARE(rig.bounds("post"), (Box{{0.5, 3, -0.25}, {1, 4, 0.25}}));
        QCOMPARE(warningsIn(rig.cut("door", {20.25, 0, -0.5}, {20.25, 2, 0.5}, {1, 0, 0})), "");
        QCOMPARE(rig.volume("wall"), 6 - 1.0);
        rig.select({"wall.001"});
        rig.run("material.assign", {{"material", "brick"}});
        QCOMPARE(rig.paintOf("wall"), "brick");
        rig.add("box", "sill", {{21, 0, 0}, {22, 1, 2}});
        QCOMPARE(rig.bounds("sill.001"), (Box{{-2, 0, 1}, {0, 1, 2}}));
        rig.run("entity.delete", {{"entities", QJsonArray{"post.001"}}});
        QCOMPARE(rig.volumeIn("bay"), 5 + 2.0);
        rig.select({"door"});
        rig.move({0, 0.5, 0});
        QCOMPARE(faultInCopies(rig.document.scene()), "");
        QVERIFY(rig.document.jumpTo(position));
        QCOMPARE(rig.bytes(), start);
    }

    void theFirstCutOfAnOnlyCopyKeepsItsOverrides()
    {
        BayRig rig;
        rig.run("entity.delete", {{"entities", QJsonArray{"east"}}});
        rig.run("prefab.override", {{"entities", QJsonArray{"wall"}}, {"material", "grid_red"}});
        rig.cut("door", {-0.5, 0, 0.25}, {0.5, 2, 0.25}, {0, 0, 1});
        QVERIFY(rig.entity("wall").overrides != nullptr);
        rig.place("bay", "west", {-20, 0, 0});
        QCOMPARE(rig.volumeIn("west"), 5.25);
    }

    void movingACopyOrAllOfItMovesNoOther()
    {
        BayRig rig;
        const Entity* const still = &rig.entity("wall");
        for (const QStringList& names : {QStringList{"east"}, {"wall.001", "post.001"}}) {
            rig.select(names);
            rig.run("transform.rotate", {{"angle", 33}});
            rig.move({1, 2, 3});
        }
        QCOMPARE(&rig.entity("wall"), still);
        QCOMPARE(faultInCopies(rig.document.scene()), "");
    }

    void allTheMembersOfACopyStandForIt()
    {
        const std::array<std::pair<const char*, int>, 4> cases{
            {{"entity.duplicate", 4}, {"entity.group", 2}, {"prefab.make", 2}, {"edit.cut", 0}}};
        for (const auto& [command, copies] : cases) {
            BayRig rig;
            rig.run("select.all");
            QCOMPARE(warningsIn(rig.run(command)), "");
            QCOMPARE(std::ssize(rig.document.scene().copiesOfPrefab("bay")), copies);
            rig.place("bay", "west", {-20, 0, 0});
            QCOMPARE(rig.volumeIn("west"), 6.25);
        }
    }

    void anEditOfOneMemberTouchesOnlyItsCounterparts()
    {
        BayRig rig;
        const Scene before = rig.document.scene();
        rig.select({"post"});
        rig.move({0, 1, 0});
        QCOMPARE(rig.document.scene().changedSince(before),
                 (std::vector{rig.entity("post").id, rig.entity("post.001").id}));
    }

    void prefabsNestButNeverInThemselves()
    {
        BayRig rig;
        rig.select({"bay", "east"});
        rig.run("prefab.make", {{"name", "wing"}});
        rig.place("wing", "north", {0, 0, -50});
        rig.enter("bay");
        rig.add("box", "step", {{0, 0, 1}, {1, 1, 2}});
        QCOMPARE(rig.volumeIn("north"), 2 * 7.25);
        for (const char* inner : {"bay", "wing"})
            QVERIFY(rig.refusal("prefab.place", {{"prefab", inner}}).contains("copy of itself"));
        rig.run("group.leave");
        rig.select({"east"});
        rig.move({0, 5, 0});
        rig.place("bay", "third", {5, 0, 5});
        QCOMPARE(rig.volumeIn("north"), 3 * 7.25);
        QCOMPARE(faultInCopies(rig.document.scene()), "");
    }

    void overridesAreOneCopysOwnAndOutlastEdits()
    {
        BayRig rig;
        rig.run("material.assign", {{"material", "grid_red"}});
        rig.run("keys.set", {{"entity", "bay"}, {"properties", QJsonObject{{"team", "blue"}}}});
        rig.run("keys.set", {{"entity", "post"}, {"properties", QJsonObject{{"speed", 1}}}});
        rig.run("prefab.override",
                {{"entities", QJsonArray{"post.001"}}, {"properties", QJsonObject{{"speed", 9}}}});
        rig.reopen();
        rig.run("keys.set",
                {{"entity", "post"}, {"properties", QJsonObject{{"speed", 2}, {"hp", 5}}}});
        rig.select({"wall.001"});
        rig.run("mesh.subdivide");
        rig.place("bay", "west", {-20, 0, 0});
        QCOMPARE(rig.paintOf("wall.001"), "grid_red");
        QCOMPARE(rig.paintOf("wall"), "default");
        QCOMPARE(rig.key("post.001", "speed"), 9);
        QCOMPARE(rig.key("post.001", "hp"), 5);
        QCOMPARE(rig.key("post.002", "speed"), 2);
        QVERIFY(rig.key("east", "team").isUndefined() && rig.key("west", "team").isUndefined());
        rig.run("prefab.revert", {{"entities", QJsonArray{"east"}}});
        QCOMPARE(rig.paintOf("wall.001"), "default");
        QCOMPARE(rig.key("post.001", "speed"), 2);
        rig.add("box", "loose", UnitBox);
        QVERIFY(rig.refusal("prefab.override", {{"material", "x"}}).contains("no copy"));
    }

    void oneMaterialCanBeSwappedAlone()
    {
        BayRig rig;
        rig.select({"post"});
        rig.run("material.assign", {{"material", "wood"}});
        rig.select({"east"});
        rig.run("prefab.override", {{"material", "steel"}, {"instead_of", "wood"}});
        QCOMPARE(rig.paintOf("post") + rig.paintOf("post.001") + rig.paintOf("wall.001"),
                 "woodsteeldefault");
    }

    void anUnpackedCopyLooksTheSameAndGoesItsOwnWay()
    {
        for (const char* command : {"prefab.unpack", "entity.ungroup", "entity.make_unique"}) {
            BayRig rig;
            rig.run("material.assign", {{"material", "grid_red"}});
            rig.run(command);
            rig.run("shape.set", {{"entity", "wall"}, {"max", xyz(2, 5, 0.25)}});
            QCOMPARE(rig.volume("wall.001"), 6.0);
            QCOMPARE(rig.paintOf("wall.001") + rig.paintOf("wall"), "grid_reddefault");
        }
    }

    void anEditForOneCopyAloneUnpacksItAndSaysSo()
    {
        BayRig rig;
        const QJsonObject reply =
            rig.cut("door", {-0.5, 0, 0.25}, {0.5, 2, 0.25}, {0, 0, 1}, {{"this_copy", true}});
        QVERIFY(warningsIn(reply).contains("Unpacked"));
        QCOMPARE(rig.volumeIn("bay") + 1, rig.volumeIn("east"));

        BayRig robbed;
        QVERIFY(warningsIn(robbed.run("entity.set", {{"entity", "post"}, {"parent", ""}}))
                    .contains("Unpacked"));
        QCOMPARE(robbed.volumeIn("east"), 6.25);
    }

    void aBooleanThatWouldChangeOneFormInTwoWaysIsRefused()
    {
        BayRig rig;
        rig.select({"wall"});
        rig.run("csg.hollow", {{"thickness", 0.1}});
        const QJsonArray insides{"wall inside", "wall.001 inside"};
        QVERIFY(rig.refusal("csg.subtract", {{"entities", insides}}).contains("two ways"));
    }

    void thisCopyOfAPieceInAnEnteredPrefabChangesThatPrefabAlone()
    {
        BayRig rig;
        rig.place("bay", "loose", {0, 0, 40});
        rig.select({"bay"});
        rig.run("entity.group", {{"name", "aisle"}});
        rig.run("prefab.make", {{"name", "aisle"}});
        rig.place("aisle", "far aisle", {0, 0, -40});
        rig.enter("aisle");
        rig.run("csg.opening", {{"from", QJsonArray{-1, 1, 0.25}},
                                {"to", QJsonArray{0, 2, 0.25}},
                                {"normal", QJsonArray{0, 0, 1}},
                                {"this_copy", true}});
        QCOMPARE(rig.volumeIn("aisle"), 5.75);
        QCOMPARE(rig.volumeIn("far aisle"), 5.75);
        QCOMPARE(rig.volumeIn("loose"), 6.25);
        QCOMPARE(rig.volumeIn("east"), 6.25);
    }

    void aPrefabOutlastsItsLastCopy()
    {
        BayRig rig;
        rig.run("entity.delete", {{"entities", QJsonArray{"bay", "east"}}});
        QCOMPARE(rig.document.scene().entityCount(), 0U);
        const QByteArray saved = rig.bytes();
        rig.reopen();
        QCOMPARE(rig.bytes(), saved);
        rig.place("bay", "again", {0, 10, 0});
        QCOMPARE(rig.bounds("post"), (Box{{1.5, 13, -0.25}, {2, 14, 0.25}}));
        QVERIFY(rig.refusal("prefab.remove", {{"prefab", "bay"}}).contains("still has copies"));
        rig.run("entity.delete");
        rig.run("prefab.remove", {{"prefab", "bay"}});
        QCOMPARE(rig.bytes(), EditRig().bytes());
    }

    void aPastedCopyJoinsItsPrefabAndNoNamesake()
    {
        BayRig rig;
        rig.run("edit.copy");
        rig.run("shape.set", {{"entity", "wall"}, {"max", xyz(2, 5, 0.25)}});
        const QString pasted = rig.run("edit.paste", {{"by", xyz(0, 0, 9)}})["names"][0].toString();
        QCOMPARE(rig.volumeIn(pasted), 10.25);

        EditRig other;
        other.add("box", "wall", UnitBox);
        other.run("prefab.make", {{"name", "bay"}});
        other.run("edit.paste");
        QCOMPARE(other.run("prefab.list")["prefabs"].toArray().size(), 2);
        QCOMPARE(other.volume("wall") + other.volume("wall.001"), 7.0);
    }

    void pasteLandsAtAPointAndKeepsToItsGrid()
    {
        EditRig rig;
        rig.add("box", "crate", UnitBox);
        rig.run("edit.copy");
        rig.run("edit.paste", {{"at", xyz(10.4, 2.2, -3.4)}, {"step", 1}});
        QCOMPARE(rig.bounds("crate.001"), (Box{{10, 2.2, -4}, {11, 3.2, -3}}));
    }

    void placeholdersAreReplacedWhereTheyStand()
    {
        BayRig rig;
        rig.add("box", "a", {{30, 1, 0}, {32, 2, 1}});
        rig.run("keys.set", {{"entity", "a"}, {"class", "func_wall"}});
        rig.add("box", "b", {{40, 0, 0}, {48, 2, 1}});
        rig.run("transform.rotate", {{"angle", 90}});
        rig.run("entity.replace", {{"entities", QJsonArray{"a"}}, {"with", "bay"}});
        rig.run("entity.replace", {{"entities", QJsonArray{"b"}}, {"with", "bay"}, {"fit", true}});
        const auto wallOf = [&](const char* copy) {
            const Scene& scene = rig.document.scene();
            return rig.bounds(scene.entity(scene.childrenOf(rig.entity(copy).id)[0]).name);
        };
        QCOMPARE(wallOf("a"), (Box{{29, 1, 0.25}, {33, 4, 0.75}}));
        QCOMPARE(wallOf("b"), (Box{{43.5, 0, -3.5}, {44.5, 1.5, 4.5}}));
        QCOMPARE(rig.key("a", ClassKey), "func_wall");
        QVERIFY(rig.refusal("entity.replace", {{"with", "bey"}}).contains("bay"));
    }

    void aFileCarriesEditsFromOneLevelToAnother()
    {
        const QTemporaryDir folder;
        const QString file = folder.filePath("bay.blockout");
        BayRig first({{"path", file}});
        BayRig second;
        second.place(file, "shared", {0, 0, 30});
        second.run("prefab.override", {{"entities", QJsonArray{"post.002"}}, {"material", "gold"}});
        second.run("file.save", {{"path", folder.filePath("second.blockout")}});

        first.enter("bay");
        first.cut("door", {-0.5, 0, 0.25}, {0.5, 2, 0.25}, {0, 0, 1});
        QCOMPARE(warningsIn(first.run("file.save", {{"path", folder.filePath("first.blockout")}})),
                 "");
        QVERIFY(!first.document.modified());
        openInto(second, folder.filePath("second.blockout"));
        QCOMPARE(warningsIn(second.run("prefab.reload")), "");
        QCOMPARE(second.volumeIn("shared"), 5.25);
        QCOMPARE(second.volumeIn("bay"), 6.25);
        QCOMPARE(second.paintOf("post.002"), "gold");
        QVERIFY(!second.bytes().contains("edited"));

        // An undo of the cut is saved too.
        while (first.volumeIn("bay") < 6)
            first.run("edit.undo");
        QCOMPARE(warningsIn(first.run("file.save")), "");
        second.run("prefab.reload");
        QCOMPARE(second.volumeIn("shared"), 6.25);
    }

    void aFileThatIsMissingDamagedOrChangedOnBothSidesLosesNothing()
    {
        const QTemporaryDir folder;
        const QString file = folder.filePath("bay.blockout");
        BayRig rig({{"path", file}});
        const QByteArray start = rig.bytes();
        QVERIFY(QFile::remove(file));
        QVERIFY(warningsIn(rig.run("prefab.reload")).contains("missing"));
        QFile damaged(file);
        QVERIFY(damaged.open(QIODevice::WriteOnly) && damaged.write("blockout 2\nnonsense\n") > 0);
        damaged.close();
        QVERIFY(warningsIn(rig.run("prefab.reload")).contains("line 2"));
        QCOMPARE(rig.bytes(), start);

        rig.select({"post"});
        rig.move({0, 1, 0});
        const FileDigest theirs = digestOfFile(file);
        QVERIFY(warningsIn(rig.run("file.save", {{"path", folder.filePath("level.blockout")}}))
                    .contains("has changed too"));
        QCOMPARE(digestOfFile(file), theirs);
        QVERIFY(rig.refusal("prefab.place", {{"prefab", folder.filePath("no.glb")}})
                    .contains("no.glb"));
    }

    void circularFilesAreRefused()
    {
        const QTemporaryDir folder;
        const QString inner = folder.filePath("bay.blockout");
        const QString outer = folder.filePath("level.blockout");
        BayRig rig({{"path", inner}});
        rig.run("file.save", {{"path", outer}});
        QVERIFY(rig.refusal("prefab.place", {{"prefab", outer}}).contains("itself"));

        EditRig ofInner;
        openInto(ofInner, inner);
        QVERIFY(ofInner.refusal("prefab.place", {{"prefab", outer}}).contains("circular"));

        // The file now holds the level that uses it.
        QVERIFY(QFile::remove(inner) && QFile::copy(outer, inner));
        const QByteArray start = rig.bytes();
        QVERIFY(warningsIn(rig.run("prefab.reload")).contains("circular"));
        QCOMPARE(rig.bytes(), start);
    }

    void copiesExportAsInstancesWithTheirOverrides()
    {
        const QTemporaryDir folder;
        BayRig rig;
        for (int at = 0; at < 20; ++at) {
            rig.place("bay", QString::number(at), {0, 0, 2 + at}, 10 * at);
            if (at < 3)
                rig.run("material.assign", {{"material", "brick"}});
        }
        rig.run("file.export", {{"path", folder.filePath("level.gltf")}});
        const QJsonObject gltf = gltfAt(folder.filePath("level.gltf"));
        QCOMPARE(gltf["nodes"].toArray().size(), 22 * 3);
        QCOMPARE(gltf["meshes"].toArray().size(), 2 + 2);
        QCOMPARE(gltf["materials"].toArray().size(), 2);
    }

    void statesThatShareAListOfInstancesKeepTheirOwn()
    {
        Scene scene;
        const Stamp link = newStamp();
        std::vector<Scene> states;
        for (int count = 0; count < 40; ++count) {
            scene.add({.name = "a", .link = link});
            states.push_back(scene);
        }
        Scene branch = states[20];
        branch.add({.name = "b"});
        const EntityId added = branch.add({.name = "c", .link = link});
        scene.remove(EntityId{3});
        QCOMPARE(branch.instancesOf(link).back(), added);
        QCOMPARE(scene.instancesOf(link)[3], EntityId{4});
        for (Index at = 0; at < states.size(); ++at) {
            QCOMPARE(states[at].instancesOf(link).size(), at + 1);
            for (Index id = 0; id <= at; ++id)
                QCOMPARE(states[at].instancesOf(link)[id], EntityId{id});
        }
    }
};

BW_SUITE(TestPrefabs);

} // namespace
} // namespace bw

#include "TestPrefabs.moc"
