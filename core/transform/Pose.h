#pragma once

#include "core/document/Scene.h"
#include "core/document/Selection.h"
#include "core/transform/MoveEntities.h"

#include <QStringList>

#include <functional>

namespace bw {

/// An entity's transform as a panel shows it, in the world. Shear is left out.
struct Pose {
    /// Where the pivot is.
    Vec3 position{0};
    /// In degrees, for `rotationFromAngles`.
    Vec3 rotation{0};
    /// A mirror makes one of them negative.
    Vec3 scale{1};
};

[[nodiscard]] Pose poseOf(const Entity& entity);
/// The rotation in a transform, with unit axes at right angles.
[[nodiscard]] Mat3 rotationOf(const Mat4& transform);

/// In world metres, along the root's own axes.
[[nodiscard]] Vec3 sizeOf(const Scene& scene, const Assembly& assembly);

enum class Space : std::uint8_t { World, Local, Normal };

/// The word for each space in scripts.
[[nodiscard]] inline QStringList spaceNames()
{
    return {"world", "local", "normal"};
}

/// The axes of a gizmo. `Local` are those of the oldest selected entity. `Normal` has +Y along the
/// mean normal of the selected elements, and is `Local` where there is none.
[[nodiscard]] Mat3 axesOf(const Scene& scene, const Selection& selection, Space space);

/// Round the selected elements, or the selected entities and all below them. Its `middleOf` is the
/// default pivot.
[[nodiscard]] Box selectionBounds(const Scene& scene, const Selection& selection);
/// The same in the coordinates of other axes. Empty if there are no vertices.
[[nodiscard]] Box boundsAlong(const Scene& scene, const Selection& selection, const Mat3& axes);
/// Each vertex that moves with the selection, in the world.
void forEachVertexOf(const Scene& scene, const Selection& selection,
                     const std::function<void(const Vec3&)>& visit);

} // namespace bw
