#pragma once

#include "core/base/Result.h"
#include "core/document/Scene.h"
#include "core/shapes/Stations.h"

#include <QStringList>

#include <vector>

namespace bw {

// A row is the entities that stand along one path with the same `RowSpread`. Each keeps its place
// relative to its station, so a row can be moved aside or one of its copies turned, and still
// follow.

[[nodiscard]] bool hasPath(const Entity& entity);
/// Fails for an entity that has none.
Result<Path> worldPathOf(const Entity& entity);
Result<std::vector<Station>> stationsOn(const Path& path, const RowSpread& spread);

/// Ascending.
[[nodiscard]] std::vector<EntityId> rowOf(const Scene& scene, const Entity& copy);
/// Spreads the row of `copy` anew, adding and removing copies at its end.
Status respreadRow(Scene& scene, EntityId copy, const RowSpread& spread);
/// It stays where it is, and follows no more.
void releaseFromPath(Entity& entity);

/// Takes the rows along with the paths that have changed since `before`, and releases those whose
/// path is gone. Fails if a row would grow too long.
Status keepRowsOnPaths(Scene& scene, const Scene& before);
/// Words about the rows whose shape is still there, but which can follow it no longer.
[[nodiscard]] QStringList strandedRows(const Scene& before, const Scene& after);

} // namespace bw
