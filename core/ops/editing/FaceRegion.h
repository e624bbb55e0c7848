#pragma once

#include "core/ops/editing/MeshEditor.h"

namespace bw {

/// Some faces of a mesh seen as a surface of their own, ready to be lifted off the rest.
class FaceRegion {
public:
    /// The corners at one vertex that hang together across inner edges. Where the region touches
    /// itself at a vertex, that has two fans, which part when the region moves.
    struct Fan {
        VertexId vertex = NoIndex;
        Index piece = 0;
        /// The sides of the border that meet here; `NoIndex` inside the region.
        Index arriving = NoIndex;
        Index leaving = NoIndex;
    };

    /// A side of the border, from one fan to another, with the region on its left.
    struct Side {
        FaceId face;
        EdgeId edge;
        Index from;
        Index to;
    };

    /// With `individual`, each face is a piece and each of its sides a border.
    FaceRegion(const MeshEditor& editor, Ids faces, bool individual = false);

    const std::vector<FaceId>& faces() const { return m_faces.ids(); }
    bool contains(FaceId face) const { return m_faces.contains(face); }
    const std::vector<Fan>& fans() const { return m_fans; }
    const std::vector<Side>& border() const { return m_border; }
    /// The fan of each corner.
    std::span<const Index> fansOf(FaceId face) const;

    Index pieceCount() const { return m_pieceCount; }
    Index pieceOf(FaceId face) const { return m_fans[fansOf(face)[0]].piece; }
    bool everyPieceHasBorder() const;
    /// For each piece, whether its border touches no other face.
    std::vector<bool> freePieces(const Topology& topology) const;

    /// The face, with each fan's vertex replaced by the one in `vertices`.
    Loop liftedLoop(FaceId face, std::span<const VertexId> vertices) const;
    /// The quad between a side and where it is lifted to.
    Loop wallOf(const Side& side, std::span<const VertexId> vertices) const;

private:
    Index firstCornerOf(FaceId face) const { return m_firstCorners[m_faces.placeOf(face)]; }
    FaceId partnerAcross(const MeshEditor& editor, FaceId face, EdgeId edge) const;
    void describeFans(const Mesh& mesh, const std::vector<Index>& pieces);

    IdList m_faces;
    std::vector<Index> m_firstCorners{0};
    std::vector<Index> m_cornerFans;
    std::vector<Fan> m_fans;
    std::vector<Side> m_border;
    Index m_pieceCount = 0;
};

/// For each fan, the offset that moves the region by 1 along each piece's shared normal. With
/// `alongNormals`, or for a piece that wraps round, it moves each face by 1 along its own.
[[nodiscard]] std::vector<Vec3> liftDirections(const MeshEditor& editor, const FaceRegion& region,
                                               bool alongNormals);

/// Fails if a piece is a closed surface, or has no area and so no direction.
Status checkLiftable(const MeshEditor& editor, const FaceRegion& region);

} // namespace bw
