#include "picking/snap/FineSurface.h"

#include "core/mesh/Measures.h"
#include "picking/snap/SnapQuestion.h"

namespace bw {

bool amidFineSurface(const PlacedMesh& placed, VertexId vertex)
{
    constexpr Index FewestFaces = 256;
    // The cosine of 40 degrees.
    constexpr double LeastAgreement = 0.766;
    const Mesh& mesh = placed.mesh();
    const Topology& topology = placed.index().topology();
    const auto edges = topology.edgesAtVertex(vertex);
    return mesh.faceCount() >= FewestFaces && !edges.empty() &&
           std::ranges::all_of(edges, [&](EdgeId edge) {
               const auto faces = topology.facesOfEdge(edge);
               return faces.size() == 2 && glm::dot(faceNormal(mesh, faces[0]),
                                                    faceNormal(mesh, faces[1])) > LeastAgreement;
           });
}

bool inCrowd(const Projector& projector, const PlacedMesh& placed, VertexId vertex)
{
    // In logical pixels. Closer than this, a point is in reach from much of the surface.
    constexpr double Spacing = 50;
    const Topology& topology = placed.index().topology();
    const auto edges = topology.edgesAtVertex(vertex);
    double pixels = 0;
    for (const EdgeId edge : edges)
        pixels += lengthOnScreen(projector, placed.worldPosition(vertex),
                                 placed.worldPosition(topology.otherEnd(edge, vertex)));
    return pixels < Spacing * static_cast<double>(edges.size()) && amidFineSurface(placed, vertex);
}

} // namespace bw
