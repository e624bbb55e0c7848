#include "tests/render/RenderRig.h"
#include "tests/support/Suite.h"

#include <numeric>

namespace bw {
namespace {

// Parts of a box from -1 to 1, seen from +Z.
constexpr VertexId FrontCorner = 7;
constexpr VertexId BackCorner = 3;
constexpr FaceId FrontFace = 5;

double warmth(const Vec3& colour)
{
    return colour.r - colour.b;
}

} // namespace

class TestHighlights : public QObject {
    Q_OBJECT
private slots:
    void hoverAndSelectionDifferForEachKind()
    {
        RenderRig rig;
        const EntityId box = rig.addBox(Vec3(-1), Vec3(1));
        const EdgeId edge = rig.scene.entity(box).mesh.topology()->edgeBetween(6, 7).value();
        const std::array ids{FrontCorner, edge, FrontFace, Index{0}};
        const std::array<Vec3, 4> points{{{1, 1, 1}, {0, 1, 1}, {1, 0, 1}, {1, 0, 1}}};
        for (std::size_t at = 0; at < ids.size(); ++at) {
            const auto kind = static_cast<ElementKind>(at);
            rig.frame.mode = modeFor(kind);
            rig.frame.selection = {};
            rig.hover(kind, box, ids[at]);
            rig.draw();
            QVERIFY(rig.shows(Ink::Hover, points[at]));

            rig.frame.selection = Selection::ofOne(kind, box, ids[at]);
            rig.draw();
            QVERIFY2(warmth(rig.colourAt(points[at])) > 60, "selected under the pointer");
            rig.frame.hover.reset();
            rig.draw();
            QVERIFY(rig.shows(Ink::Selection, points[at]));
        }
    }

    void aHoverThatDoesNotFillLeavesTheSurfaceAlone()
    {
        RenderRig rig;
        const EntityId box = rig.addBox(Vec3(-1), Vec3(1));
        rig.draw();
        const Vec3 plain = rig.colourAt({0, 0, 1});
        rig.hover(ElementKind::Entity, box, 0);
        rig.frame.hoverFills = false;
        rig.draw();
        QVERIFY(rig.colourAt({0, 0, 1}) == plain);
        QVERIFY(rig.shows(Ink::Hover, {1, 0, 1}));
    }

    void onlyTheSelectedFacesAreTinted()
    {
        for (const Index side : {4, 200}) {
            RenderRig rig;
            const EntityId sheet = rig.add(quadGrid(side));
            std::vector<Index> lowerHalf(side * side / 2);
            std::iota(lowerHalf.begin(), lowerHalf.end(), 0);
            rig.frame.selection = {ElementKind::Face, {{sheet, lowerHalf}}};
            rig.draw();
            QVERIFY(warmth(rig.colourAt({0.25, -0.25, 0})) > 60);
            QVERIFY(warmth(rig.colourAt({0.25, 0.25, 0})) < 20);
        }
    }

    void aPreviewOfVerticesTooDenseForDotsShows()
    {
        RenderRig rig;
        const EntityId sheet = rig.add(quadGrid(200));
        std::vector<Index> lowerHalf(201 * std::size_t{100});
        std::iota(lowerHalf.begin(), lowerHalf.end(), 0);
        rig.frame.preview = {ElementKind::Vertex, {{sheet, lowerHalf}}};
        rig.draw();
        QVERIFY(warmth(rig.colourAt({0, -0.5, 0})) > 60);
        QVERIFY(warmth(rig.colourAt({0, 0.5, 0})) < 20);
    }

