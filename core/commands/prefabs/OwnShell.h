#pragma once

#include "core/document/Scene.h"

#include <QStringList>

namespace bw {

/// A prefab holds whole shells. So the spaces in and below `ids` leave theirs for a new one called
/// `name`, with their doors, and that shell joins `ids`. Where they were joined to spaces that
/// stay, both shells keep the way open. Returns warnings. After a failure the scene is half
/// changed.
Result<QStringList> giveOwnShells(Scene& scene, std::vector<EntityId>& ids, const QString& name);

} // namespace bw
