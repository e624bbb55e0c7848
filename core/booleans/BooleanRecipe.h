#pragma once

#include "core/csg/Csg.h"
#include "core/document/Entity.h"

namespace bw {

/// Makes an entity a live boolean: its mesh follows from the meshes below it, the operands.
struct BooleanRecipe {
    BooleanOperation operation = BooleanOperation::Union;
    /// The operand that others are subtracted from, and whose look wins where faces are flush.
    EntityId base = EntityId::None;

    // While either is set, the mesh is the last that could be made.
    /// Names the operand that is no solid.
    QString problem;
    /// Only in a preview: the result is still being worked out.
    bool late = false;
};

} // namespace bw
