#include "picking/cpu/SheetSights.h"
#include "picking/cpu/SubObjectPicker.h"
#include "tests/picking/PickRig.h"
#include "tests/picking/RandomScene.h"
#include "tests/support/Suite.h"

#include <glm/gtc/matrix_transform.hpp>

namespace bw {
namespace {

constexpr Index SheetSide = 72;

/// A grid of quads over the unit square of `place`. `addFace` may leave one out, or change it.
Mesh surfaceMesh(Index side, const std::function<Vec3(const Vec2&)>& place,
                 const std::function<void(MeshData&, std::array<VertexId, 4>)>& addFace)
{
    MeshData data;
    for (Index row = 0; row <= side; ++row)
        for (Index column = 0; column <= side; ++column)
            data.addVertex(place(Vec2(column, row) / static_cast<double>(side)));
    for (Index row = 0; row < side; ++row) {
        for (Index column = 0; column < side; ++column) {
            const VertexId at = row * (side + 1) + column;
            addFace(data, {at, at + 1, at + side + 2, at + side + 1});
        }
    }
    return Mesh(std::move(data));
}

void addQuad(MeshData& data, std::array<VertexId, 4> quad)
{
    data.addFace(quad);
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
    return surfaceMesh(
        SheetSide, [&](const Vec2& at) { return formAt(form, at); },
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

/// Hills seen from a low angle, from above or below, so that they are full of folds. Some have a
/// twin just under them or running through them. Some are so small that
/// the tolerance of depths matters, or have had faces hidden since they were first traced.
void buildHillScene(PickRig& rig, unsigned seed)
{
    RandomScene random(seed);
    const auto hills = [&] {
        const Vec3 waves{random.between(3, 12), random.between(3, 12), random.between(10, 30)};
        return surfaceMesh(
            2 * SheetSide,
            [&](const Vec2& at) {
                const Vec2 centred = at * 2.0 - 1.0;
                return Vec3(centred.y,
                            0.1 * std::sin(waves.x * centred.x) * std::cos(waves.y * centred.y) +
                                0.015 * std::sin(waves.z * (centred.x + 0.7 * centred.y)),
                            centred.x);
            },
            addQuad);
    };
    const Mesh mesh = hills();
    const double size = seed % 3 == 2 ? random.between(1e-3, 6e-3) : 3;
    const Mat4 place = glm::scale(Mat4(1), Vec3(size));
    const EntityId id = rig.add({.transform = place, .mesh = mesh});
    if (random.oneIn(2))
        rig.add({.transform = glm::translate(
                     place, Vec3(0, random.between(-0.02, 0.02), random.oneIn(2) ? 0 : 1.5)),
                 .mesh = random.oneIn(2) ? mesh : hills()});
    const double turn = random.between(0, 7);
    const Vec3 way(std::cos(turn), random.between(0.1, 0.7) * (random.oneIn(4) ? -1 : 1),
                   std::sin(turn));
    rig.query.view.camera = {
        .eye = way * 8.0, .orthographic = size < 1 || random.oneIn(4), .height = 2.5 * size};
    rig.query.view.cull = random.oneIn(8);
    if (seed % 3 != 1)
        return;
    rig.within({0, 0}, rig.query.view.size.logical, ElementKind::Vertex);
    MeshData data = mesh.data();
    data.hiddenFaces.growTo(mesh.faceCount(), 0);
    for (int hole = 0; hole < 30; ++hole)
        data.hiddenFaces.set(static_cast<FaceId>(random.between(0, mesh.faceCount())), 1);
    Scene scene = rig.document.scene();
    Entity entity = scene.entity(id);
    entity.mesh = Mesh(std::move(data));
    scene.replace(std::move(entity));
    rig.document.commit("Hide", scene, {});
}

/// Pleats, seen end on, each of which lies about the tolerance of depths behind the last.
void buildPleatScene(PickRig& rig, unsigned seed)
{
    RandomScene random(seed);
    std::vector<Vec2> profile{Vec2(0)};
    while (profile.size() <= SheetSide) {
        const bool pleated = profile.size() > SheetSide / 3;
        const double rise = pleated && random.oneIn(2) ? 0.001 : 0.01;
        profile.push_back(profile.back() + Vec2(pleated && random.oneIn(3) ? -rise : rise,
                                                random.between(2.5, 2.9) * -DepthTolerance));
    }
    const auto place = [&](const Vec2& at) {
        return Vec3(6 * at.x - 3, profile[std::lround(at.y * SheetSide)]);
    };
    rig.add({.mesh = surfaceMesh(SheetSide, place, addQuad)});
    rig.query.view.camera = {.eye = {0, 0, 0.1}, .orthographic = true, .height = 6};
}

/// Fine faces that show just beside a sheet, where a row of large ones folds back behind it.
void buildFlapScene(PickRig& rig, unsigned seed)
{
    const double left = RandomScene(seed).between(-0.01, -0.002);
    const auto fine = [&](const Vec2& at) { return Vec3(left + 0.012 * at.x, 0.05 * at.y, -3); };
    const auto sheet = [](const Vec2& at) {
        const double y = 0.1 * at.y - 0.02;
        return at.x < 1 ? Vec3(0.1 * at.x * SheetSide / (SheetSide - 1) - 0.1, y, 0)
                        : Vec3(-1, y, -1);
    };
    rig.add({.mesh = surfaceMesh(SheetSide, fine, addQuad)});
    rig.add({.mesh = surfaceMesh(SheetSide, sheet, addQuad)});
    rig.query.view.camera = {.eye = {0, 0, 5}, .orthographic = true, .height = 0.5};
}

void buildScene(PickRig& rig, unsigned seed)
{
    if (seed % 14 < 12)
        (seed % 2 == 0 ? buildSheetScene : buildHillScene)(rig, seed / 14 * 6 + seed % 14 / 2);
    else
        (seed % 2 == 0 ? buildPleatScene : buildFlapScene)(rig, seed);
}

/// Whether any middle of each part is visible, by a sight line each.
std::vector<Sight> sightsByRays(const PickScope& scope, const PlacedMesh& placed, ElementKind kind)
{
    const auto sees = [&](std::initializer_list<VertexId> corners) {
        Vec3 sum(0);
        for (const VertexId corner : corners)
            sum += placed.worldPosition(corner);
        Occluder occluder;
        return !SceneVisibility(scope).hides(sum / static_cast<double>(corners.size()), occluder);
    };
    std::vector<Sight> sights;
    const auto add = [&](bool seen) { sights.push_back(seen ? Sight::Seen : Sight::Unseen); };
    const MeshIndex& index = placed.index();
    if (kind == ElementKind::Vertex)
        for (VertexId vertex = 0; vertex < index.mesh().vertexCount(); ++vertex)
            add(sees({vertex}));
    if (kind == ElementKind::Edge)
        for (const auto [from, to] : index.topology().edges())
            add(sees({from, to}));
    for (Index item = 0; kind == ElementKind::Face && item < index.itemCount(); ++item) {
        const auto [a, b, c, d] = index.patch(item);
        add(index.elements(item).face != NoIndex &&
            (sees({a, b, c}) || (c != d && sees({a, c, d}))));
    }
    return sights;
}

std::vector<Index> partsOf(const MeshIndex& index, const NodeTrace& node, ElementKind kind)
{
    const auto vertices = index.verticesOf(node.firstItem, node.endItem);
    if (kind == ElementKind::Vertex)
        return {vertices.begin(), vertices.end()};
    std::vector<Index> parts;
    for (Index item = node.firstItem; item < node.endItem; ++item) {
        const PatchElements& on = index.elements(item);
        if (kind == ElementKind::Face && on.face != NoIndex)
            parts.push_back(item);
        for (unsigned owned = kind == ElementKind::Edge ? on.ownedSides : 0; owned != 0;)
            parts.push_back(on.sides[takeLowestBit(owned)]);
    }
    return parts;
}

std::vector<const NodeTrace*> nodesOf(const MeshTrace& mesh)
{
    std::vector<const NodeTrace*> nodes{mesh.nodes.data()};
    for (std::size_t at = 0; at < nodes.size(); ++at)
        for (unsigned left = nodes[at]->bottom() ? 0 : nodes[at]->slotBits; left != 0;)
            nodes.push_back(&mesh.nodes[nodes[at]->firstChild + takeLowestBit(left)]);
    return nodes;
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
    void everyAnswerIsThatOfASightLine_data() { addSheetSeeds(84); }

    void everyAnswerIsThatOfASightLine()
    {
        QFETCH(const unsigned, seed);
        PickRig rig;
        buildScene(rig, seed);
        const PickScope scope(rig.query, rig.document.index());
        const PlacedEntity& entity = *scope.find(rig.document.scene().entities().front()->id);
        const MeshIndex& index = entity.placed.index();
        Sheets sheets;
        // As many cells as a mesh of up to eight times the faces would get.
        if (!sheets.trace(scope, Marquee::rectangle({}, {scope.view().size.render()}),
                          entity.placed.bounds(),
                          std::size_t{index.itemCount()} << (seed / 14 % 4)))
            return;
        const MeshTrace* trace = sheets.traceOf(entity);
        QVERIFY(trace != nullptr);

        for (const auto kind : {ElementKind::Vertex, ElementKind::Edge, ElementKind::Face}) {
            const std::vector<Sight> expected = sightsByRays(scope, entity.placed, kind);
            const auto agrees = [&](Index part, Sight sight, std::array<std::size_t, 3>& answers) {
                ++answers[static_cast<std::size_t>(sight)];
                return sight == Sight::Unknown || sight == expected[part];
            };
            // However large a part is, it goes by the middles.
            SheetSights bySheets(scope, sheets, kind, 1e9);
            std::vector<const NodeTrace*> bottoms = nodesOf(*trace);
            for (const NodeTrace* node : bottoms)
                for (const Index part : partsOf(index, *node, kind))
                    QVERIFY2(agrees(part, bySheets.sightOf(*node), m_ofNodes),
                             qPrintable(text("node of %1 %2", nameOf(kind), part)));
            std::erase_if(bottoms, [&](const NodeTrace* node) {
                return !node->bottom() || !bySheets.canSettle(*node);
            });
            std::vector<Sight> sights(expected.size());
            bySheets.settle(*trace, bottoms, sights);
            for (const NodeTrace* node : bottoms)
                for (const Index part : partsOf(index, *node, kind))
                    QVERIFY2(agrees(part, sights[part], m_ofParts),
                             qPrintable(text("%1 %2", nameOf(kind), part)));
        }
    }

    void aMarqueeTakesWhatSightLinesAloneWould_data() { addSheetSeeds(28); }

    void aMarqueeTakesWhatSightLinesAloneWould()
    {
        QFETCH(const unsigned, seed);
        PickRig rig;
        buildScene(rig, seed);
        const PickScope scope(rig.query, rig.document.index());
        const OneRayEach slow(scope);
        const Vec2 size = scope.view().size.render();
        const auto marquee =
            Marquee::rectangle({size * (seed / 14 % 2 == 0 ? 0 : 0.1)}, {size},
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
        for (const auto [unknown, seen, unseen] : {m_ofNodes, m_ofParts})
            QVERIFY(seen > 100'000 && unseen > 100'000);
        QVERIFY(100 * m_ofParts[0] < m_ofParts[1]);
    }

private:
    // How often each `Sight` was the answer.
    std::array<std::size_t, 3> m_ofNodes{};
    std::array<std::size_t, 3> m_ofParts{};
};

BW_SUITE(TestSheets);

} // namespace bw

#include "TestSheets.moc"
