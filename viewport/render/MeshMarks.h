#pragma once

#include "core/document/SceneIndex.h"
#include "viewport/render/ShapePainter.h"

namespace bw {

// Lines and dots on the elements of one mesh. Those that cover a whole mesh fade out where its
// faces crowd on screen, so their cost is bounded by the pane's size.

/// Says which of a mesh's elements to mark.
using ElementFilter = std::function<bool(Index)>;

/// A dot on each vertex, or on those that pass a filter.
void markVertices(ShapePainter& painter, const PlacedMesh& mesh, const Pen& pen,
                  const ElementFilter& only = {});
/// A line along each edge, or along those that pass a filter.
void markEdges(ShapePainter& painter, const PlacedMesh& mesh, const Pen& pen,
               const ElementFilter& only = {});
/// Edges and points that belong to no face. These never fade, since nothing else shows them.
void markLooseParts(ShapePainter& painter, const PlacedMesh& mesh, const Pen& pen);

/// A dot on a vertex, a line along an edge, or lines round a face. An id that the mesh lacks
/// marks nothing.
void markElement(ShapePainter& painter, const PlacedMesh& mesh, ElementKind kind, Index id,
                 const Pen& pen);
void fillFace(ShapePainter& painter, const PlacedMesh& mesh, FaceId face, const Pen& pen);

} // namespace bw
