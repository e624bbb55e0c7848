#pragma once

#include "core/ops/editing/Glide.h"

namespace bw {

/// An edge at a vertex, and the face that follows it counter-clockwise.
struct Spoke {
    EdgeId edge = NoIndex;
    /// Away from the vertex.
    Vec3 direction{0};
    /// `NoIndex` after the last spoke on a border.
    FaceId face = NoIndex;
};

/// The spokes round a vertex, in order. Empty unless its faces form one fan.
[[nodiscard]] std::vector<Spoke> spokesAround(const MeshEditor& editor, VertexId vertex);

/// Replaces corners of faces by runs of gliding vertices, and finds how far those can go.
class CornerCuts {
public:
    explicit CornerCuts(MeshEditor& editor) : m_editor(editor) {}

    /// For the corner of `spoke.face` from which the spoke leaves, in that face's order.
    void replace(const Spoke& spoke, Loop vertices);
    /// Rewrites the faces and advances `glide` by as much of `width` as fits. Fails if none does.
    Status apply(Glide& glide, double width);

private:
    MeshEditor& m_editor;
    IdMap<Loop> m_corners;
    IdList m_faces;
};

} // namespace bw
