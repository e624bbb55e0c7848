#pragma once

#include "core/csg/trim/FaceTree.h"
#include "core/csg/trim/Trim.h"

namespace bw::csg {

/// Where a mesh that may be open has a thickness. Its holes count as covered, as the underside of
/// a wall and the back of a brick are, except those of a bent sheet, whose cover would be nearly as
/// large as itself. A place that faces surround on most sides counts too.
class Interior {
public:
    /// It answers for the points of `region`.
    Interior(const Mesh& mesh, const FaceTree& tree, const Box& region);

    /// What covers the holes.
    const std::vector<Shard>& covers() const { return m_holes.covers; }
    /// Whether a piece of another surface lies inside, once it is moved by `offset`.
    bool holds(const FacePiece& piece, const Vec3& offset) const;

    struct Holes {
        std::vector<Shard> covers;
        /// As the faces run along them.
        std::vector<Segment> border;
        /// For each vertex, whether it is one of a bent sheet.
        std::vector<bool> ofSheet;
    };

private:
    Interior(const Mesh& mesh, const Box& bounds, const std::vector<FaceId>& faces);

    /// The share of all directions in which a point has the back of a face: the generalised
    /// winding number.
    double enclosureAt(const Vec3& point) const;

    Box m_bounds;
    Holes m_holes;
    Windings m_open;
    Windings m_covered;
};

} // namespace bw::csg
