#pragma once

#include "core/recipe/Recipe.h"

#include <optional>
#include <span>

namespace bw {

/// A closed mesh that is made of named pieces, joined at the vertices that they share. When some
/// are replaced, the faces and vertices of the others keep their ids as far as they can, so that
/// the new mesh shares most of its arrays and its search tree with the old one.
class Stitching {
public:
    struct Piece {
        Digest name = 0;
        Mesh faces;
    };

    const Mesh& mesh() const { return m_mesh; }

    /// Each piece takes the place of the one with its name; an empty one only removes that. If all
    /// have the elements that they had, so has the mesh. Nothing if they do not fit the rest, as
    /// rounding may have it.
    [[nodiscard]] std::optional<Stitching> with(std::span<const Piece> pieces) const;

    /// Takes `mesh` for its own, if that has the same faces in any order.
    void adopt(const Mesh& mesh);

private:
    class Replacement;

    struct Origin {
        Digest piece = 0;
        FaceId face = 0;
    };

    Mesh m_mesh;
    /// By face.
    SharedArray<Origin, 9> m_origins;
};

} // namespace bw
