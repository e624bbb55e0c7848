#include "core/io/native/NativeFormat.h"
#include "core/transform/Extent.h"
#include "tests/edits/EditRig.h"
#include "tests/support/Suite.h"

namespace bw {
namespace {

/// A crate and stairs on the +X side, both mirrored at X = 0.
struct Arena : EditRig {
    Arena()
    {
        add("box", "crate", {{2, 0, 0}, {4, 1, 1}});
        add("stairs", "stairs", {{5, 0, 4}, {6, 2, 6}}, {{"steps", 2}});
        select({"crate", "stairs"});
        run("entity.mirror", {{"point", xyz(0, 0, 0)}});
        select({"crate"});
    }

    Box span(const QString& name) const { return worldBounds(entity(name)); }
};

} // namespace

class TestFixedMirrors : public QObject {
    Q_OBJECT
private slots:
    void theTwinFollowsAMoveATurnAndAResize()
    {
        Arena arena;
        arena.move({3, 0, 1});
        QCOMPARE(arena.span("crate"), (Box{{-7, 0, 1}, {7, 1, 2}}));
        arena.run("transform.rotate", {{"angle", 90}});
        QCOMPARE(arena.span("crate"), (Box{{-6.5, 0, 0.5}, {6.5, 1, 2.5}}));
        arena.run("transform.resize", {{"side", "+x"}, {"by", 1}, {"space", "world"}});
        QCOMPARE(arena.span("crate"), (Box{{-7.5, 0, 0.5}, {7.5, 1, 2.5}}));
        QCOMPARE(arena.volume("crate"), 8);
        QCOMPARE(arena.span("stairs"), (Box{{-6, 0, 4}, {6, 2, 6}}));
    }

    void mirroringAllAgainTakesInOnlyWhatIsNew()
    {
        Arena arena;
        arena.add("box", "post", {{1, 0, 0}, {2, 1, 1}});
        arena.run("select.all");
        arena.run("entity.mirror", {{"point", xyz(0, 0, 0)}, {"add", true}});
        QCOMPARE(arena.volume("post"), 2);
        QCOMPARE(arena.volume("crate"), 4);
    }

    void whatIsSymmetricAlreadyIsNotDoubled()
    {
        EditRig rig;
        rig.add("box", "floor", {{-8, -1, -2}, {8, 0, 2}});
        rig.add("box", "post", {{1, 0, 0}, {2, 1, 1}});
        rig.run("select.all");
        const QJsonObject mirror{{"point", xyz(0, 0, 0)}, {"add", true}};
        QVERIFY(!rig.run("entity.mirror", mirror).contains("warnings"));
        QCOMPARE(rig.volume("floor"), 16 * 4);
        QCOMPARE(rig.volume("post"), 2);
        QVERIFY(rig.refusal("entity.mirror", mirror).contains("symmetric"));

        rig.add("box", "beam", {{-1, 2, 0}, {3, 3, 1}});
        rig.run("select.all");
        QVERIFY(rig.run("entity.mirror", mirror).value("warnings")[0].toString().contains("beam"));
    }

    void aMirrorThatIsNotFixedGoesAlong()
    {
        Arena arena;
        arena.run("entity.mirror", {{"point", xyz(0, 0, 0)}, {"fixed", false}});
        arena.move({3, 0, 0});
        QCOMPARE(arena.span("crate"), (Box{{-1, 0, 0}, {7, 1, 1}}));
    }

    void theHalvesJoinAtThePlaneAndPartAgain()
    {
        Arena arena;
        arena.select(ElementKind::Face, "crate", {7});
        arena.run("transform.set", {{"position", xyz(1, 0, 0.5)}});
        QCOMPARE(arena.entity("crate").mesh.faceCount(), 10U);
        QVERIFY(arena.document.selection().empty());
        arena.select({"crate"});
        arena.move({1, 0, 0});
        QCOMPARE(arena.entity("crate").mesh.faceCount(), 12U);
    }

