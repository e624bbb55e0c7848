#pragma once

#include "app/actions/Actions.h"

namespace bw {

/// A switch for each rule of the level check, for the menu and the panel.
[[nodiscard]] std::vector<Entry> levelRuleEntries();

} // namespace bw
