#include "viewport/overlay/Overlay.h"

#include "core/math/Box.h"

#include <numbers>

namespace bw {

void Overlay::dot(const Anchor& at, const Style& style)
{
    m_shapes.push_back({Kind::Dot, {at, at, at}, style});
}

void Overlay::line(const Anchor& from, const Anchor& to, const Style& style)
{
    m_shapes.push_back({Kind::Line, {from, to, to}, style});
}

void Overlay::triangle(const Anchor& a, const Anchor& b, const Anchor& c, const Style& style)
{
    m_shapes.push_back({Kind::Triangle, {a, b, c}, style});
}

void Overlay::label(const Anchor& at, Label label)
{
    m_shapes.push_back({Kind::Label, {at, at, at}, {}, m_labels.size()});
    m_labels.push_back(std::move(label));
}

void Overlay::circle(LogicalPoint centre, double radius, const Style& style)
{
    std::array<LogicalPoint, 64> points;
    for (std::size_t at = 0; at < points.size(); ++at) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(at) / points.size();
        points[at] = {centre.xy + radius * Vec2(std::cos(angle), std::sin(angle))};
    }
    loop(points, style);
}

void Overlay::box(const Vec3& from, const Vec3& to, const Style& style)
{
    const Box corners{from, to};
    for (unsigned corner = 0; corner < 8; ++corner)
        for (const unsigned axis : {1U, 2U, 4U})
            if ((corner & axis) == 0)
                line(corners.corner(corner), corners.corner(corner | axis), style);
}

} // namespace bw
