#pragma once

#include "core/base/Result.h"
#include "core/document/Scene.h"
#include "core/document/Selection.h"

#include <span>
#include <vector>

namespace bw {

/// Some vertices of an entity, and where they are to go.
struct MeshPoints {
    Entity entity;
    /// Ascending.
    std::vector<VertexId> vertices;
    /// One for each, in the world.
    std::vector<Vec3> points;

    /// Where any vertex of the mesh was.
    Vec3 startOf(VertexId vertex) const
    {
        return transformPoint(entity.transform, entity.mesh.position(vertex));
    }
};

/// The vertices of the selected elements, or of the bodies at and below the selected entities. Of
/// what is selected whole, one twin stands for all, and halves that a mirror joins count as one.
Result<std::vector<MeshPoints>> pointsOf(const Scene& scene, const Selection& selection);

/// Moves the vertices to their points. The result is `selection` in the new scene.
Result<Selection> placePoints(Scene& scene, const Selection& selection,
                              std::span<const MeshPoints> meshes);

} // namespace bw
