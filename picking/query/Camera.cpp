#include "picking/query/Camera.h"

#include <initializer_list>

namespace bw {

Vec3 Camera::forward() const
{
    return (target - eye) / distance();
}

Vec3 Camera::right() const
{
    Vec3 side;
    for (const Vec3& upward : {up, Vec3(0, 0, -1), Vec3(0, 1, 0)}) {
        side = glm::cross(forward(), upward);
        if (glm::length(side) > 1e-9 * glm::length(upward))
            break;
    }
    return side / glm::length(side);
}

Vec3 Camera::screenUp() const
{
    return glm::cross(right(), forward());
}

} // namespace bw
