#include "core/level/graph/Tile.h"

#include <algorithm>

namespace bw {
namespace {

/// In cells. Any place where the body fits is this near the middle of some cell.
constexpr double FurthestPush = 0.72;
/// Faces nearer than this in height are one floor.
constexpr double SameFloor = 1e-3;

Vec2 nearestInPlan(const WorldFacet& facet, const Vec2& at)
{
    Vec2 nearest(Infinity);
    double least = Infinity;
    for (std::size_t side = 0; side < 3; ++side) {
        const Vec2 from = inPlan(facet.corners[side]);
        const Vec2 along = inPlan(facet.corners[(side + 1) % 3]) - from;
        const Vec2 point =
            from +
            along * glm::clamp(glm::dot(at - from, along) / glm::dot(along, along), 0.0, 1.0);
        if (const double squared = glm::dot(point - at, point - at); squared < least) {
            least = squared;
            nearest = point;
        }
    }
    // Just inside, so that it is clear what lies over the point.
    const Vec2 middle = inPlan(facet.corners[0] + facet.corners[1] + facet.corners[2]) / 3.0;
    return nearest + unitOrZero(middle - nearest) * glm::min(2e-3, glm::distance(middle, nearest));
}

class NodePlacer {
public:
    NodePlacer(const World& world, const Lattice& lattice, const Cell& key);

    Tile finished();

private:
    struct Candidate {
        Vec3 point;
        double aside;
        const WorldFacet* facet;
    };

    void findFloors(const Vec2& middle);
    double headroomAt(const Vec3& point) const;
    bool hasNodeBetween(double low, double high) const;
    void standOn(const Candidate& floor, const Vec2& middle);
    void floatOn(const WorldFacet& surface, const Vec2& middle);
    FloorNode nodeOfBody(const Vec2& middle) const;

