#include "core/level/graph/Survey.h"

#include "core/document/Marker.h"
#include "core/level/InPlay.h"
#include "core/ops/editing/UnionFind.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <tbb/parallel_for.h>

namespace bw {
namespace {

constexpr double MostTilesAcross = 5735;

bool playsTheSame(const World& world, const PlacedEntity& entity, const World& other)
{
    const PlacedEntity* twin = other.index().find(entity.id);
    return twin != nullptr && twin->placed.mesh().stamp() == entity.placed.mesh().stamp() &&
           twin->placed.toWorld() == entity.placed.toWorld() &&
           other.roleOf(entity.id) == world.roleOf(entity.id) &&
           blocksSight(other.index(), *twin) == blocksSight(world.index(), entity);
}

/// Round each piece of the level that `other` lacks, or all of them if there is no other.
void addChanges(const World& world, const World* other, std::vector<Box>& into)
{
    for (const PlacedEntity& entity : world.index().entities())
        if ((world.roleOf(entity.id) != Role::Passable || blocksSight(world.index(), entity)) &&
            (other == nullptr || !playsTheSame(world, entity, *other)))
            into.push_back(entity.placed.bounds());
    for (const LevelLink& link : world.links())
        if (other == nullptr || std::ranges::find(other->links(), link) == other->links().end())
            into.push_back(link.bounds);
}

Result<std::vector<Cell>> tilesTouchedBy(std::span<const Box> boxes, const Lattice& lattice,
                                         const FloorGraph* kept)
{
    std::set<Cell> keys;
    std::size_t count = kept != nullptr ? kept->tiles().size() : 0;
    for (const Box& box : boxes) {
        const auto [first, last] =
            lattice.tilesIn(grown(box, Vec3(Lattice::MarginCells * lattice.spacing)));
        for (int x = first.x; x <= last.x; ++x)
            for (int z = first.z; z <= last.z; ++z)
                if (keys.insert({x, z}).second &&
                    (kept == nullptr || kept->tileAt({x, z}) == nullptr) &&
                    ++count > Survey::MostTiles)
                    return failure(
                        "The level covers more than %1 hectares, the most that is checked for a "
                        "player of this radius. Hide a part of it.",
                        std::round(Survey::MostTiles * lattice.tileSize() * lattice.tileSize() /
                                   1e4));
    }
    return std::vector(keys.begin(), keys.end());
}

/// `keys` ascend.
bool touchesAnyTile(const Box& box, const Lattice& lattice, std::span<const Cell> keys)
{
    const auto [first, last] = lattice.tilesIn(box);
    for (auto key = std::ranges::lower_bound(keys, first); key != keys.end() && key->x <= last.x;
         ++key)
        if (key->z >= first.z && key->z <= last.z)
            return true;
    return false;
}

/// On all cores. The survey keeps them.
void findExitsOfAll(const Survey& survey, std::span<const Index> regions, const Progress& progress)
{
    tbb::parallel_for(std::size_t{0}, regions.size(), [&](std::size_t at) {
        if (!progress.cancelled())
            static_cast<void>(survey.exitsFrom(regions[at]));
    });
}

/// Those of the regions that are not marked, and into which one of the exits holds.
std::vector<Index> reachedByAny(const Survey& survey,
                                const std::map<Index, std::vector<const Exit*>>& exits,
                                const std::vector<bool>& marks, const Progress& progress)
{
    const std::vector<std::pair<Index, std::vector<const Exit*>>> tries(exits.begin(), exits.end());
    std::vector<Index> regions(tries.size(), NoIndex);
    tbb::parallel_for(std::size_t{0}, tries.size(), [&](std::size_t at) {
        if (!marks[tries[at].first] && std::ranges::any_of(tries[at].second, [&](const Exit* exit) {
                return !progress.cancelled() && survey.holds(*exit);
            }))
            regions[at] = tries[at].first;
    });
    std::erase(regions, NoIndex);
    return regions;
}

bool startsPlayers(const Scene& scene, const Entity& entity)
{
    return entity.marker() != nullptr && entity.marker()->kind == MarkerKind::Start &&
           inPlay(scene, entity);
}

} // namespace

struct Survey::Ways {
    std::vector<Spot> walks;
    std::once_flag once;
    std::atomic_bool known = false;
    Exits exits;
};

const Entity* playerStartOf(const Scene& scene)
{
    for (const Entity* entity : scene.entities())
        if (startsPlayers(scene, *entity))
            return entity;
    return nullptr;
}

Result<std::shared_ptr<const Survey>> Survey::of(std::shared_ptr<const SceneIndex> index,
                                                 const Survey* previous, Progress& progress)
{
    const Box bounds = index->bounds();
    auto world = std::make_shared<const World>(std::move(index));
    const Lattice lattice = Lattice::round(bounds, world->player());
    if (const double widest = MostTilesAcross * lattice.tileSize();
        !bounds.empty() && largestMagnitude(bounds.size()) > widest)
        return failure("The level is more than %1 km across, the most that is checked for a player "
                       "of this radius. Hide what lies far out.",
                       std::floor(widest / 100) / 10);
    if (previous != nullptr &&
        (previous->m_floor.lattice() != lattice || previous->player() != world->player() ||
         previous->world().rules() != world->rules()))
        previous = nullptr;

    std::vector<Box> changes;
    addChanges(*world, previous != nullptr ? &previous->world() : nullptr, changes);
    if (previous != nullptr)
        addChanges(previous->world(), world.get(), changes);
    const FloorGraph* kept = previous != nullptr ? &previous->m_floor : nullptr;
    const auto keys = tilesTouchedBy(changes, lattice, kept);
    if (!keys)
        return keys.error();

    auto survey =
        std::make_shared<Survey>(world, FloorGraph(*world, lattice, kept, *keys, progress));
    if (progress.cancelled())
        return failure("The check was cancelled.");
    survey->m_tilesBuilt = keys->size();
    survey->m_changes = std::move(changes);
    survey->findWalks(previous, *keys);
    survey->findIslands();
    survey->findStart();

    const FloorGraph& floor = survey->m_floor;
    survey->m_reached.resize(floor.regionCount());
    if (const auto& start = survey->m_start; start && start->spot)
        survey->spread({floor.regionOf(start->spot)}, survey->m_reached, progress);
    survey->m_visited = survey->m_reached;
    for (const Start& start : survey->m_starts)
        if (start.spot)
            survey->spread({floor.regionOf(start.spot)}, survey->m_visited, progress);
    if (progress.cancelled())
        return failure("The check was cancelled.");
    return std::shared_ptr<const Survey>(std::move(survey));
}

void Survey::findWalks(const Survey* previous, std::span<const Cell> rebuilt)
{
    const Lattice& lattice = m_floor.lattice();
    m_ways.resize(m_floor.regionCount());
    tbb::parallel_for(Index{0}, m_floor.regionCount(), [&](Index region) {
        const Tile& tile = m_floor.tileOf(region);
        const Tile::Region& own = m_floor.region(region);
        if (previous != nullptr &&
            !touchesAnyTile(grown(own.bounds, Vec3(2 * lattice.spacing)), lattice, rebuilt)) {
            const auto& old = previous->m_ways[previous->m_floor.regionOf({&tile, own.nodes[0]})];
            const bool holds = old->known && !touchesAnyTile(old->exits.reach, lattice, rebuilt);
            m_ways[region] = holds ? old : std::make_shared<Ways>();
            if (!holds)
                m_ways[region]->walks = old->walks;
            return;
        }
        m_ways[region] = std::make_shared<Ways>();
        std::vector<Spot>& walks = m_ways[region]->walks;
        for (const Index index : own.nodes)
            for (std::size_t way = 0; way < 8; ++way)
                if (const Spot to = m_floor.along({&tile, index}, way);
                    to && !to.sharesRegion({&tile, index}) &&
                    std::ranges::none_of(walks,
                                         [&](const Spot& known) { return known.sharesRegion(to); }))
                    walks.push_back(to);
    });
}

void Survey::findIslands()
{
    UnionFind groups(m_floor.regionCount());
    for (Index region = 0; region < m_floor.regionCount(); ++region)
        for (const Spot& to : walksFrom(region))
            groups.join(region, m_floor.regionOf(to));
    const std::vector<Index> numbers = groups.numbers();
    std::vector<std::pair<double, std::vector<Index>>> islands;
    for (Index region = 0; region < numbers.size(); ++region) {
        if (numbers[region] == islands.size())
            islands.emplace_back();
        islands[numbers[region]].first -= areaOf({&region, 1});
        islands[numbers[region]].second.push_back(region);
    }
    std::ranges::stable_sort(islands, {}, [](const auto& island) { return island.first; });
    for (auto& island : islands)
        m_islands.push_back(std::move(island.second));
}

double Survey::areaOf(std::span<const Index> regions) const
{
    std::size_t nodes = 0;
    for (const Index region : regions)
        nodes += m_floor.region(region).nodes.size();
    return static_cast<double>(nodes) * m_floor.lattice().spacing * m_floor.lattice().spacing;
}

void Survey::findStart()
{
    const Scene& scene = index().scene();
    for (const Entity* entity : scene.entities())
        if (startsPlayers(scene, *entity))
            for (const Entity& copy : markerCopies(*entity))
                m_starts.push_back(
                    {entity->id, markerPosition(copy), spotFor(markerPosition(copy))});
    if (!m_starts.empty())
        m_start = m_starts.front();
    else if (const Spot ground = groundFloor())
        m_start = {EntityId::None, ground.feet(), ground};
}

/// The lowest of the large floors that is no pit in a larger one.
Spot Survey::groundFloor() const
{
    constexpr double LeastShare = 0.2;
    struct Large {
        Box bounds;
        Spot middle;
        const std::vector<Index>* regions;
    };
    std::vector<Large> large;
    for (const std::vector<Index>& island : m_islands) {
        if (areaOf(island) < LeastShare * areaOf(m_islands.front()))
            break;
        Large one{.regions = &island};
        const Tile::Region* roomiest = nullptr;
        for (const Index region : island) {
            const Tile::Region& part = m_floor.region(region);
            one.bounds.add(part.bounds);
            if (roomiest == nullptr || part.roomy > roomiest->roomy) {
                roomiest = &part;
                one.middle = {&m_floor.tileOf(region), part.nodes[part.nodes.size() / 2]};
            }
        }
        large.push_back(one);
    }
    const auto isPitIn = [&](const Large& one, const Large& other) {
        const Box round = grown(other.bounds, {player().radius, Infinity, player().radius});
        if (!touching(round, {one.bounds.min, one.bounds.min}) ||
            !touching(round, {one.bounds.max, one.bounds.max}))
            return false;
        // A roof is no ground.
        for (auto column = m_floor.columnAt(one.middle.cell()); column.first < column.end;
             ++column.first)
            if (std::ranges::binary_search(*other.regions,
                                           m_floor.regionOf({column.tile, column.first})))
                return false;
        return true;
    };
    const Large* best = nullptr;
    for (const Large& one : large)
        if (best == nullptr ||
            (one.bounds.min.y < best->bounds.min.y - player().radius / 4 && !isPitIn(one, *best)))
            best = &one;
    return best != nullptr ? best->middle : Spot();
}

std::span<const Spot> Survey::walksFrom(Index region) const
{
    return m_ways[region]->walks;
}

const Exits& Survey::exitsFrom(Index region) const
{
    Ways& ways = *m_ways[region];
    if (!ways.known)
        std::call_once(ways.once, [&] {
            ways.exits = exitsOf(m_world, m_floor, region);
            ways.known = true;
        });
    return ways.exits;
}

bool Survey::holds(const Exit& exit) const
{
    // Two threads may both try it, and then agree.
    const std::atomic_ref verdict(exit.verdict);
    if (verdict == Exit::Verdict::Untried) {
        Walker walker(m_world);
        verdict = perform(exit.attempt, m_floor, walker).end == Outcome::End::Arrived
                      ? Exit::Verdict::Holds
                      : Exit::Verdict::Fails;
    }
    return verdict == Exit::Verdict::Holds;
}

/// In waves: all that is walked to, then its exits, and jumps only to where nothing else leads.
std::vector<Index> Survey::spread(std::vector<Index> regions, std::vector<bool>& marks,
                                  const Progress& progress) const
{
    std::vector<Index> found;
    const auto mark = [&](Index region) {
        if (!marks[region])
            found.push_back(region);
        marks[region] = true;
    };
    std::map<Index, std::vector<const Exit*>> untried;
    for (std::size_t walked = 0, explored = 0; !regions.empty() && !progress.cancelled();) {
        std::ranges::for_each(std::exchange(regions, {}), mark);
        for (; walked < found.size(); ++walked)
            for (const Spot& to : walksFrom(found[walked]))
                mark(m_floor.regionOf(to));
        findExitsOfAll(*this, std::span(found).subspan(explored), progress);
        for (; explored < found.size() && !progress.cancelled(); ++explored) {
            for (const Exit& exit : exitsFrom(found[explored]).ways) {
                const Index to = m_floor.regionOf(exit.to);
                if (!marks[to] && std::atomic_ref(exit.verdict) == Exit::Verdict::Holds)
                    regions.push_back(to);
                else if (!marks[to])
                    untried[to].push_back(&exit);
            }
        }
        if (regions.empty())
            regions = reachedByAny(*this, std::exchange(untried, {}), marks, progress);
    }
    return found;
}

} // namespace bw
