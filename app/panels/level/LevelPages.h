#pragma once

#include "app/panels/level/LevelPage.h"

namespace bw {

class Actions;

/// Choosing a problem frames it, and offers its remedy.
[[nodiscard]] LevelPage* newProblemsPage(Shell& shell);
[[nodiscard]] LevelPage* newRoutesPage(Actions& actions);
[[nodiscard]] LevelPage* newTeamsPage(Shell& shell);
[[nodiscard]] LevelPage* newSightPage(Shell& shell);

} // namespace bw
