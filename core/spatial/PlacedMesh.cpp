#include "core/spatial/PlacedMesh.h"

namespace bw {
namespace {

/// Whether the three axes span a volume that rounding alone cannot account for.
bool spansSpace(const Mat3& axes)
{
    const double upright = glm::length(axes[0]) * glm::length(axes[1]) * glm::length(axes[2]);
    return std::isnormal(upright) && std::abs(glm::determinant(axes)) > 1e-12 * upright;
}

} // namespace

PlacedMesh::PlacedMesh(std::shared_ptr<const MeshIndex> index, const Mat4& toWorld)
    : m_index(std::move(index)), m_unmoved(toWorld == Mat4(1)),
      m_vanishes(m_index->tree().empty() || !spansSpace(Mat3(toWorld))), m_entry(m_index->entry()),
      m_toWorld(toWorld), m_bounds(m_index->bounds().transformed(toWorld))
{
    if (m_vanishes || m_unmoved)
        return;
    const Mat3 inverse = glm::inverse(Mat3(toWorld));
    m_toLocal = Mat4(inverse);
    m_toLocal[3] = Vec4(-(inverse * Vec3(toWorld[3])), 1);
    m_localPerWorld =
        largestMagnitude(glm::abs(inverse[0]) + glm::abs(inverse[1]) + glm::abs(inverse[2]));
}

} // namespace bw