    const World& m_world;
    const Player& m_player;
    Body m_body;
    Tile m_tile;
    /// Those that are not upright.
    std::vector<WorldFacet> m_facets;
    std::vector<WorldFacet> m_water;
    // Of the cell in hand.
    std::vector<const WorldFacet*> m_over;
    std::vector<Candidate> m_floors;
    std::vector<FloorNode> m_nodes;
};

NodePlacer::NodePlacer(const World& world, const Lattice& lattice, const Cell& key)
    : m_world(world), m_player(world.player()),
      m_body(world, m_player), m_tile{.key = key, .lattice = lattice}
{
    const Box box = lattice.boxOf(key);
    for (const WorldFacet& facet :
         m_body.gather(grown(box, Vec3(Lattice::MarginCells * lattice.spacing))))
        if (std::abs(facet.normal.y) > 1e-6 && touching(facet.bounds, box))
            m_facets.push_back(facet);
    world.addFacetsOf(Role::Water, box, m_water);
    std::erase_if(m_water, [](const WorldFacet& facet) { return facet.normal.y < 0.5; });
}

Tile NodePlacer::finished()
{
    const Lattice& lattice = m_tile.lattice;
    const double half = lattice.spacing / 2;
    std::vector<const WorldFacet*> row;
    for (int cell = 0; cell < Lattice::TileCells * Lattice::TileCells; ++cell) {
        const Vec2 middle =
            lattice.centreOf({m_tile.key.x * Lattice::TileCells + cell % Lattice::TileCells,
                              m_tile.key.z * Lattice::TileCells + cell / Lattice::TileCells});
        if (cell % Lattice::TileCells == 0) {
            row.clear();
            for (const WorldFacet& facet : m_facets)
                if (facet.bounds.min.z <= middle.y + half && facet.bounds.max.z >= middle.y - half)
                    row.push_back(&facet);
        }
        m_over.clear();
        std::ranges::copy_if(row, std::back_inserter(m_over), [&](const WorldFacet* facet) {
            return facet->bounds.min.x <= middle.x + half && facet->bounds.max.x >= middle.x - half;
        });
        m_nodes.clear();
        findFloors(middle);
        for (const Candidate& floor : m_floors)
            standOn(floor, middle);
        for (const WorldFacet& surface : m_water)
            floatOn(surface, middle);
        std::ranges::sort(m_nodes, {}, &FloorNode::height);
        m_nodes.resize(glm::min(m_nodes.size(), FloorNode::MostInACell));
        for (FloorNode& node : m_nodes) {
            node.cell = static_cast<std::uint8_t>(cell);
            m_tile.nodes.push_back(node);
        }
        m_tile.firsts.at(static_cast<std::size_t>(cell) + 1) =
            static_cast<std::uint16_t>(m_tile.nodes.size());
    }
    m_tile.nodes.shrink_to_fit();
    return std::move(m_tile);
}

/// The point of each floor that is nearest the middle, so that a plank is not missed.
void NodePlacer::findFloors(const Vec2& middle)
{
    const double least = leastUpward(m_player.slope);
    m_floors.clear();
    for (const WorldFacet* facet : m_over) {
        if (std::abs(facet->normal.y) < least)
            continue;
        const Vec2 at = facet->covers(middle) ? middle : nearestInPlan(*facet, middle);
        if (const Vec2 aside = glm::abs(at - middle);
            glm::max(aside.x, aside.y) <= m_tile.lattice.spacing / 2)
            m_floors.push_back({{at.x, facet->heightAt(at), at.y}, glm::length(aside), facet});
    }
    std::ranges::sort(m_floors, {}, [](const Candidate& one) {
        return std::tuple(one.aside, -one.point.y, one.point.x, one.point.z);
    });
}

/// 0 inside a solid: between a face of it that looks down and one that looks up.
double NodePlacer::headroomAt(const Vec3& point) const
{
    struct Crossing {
        const WorldFacet* facet;
        double height;
    };
    // The triangles of one entity come together.
    Crossing above{nullptr, Infinity};
    Crossing below{nullptr, -Infinity};
    const auto inside = [&] {
        return above.facet != nullptr && below.facet != nullptr && above.facet->normal.y > 0 &&
               below.facet->normal.y < 0;
    };
    double lowest = Infinity;
    EntityId entity = EntityId::None;
    for (const WorldFacet* facet : m_over) {
        if (facet->deck || !facet->covers(inPlan(point)))
            continue;
        if (std::exchange(entity, facet->entity) != facet->entity) {
            if (inside())
                return 0;
            above = {nullptr, Infinity};
            below = {nullptr, -Infinity};
        }
        const double height = facet->heightAt(inPlan(point)) - point.y;
        if (height > SameFloor)
            lowest = glm::min(lowest, height);
        if (height > SameFloor ? height < above.height : height > below.height)
            (height > SameFloor ? above : below) = {facet, height};
    }
    return inside() ? 0 : lowest;
}

bool NodePlacer::hasNodeBetween(double low, double high) const
{
    return std::ranges::any_of(m_nodes, [&](const FloorNode& node) {
        return node.height + node.footing >= low && node.height <= high;
    });
}

FloorNode NodePlacer::nodeOfBody(const Vec2& middle) const
{
    const Stance& stance = m_body.stance();
    return {.height = stance.feet.y,
            .offset = inPlan(stance.feet) - middle,
            .footing = static_cast<float>(stance.footing - stance.feet.y),
            .low = m_body.crouched(),
            .afloat = !stance.grounded,
            .wet = m_world.inWater(stance.feet)};
}

void NodePlacer::standOn(const Candidate& floor, const Vec2& middle)
{
    const Vec3 up = floor.facet->upward();
    const double near = m_player.step + floor.aside * glm::length(inPlan(up)) / up.y + SameFloor;
    if (hasNodeBetween(floor.point.y - near, floor.point.y + near))
        return;
    const double headroom = headroomAt(floor.point);
    const Vec3 feet = floor.point + Upward * (m_player.radius * (1 - up.y) / up.y);
    for (const bool crouched : {false, true}) {
        m_body.resume({}, crouched);
        if ((crouched && !m_world.rules().crouch) ||
            headroom < m_player.heightWhen(crouched) - SameFloor || !m_body.standAt(feet))
            continue;
        const Stance& stance = m_body.stance();
        if (glm::distance(inPlan(stance.feet), middle) > FurthestPush * m_tile.lattice.spacing)
            continue;
        // Where the player is killed or sent away is no floor, but an edge of it.
        if (!m_world.interferes(stance.feet) &&
            !hasNodeBetween(stance.footing - SameFloor, stance.footing + SameFloor)) {
            m_nodes.push_back(nodeOfBody(middle));
            m_nodes.back().onEdge = floor.aside > 0;
        }
        return;
    }
}

void NodePlacer::floatOn(const WorldFacet& surface, const Vec2& middle)
{
    if (!surface.covers(middle))
        return;
    const double under = m_player.height / 100;
    const Vec3 feet(middle.x, surface.heightAt(middle) - m_player.height / 2 - under, middle.y);
    m_body.resume({});
    if (!hasNodeBetween(feet.y - under, feet.y + m_player.height) &&
        headroomAt(feet) >= m_player.height && !m_world.inWater(feet + Upward * (2 * under)) &&
        m_body.floatAt(feet) && m_world.inWater(m_body.stance().feet) &&
        glm::distance(m_body.stance().feet, feet) <= FurthestPush * m_tile.lattice.spacing &&
        !m_world.interferes(m_body.stance().feet))
        m_nodes.push_back(nodeOfBody(middle));
}

} // namespace

Lattice Lattice::round(const Box& level, const Player& player)
{
    // Off the grids that levels are built on, so that no middle lies on an edge or a diagonal.
    Lattice lattice{player.radius, Vec2(0.0137, 0.0291) * player.radius};
    // Coarse, so that an edit seldom moves it.
    const double block = 4096 * lattice.tileSize();
    if (!level.empty())
        lattice.origin += glm::round(inPlan(level.centre()) / block) * block;
    return lattice;
}

Cell Lattice::cellAt(const Vec3& point) const
{
    const Vec2 cells = glm::clamp(glm::floor((inPlan(point) - origin) / spacing), -1e9, 1e9);
    return {static_cast<int>(cells.x), static_cast<int>(cells.y)};
}

Box Lattice::boxOf(const Cell& tile) const
{
    const Vec2 low = origin + Vec2(tile.x, tile.z) * tileSize();
    return {{low.x, -2 * MaxCoordinate, low.y},
            {low.x + tileSize(), 2 * MaxCoordinate, low.y + tileSize()}};
}

std::pair<Cell, Cell> Lattice::tilesIn(const Box& box) const
{
    return {tileOf(cellAt(box.min)), tileOf(cellAt(box.max))};
}

Stance Spot::stance() const
{
    const Vec3 at = feet();
    return {.feet = at,
            .grounded = !node().afloat,
            .footing = at.y + node().footing,
            .contact = at + Upward * double{node().footing}};
}

Tile placeNodes(const World& world, const Lattice& lattice, const Cell& key)
{
    return NodePlacer(world, lattice, key).finished();
}

} // namespace bw
