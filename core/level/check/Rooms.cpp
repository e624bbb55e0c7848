#include "core/level/check/Rooms.h"

#include "core/document/Roles.h"
#include "core/level/check/SightLines.h"

#include <algorithm>
#include <map>
#include <random>

namespace bw {
namespace {

constexpr double LeastWalled = 0.7;
/// On each of its four sides, since a balcony has walls on three.
constexpr double LeastWalledSide = 0.4;
constexpr double LeastCovered = 0.95;
constexpr std::size_t MostPointsInARoom = 400;

/// The floor under a lift is only where it goes down to.
bool liesInAShaft(const Box& floor, const World& world)
{
    return std::ranges::any_of(world.links(), [&](const LevelLink& link) {
        Box shaft = grown(link.bounds, Vec3(3 * world.player().radius));
        shaft.min.y = -Infinity;
        return link.kind == LinkKind::Lift && touching(shaft, {floor.min, floor.min}) &&
               touching(shaft, {floor.max, floor.max});
    });
}

} // namespace

Problem problemOver(const Survey& survey, std::span<const Index> regions, ProblemKind kind)
{
    const FloorGraph& floor = survey.floor();
    Problem problem{.kind = kind, .measure = survey.areaOf(regions)};
    std::vector<Vec3> feet;
    Vec3 sum(0);
    for (const Index region : regions)
        for (const Index index : floor.region(region).nodes)
            sum += feet.emplace_back(Spot{&floor.tileOf(region), index}.feet());
    const Vec3 middle = sum / static_cast<double>(feet.size());
    problem.at =
        std::ranges::min(feet, {}, [&](const Vec3& one) { return glm::distance(one, middle); });
    for (std::size_t at = 0; at < feet.size(); at += feet.size() / MostPointsInARoom + 1)
        problem.extent.push_back(feet[at]);
    problem.seenFrom = Upward * (2 * survey.player().height);
    if (const auto under = survey.world().floorUnder(problem.at + Upward * survey.player().radius))
        problem.entities = {under->entity};
    return problem;
}

RoomJudge::RoomJudge(const Survey& survey) : m_survey(survey)
{
    std::vector<Index> visited;
    for (Index region = 0; region < survey.floor().regionCount(); ++region)
        if (survey.visited()[region])
            visited.push_back(region);
    m_indoors = !visited.empty() && coverOf(visited, false) > LeastCovered;
}

bool RoomJudge::isBuilt(const std::optional<SolidHit>& hit) const
{
    if (!hit || m_survey.world().roleOf(hit->entity) == Role::Clip)
        return false;
    const Scene& scene = m_survey.index().scene();
    const Mesh& mesh = scene.entity(hit->entity).mesh;
    return !textureStem(scene.materials()[mesh.material(0)].inMap()).startsWith("sky");
}

double RoomJudge::coverOf(std::span<const Index> regions, bool built) const
{
    constexpr std::size_t MostSamples = 200;
    double covered = 0;
    double all = 0;
    for (std::size_t at = 0; at < regions.size(); at += regions.size() / MostSamples + 1) {
        const auto& nodes = m_survey.floor().region(regions[at]).nodes;
        const Vec3 feet =
            Spot{&m_survey.floor().tileOf(regions[at]), nodes[nodes.size() / 2]}.feet();
        all += static_cast<double>(nodes.size());
        const Vec3 knee = feet + Upward * m_survey.player().radius;
        const auto ceiling = m_survey.world().firstSolid(knee, Upward);
        if (built ? isBuilt(ceiling) && isBuilt(m_survey.world().floorUnder(knee))
                  : ceiling.has_value())
            covered += static_cast<double>(nodes.size());
    }
    return covered / all;
}

/// Only the outermost node of each row counts, so that furniture and pits do not.
bool RoomJudge::isWalledIn(std::span<const Index> island) const
{
    const FloorGraph& floor = m_survey.floor();
    const Player& player = m_survey.player();
    double walled = 0;
    for (std::size_t way = 0; way < 8; way += 2) {
        const Cell step = Neighbours[way];
        const auto along = [&](const Spot& spot) {
            return spot.cell().x * step.x + spot.cell().z * step.z;
        };
        std::map<int, Spot> outermost;
        for (const Index region : island) {
            for (const Index index : floor.region(region).nodes) {
                const Spot spot{&floor.tileOf(region), index};
                if (spot.node().leads(way))
                    continue;
                Spot& known = outermost[step.x != 0 ? spot.cell().z : spot.cell().x];
                known = !known || along(spot) > along(known) ? spot : known;
            }
        }
        const auto walls = std::ranges::count_if(outermost, [&](const auto& row) {
            const Vec3 eye = row.second.feet() + Upward * player.eyeHeight(row.second.node().low);
            return !inPlainSight(m_survey.index(), eye,
                                 eye + Vec3(step.x, 0, step.z) * (4 * player.radius));
        });
        const double share = static_cast<double>(walls) /
                             static_cast<double>(glm::max(outermost.size(), std::size_t{1}));
        if (share < LeastWalledSide)
            return false;
        walled += share / 4;
    }
    return walled >= LeastWalled;
}

/// A map is closed, so a ray that bounces about at random gets away only from outside it.
bool RoomJudge::isOutsideTheMap(std::span<const Index> island) const
{
    constexpr std::size_t Rays = 16;
    constexpr int Bounces = 1500;
    constexpr double OffTheWall = 1e-3;
    if (!m_indoors || !m_survey.index().scene().settings().keys.fromMap())
        return false;
    const FloorGraph& floor = m_survey.floor();
    std::minstd_rand random; // NOLINT(cert-msc32-c,cert-msc51-cpp): a check must be repeatable
    const auto any = [&] {
        return 2.0 * static_cast<double>(random()) / std::minstd_rand::max() - 1;
    };
    for (std::size_t ray = 0; ray < Rays; ++ray) {
        const Index region = island[ray * island.size() / Rays];
        Vec3 at = Spot{&floor.tileOf(region), floor.region(region).nodes.front()}.feet() +
                  Upward * m_survey.player().radius;
        Vec3 away = Upward;
        for (int bounce = 0; bounce < Bounces; ++bounce) {
            const Vec3 way = glm::normalize(away + glm::normalize(Vec3{any(), any(), any()}));
            const auto wall = m_survey.world().firstSolid(at, way);
            if (!wall)
                return true;
            away = glm::dot(wall->normal, way) < 0 ? wall->normal : -wall->normal;
            at += way * glm::max(wall->distance - OffTheWall, 0.0);
        }
    }
    return false;
}

bool RoomJudge::isRoom(std::span<const Index> island) const
{
    Index roomy = 0;
    bool upright = false;
    for (const Index region : island) {
        const Tile::Region& part = m_survey.floor().region(region);
        roomy += liesInAShaft(part.bounds, m_survey.world()) ? 0 : part.roomy;
        upright = upright || std::ranges::any_of(part.nodes, [&](Index index) {
                      return !m_survey.floor().tileOf(region).nodes[index].low;
                  });
    }
    return roomy >= LeastRoom && upright && (!m_indoors || coverOf(island, true) > 0.75) &&
           isWalledIn(island) && !isOutsideTheMap(island);
}

} // namespace bw
