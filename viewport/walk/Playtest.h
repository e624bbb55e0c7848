#pragma once

#include "core/document/LevelRules.h"
#include "viewport/walk/LevelMarks.h"
#include "viewport/walk/LevelWatch.h"
#include "viewport/walk/MoveMarks.h"
#include "viewport/walk/Signs.h"
#include "viewport/walk/WalkMode.h"

namespace bw {

/// The parts of the editor that try the level out.
struct Playtest {
    /// Adds their commands and marks too. `walls` is the scene's source in the hub.
    Playtest(const ToolContext& context, PickSource& walls, LevelRules& rules);

    /// What new scenes start with: none, unless a window sets them.
    LevelRules& newSceneRules;
    WalkMode walk;
    LevelWatch watch;
    LevelMarks marks;
    LinkMarks links;
    JumpMark jump;
    Signs signs;
    std::vector<Connection> connections;
};

void addWalkCommands(const ToolContext& context, WalkMode& walk);
/// Those that list, frame, accept and mend problems.
void addProblemCommands(const ToolContext& context, WalkMode& walk, LevelWatch& watch);
/// Those that time, measure and show.
void addLevelCommands(const ToolContext& context, Playtest& playtest);
void addSignCommands(const ToolContext& context, WalkMode& walk);

} // namespace bw
