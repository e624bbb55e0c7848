#include "viewport/navigation/Sides.h"

#include <algorithm>
#include <array>

namespace bw {

std::span<const Side> allSides()
{
    static const std::array<Side, 6> sides{{{"top", "Top", "Y", {0, 1, 0}},
                                            {"bottom", "Bottom", "-Y", {0, -1, 0}},
                                            {"front", "Front", "Z", {0, 0, 1}},
                                            {"back", "Back", "-Z", {0, 0, -1}},
                                            {"left", "Left", "-X", {-1, 0, 0}},
                                            {"right", "Right", "X", {1, 0, 0}}}};
    return sides;
}

const Side& sideNamed(const QString& name)
{
    return *std::ranges::find_if(allSides(), [&](const Side& side) { return name == side.name; });
}

const Side* sideTowards(const Vec3& direction)
{
    for (const Side& side : allSides())
        if (glm::distance(side.direction, direction) < 1e-9)
            return &side;
    return nullptr;
}

const Side* sideSeenBy(const Camera& camera)
{
    return camera.orthographic ? sideTowards(-camera.forward()) : nullptr;
}

} // namespace bw
