#pragma once

#include "core/document/Scene.h"

#include <QStringList>

namespace bw {

// Nothing live ends in silence. These compare two scenes, so no command can forget to tell.

/// A sentence for each entity that has lost a step or its link, or whose hollow has frozen.
[[nodiscard]] QStringList endedSteps(const Scene& before, const Scene& after);
/// Only the hollows, which an edit of their inside freezes.
[[nodiscard]] QStringList frozenHollows(const Scene& before, const Scene& after);
/// Spaces whose flat faces were divided, which their shell joins up again.
[[nodiscard]] QStringList unshownLoops(const Scene& before, const Scene& after);
/// The groups that have ceased to be copies of prefabs.
[[nodiscard]] QStringList unpackedCopies(const Scene& before, const Scene& after);
/// The openings that have ceased to fit, and the booleans that have ceased to follow.
[[nodiscard]] QStringList newProblems(const Scene& before, const Scene& after);

/// The steps of `before` that `after` lacks or has frozen, as a list in words. Empty if none.
[[nodiscard]] QString lostSteps(const Form& before, const Form& after);

} // namespace bw
