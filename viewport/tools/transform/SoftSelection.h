#pragma once

#include "core/commands/registry/Argument.h"
#include "core/sculpt/Falloff.h"

#include <vector>

namespace bw {

class Overlay;
class Scene;
struct ToolContext;

/// The switch and, while that is on, the radius and how it is measured.
[[nodiscard]] std::vector<Argument> softOptions(const ToolContext& context);
/// Its radius is 0 while it is switched off, and for a selection of entities.
[[nodiscard]] Softness softnessInUse(const ToolContext& context);
void turnSoftRadius(const ToolContext& context, double notches);

/// Tints what a soft selection takes along, by its weight.
class FalloffMarks {
public:
    /// Works the weights out, unless they are known.
    void measure(const SceneIndex& index, const Selection& selection, const Softness& softness);
    /// `scene` may have the vertices in other places.
    void draw(Overlay& overlay, const Scene& scene) const;

private:
    struct Tint {
        FaceId face;
        double weight;
    };

    struct Marks {
        EntityId entity;
        Index vertexCount;
        Index faceCount;
        std::vector<Influence> dots;
        std::vector<Tint> tints;
    };

    std::pair<Stamp, Stamp> m_measured;
    Softness m_softness;
    std::vector<Marks> m_marks;
};

/// The switch `transform.soft`, and the marks between drags.
void addSoftSelection(const ToolContext& context);

} // namespace bw
