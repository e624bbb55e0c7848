#include "viewport/tools/stamp/StampGesture.h"

#include "core/commands/registry/Json.h"
#include "viewport/input/InputState.h"
#include "viewport/overlay/Overlay.h"
#include "viewport/pointing/Pointing.h"
#include "viewport/pointing/WorkPlane.h"
#include "viewport/shell/Shell.h"
#include "viewport/snapping/Snapping.h"
#include "viewport/tools/ToolContext.h"
#include "viewport/tools/Tools.h"

namespace bw {
namespace {

class StampGesture : public Gesture {
public:
    StampGesture(const ToolContext& context, Ghost ghost, const Mat4& frame, QJsonObject arguments)
        : m_context(context), m_ghost(std::move(ghost)), m_frame(frame),
          m_arguments(std::move(arguments))
    {
        if (const auto pointer = context.pointing.pointer())
            m_pressed = onGround(pointer->ray);
    }

    void move(const Pointer& pointer) override
    {
        constexpr double MostAlongASide = 50;
        const auto now = onGround(pointer.ray);
        if (!now || !m_pressed)
            return;
        const Vec3 dragged = *now - *m_pressed;
        const Vec3 size = m_ghost.bounds().size();
        const int mainAxis = std::abs(dragged.x) > std::abs(dragged.z) ? 0 : 2;
        // A wall makes a row, and only a tile a field.
        const bool tile = glm::max(size.x, size.z) < 1.25 * glm::min(size.x, size.z);
        Vec3 counts(0);
        Vec3 step(0);
        for (const int axis : {0, 2}) {
            step[axis] = moduleOf(size[axis]) * glm::sign(dragged[axis]);
            if (step[axis] != 0 && (tile || axis == mainAxis))
                counts[axis] =
                    glm::min(std::floor(dragged[axis] / step[axis] + 0.4), MostAlongASide - 1);
        }
        m_places.clear();
        for (int x = 0; x <= counts.x; ++x)
            for (int z = x == 0 ? 1 : 0; z <= counts.z; ++z)
                m_places.push_back(tidy(transformPoint(m_frame, step * Vec3(x, 0, z)), 1e4));
    }

    void act(const Action& action) override
    {
        if (!action.ends(action::Use))
            return;
        QJsonArray places;
        for (const Vec3& place : m_places)
            places.append(toJson(place));
        if (!places.isEmpty())
            m_arguments.insert("also_at", places);
        finish();
        std::ignore = m_context.shell.run("prefab.place", m_arguments);
    }

    void draw(Overlay& overlay, std::size_t /*pane*/) override
    {
        m_ghost.draw(overlay, m_frame);
        for (const Vec3& place : m_places)
            m_ghost.drawFootprint(overlay, affine(Mat3(m_frame), place));
    }

    QString progress() override
    {
        return m_places.empty() ? QString() : text("%1 copies", m_places.size() + 1);
    }

private:
    /// In the piece's own space.
    std::optional<Vec3> onGround(const Ray& ray) const
    {
        const auto hit = hitOnPlane(ray, Vec3(m_frame[3]), {0, 1, 0});
        return hit ? std::optional(transformPoint(glm::inverse(m_frame), hit->point))
                   : std::nullopt;
    }

    /// A piece that is a hair off the grid was made for it.
    double moduleOf(double size) const
    {
        const double scale = glm::length(Vec3(m_frame[0]));
        const double onGrid = m_context.snapping.length(size * scale) / scale;
        return std::abs(onGrid - size) < 0.02 * size ? onGrid : size;
    }

    const ToolContext& m_context;
    Ghost m_ghost;
    Mat4 m_frame;
    QJsonObject m_arguments;
    std::optional<Vec3> m_pressed;
    /// Of the copies after the first.
    std::vector<Vec3> m_places;
};

} // namespace

std::unique_ptr<Gesture> dragStamp(const ToolContext& context, const Ghost& ghost,
                                   const Mat4& frame, const QJsonObject& arguments)
{
    return std::make_unique<StampGesture>(context, ghost, frame, arguments);
}

} // namespace bw
