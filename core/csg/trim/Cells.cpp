#include "core/csg/trim/Cells.h"

#include "core/csg/BoxTree.h"
#include "core/ops/editing/UnionFind.h"

#include <algorithm>
#include <optional>
#include <tuple>

namespace bw::csg {
namespace {

/// Each line has two sides: side `2 * i` runs along line `i` and the next one back. A side belongs
/// to the cell on its left.
class CellFinder {
public:
    explicit CellFinder(std::span<const FlatLine> lines)
        : m_lines(lines), m_count(2 * static_cast<Index>(lines.size())), m_cells(m_count + 1)
    {
        std::vector<Box> boxes;
        for (const FlatLine& line : lines)
            boxes.push_back(boxBetween({line.at[0], 0}, {line.at[1], 0}));
        m_tree = BoxTree(std::move(boxes));
    }

    Cells find() &&
    {
        joinRoundPoints();
        const std::vector<Index> loops = m_cells.numbers();
        std::vector<double> areas(m_count + 1);
        std::vector<double> lengths(m_count + 1);
        for (Index side = 0; side < m_count; ++side) {
            const Vec2& origin = from(m_cells.leaderOf(side));
            areas[loops[side]] += cross2(from(side) - origin, to(side) - origin);
            lengths[loops[side]] += glm::distance(from(side), to(side));
        }

        std::vector<Sounding> soundings;
        for (Index side = 0; side < m_count; ++side) {
            const auto sounding = soundFrom(side);
            if (sounding)
                soundings.push_back(*sounding);
            // A loop that encloses nothing is an island, in the cell that it looks out on.
            if (const double length = lengths[loops[side]];
                areas[loops[side]] <= 1e-14 * length * length)
                m_cells.join(side, sounding ? sounding->across : m_count);
        }
        return cellsWith(std::move(soundings));
    }

private:
    /// A look from the middle of a side across its cell.
    struct Sounding {
        Index side = 0;
        Index across = 0;
        Vec2 point{0};
        double room = 0;
    };

    const Vec2& from(Index side) const { return m_lines[side / 2].at[side % 2]; }
    const Vec2& to(Index side) const { return from(side ^ 1U); }

    void joinRoundPoints()
    {
        std::vector<std::tuple<Index, double, Index>> leaving;
        for (Index side = 0; side < m_count; ++side) {
            const Vec2 way = to(side) - from(side);
            leaving.emplace_back(m_lines[side / 2].ends[side % 2], std::atan2(way.y, way.x), side);
        }
        std::ranges::sort(leaving);
        for (std::size_t at = 0, first = 0; at < leaving.size(); ++at) {
            const bool last =
                at + 1 == leaving.size() || get<0>(leaving[at + 1]) != get<0>(leaving[at]);
            m_cells.join(get<2>(leaving[at]), get<2>(leaving[last ? first : at + 1]) ^ 1U);
            first = last ? at + 1 : first;
        }
    }

    /// Its fractions are odd, so that it keeps clear of the corners and planes of a grid.
    std::optional<Sounding> soundFrom(Index side) const
    {
        const Vec2 along = to(side) - from(side);
        const Vec2 left(-along.y, along.x);
        const int axis = std::abs(left.x) >= std::abs(left.y) ? 0 : 1;
        const double sign = left[axis] > 0 ? 1 : -1;
        const Vec2 start = from(side) + along * 0.4719;
        Box ray{{start, 0}, {start, 0}};
        (sign > 0 ? ray.max : ray.min)[axis] = sign * Infinity;

        Sounding found{side, NoIndex, start};
        double nearest = Infinity;
        m_tree.forEachTouching(ray, [&](Index line) {
            const Vec2 first = m_lines[line].at[0] - start;
            const Vec2 second = m_lines[line].at[1] - start;
            const bool rises = second[1 - axis] > 0;
            if (line == side / 2 || rises == (first[1 - axis] > 0))
                return;
            const double fraction = first[1 - axis] / (first[1 - axis] - second[1 - axis]);
            const double reach = sign * glm::mix(first[axis], second[axis], fraction);
            if (reach > 0 && reach < nearest) {
                nearest = reach;
                found.across = 2 * line + ((rises == (axis == 0)) == (sign > 0) ? 0 : 1);
                found.room = std::min({reach * std::abs(glm::normalize(second - first)[1 - axis]),
                                       glm::length(along)});
            }
        });
        if (found.across == NoIndex)
            return std::nullopt;
        found.point[axis] += sign * nearest * 0.4871;
        return found;
    }

    Cells cellsWith(std::vector<Sounding> soundings)
    {
        constexpr std::size_t MostPoints = 6;
        const std::vector<Index> numbers = m_cells.numbers();
        Cells cells;
        for (Index side = 0; side < m_count; side += 2)
            cells.beside.push_back({numbers[side], numbers[side + 1]});
        cells.points.resize(std::ranges::max(numbers) + 1);
        std::ranges::stable_sort(soundings, std::greater(), &Sounding::room);
        for (const Sounding& sounding : soundings)
            if (const Index cell = numbers[sounding.side];
                cell != numbers[m_count] && cells.points[cell].size() < MostPoints)
                cells.points[cell].push_back(sounding.point);
        return cells;
    }

    std::span<const FlatLine> m_lines;
    Index m_count;
    /// Of the sides, and last of what surrounds them all.
    UnionFind m_cells;
    BoxTree m_tree;
};

} // namespace

Cells findCells(std::span<const FlatLine> lines)
{
    return CellFinder(lines).find();
}

} // namespace bw::csg
