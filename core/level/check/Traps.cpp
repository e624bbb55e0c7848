#include "core/level/check/Traps.h"

#include "core/document/Keys.h"
#include "core/document/Marker.h"
#include "core/level/check/Rooms.h"
#include "core/recipe/Marker.h"

#include <algorithm>
#include <atomic>
#include <set>
#include <tbb/parallel_for.h>

namespace bw {
namespace {

using Successors = std::vector<std::vector<Index>>;

/// For each vertex, the number of its strongly connected component, by Kosaraju's two passes.
std::vector<Index> componentsOf(const Successors& next)
{
    Successors before(next.size());
    std::vector<Index> finished;
    std::vector<bool> seen(next.size());
    std::vector<std::pair<Index, std::size_t>> path;
    for (Index root = 0; root < next.size(); ++root) {
        for (const Index to : next[root])
            before[to].push_back(root);
        if (!seen[root])
            path.emplace_back(root, 0);
        for (seen[root] = true; !path.empty();) {
            const auto [at, tried] = path.back();
            ++path.back().second;
            if (tried == next[at].size()) {
                finished.push_back(at);
                path.pop_back();
            } else if (const Index to = next[at][tried]; !seen[to]) {
                seen[to] = true;
                path.emplace_back(to, 0);
            }
        }
    }
    std::vector<Index> components(next.size(), NoIndex);
    Index count = 0;
    for (auto root = finished.rbegin(); root != finished.rend(); ++root) {
        if (components[*root] != NoIndex)
            continue;
        components[*root] = count;
        for (std::vector<Index> pending{*root}; !pending.empty();) {
            const Index at = pending.back();
            pending.pop_back();
            for (const Index from : before[at])
                if (std::exchange(components[from], glm::min(components[from], count)) == NoIndex)
                    pending.push_back(from);
        }
        ++count;
    }
    return components;
}

class TrapFinder {
public:
    TrapFinder(const Survey& survey, const Progress& progress);

    std::vector<Problem> traps();

private:
    using Way = std::pair<Index, Index>;

    std::vector<std::vector<Index>> sinks();
    bool isMeant(std::span<const Index> sink) const;
    std::vector<Way> waysOut(std::span<const Index> sink) const;
    std::optional<Way> struggle(std::span<const Index> sink) const;
    std::vector<Brink> waysInto(Index component) const;

