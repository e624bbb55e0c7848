#include "core/level/graph/FloorGraph.h"

#include "core/ops/editing/UnionFind.h"

#include <algorithm>
#include <tbb/parallel_for.h>

namespace bw {
namespace {

/// Cells are too coarse to tell a door of 68 cm from one of 72. So wherever a face comes near, the
/// body walks from node to node, and the faces themselves decide.
class WayFinder {
public:
    WayFinder(const World& world, const FloorGraph& floor, Tile& tile)
        : m_world(world), m_floor(floor), m_tile(tile), m_body(world, world.player()),
          m_grade(std::tan(glm::radians(world.player().slope)))
    {
        m_body.gather(grown(floor.lattice().boxOf(tile.key),
                            Vec3(Lattice::MarginCells * floor.lattice().spacing)));
    }

    void findWays();
    void findRegions();

private:
    std::uint8_t wayFrom(const Spot& from, std::size_t way);
    bool walks(const Spot& from, const Vec3& to, bool crouched);
    bool isRoomy(const Spot& spot) const;

    const World& m_world;
    const FloorGraph& m_floor;
    Tile& m_tile;
    Body m_body;
    double m_grade;
};

void WayFinder::findWays()
{
    for (Index index = 0; index < m_tile.nodes.size(); ++index) {
        FloorNode& node = m_tile.nodes[index];
        for (std::size_t way = 0; way < 8; way += 2)
            node.ways[way] = wayFrom({&m_tile, index}, way);
        for (std::size_t way = 1; way < 8; way += 2)
            if (!node.leads(way - 1) || !node.leads(way + 1))
                node.ways[way] = wayFrom({&m_tile, index}, way);
    }
}

std::uint8_t WayFinder::wayFrom(const Spot& from, std::size_t way)
{
    const Vec3 feet = from.feet();
    const double step = m_world.player().step;
    const FloorGraph::Column column = m_floor.columnAt(from.cell() + Neighbours[way], &m_tile);
    for (Index index = column.first; index < column.end; ++index) {
        const Spot to{column.tile, index};
        const Vec3 goal = to.feet();
        if (to.node().afloat != from.node().afloat ||
            std::abs(goal.y - feet.y) >
                step + glm::max(step, m_grade * glm::length(inPlan(goal - feet))) + 1e-3)
            continue;
        const auto layer = static_cast<std::uint8_t>(index - column.first);
        if (!from.node().low && !to.node().low && walks(from, goal, false))
            return layer;
        if (m_world.rules().crouch && !from.node().afloat && walks(from, goal, true))
            return layer | FloorNode::Crouching;
    }
    return FloorNode::NoWay;
}

bool WayFinder::walks(const Spot& from, const Vec3& to, bool crouched)
{
    m_body.resume(from.stance(), crouched);
    return m_body.hasClearWay(m_body.stance().feet, to) || strideOnto(m_body, to);
}

bool WayFinder::isRoomy(const Spot& spot) const
{
    return spot.node().offset == glm::vec2(0) &&
           std::ranges::all_of(std::array{0U, 2U, 4U, 6U}, [&](std::size_t way) {
               const Spot next = m_floor.along(spot, way);
               return next && !next.node().onEdge;
           });
}

void WayFinder::findRegions()
{
    const auto count = static_cast<Index>(m_tile.nodes.size());
    UnionFind groups(count);
    for (Index index = 0; index < count; ++index)
        for (std::size_t way = 0; way < 4; ++way)
            if (const Spot to = m_floor.along({&m_tile, index}, way);
                to.tile == &m_tile && m_floor.along(to, way + 4) == Spot{&m_tile, index})
                groups.join(index, to.index);
    const std::vector<Index> numbers = groups.numbers();
    for (Index index = 0; index < count; ++index) {
        const Spot spot{&m_tile, index};
        if (numbers[index] == m_tile.regions.size())
            m_tile.regions.emplace_back();
        Tile::Region& region = m_tile.regions[numbers[index]];
        m_tile.nodes[index].region = static_cast<std::uint16_t>(numbers[index]);
        region.nodes.push_back(static_cast<std::uint16_t>(index));
        region.bounds.add(spot.feet());
        region.roomy += isRoomy(spot) ? 1 : 0;
    }
    for (const Tile::Region& region : m_tile.regions)
        m_tile.bounds.add(region.bounds);
}

} // namespace

FloorGraph::FloorGraph(const World& world, const Lattice& lattice, const FloorGraph* previous,
                       std::span<const Cell> stale, Progress& progress)
    : m_lattice(lattice)
{
    std::vector<std::shared_ptr<Tile>> built(stale.size());
    tbb::parallel_for(std::size_t{0}, stale.size(), [&](std::size_t at) {
        built[at] = std::make_shared<Tile>(
            progress.cancelled() ? Tile() : placeNodes(world, lattice, stale[at]));
    });
    std::erase_if(built, [](const auto& tile) { return tile->nodes.empty(); });
    if (previous != nullptr)
        std::ranges::copy_if(previous->m_tiles, std::back_inserter(m_tiles), [&](const auto& tile) {
            return !std::ranges::binary_search(stale, tile->key);
        });
    const auto kept = std::ssize(m_tiles);
    m_tiles.insert(m_tiles.end(), built.begin(), built.end());
    std::ranges::inplace_merge(m_tiles, m_tiles.begin() + kept, {}, &Tile::key);
    m_numbers.reserve(m_tiles.size());
    for (Index number = 0; number < m_tiles.size(); ++number)
        m_numbers.emplace(packed(m_tiles[number]->key), number);

    tbb::parallel_for(std::size_t{0}, built.size(), [&](std::size_t at) {
        if (progress.cancelled())
            return;
        WayFinder finder(world, *this, *built[at]);
        finder.findWays();
        finder.findRegions();
    });
    for (Index number = 0; number < m_tiles.size(); ++number) {
        m_firstRegions.push_back(regionCount());
        m_tileOfRegion.insert(m_tileOfRegion.end(), m_tiles[number]->regions.size(), number);
    }
}

const Tile* FloorGraph::tileAt(const Cell& key) const
{
    const auto found = m_numbers.find(packed(key));
    return found == m_numbers.end() ? nullptr : m_tiles[found->second].get();
}

FloorGraph::Column FloorGraph::columnAt(const Cell& cell, const Tile* near) const
{
    const Cell key = Lattice::tileOf(cell);
    const Tile* tile = near != nullptr && near->key == key ? near : tileAt(key);
    if (tile == nullptr)
        return {};
    const auto at =
        static_cast<std::size_t>((cell.z - key.z * Lattice::TileCells) * Lattice::TileCells +
                                 cell.x - key.x * Lattice::TileCells);
    return {tile, tile->firsts[at], tile->firsts[at + 1]};
}

Spot FloorGraph::along(const Spot& from, std::size_t way) const
{
    if (!from.node().leads(way))
        return {};
    const Column column = columnAt(from.cell() + Neighbours[way % 8], from.tile);
    const Index index = column.first + from.node().ways[way % 8] % FloorNode::Crouching;
    return index < column.end ? Spot{column.tile, index} : Spot();
}

const Tile::Region& FloorGraph::region(Index region) const
{
    return tileOf(region).regions[region - m_firstRegions[m_tileOfRegion[region]]];
}

std::vector<Spot> FloorGraph::spotsIn(const Box& box) const
{
    std::vector<std::pair<double, Spot>> found;
    const auto consider = [&](const Spot& spot) {
        if (const Vec3 feet = spot.feet(); touching(box, {feet, feet}))
            found.emplace_back(glm::distance(feet, box.centre()), spot);
    };
    const Cell first = m_lattice.cellAt(box.min) + Cell{-1, -1};
    const Cell last = m_lattice.cellAt(box.max) + Cell{1, 1};
    if (glm::max(box.size().x, box.size().z) > 4 * m_lattice.tileSize()) {
        for (const auto& tile : m_tiles)
            for (Index index = 0; touching(box, tile->bounds) && index < tile->nodes.size();
                 ++index)
                consider({tile.get(), index});
    } else {
        Column column;
        for (int x = first.x; x <= last.x; ++x)
            for (int z = first.z; z <= last.z; ++z)
                for (column = columnAt({x, z}, column.tile); column.first < column.end;
                     ++column.first)
                    consider({column.tile, column.first});
    }
    std::ranges::stable_sort(found, {}, &std::pair<double, Spot>::first);
    std::vector<Spot> spots(found.size());
    std::ranges::transform(found, spots.begin(), &std::pair<double, Spot>::second);
    return spots;
}

/// A node that shares its cell may have ways out and none in, and then is the last choice.
std::vector<Spot> FloorGraph::spotsToJoin(const Box& box) const
{
    std::vector<Spot> spots = spotsIn(box);
    std::ranges::stable_partition(spots, [this](const Spot& spot) {
        bool leads = false;
        for (std::size_t way = 0; way < 8; ++way) {
            const Spot next = along(spot, way);
            if (next && along(next, way + 4) == spot)
                return true;
            leads = leads || next;
        }
        return !leads;
    });
    return spots;
}

Spot FloorGraph::walkToNode(Body& body, Trail* trail) const
{
    constexpr std::size_t MostTries = 6;
    const Stance from = body.stance();
    const double near = 2 * m_lattice.spacing;
    const auto spots =
        spotsToJoin(grown({from.feet, from.feet}, {near, near + body.player().step, near}));
    const std::size_t length = trail != nullptr ? trail->size() : 0;
    for (const Spot& spot : std::span(spots).first(glm::min(spots.size(), MostTries))) {
        body.resume(from, body.crouched());
        if (spot.node().afloat != from.grounded && strideOnto(body, spot.feet(), trail))
            return spot;
        if (trail != nullptr)
            trail->resize(length);
    }
    return {};
}

Spot FloorGraph::spotFor(const World& world, const Vec3& point) const
{
    const Player& player = world.player();
    const double radius = player.radius;
    const double lift = glm::max(player.step, radius);
    const auto floor = world.floorUnder(point + Upward * lift);
    // One who falls from there is caught by water.
    const Column column = columnAt(m_lattice.cellAt(point));
    for (Index index = column.end; index > column.first; --index)
        if (const FloorNode& node = column.tile->nodes[index - 1];
            node.afloat && node.height <= point.y + radius &&
            (!floor || node.height > floor->point.y))
            return {column.tile, index - 1};
    if (!floor)
        return {};

    // The nearest may lie behind a wall or below a ledge, so the body has to get here from it.
    Body body(world, player);
    for (const Spot& spot :
         spotsToJoin(grown({floor->point, floor->point}, Vec3(3 * radius + lift)))) {
        body.resume(spot.stance(), spot.node().low);
        strideTo(body, inPlan(floor->point));
        const Stance& end = body.stance();
        const Vec3 left = floor->point - end.feet;
        const double distance = glm::length(left);
        if (end.grounded && glm::length(inPlan(left)) < 1.5 * radius &&
            std::abs(floor->point.y - end.footing) <=
                player.step + 1e-6 + (distance < radius / 2 ? radius : 0) &&
            (distance < radius ||
             !world.firstSolid(end.feet + Upward * lift, left / distance, distance - 1e-3)))
            return spot;
    }
    return {};
}

} // namespace bw
