#include "core/level/check/SightLines.h"

#include "core/document/SceneRay.h"
#include "core/document/SceneSettings.h"

#include <algorithm>
#include <bit>
#include <tbb/parallel_for.h>

namespace bw {
namespace {

/// Places of a sight field lie twice as far apart each time that their distance doubles from here.
constexpr double FineCells = 48;
constexpr std::size_t MostSightSamples = 700;
/// Lines whose ends are this part of their length apart, or nearer, are the same line.
constexpr double AlikeLines = 0.3;

Vec3 eyeAt(const Spot& spot, const Player& player)
{
    return spot.feet() + Upward * player.eyeHeight(spot.node().low);
}

/// The two nodes of a region that are furthest apart along each diagonal.
std::array<Spot, 4> cornersOfRegion(const FloorGraph& floor, Index region)
{
    std::array<Spot, 4> corners;
    for (std::size_t at = 0; at < 4; ++at) {
        const Cell way = Neighbours[2 * at + 1];
        const Tile& tile = floor.tileOf(region);
        corners[at] = {&tile, std::ranges::max(floor.region(region).nodes, {}, [&](Index index) {
                           const int cell = tile.nodes[index].cell;
                           return cell % Lattice::TileCells * way.x +
                                  cell / Lattice::TileCells * way.z;
                       })};
    }
    return corners;
}

bool areAlike(const SightLine& one, const SightLine& other)
{
    const double near = AlikeLines * glm::max(one.length(), other.length());
    const auto liesAlong = [&](const Vec3& end) {
        const Vec3 way = glm::normalize(one.to - one.from);
        return glm::length(glm::cross(end - one.from, way)) < near / 2 &&
               glm::distance(end, (one.from + one.to) / 2.0) < one.length() / 2 + near;
    };
    return liesAlong(other.from) && liesAlong(other.to);
}

/// Moves each end to nodes nearby for as long as that makes the line longer.
SightLine stretched(const Survey& survey, SightLine line)
{
    const Player& player = survey.player();
    for (int unmoved = 0; unmoved < 2; std::swap(line.from, line.to)) {
        const Vec3 feet = line.to - Upward * player.eyeHeight(false);
        ++unmoved;
        for (const Spot& spot :
             survey.floor().spotsIn(grown({feet, feet}, Vec3(6 * player.radius)))) {
            const SightLine longer{line.from, eyeAt(spot, player)};
            if (longer.length() > line.length() + 1e-6 &&
                survey.visited()[survey.floor().regionOf(spot)] &&
                inPlainSight(survey.index(), longer.from, longer.to)) {
                line = longer;
                unmoved = 0;
            }
        }
    }
    return line;
}

} // namespace

bool inPlainSight(const SceneIndex& index, const Vec3& from, const Vec3& to)
{
    return from == to ||
           !castRay(index, {from, to - from, 0, 1 - 1e-6},
                    [&](const PlacedEntity& entity) { return blocksSight(index, entity); });
}

Sighting seenFrom(const SceneIndex& index, const Vec3& feet, const Vec3& point)
{
    const Player& player = index.scene().settings().player;
    return {inPlainSight(index, feet + Upward * player.eyeHeight(false), point),
            inPlainSight(index, feet + Upward * player.eyeHeight(true), point)};
}

std::vector<Vec3> eyesIn(const Survey& survey)
{
    std::vector<Vec3> eyes;
    const FloorGraph& floor = survey.floor();
    for (Index region = 0; region < floor.regionCount(); ++region) {
        if (!survey.visited()[region])
            continue;
        const std::size_t first = eyes.size();
        for (const Spot& spot : cornersOfRegion(floor, region))
            if (const Vec3 eye = eyeAt(spot, survey.player());
                std::ranges::none_of(std::span(eyes).subspan(first), [&](const Vec3& known) {
                    return glm::distance(known, eye) < 3 * survey.player().radius;
                }))
                eyes.push_back(eye);
    }
    return eyes;
}

SightField sightFieldFrom(const Survey& survey, const Vec3& feet, const Progress& progress)
{
    const FloorGraph& floor = survey.floor();
    const double spacing = floor.lattice().spacing;
    std::vector<std::vector<SightField::Place>> found(floor.tiles().size());
    tbb::parallel_for(std::size_t{0}, found.size(), [&](std::size_t number) {
        const Tile& tile = *floor.tiles()[number];
        const double cells =
            glm::length(inPlan(floor.lattice().boxOf(tile.key).centre() - feet)) / spacing;
        const auto apart =
            static_cast<int>(std::bit_ceil(static_cast<unsigned>(cells / FineCells) + 1));
        for (Index index = 0; index < tile.nodes.size() && !progress.cancelled(); ++index) {
            const Spot spot{&tile, index};
            if (spot.cell().x % apart != 0 || spot.cell().z % apart != 0 || spot.node().onEdge)
                continue;
            const double chest = 0.7 * survey.player().heightWhen(spot.node().low);
            const Sighting seen = seenFrom(survey.index(), feet, spot.feet() + Upward * chest);
            if (seen.standing || seen.crouched)
                found[number].push_back({spot.feet(), seen, apart * spacing});
        }
    });
    SightField field{feet};
    for (const auto& places : found)
        field.places.insert(field.places.end(), places.begin(), places.end());
    return field;
}

std::vector<SightLine> longestSightLines(const Survey& survey, std::size_t count,
                                         const Progress& progress)
{
    const std::vector<Vec3> all = eyesIn(survey);
    // Every eye looks at a share of the others, and each at another share.
    const std::size_t stride =
        all.size() * all.size() / (4 * MostSightSamples * MostSightSamples) + 1;
    std::vector<SightLine> lines(all.size());
    tbb::parallel_for(std::size_t{0}, all.size(), [&](std::size_t from) {
        std::vector<SightLine> tries;
        for (std::size_t to = from % stride; to < all.size(); to += stride)
            tries.push_back({all[from], all[to]});
        std::ranges::sort(tries, std::greater(), &SightLine::length);
        const auto clear = std::ranges::find_if(tries, [&](const SightLine& line) {
            return progress.cancelled() || inPlainSight(survey.index(), line.from, line.to);
        });
        lines[from] = clear != tries.end() ? *clear : SightLine{all[from], all[from]};
    });
    const auto distinct = [&](std::size_t most) {
        std::ranges::stable_sort(lines, std::greater(), &SightLine::length);
        std::vector<SightLine> kept;
        for (const SightLine& line : lines)
            if (kept.size() < most && line.length() > 0 &&
                std::ranges::none_of(kept,
                                     [&](const SightLine& known) { return areAlike(known, line); }))
                kept.push_back(line);
        return kept;
    };
    lines = distinct(3 * count);
    tbb::parallel_for(std::size_t{0}, lines.size(), [&](std::size_t at) {
        if (!progress.cancelled())
            lines[at] = stretched(survey, lines[at]);
    });
    return distinct(count);
}

} // namespace bw
