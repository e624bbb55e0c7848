#include "picking/cpu/ClippedTriangle.h"

#include <algorithm>
#include <numeric>

namespace bw {

Vec3 ClippedTriangle::middle() const
{
    return std::accumulate(corners().begin(), corners().end(), Vec3(0)) /
           static_cast<double>(m_count);
}

void ClippedTriangle::keep(std::span<const Affine> walls)
{
    for (const Affine& wall : walls)
        if (std::ranges::any_of(corners(), [&](const Vec3& at) { return valueAt(wall, at) < 0; }))
            keep(wall);
}

void ClippedTriangle::keep(const Affine& wall)
{
    const ClippedTriangle before = *this;
    m_count = 0;
    // Rounding can dent a sliver, which then has more corners than a convex polygon would.
    const auto add = [&](const Vec3& corner) {
        if (m_count < m_corners.size())
            m_corners[m_count++] = corner;
    };
    Vec3 from = before.corners().back();
    for (const Vec3& to : before.corners()) {
        const double atFrom = valueAt(wall, from);
        const double atTo = valueAt(wall, to);
        if ((atFrom < 0) != (atTo < 0))
            add(glm::mix(from, to, atFrom / (atFrom - atTo)));
        if (atTo >= 0)
            add(to);
        from = to;
    }
}

bool ClippedTriangle::slice(const Affine& plane, std::array<Vec3, 2>& ends) const
{
    std::size_t found = 0;
    std::size_t from = m_count - 1;
    double atFrom = valueAt(plane, m_corners[from]);
    for (std::size_t to = 0; to < m_count && found < 2; from = to++) {
        const double atTo = valueAt(plane, m_corners[to]);
        if ((atFrom < 0) != (atTo < 0))
            ends[found++] = glm::mix(m_corners[from], m_corners[to], atFrom / (atFrom - atTo));
        atFrom = atTo;
    }
    return found == 2;
}

} // namespace bw
