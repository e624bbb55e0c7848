#include "core/csg/Csg.h"
#include "core/mesh/Measures.h"
#include "core/shapes/BoxMesh.h"
#include "core/shapes/ReviseShape.h"
#include "tests/bench/Blender.h"
#include "tests/bench/Report.h"
#include "tests/bench/Sections.h"

#include <QJsonDocument>
#include <QProcess>

namespace bw {
namespace {

BenchScene subtraction(const QString& name, const std::vector<Mesh>& meshes)
{
    BenchScene bench{name};
    bench.view.camera.eye = {0, 5, 40};
    for (const Mesh& mesh : meshes)
        bench.scene.add({.name = bench.scene.entityCount() == 0 ? "base" : "cutter", .mesh = mesh});
    return bench;
}

BenchScene wallWithOpenings(int columns, int rows)
{
    std::vector meshes{boxMesh({Vec3(0), {2 * columns, 2 * rows, 0.25}})};
    for (int x = 0; x < 2 * columns; x += 2)
        for (int y = 0; y < 2 * rows; y += 2)
            meshes.push_back(boxMesh({{x + 0.5, y + 0.5, 0}, {x + 1.5, y + 1.5, 0.25}}));
    return subtraction(QString("a wall with %1 openings").arg(columns * rows), meshes);
}

BenchScene twoSpheres(int sides, int rings)
{
    const auto ballAt = [&](const Vec3& centre) {
        const ShapeRequest request{.box = Box{centre - 1.0, centre + 1.0},
                                   .values = {{"sides", sides}, {"rings", rings}}};
        return reviseShape({.kind = "sphere"}, request)->mesh;
    };
    return subtraction(QString("two spheres of %1 faces").arg(sides * rings),
                       {ballAt(Vec3(0)), ballAt({0.5, 0.3, 0.2})});
}

/// Empty unless BW_MANIFOLD names a folder in which `npm install manifold-3d` was run.
QJsonObject manifoldTimes(const BenchScene& bench)
{
    if (!qEnvironmentVariableIsSet("BW_MANIFOLD"))
        return {};
    QProcess node;
    node.setWorkingDirectory(qEnvironmentVariable("BW_MANIFOLD"));
    node.setStandardInputFile(BW_MANIFOLD_SCRIPT);
    node.start("node", {"--input-type=module", "-", objFileOf(bench)});
    if (!node.waitForFinished(-1) || node.exitCode() != 0)
        qWarning("Manifold gave no times:\n%s", node.readAllStandardError().constData());
    return QJsonDocument::fromJson(node.readAllStandardOutput()).object();
}

/// The best of several runs, as for the peers.
struct SubtractTimes {
    /// With preparing the operands and checking them for defects.
    double fromMeshes = Infinity;
    double fromSolids = Infinity;
    double volume = 0;

    explicit SubtractTimes(const BenchScene& bench)
    {
        for (int run = 0; run < 15; ++run) {
            std::vector<Solid> solids;
            const double preparing = timed([&] {
                for (const Entity* entity : bench.scene.entities())
                    if (solids.emplace_back(entity->mesh).findDefect())
                        qFatal("An operand of the benchmark is no solid");
            });
            Mesh result;
            const double cutting =
                timed([&] { result = combine(BooleanOperation::Subtract, solids); });
            fromMeshes = std::min(fromMeshes, preparing + cutting);
            fromSolids = std::min(fromSolids, cutting);
            volume = volumeOf(result);
        }
    }
};

} // namespace

void benchBooleans()
{
    const std::array scenes{wallWithOpenings(10, 10), twoSpheres(125, 80), wallWithOpenings(40, 25),
                            twoSpheres(400, 250)};
    startTable("Subtracting, against Blender's exact solver", "Blender");
    for (const BenchScene& bench : scenes) {
        const BlenderTimes blender("subtract", bench);
        reportFaster(bench.name, SubtractTimes(bench).fromMeshes, blender.of("subtract"), 10);
    }
    startTable("Subtracting, against Manifold", "Manifold");
    for (const BenchScene& bench : scenes) {
        const QJsonObject peer = manifoldTimes(bench);
        const auto theirs = [&](const QString& name) {
            return peer.contains(name) ? std::optional(peer[name].toDouble()) : std::nullopt;
        };
        const SubtractTimes ours(bench);
        reportFaster(bench.name + ", from meshes", ours.fromMeshes, theirs("meshes"), 1);
        reportFaster(bench.name + ", operands ready", ours.fromSolids, theirs("ready"), 1);
        if (const auto volume = theirs("volume"))
            reportAmount(bench.name + ", difference in volume",
                         std::abs(ours.volume / *volume - 1) * 1e6, "ppm", 1);
    }
}

} // namespace bw
