#include "core/math/Rounding.h"
#include "picking/cpu/Visibility.h"
#include "tests/bench/UnevenMeshes.h"
#include "tests/picking/PickRig.h"
#include "tests/picking/RandomScene.h"
#include "tests/support/Suite.h"

#include <glm/gtc/matrix_transform.hpp>

namespace bw {
namespace {

/// Tries every patch of the scene, with no tree and no floats.
bool hiddenByAnyPatch(const PickScope& scope, const SceneIndex& index, const Vec3& point)
{
    const Ray sight = sightLineOf(scope.projector(), point);
    for (const PlacedEntity& entity : index.entities()) {
        const PlacedMesh& placed = entity.placed;
        const PatchRay ray(placed.localRay(sight), slackOf(sight, placed),
                           skippedBySightLines(scope.view()));
        for (Index item = 0; scope.hides(entity) && item < placed.index().itemCount(); ++item)
            if (Double2 t; ray.meets(CornerLanes(placed.corners(item)), t) != 0)
                return true;
    }
    return false;
}

/// A random scene and its view, with a dense mesh that runs through the rest.
EntityId addDenseMesh(PickRig& rig, RandomScene& random, unsigned seed)
{
    rig.document.reset(random.scene());
    rig.query.view = random.view();
    rig.query.view.xray = false;
    Mat4 transform = glm::translate(Mat4(1), random.view().camera.target);
    if (!random.oneIn(3))
        transform = glm::rotate(transform, random.between(0, 6), glm::normalize(Vec3(1, 2, 3)));
    const double size = seed % 4 == 3 ? 1 : 0.1;
    transform =
        glm::scale(transform, size * Vec3(random.oneIn(3) ? -1 : 1, 1, random.between(0.5, 2)));
    const auto mesh = [&] {
        switch (seed % 4) {
        case 0:
            return pipesMesh(60, 24, 0.1, seed);
        case 1:
            return sliversMesh(1500);
        case 2:
            return leavesMesh(1500, 0.6, seed);
        default:
            return gridMesh(70, [&] { return random.oneIn(9) ? random.between(0, 0.1) : 0; });
        }
    };
    return rig.add({.transform = transform, .mesh = mesh()});
}

/// The corner, the middle of the side or the middle of the triangle that each patch starts with.
void fillBatch(PointBatch& batch, Index firstItem)
{
    const MeshIndex& index = batch.mesh->index();
    batch.count = 0;
    for (Index item = firstItem; item < index.itemCount() && batch.count < PointBatch::Capacity;
         ++item) {
        const Patch& patch = index.patch(item);
        Vec3 sum(0);
        for (Index corner = 0; corner < batch.supportSize; ++corner)
            sum += batch.mesh->worldPosition(patch[corner]);
        batch.add(sum / static_cast<double>(batch.supportSize), {patch[0], patch[1], patch[2]});
    }
}

void addDenseSeeds(int count)
{
    QTest::addColumn<unsigned>("seed");
    for (int seed = 0; seed < count * std::max(1, qEnvironmentVariableIntValue("BW_MORE_SEEDS"));
         ++seed)
        QTest::addRow("%d", seed) << static_cast<unsigned>(seed);
}

} // namespace

class TestVisibility : public QObject {
    Q_OBJECT
private slots:
    void beamsAndRaysAgreeWithEveryPatch_data() { addDenseSeeds(24); }
    void beamsAndRaysAgreeWithEveryPatch()
    {
        QFETCH(const unsigned, seed);
        RandomScene random(seed + seed / 4);
        PickRig rig;
        const EntityId id = addDenseMesh(rig, random, seed);
        const PickScope scope(rig.query, rig.document.index());
        const SceneVisibility visibility(scope);
        PointBatch batch{.mesh = &scope.find(id)->placed};
        for (Index first = 0; first < batch.mesh->index().itemCount(); first += 100) {
            batch.supportSize = 1 + batch.supportSize % 3;
            fillBatch(batch, first);
            Occluder occluder;
            visibility.markHidden(batch, occluder);
            for (Index at = 0; at < batch.count; ++at) {
                QCOMPARE(batch.hidden[at], visibility.hides(batch.points[at], occluder));
                ++(batch.hidden[at] ? m_hidden : m_seen);
            }
            QCOMPARE(batch.hidden[0],
                     hiddenByAnyPatch(scope, rig.document.index(), batch.points[0]));
        }
    }

