#include "core/document/Hierarchy.h"
#include "core/document/Selection.h"
#include "tests/core/SampleMeshes.h"
#include "tests/support/Suite.h"

namespace bw {

class TestScene : public QObject {
    Q_OBJECT
private slots:
    void takenNamesGetOneSuffix()
    {
        Scene scene;
        const auto add = [&](const char* name) {
            return scene.entity(scene.add({.name = name})).name;
        };
        QCOMPARE(add("wall"), "wall");
        QCOMPARE(add("wall"), "wall.001");
        QCOMPARE(add("wall.001"), "wall.002");
        QCOMPARE(add("v1.2"), "v1.2");
        QCOMPARE(add("v1.2"), "v1.2.001");
        for (int count = 3; count < 1200; ++count)
            add("wall");
        QCOMPARE(add("wall"), "wall.1200");
    }

    void aCopyKeepsItsNamesAndKnowsWhatChanged()
    {
        Scene before;
        for (int count = 0; count < 300; ++count)
            before.add({.name = "box"});
        Scene after = before;
        setField(after, EntityId{7}, &Entity::name, QString("crate"));
        after.remove(EntityId{200});
        after.add({.name = "new"});

        QVERIFY(before.find("box.007") && before.find("box.200") && !before.find("crate"));
        QVERIFY(!after.find("box.007") && !after.find("box.200") && after.find("crate"));
        const std::vector changed{EntityId{7}, EntityId{200}, EntityId{300}};
        QCOMPARE(after.changedSince(before), changed);
        QCOMPARE(before.changedSince(after), changed);
    }

    void switchesComeFromParentsAndTheLayer()
    {
        Scene scene;
        const EntityId group = scene.add({.name = "group", .hidden = true});
        const Index layer = scene.setLayer({.name = "fixed", .locked = true});
        const EntityId member = scene.add({.name = "member", .parent = group});
        const EntityId other = scene.add({.name = "other", .layer = layer});
        QVERIFY(!scene.shown(scene.entity(member)) && !scene.locked(scene.entity(member)));
        QVERIFY(scene.shown(scene.entity(other)) && scene.locked(scene.entity(other)));
    }

    void nestingEndsAtTheLimit()
    {
        Scene scene;
        EntityId deepest = EntityId::None;
        for (Index depth = 1; depth < Scene::MaxDepth; ++depth)
            deepest = scene.add({.name = "level", .parent = deepest});
        const std::array pair{scene.add({.name = "outer"})};
        const std::array single{scene.add({.name = "inner", .parent = pair[0]})};
        const Stamp before = scene.stamp();
        QVERIFY(!reparent(scene, pair, deepest));
        QCOMPARE(scene.stamp(), before);
        QVERIFY(reparent(scene, single, deepest));
    }

    void selectionsCombineAsSets()
    {
        const auto faces = [](std::vector<Index> first, std::vector<Index> second) {
            return Selection(ElementKind::Face,
                             {{EntityId{1}, std::move(second)}, {EntityId{0}, std::move(first)}});
        };
        const Selection ours = faces({3, 1, 3}, {5});
        const Selection theirs = faces({3, 4}, {5});
        QCOMPARE(ours.count(), 3U);
        QVERIFY(ours.combined(theirs, Combine::Add) == faces({1, 3, 4}, {5}));
        QVERIFY(ours.combined(theirs, Combine::Remove) == faces({1}, {}));
        QVERIFY(ours.combined(theirs, Combine::Toggle) == faces({1, 4}, {}));

        const auto vertex = Selection::ofOne(ElementKind::Vertex, EntityId{0}, 1);
        QVERIFY(ours.combined(vertex, Combine::Add) == vertex);
        QVERIFY(ours.combined(vertex, Combine::Remove) == ours);
    }

    void aSelectionLosesWhatIsGoneHiddenOrLocked()
    {
        Scene scene;
        const EntityId floor = scene.add({.name = "floor", .mesh = sample::grid(2, {1})});
        const EntityId locked = scene.add({.name = "a", .mesh = sample::grid(1), .locked = true});
        const Selection wanted(ElementKind::Face,
                               {{floor, {0, 1, 4}}, {locked, {0}}, {EntityId{9}, {0}}});
        QVERIFY(wanted.limitedTo(scene) == Selection::ofOne(ElementKind::Face, floor, 0));
    }
};

BW_SUITE(TestScene);

} // namespace bw

#include "TestScene.moc"
