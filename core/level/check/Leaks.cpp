#include "core/level/check/Leaks.h"

#include "core/ops/editing/UnionFind.h"

#include <algorithm>
#include <map>

namespace bw {
namespace {

/// Brinks in neighbouring cubes of this many radii are one edge.
constexpr double BrinksApart = 4;

Problem leakAlong(std::vector<Brink> brinks, const Player& player)
{
    Problem leak{.kind = ProblemKind::Leak};
    Vec3 middle(0);
    std::map<std::array<std::int64_t, 3>, int> cells;
    for (const Brink& brink : brinks) {
        middle += brink.at / static_cast<double>(brinks.size());
        const Vec3 cell = brink.at / (2 * player.radius);
        if (cells[{std::llround(cell.x), std::llround(cell.y), std::llround(cell.z)}]++ == 0)
            leak.extent.push_back(brink.at);
    }
    const Brink& central = *std::ranges::min_element(
        brinks, {}, [&](const Brink& brink) { return glm::distance(brink.at, middle); });
    leak.at = central.at;
    leak.seenFrom = Upward * player.height - onLevel(central.outward);
    if (central.floor != EntityId::None)
        leak.entities = {central.floor};
    leak.measure = static_cast<double>(cells.size()) * 2 * player.radius;
    leak.brinks = std::move(brinks);
    return leak;
}

/// By region: a start that stands on its island, unless that is the largest. One that has been put
/// on top of a wall is the cause of all the leaks there.
std::vector<EntityId> startsAside(const Survey& survey)
{
    std::vector<EntityId> starts(survey.floor().regionCount(), EntityId::None);
    for (const Survey::Start& start : survey.starts())
        if (start.spot)
            starts[survey.floor().regionOf(start.spot)] = start.marker;
    for (const std::vector<Index>& island : survey.islands()) {
        EntityId found = EntityId::None;
        for (const Index region : island)
            found = found == EntityId::None ? starts[region] : found;
        for (const Index region : island)
            starts[region] = &island == &survey.islands().front() ? EntityId::None : found;
    }
    return starts;
}

} // namespace

std::vector<Problem> leaksIn(const Survey& survey)
{
    std::vector<Brink> brinks;
    std::vector<Index> regions;
    for (Index region = 0; region < survey.floor().regionCount(); ++region) {
        if (survey.visited()[region])
            std::ranges::copy(survey.exitsFrom(region).leaks, std::back_inserter(brinks));
        regions.resize(brinks.size(), region);
    }

    using Cube = std::array<std::int64_t, 3>;
    std::map<Cube, Index> cubes;
    UnionFind edges(static_cast<Index>(brinks.size()));
    for (Index at = 0; at < brinks.size(); ++at) {
        const Vec3 cube = brinks[at].at / (BrinksApart * survey.player().radius);
        edges.join(
            at,
            cubes
                .emplace(Cube{std::llround(cube.x), std::llround(cube.y), std::llround(cube.z)}, at)
                .first->second);
    }
    for (const auto& [cube, first] : cubes)
        for (int side = 0; side < 27; ++side)
            if (const auto next = cubes.find(
                    {cube[0] + side % 3 - 1, cube[1] + side / 3 % 3 - 1, cube[2] + side / 9 - 1});
                next != cubes.end())
                edges.join(first, next->second);

    std::map<Index, std::vector<Brink>> grouped;
    for (Index at = 0; at < brinks.size(); ++at)
        grouped[edges.leaderOf(at)].push_back(brinks[at]);
    std::vector<Problem> leaks;
    leaks.reserve(grouped.size());
    const std::vector<EntityId> starts = startsAside(survey);
    for (auto& [leader, edge] : grouped) {
        leaks.push_back(leakAlong(std::move(edge), survey.player()));
        if (const EntityId start = starts[regions[leader]]; start != EntityId::None)
            leaks.back().entities.push_back(start);
    }
    return leaks;
}

} // namespace bw
