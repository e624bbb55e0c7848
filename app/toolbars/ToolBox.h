#pragma once

class QToolBar;

namespace bw {

class Actions;

/// The five tools that a level begins with, by name, and then the others in groups.
void fillToolBox(QToolBar& bar, Actions& actions);

} // namespace bw
