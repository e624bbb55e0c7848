#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/mesh/Topology.h"
#include "tests/ops/Workbench.h"

#include <random>

namespace bw {

class TestRandomChains : public QObject {
    Q_OBJECT
    using Move = std::pair<QString, QJsonObject>;

    double upTo(double most) { return most * static_cast<double>(1 + m_random() % 20) / 20; }
    int count(unsigned most) { return static_cast<int>(1 + m_random() % most); }

    /// Commands that keep a solid closed.
    std::vector<Move> closingMoves(const Workbench& bench)
    {
        std::vector<Vec3> path;
        for (int left = 1 + count(3); left > 0; --left) {
            const Vec3 centre = faceCentre(bench.mesh(), m_random() % bench.mesh().faceCount());
            path.push_back(transformPoint(bench.entity().transform, centre));
        }
        return {{"mesh.extrude", {{"distance", upTo(1) - 0.3}, {"individual", count(2) == 1}}},
                {"mesh.push_pull", {{"distance", upTo(2) - 1}}},
                {"mesh.inset", {{"distance", upTo(1)}, {"individual", count(2) == 1}}},
                {"mesh.bevel", {{"width", upTo(1)}, {"segments", count(4)}}},
                {"mesh.loop_cut", {{"cuts", count(3)}, {"slide", upTo(2) - 1}}},
                {"mesh.subdivide", {{"cuts", count(2)}}},
                {"mesh.weld", {{"distance", upTo(1)}}},
                {"mesh.knife", {{"points", pointList(path)}, {"closed", count(2) == 1}}},
                {"mesh.knife", {{"points", pointList(path)}, {"eye", QJsonArray{5, 9, 7}}}},
                {"mesh.slide", {{"distance", upTo(2) - 1}}},
                {"mesh.bridge", {}},
                {"mesh.dissolve", {}},
                {"mesh.triangulate", {}},
                {"mesh.join_quads", {}},
                {"mesh.split", {}},
                {"mesh.collapse", {}},
                {"mesh.connect", {}},
                {"mesh.weld_to", {}},
                {"mesh.snap_to_grid", {}},
                {"mesh.thicken", {}},
                {"transform.move", {{"by", QJsonArray{upTo(4) - 2, upTo(2) - 1, upTo(1)}}}},
                {"transform.rotate", {{"angle", 15 * count(12)}}},
                {"transform.scale", {{"by", QJsonArray{upTo(4) - 1, 1, upTo(2)}}}},
                {"mesh.make_planar", {}}};
    }

    void selectSome(Workbench& bench)
    {
        const auto kind = static_cast<ElementKind>(m_random() % 3);
        const std::array counts{bench.mesh().vertexCount(), bench.mesh().topology()->edgeCount(),
                                bench.mesh().faceCount()};
        std::vector<Index> ids(count(count(2) == 1 ? 3 : 12));
        for (Index& id : ids)
            id = m_random() % std::max(counts[static_cast<int>(kind)], 1U);
        bench.document.select({kind, {{bench.entity().id, ids}}});
        if (count(3) == 1)
            bench.run("select.grow");
    }

    /// Empty if every step leaves the mesh as it should be.
    QString runChain(Workbench& bench, const std::vector<Move>& openingMoves)
    {
        for (int step = 0; step < 30 && bench.mesh().faceCount() < 3000; ++step) {
            if (bench.selected() == 0 || count(3) > 1)
                selectSome(bench);
            auto moves = closingMoves(bench);
            moves.insert(moves.end(), openingMoves.begin(), openingMoves.end());
            const auto& [command, arguments] = moves[m_random() % moves.size()];
            const Stamp old = bench.document.scene().stamp();
            if (!bench.registry.run(command, arguments) && bench.document.scene().stamp() != old)
                return command + " failed halfway";
            if (bench.document.scene().find("mesh") == nullptr || bench.mesh().faceCount() == 0)
                break;
            if (const QString breach = breachesIn(bench.mesh()); !breach.isEmpty())
                return command + " left " + breach;
            if (openingMoves.empty() && !isClosed(bench.mesh()))
                return command + " opened the mesh";
            if (const QString crossing =
                    openingMoves.empty() && bench.document.scene().stamp() != old
                        ? crossingIn(bench.mesh())
                        : QString();
                !crossing.isEmpty())
                return text("after %1 %2, %3", command, step, crossing);
            if (bench.document.selection().limitedTo(bench.document.scene()) !=
                bench.document.selection())
                return command + " left a stale selection";
        }
        return {};
    }

