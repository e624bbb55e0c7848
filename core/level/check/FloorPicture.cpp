#include "core/level/check/FloorPicture.h"

#include <algorithm>
#include <tbb/parallel_for.h>

namespace bw {
namespace {

/// How much the floor rises in a cell towards a neighbour, if it does so evenly on both sides.
double gradientAt(const FloorGraph& floor, const Spot& spot, std::size_t way)
{
    const auto slopeTo = [&](const Spot& other) {
        const double run = glm::length(inPlan(other.feet() - spot.feet()));
        return run > 0 ? (other.node().height - spot.node().height) / run * floor.lattice().spacing
                       : 0;
    };
    const Spot ahead = floor.along(spot, way);
    const Spot behind = floor.along(spot, way + 4);
    const double up = ahead ? slopeTo(ahead) : (behind ? -slopeTo(behind) : 0);
    const double down = behind ? -slopeTo(behind) : up;
    return up * down > 0 ? (std::abs(up) < std::abs(down) ? up : down) : 0;
}

FloorPicture::Square squareAt(const FloorGraph& floor, const Spot& spot, std::uint8_t shade)
{
    const double spacing = floor.lattice().spacing;
    const Vec3 middle =
        onLevel(floor.lattice().centreOf(spot.cell())) + Upward * spot.node().height;
    const Vec3 x = Vec3(spacing, gradientAt(floor, spot, 0), 0) / 2.0;
    const Vec3 z = Vec3(0, gradientAt(floor, spot, 2), spacing) / 2.0;
    return {{middle - x - z, middle + x - z, middle + x + z, middle - x + z}, shade};
}

/// Makes one of each two squares that share a whole side, and lie in one plane.
void joinSquares(std::vector<FloorPicture::Square>& squares, std::size_t side, std::size_t lookBack)
{
    const auto same = [](const Vec3& a, const Vec3& b) { return largestMagnitude(a - b) < 1e-4; };
    const std::size_t next = (side + 1) % 4;
    const std::size_t across = (side + 3) % 4;
    const std::size_t opposite = (side + 2) % 4;
    std::vector<FloorPicture::Square> joined;
    for (const FloorPicture::Square& square : squares) {
        const auto recent = std::span(joined).last(glm::min(joined.size(), lookBack));
        const auto before = std::ranges::find_if(recent, [&](const FloorPicture::Square& other) {
            return other.shade == square.shade &&
                   same(other.corners[side], square.corners[across]) &&
                   same(other.corners[next], square.corners[opposite]) &&
                   same(glm::normalize(other.corners[side] - other.corners[across]),
                        glm::normalize(square.corners[side] - square.corners[across]));
        });
        if (before == recent.end()) {
            joined.push_back(square);
        } else {
            before->corners[side] = square.corners[side];
            before->corners[next] = square.corners[next];
        }
    }
    squares = std::move(joined);
}

} // namespace

FloorPicture pictureOf(const Survey& survey, const Territories* teams)
{
    const FloorGraph& floor = survey.floor();
    FloorPicture picture;
    picture.tiles.resize(floor.tiles().size());
    tbb::parallel_for(std::size_t{0}, picture.tiles.size(), [&](std::size_t number) {
        const Tile& tile = *floor.tiles()[number];
        const Index first = floor.firstRegionOf(tile);
        std::vector<FloorPicture::Square>& squares = picture.tiles[number];
        for (Index index = 0; index < tile.nodes.size(); ++index) {
            const FloorNode& node = tile.nodes[index];
            const std::uint8_t shade = teams != nullptr
                                           ? teams->claims[number][index].team
                                           : std::uint8_t{survey.reached()[first + node.region]};
            // A square on an edge would hang over it, but a plank has no others.
            const bool plank =
                (!node.leads(0) && !node.leads(4)) || (!node.leads(2) && !node.leads(6));
            if (shade != Territories::Nobody && (!node.onEdge || plank))
                squares.push_back(squareAt(floor, {&tile, index}, shade));
        }
        joinSquares(squares, 1, 6);
        joinSquares(squares, 2, 48);
    });
    return picture;
}

} // namespace bw
