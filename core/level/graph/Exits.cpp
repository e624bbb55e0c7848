#include "core/level/graph/Exits.h"

#include "core/level/Leap.h"

#include <algorithm>
#include <map>

namespace bw {
namespace {

constexpr int ScanDirections = 16;
/// For each region that can be jumped, climbed or swum to.
constexpr std::size_t MostTargets = 5;
constexpr std::size_t MostLooks = 30;
/// A jump is looked for as far as it carries to a floor this many heights lower.
constexpr double DeepestJump = 2;
constexpr int MostScanCells = 128;
constexpr int SwimCells = 6;
/// A pad is also tried with steering, from this many of the ways into it.
constexpr int SteeredEntries = 2;

/// Whether the floor of a node ends on that side.
bool endsTowards(const FloorNode& node, const Vec2& direction)
{
    constexpr double Least = 0.35;
    return (direction.x > Least && !node.leads(0)) || (direction.y > Least && !node.leads(2)) ||
           (direction.x < -Least && !node.leads(4)) || (direction.y < -Least && !node.leads(6));
}

class ExitFinder {
public:
    ExitFinder(const std::shared_ptr<const World>& world, const FloorGraph& floor, Index region);

    Exits finished();

private:
    struct Target {
        Attempt attempt;
        /// The lower, the likelier.
        double effort;
    };

    void walkOff(const Spot& from);
    bool repeatsItsNeighbour(const Spot& from, std::size_t way) const;
    Outcome explore(const Attempt& attempt);
    void steerFromPad(Attempt attempt);
    void scanForJumps(const Spot& from, const Vec2& direction);
    void scanForSwims(const Spot& from);
    void scanForClimbs(const Spot& from);
    void tryLinks();
    FloorGraph::Column columnAlong(const Spot& from, const Vec2& direction, int cells);
    void offer(const Attempt& attempt, double effort);
    bool inSight(const Attempt& attempt) const;
    void keepLikeliest(std::vector<Target>& targets);

