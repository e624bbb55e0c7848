#include "core/shapes/Stations.h"

#include "core/math/Rounding.h"

#include <cmath>

namespace bw {
namespace {

/// On a curve it turns smoothly from leg to leg. `fraction` says how far along the leg.
Vec3 headingWithin(const Path& path, std::size_t leg, double fraction)
{
    const std::size_t count = path.legCount();
    const auto along = [&](std::size_t at) {
        return glm::normalize(path.at(at % count + 1) - path.at(at % count));
    };
    const auto atCorner = [&](std::size_t corner) {
        if (!path.closed && (corner == 0 || corner == count))
            return glm::normalize(corner == 0 ? path.startHeading : path.endHeading);
        return glm::normalize(along(corner + count - 1) + along(corner));
    };
    return path.legsASpan == 1 ? along(leg) : glm::mix(atCorner(leg), atCorner(leg + 1), fraction);
}

} // namespace

Result<std::vector<Station>> stationsOn(const Path& path, double count, double spacing, double most)
{
    std::vector<double> walked(path.legCount() + 1);
    for (std::size_t leg = 0; leg < path.legCount(); ++leg)
        walked[leg + 1] = walked[leg] + glm::distance(path.at(leg), path.at(leg + 1));
    const double slack = 1e-9 * walked.back();
    if (spacing > 0)
        count = std::floor((walked.back() + (path.closed ? -slack : slack)) / spacing) + 1;
    else
        spacing = walked.back() / (path.closed ? count : count - 1);
    if (count > most)
        return failure("That would make more than %1 copies. Widen the \"spacing\".", most);

    std::vector<Station> stations(static_cast<std::size_t>(count));
    std::size_t leg = 0;
    for (std::size_t at = 0; at < stations.size(); ++at) {
        const double distance = spacing * static_cast<double>(at);
        while (leg + 1 < path.legCount() && walked[leg + 1] < distance + slack)
            ++leg;
        const double fraction = (distance - walked[leg]) / (walked[leg + 1] - walked[leg]);
        const Vec3 heading = headingWithin(path, leg, fraction);
        stations[at] = {tidySum(path.at(leg), (path.at(leg + 1) - path.at(leg)) * fraction),
                        glm::degrees(std::atan2(heading.x, heading.z))};
    }
    return stations;
}

} // namespace bw
