#pragma once

#include "core/csg/Csg.h"
#include "core/ops/Modifiers.h"
#include "core/recipe/Form.h"
#include "core/recipe/Marker.h"
#include "core/shapes/ShapeRecipe.h"

#include <variant>

namespace bw {

// An entity is a source and its steps. These are plain values that know nothing of a scene.

/// A solid that takes part in a boolean.
struct Operand {
    Form form;
    /// From its mesh to that of the recipe which holds it.
    Mat4 placing{1};
    /// What an entity that is made to stand for it is called.
    QString name;
};

/// A hash of all that a derived mesh was made from.
using Digest = std::size_t;

struct PlainMesh {};

/// Its mesh is only a sign, except that a trigger's is its volume.
struct MarkerSource {
    Marker marker;
    std::optional<ShapeRecipe> volume;
};

/// A plan, an elevation or any picture to trace over. It is stretched over the mesh, a quad, whose
/// corners are the picture's bottom left, bottom right, top right and top left.
struct ReferenceImage {
    /// Absolute. A file holds it relative to its own folder.
    QString path;
    double opacity = 0.4;

    bool operator==(const ReferenceImage&) const = default;
};

/// A base, to which the hollows, openings and operands among the steps are applied.
struct Boolean {
    BooleanOperation operation = BooleanOperation::Subtract;
    /// As `Step::key`. `None` once the base has been deleted.
    Stamp key = Stamp::None;
    /// Its look wins where faces are flush.
    Operand base;
};

using Source = std::variant<PlainMesh, ShapeRecipe, MarkerSource, ReferenceImage, Boolean>;

/// Takes the inside out of what the steps before it leave.
struct Hollow {
    double thickness = 0.25;
    bool ceiling = true;
    /// From the mesh to the space in which the thickness is measured and +Y is up. It stays when
    /// the entity is scaled, so that the walls scale too.
    Mat3 metric{1};
    /// Derived, but it holds the paint of the inner walls, which the next one takes over.
    Operand inside;
    Digest madeFrom = 0;
};

/// A door or a window: a cutter whose Z axis runs through the wall that hosts it.
struct Opening {
    Operand cutter;
};

/// A room, a corridor or a pit: a solid that is kept clear, with floor, walls and ceiling grown
/// round it. A recipe with spaces is a *shell*, and needs no base.
struct ClearSpace {
    Operand inside;
    double thickness = 0.25;
    bool ceiling = false;
    /// It has no wall towards the spaces that it touches.
    bool join = true;

    // Derived, in the space of the recipe's mesh.
    /// `inside`, with a corridor's ends led on into the spaces that they meet.
    Mesh clear;
    /// `clear` with its walls. It holds their paint, which the next one takes over.
    Mesh outside;
    Box bounds;
    Digest madeFrom = 0;
};

struct ShellPieces;

struct Step {
    std::variant<Hollow, Opening, Operand, Modifier, ClearSpace> action;
    /// Names the step through all edits, and ties it to the entity that stands for it.
    Stamp key = newStamp();
    bool enabled = true;
    /// It was made on the repeated result, and so reaches from one copy into the next: a cutter
    /// cuts every copy that it meets, and a hollow has no wall in a mirror's plane.
    bool acrossCopies = false;
    /// The copy in which its entity stands.
    Index copy = 0;
    /// Derived: an opening is not wholly in its wall, or a hollow has no room.
    bool misfit = false;

    /// Null for a mirror or an array.
    const Operand* operand() const;
    Operand* operand();

    template <class Action>
    const Action* as() const
    {
        return std::get_if<Action>(&action);
    }
    template <class Action>
    Action* as()
    {
        return std::get_if<Action>(&action);
    }
};

struct Recipe {
    struct Defect {
        /// Of the operand that is no solid.
        Stamp key;
        SolidDefect what;
    };

    Source source;
    /// What mirrors and arrays repeat: the source's mesh with its paint, or a boolean's result.
    Mesh mesh;
    /// Mirrors and arrays come last. Only a `Boolean` has steps of the other kinds.
    std::vector<Step> steps;

    // Of a boolean. While it has a defect or is late, `mesh` is the last that could be made.
    Digest carvedFrom = 0;
    std::optional<Defect> defect;
    /// The result is still to be worked out.
    bool late = false;
    /// Of a shell: what the next edit need not work out again. It may be null.
    std::shared_ptr<const ShellPieces> pieces;

    template <class Kind>
    const Kind* as() const
    {
        return std::get_if<Kind>(&source);
    }
    template <class Kind>
    Kind* as()
    {
        return std::get_if<Kind>(&source);
    }

    /// A shape's settings, or a trigger's box. Null for any other source.
    const ShapeRecipe* shape() const;
    ShapeRecipe* shape();
    bool subtracts() const;
    bool isShell() const;
    const Step* stepWith(Stamp key) const;
    /// The base's or a step's. Null if there is none.
    const Operand* operandWith(Stamp key) const;
    Operand* operandWith(Stamp key);
    /// Of the base and of each step that has an operand, in order.
    std::vector<Stamp> operandKeys() const;

    /// The mesh under the mirrors and arrays that are switched on.
    ModifierStack stack() const;
    /// Puts a mirror or an array at the end, and any other step before those.
    void add(Step step);
    /// Takes out the mirrors and arrays.
    std::vector<Step> takeRepeats();
};

/// One to change, also for a plain mesh.
[[nodiscard]] Recipe recipeOf(const Form& form);

/// A parametric shape, and the transform from it to a form that is carved out of it.
struct PlacedShape {
    const ShapeRecipe* recipe = nullptr;
    Mat4 placing{1};

    explicit operator bool() const { return recipe != nullptr; }
};

/// A room with a door in it is a boolean, but to a designer it is still a room.
[[nodiscard]] PlacedShape shapeBehind(const Recipe* recipe);

} // namespace bw
