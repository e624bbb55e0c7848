#pragma once

#include "core/document/Scene.h"
#include "core/document/Selection.h"

namespace bw {

/// Words about the linked instances whose mesh an edit changed although they were not `selected`.
/// Empty if there are none.
[[nodiscard]] QString instanceNotice(const Scene& before, const Scene& after,
                                     const Selection& selected);

} // namespace bw
