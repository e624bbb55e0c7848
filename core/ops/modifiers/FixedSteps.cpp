#include "core/math/Exact.h"
#include "core/ops/Modifiers.h"

namespace bw {

Mat4 stepInMesh(const Mat4& step, const Mat4& toWorld)
{
    const Mat4 local = glm::inverse(toWorld) * step * toWorld;
    return affine(Mat3(local), Vec3(local[3]));
}

bool ModifierStack::anyFixed() const
{
    return std::ranges::any_of(modifiers,
                               [](const Modifier& one) { return one.fixed.has_value(); });
}

bool ModifierStack::placeAt(const Mat4& toWorld)
{
    bool changed = false;
    for (Modifier& modifier : modifiers)
        if (modifier.fixed) {
            const Mat4 step = stepInMesh(*modifier.fixed, toWorld);
            changed = std::exchange(modifier.step, step) != step || changed;
        }
    return changed;
}

} // namespace bw
