#pragma once

#include "core/level/graph/Survey.h"

#include <map>

namespace bw {

/// Where the player passes between floors: in a fall, a jump, a lift or the push of a pad. The
/// walker makes each flight when it is first asked about, since few are ever needed.
class Flights {
public:
    explicit Flights(const Survey& survey) : m_survey(survey), m_walker(survey.sharedWorld()) {}

    /// Whether one from a floor that is reached takes their feet through the box.
    bool passThrough(const Box& box);

private:
    const std::vector<Vec3>& feetFrom(Index region);

    const Survey& m_survey;
    Walker m_walker;
    std::map<Index, std::vector<Vec3>> m_feet;
};

} // namespace bw
