#include "core/io/native/NativeFormat.h"
#include "tests/bench/Blender.h"
#include "tests/bench/Report.h"
#include "tests/bench/Sections.h"

#include <QTemporaryDir>

namespace bw {
namespace {

/// Opening includes the search trees, without which nothing can be picked.
void openWhole(const QString& path)
{
    Progress progress;
    auto scene = loadNative(path, progress);
    if (!scene)
        qFatal("%s", qPrintable(scene.error().message));
    const SceneIndex index(std::move(*scene));
}

Scene repeated(const Scene& scene, int times)
{
    Scene larger;
    for (int copy = 0; copy < times; ++copy)
        for (const Entity* entity : scene.entities()) {
            MeshData data = entity->mesh.data();
            for (VertexId vertex = 0; vertex < data.positions.size(); ++vertex)
                data.positions.set(vertex, data.positions[vertex] + Vec3(100 * copy, 0, 0));
            larger.add({.name = text("%1 %2", entity->name, copy), .mesh = Mesh(std::move(data))});
        }
    return larger;
}

std::pair<double, double> saveAndOpenTimes(const Scene& scene, int runs)
{
    const QTemporaryDir folder;
    const QString path = folder.filePath("scene.blockout");
    const double save = medianOfRuns(runs, [&] {
        if (const Status saved = saveNative(scene, path); !saved)
            qFatal("%s", qPrintable(saved.error().message));
    });
    return {save, medianOfRuns(runs, [&] { openWhole(path); })};
}

} // namespace

void benchFiles()
{
    const BenchScene city = cityScene();
    const BlenderTimes blender("file", city);
    const auto [save, open] = saveAndOpenTimes(city.scene, 5);
    startTable("saving and opening", "Blender");
    reportFaster("save 10,000 entities, synced", save, blender.of("save"), 1);
    reportFaster("open 10,000 entities", open, blender.of("open"), 1);

    const auto [saveMore, openMore] = saveAndOpenTimes(repeated(city.scene, 10), 3);
    startTable("ten times the entities", "10,000");
    reportSlower("save 100,000 entities", saveMore, save, 15);
    reportSlower("open 100,000 entities", openMore, open, 15);
}

} // namespace bw
