#include "core/level/Probe.h"

#include "core/level/Crawl.h"
#include "core/level/Hindrance.h"

namespace bw {
namespace {

// In the player's radii.
constexpr double LongestProbe = 100;
constexpr double WidestDrift = 1.5;
/// Pieces of floor this near each other are joined directly. Between others a crawl has room.
constexpr double LongestHop = 2.5;
/// After a find, as much of the border is skipped.
constexpr int FindsApart = 3;

class Prober {
public:
    Prober(const SceneIndex& index, const NavMesh& mesh)
        : m_mesh(mesh), m_player(mesh.grid().player), m_body(index, m_player),
          m_nimble(index, nimbler(m_player))
    {}

    /// The borders of one polygon come together.
    void probeAlong(const NavSide& border);
    TileProbes finished(const Box& tile);

private:
    void hopFrom(const Spot& from);
    std::set<Index> joinedWithin(Index polygon, const Box& box) const;
    bool probe(const Spot& from, const Vec2& outward);
    bool probeNimbly(const Spot& from, const Vec2& outward);
    bool begin(Body& body, const Spot& from, Trail& trail) const;
    std::optional<Spot> crossOver(Body& body, const Vec2& direction, Trail& trail);
    bool walkOn(const Spot& from, const Vec2& direction, Trail& trail);
    void keep(const Spot& from, const Spot& to, const Trail& trail);
    bool onlyCutsACorner(const Trail& trail) const;

    const NavMesh& m_mesh;
    const Player& m_player;
    Body m_body;
    Body m_nimble;
    TileProbes m_found;

