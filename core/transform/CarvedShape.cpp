#include "core/transform/CarvedShape.h"

#include "core/booleans/Operands.h"
#include "core/booleans/Twins.h"
#include "core/document/Hierarchy.h"
#include "core/math/Exact.h"
#include "core/transform/Extent.h"
#include "core/transform/Reshape.h"

namespace bw {
namespace {

/// A cutter this close to a side, in metres, is cut in it.
constexpr double InTheSide = 1e-6;

/// In the space of the old base.
struct BaseChange {
    Box from;
    Box to;
    /// By how much a room's walls have grown inward.
    double thickening = 0;
};

bool linesTheInside(const Box& cutter, const Box& base)
{
    const auto within = [&](int axis) {
        return cutter.min[axis] > base.min[axis] + InTheSide &&
               cutter.max[axis] < base.max[axis] - InTheSide;
    };
    return within(0) && within(2) && glm::all(glm::greaterThan(cutter.size(), base.size() / 2.0));
}

/// How far the low corner and the high corner of a cutter move.
std::array<Vec3, 2> stepsOf(const Box& cutter, int through, const BaseChange& change)
{
    const bool lining = linesTheInside(cutter, change.from);
    const Vec3 lowStep = tidySum(change.to.min, -change.from.min);
    const Vec3 highStep = tidySum(change.to.max, -change.from.max);
    Vec3 low(0);
    Vec3 high(0);
    for (int axis = 0; axis < 3; ++axis) {
        const auto holds = [&](double side) {
            return lining ||
                   (cutter.min[axis] < side + InTheSide && cutter.max[axis] > side - InTheSide);
        };
        const bool inLow = holds(change.from.min[axis]);
        const bool inHigh = holds(change.from.max[axis]);
        const double deeper = axis == through ? std::max(change.thickening, 0.0) : 0;
        if (inLow || inHigh) {
            low[axis] = inLow ? lowStep[axis] : highStep[axis] - deeper;
            high[axis] = inHigh ? highStep[axis] : lowStep[axis] + deeper;
        }
    }
    return {low, high};
}

Status carry(Scene& scene, const Entity& cutter, const Mat4& frame, const BaseChange& change)
{
    const Mat4 toBase = glm::inverse(frame) * cutter.transform;
    if (!keepsAxes(tidy(Mat3(toBase))) || !checkInvertible(cutter))
        return {};
    const Box box = cutter.shape->box.transformed(toBase);
    const auto [low, high] = stepsOf(box, largestAxisOf(Vec3(toBase[2])), change);
    if (low == high) {
        const Vec3 place = tidySum(Vec3(cutter.transform[3]), transformVector(frame, low));
        setField(scene, cutter.id, &Entity::transform, affine(Mat3(cutter.transform), place));
        return {};
    }
    const Box moved{box.min + low, box.max + high};
    if (glm::any(glm::lessThanEqual(moved.max, moved.min)))
        return failure("That leaves nothing of \"%1\". Make the shape larger.", cutter.name);
    const Box own = moved.transformed(glm::inverse(toBase));
    const double size = 1e3 * (largestMagnitude(own.min) + largestMagnitude(own.max));
    return reshape(scene, cutter.id, {.box = Box{tidy(own.min, size), tidy(own.max, size)}});
}

} // namespace

const Entity* shapeBehind(const Scene& scene, const Entity& entity)
{
    if (entity.shape)
        return &entity;
    if (!entity.boolean || entity.boolean->operation != BooleanOperation::Subtract)
        return nullptr;
    const Entity* base = scene.find(entity.boolean->base);
    return base != nullptr && base->shape && !scene.locked(*base) &&
                   booleanAbove(scene, *base) == entity.id
               ? base
               : nullptr;
}

Status carryCutters(Scene& scene, EntityId result, const Entity& oldBase)
{
    if (!checkInvertible(oldBase))
        return {};
    const Scene before = scene;
    const Entity& base = before.entity(oldBase.id);
    BaseChange change{oldBase.shape->box, base.shape->box};
    if (base.transform != oldBase.transform)
        change.to = change.to.transformed(glm::inverse(oldBase.transform) * base.transform);
    if (base.shape->kind == "room")
        change.thickening = base.shape->value("thickness") - oldBase.shape->value("thickness");
    for (const EntityId id : operandsOf(before, result)) {
        const Entity& cutter = before.entity(id);
        if (!isOpening(before, cutter) || before.locked(cutter))
            continue;
        if (Status carried = carry(scene, cutter, oldBase.transform, change); !carried)
            return carried;
    }
    return {};
}

} // namespace bw
