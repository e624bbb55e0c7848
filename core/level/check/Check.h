#pragma once

#include "core/level/check/Overlaps.h"
#include "core/level/graph/Route.h"

namespace bw {

/// All that the check has to say of a level.
struct Findings {
    /// By kind.
    std::vector<Problem> problems;
    /// Those that are intended.
    std::vector<Problem> accepted;
    /// For each of the scene's timed routes.
    std::vector<std::optional<Route>> routes;
    /// Seen or not, for the next check to take over.
    Overlaps overlaps;
};

/// `earlier` is of the survey that this one took over from. Incomplete if it is cancelled.
[[nodiscard]] Findings checkLevel(const Survey& survey, const Findings* earlier,
                                  const Progress& progress);

/// The record by which a problem is known again as the level changes.
[[nodiscard]] AcceptedProblem recordOf(const Problem& problem, const Scene& scene);
[[nodiscard]] bool isRecordOf(const AcceptedProblem& record, const Problem& problem,
                              const Scene& scene);

/// Where an end of a timed route is now.
[[nodiscard]] Vec3 placeOf(const TimedRoute::End& end, const Scene& scene);

} // namespace bw
