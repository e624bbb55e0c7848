#pragma once

#include "core/commands/registry/CommandRegistry.h"
#include "core/document/Document.h"
#include "core/document/Parts.h"
#include "core/document/SceneRay.h"
#include "core/recipe/Recipe.h"

// What the commands of this folder share.

namespace bw {

/// Fails for one that is locked, or is a group, a marker or a picture.
Status checkCarvable(const Scene& scene, const Entity& entity);

/// Fails, lighting the bad edges, for a body that is no solid.
Status checkSolid(const Document& document, const Entity& body);
/// The same for one that cannot be cut either, since it is inside out.
Status checkCuttable(const Document& document, const Entity& body);

/// How far the stones, frames and mouldings of a rough body, as `isRough` has it, may stand out of
/// a wall and still be part of it, in the world. Zero for any other body.
[[nodiscard]] double reliefOf(const Entity& body, const Box& bounds);

/// Where a ray that leaves some part of a rough wall at `exit` leaves the last of them. It had
/// entered `entered` parts, of which those that are open behind are never left.
[[nodiscard]] SceneRayHit lastExit(const SceneIndex& index, Ray ray, SceneRayHit exit, int entered,
                                   double relief);

/// An entity that is to become a part, and the kind of step that it is to stand for.
struct Cutter {
    EntityId entity = EntityId::None;
    Step step{Operand()};
};

/// Adds a live boolean in the place of `base`, and puts that and the cutters below it. With
/// `forAllTwins`, it takes over the link, the mirrors and the arrays of the base.
Result<EntityId> addBoolean(Scene& scene, BooleanOperation operation, EntityId base,
                            std::span<const Cutter> cutters, const QString& name, bool forAllTwins);

/// Makes a cutter a step of `body`, which becomes the base of a live boolean if it is not one of
/// this operation already. The result, which is returned, keeps the name.
Result<EntityId> carveWith(Scene& scene, BooleanOperation operation, EntityId body,
                           const Cutter& cutter, bool thisCopy);

/// Commits a scene, unless one of `results` has an operand that is no solid, or a hollow whose key
/// is among `hollows` has no room.
Status commitCarving(Document& document, const QString& title, Scene scene,
                     std::span<const EntityId> results, const Selection& selection,
                     std::span<const Stamp> hollows = {});

/// The level's own meshes that can be edited, and of which a solid in the world would cut
/// something.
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
