#include "core/document/Document.h"
#include "core/shapes/BoxMesh.h"
#include "tests/support/Suite.h"

namespace bw {
namespace {

EntityId addBox(Document& document, const QString& name)
{
    Scene scene = document.scene();
    const EntityId id = scene.add({.name = name, .mesh = boxMesh({Vec3(0), Vec3(1)})});
    document.commit("Add", scene, Selection::ofOne(ElementKind::Entity, id));
    return id;
}

} // namespace

class TestHistory : public QObject {
    Q_OBJECT
private slots:
    void selectingIsUndoableAndDoesNotModify()
    {
        Scene scene;
        const EntityId box = scene.add({.name = "box", .mesh = boxMesh({Vec3(0), Vec3(1)})});
        Document document;
        document.reset(scene);
        const auto oneFace = Selection::ofOne(ElementKind::Face, box, 2);
        document.select(oneFace);
        document.select(Selection::ofOne(ElementKind::Vertex, box, 7));

        QVERIFY(document.undo());
        QVERIFY(document.selection() == oneFace);
        QCOMPARE(document.mode(), SelectMode::Face);
        QVERIFY(!document.modified());
    }

    void selectingKeepsTheEditsThatCanBeRedone()
    {
        Document document;
        addBox(document, "first");
        addBox(document, "second");
        document.undo();
        document.select(Selection());

        QVERIFY(document.redo());
        QVERIFY(document.scene().find("second") != nullptr);
    }

    void anEditDiscardsWhatCouldBeRedone()
    {
        Document document;
        addBox(document, "first");
        document.undo();
        QVERIFY(!document.modified());
        addBox(document, "second");

        QVERIFY(!document.canRedo());
        QVERIFY(document.modified());
    }

    void theOldestStepsGoOnceOverBudget()
    {
        constexpr std::size_t Budget = 100'000;
        History history({}, Budget);
        Scene scene;
        for (int count = 0; count < 500; ++count) {
            scene.add({.name = "box"});
            history.push({scene, Selection(), "Add", true});
        }
        QVERIFY(history.size() > 2 && history.size() < 500);
        QVERIFY(history.bytes() <= Budget);
        QCOMPARE(history.current().scene.entityCount(), 500U);
    }
};

BW_SUITE(TestHistory);

} // namespace bw

#include "TestHistory.moc"
