#include "core/io/LoadScene.h"

#include "core/base/TextFile.h"

namespace bw {

QStringList modelExtensions()
{
    return {"obj", "gltf", "glb", "fbx", "dae", "stl", "ply"};
}

Result<LoadedScene> loadScene(const QString& path, const LoadOptions& /*options*/,
                              Progress& /*progress*/)
{
    if (const Status readable = checkReadable(path); !readable)
        return readable.error();
    return failure("%1 is not in a format that Blockwright reads.", path);
}

} // namespace bw
