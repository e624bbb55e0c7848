#include "core/transform/Extent.h"

#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/recipe/Recipe.h"

#include <mutex>
#include <unordered_map>

namespace bw {

Box localBounds(const Mesh& mesh)
{
    constexpr Index Large = 256;
    constexpr std::size_t MostRemembered = 16384;
    if (mesh.vertexCount() < Large)
        return boundsOf(mesh);
    // Not one for each thread: MinGW frees those before it has run their destructors.
    static std::mutex mutex;
    static std::unordered_map<Stamp, Box> remembered;
    std::unique_lock lock(mutex);
    if (const auto known = remembered.find(mesh.stamp()); known != remembered.end())
        return known->second;
    lock.unlock();
    const Box bounds = boundsOf(mesh);
    lock.lock();
    if (remembered.size() >= MostRemembered)
        remembered.clear();
    remembered.emplace(mesh.stamp(), bounds);
    return bounds;
}

Box worldBounds(const Entity& entity)
{
    return keepsAxes(Mat3(entity.transform))
               ? localBounds(entity.mesh).transformed(entity.transform)
               : boundsOf(entity.mesh, entity.transform);
}

Mesh carriedMesh(const Entity& entity)
{
    ModifierStack stack = entity.repeats() ? entity.recipe->stack() : ModifierStack();
    const auto firstFixed = std::ranges::find_if(
        stack.modifiers, [](const Modifier& modifier) { return modifier.fixed.has_value(); });
    if (firstFixed == stack.modifiers.end())
        return entity.mesh;
    stack.modifiers.erase(firstFixed, stack.modifiers.end());
    // All of the stack has been evaluated before, so a part of it cannot fail.
    return stack.modifiers.empty() ? stack.base : evaluate(stack)->mesh;
}

Box carriedBounds(const Entity& entity)
{
    if (!entity.repeats())
        return worldBounds(entity);
    return worldBounds({.transform = entity.transform, .mesh = carriedMesh(entity)});
}

std::optional<Mat4> fixedCopyAt(const Entity& entity, const Vec3& point)
{
    if (!entity.repeats())
        return std::nullopt;
    std::vector<Mat4> copies{Mat4(1)};
    for (const Modifier& modifier : entity.recipe->stack().modifiers)
        if (const std::size_t earlier = copies.size(); modifier.fixed)
            for (std::size_t at = 0; at < earlier * (modifier.count - 1); ++at)
                copies.push_back(*modifier.fixed * copies[at]);
    const Box bounds = carriedBounds(entity);
    const auto nearest = std::ranges::min_element(copies, {}, [&](const Mat4& copy) {
        const Vec3 back = transformPoint(glm::inverse(copy), point);
        return glm::distance(back, glm::clamp(back, bounds.min, bounds.max));
    });
    return nearest == copies.begin() ? std::nullopt : std::optional(*nearest);
}

bool standsAlone(const Entity& entity)
{
    return entity.link == Stamp::None && entity.part == Stamp::None && !entity.repeats() &&
           entity.boolean() == nullptr;
}

Vec3 middleOf(const Box& box)
{
    return tidySum(box.min / 2.0, box.max / 2.0);
}

Status checkPlacement(const Entity& entity)
{
    Box reach = localBounds(entity.mesh);
    reach.add(entity.pivot);
    reach = reach.transformed(entity.transform);
    if (!withinLimits(reach.min) || !withinLimits(reach.max) ||
        !withinLimits(Vec3(entity.transform[3]) / 4.0))
        return failure("\"%1\" would reach further than %2 m from the origin. Keep it nearer.",
                       entity.name, MaxCoordinate);
    for (int axis = 0; axis < 3; ++axis)
        if (!withinLimits(Vec3(entity.transform[axis])))
            return failure("\"%1\" would be scaled more than %2 times. Use a smaller scale.",
                           entity.name, MaxCoordinate);
    return {};
}

Status checkInvertible(const Entity& entity)
{
    const Mat3 axes(entity.transform);
    const Vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    constexpr double Least = 1 / MaxCoordinate;
    if (glm::any(glm::lessThan(scale, Vec3(Least))) ||
        std::abs(glm::determinant(axes)) < Least * scale.x * scale.y * scale.z)
        return failure("A scale of zero, or near it, leaves \"%1\" with no size. Use a larger "
                       "scale; to flatten a mesh, scale its vertices.",
                       entity.name);
    return {};
}

} // namespace bw