    void copiesAndInstancesHaveTwinsOfTheirOwn()
    {
        Arena arena;
        arena.run("entity.duplicate", {{"by", xyz(4, 0, 0)}});
        QCOMPARE(arena.span("crate.001"), (Box{{-8, 0, 0}, {8, 1, 1}}));

        arena.add("box", "post", {{1, 0, 0}, {2, 1, 1}});
        arena.run("entity.duplicate", {{"by", xyz(4, 0, 0)}, {"linked", true}});
        arena.select({"post", "post.001"});
        arena.run("entity.mirror", {{"point", xyz(0, 0, 0)}, {"fixed", true}});
        QCOMPARE(arena.span("post"), (Box{{-2, 0, 0}, {2, 1, 1}}));
        QCOMPARE(arena.span("post.001"), (Box{{-6, 0, 0}, {6, 1, 1}}));
        arena.reopen();
        arena.run("shape.set", {{"entity", "post"}, {"max", xyz(3, 1, 1)}});
        QCOMPARE(arena.span("post.001"), (Box{{-7, 0, 0}, {7, 1, 1}}));
    }

    void instancesElsewhereAreLeftOutOfAFixedMirror()
    {
        EditRig rig;
        rig.add("box", "post", {{1, 0, 0}, {2, 1, 1}});
        rig.run("entity.duplicate", {{"by", xyz(4, 0, 0)}, {"linked", true}});
        QVERIFY(rig.run("entity.mirror", {{"point", xyz(0, 0, 0)}, {"fixed", true}})
                    .contains("warnings"));
        QCOMPARE(rig.volume("post"), 1);
        QCOMPARE(rig.volume("post.001"), 2);
    }

    void aBooleanIsMirroredWithItsHoles()
    {
        EditRig rig;
        rig.add("box", "wall", {{2, 0, 0}, {6, 3, 1}});
        rig.add("box", "door", {{3, -1, -1}, {4, 2, 2}});
        rig.run("csg.subtract", {{"entities", QJsonArray{"wall", "door"}}, {"name", "gate"}});
        rig.run("entity.mirror", {{"point", xyz(0, 0, 0)}, {"fixed", true}});
        rig.move({1, 0, 0});
        QCOMPARE(worldBounds(rig.entity("gate")), (Box{{-7, 0, 0}, {7, 3, 1}}));
        rig.run("shape.set", {{"entity", "door"}, {"max", xyz(6, 2, 2)}});
        QCOMPARE(rig.volume("gate"), 2 * (12 - 4));
    }

    void aShapeStaysParametricUntilItsMeshIsEdited()
    {
        Arena arena;
        arena.run("shape.set", {{"entity", "stairs"}, {"steps", 4}, {"max", xyz(7, 2, 6)}});
        QCOMPARE(arena.volume("stairs"), 2 * 8 * 5.0 / 8);
        arena.run("material.assign", {{"material", "wood"}});
        arena.run("entity.remove_modifiers");
        QVERIFY(arena.entity("crate").shape());
        arena.select(ElementKind::Vertex, "stairs", {0});
        arena.move({0, -1, 0});
        QVERIFY(!arena.entity("stairs").shape());
    }

    void itStaysFixedInAFile()
    {
        Arena arena;
        arena.move({1, 0, 0});
        const QByteArray saved = arena.bytes();
        Progress progress;
        const auto opened = sceneFromNative(saved, {"arena"}, progress);
        QVERIFY(opened);
        arena.document.reset(*opened);
        QCOMPARE(arena.bytes(), saved);
        QCOMPARE(arena.span("crate"), (Box{{-5, 0, 0}, {5, 1, 1}}));
        arena.select({"crate"});
        arena.move({1, 0, 0});
        QCOMPARE(arena.span("crate"), (Box{{-6, 0, 0}, {6, 1, 1}}));
        QVERIFY(arena.entity("stairs").shape());
    }
};

BW_SUITE(TestFixedMirrors);

} // namespace bw

#include "TestFixedMirrors.moc"
