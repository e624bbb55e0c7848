#pragma once

#include "picking/cpu/NearSearch.h"
#include "picking/cpu/RegionWalk.h"

namespace bw {

/// Answers "which entity, exactly" by its geometry, with no GL context. It keeps its buffers.
class ScenePicker {
public:
    /// Appends the entities under the pointer: those that its ray meets, and those with a loose
    /// edge or point within the tolerance.
    void gather(const PickScope& scope, Gather how, std::vector<Candidate>& into);
    /// The entities that a marquee takes.
    Selection within(const PickScope& scope, const Marquee& marquee);

private:
    NearSearch m_near;
    std::vector<RegionPiece> m_reached;
};

} // namespace bw
