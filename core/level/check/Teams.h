#pragma once

#include "core/level/graph/Survey.h"

namespace bw {

/// Who gets where first, if all leave their starts at once.
struct Territories {
    static constexpr std::uint8_t Nobody = 0xff;
    static constexpr std::size_t MostTeams = 64;

    struct Team {
        QString name;
        std::vector<Vec3> starts;
        /// Of the floor where it is first, in square metres.
        double area = 0;
    };
    struct Claim {
        std::uint8_t team = Nobody;
        float seconds = 0;
    };
    /// The first place on one front between two teams.
    struct Meeting {
        std::array<std::size_t, 2> teams;
        Vec3 at;
        double seconds;
    };

    std::vector<Team> teams;
    /// By tile and node.
    std::vector<std::vector<Claim>> claims;
    /// The soonest first.
    std::vector<Meeting> meetings;

    const Claim& claimOn(const FloorGraph& floor, const Spot& spot) const
    {
        return claims[floor.numberOf(*spot.tile)][spot.index];
    }
};

/// Starts with the same `team` key are a team. If no start has one, each is a team of its own.
[[nodiscard]] Territories territoriesOf(const Survey& survey, const Progress& progress);

} // namespace bw
