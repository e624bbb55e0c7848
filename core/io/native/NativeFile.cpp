#include "core/base/SafeFile.h"
#include "core/base/TextFile.h"
#include "core/io/native/NativeFormat.h"

#include <QDir>
#include <QFileInfo>
#include <QSet>

namespace bw {
namespace {

NativePlace placeOf(const QString& path)
{
    return {path, QFileInfo(path).absolutePath()};
}

std::size_t shapeFacesIn(const Scene& scene)
{
    std::size_t faces = 0;
    QSet<quint64> counted;
    for (const Entity* entity : scene.entities()) {
        const auto link = static_cast<quint64>(entity->link);
        if (entity->shape && (entity->link == Stamp::None || !counted.contains(link)))
            faces += entity->mesh.faceCount();
        counted.insert(link);
    }
    return faces;
}

} // namespace

QString NativePlace::stored(const QString& absolute) const
{
    return folder.isEmpty() ? absolute : QDir(folder).relativeFilePath(absolute);
}

QString NativePlace::resolved(const QString& stored) const
{
    return QDir::cleanPath(QDir(folder).absoluteFilePath(stored));
}

bool isNativePath(const QString& path)
{
    return QFileInfo(path).suffix().toLower() == QLatin1String(NativeExtension);
}

Result<Scene> loadNative(const QString& path, Progress& progress)
{
    const auto bytes = readTextFile(path);
    if (!bytes)
        return bytes.error();
    return sceneFromNative(*bytes, placeOf(path), progress);
}

Status saveNative(const Scene& scene, const QString& path)
{
    if (!isNativePath(path))
        return failure("A scene cannot be saved as %1. End the name in .blockout, or export it.",
                       path);
    const QByteArray bytes = nativeText(scene, placeOf(path));
    if (bytes.size() > MaxFileBytes || shapeFacesIn(scene) > MaxShapeFaces)
        return failure("The scene is too large for one file, which holds 2 GB and shapes of %1 "
                       "faces in all. Delete something, or use linked duplicates.",
                       MaxShapeFaces);
    return writeAtomically(path, bytes);
}

} // namespace bw
