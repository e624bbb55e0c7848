#include "viewport/walk/LevelReport.h"

#include "core/level/check/Check.h"
#include "core/level/check/FloorPicture.h"
#include "core/level/check/SightLines.h"
#include "core/level/check/Teams.h"

namespace bw {
namespace {

template <class Value>
std::shared_ptr<const Value> sharedAnswer(Value value)
{
    return std::make_shared<const Value>(std::move(value));
}

} // namespace

Result<LevelReport> reportOn(const std::shared_ptr<const SceneIndex>& index, LevelReport report,
                             const LevelQuestions& questions, Progress& progress)
{
    if (!report.survey || report.survey->index().scene().stamp() != index->scene().stamp()) {
        const auto survey = Survey::of(index, report.survey.get(), progress);
        if (!survey)
            return survey.error();
        report = {*survey, sharedAnswer(checkLevel(**survey, report.findings.get(), progress))};
    }
    const Survey& survey = *report.survey;
    const LevelQuestions before = std::exchange(report.asked, questions);
    if (questions.teams != before.teams)
        report.teams = questions.teams ? sharedAnswer(territoriesOf(survey, progress)) : nullptr;
    if (questions.teams != before.teams || questions.floor != before.floor)
        report.floor = questions.teams || questions.floor
                           ? sharedAnswer(pictureOf(survey, report.teams.get()))
                           : nullptr;
    if (questions.sightLines != before.sightLines)
        report.sightLines = questions.sightLines
                                ? sharedAnswer(longestSightLines(
                                      survey, LevelQuestions::SightLinesListed, progress))
                                : nullptr;
    if (questions.path != before.path) {
        auto route = questions.path
                         ? findRoute(survey, questions.path->from, questions.path->to, progress)
                         : std::nullopt;
        report.path = route ? sharedAnswer(std::move(*route)) : nullptr;
    }
    if (questions.sight != before.sight)
        report.sight = questions.sight
                           ? sharedAnswer(sightFieldFrom(survey, *questions.sight, progress))
                           : nullptr;
    if (progress.cancelled())
        return failure("The check was cancelled.");
    return report;
}

} // namespace bw
