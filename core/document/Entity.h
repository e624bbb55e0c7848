#pragma once

#include "core/mesh/ElementKind.h"
#include "core/recipe/Form.h"

#include <QString>

namespace bw {

struct Boolean;
struct Keys;
struct Marker;
struct Overrides;
struct ReferenceImage;
struct ShapeRecipe;

/// Ids count up, so the lower of two belongs to the older entity.
enum class EntityId : Index { None = NoIndex };

[[nodiscard]] constexpr Index indexOf(EntityId id)
{
    return static_cast<Index>(id);
}

/// The same for the entities that stand for each other in the copies of a prefab.
enum class MemberKey : Index { None = 0 };

/// What a game engine is given to collide with. `Auto` is solid in a walk, and is exported as
/// `Mesh` or `None`, as the export's settings say.
enum class Collision : std::uint8_t { None, Box, Mesh, Convex, Auto };
inline constexpr std::array CollisionNames{"none", "box", "mesh", "convex", "auto"};

/// What a solid is to a player. A clip blocks unseen, a ladder blocks, and the others do not.
/// A reference is never exported.
enum class Role : std::uint8_t { Solid, Clip, Passable, Water, Ladder, Hazard, Reference };
inline constexpr std::array RoleNames{"solid",  "clip",   "passable", "water",
                                      "ladder", "hazard", "reference"};

/// How the copies of a row are spread along a path.
struct RowSpread {
    static constexpr Index MaxCount = 10'000;

    /// From end to end. It is 0 where there is a `spacing`.
    Index count = 0;
    double spacing = 0;
    /// Each turns about Y as the path does.
    bool turn = false;

    bool operator==(const RowSpread&) const = default;
};

/// A named thing in the scene. One with an empty mesh is a group.
struct Entity {
    EntityId id = EntityId::None;
    QString name;
    EntityId parent = EntityId::None;
    /// From the mesh to the world, not to the parent: changing the parent then moves nothing.
    Mat4 transform{1};
    Mesh mesh;
    /// Entities with the same link are instances, which share their source and their steps.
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
    Role role = Role::Solid;
    /// Faces that meet at less than this many degrees are shaded as one smooth surface.
    double smoothAngle = 0;
    /// Null if it has none. Read and change them through `EntityKeys.h`.
    std::shared_ptr<const Keys> keys;

    /// The source and the steps that `mesh` is made from. Change the two with `setForm`.
    std::shared_ptr<const Recipe> recipe;
    /// The key of the base or the step that it stands for in the boolean above it; see `Parts.h`.
    Stamp part = Stamp::None;
    /// Of a group that is a copy of a prefab: that prefab's name. See `Prefabs.h`.
    QString prefab;
    /// What it is in the nearest copy above it.
    MemberKey member = MemberKey::None;
    /// Null if it has none.
    std::shared_ptr<const Overrides> overrides;
    /// The shape whose path it follows, at that station of a row. See `Rows.h`.
    EntityId along = EntityId::None;
    Index station = 0;
    RowSpread spread;

    Form form() const { return {mesh, recipe}; }

    // Each is null unless the source is of that kind.
    /// Also a trigger's box.
    const ShapeRecipe* shape() const;
    const Boolean* boolean() const;
    const Marker* marker() const;
    const ReferenceImage* image() const;

    /// Whether it is geometry: no group, marker or picture. A boolean is, even if it is empty.
    bool isBody() const;
    /// Whether it has mirrors or arrays, be they switched on or off.
    bool repeats() const;
};

} // namespace bw
