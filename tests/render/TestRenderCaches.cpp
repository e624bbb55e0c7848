#include "tests/render/RenderRig.h"
#include "tests/support/Suite.h"

#include <QOpenGLFramebufferObject>

#include <random>

namespace bw {
namespace {

void moveVertex(Entity& entity, VertexId vertex, const Vec3& to)
{
    MeshData data = entity.mesh.data();
    data.positions.set(vertex, to);
    entity.mesh = entity.mesh.withSameTopology(data);
}

std::size_t bytesToDraw(RenderRig& rig)
{
    const std::size_t before = rig.renderer().stats().uploadedBytes;
    rig.draw();
    return rig.renderer().stats().uploadedBytes - before;
}

void editAtRandom(RenderRig& rig, std::mt19937& random)
{
    const auto place = [&] {
        return Vec3{random() % 40, random() % 40, random() % 40} / 13.0 - 1.5;
    };
    const auto entities = rig.scene.entities();
    const Entity other = *entities[random() % entities.size()];
    const EntityId id = entities[random() % entities.size()]->id;
    switch (random() % 6) {
    case 0:
        rig.add(other.mesh, movedBy(place()));
        break;
    case 1:
        rig.add(quadGrid(1 + random() % 20), movedBy(place()));
        break;
    case 2:
        rig.change(id, [&](Entity& entity) { entity.mesh = quadGrid(1 + random() % 20); });
        break;
    case 3:
        rig.change(id, [&](Entity& entity) { entity.transform = movedBy(place()); });
        break;
    case 4:
        rig.change(id, [&](Entity& entity) { moveVertex(entity, 1, place()); });
        break;
    default:
        if (entities.size() > 1)
            rig.scene.remove(id);
    }
}

} // namespace

class TestRenderCaches : public QObject {
    Q_OBJECT
private slots:
    void pointingAndSelectingDrawNoGeometry()
    {
        RenderRig rig;
        const EntityId sheet = rig.add(quadGrid(30));
        const QImage plain = rig.draw();
        const RenderStats before = rig.renderer().stats();
        for (const auto kind :
             {ElementKind::Vertex, ElementKind::Edge, ElementKind::Face, ElementKind::Entity}) {
            rig.frame.mode = modeFor(kind);
            rig.hover(kind, sheet, 400);
            QVERIFY(rig.draw() != plain);
            rig.frame.selection = Selection::ofOne(kind, sheet, 7);
            rig.frame.preview = Selection::ofOne(kind, sheet, 9);
            rig.draw();
        }
        rig.frame.hover.reset();
        rig.frame.selection = rig.frame.preview = {};
        QCOMPARE(rig.draw(), plain);
        QCOMPARE(rig.renderer().stats().triangles, before.triangles);
        QCOMPARE(rig.renderer().stats().scenePasses, 1U);
    }

    void movingAVertexSendsASmallPart()
    {
        RenderRig rig;
        const EntityId sheet = rig.add(quadGrid(200));
        const std::size_t whole = bytesToDraw(rig);
        QVERIFY(whole < 100 * std::size_t{200} * 200);
        rig.change(sheet, [](Entity& entity) { moveVertex(entity, 0, {-2, -2, 0}); });
        QVERIFY(bytesToDraw(rig) < whole / 100);
        rig.change(sheet, [](Entity& entity) {
            moveVertex(entity, 1, {1, -2, 0});
            moveVertex(entity, 201, {-2, 1, 0});
        });
        QCOMPARE(rig.idAt({-1.5, -1.5, 0}), sheet);
    }

    void movingAnEntityOrAddingAnInstanceSendsNoVertices()
    {
        RenderRig rig;
        const Mesh large = quadGrid(50);
        rig.add(large);
        for (int count = 0; count < 1000; ++count)
            rig.addBox(Vec3(count + 9), Vec3(count + 10));
        rig.draw();
        rig.change(EntityId{500}, [](Entity& entity) { entity.transform = movedBy(Vec3(1)); });
        const EntityId instance = rig.add(large, movedBy({2.5, 0, 0}));
        QCOMPARE(bytesToDraw(rig), 2 * sizeof(glm::mat4));
        QCOMPARE(rig.idAt({2.5, 0, 0}), instance);
    }

    void theSunCostsAnOrbitNoGeometry()
    {
        std::vector<std::size_t> triangles;
        for (const bool sun : {false, true}) {
            RenderRig rig;
            rig.add(quadGrid(50));
            rig.frame.display.sun = sun;
            rig.look({0, 1, 5});
            rig.draw();
            const std::size_t before = rig.renderer().stats().triangles;
            rig.look({2, 1, 5});
            rig.draw();
            triangles.push_back(rig.renderer().stats().triangles - before);
        }
        QCOMPARE(triangles[1], triangles[0]);
    }

    void whatIsOutOfSightIsNotDrawn()
    {
        RenderRig rig;
        rig.add(quadGrid(200));
        rig.look({0, 0, 0.1});
        // What is out of sight may still cast a shadow.
        rig.frame.display.sun = false;
        rig.draw();
        QVERIFY(rig.renderer().stats().triangles < 2 * 200 * 200 / 4);
    }

    void editsAndUndoLeaveThePictureOfAFreshStart()
    {
        std::vector<Scene> states;
        std::vector<QImage> pictures;
        {
            RenderRig rig;
            rig.add(quadGrid(20));
            std::mt19937 random(5);
            for (int step = 0; step < 200; ++step) {
                editAtRandom(rig, random);
                if (step % 30 == 29)
                    rig.scene = states[states.size() - 9];
                states.push_back(rig.scene);
                pictures.push_back(rig.draw());
            }
        }
        for (std::size_t step = 29; step < states.size(); step += 34) {
            RenderRig fresh;
            fresh.scene = states[step];
            const QImage& expected = fresh.draw();
            int differing = 0;
            for (int y = 0; y < expected.height(); ++y)
                for (int x = 0; x < expected.width(); ++x)
                    if (std::abs(qGray(expected.pixel(x, y)) - qGray(pictures[step].pixel(x, y))) >
                        8)
                        ++differing;
            // An edited buffer keeps its origin, so a few pixels may round the other way.
            QVERIFY(differing < 40);
        }
    }

    void eachPaneKeepsItsPlaceAndItsPicture()
    {
        RenderRig rig;
        rig.addBox(Vec3(-1), Vec3(1));
        rig.index();
        rig.frame.panes.push_back({.origin = {322, 100}, .view = rig.view()});
        rig.frame.panes.push_back({.view = {.size = {{0, 0}}}});
        QOpenGLFramebufferObject window(642, 340);
        window.bind();
        rig.renderer().draw(rig.frame, {642, 340});
        rig.look({3, 3, 3});
        rig.renderer().draw(rig.frame, {642, 340});
        QCOMPARE(rig.renderer().stats().scenePasses, 3U);

        const QImage whole = window.toImage().convertToFormat(QImage::Format_RGBX8888);
        QCOMPARE(whole.copy(0, 0, 320, 240), rig.renderer().screenshot(rig.frame, 0));
        QCOMPARE(whole.copy(322, 100, 320, 240), rig.renderer().screenshot(rig.frame, 1));
    }
};

BW_SUITE(TestRenderCaches);

} // namespace bw

#include "TestRenderCaches.moc"
