#pragma once

#include "core/document/SceneIndex.h"
#include "core/document/Selection.h"
#include "picking/gpu/Program.h"

namespace bw {

/// Tells `mask.frag` which entities or faces a set covers. For vertices and edges, those are the
/// faces next to them.
class HighlightTable {
public:
    /// Does nothing if neither has changed. The set must not be empty.
    void update(const SceneIndex& index, const Selection& set);

    /// Round all that it covers.
    const Box& bounds() const { return m_bounds; }
    void apply(Program& program) const;

private:
    void layOut(const SceneIndex& index);
    void count(const PlacedMesh& placed, std::span<const Index> before, std::span<const Index> now,
               std::span<std::uint16_t> uses);

    Stamp m_scene = Stamp::None;
    Selection m_set;
    Box m_bounds;
    Index m_firstEntity = 0;
    /// For each id from `m_firstEntity` on: 0 if it is not in the set, else one more than where its
    /// faces start in `m_faces`.
    GlTable m_entities{GL_R32UI};
    /// For each face, how often the set tints it.
    std::vector<std::uint16_t> m_uses;
    GlTable m_faces{GL_R16UI};
};

} // namespace bw
