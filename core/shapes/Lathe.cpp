#include "core/shapes/Lathe.h"

#include "core/math/Rounding.h"
#include "core/shapes/Builders.h"
#include "core/shapes/Crossings.h"
#include "core/shapes/Loft.h"
#include "core/shapes/WeldedMesh.h"

#include <algorithm>

namespace bw {
namespace {

std::vector<Vec2> cappedToAxis(std::vector<Vec2> profile)
{
    if (profile.back().x != 0)
        profile.emplace_back(0, profile.back().y);
    if (profile.front().x != 0 && profile.back() != Vec2(0, profile.front().y))
        profile.emplace_back(0, profile.front().y);
    return profile;
}

/// Rounds each corner between two slanted sides, so that level and upright ones, as of a base, stay
/// crisp. A curve through the points could swing across the axis; one inside the corners cannot.
std::vector<Vec2> withRoundCorners(const std::vector<Vec2>& profile, bool closed)
{
    constexpr int Pieces = 6;
    const std::size_t count = profile.size();
    const auto pointAt = [&](std::size_t at) { return profile[at % count]; };
    const auto isRound = [&](std::size_t at) {
        const auto slants = [&](std::size_t other) {
            return glm::all(glm::notEqual(pointAt(at), pointAt(other)));
        };
        return (closed || (at % count > 0 && at % count + 1 < count)) && slants(at + 1) &&
               slants(at + count - 1);
    };
    std::vector<Vec2> points;
    for (std::size_t at = count; at < 2 * count; ++at) {
        if (!isRound(at)) {
            points.push_back(pointAt(at));
            continue;
        }
        // Two curves share the side between them, and one alone has all of it.
        const auto endTowards = [&](std::size_t other) {
            return isRound(other) ? (pointAt(at) + pointAt(other)) / 2.0 : pointAt(other);
        };
        for (int piece = isRound(at - 1) ? 0 : 1; piece < Pieces; ++piece) {
            const double t = 1.0 * piece / Pieces;
            points.push_back(glm::mix(glm::mix(endTowards(at - 1), pointAt(at), t),
                                      glm::mix(pointAt(at), endTowards(at + 1), t), t));
        }
    }
    return points;
}

/// The counter-clockwise polygon that is turned.
Result<std::vector<Vec2>> turnedPolygon(const ShapeRecipe& shape)
{
    const std::vector<Vec2>& profile = shape.profile;
    if (const auto inside = std::ranges::find_if(profile, [](const Vec2& at) { return at.x < 0; });
        inside != profile.end())
        return failure("Point %1 of the profile lies beyond the axis. A radius is 0 or more.",
                       inside - profile.begin() + 1);
    const bool closed = shape.value("closed") != 0;
    const auto side = shape.value("curved") != 0 ? withRoundCorners(profile, closed) : profile;
    auto polygon = polygonOf(closed ? side : cappedToAxis(side));
    if (!polygon)
        return polygon;
    const std::size_t count = polygon->size();
    for (std::size_t at = 0; at < count; ++at)
        if ((*polygon)[at].x == 0 && (*polygon)[(at + 1) % count].x != 0 &&
            (*polygon)[(at + count - 1) % count].x != 0)
            return failure("The profile pinches the solid to a point on the axis. Move that point "
                           "off the axis.");
    return polygon;
}

/// The way out from the axis at each side's edge. A whole turn ends exactly where it began.
std::vector<Vec3> spokesOf(const ShapeRecipe& shape)
{
    const auto sides = static_cast<std::size_t>(shape.value("sides"));
    std::vector<Vec3> spokes(sides + 1);
    for (std::size_t at = 0; at <= sides; ++at) {
        const Vec2 unit = unitAt(
            std::fmod(shape.value("angle") * static_cast<double>(at) / shape.value("sides"), 360));
        spokes[at] = {unit.x, 0, -unit.y};
    }
    return spokes;
}

Vec3 onSpoke(const Vec2& place, const Vec3& spoke)
{
    return Vec3(spoke.x * place.x, place.y, spoke.z * place.x) + 0.0;
}

void addTurnedSide(WeldedMesh& mesh, const Vec2& from, const Vec2& to,
                   const std::vector<Vec3>& spokes)
{
    if (spokes.front() != spokes.back() || from.y != to.y || std::min(from.x, to.x) > 0) {
        for (std::size_t at = 1; at < spokes.size(); ++at)
            mesh.addFace({onSpoke(from, spokes[at - 1]), onSpoke(from, spokes[at]),
                          onSpoke(to, spokes[at]), onSpoke(to, spokes[at - 1])});
        return;
    }
    std::vector<Vec3> disc(spokes.size());
    std::ranges::transform(spokes, disc.begin(),
                           [&](const Vec3& spoke) { return onSpoke(glm::max(from, to), spoke); });
    if (to.x == 0)
        mesh.addFace(disc);
    else
        mesh.addReversedFace(disc);
}

} // namespace

Result<Box> turnedBounds(const ShapeRecipe& shape)
{
    const auto polygon = turnedPolygon(shape);
    if (!polygon)
        return polygon.error();
    Box bounds;
    for (const Vec3& spoke : spokesOf(shape))
        for (const Vec2& place : *polygon)
            bounds.add(onSpoke(place, spoke));
    return bounds;
}

LatheFit fitOf(const Box& turned, const Box& box)
{
    const Vec3 scale = tidy(box.size() / turned.size(), 1e3);
    return {tidySum(box.min, -turned.min * scale), scale};
}

void scaleProfileToBox(ShapeRecipe& shape, const Box& turned)
{
    const Vec3 scale = fitOf(turned, shape.box).scale;
    for (Vec2& place : shape.profile) {
        if (scale.x != 1)
            place.x = tidy(place.x * scale.x, place.x * scale.x);
        if (scale.y != 1)
            place.y = tidySum(turned.min.y, (place.y - turned.min.y) * scale.y);
    }
}

bool looksClosed(const std::vector<Vec2>& profile)
{
    const std::size_t count = profile.size();
    if (count < 3 || profile.front().x == 0 || profile.back().x == 0)
        return false;
    // Caps would make the two ends pointless, or would run into the profile.
    const bool endsAreLevel = profile[0].y == profile[1].y && profile[0].x < profile[1].x &&
                              profile[count - 1].y == profile[count - 2].y &&
                              profile[count - 1].x < profile[count - 2].x;
    return endsAreLevel || findCrossing(cappedToAxis(profile)).has_value();
}

ProfilePlane lathePlaneOf(const ShapeRecipe& shape)
{
    const LatheFit fit = fitOf(*turnedBounds(shape), shape.box);
    return {fit.origin, {fit.scale.x, 0, 0}, {0, fit.scale.y, 0}};
}

Result<MeshData> buildLathe(const ShapeRecipe& shape)
{
    const auto polygon = turnedPolygon(shape);
    if (!polygon)
        return polygon.error();
    const std::vector<Vec3> spokes = spokesOf(shape);
    WeldedMesh mesh;
    for (std::size_t at = 0; at < polygon->size(); ++at)
        addTurnedSide(mesh, (*polygon)[at], (*polygon)[(at + 1) % polygon->size()], spokes);
    if (spokes.front() != spokes.back()) {
        const auto cutAlong = [&](const Vec3& spoke) {
            std::vector<Vec3> corners(polygon->size());
            std::ranges::transform(*polygon, corners.begin(),
                                   [&](const Vec2& place) { return onSpoke(place, spoke); });
            return corners;
        };
        mesh.addFace(cutAlong(spokes.front()));
        mesh.addReversedFace(cutAlong(spokes.back()));
    }
    return stretchedToFill(mesh.data(), shape.box);
}

} // namespace bw
