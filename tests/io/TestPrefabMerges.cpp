#include "core/document/Conflict.h"
#include "core/mesh/Measures.h"
#include "tests/edits/PrefabFaults.h"
#include "tests/io/MergeRig.h"
#include "tests/support/Suite.h"

#include <QTest>

namespace bw {
namespace {

/// Two copies of a wall of 6 m³ with a post of 1 m³.
Scene levelOfBays()
{
    return afterEdits({}, {[](EditRig& rig) {
                          rig.add("box", "wall", {{-2, 0, -0.25}, {2, 3, 0.25}});
                          rig.add("box", "post", {{0, 3, 0}, {1, 4, 1}});
                          rig.select({"wall", "post"});
                          rig.run("prefab.make", {{"name", "bay"}});
                          rig.run("prefab.place", {{"prefab", "bay"}, {"at", xyz(20, 0, 0)}});
                      }});
}

void placeThirdBay(EditRig& rig)
{
    rig.run("prefab.place", {{"prefab", "bay"}, {"at", xyz(40, 0, 0)}, {"heading", 90}});
}

double solidVolumeOf(const Scene& scene)
{
    double sum = 0;
    for (const Entity* entity : scene.entities())
        sum += entity->outline ? 0 : volumeOf(entity->mesh, entity->transform);
    return sum;
}

class TestPrefabMerges : public QObject {
    Q_OBJECT

private slots:
    void aRowStillFollowsItsPathAfterAMerge()
    {
        const auto leadTo = [](const char* name, double x) {
            return [=](EditRig& rig) {
                rig.run("shape.set",
                        {{"entity", name}, {"points", QJsonArray{xyz(0, 0, 0), xyz(x, 0, 0)}}});
            };
        };
        const Scene base = afterEdits(
            levelOfBays(), {[](EditRig& rig) {
                rig.run("shape.add",
                        {{"shape", "sweep"}, {"points", QJsonArray{xyz(0, 0, 0), xyz(8, 0, 0)}}});
                rig.select({"bay", "sweep"});
                rig.run("entity.repeat_along", {{"count", 3}});
            }});
        const Scene renamed =
            afterEdits(base, {[](EditRig& rig) {
                           rig.run("entity.set", {{"entity", "sweep"}, {"name", "road"}});
                       }});
        const Scene merged = afterEdits(
            mergeOf(base, renamed, afterEdits(base, {leadTo("sweep", 20)})), {leadTo("road", 30)});
        QCOMPARE(differenceBetween(merged, afterEdits(renamed, {leadTo("road", 30)})), "");
        QCOMPARE(merged.followersOf(merged.find("road")->id).size(), 3U);
    }

    void aCopyThatOneSidePlacedGetsTheOthersEdits()
    {
        const Scene base = levelOfBays();
        const Scene edited =
            afterEdits(base, {[](EditRig& rig) {
                           rig.run("group.enter", {{"entity", "bay"}});
                           rig.cut("door", {-1, 0, 0.25}, {0, 2, 0.25}, {0, 0, 1});
                           rig.add("box", "step", {{0, 0, 2}, {3, 1, 3}});
                           rig.run("entity.delete", {{"entities", QJsonArray{"post"}}});
                       }});
        const Scene placed = afterEdits(base, {placeThirdBay});
        for (const Scene& merged : {mergeOf(base, edited, placed), mergeOf(base, placed, edited)}) {
            QVERIFY(openConflicts(merged).empty());
            QCOMPARE(solidVolumeOf(merged), 3 * (5 + 3.0));
            QCOMPARE(faultInCopies(merged), "");
        }
    }

    void whatBothAddUnderOneNameIsKept()
    {
        const Scene base = levelOfBays();
        const auto adding = [&](double height) {
            return afterEdits(base, {[height](EditRig& rig) {
                                  rig.run("group.enter", {{"entity", "bay"}});
                                  rig.add("box", "step", {{0, 0, 2}, {1, height, 3}});
                              }});
        };
        const Scene merged = mergeOf(base, adding(1), adding(2));
        QCOMPARE(solidVolumeOf(merged), 2 * (7 + 1 + 2.0));
        QCOMPARE(faultInCopies(merged), "");
    }

    void prefabsThatBothMadeUnderOneNameStayTwo()
    {
        const auto making = [](const QString& box, double height) {
            return afterEdits({}, {[=](EditRig& rig) {
                                  rig.add("box", box, {{height, 0, 0}, {height + 1, height, 1}});
                                  rig.run("prefab.make", {{"name", "bay"}});
                                  rig.run("entity.duplicate", {{"by", xyz(0, 0, 5)}});
                              }});
        };
        const Scene merged = mergeOf({}, making("low", 1), making("high", 4));
        QCOMPARE(solidVolumeOf(merged), 2 * (1 + 4.0));
        QCOMPARE(merged.copiesOfPrefab("bay 2").size(), 2U);
    }

    void aClashInAPrefabIsSettledForAllCopies()
    {
        const Scene base = levelOfBays();
        const auto raising = [](double top) -> SceneEdit {
            return [top](EditRig& rig) {
                rig.run("shape.set", {{"entity", "post"}, {"max", xyz(1, top, 1)}});
            };
        };
        const Scene merged = mergeOf(base, afterEdits(base, {raising(5)}),
                                     afterEdits(base, {raising(6), placeThirdBay}));
        QCOMPARE(solidVolumeOf(merged), 3 * (6 + 2 + 3.0));
        for (const auto& [keep, post] : {std::pair("mine", 2.0), {"theirs", 3.0}}) {
            const QJsonObject choice{{"keep", keep}};
            const Scene settled =
                afterEdits(merged, {[&](EditRig& rig) { rig.run("conflict.settle", choice); }});
            QCOMPARE(solidVolumeOf(settled), 3 * (6 + post));
        }
    }
};

BW_SUITE(TestPrefabMerges);

} // namespace
} // namespace bw

#include "TestPrefabMerges.moc"
