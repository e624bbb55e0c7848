#pragma once

#include "core/ops/editing/MeshEditor.h"

namespace bw {

/// New vertices that move in straight lines as a width grows, as those of an inset or a bevel do.
/// That lets an operation build its faces first, and then find the greatest width that fits.
class Glide {
public:
    explicit Glide(MeshEditor& editor) : m_editor(editor) {}

    /// A vertex that starts on `start` and moves by `velocity` for each metre of width.
    VertexId add(VertexId start, const Vec3& velocity);
    /// Zero for any other vertex.
    Vec3 velocity(VertexId vertex) const { return m_velocities.valueOr(vertex, Vec3(0)); }
    std::vector<Vec3> velocities(std::span<const VertexId> vertices) const;

    /// `wanted`, or just short of the width at which the face would fold over or touch itself.
    double roomIn(FaceId face, double wanted) const;
    void advance(VertexId vertex, double width);
    void advanceAll(double width);

private:
    MeshEditor& m_editor;
    IdMap<Vec3> m_velocities;
};

} // namespace bw
