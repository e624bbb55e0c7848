#pragma once

#include "core/base/Signal.h"
#include "viewport/walk/LevelReport.h"

namespace bw {

class LevelWatch;
class Overlay;
class Shell;
struct View;

/// What the checks draw over the level. It all follows the edits.
class LevelMarks {
public:
    struct Shown : LevelQuestions {
        bool problems = false;
        bool routes = false;
        /// The jump under the pointer, which `JumpMark` draws.
        bool jump = false;

        bool any() const
        {
            return floor || teams || sightLines || path || sight || problems || routes || jump;
        }
    };

    LevelMarks(Shell& shell, LevelWatch& watch) : m_shell(shell), m_watch(watch) {}

    const Shown& shown() const { return m_shown; }
    void show(const Shown& shown);
    void draw(Overlay& overlay, const View& view) const;

private:
    Shell& m_shell;
    LevelWatch& m_watch;
    Shown m_shown;
    std::vector<Connection> m_connections;
};

} // namespace bw
