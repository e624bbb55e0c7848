#include "tests/render/RenderRig.h"
#include "tests/support/Suite.h"

#include <glm/gtc/matrix_transform.hpp>

#include <set>

namespace bw {

class TestPicture : public QObject {
    Q_OBJECT
private slots:
    void theThreeSidesOfABoxDiffer()
    {
        RenderRig rig;
        rig.addBox(Vec3(-1), Vec3(1));
        for (const double x : {-1.0, 1.0})
            for (const double z : {-1.0, 1.0}) {
                rig.look({4 * x, 4, 4 * z});
                rig.draw();
                const double top = brightness(rig.colourAt({0, 1, 0}));
                const double side = brightness(rig.colourAt({x, 0, 0}));
                const double end = brightness(rig.colourAt({0, 0, z}));
                QVERIFY(top > std::max(side, end) + 8);
                QVERIFY(std::abs(side - end) > 8);
            }
    }

    void shadowsDarkenACornerAndNoOpenFloor()
    {
        RenderRig rig;
        rig.addBox({-20, -1, -20}, {20, 0, 20});
        rig.addBox({-20, 0, -2}, {20, 4, -1});
        rig.look({0, 4, 5});
        const auto darkening = [&](const Vec3& point) {
            rig.frame.display.shadows = false;
            rig.draw();
            const double plain = brightness(rig.colourAt(point));
            rig.frame.display.shadows = true;
            rig.draw();
            return plain - brightness(rig.colourAt(point));
        };
        QVERIFY(darkening({0.3, 0, -0.9}) > 15);
        QCOMPARE(darkening({0.3, 0, 1.5}), 0.0);
    }

    void aSlabCastsItsShadowWhereTheSunPutsIt()
    {
        for (const double offset : {0.0, 5e4}) {
            RenderRig rig;
            const Vec3 origin(offset, 0, offset);
            rig.addBox(origin + Vec3(-20, -1, -20), origin + Vec3(20, 0, 20));
            rig.addBox(origin + Vec3(-1, 3.9, -1), origin + Vec3(1, 4, 1));
            rig.look(origin + Vec3(12, 8, 2), origin + Vec3(1, 1, -2));
            const auto darkening = [&](const Vec3& point) {
                rig.frame.display.sun = false;
                rig.draw();
                const double plain = brightness(rig.colourAt(origin + point));
                rig.frame.display.sun = true;
                rig.draw();
                return plain - brightness(rig.colourAt(origin + point));
            };
            // The sun stands at (-0.36, 0.72, 0.59).
            const Vec3 shadow = Vec3(0.36, 0, -0.59) * (4 / 0.72);
            for (const Vec3& way : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
                QVERIFY(darkening(shadow + way * 0.7) > 25);
                QCOMPARE(darkening(shadow + way * 1.4), 0.0);
            }
            QCOMPARE(darkening({0, 4, 0}), 0.0);
            rig.view().section = 3;
            QCOMPARE(darkening(shadow), 0.0);
        }
    }

    void contourLinesLieAtWholeMetres()
    {
        RenderRig rig;
        rig.add(quadGrid(1),
                glm::scale(glm::rotate(Mat4(1), glm::radians(-45.0), {1, 0, 0}), Vec3(4)));
        rig.look({0, 3.3, 6});
        const auto darkening = [&](double height) {
            rig.frame.display.contours = false;
            rig.draw();
            const double plain = brightness(rig.colourAt({0.3, height, -height}));
            rig.frame.display.contours = true;
            rig.draw();
            return plain - brightness(rig.colourAt({0.3, height, -height}));
        };
        QVERIFY(darkening(1) > 30 && darkening(-1) > 30);
        QCOMPARE(darkening(0.5), 0.0);
    }

    void occlusionRunsEvenlyAlongAWall()
    {
        RenderRig rig;
        rig.addBox({-20, -1, -20}, {20, 0, 20});
        rig.addBox({-20, 0, -2}, {20, 4, -1});
        rig.look({0, 4, 5});
        rig.draw();
        const RenderPoint foot = rig.pixelOf({0, 0, -0.8});
        for (int at = -30; at < 30; ++at)
            QVERIFY(std::abs(brightness(rig.colourAt(RenderPoint{foot.xy + Vec2(at, 0)})) -
                             brightness(rig.colourAt(RenderPoint{foot.xy + Vec2(at + 1, 0)}))) <=
                    1);
    }

    void aClipIsSeenThroughAndNotAtAllByAPlayer()
    {
        RenderRig rig;
        rig.addBox(Vec3(-1), Vec3(1));
        rig.look({0, 0, 8});
        rig.draw();
        const Vec3 bare = rig.colourAt({0.3, 0.2, 1});
        const EntityId clip = rig.addBox({-2, -2, 2}, {2, 2, 3});
        rig.change(clip, [](Entity& entity) { entity.role = Role::Clip; });
        rig.draw();
        const double veil = glm::distance(rig.colourAt({0.3, 0.2, 1}), bare);
        QVERIFY(veil > 3 && veil < 50);
        // The ray has to answer, since it takes the clip.
        QVERIFY(!rig.drawnAround(rig.pixelOf({0.3, 0.2, 1})));
        rig.frame.display.roles = false;
        rig.draw();
        QCOMPARE(rig.colourAt({0.3, 0.2, 1}), bare);
    }

