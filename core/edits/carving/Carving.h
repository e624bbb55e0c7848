#pragma once

#include "core/booleans/Operands.h"
#include "core/command/CommandRegistry.h"
#include "core/document/Document.h"

// What the commands of this folder share.

namespace bw {

/// Fails for one that is locked, or is a group, a marker or a picture.
Status checkCarvable(const Scene& scene, const Entity& entity);

/// Adds a live boolean in the place of the first of `operands`, and puts them below it.
Result<EntityId> addBoolean(Scene& scene, BooleanOperation operation,
                            std::span<const EntityId> operands, const QString& name);

/// If `old` is the base of a boolean, `heir` becomes that.
void passOnBaseRole(Scene& scene, const Entity& old, EntityId heir);

/// For one of which nothing is left. Its operands go with it, and its other children stay.
void removeBody(Scene& scene, EntityId id);

/// Makes `tool` an operand of `body`, which becomes a live boolean if it is not one of this
/// operation already. The result, which is returned, keeps the name.
Result<EntityId> carveWith(Scene& scene, BooleanOperation operation, EntityId body, EntityId tool);

/// Commits a scene, unless one of `results` has an operand that is no solid.
Status commitCarving(Document& document, const QString& title, Scene scene,
                     std::span<const EntityId> results, const Selection& selection);

/// The level's own meshes that can be edited, and with which a solid in the world shares a volume.
[[nodiscard]] std::vector<EntityId> bodiesMetBy(const Document& document, const Solid& solid);

/// With all its faces in one material.
[[nodiscard]] Mesh paintedIn(const Mesh& mesh, Index material);

/// Right, up and out of a surface. Up is as upright as it can be, and on a floor it is north.
[[nodiscard]] Mat3 surfaceAxes(const Vec3& normal);

/// The arguments `from`, `to` and `normal`: a rectangle on a surface, by two opposite corners.
[[nodiscard]] std::vector<Argument> withRectangle(std::vector<Argument> others);

struct SurfaceRectangle {
    Mat3 axes{1};
    /// Along `axes`, so it has no depth.
    Box box;
};

Result<SurfaceRectangle> rectangleFrom(const Arguments& arguments);

} // namespace bw
