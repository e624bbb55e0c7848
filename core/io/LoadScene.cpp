#include "core/io/LoadScene.h"

#include "core/base/TextFile.h"
#include "core/io/SceneFromModel.h"
#include "core/io/map/LoadMap.h"
#include "core/io/model/Readers.h"
#include "core/io/native/NativeFormat.h"

#include <QFile>

namespace bw {
namespace {

struct ModelFormat {
    const char* extension;
    Result<Model> (*read)(const QString& path, Progress& progress);
    bool onlyTriangles = false;
};

constexpr std::array ModelFormats{
    ModelFormat{"obj", readObj},
    ModelFormat{"gltf", readWithAssimp, true},
    ModelFormat{"glb", readWithAssimp, true},
    ModelFormat{"fbx", readWithAssimp},
    ModelFormat{"dae", readWithAssimp},
    ModelFormat{"stl", readStl, true},
    ModelFormat{"ply", readPly},
};

/// A clone made without Git LFS holds these in place of its large files.
bool isLfsPointer(const QString& path)
{
    const QByteArray start = "version https://git-lfs";
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && file.read(start.size()) == start;
}

Result<LoadedScene> loadModel(const QString& path, const LoadOptions& options, Progress& progress)
{
    const QFileInfo file(path);
    if (file.suffix().toLower() == "map")
        return loadMap(path, progress);
    for (const ModelFormat& format : ModelFormats) {
        if (file.suffix().toLower() != format.extension)
            continue;
        auto model = format.read(path, progress);
        if (!model)
            return model.error();
        return sceneFromModel(std::move(*model), file, options.quads && format.onlyTriangles,
                              progress);
    }
    return failure("%1 is not in a format that Blockwright reads. Export it as one of: %2.",
                   file.fileName(), modelExtensions().join(", "));
}

Result<LoadedScene> withPicturesChecked(Result<LoadedScene> loaded)
{
    constexpr qsizetype MostNamed = 5;
    if (!loaded)
        return loaded;
    QStringList missing;
    for (const Material& material : loaded->scene.materials())
        if (!material.image.isEmpty() && !checkReadable(material.image))
            missing << material.image;
    missing.removeDuplicates();
    if (missing.size() > MostNamed)
        missing = missing.first(MostNamed) << text("%1 more", missing.size() - MostNamed);
    if (!missing.isEmpty())
        loaded->warnings << text("A placeholder stands in for pictures that are missing: %1.",
                                 missing.join(", "));
    return loaded;
}

} // namespace

QStringList modelExtensions()
{
    QStringList extensions;
    for (const ModelFormat& format : ModelFormats)
        extensions << format.extension;
    return extensions << "map";
}

Result<LoadedScene> loadScene(const QString& path, const LoadOptions& options, Progress& progress)
{
    if (const Status readable = checkReadable(path); !readable)
        return readable.error();
    if (isLfsPointer(path))
        return failure("%1 is only a Git LFS pointer. Fetch the file with \"git lfs pull\".", path);
    if (!isNativePath(path))
        return withPicturesChecked(loadModel(path, options, progress));
    auto scene = loadNative(path, progress);
    if (!scene)
        return scene.error();
    return withPicturesChecked(LoadedScene{std::move(*scene)});
}

} // namespace bw
