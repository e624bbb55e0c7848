#pragma once

#include "core/mesh/Topology.h"
#include "core/shapes/BoxMesh.h"

#include <numbers>

namespace bw::sample {

inline Mesh unitBox(const Vec3& corner = Vec3(0))
{
    return boxMesh({corner, corner + 1.0});
}

/// Metre squares that look along +Z. Vertex (x, y) is `y * (side + 1) + x`, face (x, y) is
/// `y * side + x`.
inline MeshData gridData(Index side)
{
    MeshData data;
    for (Index y = 0; y <= side; ++y)
        for (Index x = 0; x <= side; ++x)
            data.addVertex({x, y, 0});
    for (Index y = 0; y < side; ++y)
        for (Index low = y * (side + 1); low < y * (side + 1) + side; ++low)
            data.addFace({low, low + 1, low + side + 2, low + side + 1});
    return data;
}

inline Mesh grid(Index side, std::initializer_list<FaceId> hidden = {})
{
    MeshData data = gridData(side);
    for (const FaceId face : hidden) {
        data.hiddenFaces.growTo(face + 1, 0);
        data.hiddenFaces.set(face, 1);
    }
    return Mesh(std::move(data));
}

/// `rows` rings of quads round the Y axis, an n-gon below and a fan of triangles on top.
/// Vertex `row * sides + side`; the apex is the last.
inline Mesh tower(Index sides, Index rows)
{
    MeshData data;
    const auto at = [&](Index row, Index side) { return row * sides + side % sides; };
    for (Index row = 0; row <= rows; ++row)
        for (Index side = 0; side < sides; ++side) {
            const double angle = 2 * std::numbers::pi * side / sides;
            data.addVertex({std::sin(angle), row, std::cos(angle)});
        }
    const VertexId apex = data.addVertex({0, rows + 1, 0});
    for (Index row = 0; row < rows; ++row)
        for (Index side = 0; side < sides; ++side)
            data.addFace(
                {at(row, side), at(row, side + 1), at(row + 1, side + 1), at(row + 1, side)});
    std::vector<VertexId> base;
    for (Index side = 0; side < sides; ++side) {
        data.addFace({at(rows, side), at(rows, side + 1), apex});
        base.push_back(sides - 1 - side);
    }
    data.addFace(base);
    return Mesh(std::move(data));
}

/// A grid of 4 by 4 with a fin of 4 quads that stands on its middle row of edges.
inline Mesh finnedGrid()
{
    MeshData data = gridData(4);
    for (Index x = 0; x <= 4; ++x)
        data.addVertex({x, 2, 1});
    for (Index x = 0; x < 4; ++x)
        data.addFace({10 + x, 11 + x, 26 + x, 25 + x});
    return Mesh(std::move(data));
}

inline EdgeId edge(const Mesh& mesh, VertexId from, VertexId to)
{
    return mesh.topology()->edgeBetween(from, to).value();
}

} // namespace bw::sample
