#pragma once

#include "core/level/Leap.h"
#include "core/math/Ray.h"
#include "viewport/tools/ToolContext.h"
#include "viewport/walk/LevelWatch.h"

namespace bw {

class Overlay;

/// Draws the teleports, jump pads, lifts and doors, while the level's rules have links.
class LinkMarks {
public:
    explicit LinkMarks(const Document& document) : m_document(document) {}

    void draw(Overlay& overlay);

private:
    const Document& m_document;
    Stamp m_scene = Stamp::None;
    /// Each with the line that leads from it.
    std::vector<std::pair<LevelLink, std::vector<Vec3>>> m_links;
};

/// Draws the jump under the pointer, with its arc and its margin.
class JumpMark {
public:
    JumpMark(const ToolContext& context, const LevelWatch& watch)
        : m_context(context), m_watch(watch)
    {}

    /// In the newest report.
    const std::optional<Leap>& underPointer();
    void draw(Overlay& overlay);

private:
    const ToolContext& m_context;
    const LevelWatch& m_watch;
    std::tuple<Stamp, Vec3, Vec3> m_asked{Stamp::None, {}, {}};
    std::optional<Leap> m_leap;
};

} // namespace bw
