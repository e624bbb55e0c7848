#pragma once

#include "core/recipe/Recipe.h"

namespace bw {

struct PreparedSolid {
    Solid solid;
    std::optional<SolidDefect> defect;
};

/// An operand, checked and ready for a boolean. The last few large ones are remembered, so that a
/// drag prepares only the operand that it changes.
[[nodiscard]] PreparedSolid preparedSolid(const Form& form, const Mat4& placing, FlatEdges edges);

/// Whether a form is open or made of overlapping parts, as the pieces of a kit are, or is cut out
/// of one that is. The copies of an array may overlap without that.
[[nodiscard]] bool isRough(const Form& form);

/// Subtracts sound solids from a base that has this defect. Overlapping parts of a closed base
/// become one, so that the result is a solid.
[[nodiscard]] Mesh cutRough(const Operand& base, SolidDefect::Kind defect,
                            std::span<const Solid> cutters);

} // namespace bw
