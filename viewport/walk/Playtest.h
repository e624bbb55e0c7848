#pragma once

#include "viewport/walk/LevelMarks.h"
#include "viewport/walk/LevelWatch.h"
#include "viewport/walk/Signs.h"
#include "viewport/walk/WalkMode.h"

namespace bw {

/// The parts of the editor that try the level out.
struct Playtest {
    /// `walls` is the scene's source in the hub.
    Playtest(Editor& editor, PickSource& walls)
        : walk(editor), watch(editor), marks(editor, watch), signs(editor, walls)
    {}

    WalkMode walk;
    LevelWatch watch;
    LevelMarks marks;
    Signs signs;
};

void addWalkCommands(Editor& editor);
void addLevelCommands(Editor& editor);
void addSignCommands(Editor& editor);

} // namespace bw
