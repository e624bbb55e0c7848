#include "core/commands/mesh/ModifierSettings.h"

#include "core/commands/registry/Json.h"
#include "core/commands/targets/MeshTargets.h"
#include "core/math/Rounding.h"
#include "core/transform/Extent.h"

#include <glm/gtc/quaternion.hpp>

namespace bw {
namespace {

/// A linear map that leaves `point` in place.
Mat4 aboutPoint(const Mat3& linear, const Vec3& point)
{
    return affine(linear, point - linear * point);
}

bool liesInFace(const ModifierSite& site, const Arguments& arguments)
{
    return !arguments.has("normal") && site.face && site.face->normal != Vec3(0);
}

Result<Modifier> mirrorFrom(const ModifierSite& site, const Arguments& arguments)
{
    const auto normal = mirrorNormal(site, arguments);
    if (!normal)
        return normal.error();
    const Vec3 side = liesInFace(site, arguments) ? site.face->point
                      : arguments.flag("bisect")  ? middleOf(site.bounds)
                                                  : glm::mix(site.bounds.min, site.bounds.max,
                                                             glm::greaterThan(*normal, Vec3(0)));
    return Modifier{ModifierKind::Mirror, 2,
                    aboutPoint(Mat3(1) - 2.0 * glm::outerProduct(*normal, *normal),
                               arguments.has("point") ? arguments.point("point") : side)};
}

Result<Modifier> arrayFrom(const ModifierSite& site, const Arguments& arguments)
{
    const Vec3 by = arguments.has("by") ? arguments.point("by")
                                        : Vec3(std::max(2 * site.bounds.size().x, 0.25), 0, 0);
    if (by == Vec3(0))
        return failure("With \"by\" at zero, all copies would lie in one place. Give a step.");
    const bool butts = arguments.has("butt") ? arguments.flag("butt") : arguments.has("gap");
    const double length = glm::dot(site.bounds.size(), glm::abs(glm::normalize(by)));
    if (butts && length + arguments.number("gap") <= 1e-6)
        return failure(
            "It is %1 m long that way, so with this \"gap\" the copies would not advance. "
            "Widen the gap, or change \"by\".",
            length);
    return Modifier{ModifierKind::Array, static_cast<Index>(arguments.integer("count")),
                    affine(Mat3(1), by), std::nullopt,
                    butts ? std::optional(arguments.number("gap")) : std::nullopt};
}

Result<Modifier> radialArrayFrom(const ModifierSite& site, const Arguments& arguments)
{
    const auto axis = directionFrom(arguments, "axis");
    if (!axis)
        return axis.error();
    const int count = arguments.integer("count");
    const double angle = arguments.number("angle");
    if (std::abs(angle) < 1e-3)
        return failure("With an angle of zero, all copies would lie in one place. Give another.");
    // Copies round a pivot inside the mesh would overlap, so they then go round a point beside it.
    Vec3 pivot = site.pivot;
    if (glm::distance(glm::clamp(pivot, site.bounds.min, site.bounds.max), pivot) < 1e-9)
        pivot[std::abs(axis->x) < 0.9 ? 0 : 2] -=
            std::ceil(glm::length(site.bounds.size()) * std::max(count / 6.0, 1.0));
    const double turn = angle / (std::abs(angle) == 360 ? count : count - 1);
    return Modifier{ModifierKind::RadialArray, static_cast<Index>(count),
                    aboutPoint(rotationAbout(*axis, turn),
                               arguments.has("pivot") ? arguments.point("pivot") : pivot)};
}

/// Without the noise of going to the mesh's space and back. Adding zero drops the sign of -0.
QJsonArray roundedJson(const Vec3& vector)
{
    return toJson(glm::round(vector * 1e9) / 1e9 + 0.0);
}

QJsonObject mirrorSettings(const Mat4& step)
{
    const Mat3 across = Mat3(1) - Mat3(step);
    const int axis = largestAxisOf({across[0][0], across[1][1], across[2][2]});
    return {{"normal", roundedJson(glm::normalize(across[axis]))},
            {"point", roundedJson(Vec3(step[3]) / 2.0)}};
}

QJsonObject radialSettings(const Mat4& step, int count)
{
    const glm::dquat rotation = glm::normalize(glm::quat_cast(Mat3(step)));
    const Vec3 way(rotation.x, rotation.y, rotation.z);
    if (way == Vec3(0))
        return {{"count", count}};
    const Vec3 axis = glm::normalize(way[largestAxisOf(way)] < 0 ? -way : way);
    const double half = std::atan(glm::dot(way, axis) / rotation.w);
    const Vec3 shift = Vec3(step[3]) - axis * glm::dot(Vec3(step[3]), axis);
    const double turn = 2 * glm::degrees(half);
    const double angle = std::abs(std::abs(turn) * count - 360) < 1e-6
                             ? std::copysign(360, turn)
                             : std::round(turn * (count - 1) * 1e6) / 1e6;
    return {{"count", count},
            {"angle", std::clamp(angle, -360.0, 360.0)},
            {"axis", roundedJson(axis)},
            {"pivot", roundedJson((shift + glm::cross(axis, shift) / std::tan(half)) / 2.0)}};
}

} // namespace

QString modifierCommandName(ModifierKind kind)
{
    return QString("entity.") + nameOf(kind);
}

QString modifierTitle(ModifierKind kind)
{
    constexpr std::array Titles{QT_TR_NOOP("Mirror"), QT_TR_NOOP("Array"),
                                QT_TR_NOOP("Radial Array")};
    return text(Titles.at(static_cast<std::size_t>(kind)));
}

std::vector<Argument> modifierArguments(ModifierKind kind)
{
    const Argument count = arg::integer("count").within(2, Modifier::MaxCount);
    const Argument fixed = arg::flag("fixed").optional();
    if (kind == ModifierKind::Mirror)
        return {arg::vector("normal").optional(), arg::point("point").optional(), fixed};
    if (kind == ModifierKind::Array)
        return {count.byDefault(3), arg::point("by").optional(), arg::flag("butt").optional(),
                arg::length("gap").optional()};
    return {count.byDefault(6), arg::angle("angle").within(-360, 360).byDefault(360),
            arg::vector("axis").byDefault(QJsonArray{0, 1, 0}), arg::point("pivot").optional(),
            fixed};
}

Result<Vec3> mirrorNormal(const ModifierSite& site, const Arguments& arguments)
{
    if (arguments.has("normal"))
        return directionFrom(arguments, "normal");
    return liesInFace(site, arguments) ? glm::normalize(site.face->normal) : Vec3(1, 0, 0);
}

Result<Modifier> modifierFrom(ModifierKind kind, const ModifierSite& site,
                              const Arguments& arguments)
{
    if (kind == ModifierKind::Array)
        return arrayFrom(site, arguments);
    auto modifier = kind == ModifierKind::Mirror ? mirrorFrom(site, arguments)
                                                 : radialArrayFrom(site, arguments);
    if (modifier && (arguments.has("fixed") ? arguments.flag("fixed") : site.several))
        modifier->fixed = modifier->step;
    return modifier;
}

QJsonObject settingsOf(const Modifier& modifier, const Mat4& toWorld)
{
    const Mat4 step = modifier.fixed.value_or(toWorld * modifier.step * glm::inverse(toWorld));
    const auto count = static_cast<int>(modifier.count);
    if (modifier.gap) {
        const double scale = glm::length(Vec3(step[3])) / glm::length(Vec3(modifier.step[3]));
        return {{"count", count},
                {"by", roundedJson(step[3])},
                {"butt", true},
                {"gap", tidy(*modifier.gap * scale, 1e6)}};
    }
    if (modifier.kind == ModifierKind::Array)
        return {{"count", count}, {"by", roundedJson(step[3])}, {"butt", false}};
    QJsonObject settings =
        modifier.kind == ModifierKind::Mirror ? mirrorSettings(step) : radialSettings(step, count);
    settings["fixed"] = modifier.fixed.has_value();
    return settings;
}

} // namespace bw
