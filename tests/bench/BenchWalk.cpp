#include "core/level/Walker.h"
#include "core/level/check/Check.h"
#include "core/shapes/BoxMesh.h"
#include "tests/bench/Report.h"
#include "tests/bench/Sections.h"

namespace bw {
namespace {

constexpr double PlotSize = 5;

/// A floor with a block, a crate or a kerb on each of `side` by `side` plots round the origin.
Scene plotsScene(int side)
{
    Scene scene;
    const double half = side * PlotSize / 2;
    scene.add({.name = "floor", .mesh = boxMesh({{-half, -1, -half}, {half, 0, half}})});
    for (int x = -side / 2; x < side / 2; ++x) {
        for (int z = -side / 2; z < side / 2; ++z) {
            const Vec3 low(x * PlotSize + 1, 0, z * PlotSize + 1);
            const Vec3 size(2.5, std::array{3.0, 1.0, 0.25}.at(std::abs(x + z) % 3), 2);
            scene.add({.name = text("box %1 %2", x, z), .mesh = boxMesh({low, low + size})});
        }
    }
    return scene;
}

/// For a thousand ticks, on the same round among the same boxes whatever lies beyond them.
double walkingTime(int side)
{
    const auto index = std::make_shared<const SceneIndex>(plotsScene(side));
    constexpr int Thousands = 10;
    return medianOfRuns(9,
                        [&] {
                            Walker walker = *Walker::start(index, Vec3(0));
                            for (int tick = 0; tick < Thousands * 1000; ++tick)
                                walker.tick(
                                    {.direction = {std::cos(tick / 150.0), std::sin(tick / 150.0)},
                                     .jump = tick % 400 == 0});
                        }) /
           Thousands;
}

void benchSurvey(int side)
{
    Scene scene = plotsScene(side);
    const auto index = std::make_shared<const SceneIndex>(scene);
    Progress progress;
    std::shared_ptr<const Survey> survey;
    Findings found;
    const double full = medianOfRuns(3, [&] {
        survey = *Survey::of(index, nullptr, progress);
        found = checkLevel(*survey, nullptr, progress);
    });
    Entity moved = *scene.find("box 0 0");
    moved.transform[3].x += 1;
    scene.replace(moved);
    const auto edited = std::make_shared<const SceneIndex>(scene, index.get());
    const double update = medianOfRuns(9, [&] {
        (void)checkLevel(**Survey::of(edited, survey.get(), progress), &found, progress);
    });
    reportFaster(text("%1 boxes on %2 m square", side * side, side * PlotSize), update, full, 10);
}

} // namespace

void benchWalk()
{
    startTable("A thousand steps of the walker", "among 100 entities");
    reportSlower("among 10,000 entities", walkingTime(100), walkingTime(10), 2);
    startTable("The level check after one box moves", "full rebuild");
    for (const int side : {20, 64})
        benchSurvey(side);
}

} // namespace bw