    void aPreviewLooksTheSameWhateverCameBefore()
    {
        RenderRig rig;
        const EntityId sheet = rig.add(quadGrid(200));
        for (const auto kind : {ElementKind::Vertex, ElementKind::Edge, ElementKind::Face}) {
            const auto pictureOf = [&](Index first, Index count) {
                std::vector<Index> ids(count);
                std::iota(ids.begin(), ids.end(), first);
                rig.frame.preview = {kind, {{sheet, ids}}};
                return rig.draw();
            };
            const QImage afresh = pictureOf(12'000, 10'000);
            QVERIFY(pictureOf(0, 15'000) != afresh);
            QVERIFY(pictureOf(20'000, 15'000) != afresh);
            QCOMPARE(pictureOf(12'000, 10'000), afresh);
        }
    }

    void dotsAreOnTheVisibleVerticesThatCanBeTakenWhereverThePointerIs()
    {
        RenderRig rig;
        rig.addBox(Vec3(-1), Vec3(1));
        const EntityId other = rig.addBox(Vec3(50), Vec3(51));
        rig.draw();
        QVERIFY(!rig.shows(Ink::Handle, {1, 1, 1}));
        const Vec3 overBackCorner = rig.colourAt({1, 1, -1});

        rig.frame.mode = SelectMode::Vertex;
        rig.draw();
        QVERIFY(rig.shows(Ink::Handle, {1, 1, 1}));
        QCOMPARE(rig.colourAt({1, 1, -1}), overBackCorner);

        rig.frame.scope = Selection::ofOne(ElementKind::Entity, other);
        rig.draw();
        QVERIFY(!rig.shows(Ink::Handle, {1, 1, 1}));
    }

    void whatTheInspectorPointsOutShowsThroughWalls()
    {
        RenderRig rig;
        const EntityId box = rig.addBox(Vec3(-1), Vec3(1));
        rig.frame.inspected = Hit{.entity = box, .kind = ElementKind::Vertex, .id = BackCorner};
        rig.draw();
        QVERIFY(rig.shows(Ink::Inspected, {1, 1, -1}));
    }

    void anOverlayLineIsHiddenFaintOrOnTop()
    {
        RenderRig rig;
        rig.addBox(Vec3(-1), Vec3(1));
        rig.draw();
        const double bare = warmth(rig.colourAt({0, 0, -2}));
        const auto warmthBehindBox = [&](Occlusion occlusion) {
            rig.overlay() = {};
            rig.overlay().line(Vec3(-9, 0, -2), Vec3(9, 0, -2), {Ink::Problem, 4, 1, occlusion});
            rig.draw();
            return warmth(rig.colourAt({0, 0, -2}));
        };
        QCOMPARE(warmthBehindBox(Occlusion::Hidden), bare);
        QVERIFY(rig.shows(Ink::Problem, {3, 0, -2}));
        QVERIFY(warmthBehindBox(Occlusion::Faint) > bare + 20);
        QVERIFY(warmthBehindBox(Occlusion::OnTop) > warmthBehindBox(Occlusion::Faint) + 60);
    }

    void aLineOnAFloorShowsEvenFromBehindTheEye()
    {
        RenderRig rig;
        rig.addBox({-50, -1, -50}, {50, 0, 50});
        rig.look({0.5, 1, 5});
        rig.overlay().line(Vec3(0, 0, 40), Vec3(0, 0, -40), {Ink::Good, 3, 1, Occlusion::Hidden});
        rig.draw();
        for (int z = -30; z <= 3; ++z)
            QVERIFY(rig.shows(Ink::Good, {0, 0, z}));
    }

    void widthsAreInLogicalPixels()
    {
        for (const double scale : {1.0, 1.5, 2.0}) {
            RenderRig rig;
            rig.view().size.scale = scale;
            rig.overlay().line(LogicalPoint{{20, 50}}, LogicalPoint{{90, 50}}, {Ink::Text, 6});
            rig.draw();
            int lit = 0;
            for (int y = 0; y < 200; ++y)
                lit += brightness(rig.colourAt(RenderPoint{{60, y}})) > 150 ? 1 : 0;
            QCOMPARE(lit, 6 * scale);
        }
    }

    void labelsStayRightWhenMoreComeThanTheAtlasHolds()
    {
        RenderRig rig;
        const auto addLabel = [&] { rig.overlay().label(Vec3(0), {.text = "<b>2.5 m"}); };
        const QRect middle(100, 100, 120, 40);
        const QImage bare = rig.draw().copy(middle);
        addLabel();
        const QImage labelled = rig.draw().copy(middle);
        QVERIFY(labelled != bare);
        for (int count = 0; count < 120; ++count)
            rig.overlay().label(LogicalPoint{{0, 0}}, {QString::number(count) + QString(300, 'm')});
        QCOMPARE(rig.draw().copy(middle), labelled);
    }
};

BW_SUITE(TestHighlights);

} // namespace bw

#include "TestHighlights.moc"
