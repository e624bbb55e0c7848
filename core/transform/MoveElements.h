#pragma once

#include "core/base/Result.h"
#include "core/document/Scene.h"
#include "core/document/Selection.h"
#include "core/math/Box.h"
#include "core/transform/Motion.h"

namespace bw {

/// The vertices of the selected vertices, edges or faces.
[[nodiscard]] Selection verticesOf(const Scene& scene, const Selection& selection);

/// Round the selected vertices, edges or faces, in the world.
[[nodiscard]] Box elementBounds(const Scene& scene, const Selection& selection);

/// Moves the vertices of the selected elements. All of an entity moves as the entity does. A vertex
/// that is selected on several instances moves once, as on the oldest. A mirror keeps whole pieces
/// facing outward. The result is the same selection in the new scene, where ids may differ.
Result<Selection> moveElements(Scene& scene, const Selection& selection, const Motion& motion);

/// Of a selection of elements, that part which is all of its entity, and so moves as the entity.
[[nodiscard]] Selection wholesAmong(const Scene& scene, const Selection& selection);

struct VertexMove {
    VertexId vertex;
    /// In the world.
    Vec3 to;
    /// Of twins, the one with the highest rank leads, and else the first.
    double rank = 1;
};

struct EntityMoves {
    EntityId entity;
    std::vector<VertexMove> moves;
};

/// Takes each vertex to a place of its own. Mirrors, arrays, links and live cuts follow as they do
/// for `moveElements`. The result is `selection` in the new scene.
Result<Selection> placeVertices(Scene& scene, const Selection& selection,
                                std::span<const EntityMoves> moves);

} // namespace bw
