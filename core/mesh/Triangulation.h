#pragma once

#include "core/mesh/Mesh.h"

#include <vector>

namespace bw {

/// Three corners of a face, as places in its loop, in the loop's winding.
using CornerTriangle = std::array<Index, 3>;

/// Replaces `triangles` by the n - 2 that cover a face of n corners, concave or not. Drawing,
/// picking and measuring all use this split. A quad gives (a, b, c) and then (a, c, d).
void triangulateFace(const Mesh& mesh, FaceId face, std::vector<CornerTriangle>& triangles);

/// Calls `visit(a, b, c, face)` with the vertices of every triangle, hidden faces included.
template <class Visit>
void forEachTriangle(const Mesh& mesh, Visit visit)
{
    std::vector<CornerTriangle> triangles;
    for (FaceId face = 0; face < mesh.faceCount(); ++face) {
        triangulateFace(mesh, face, triangles);
        const FaceLoop loop = mesh.loop(face);
        for (const auto& [a, b, c] : triangles)
            visit(loop[a], loop[b], loop[c], face);
    }
}

} // namespace bw
