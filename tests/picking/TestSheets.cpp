#include "picking/cpu/Sheets.h"
#include "picking/cpu/SubObjectPicker.h"
#include "tests/picking/PickRig.h"
#include "tests/picking/RandomScene.h"
#include "tests/support/Suite.h"

#include <glm/gtc/matrix_transform.hpp>

namespace bw {
namespace {

constexpr Index SheetSide = 72;

/// A grid of quads over the unit square of `place`. `addFace` may leave one out, or change it.
Mesh surfaceMesh(const std::function<Vec3(const Vec2&)>& place,
                 const std::function<void(MeshData&, std::array<VertexId, 4>)>& addFace)
{
    MeshData data;
    for (Index row = 0; row <= SheetSide; ++row)
        for (Index column = 0; column <= SheetSide; ++column)
            data.addVertex(place(Vec2(column, row) / double{SheetSide}));
    for (Index row = 0; row < SheetSide; ++row) {
        for (Index column = 0; column < SheetSide; ++column) {
            const VertexId at = row * (SheetSide + 1) + column;
            addFace(data, {at, at + 1, at + SheetSide + 2, at + SheetSide + 1});
        }
    }
    return Mesh(std::move(data));
}

/// Hills, a ball, a scroll, a sheet that runs through itself, steps, and a sheet folded so closely
/// that its layers lie about the tolerance of depths apart.
Vec3 formAt(unsigned form, const Vec2& at)
{
    const Vec2 centred = at * 2.0 - 1.0;
    const Vec2 angle = at * (2 * std::numbers::pi);
    switch (form) {
    case 0:
        return {centred.x, 0.2 * std::sin(2 * angle.x) * std::cos(3 * angle.y), centred.y};
    case 1:
        return {std::sin(angle.y / 2) * std::cos(angle.x), std::cos(angle.y / 2),
                std::sin(angle.y / 2) * std::sin(angle.x)};
    case 2:
        return {at.x * std::cos(3 * angle.x), at.x * std::sin(3 * angle.x), centred.y};
    case 3:
        return {std::sin(angle.x), 0.5 * std::sin(2 * angle.x) + 0.1 * centred.y, centred.y};
    case 4: {
        const double column = std::round(at.x * SheetSide);
        const double rises = std::floor(column / 12) + (std::fmod(column, 12) == 11 ? 1 : 0);
        return {(column - rises) / 36 - 1, rises / 8, centred.y};
    }
    default:
        return {2 * std::abs(centred.x) - 1, 1e-5 * centred.x, centred.y};
    }
}

/// With `flawed`, it has holes, flipped and doubled faces, fins, n-gons and loose parts.
Mesh formMesh(unsigned form, bool flawed, RandomScene& random)
{
    return surfaceMesh([&](const Vec2& at) { return formAt(form, at); },
                       [&](MeshData& data, std::array<VertexId, 4> quad) {
                           const auto [a, b, c, d] = quad;
                           const auto above = [&] {
                               return data.addVertex(data.positions[a] + Vec3(0.02, 0.1, 0.03));
                           };
                           switch (flawed ? static_cast<int>(random.between(0, 900)) : -1) {
                           case 0:
                               return;
                           case 1:
                               data.addFace({d, c, b, a});
                               return;
                           case 2:
                               data.addFace({a, b, c, d});
                               break;
                           case 3:
                               data.addFace({a, b, above()});
                               break;
                           case 4:
                               data.addFace({a, above(), b, c, d});
                               return;
                           case 5:
                               data.addFace({a, b, c});
                               data.addFace({a, c, d});
                               return;
                           case 6:
                               data.looseEdges.append({a, above()});
                               above();
                               break;
                           default:
                               break;
                           }
                           data.addFace({a, b, c, d});
                       });
}

/// A dense form, alone or with a copy that runs through it, boxes and a floor, seen from outside,
/// from within or along an axis.
void buildSheetScene(PickRig& rig, unsigned seed)
{
    RandomScene random(seed);
    const Vec3 centre(random.oneIn(4) ? 3e4 : 0);
    const auto anyWay = [&] {
        return glm::normalize(
            Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)});
    };
    const Mesh mesh = formMesh(seed % 6, random.oneIn(2), random);
    const Mat4 place = glm::translate(Mat4(1), centre);
    rig.add({.transform = glm::scale(place, Vec3(random.oneIn(3) ? -3 : 3, 3, 3)), .mesh = mesh});
    if (random.oneIn(3))
        rig.add({.transform = glm::scale(glm::rotate(place, 1.0, anyWay()), Vec3(2, -2, 3)),
                 .mesh = mesh});
    for (int box = random.oneIn(2) ? 0 : 6; box > 0; --box) {
        const Vec3 corner = centre + anyWay() * 3.0;
        rig.addBox(corner, corner + random.between(0.05, 1));
    }
    if (random.oneIn(3))
        rig.addBox(centre - Vec3(90, 1, 90), centre + Vec3(90, -0.3, 90));

