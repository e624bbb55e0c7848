#pragma once

#include "core/document/Selection.h"

namespace bw {

/// The edges in line with `start`, in order. A loop runs straight across vertices where four faces
/// meet, and ends at poles and at borders. From a border it follows the border up to its corners,
/// and from a loose edge its chain. Round an n-gon whose corners have three edges, such as the cap
/// of a cylinder, it is the n-gon's outline. Hidden faces count as holes.
[[nodiscard]] std::vector<EdgeId> edgeLoop(const Mesh& mesh, EdgeId start);

/// A strip of quads, and the edges that lie across it like the rungs of a ladder.
struct EdgeRing {
    /// In order along the strip.
    std::vector<EdgeId> edges;
    /// Face `i` lies between edge `i` and the next. A strip that crosses itself names a face twice.
    std::vector<FaceId> faces;
    /// The last face leads back to the first edge.
    bool closed = false;
};

/// The strip through `start`. It ends at a face that is hidden or no quad, and at an edge that has
/// more than two faces.
[[nodiscard]] EdgeRing edgeRing(const Mesh& mesh, EdgeId start);

/// What a double click on an edge takes as elements of `kind`: its loop, the vertices on that
/// loop, or the strip of faces that crosses the edge.
[[nodiscard]] Selection loopThrough(const Entity& entity, EdgeId edge, ElementKind kind);

/// Adds the loops through the selected edges, or through the edges between selected vertices.
/// Faces continue the strips that neighbours among them begin; a lone face gives both of its own.
[[nodiscard]] Selection withLoops(const Scene& scene, const Selection& selection);
/// Adds the rings across the selected edges, or across the edges between selected vertices.
/// Neighbouring faces give the strips that run side by side through them.
[[nodiscard]] Selection withRings(const Scene& scene, const Selection& selection);

} // namespace bw
