#pragma once

#include "core/level/graph/Survey.h"

namespace bw {

/// Floor that is worth getting to, in nodes that are clear of walls and edges: more than a table.
inline constexpr Index LeastRoom = 8;

/// A problem of that kind which covers these regions, and lies in their middle.
[[nodiscard]] Problem problemOver(const Survey& survey, std::span<const Index> regions,
                                  ProblemKind kind);

/// Tells rooms from roofs, ledges and the tops of things.
class RoomJudge {
public:
    explicit RoomJudge(const Survey& survey);

    /// Whether an island is large enough, and has walls all round that the player cannot see over.
    bool isRoom(std::span<const Index> island) const;

private:
    bool isWalledIn(std::span<const Index> island) const;
    /// Whether it lies among the backs of a map's brushes, where the compiler leaves nothing.
    bool isOutsideTheMap(std::span<const Index> island) const;
    /// The part of its floor that has something over it or, with `built`, that lies between a
    /// floor and a ceiling which are neither clips nor a map's sky.
    double coverOf(std::span<const Index> regions, bool built) const;
    bool isBuilt(const std::optional<SolidHit>& hit) const;

    const Survey& m_survey;
    /// All that the player gets to has a ceiling, so what has none is outside.
    bool m_indoors = false;
};

} // namespace bw
