#include "core/math/Rounding.h"
#include "core/ops/Modifiers.h"

namespace bw {

Status checkModifier(const Modifier& modifier)
{
    const Index most = modifier.kind == ModifierKind::Mirror ? 2 : Modifier::MaxCount;
    if (modifier.count < 2 || modifier.count > most)
        return failure("The count of this modifier must be from 2 to %1.", most);
    const bool keepsSize = std::abs(std::abs(glm::determinant(Mat3(modifier.step))) - 1) < 1e-3;
    if (!keepsSize || !withinLimits(Vec3(modifier.step[3]) / 4.0))
        return failure("The step of a modifier must move, turn or mirror, within %1 m.",
                       MaxCoordinate);
    return {};
}

Mat4 stepInMesh(const Mat4& step, const Mat4& toWorld)
{
    const Mat4 local = glm::inverse(toWorld) * step * toWorld;
    return affine(Mat3(local), Vec3(local[3]));
}

} // namespace bw