    void aTopViewTintsWhatIsLowerCoolAndWhatIsHigherWarm()
    {
        RenderRig rig;
        for (const double at : {-2.0, 0.0, 2.0})
            rig.addBox({at - 0.9, -9, -1}, {at + 0.9, at, 1});
        rig.look({0, 20, 1e-4});
        rig.view().camera.orthographic = true;
        rig.view().camera.height = 8;
        const auto warmth = [&](double at) {
            return rig.colourAt({at, at, 0}).r - rig.colourAt({at, at, 0}).b;
        };
        rig.draw();
        QCOMPARE(warmth(-2), warmth(2));
        rig.frame.display.heights = true;
        rig.draw();
        QVERIFY(warmth(-2) + 20 < warmth(0) && warmth(0) + 20 < warmth(2));
    }

    void theGridShowsOnARaisedFloorAndNotOnItsWall()
    {
        RenderRig rig;
        rig.addBox({-3, 0, -3}, {3, 2.1, 1.5});
        rig.look({0, 6, 5}, {0, 2, 0});
        rig.frame.display.grid = true;
        rig.frame.grid.step = 1;
        const auto darkening = [&](const Vec3& point) {
            rig.frame.display.floorGrid = false;
            rig.draw();
            const double plain = brightness(rig.colourAt(point));
            rig.frame.display.floorGrid = true;
            rig.draw();
            return plain - brightness(rig.colourAt(point));
        };
        QVERIFY(darkening({0, 2.1, 0.5}) > 6);
        QCOMPARE(darkening({0.5, 2.1, 0.5}), 0.0);
        QCOMPARE(darkening({0, 1, 1.5}), 0.0);
    }

    void facesTakeTheColourOfTheirMaterial()
    {
        RenderRig rig;
        rig.addBox(Vec3(-1), Vec3(1), rig.scene.setMaterial({"paint", {0.9, 0.1, 0.1}}));
        rig.draw();
        QVERIFY(rig.colourAt({0, 0, 1}).r > 4 * rig.colourAt({0, 0, 1}).g);
        rig.scene.setMaterial({"paint", {0.1, 0.9, 0.1}});
        rig.draw();
        QVERIFY(rig.colourAt({0, 0, 1}).g > 4 * rig.colourAt({0, 0, 1}).r);
    }

    void edgesAreDrawnAndDiagonalsAreNot()
    {
        RenderRig rig;
        MeshData data;
        for (const Vec2& corner :
             {Vec2(-1, -1), {0, -1}, {1, -1}, {1, 1}, {0, 1}, {-1, 1}, {-2, 0}})
            data.addVertex({corner, 0});
        data.addFace({1, 2, 3, 4});
        data.addFace({0, 1, 4, 5, 6});
        rig.add(Mesh(data));
        rig.draw();
        const Vec3 plain = rig.colourAt({0.7, -0.5, 0});
        QVERIFY(brightness(rig.colourAt({0, 0.2, 0})) < 0.8 * brightness(plain));
        for (int step = 8; step < 92; ++step) {
            QCOMPARE(rig.colourAt({step / 100.0, 0.1, 0}), plain);
            QCOMPARE(rig.colourAt({-step / 60.0, 0.3, 0}), plain);
        }
    }

    void aDenseMeshIsAsBrightAsAPlainOne()
    {
        RenderRig rig;
        rig.add(quadGrid(1), movedBy({-1.2, 0, 0}));
        rig.add(quadGrid(150), movedBy({1.2, 0, 0}));
        rig.draw();
        QVERIFY(glm::distance(rig.colourAt({-1.2, 0, 0}), rig.colourAt({1.2, 0, 0})) < 4);
    }

    void aSlantedOutlineIsSmoothed()
    {
        RenderRig rig;
        rig.frame.display.edges = false;
        rig.view().camera.orthographic = true;
        rig.add(quadGrid(1), glm::rotate(Mat4(1), 0.1, {0, 0, 1}));
        rig.draw();
        std::set<double> shades;
        for (int step = -20; step <= 20; ++step)
            shades.insert(brightness(rig.colourAt({step / 24.0, 1, 0})));
        QVERIFY(shades.size() > 6);
    }

    void onlyBackFacesAreTintedMirroredOrNot()
    {
        RenderRig rig;
        rig.add(quadGrid(1), movedBy({0, 1.1, 0}));
        rig.add(quadGrid(1), glm::scale(movedBy({-1.2, -1.1, 0}), {-1, 1, 1}));
        rig.add(quadGrid(1), glm::scale(movedBy({1.2, -1.1, 0}), {-1, 1, -1}));
        rig.draw();
        // Normals are rounded.
        QVERIFY(glm::distance(rig.colourAt({-1.2, -1.1, 0}), rig.colourAt({0, 1.1, 0})) < 2);
        QVERIFY(rig.colourAt({1.2, -1.1, 0}).g < 0.7 * rig.colourAt({0, 1.1, 0}).g);
    }

