#include "core/io/exporting/Export.h"
#include "tests/bench/Blender.h"
#include "tests/bench/Report.h"
#include "tests/bench/Sections.h"

#include <QTemporaryDir>

namespace bw {
namespace {

double exportTime(const Scene& scene, const QString& extension)
{
    const QTemporaryDir folder;
    return medianOfRuns(3, [&] {
        if (!exportScene(scene, {folder.filePath("scene." + extension)}))
            qFatal("The export failed.");
    });
}

} // namespace

void benchExport()
{
    const BenchScene small = terrainScene(316);
    const BlenderTimes blender("export", small);
    startTable("exporting 100,000 quads", "Blender");
    for (const QString extension : {"obj", "stl", "fbx"})
        reportFaster(extension + ", synced", exportTime(small.scene, extension),
                     blender.of(extension), 1);

    const BenchScene large = terrainScene();
    startTable("exporting ten times the quads", "100,000");
    for (const QString extension : {"glb", "fbx"})
        reportSlower(extension, exportTime(large.scene, extension),
                     exportTime(small.scene, extension), 15);
}

} // namespace bw
