#pragma once

#include "core/mesh/ElementKind.h"
#include "core/mesh/Mesh.h"

#include <QString>

namespace bw {

struct BooleanRecipe;
struct Marker;
struct ModifierStack;
struct ReferenceImage;
struct ShapeRecipe;

/// Ids count up, so the lower of two belongs to the older entity.
enum class EntityId : Index { None = NoIndex };

[[nodiscard]] constexpr Index indexOf(EntityId id)
{
    return static_cast<Index>(id);
}

/// What a game engine is given to collide with. `Auto` is solid in a walk, and is exported as
/// `Mesh` or `None`, as the export's settings say.
enum class Collision : std::uint8_t { None, Box, Mesh, Convex, Auto };
inline constexpr std::array CollisionNames{"none", "box", "mesh", "convex", "auto"};

/// A named thing in the scene. One with an empty mesh is a group.
struct Entity {
    EntityId id = EntityId::None;
    QString name;
    EntityId parent = EntityId::None;
    /// From the mesh to the world, not to the parent: changing the parent then moves nothing.
    Mat4 transform{1};
    Mesh mesh;
    /// Entities with the same link are instances, whose mesh is edited as one.
    Stamp link = Stamp::None;
    /// An index into the scene's layers.
    Index layer = 0;
    // The entity's own switches. `Scene::shown` and `Scene::locked` add its parents' and layer's.
    bool hidden = false;
    bool locked = false;
    /// The point that counts as the entity's position, in the mesh's space. It is kept apart from
    /// the transform so that a mesh built in world coordinates keeps them to the bit.
    Vec3 pivot{0};
    /// An operand of a live boolean, or a marker: it is drawn and picked by its edges, hides
    /// nothing, and is no part of the level's surface.
    bool outline = false;
    Collision collision = Collision::Auto;
    /// Faces that meet at less than this many degrees are shaded as one smooth surface.
    double smoothAngle = 0;

    // Null for most entities. `mesh` always holds the finished result; see `replaceMesh`.
    /// What a parametric shape is made from.
    std::shared_ptr<const ShapeRecipe> shape;
    /// The base mesh and the live modifiers on it.
    std::shared_ptr<const ModifierStack> modifiers;
    /// A picture to trace over, shown on the mesh.
    std::shared_ptr<const ReferenceImage> image;
    /// How the mesh follows from the entity's children.
    std::shared_ptr<const BooleanRecipe> boolean;
    /// What a player start, a light, a trigger or a note stands for.
    std::shared_ptr<const Marker> marker;
};

} // namespace bw