    const Survey& m_survey;
    const FloorGraph& m_floor;
    const Progress& m_progress;
    Successors m_next;
    std::vector<Index> m_components;
    /// By region: a player is meant to be there, or to die there.
    std::vector<bool> m_meant;
    double m_largest = 0;
};

TrapFinder::TrapFinder(const Survey& survey, const Progress& progress)
    : m_survey(survey), m_floor(survey.floor()), m_progress(progress),
      m_next(m_floor.regionCount()), m_meant(m_floor.regionCount())
{
    for (Index region = 0; region < m_floor.regionCount(); ++region) {
        if (!survey.visited()[region])
            continue;
        for (const Spot& to : survey.walksFrom(region))
            m_next[region].push_back(m_floor.regionOf(to));
        const Exits& exits = survey.exitsFrom(region);
        for (const Exit& exit : exits.ways)
            if (std::atomic_ref(exit.verdict) == Exit::Verdict::Holds)
                m_next[region].push_back(m_floor.regionOf(exit.to));
        // A leak has a row of its own.
        m_meant[region] = exits.deadly || (survey.world().rules().leak && !exits.leaks.empty());
    }
    for (const Survey::Start& start : survey.starts())
        if (start.spot)
            m_meant[m_floor.regionOf(start.spot)] = true;
    if (survey.start() && survey.start()->spot)
        m_meant[m_floor.regionOf(survey.start()->spot)] = true;
    for (const PlacedEntity& placed : survey.index().entities())
        if (const Marker* marker = survey.index().scene().entity(placed.id).marker();
            marker != nullptr && placed.shown &&
            marker->properties[ClassKey] == "trigger_changelevel")
            for (const Spot& spot :
                 m_floor.spotsIn(grown(placed.placed.bounds(), Vec3(survey.player().height))))
                m_meant[m_floor.regionOf(spot)] = true;
}

/// The sets of regions that lead to each other and, as far as is known, to nothing else.
std::vector<std::vector<Index>> TrapFinder::sinks()
{
    m_components = componentsOf(m_next);
    std::vector<std::vector<Index>> members(m_next.size());
    std::vector<bool> leaves(m_next.size());
    for (Index region = 0; region < m_next.size(); ++region) {
        if (m_survey.visited()[region])
            members[m_components[region]].push_back(region);
        for (const Index to : m_next[region])
            leaves[m_components[region]] =
                leaves[m_components[region]] || m_components[to] != m_components[region];
    }
    m_largest = 0;
    for (const std::vector<Index>& component : members)
        m_largest = glm::max(m_largest, m_survey.areaOf(component));
    std::erase_if(members, [&](const std::vector<Index>& component) {
        return component.empty() || leaves[m_components[component.front()]] || isMeant(component);
    });
    return members;
}

bool TrapFinder::isMeant(std::span<const Index> sink) const
{
    return m_survey.areaOf(sink) == m_largest ||
           std::ranges::any_of(sink, [this](Index region) { return m_meant[region]; });
}

std::vector<TrapFinder::Way> TrapFinder::waysOut(std::span<const Index> sink) const
{
    std::vector<Way> ways;
    std::set<Index> known{m_components[sink.front()]};
    for (const Index region : sink) {
        for (const Exit& exit : m_survey.exitsFrom(region).ways) {
            const Index to = m_floor.regionOf(exit.to);
            if (!known.contains(m_components[to]) && !m_progress.cancelled() &&
                m_survey.holds(exit)) {
                known.insert(m_components[to]);
                ways.emplace_back(region, to);
            }
        }
    }
    return ways;
}

/// What a trapped player does: runs and jumps every way, from all along the rim.
std::optional<TrapFinder::Way> TrapFinder::struggle(std::span<const Index> sink) const
{
    constexpr std::size_t MostPlaces = 16;
    constexpr int Directions = 16;
    std::vector<Spot> rim;
    for (const Index region : sink)
        for (const Index index : m_floor.region(region).nodes)
            if (m_floor.tileOf(region).nodes[index].onRim())
                rim.push_back({&m_floor.tileOf(region), index});
    Walker walker(m_survey.sharedWorld());
    for (std::size_t at = 0; at < rim.size() && !m_progress.cancelled();
         at += rim.size() / MostPlaces + 1) {
        for (int way = 0; way < (m_survey.world().rules().jump ? 2 : 1) * Directions; ++way) {
            const Outcome outcome = perform({.from = rim[at],
                                             .move = way < Directions ? Move::Drop : Move::Jump,
                                             .aim = compassPoint(way, Directions)},
                                            m_floor, walker);
            const Index to =
                outcome.end == Outcome::End::Arrived ? m_floor.regionOf(outcome.to) : NoIndex;
            if (to != NoIndex && m_components[to] != m_components[sink.front()] &&
                m_survey.visited()[to])
                return Way(m_floor.regionOf(rim[at]), to);
        }
    }
    return std::nullopt;
}

std::vector<Brink> TrapFinder::waysInto(Index component) const
{
    std::vector<Brink> brinks;
    for (Index region = 0; region < m_next.size(); ++region)
        if (m_survey.visited()[region] && m_components[region] != component)
            for (const Exit& exit : m_survey.exitsFrom(region).ways)
                if (exit.move == Move::Drop && m_components[m_floor.regionOf(exit.to)] == component)
                    brinks.push_back(exit.brink);
    return brinks;
}

/// Most jumps are untried, so only those are tried that would lead out of what looks like a trap.
std::vector<Problem> TrapFinder::traps()
{
    std::set<std::vector<Index>> closed;
    std::vector<std::vector<Index>> found;
    for (bool opened = true; opened && !m_progress.cancelled();) {
        found = sinks();
        std::vector<std::vector<Way>> ways(found.size());
        tbb::parallel_for(std::size_t{0}, found.size(), [&](std::size_t at) {
            if (closed.contains(found[at]))
                return;
            ways[at] = waysOut(found[at]);
            if (const auto way = ways[at].empty() ? struggle(found[at]) : std::nullopt)
                ways[at] = {*way};
        });
        opened = false;
        for (std::size_t at = 0; at < found.size(); ++at) {
            for (const auto& [from, to] : ways[at])
                m_next[from].push_back(to);
            if (ways[at].empty())
                closed.insert(found[at]);
            opened = opened || !ways[at].empty();
        }
    }
    std::vector<Problem> problems;
    for (const std::vector<Index>& sink : found) {
        problems.push_back(problemOver(m_survey, sink, ProblemKind::Trap));
        problems.back().brinks = waysInto(m_components[sink.front()]);
    }
    return problems;
}

} // namespace

std::vector<Problem> trapsIn(const Survey& survey, const Progress& progress)
{
    return TrapFinder(survey, progress).traps();
}

} // namespace bw
