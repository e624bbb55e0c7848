#pragma once

#include "core/document/Scene.h"

#include <QStringList>

namespace bw {

// A railing that hangs from a body, with each point of its path at a corner of that body or
// straight above or below one, runs along its edges. Nothing else records this.

/// Whether a railing with that path, in the world, would run along the body's edges.
[[nodiscard]] bool runsAlong(std::span<const Vec3> path, const Entity& body);

/// Such railings go along with the corners that have moved since `before`, unless they have been
/// changed themselves. One that no longer fits stays as it is.
void keepRailingsOnEdges(Scene& scene, const Scene& before);

/// A sentence about those that ran along edges in `before`, and that an edit of their bodies has
/// left behind; or none.
[[nodiscard]] QStringList strandedRailings(const Scene& before, const Scene& after);

} // namespace bw
