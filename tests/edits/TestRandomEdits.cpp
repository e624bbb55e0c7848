#include "core/io/native/NativeFormat.h"
#include "tests/edits/PrefabFaults.h"
#include "tests/edits/RandomCommands.h"
#include "tests/support/Suite.h"

namespace bw {
namespace {

/// Whether the scene's file opens to the same meshes and saves to the same bytes.
Status checkRoundTrip(const Scene& scene)
{
    const QByteArray bytes = nativeText(scene);
    Progress progress;
    const auto opened = sceneFromNative(bytes, {}, progress);
    if (!opened)
        return opened.error();
    for (const Entity* entity : scene.entities()) {
        const MeshData& ours = entity->mesh.data();
        const MeshData& theirs = opened->find(entity->name)->mesh.data();
        // Only the first instance of a boolean is stored. One with a fixed mirror is worked out
        // anew.
        const bool derived =
            entity->boolean() != nullptr && entity->link != Stamp::None && entity->repeats();
        const auto same = [&](const Vec3& one, const Vec3& other) {
            return derived ? glm::distance(one, other) < 1e-9 : one == other;
        };
        if (!std::ranges::equal(ours.positions, theirs.positions, same) ||
            ours.corners != theirs.corners)
            return failure("The mesh of %1 opens differently.", entity->name);
    }
    return nativeText(*opened) == bytes ? Status() : failure("It saves differently.");
}

/// Copies of copies can grow without end, and every later command would take longer for them.
void thinOut(EditRig& rig)
{
    constexpr Index MostEntities = 150;
    constexpr Index MostFaces = 1500;
    const Scene scene = rig.document.scene();
    QJsonArray doomed;
    std::size_t count = 0;
    for (const Entity* entity : scene.entities())
        if (entity->mesh.faceCount() > MostFaces ||
            (scene.entityCount() > MostEntities && entity->parent == EntityId::None &&
             ++count % 2 == 1))
            doomed.append(entity->name);
    if (doomed.isEmpty())
        return;
    (void)rig.commands.run("entity.unlock");
    (void)rig.commands.run("entity.delete", {{"entities", doomed}});
}

} // namespace

class TestRandomEdits : public QObject {
    Q_OBJECT
private slots:
    void sculptingAmongOtherCommandsIsSavedAndUndone()
    {
        std::map<QString, int> successes;
        for (unsigned seed = 0; seed < 60; ++seed) {
            EditRig rig;
            rig.add("box", "post", UnitBox);
            rig.run("shape.add",
                    {{"shape", "wall"},
                     {"height", 2},
                     {"points", QJsonArray{xyz(0, 0, 0), xyz(9, 0, 0), xyz(9, 0, 5)}}});
            rig.select({"post", "wall"});
            rig.run("entity.repeat_along", {{"spacing", 5}});
            rig.run("select.all");
            if (seed % 2 == 0) {
                rig.run("prefab.make", {{"name", "kit x"}});
                rig.run("prefab.place",
                        {{"prefab", "kit x"}, {"at", xyz(2, 0, 9)}, {"heading", 30}});
            }
            const std::size_t start = rig.document.history().position();
            const QByteArray first = rig.bytes();
            std::mt19937 random(seed);
            QString story = QString("seed %1").arg(seed);
            for (int count = 0; count < 40; ++count) {
                const bool sculpts = count % 2 == 0;
                const auto [name, arguments] =
                    sculpts ? randomSculptingCommand(rig, random) : randomCommand(rig, random);
                if (name.startsWith("edit.") && !name.endsWith("paste"))
                    continue;
                story += ", " + name;
                const bool succeeded{rig.commands.run(name, arguments)};
                if (sculpts)
                    successes[name] += succeeded ? 1 : 0;
                const QString fault = faultInCopies(rig.document.scene());
                QVERIFY2(fault.isEmpty(), qPrintable(story + ": " + fault));
            }
            const Status sound = checkRoundTrip(rig.document.scene());
            QVERIFY2(sound, sound ? "" : qPrintable(story + ": " + sound.error().message));
            QVERIFY(rig.document.jumpTo(start));
            QCOMPARE(rig.bytes(), first);
        }
        for (const auto& [name, count] : successes)
            QVERIFY2(count > 0, qPrintable(name + " never applied"));
    }

    void undoingThousandsOfCommandsGivesTheFirstFile()
    {
        constexpr int Commands = 4000;
        EditRig rig;
        rig.openFixture("version1.blockout");
        const QByteArray first = rig.bytes();

        std::mt19937 random(4);
        std::map<QString, int> successes;
        // It goes on for a while if a command that seldom fits has not applied yet.
        const auto unapplied = [](const auto& entry) { return entry.second == 0; };
        for (int count = 1; count <= Commands ||
                            (count <= 3 * Commands && std::ranges::any_of(successes, unapplied));
             ++count) {
            if (count % 10 == 0)
                thinOut(rig);
            // Chance alone would seldom bring a redo while there is something to redo.
            const auto [name, arguments] = rig.document.canRedo() && random() % 4 == 0
                                               ? RandomCommand{"edit.redo"}
                                               : randomCommand(rig, random);
            QVERIFY2(rig.commands.check(name, arguments), qPrintable(name));
            const Stamp before = rig.document.scene().stamp();
            const bool succeeded{rig.commands.run(name, arguments)};
            QVERIFY2(succeeded || rig.document.scene().stamp() == before, qPrintable(name));
            successes[name] += succeeded ? 1 : 0;
            if (const Status sound =
                    count % 50 == 0 ? checkRoundTrip(rig.document.scene()) : Status();
                !sound)
                QFAIL(qPrintable(sound.error().message));
        }
        for (const auto& [name, count] : successes)
            QVERIFY2(count > 0, qPrintable(name + " never applied"));

        const QByteArray last = rig.bytes();
        const std::size_t end = rig.document.history().position();
        while (rig.document.undo()) {
        }
        QCOMPARE(rig.bytes(), first);
        QVERIFY(!rig.document.modified());
        QVERIFY(rig.document.jumpTo(end));
        QCOMPARE(rig.bytes(), last);
    }
};

BW_SUITE(TestRandomEdits);

} // namespace bw

#include "TestRandomEdits.moc"
