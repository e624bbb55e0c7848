#include "core/csg/BoxTree.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace bw::csg {
namespace {

constexpr unsigned CurveBits = 8;
constexpr unsigned CurveCells = 1U << CurveBits;

/// Puts two zeros before each of eight bits.
std::uint32_t spreadBits(std::uint32_t bits)
{
    bits = (bits | bits << 8U) & 0x00F00FU;
    bits = (bits | bits << 4U) & 0x0C30C3U;
    return (bits | bits << 2U) & 0x249249U;
}

} // namespace

BoxTree::BoxTree(std::vector<Box> boxes) : m_boxes(std::move(boxes)), m_entries(m_boxes.size())
{
    for (Index item = 0; item < m_entries.size(); ++item)
        m_entries[item].item = item;
    m_nodes.reserve(m_entries.size() * 3 / 4 + 1);
    if (!m_entries.empty())
        build(0, static_cast<Index>(m_entries.size()));
}

void BoxTree::sortAlongCurve(std::span<Entry> entries) const
{
    Box centres;
    for (const Entry& entry : entries)
        centres.add(m_boxes[entry.item].centre());
    const double scale = (CurveCells - 1) / std::max(largestMagnitude(centres.size()), 1e-30);
    for (Entry& entry : entries) {
        const glm::uvec3 cell((m_boxes[entry.item].centre() - centres.min) * scale);
        entry.code = spreadBits(cell.x) << 2U | spreadBits(cell.y) << 1U | spreadBits(cell.z);
    }
    std::vector<Entry> unsorted;
    for (unsigned shift = 0; shift < 3 * CurveBits; shift += CurveBits) {
        unsorted.assign(entries.begin(), entries.end());
        std::array<Index, CurveCells + 1> starts{};
        for (const Entry& entry : unsorted)
            ++starts[(entry.code >> shift) % CurveCells + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const Entry& entry : unsorted)
            entries[starts[(entry.code >> shift) % CurveCells]++] = entry;
    }
}

Box BoxTree::build(Index first, Index end)
{
    constexpr Index LeafSize = 6;
    const std::size_t at = m_nodes.size();
    m_nodes.push_back({{}, first, end});
    const std::span entries(&m_entries[first], end - first);
    Box box;
    if (entries.size() <= LeafSize) {
        for (const Entry& entry : entries)
            box.add(m_boxes[entry.item]);
        return m_nodes[at].box = box;
    }
    // At the root, and wherever many items share one cell of the curve.
    if (entries.front().code == entries.back().code)
        sortAlongCurve(entries);
    Index middle = (first + end) / 2;
    if (const std::uint32_t bit = std::bit_floor(entries.front().code ^ entries.back().code))
        middle = first + static_cast<Index>(
                             std::ranges::partition_point(
                                 entries, [&](Entry entry) { return (entry.code & bit) == 0; }) -
                             entries.begin());
    box = build(first, middle);
    m_nodes[at].second = static_cast<Index>(m_nodes.size());
    box.add(build(middle, end));
    return m_nodes[at].box = box;
}

} // namespace bw::csg