    void hiddenFacesAreLeftOut()
    {
        for (const Index side : {2, 20}) {
            RenderRig rig;
            const EntityId sheet = rig.add(quadGrid(side));
            const Vec3 onFirstFace(1.0 / side - 1, 1.0 / side - 1, 0);
            QCOMPARE(rig.idAt(onFirstFace), sheet);
            const Mesh whole = rig.scene.entity(sheet).mesh;
            MeshData data = whole.data();
            data.hiddenFaces.append(1);
            rig.change(sheet, [&](Entity& entity) { entity.mesh = whole.withSameTopology(data); });
            QCOMPARE(rig.idAt(onFirstFace), EntityId::None);
            rig.change(sheet, [&](Entity& entity) { entity.mesh = whole; });
            QCOMPARE(rig.idAt(onFirstFace), sheet);
        }
    }

    void looseEdgesAndPointsAreDrawn()
    {
        RenderRig rig;
        MeshData data;
        data.looseEdges.append({data.addVertex({-1, 0, 0}), data.addVertex({1, 0, 0})});
        data.addVertex({0, 1, 0});
        rig.add(Mesh(data));
        rig.draw();
        QVERIFY(rig.shows(Ink::Wire, Vec3(0)));
        QVERIFY(rig.shows(Ink::Wire, {0, 1, 0}));
        QVERIFY(!rig.shows(Ink::Wire, {0, 0.5, 0}));
    }

    void xrayShowsTheEdgesBehind()
    {
        RenderRig rig;
        rig.addBox(Vec3(-1), Vec3(1));
        const auto contrast = [&] {
            rig.draw();
            return brightness(rig.colourAt({1, 0, -1})) - brightness(rig.colourAt({0, 0, -1}));
        };
        QCOMPARE(contrast(), 0);
        rig.view().xray = true;
        QVERIFY(contrast() > 20);
    }

    void gridLinesLieOnWholeStepsFarOut()
    {
        RenderRig rig;
        rig.frame.display.grid = true;
        rig.frame.grid.step = 1;
        const Vec3 crossing(5001, 0, -7003);
        rig.look(crossing + Vec3(0.013, 4, 0.02), crossing + Vec3(0.013, 0, 0.02));
        for (const bool orthographic : {false, true}) {
            rig.view().camera.orthographic = orthographic;
            rig.draw();
            const double between = brightness(rig.colourAt(crossing + Vec3(0.5, 0, 0.5)));
            QVERIFY(brightness(rig.colourAt(crossing + Vec3(0, 0, 0.5))) > between + 3);
            QVERIFY(brightness(rig.colourAt(crossing + Vec3(0.5, 0, 0))) > between + 3);
        }
    }

    void aLevelFarOutLooksAsAtTheOrigin()
    {
        const auto pictureAt = [](const Vec3& place) {
            RenderRig rig;
            const EntityId box = rig.addBox(place - 0.01, place + 0.01);
            rig.frame.selection = Selection::ofOne(ElementKind::Edge, box, 3);
            rig.look(place + Vec3(0.031, 0.022, 0.043), place);
            return rig.draw();
        };
        const QImage home = pictureAt(Vec3(0));
        const QImage away = pictureAt({5000.3, 100.7, -4999.1});
        int differing = 0;
        for (int y = 0; y < home.height(); ++y)
            for (int x = 0; x < home.width(); ++x)
                differing +=
                    std::abs(qGray(home.pixel(x, y)) - qGray(away.pixel(x, y))) > 8 ? 1 : 0;
        QVERIFY(differing < 10);
    }

    void theCheckerAlternatesEachMetre()
    {
        RenderRig rig;
        rig.frame.display.checker = true;
        rig.addBox({-3, -3, -1}, {3, 3, 0});
        rig.draw();
        QCOMPARE(rig.colourAt({0.5, 0.5, 0}), rig.colourAt({-0.5, -0.5, 0}));
        QVERIFY(glm::distance(rig.colourAt({0.5, 0.5, 0}), rig.colourAt({-0.5, 0.5, 0})) > 15);
    }

    void falseColourTellsEntitiesApart()
    {
        RenderRig rig;
        rig.frame.display.ids = true;
        rig.addBox({-2, -1, -1}, {0, 1, 0});
        rig.addBox({0, -1, -1}, {2, 1, 0});
        rig.draw();
        QVERIFY(glm::distance(rig.colourAt({-1, 0, 0}), rig.colourAt({1, 0, 0})) > 50);
        QCOMPARE(rig.colourAt({0, 2, 0}), Vec3(0));
    }
};

BW_SUITE(TestPicture);

} // namespace bw

#include "TestPicture.moc"
