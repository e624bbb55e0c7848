#include "viewport/draw/DrawPlane.h"

#include "core/command/Json.h"
#include "core/math/Exact.h"
#include "viewport/editor/Editor.h"
#include "viewport/navigation/WorkPlane.h"
#include "viewport/snapping/Snapping.h"

namespace bw {
namespace {

Vec3 normalToDrawOn(const Vec3& surface, const ShapeKind& kind)
{
    const bool levelOrPlumb = axisAlong(surface) || std::abs(surface.y) < 1e-9;
    const bool needsLevel = standsUpright(kind) && (!levelOrPlumb || kind.fewestPoints > 0);
    return needsLevel && !axisAlong(surface) ? Vec3(0, 1, 0) : surface;
}

} // namespace

bool standsUpright(const ShapeKind& kind)
{
    return QStringList{"stairs", "curved_stairs", "ramp", "arch", "door_frame", "room", "wall"}
        .contains(kind.name);
}

Direction directionOf(const Vec3& vector)
{
    const Vec3 size = glm::abs(vector);
    const int axis = size.x > std::max(size.y, size.z) ? 0 : 1 + static_cast<int>(size.z > size.y);
    return static_cast<Direction>(2 * axis + (vector[axis] < 0 ? 1 : 0));
}

const char* nameOf(Direction direction)
{
    return DirectionNames[static_cast<std::size_t>(direction)];
}

DrawPlane::DrawPlane(const Editor& editor, const Snap& start, const ShapeKind& kind)
{
    const Vec3 normal = normalToDrawOn(start.normal, kind);
    const GridFrame& own = editor.workPlane().grid();
    if (const Mat3 axes = (own.hasAxis(normal) ? own : GridFrame::facing(normal)).axes;
        !keepsAxes(tidy(axes))) {
        m_origin = start.point;
        m_axes = axes;
    }
    m_start = toLocal(start.point);
    m_normal = directionOf(normal * m_axes);
}

Vec3 DrawPlane::toLocal(const Vec3& world) const
{
    if (m_axes == Mat3(1))
        return world;
    return tidy((world - m_origin) * m_axes, 100 * (1 + largestMagnitude(world)));
}

Mat4 DrawPlane::transform() const
{
    return affine(m_axes, m_origin);
}

std::array<int, 2> DrawPlane::across() const
{
    const int normal = axisOf(m_normal);
    const int first = normal == 0 ? 1 : 0;
    const int second = normal == 2 ? 1 : 2;
    return first == axisOf(sky()) ? std::array{second, first} : std::array{first, second};
}

std::optional<Vec3> DrawPlane::pointed(Editor& editor) const
{
    const auto snap = editor.snapping().onPlane(toWorld(m_start), worldNormal());
    if (!snap)
        return std::nullopt;
    Vec3 point = toLocal(snap->point);
    point[axisOf(m_normal)] = m_start[axisOf(m_normal)];
    return point;
}

QJsonObject DrawPlane::arguments() const
{
    if (m_axes == Mat3(1))
        return {};
    return {{"origin", toJson(m_origin)}, {"rotation", toJson(anglesOf(m_axes))}};
}

} // namespace bw
