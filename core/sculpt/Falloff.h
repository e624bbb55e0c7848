#pragma once

#include "core/document/Selection.h"

#include <algorithm>
#include <vector>

namespace bw {

class SceneIndex;

/// From 1 at `fraction` 0 to 0 at 1, and level at both ends.
[[nodiscard]] inline double falloff(double fraction)
{
    const double t = std::clamp(fraction, 0.0, 1.0);
    return 1 - t * t * (3 - 2 * t);
}

struct Softness {
    /// In the world. The effect has faded to nothing there.
    double radius = 0;
    /// Distances are measured over the faces and edges, and not through space.
    bool alongSurface = false;

    bool operator==(const Softness&) const = default;
};

struct Influence {
    VertexId vertex;
    /// Above 0, and 1 for a selected vertex.
    double weight;
    /// The nearest selected vertex, counted through all the items of the selection.
    Index source;
};

struct EntityInfluences {
    EntityId entity;
    /// Ascending.
    std::vector<Influence> vertices;
};

/// What some selected vertices take along, in the entities that hold them. Hidden vertices stay.
[[nodiscard]] std::vector<EntityInfluences>
influencesOf(const SceneIndex& index, const Selection& vertices, const Softness& softness);

} // namespace bw
