#pragma once

#include "core/level/graph/Survey.h"

#include <queue>
#include <set>

namespace bw {

/// Dijkstra's search over the nodes, by time, or A* where there is a goal.
class Search {
public:
    /// How the search got to a node.
    struct Arrival {
        float seconds = std::numeric_limits<float>::infinity();
        /// The place of its source among those that were added.
        std::uint16_t source = 0;
        bool settled = false;
        Spot before;
        /// Null for a walk from a neighbour.
        const Exit* through = nullptr;
    };
    /// A walk between neighbours that is not to be taken.
    using Ban = std::pair<Spot, Spot>;

    explicit Search(const Survey& survey, std::vector<Ban> bans = {});

    void addSource(const Spot& spot, std::uint16_t source = 0);
    /// Until it is at `goal`, by a way that is easy to follow, or with none everywhere, by the
    /// quickest. False if it did not get there.
    bool run(const Spot& goal, const Progress& progress);
    /// Null unless it got there.
    const Arrival* arrivalAt(const Spot& spot) const;

private:
    struct Offer {
        double rank;
        Spot to;
        Arrival arrival;

        bool operator<(const Offer& other) const { return rank > other.rank; }
    };

    Arrival& entryOf(const Spot& spot);
    void offer(const Spot& to, const Arrival& arrival);
    void leave(const Spot& from);
    bool banned(const Spot& from, const Spot& to) const;
    double leastSecondsFrom(const Vec3& feet) const;

    const Survey& m_survey;
    std::vector<Ban> m_bans;
    /// By tile, and filled when the search comes to it.
    std::vector<std::vector<Arrival>> m_arrivals;
    std::priority_queue<Offer> m_pending;
    std::optional<Vec3> m_goal;
    /// Teleports and pads may beat the straight line.
    bool m_shortcuts;
};

} // namespace bw
