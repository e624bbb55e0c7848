#pragma once

#include "core/document/Selection.h"

namespace bw {

/// A group has nothing of its own to light, so its members are lit in its place.
class GroupMembers {
public:
    /// `selection` and all that is shown below its groups. It is worked out only after a change,
    /// and keeps its stamp for as long as it holds the same.
    const Selection& with(const Scene& scene, const Selection& selection);

private:
    Stamp m_scene = Stamp::None;
    Stamp m_selection = Stamp::None;
    Selection m_result;
};

} // namespace bw