    View& view = rig.query.view;
    const bool alongAxis = random.oneIn(4);
    const Vec3 way = alongAxis ? Mat3(1)[static_cast<int>(random.between(0, 3))] : anyWay();
    view.camera = {.eye = centre + way * (random.oneIn(4) ? 2.0 : random.between(7, 30)),
                   .target = centre,
                   .orthographic = alongAxis || random.oneIn(5),
                   .height = 9};
    view.cull = random.oneIn(4);
}

/// The scene's exact test, with no word of which scene that is, so that nothing takes its place.
class OneRayEach final : public VisibilityTest {
public:
    explicit OneRayEach(const PickScope& scope) : m_exact(scope) {}

    bool hides(const Vec3& world, Occluder& occluder) const override
    {
        return m_exact.hides(world, occluder);
    }

private:
    SceneVisibility m_exact;
};

void addSheetSeeds(int count)
{
    QTest::addColumn<unsigned>("seed");
    for (int seed = 0; seed < count * std::max(1, qEnvironmentVariableIntValue("BW_MORE_SEEDS"));
         ++seed)
        QTest::addRow("%d", seed) << static_cast<unsigned>(seed);
}

} // namespace

class TestSheets : public QObject {
    Q_OBJECT

private slots:
    void everyAnswerIsThatOfASightLine_data() { addSheetSeeds(48); }

    void everyAnswerIsThatOfASightLine()
    {
        QFETCH(const unsigned, seed);
        PickRig rig;
        buildSheetScene(rig, seed);
        const PickScope scope(rig.query, rig.document.index());
        const PlacedEntity& entity = *scope.find(rig.document.scene().entities().front()->id);
        const MeshIndex& index = entity.placed.index();
        Sheets sheets;
        // As many cells as a mesh of up to eight times the faces would get.
        if (!sheets.trace(scope, Marquee::rectangle({}, {scope.view().size.render()}),
                          entity.placed.bounds(), std::size_t{index.itemCount()} << (seed / 6 % 4)))
            return;
        const MeshTrace* trace = sheets.traceOf(entity);
        QVERIFY(trace != nullptr);

        const SceneVisibility exact(scope);
        const auto agrees = [&](const auto& corners) {
            Vec3 middle(0);
            for (const VertexId corner : corners)
                middle += entity.placed.worldPosition(corner) / static_cast<double>(corners.size());
            const Sight sight = trace->sightOfMiddle(corners);
            ++m_answers[static_cast<std::size_t>(sight)];
            Occluder occluder;
            return sight == Sight::Unknown ||
                   exact.hides(middle, occluder) == (sight == Sight::Unseen);
        };
        for (Index item = 0; item < index.itemCount(); ++item) {
            const auto [a, b, c, d] = index.patch(item);
            QVERIFY2(agrees(std::array{a}) && agrees(std::array{a, b}) &&
                         agrees(std::array{a, b, c}) && agrees(std::array{a, c, d}),
                     qPrintable(QString::number(item)));
        }
    }

    void aMarqueeTakesWhatSightLinesAloneWould_data() { addSheetSeeds(24); }

    void aMarqueeTakesWhatSightLinesAloneWould()
    {
        QFETCH(const unsigned, seed);
        PickRig rig;
        buildSheetScene(rig, seed);
        const PickScope scope(rig.query, rig.document.index());
        const OneRayEach slow(scope);
        const Vec2 size = scope.view().size.render();
        const auto marquee =
            Marquee::rectangle({size * (seed / 6 % 2 == 0 ? 0 : 0.1)}, {size},
                               seed % 5 < 2 ? RegionRule::Touch : RegionRule::Enclose);
        for (const auto kind : {ElementKind::Vertex, ElementKind::Edge, ElementKind::Face}) {
            const Selection expected = SubObjectPicker().select(scope, marquee, kind, &slow);
            // The second time, it goes by what it has kept.
            for (int time = 0; time < 2; ++time)
                QVERIFY(rig.hub.within(rig.query, marquee, kind) == expected);
        }
    }

    /// A grid that answered nothing would pass too.
    void cleanupTestCase() const
    {
        const auto [unknown, seen, unseen] = m_answers;
        QVERIFY(seen > 100'000 && unseen > 100'000 && unknown < 2 * (seen + unseen));
    }

private:
    /// By `Sight`.
    std::array<std::size_t, 3> m_answers{};
};

BW_SUITE(TestSheets);

} // namespace bw

#include "TestSheets.moc"
