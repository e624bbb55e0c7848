#pragma once

#include "core/base/Progress.h"
#include "core/base/Result.h"
#include "core/math/Vectors.h"

#include <memory>
#include <optional>
#include <vector>

namespace bw {

class SceneIndex;
class Survey;
struct Findings;
struct FloorPicture;
struct Route;
struct SightField;
struct SightLine;
struct Territories;

struct PathEnds {
    Vec3 from;
    Vec3 to;

    bool operator==(const PathEnds&) const = default;
};

/// What is to be worked out besides the problems.
struct LevelQuestions {
    static constexpr std::size_t SightLinesListed = 5;

    bool floor = false;
    bool teams = false;
    bool sightLines = false;
    std::optional<PathEnds> path;
    /// The feet of the one who looks.
    std::optional<Vec3> sight;

    bool operator==(const LevelQuestions&) const = default;
};

/// The check of one state of the level. An answer is null unless it was asked for.
struct LevelReport {
    std::shared_ptr<const Survey> survey;
    std::shared_ptr<const Findings> findings;

    LevelQuestions asked;
    /// By team if they were asked for, and else by what is reached.
    std::shared_ptr<const FloorPicture> floor;
    std::shared_ptr<const Territories> teams;
    std::shared_ptr<const std::vector<SightLine>> sightLines;
    /// Also null if there is no way.
    std::shared_ptr<const Route> path;
    std::shared_ptr<const SightField> sight;
};

/// Takes over from `report` all that still holds. For any thread.
Result<LevelReport> reportOn(const std::shared_ptr<const SceneIndex>& index, LevelReport report,
                             const LevelQuestions& questions, Progress& progress);

} // namespace bw
