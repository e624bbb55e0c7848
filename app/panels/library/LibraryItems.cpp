#include "app/panels/library/LibraryItems.h"

#include "core/document/Overrides.h"
#include "core/document/Parts.h"
#include "core/document/Prefabs.h"
#include "core/io/PrefabFile.h"

#include <QDateTime>
#include <QDirIterator>

#include <algorithm>
#include <tuple>

namespace bw {
namespace {

std::size_t looksOfPrefab(const Scene& scene, const QString& prefab)
{
    const auto copies = scene.copiesOfPrefab(prefab);
    if (copies.empty())
        return static_cast<std::size_t>(prefabRecordOf(scene, prefab).unplaced->stamp());
    std::size_t hash = 0;
    for (const Material& material : scene.materials())
        hash = qHashMulti(hash, material.colour.r, material.colour.g, material.colour.b,
                          material.image);
    for (const EntityId id : scene.withDescendants(copies.first(1))) {
        const Entity& entity = scene.entity(id);
        const Mat4 placing = placingIn(scene.entity(copies.front()), entity);
        hash = qHashMulti(hash, static_cast<quint64>(entity.mesh.stamp()), entity.overrides.get());
        for (int column = 0; column < 4; ++column) {
            const Vec4 coarse = glm::round(placing[column] * 1000.0) + 0.0;
            hash = qHashMulti(hash, coarse.x, coarse.y, coarse.z);
        }
    }
    return hash;
}

} // namespace

std::vector<LibraryItem> itemsInFolder(const QString& folder)
{
    // Someone may choose their whole disk.
    constexpr int MostVisited = 20'000;
    std::vector<LibraryItem> items;
    QDirIterator entries(folder, QDir::AllEntries | QDir::NoDotAndDotDot,
                         QDirIterator::Subdirectories);
    for (int visited = 0; !folder.isEmpty() && entries.hasNext() && visited < MostVisited &&
                          std::ssize(items) < MaxLibraryFiles;
         ++visited)
        if (const QFileInfo file = entries.nextFileInfo();
            mayHoldPrefab(file.fileName()) && file.isFile())
            items.push_back({.title = file.completeBaseName(),
                             .path = file.absoluteFilePath(),
                             .looks = qHashMulti(0, file.lastModified(), file.size())});
    std::ranges::sort(items, {},
                      [](const LibraryItem& item) { return std::tie(item.title, item.path); });
    QHash<QString, int> uses;
    for (const LibraryItem& item : items)
        ++uses[item.title];
    for (LibraryItem& item : items)
        if (uses[item.title] > 1)
            item.title = QFileInfo(item.path).fileName();
    return items;
}

std::vector<LibraryItem> libraryItemsOf(const Scene& scene, std::vector<LibraryItem> files)
{
    std::vector<LibraryItem> items;
    for (const QString& prefab : prefabNames(scene)) {
        const auto file =
            std::ranges::find(files, prefabRecordOf(scene, prefab).file, &LibraryItem::path);
        LibraryItem& item = file != files.end() ? *file : items.emplace_back(LibraryItem{prefab});
        item.prefab = prefab;
        item.looks = looksOfPrefab(scene, prefab);
    }
    items.insert(items.end(), files.begin(), files.end());
    return items;
}

} // namespace bw