    void runChains(const std::vector<Move>& openingMoves)
    {
        const int chains = std::max(qEnvironmentVariableIntValue("BW_CHAINS"), 120);
        for (int seed = 0; seed < chains; ++seed) {
            m_random.seed(seed);
            const Mat3 skewed = rotationAbout({1, 2, 3}, seed) * Mat3(-2, 0, 0, 0, 1, 0, 0, 0, 0.5);
            Workbench bench(seed % 2 == 0 ? cubeOfTwo() : cornerPrism(),
                            affine(seed % 3 == 0 ? skewed : Mat3(1), Vec3(0)));
            // Beyond one chunk, so that gaps are filled instead of the mesh being copied.
            if (seed % 5 == 0)
                bench.run("mesh.subdivide", {{"cuts", 9}});
            const QString fault = runChain(bench, openingMoves);
            QVERIFY2(fault.isEmpty(), qPrintable(text("seed %1: %2", seed, fault)));
        }
    }

    std::mt19937 m_random;

private slots:
    void aClosedMeshStaysClosed() { runChains({}); }

    /// Whatever the face and the depth, a push carves or stops: it is refused only if nothing is
    /// left.
    void everyPushLeavesASolid()
    {
        const std::array kinds{"box",           "ramp", "cone", "stairs",
                               "curved_stairs", "arch", "room", "sphere"};
        int carved = 0;
        for (int seed = 0; seed < std::max(qEnvironmentVariableIntValue("BW_CHAINS"), 160);
             ++seed) {
            m_random.seed(seed);
            const auto shape = reviseShape({.kind = kinds[seed % kinds.size()]},
                                           {.box = Box{{0, 0, 0}, {4, 2, 4}}});
            QVERIFY(shape);
            Workbench bench(shape->mesh, affine(rotationAbout({1, 2, 3}, seed), Vec3(seed)));
            for (int step = 0; step < 4; ++step) {
                const auto face = static_cast<FaceId>(m_random() % bench.mesh().faceCount());
                bench.document.select(Selection::ofOne(ElementKind::Face, bench.entity().id, face));
                const double before = bench.volume();
                const double distance = upTo(4) - 3.1;
                const Reply reply = bench.registry.run(
                    count(2) == 1 ? "mesh.push_pull" : "mesh.extrude", {{"distance", distance}});
                const QString fault = reply ? crossingIn(bench.mesh())
                                      : reply.error().message.contains("nothing")
                                          ? QString()
                                          : reply.error().message;
                QVERIFY2(fault.isEmpty() && isClosed(bench.mesh()) &&
                             (bench.volume() - before) * distance > -1e-9,
                         qPrintable(text("seed %1, step %2: %3", seed, step, fault)));
                carved += reply && reply->contains("warnings") ? 1 : 0;
            }
        }
        QVERIFY(carved > 100);
    }

    void anyMeshStaysValid()
    {
        runChains({{"mesh.delete", {}},
                   {"mesh.delete", {}},
                   {"mesh.flip", {}},
                   {"mesh.fill", {}},
                   {"mesh.repair", {}},
                   {"mesh.detach", {}},
                   {"entity.mirror", {}},
                   {"entity.radial_array", {{"count", 3}}},
                   {"entity.apply_modifiers", {}},
                   {"transform.move", {{"by", QJsonArray{0.5, 0, 0.25}}}}});
    }
};

BW_SUITE(TestRandomChains);

} // namespace bw

#include "TestRandomChains.moc"