    void aRegionTakesTheSameAfterOthers_data() { addDenseSeeds(8); }
    void aRegionTakesTheSameAfterOthers()
    {
        QFETCH(const unsigned, seed);
        RandomScene random(seed);
        PickRig rig;
        const EntityId id = addDenseMesh(rig, random, seed);
        const Vec2 centre = rig.query.view.size.render() / 2.0;
        for (const auto kind : {ElementKind::Vertex, ElementKind::Edge, ElementKind::Face}) {
            for (int step = 0; step < 10; ++step) {
                if (step == 6)
                    rig.query.view.camera.eye += Vec3(0.5, 0.3, 0.2);
                if (step == 8) {
                    Scene scene = rig.document.scene();
                    Entity entity = scene.entity(id);
                    entity.transform[3].x += 0.3;
                    scene.replace(entity);
                    rig.document.commit("Move", scene, {});
                }
                const Vec2 corner = step % 2 == 1 ? centre : random.anyPixel() / 8.0;
                const auto marquee =
                    Marquee::rectangle({centre - corner}, {centre + corner},
                                       random.oneIn(2) ? RegionRule::Enclose : RegionRule::Touch);
                const Selection taken = rig.hub.within(rig.query, marquee, kind);
                QVERIFY(taken == SceneSource(rig.document).within(rig.query, marquee, kind));
                m_taken += taken.count();
            }
        }
    }

    void aSmallFaceIsTakenThroughAHoleOfThreePixels()
    {
        RandomScene random(1);
        int shown = 0;
        for (int round = 0; round < 1500; ++round) {
            PickRig rig;
            const Projector projector(rig.query.view);
            const auto addFace = [&](const std::vector<Vec2>& pixels, double nearest,
                                     double farthest) {
                MeshData data;
                std::vector<VertexId> loop;
                loop.reserve(pixels.size());
                for (const Vec2& pixel : pixels)
                    loop.push_back(data.addVertex(projector.toWorld(projector.paneAt(
                        projector.centre() + pixel, random.between(nearest, farthest)))));
                data.addFace(loop);
                return rig.add({.mesh = Mesh(std::move(data))});
            };
            for (const Vec2& out : {Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)}) {
                const Vec2 along(-out.y, out.x);
                addFace({1.5 * (out - along), 50.0 * (out - along), 50.0 * (out + along),
                         1.5 * (out + along)},
                        1, 1);
            }
            // Points of a circle make a convex face.
            const Vec2 centre{random.between(-6, 6), random.between(-6, 6)};
            const double radius = random.between(3, 11);
            std::vector<Vec2> pixels;
            for (double angle = random.between(0, 360); std::ssize(pixels) < 3 + round % 2;
                 angle += random.between(60, 110))
                pixels.push_back(centre + radius * unitAt(angle));
            const EntityId face = addFace(pixels, 3, 5);

            bool covers = true;
            bool misses = false;
            for (std::size_t at = 0; at < pixels.size(); ++at) {
                const Vec2 side = pixels[(at + 1) % pixels.size()] - pixels[at];
                const double reach = 1.5 * (std::abs(side.x) + std::abs(side.y));
                covers &= cross2(side, -pixels[at]) > reach;
                misses |= cross2(side, -pixels[at]) < -reach;
            }
            const bool taken = rig.within({0, 0}, {800, 600}, ElementKind::Face).holds(face);
            QVERIFY2(taken ? !misses : !covers, qPrintable(QString::number(round)));
            shown += static_cast<int>(covers);
        }
        QVERIFY(shown > 100);
    }

    void cleanupTestCase() const
    {
        QVERIFY(m_hidden > 10'000 && m_seen > 10'000 && m_taken > 10'000);
    }

private:
    std::size_t m_hidden = 0;
    std::size_t m_seen = 0;
    std::size_t m_taken = 0;
};

BW_SUITE(TestVisibility);

} // namespace bw

#include "TestVisibility.moc"
