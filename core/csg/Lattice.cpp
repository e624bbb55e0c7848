#include "core/csg/Lattice.h"

namespace bw::csg {

Lattice::Lattice(const Box& bounds)
{
    if (bounds.empty())
        return;
    // A power of two, so that points of the usual grids are not rounded at all.
    const double extent = std::max(largestMagnitude(bounds.size()), 1e-6);
    m_stepsPerMetre = std::ldexp(1.0, 39 - std::ilogb(extent));
    m_centre = glm::round(bounds.centre() * m_stepsPerMetre) / m_stepsPerMetre;
}

LatticeTriangle::LatticeTriangle(const std::array<LatticePoint, 3>& corners, int operand)
    : m_corners(corners), m_normal(cross(corners[1] - corners[0], corners[2] - corners[0])),
      m_nudge(operand == 0 ? 1 : -1)
{}

LatticeTriangle::WideVector LatticeTriangle::cross(const LatticePoint& a, const LatticePoint& b)
{
    return {Wide{a.y} * b.z - Wide{a.z} * b.y, Wide{a.z} * b.x - Wide{a.x} * b.z,
            Wide{a.x} * b.y - Wide{a.y} * b.x};
}

LatticeTriangle::Wide LatticeTriangle::dot(const WideVector& a, const LatticePoint& b)
{
    return a[0] * b.x + a[1] * b.y + a[2] * b.z;
}

/// Zero only for a normal that is zero.
int LatticeTriangle::sideOf(Wide height, const WideVector& normal) const
{
    if (height != 0)
        return height > 0 ? 1 : -1;
    for (const Wide part : normal)
        if (part != 0)
            return part > 0 ? m_nudge : -m_nudge;
    return 0;
}

std::optional<Piercing> LatticeTriangle::piercedBy(const LatticePoint& from,
                                                   const LatticePoint& to) const
{
    const Wide start = dot(m_normal, from - m_corners[0]);
    const Wide end = dot(m_normal, to - m_corners[0]);
    const int startSide = sideOf(start, m_normal);
    if (startSide == sideOf(end, m_normal))
        return std::nullopt;
    for (std::size_t at = 0; at < 3; ++at) {
        const WideVector across = cross(to - from, m_corners[(at + 1) % 3] - m_corners[at]);
        if (sideOf(dot(across, from - m_corners[at]), across) != -startSide)
            return std::nullopt;
    }
    return Piercing{static_cast<double>(start) / static_cast<double>(start - end), startSide > 0};
}

LatticeSolid::LatticeSolid(const Facets& solid, int operand, const Lattice& lattice, Box region,
                           double margin)
    : m_solid(solid), m_operand(operand), m_lattice(lattice), m_reach(widened(solid.bounds, margin))
{
    region.max.x = region.empty() ? -Infinity : Infinity;
    std::vector<Box> boxes;
    boxes.reserve(solid.triangles.size());
    for (Index at = 0; at < solid.triangles.size(); ++at) {
        const auto [a, b, c] = solid.pointsOf(solid.triangles[at]);
        const Box box{glm::min(a, glm::min(b, c)) - margin, glm::max(a, glm::max(b, c)) + margin};
        if (touch(box, region)) {
            boxes.push_back(box);
            m_triangles.push_back(at);
        }
    }
    m_tree = BoxTree(std::move(boxes));
}

LatticeTriangle LatticeSolid::exact(Index item) const
{
    const auto [a, b, c] = m_solid.pointsOf(triangle(item));
    return {{m_lattice.nearest(a), m_lattice.nearest(b), m_lattice.nearest(c)}, m_operand};
}

int LatticeSolid::windingAt(const Vec3& point) const
{
    if (!touch(m_reach, {point, point}))
        return 0;
    const LatticePoint from = m_lattice.nearest(point);
    int winding = 0;
    m_tree.forEachTouching({point, {Infinity, point.y, point.z}}, [&](Index item) {
        if (const auto piercing = exact(item).piercedBy(from, {Lattice::Beyond, from.y, from.z}))
            winding += piercing->entering ? -1 : 1;
    });
    return winding;
}

} // namespace bw::csg
