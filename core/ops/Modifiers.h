#pragma once

#include "core/ops/MeshEdit.h"

namespace bw {

enum class ModifierKind : std::uint8_t { Mirror, Array, RadialArray };

/// The words for kinds in scripts and files, in the order of `ModifierKind`.
inline constexpr std::array ModifierKindNames{"mirror", "array", "radial_array"};
inline constexpr std::array ModifierKinds{ModifierKind::Mirror, ModifierKind::Array,
                                          ModifierKind::RadialArray};

[[nodiscard]] constexpr const char* nameOf(ModifierKind kind)
{
    return ModifierKindNames.at(static_cast<std::size_t>(kind));
}

/// A vertex that a mirror moves by less than this lies in its plane.
inline constexpr double SeamWidth = 2e-4;

/// Repeats a mesh. A mirror also joins the two halves where they touch its plane.
struct Modifier {
    static constexpr Index MaxCount = 10'000;

    ModifierKind kind = ModifierKind::Array;
    /// The mesh itself counts.
    Index count = 2;
    /// From each copy to the next, in the mesh's space.
    Mat4 step{1};
    /// The same step in the world, if the plane or the pivot stays there as the entity moves.
    std::optional<Mat4> fixed;
    /// Of an array whose copies butt: the room between them. The step then only gives the
    /// direction, and its length follows the size of what is repeated.
    std::optional<double> gap;

    bool operator==(const Modifier&) const = default;
};

/// Fails on a count out of range, and on a step that does more than move, turn or mirror.
Status checkModifier(const Modifier& modifier);

/// A step of the world, in the space of a mesh that `toWorld` places.
[[nodiscard]] Mat4 stepInMesh(const Mat4& step, const Mat4& toWorld);

/// A mesh that is still being edited, and what is made of it, in order.
struct ModifierStack {
    static constexpr std::size_t MaxModifiers = 8;

    Mesh base;
    std::vector<Modifier> modifiers;
};

/// The result of a stack, and where each of its elements comes from.
struct ModifiedMesh {
    struct Origin {
        /// The vertex or face of the base.
        Index id;
        /// An index into `copies`.
        Index copy;
    };

    Mesh mesh;
    std::vector<Origin> vertices;
    std::vector<Origin> faces;
    /// From the base to each copy. The first is the base itself.
    std::vector<Mat4> copies;
};

/// Fails if the result would be too large.
Status checkSize(const ModifierStack& stack);
/// Fails so too, and if it would reach too far.
Result<ModifiedMesh> evaluate(const ModifierStack& stack);

/// The elements of `base` that some of the result come from, ascending.
[[nodiscard]] std::vector<Index> idsInBase(const Mesh& base, const ModifiedMesh& modified,
                                           ElementKind kind, Ids ids);
/// What became of some elements of `base` in one copy, ascending.
[[nodiscard]] std::vector<Index> idsInCopy(const Mesh& base, const ModifiedMesh& modified,
                                           ElementKind kind, Ids ids, Index copy);
/// The copy that an element of the result lies in.
[[nodiscard]] Index copyHolding(const ModifiedMesh& modified, ElementKind kind, Index id);

/// The base after an edit of the result that moved vertices or changed the attributes of faces.
/// Where copies of one element were changed differently, the earliest counts.
[[nodiscard]] Mesh baseAfterEdit(const Mesh& base, const ModifiedMesh& modified,
                                 const Mesh& edited);

} // namespace bw
