#include "core/level/Crawl.h"

namespace bw {
namespace {

/// Some hundred metres of corridor.
constexpr std::size_t MostCrawlNodes = 4000;
constexpr int StridesToANode = 3;
/// Recast keeps up to this many radii from a drop, which leaves a rim of firm ground outside it.
constexpr double WidestRim = 1.75;
constexpr int MostNodesOnARim = 6;
constexpr std::size_t NoNode = std::numeric_limits<std::size_t>::max();

} // namespace

bool strideOnto(Body& body, const Spot& spot, Trail& trail)
{
    const Player& player = body.player();
    return strideTo(body, inPlan(spot.at), trail) &&
           std::ranges::all_of(trail, &Stance::grounded) &&
           std::abs(body.stance().feet.y - spot.at.y) < glm::max(player.step, player.radius);
}

std::vector<Crawl::Exit> Crawl::follow(const Trail& trail)
{
    const double radius = m_body.player().radius;
    const auto entry = std::ranges::find_if(trail, [&](const Stance& stance) {
        return !stance.grounded ||
               (glm::distance(inPlan(stance.feet), inPlan(trail.front().feet)) > radius &&
                spotsNear(stance.feet).empty() && isFirm(stance));
    });
    std::vector<Exit> exits;
    if (entry == trail.end() || !entry->grounded || !isNew(entry->feet))
        return exits;
    m_nodes = {{{trail.begin(), entry + 1}, NoNode}};
    for (std::size_t node = 0; node < m_nodes.size() && m_felt.size() < MostCrawlNodes; ++node) {
        if (const auto spots = spotsNear(m_nodes[node].trail.back().feet); spots.empty())
            spreadFrom(node);
        else
            leaveFrom(node, spots, exits);
    }
    return exits;
}

/// A body can hang on an edge with its middle over nothing, but that is no way to walk.
bool Crawl::isFirm(const Stance& stance) const
{
    const Player& player = m_body.player();
    return stance.grounded && firstSolid(m_body.index(), stance.feet + Upward * player.radius,
                                         -Upward, 2 * player.radius + player.step / 2);
}

/// A place where a wall stopped the body counts apart, since a tight corner opens only from there.
bool Crawl::isNew(const Vec3& feet, bool stopped)
{
    const Player& player = m_body.player();
    const Vec3 cell = feet * 2.0 / Vec3(player.radius, player.height, player.radius);
    m_reach.add(feet);
    return m_felt
        .insert({std::llround(cell.x), std::llround(cell.y), std::llround(cell.z), stopped ? 1 : 0})
        .second;
}

std::vector<Spot> Crawl::spotsWithin(const Vec3& feet, double across, double rise) const
{
    std::vector<Spot> spots = m_mesh.spotsIn(grown({feet, feet}, {across, rise, across}));
    std::erase_if(spots, [&](const Spot& spot) {
        return glm::distance(inPlan(spot.at), inPlan(feet)) > across;
    });
    return spots;
}

std::vector<Spot> Crawl::spotsNear(const Vec3& feet) const
{
    const Player& player = m_body.player();
    return spotsWithin(feet, player.radius, player.step + player.radius);
}

bool Crawl::isOnARim(const Vec3& feet) const
{
    const Player& player = m_body.player();
    return !spotsWithin(feet, WidestRim * player.radius, player.step).empty();
}

void Crawl::spreadFrom(std::size_t node)
{
    const Vec3 feet = m_nodes[node].trail.back().feet;
    // A rim leads nowhere that the floor beside it does not, and goes round the whole level.
    const int onARim = isOnARim(feet) ? m_nodes[node].onARim + 1 : 0;
    if (onARim > MostNodesOnARim)
        return;
    const Vec2 from = inPlan(feet);
    for (int eighth = 0; eighth < 8; ++eighth) {
        const double angle = glm::radians(45.0 * eighth);
        const Vec2 stride = Vec2(std::cos(angle), std::sin(angle)) * m_body.stride();
        m_body.resume(m_nodes[node].trail.back());
        Trail trail;
        while (trail.size() < StridesToANode && strideOn(m_body, stride, trail) &&
               trail.back().grounded) {
        }
        if (!trail.empty() && std::ranges::all_of(trail, &Stance::grounded) &&
            isFirm(trail.back()) &&
            isNew(trail.back().feet, glm::distance(inPlan(trail.back().feet), from) <
                                         0.99 * StridesToANode * m_body.stride()))
            m_nodes.push_back({std::move(trail), node, onARim});
    }
}

void Crawl::leaveFrom(std::size_t node, std::span<const Spot> spots, std::vector<Exit>& exits)
{
    for (const Spot& spot : spots) {
        Trail trail;
        m_body.resume(m_nodes[node].trail.back());
        if (m_arrived.contains(m_mesh.polygonOf(spot)) || !strideOnto(m_body, spot, trail))
            continue;
        m_arrived.insert(m_mesh.polygonOf(spot));
        std::ranges::reverse(trail);
        for (std::size_t at = node; at != NoNode; at = m_nodes[at].before)
            trail.insert(trail.end(), m_nodes[at].trail.rbegin(), m_nodes[at].trail.rend());
        std::ranges::reverse(trail);
        exits.push_back({spot, std::move(trail)});
    }
}

} // namespace bw
