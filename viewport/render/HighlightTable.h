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

    /// Round the entities in the set.
    const Box& bounds() const { return m_bounds; }
    void apply(Program& program) const;

private:
    Stamp m_scene = Stamp::None;
    Stamp m_set = Stamp::None;
    bool m_byFace = false;
    Box m_bounds;
    Index m_firstEntity = 0;
    /// For each id from `m_firstEntity` on: 0 if it is not in the set, else one more than where its
    /// faces start in `m_faces`.
    GlTable m_entities{GL_R32UI};
    GlTable m_faces{GL_R8UI};
};

} // namespace bw
