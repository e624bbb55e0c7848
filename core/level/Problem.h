#pragma once

#include "core/document/Entity.h"
#include "core/document/LevelRules.h"
#include "core/math/Box.h"

namespace bw {

/// A place where the level fails its player.
struct Problem {
    ProblemKind kind = ProblemKind::Step;
    Vec3 at{0};
    /// A direction from which `at` can be seen.
    Vec3 seenFrom{0, 1, 0};
    std::vector<EntityId> entities;
    /// The rise, the angle, the width, the headroom or the area.
    double measure = 0;
    /// Plain text.
    QString text;
};

} // namespace bw
