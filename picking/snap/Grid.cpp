#include "picking/snap/Grid.h"

namespace bw {
namespace {

constexpr double SquareSlack = 1e-9;

} // namespace

double roundedTo(double value, double step)
{
    if (step <= 0)
        return value;
    const double steps = std::round(value / step) + 0.0;
    const double micros = std::round(step * 1e6);
    return micros / 1e6 == step ? steps * micros / 1e6 : steps * step;
}

std::optional<int> axisAlong(const Vec3& direction)
{
    for (int axis = 0; axis < 3; ++axis) {
        const double across = std::hypot(direction[(axis + 1) % 3], direction[(axis + 2) % 3]);
        if (direction[axis] != 0 && across < SquareSlack)
            return axis;
    }
    return std::nullopt;
}

GridFrame GridFrame::facing(const Vec3& normal)
{
    if (axisAlong(normal))
        return {};
    const Vec3 level = glm::normalize(glm::cross(Vec3(0, 1, 0), normal));
    return {.axes = Mat3(level, normal, glm::cross(level, normal))};
}

bool GridFrame::hasAxis(const Vec3& direction) const
{
    return axisAlong(direction * axes).has_value();
}

Vec3 GridFrame::nearest(const Vec3& point, double step, const Vec3& kept) const
{
    if (step <= 0)
        return point;
    Vec3 local = (point - origin) * axes;
    const int keptAxis = axisAlong(kept * axes).value_or(-1);
    for (int axis = 0; axis < 3; ++axis)
        if (axis != keptAxis)
            local[axis] = roundedTo(local[axis], step);
    return origin + axes * local;
}

} // namespace bw
