#include "core/level/check/Blockages.h"

#include "core/level/check/Rooms.h"

#include <algorithm>
#include <set>

namespace bw {
namespace {

/// How far beyond its limit a problem is, as a ratio.
double excessOf(const Problem& problem, const Player& player)
{
    switch (problem.kind) {
    case ProblemKind::Step:
        return (problem.measure + player.radius) / (player.step + player.radius);
    case ProblemKind::Slope:
        return (problem.measure + 45) / (player.slope + 45);
    case ProblemKind::Narrow:
        return 2 * player.radius / problem.measure;
    default:
        return player.height / problem.measure;
    }
}

class BlockageFinder {
public:
    BlockageFinder(const Survey& survey, std::span<const Goal> missed, const Progress& progress);

    Blockages finished();

private:
    struct Miss {
        const NearMiss* miss;
        Index from;
        Index to;
        double excess;
    };

    void openOneWayStarts();
    void openNearMisses();
    void openSealedRooms();
    void addMissesFrom(Index region, std::vector<Miss>& into) const;
    bool leadsSomewhere(Index region, std::set<Index>& deadEnds);
    const Miss& middleOf(const Miss& one, std::span<const Miss> row,
                         const std::set<Index>& room) const;
    Index report(const Problem& problem);

    const Survey& m_survey;
    const FloorGraph& m_floor;
    const Progress& m_progress;
    /// The regions that hold a marker.
    std::vector<bool> m_wanted;
    /// What the player would reach if all that has been reported were mended.
    std::vector<bool> m_open;
    Blockages m_found;
};

BlockageFinder::BlockageFinder(const Survey& survey, std::span<const Goal> missed,
                               const Progress& progress)
    : m_survey(survey), m_floor(survey.floor()), m_progress(progress),
      m_wanted(m_floor.regionCount()), m_open(survey.reached())
{
    for (const Goal& goal : missed)
        for (const Index region : goal.regions)
            m_wanted[region] = true;
    for (const bool reached : m_open)
        m_found.causes.push_back(reached ? Blockages::Served : NoIndex);
}

Blockages BlockageFinder::finished()
{
    if (m_survey.world().rules().any())
        openOneWayStarts();
    openNearMisses();
    if (m_survey.world().rules().sealed && m_survey.start() && m_survey.start()->spot)
        openSealedRooms();
    return std::move(m_found);
}

/// Nobody needs to get back into a spawn that leads out into the level.
void BlockageFinder::openOneWayStarts()
{
    const auto leadsOut = [&](Index region) {
        const auto isOpen = [&](const Spot& to) { return m_open[m_floor.regionOf(to)]; };
        return std::ranges::any_of(m_survey.walksFrom(region), isOpen) ||
               std::ranges::any_of(m_survey.exitsFrom(region).ways, [&](const Exit& exit) {
                   return isOpen(exit.to) && m_survey.holds(exit);
               });
    };
    for (const Survey::Start& start : m_survey.starts()) {
        if (!start.spot || m_open[m_floor.regionOf(start.spot)])
            continue;
        std::vector<bool> marks = m_open;
        const auto own = m_survey.spread({m_floor.regionOf(start.spot)}, marks, m_progress);
        if (std::ranges::none_of(own, leadsOut))
            continue;
        m_open = std::move(marks);
        for (const Index region : own)
            m_found.causes[region] = Blockages::Served;
    }
}

void BlockageFinder::addMissesFrom(Index region, std::vector<Miss>& into) const
{
    for (const NearMiss& miss : m_survey.exitsFrom(region).nearMisses)
        into.push_back({&miss, region, m_floor.regionOf(miss.to),
                        std::round(excessOf(miss.problem, m_survey.player()) * 1000)});
}

void BlockageFinder::openNearMisses()
{
    std::vector<Miss> all;
    for (Index region = 0; region < m_open.size(); ++region)
        if (m_open[region])
            addMissesFrom(region, all);
    std::set<Index> deadEnds;
    for (std::size_t done = 0; done < all.size() && !m_progress.cancelled();) {
        std::vector<Miss> frontier(
            all.begin() + static_cast<std::ptrdiff_t>(std::exchange(done, all.size())), all.end());
        std::erase_if(frontier, [&](const Miss& one) { return m_open[one.to]; });
        std::ranges::stable_sort(frontier, {}, &Miss::excess);
        for (const Miss& one : frontier) {
            if (m_open[one.to] || deadEnds.contains(one.to) || !leadsSomewhere(one.to, deadEnds))
                continue;
            const auto room = m_survey.spread({one.to}, m_open, m_progress);
            const Index cause =
                report(middleOf(one, frontier, {room.begin(), room.end()}).miss->problem);
            for (const Index region : room) {
                m_found.causes[region] = cause;
                addMissesFrom(region, all);
            }
        }
    }
    for (const Miss& one : all)
        if (one.miss->doorway)
            report(one.miss->problem);
}

/// Whether there is a room or a marker beyond, even behind further near misses.
bool BlockageFinder::leadsSomewhere(Index region, std::set<Index>& deadEnds)
{
    std::vector<Index> marked;
    bool found = false;
    for (std::vector<Index> pending{region}; !pending.empty() && !found;) {
        const auto room = m_survey.spread({pending.back()}, m_open, m_progress);
        pending.pop_back();
        Index roomy = 0;
        for (const Index part : room) {
            roomy += m_floor.region(part).roomy;
            found = found || m_wanted[part] || roomy >= LeastRoom;
            for (const NearMiss& miss : m_survey.exitsFrom(part).nearMisses)
                pending.push_back(m_floor.regionOf(miss.to));
        }
        marked.insert(marked.end(), room.begin(), room.end());
    }
    for (const Index part : marked)
        m_open[part] = false;
    if (!found)
        deadEnds.insert(marked.begin(), marked.end());
    return found;
}

/// Of the equally mild ways into a room, the one nearest to the middle of them all.
const BlockageFinder::Miss& BlockageFinder::middleOf(const Miss& one, std::span<const Miss> row,
                                                     const std::set<Index>& room) const
{
    std::vector<const Miss*> alike{&one};
    Box round;
    for (const Miss& other : row) {
        if (other.excess == one.excess && room.contains(other.to) && !room.contains(other.from)) {
            alike.push_back(&other);
            round.add(other.miss->problem.at);
        }
    }
    const Vec3 start = m_survey.start() ? m_survey.start()->at : round.centre();
    return **std::ranges::min_element(alike, {}, [&](const Miss* other) {
        const Vec3& at = other->miss->problem.at;
        return glm::distance(at, round.centre()) + glm::distance(at, start) / 2;
    });
}

Index BlockageFinder::report(const Problem& problem)
{
    // One door, or one flight of steps, is one problem.
    const auto repeats = [&](const Problem& known) {
        return known.kind == problem.kind &&
               (glm::distance(known.at, problem.at) < m_survey.player().height ||
                (known.kind == ProblemKind::Step && known.entities == problem.entities));
    };
    const auto number = std::ranges::find_if(m_found.problems, repeats) - m_found.problems.begin();
    if (number == std::ssize(m_found.problems))
        m_found.problems.push_back(problem);
    return static_cast<Index>(number);
}

/// The largest first, which takes in all that a way into it would open.
void BlockageFinder::openSealedRooms()
{
    const RoomJudge judge(m_survey);
    for (const std::vector<Index>& island : m_survey.islands()) {
        if (m_progress.cancelled() ||
            std::ranges::any_of(island, [this](Index region) { return m_open[region]; }) ||
            !judge.isRoom(island))
            continue;
        for (const Index region : m_survey.spread(island, m_open, m_progress))
            m_found.causes[region] = static_cast<Index>(m_found.problems.size());
        m_found.problems.push_back(problemOver(m_survey, island, ProblemKind::Sealed));
    }
}

} // namespace

Blockages blockagesIn(const Survey& survey, std::span<const Goal> missed, const Progress& progress)
{
    return BlockageFinder(survey, missed, progress).finished();
}

} // namespace bw
