#include "picking/query/View.h"

namespace bw {

View viewAlong(const View& view, const Ray& ray)
{
    View along = view;
    along.camera = {.eye = ray.origin,
                    .target = ray.origin + glm::normalize(ray.direction),
                    .fov = view.camera.fov};
    return along;
}

Projector::Projector(const View& view)
    : m_view(view), m_forward(view.camera.forward()), m_centre(view.size.render() / 2.0),
      m_focal(perspective() ? m_centre.y / std::tan(glm::radians(view.camera.fov) / 2)
                            : view.size.render().y / view.camera.height),
      m_near(perspective() ? view.camera.nearPlane() : -Infinity)
{
    const Vec3 right = view.camera.right();
    const Vec3 down = glm::cross(m_forward, right);
    m_toPane = glm::transpose(Mat3(right * m_focal, down * m_focal, m_forward));
    m_fromPane = Mat3(right / m_focal, down / m_focal, m_forward);
}

std::optional<RenderPoint> Projector::project(const Vec3& world) const
{
    const Vec3 pane = toPane(world);
    if (pane.z < m_near)
        return std::nullopt;
    return RenderPoint{pixelOf(pane)};
}

Ray Projector::rayThrough(RenderPoint point) const
{
    if (!perspective())
        return cutToSection({toWorld(paneAt(point.xy, 0)), m_forward, -Infinity});
    const Vec3 toUnitPlane = m_fromPane * paneAt(point.xy, 1);
    const double length = glm::length(toUnitPlane);
    return cutToSection({m_view.camera.eye, toUnitPlane / length, m_near * length});
}

double Projector::depthOf(const Vec3& world) const
{
    const Vec3 offset = world - m_view.camera.eye;
    return perspective() ? glm::length(offset) : glm::dot(offset, m_forward);
}

double Projector::metresPerPixel(const Vec3& world) const
{
    return divisor(glm::max(toPane(world).z, m_near)) / m_focal;
}

Mat4 Projector::paneFrom(const Mat4& toWorld) const
{
    Mat4 result(m_toPane * Mat3(toWorld));
    result[3] = Vec4(toPane(Vec3(toWorld[3])), 1);
    return result;
}

} // namespace bw
