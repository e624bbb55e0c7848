#pragma once

#include "core/base/Result.h"
#include "core/document/Scene.h"
#include "core/sculpt/SculptedMesh.h"

#include <span>
#include <vector>

namespace bw {

class SceneIndex;

/// The dabs of one brush on some bodies. It works on their sources, under all steps, so that
/// sculpting after a cut or a mirror gives what sculpting before it would have given.
class Stroke {
public:
    /// `index` only saves time, where it has the same meshes as `scene`.
    static Result<Stroke> on(const Scene& scene, const SceneIndex& index,
                             std::span<const EntityId> bodies, const Brush& brush);

    const Brush& brush() const { return m_brush; }
    const std::vector<Dab>& dabs() const { return m_dabs; }
    void add(const Dab& dab);
    /// Whether any dab has covered a vertex.
    bool touched() const;
    /// `scene` is as it was at the start.
    Status applyTo(Scene& scene) const;

private:
    struct Target {
        EntityId entity;
        /// Of the body that it is, or is a part of, and which part.
        Stamp link;
        Stamp part;
        SculptedMesh mesh;
    };

    struct Placings {
        Stamp link;
        std::vector<Mat4> copies;
        std::vector<Seam> seams;
    };

    explicit Stroke(const Brush& brush) : m_brush(brush) {}
    void descendInto(const Scene& scene, const SceneIndex& index, const Entity& entity,
                     const Placings& above);

    Brush m_brush;
    std::vector<Target> m_targets;
    std::vector<Dab> m_dabs;
};

} // namespace bw
