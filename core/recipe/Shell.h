#pragma once

#include "core/recipe/Recipe.h"
#include "core/recipe/Stitching.h"

#include <future>

namespace bw {

/// The faces of a shell, by the solid that they lie on. Those of one solid depend only on the
/// solids that touch it, so an edit works out a few pieces and keeps the rest.
struct ShellPieces {
    struct Source {
        /// A hash of the solid's key and of which reflection of it this is. It names its piece.
        Digest name = 0;
        Digest madeFrom = 0;
        /// Of the solid, which may be larger than its faces.
        Box bounds;
    };

    /// In order of their names.
    std::vector<Source> sources;
    Stitching stitching;
    /// Round all that differs from the pieces that these were made from, if they were.
    std::optional<Box> changed;
    /// In place of all that, for a shell that was read: its pieces, worked out on first use.
    std::shared_future<std::shared_ptr<const ShellPieces>> deferred;
};

/// For a shell whose mesh is known but whose pieces are not, so that of all the steps of its first
/// drag only one works out the whole.
void deferPieces(Recipe& recipe);

/// The walls of the spaces before step `end`, which must have been grown, less the cutters. Under
/// a mirror, spaces join their twins. Nothing, after noting the operand that is no solid.
[[nodiscard]] std::optional<Mesh> shellUpTo(Recipe& recipe, std::size_t end);

} // namespace bw