    // For the polygon whose borders are being probed.
    Index m_polygon = NoIndex;
    std::unique_ptr<Crawl> m_crawl;
    std::set<Index> m_hopped;
};

void Prober::probeAlong(const NavSide& border)
{
    const Vec2 along = inPlan(border.to - border.from);
    const double length = glm::length(along);
    if (length < 1e-6)
        return;
    if (std::exchange(m_polygon, border.polygon) != border.polygon) {
        m_crawl = std::make_unique<Crawl>(m_mesh, m_body);
        m_hopped.clear();
    }
    const auto spotAt = [&](double part) {
        return m_mesh.nearestOn(border.polygon, glm::mix(border.from, border.to, part));
    };
    const Vec2 outward = Vec2(-along.y, along.x) / length;
    const int count = static_cast<int>(std::ceil(length / m_player.radius));
    for (int at = 0; at < count; ++at)
        if (probe(spotAt((at + 0.5) / count), outward))
            at += FindsApart - 1;
    // The floor bulges towards an opening, and may end in a point whose sides both look past it.
    for (const double aside : {0.4, 1.0, -0.4, -1.0})
        probe(spotAt(aside > 0 ? 1 : 0), glm::normalize(outward + along * (aside / length)));
    hopFrom(spotAt(1));
    m_found.reach.add(m_crawl->reach());
}

TileProbes Prober::finished(const Box& tile)
{
    m_found.reach.add(tile);
    m_found.reach = grown(m_found.reach, Vec3(m_player.height + 2 * m_player.radius));
    return std::move(m_found);
}

/// In a tight place Recast leaves scraps of floor, which no probe may happen to meet.
void Prober::hopFrom(const Spot& from)
{
    const double reach = LongestHop * m_player.radius;
    const Box near = grown({from.at, from.at}, {reach, reach + m_player.step, reach});
    const std::set<Index> joined = joinedWithin(m_polygon, near);
    for (const Spot& to : m_mesh.spotsIn(near)) {
        const Index polygon = m_mesh.polygonOf(to);
        Trail trail;
        if (!joined.contains(polygon) && !m_hopped.contains(polygon) &&
            begin(m_body, from, trail) && strideOnto(m_body, to, trail)) {
            m_hopped.insert(polygon);
            keep(from, to, trail);
        }
    }
}

std::set<Index> Prober::joinedWithin(Index polygon, const Box& box) const
{
    std::set<Index> joined{polygon};
    std::vector<NavSide> openings;
    for (std::vector<Index> pending{polygon}; !pending.empty();) {
        m_mesh.openingsOf(pending.back(), openings);
        pending.pop_back();
        for (const NavSide& opening : openings)
            if (touching(box, {glm::min(opening.from, opening.to),
                               glm::max(opening.from, opening.to)}) &&
                joined.insert(opening.polygon).second)
                pending.push_back(opening.polygon);
    }
    return joined;
}

/// True if it found a way that the player can take, or plainly cannot.
bool Prober::probe(const Spot& from, const Vec2& outward)
{
    Trail trail;
    if (!begin(m_body, from, trail))
        return false;
    if (walkOn(from, outward, trail))
        return !onlyCutsACorner(trail);
    return trail.back().grounded && probeNimbly(from, outward);
}

bool Prober::probeNimbly(const Spot& from, const Vec2& outward)
{
    Trail trail;
    const auto beyond =
        begin(m_nimble, from, trail) ? crossOver(m_nimble, outward, trail) : std::nullopt;
    if (!beyond || onlyCutsACorner(trail))
        return false;
    const Hindrance hindrance = hindranceOn(trail, m_body.index(), m_player);
    // The player may have missed an opening that is just wide enough.
    if (hindrance.gap && hindrance.gap->width >= 2 * m_player.radius &&
        begin(m_body, from, trail) && strideTo(m_body, inPlan(hindrance.gap->middle), trail) &&
        walkOn(from, outward, trail))
        return true;
    if (!hindrance.problem)
        return false;
    m_found.nearMisses.push_back({from, *beyond, *hindrance.problem, hindrance.doorway});
    return hindrance.problem->kind == ProblemKind::Step;
}

bool Prober::begin(Body& body, const Spot& from, Trail& trail) const
{
    if (!body.placeOnFloor(from.at, glm::max(m_player.step, m_player.radius)))
        return false;
    trail = {body.stance()};
    return true;
}

/// Walks straight on until it is back on the floor that Recast found.
std::optional<Spot> Prober::crossOver(Body& body, const Vec2& direction, Trail& trail)
{
    const Vec3 start = body.stance().feet;
    while (strideOn(body, direction * body.stride(), trail)) {
        const Vec3& feet = body.stance().feet;
        m_found.reach.add(feet);
        const Vec2 gone = inPlan(feet - start) / m_player.radius;
        if (glm::dot(gone, direction) > LongestProbe ||
            std::abs(cross2(gone, direction)) > WidestDrift)
            break;
        if (const auto spot = glm::length(gone) > 0.4 ? m_mesh.spotAt(feet) : std::nullopt)
            return spot;
    }
    return std::nullopt;
}

/// Keeps all the ways that the player's body finds from here. True if one leads straight on.
bool Prober::walkOn(const Spot& from, const Vec2& direction, Trail& trail)
{
    const auto to = crossOver(m_body, direction, trail);
    if (to && !onlyCutsACorner(trail))
        keep(from, *to, trail);
    for (const Crawl::Exit& exit : m_crawl->follow(trail))
        keep(from, exit.to, exit.trail);
    return to.has_value();
}

void Prober::keep(const Spot& from, const Spot& to, const Trail& trail)
{
    if (m_mesh.polygonOf(to) == m_polygon)
        return;
    if (auto corners = cornersOf(trail, m_player); isRepeatable(m_body, trail, corners))
        m_found.passages.push_back({from, to, std::move(corners)});
}

bool Prober::onlyCutsACorner(const Trail& trail) const
{
    return glm::distance(trail.front().feet, trail.back().feet) < 1.5 * m_player.radius;
}

} // namespace

TileProbes probeTile(const SceneIndex& index, const NavMesh& mesh, TileKey tile)
{
    Prober prober(index, mesh);
    for (const NavSide& border : mesh.bordersOf(tile))
        prober.probeAlong(border);
    return prober.finished(mesh.grid().boxOf(tile));
}

} // namespace bw