    const World& m_world;
    const Player& m_player;
    const FloorGraph& m_floor;
    Walker m_walker;
    NearMissFinder m_misses;
    std::vector<Spot> m_spots;
    std::vector<WorldFacet> m_ladders;
    std::map<std::pair<Index, Move>, std::vector<Target>> m_targets;
    double m_runSpeed;
    double m_longestJump;
    int m_steered = 0;
    Exits m_found;
};

ExitFinder::ExitFinder(const std::shared_ptr<const World>& world, const FloorGraph& floor,
                       Index region)
    : m_world(*world), m_player(world->player()), m_floor(floor), m_walker(world),
      m_misses(*world, floor), m_runSpeed(runSpeedOf(m_player)),
      m_longestJump(leapReach(m_player, m_runSpeed, -DeepestJump * m_player.height))
{
    for (const Index index : floor.region(region).nodes)
        m_spots.push_back({&floor.tileOf(region), index});
    m_found.reach = floor.region(region).bounds;
    if (m_world.rules().climb)
        m_world.addFacetsOf(Role::Ladder, grown(m_found.reach, Vec3(m_player.height)), m_ladders);
}

Exits ExitFinder::finished()
{
    const bool jumps = m_world.rules().jump && m_player.jump > 0;
    // Only such a player gets onto something that they can also walk under.
    const bool jumpsOverhead = m_player.jump > m_player.heightWhen(m_world.rules().crouch);
    for (const Spot& from : m_spots) {
        const FloorNode& node = from.node();
        const bool sampled = from.cell().x % 3 == 0 && from.cell().z % 3 == 0;
        if (node.onRim())
            walkOff(from);
        if (node.wet && (node.onRim() || sampled))
            scanForSwims(from);
        for (int way = 0; jumps && !node.wet && (node.onRim() || (jumpsOverhead && sampled)) &&
                          way < ScanDirections;
             ++way)
            if (const Vec2 direction = compassPoint(way, ScanDirections);
                endsTowards(node, direction) || !node.onRim())
                scanForJumps(from, direction);
        if (!m_ladders.empty())
            scanForClimbs(from);
    }
    tryLinks();
    for (auto& [key, targets] : m_targets)
        keepLikeliest(targets);
    std::ranges::stable_sort(m_found.ways, {},
                             [](const Exit& exit) { return exit.attempt.from.index; });
    m_found.reach = grown(m_found.reach, Vec3(Lattice::MarginCells * m_player.radius));
    return std::move(m_found);
}

/// Along a straight edge, every second node is enough.
bool ExitFinder::repeatsItsNeighbour(const Spot& from, std::size_t way) const
{
    const auto alike = [&](std::size_t side) {
        const Spot next = m_floor.along(from, side);
        return next && !next.node().leads(way) &&
               glm::distance(next.node().offset, from.node().offset) < 1e-3;
    };
    return (from.cell().x + from.cell().z) % 2 != 0 && alike(way + 2) && alike(way + 6);
}

void ExitFinder::walkOff(const Spot& from)
{
    const FloorNode& node = from.node();
    for (std::size_t way = 0; way < 8; way += 2) {
        if (node.leads(way) || repeatsItsNeighbour(from, way) ||
            explore({.from = from, .aim = compassPoint(static_cast<int>(way), 8)}).end !=
                Outcome::End::Blocked)
            continue;
        const std::size_t before = m_found.nearMisses.size();
        for (const std::size_t side : {way, way + 1, way + 7})
            if (!node.leads(side) && m_found.nearMisses.size() == before)
                m_misses.probe(from, compassPoint(static_cast<int>(side), 8), m_found.nearMisses,
                               m_found.reach);
    }
}

Outcome ExitFinder::explore(const Attempt& attempt)
{
    Outcome outcome = perform(attempt, m_floor, m_walker);
    for (const Vec3& feet : outcome.trace)
        m_found.reach.add(feet);
    const bool steered = attempt.steer != Vec2(0);
    if (outcome.end == Outcome::End::FellOut && !steered)
        m_found.leaks.push_back(outcome.brink);
    m_found.deadly = m_found.deadly || outcome.end == Outcome::End::Died;
    const bool tooDeep =
        !m_world.rules().anyMove() && outcome.depth > DeepestDrop * m_player.height;
    if (outcome.end == Outcome::End::Arrived && !tooDeep &&
        (outcome.move != Move::Walk || !outcome.to.sharesRegion(attempt.from)))
        m_found.ways.push_back({attempt, outcome.to, outcome.move, outcome.seconds, outcome.awkward,
                                outcome.brink, Exit::Verdict::Holds});
    if (outcome.move == Move::Pad && !steered) {
        const auto entry = m_steered++;
        if (entry % 4 == 0 && entry < 4 * SteeredEntries)
            steerFromPad(attempt);
    }
    return outcome;
}

void ExitFinder::steerFromPad(Attempt attempt)
{
    for (int way = 0; way < 8; ++way) {
        for (const double strength : {0.4, 1.0}) {
            attempt.steer = compassPoint(way, 8) * strength;
            explore(attempt);
        }
    }
}

FloorGraph::Column ExitFinder::columnAlong(const Spot& from, const Vec2& direction, int cells)
{
    const Vec2 way = direction * static_cast<double>(cells);
    return m_floor.columnAt(from.cell() + Cell{static_cast<int>(std::lround(way.x)),
                                               static_cast<int>(std::lround(way.y))},
                            from.tile);
}

/// A way into a wall may lie lower than the ray that met it.
double rangeUpTo(double wall, double radius)
{
    return wall + (wall > 2.5 * radius ? 2 * radius : 0);
}

void ExitFinder::scanForJumps(const Spot& from, const Vec2& direction)
{
    const Vec3 feet = from.feet();
    const double radius = m_player.radius;
    const double longest = glm::min(m_longestJump + 2 * radius, MostScanCells * radius);
    const double over = from.node().low
                            ? radius
                            : glm::min(m_player.jump + radius, m_player.jump + m_player.height / 2);
    const auto wall = m_world.firstSolid(feet + Upward * over, onLevel(direction), longest);
    const double range = wall ? rangeUpTo(wall->distance, radius) : longest;
    m_found.reach.add(feet + onLevel(direction) * range);
    bool crossed = false;
    int empty = 0;
    for (int cells = 1; cells * radius <= range; ++cells) {
        FloorGraph::Column column = columnAlong(from, direction, cells);
        empty += column.first == column.end ? 1 : 0;
        bool continues = false;
        for (; column.first < column.end; ++column.first) {
            const Spot to{column.tile, column.first};
            const double rise = to.node().height + to.node().footing - feet.y;
            const bool level = std::abs(rise) <= m_player.step;
            continues = continues || level;
            if (rise > m_player.jump + radius / 2 || to.node().afloat || (level && !crossed) ||
                (rise < 0 && cells < 3) || !endsTowards(to.node(), -direction))
                continue;
            const double width = glm::length(inPlan(to.feet() - feet));
            const double reach = leapReach(m_player, m_runSpeed, glm::min(rise, m_player.jump));
            if (width < reach + 2 * radius)
                offer({.from = from, .move = Move::Jump, .target = to},
                      width / reach + (rise > m_player.jump + 1e-3 ? 1 : 0));
        }
        crossed = crossed || !continues;
        // A fence with no top to stand on, and nothing behind it.
        if (cells == 4 && empty == 4 && !wall && m_world.rules().leak &&
            std::abs(direction.x * direction.y) < 0.1 &&
            m_world.firstSolid(feet + Upward * (m_player.step + 1e-3), onLevel(direction),
                               2 * radius))
            explore({.from = from, .move = Move::Jump, .aim = direction});
    }
}

void ExitFinder::scanForSwims(const Spot& from)
{
    const Vec3 feet = from.feet();
    m_found.reach.add(grown({feet, feet}, Vec3(SwimCells * m_player.radius)));
    for (int way = 0; way < 8; ++way) {
        const Vec2 direction = compassPoint(way, 8);
        const int last = endsTowards(from.node(), direction) ? SwimCells : 0;
        for (int cells = way == 0 ? 0 : 1; cells <= last; ++cells) {
            for (auto column = columnAlong(from, direction, cells); column.first < column.end;
                 ++column.first) {
                const Spot to{column.tile, column.first};
                const Vec3 left = to.feet() - feet;
                if (!to.sharesRegion(from) &&
                    (cells == 0 || to.node().onRim() || to.node().wet != from.node().wet ||
                     to.node().afloat != from.node().afloat) &&
                    (to.node().wet || (left.y < waterJumpOf(m_player) + m_player.radius &&
                                       left.y > -m_player.radius)))
                    offer({.from = from, .move = Move::Swim, .target = to}, glm::length(left));
            }
        }
    }
}

void ExitFinder::scanForClimbs(const Spot& from)
{
    const Vec3 feet = from.feet();
    const Capsule body{feet, m_player.radius, m_player.height};
    const WorldFacet* ladder = nullptr;
    double nearest = 1.8 * m_player.radius;
    for (const WorldFacet& facet : m_ladders) {
        const Approach approach = approachOf(facet, body);
        // Of its faces, the one that the body stands in front of.
        const Vec2 way = unitOrZero(inPlan(approach.onFacet - approach.onAxis));
        if (approach.distance < nearest && facet.bounds.max.y > feet.y + m_player.step &&
            std::abs(glm::dot(way, inPlan(facet.normal))) > 0.6) {
            nearest = approach.distance;
            ladder = &facet;
        }
    }
    if (ladder == nullptr)
        return;
    const double side = glm::dot(feet - ladder->corners[0], ladder->normal) < 0 ? 1 : -1;
    const Vec2 aim = unitOrZero(inPlan(ladder->normal)) * side;
    // It may lean, or go on in other pieces.
    Box shaft = grown({feet, feet}, Vec3(2 * m_player.radius));
    for (double top = -Infinity; std::exchange(top, shaft.max.y) < shaft.max.y;) {
        std::vector<WorldFacet> pieces;
        m_world.addFacetsOf(Role::Ladder, grown(shaft, Upward * m_player.radius), pieces);
        for (const WorldFacet& piece : pieces)
            if (const Vec3 highest = std::ranges::max(piece.corners, {},
                                                      [](const Vec3& corner) { return corner.y; });
                highest.y > shaft.max.y)
                shaft.add(Vec3(feet.x, highest.y, feet.z) +
                          onLevel(aim) * glm::dot(inPlan(highest - feet), aim));
    }
    shaft = grown(shaft, Vec3(3 * m_player.radius, m_player.step, 3 * m_player.radius));
    shaft.min.y = feet.y + m_player.step;
    m_found.reach.add(shaft);
    for (const Spot& to : m_floor.spotsIn(shaft))
        if (!to.sharesRegion(from) && !to.node().afloat)
            offer({.from = from, .move = Move::Climb, .target = to, .aim = aim},
                  glm::length(inPlan(to.feet() - feet)) + nearest);
}

void ExitFinder::tryLinks()
{
    constexpr std::size_t Tries = 3;
    const Box near = grown(m_floor.region(m_floor.regionOf(m_spots.front())).bounds,
                           Vec3(m_player.height + m_player.jump));
    for (const LevelLink& link : m_world.links()) {
        if (link.kind == LinkKind::Door || link.broken || !touching(link.bounds, near))
            continue;
        m_found.reach.add(link.bounds);
        std::vector<Spot> spots = m_spots;
        std::ranges::stable_sort(spots, {}, [&](const Spot& spot) {
            return glm::distance(inPlan(spot.feet()), inPlan(link.from));
        });
        for (const Spot& from : std::span(spots).first(glm::min(spots.size(), Tries))) {
            const Vec2 aim = unitOrZero(inPlan(link.from - from.feet()));
            if (link.kind == LinkKind::Lift && m_world.liftAt(from.feet()) == &link)
                explore({.from = from, .move = Move::Lift});
            if (link.isTrigger())
                explore({.from = from, .aim = aim});
            if (link.isTrigger() && m_world.rules().jump &&
                link.from.y > from.feet().y + m_player.step)
                explore({.from = from, .move = Move::Jump, .aim = aim});
        }
    }
    // One that is added later is noticed too.
    if (m_world.rules().link)
        m_found.reach.add(near);
}

void ExitFinder::offer(const Attempt& attempt, double effort)
{
    m_targets[{m_floor.regionOf(attempt.target), attempt.move}].push_back({attempt, effort});
}

/// A cheap test, which spares the walker the jumps into walls.
bool ExitFinder::inSight(const Attempt& attempt) const
{
    if (attempt.move != Move::Jump)
        return true;
    const Vec3 to = attempt.target.feet() + Upward * (1.5 * m_player.radius);
    Vec3 from = attempt.from.feet() + Upward * m_player.radius;
    const auto ceiling = m_world.firstSolid(from, Upward, m_player.jump + m_player.height);
    from.y +=
        ceiling ? glm::min(m_player.jump, ceiling->distance - m_player.radius) : m_player.jump;
    return !m_world.firstSolid(from, glm::normalize(to - from), glm::distance(from, to));
}

void ExitFinder::keepLikeliest(std::vector<Target>& targets)
{
    std::ranges::stable_sort(targets, {}, &Target::effort);
    std::vector<Attempt> kept;
    std::size_t looks = 0;
    for (const Target& target : targets) {
        const Attempt& attempt = target.attempt;
        const auto alike = [&](const Attempt& other) {
            return glm::distance(other.from.feet(), attempt.from.feet()) +
                       glm::distance(other.target.feet(), attempt.target.feet()) <
                   (attempt.move == Move::Climb ? 1.5 : 3.5) * m_player.radius;
        };
        if (kept.size() == MostTargets || looks == MostLooks)
            break;
        if (std::ranges::any_of(kept, alike))
            continue;
        ++looks;
        if (!inSight(attempt))
            continue;
        kept.push_back(attempt);
        const Vec3 way = attempt.target.feet() - attempt.from.feet();
        const double across = glm::length(inPlan(way)) / m_player.speed;
        const double seconds =
            attempt.move == Move::Jump
                ? glm::max(across,
                           std::sqrt(2 * m_player.jump / Gravity) +
                               std::sqrt(2 * glm::max(m_player.jump - way.y, 0.0) / Gravity))
                : across + std::abs(way.y) / (Walker::ClimbPace * m_player.speed);
        m_found.ways.push_back({attempt, attempt.target, attempt.move, seconds});
    }
}

} // namespace

Exits exitsOf(const std::shared_ptr<const World>& world, const FloorGraph& floor, Index region)
{
    return ExitFinder(world, floor, region).finished();
}

} // namespace bw
