#include "core/level/check/Flights.h"

#include <algorithm>

namespace bw {

const std::vector<Vec3>& Flights::feetFrom(Index region)
{
    const auto [known, isNew] = m_feet.try_emplace(region);
    if (isNew)
        for (const Exit& exit : m_survey.exitsFrom(region).ways)
            if (const Outcome flight = perform(exit.attempt, m_survey.floor(), m_walker);
                flight.end == Outcome::End::Arrived)
                known->second.insert(known->second.end(), flight.trace.begin(), flight.trace.end());
    return known->second;
}

bool Flights::passThrough(const Box& box)
{
    const Player& player = m_survey.player();
    // A reach holds where jumps start and end, and not how high they go.
    const Box under = grown(box, Upward * player.jump);
    const auto within = [&](const Vec3& feet) { return touching(box, {feet, feet}); };
    for (Index region = 0; region < m_survey.floor().regionCount(); ++region)
        if (m_survey.reached()[region] && touching(m_survey.exitsFrom(region).reach, under) &&
            std::ranges::any_of(feetFrom(region), within))
            return true;
    return false;
}

} // namespace bw
