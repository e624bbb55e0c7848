#pragma once

#include "core/ops/editing/VertexRing.h"

namespace bw {

/// What becomes of one vertex at which bevelled edges end.
class BevelCorner {
public:
    /// Adds the gliding vertices. `spokes` are those round `vertex`.
    BevelCorner(MeshEditor& editor, Glide& glide, VertexId vertex, const std::vector<Spoke>& spokes,
                const IdList& bevelled, Index segments);

    struct Arm : Spoke {
        bool bevelled = false;
        /// Where the edge now ends, counter-clockwise: one vertex, or a strip's whole profile.
        Loop end;
    };

    const std::vector<Arm>& arms() const { return m_arms; }

    /// Cuts the corners of the faces round the vertex, and adds faces for any hole that is left.
    void close(CornerCuts& corners, std::vector<FaceId>& made);

private:
    Arm& arm(std::size_t at) { return m_arms[at % m_arms.size()]; }
    const Arm& arm(std::size_t at) const { return m_arms[at % m_arms.size()]; }
    bool onBorder() const { return m_arms.back().face == NoIndex; }
    Vec3 normalBefore(std::size_t at) const;
    /// Square to an arm, into the face after it or the one before.
    Vec3 inward(std::size_t at, bool forward) const;

    void placeSides();
    void placeBetween(std::size_t first, std::size_t last);
    std::optional<Vec3> sharedVelocity(std::size_t first, std::size_t last) const;
    void placeBeside(std::size_t at, bool forward, bool mayExtend);
    void taperLoneEnd();
    void roundProfiles(Index segments);
    bool profilesMeet() const;
    bool endsInOneFace() const;

    MeshEditor& m_editor;
    Glide& m_glide;
    VertexId m_vertex;
    std::vector<Arm> m_arms;
    /// The places of the bevelled arms.
    std::vector<std::size_t> m_bevelled;
};

} // namespace bw
