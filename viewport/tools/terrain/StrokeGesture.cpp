#include "viewport/tools/terrain/StrokeGesture.h"

#include "core/base/TypedValue.h"
#include "core/commands/registry/Json.h"
#include "core/commands/sculpt/SculptCommands.h"
#include "core/document/SceneSettings.h"
#include "viewport/overlay/Overlay.h"
#include "viewport/tools/EditGesture.h"
#include "viewport/tools/terrain/BrushRing.h"

#include <cmath>
#include <memory>

namespace bw {
namespace {

/// The pointer is followed over the ground as it was at the press. On the ground that it raises,
/// the brush would creep towards the eye.
class BrushGesture : public EditGesture {
public:
    void draw(Overlay& overlay, std::size_t pane) override
    {
        drawBrushRing(overlay, context().document.index(), m_start.entities, m_start.brush,
                      m_pointed);
        EditGesture::draw(overlay, pane);
    }

    bool type(const QString& /*text*/) override { return false; }
    Hints hints() const override { return {}; }

protected:
    BrushGesture(const ToolContext& owner, const StrokeStart& start)
        : EditGesture(owner, Ends::OnRelease), m_start(start),
          m_ground(owner.document.sharedIndex()), m_pointed(start.point)
    {
        QJsonArray names;
        for (const EntityId id : start.entities)
            names.append(m_ground->scene().entity(id).name);
        const Brush& brush = start.brush;
        m_settings = {{"mode", BrushModeNames.at(static_cast<std::size_t>(brush.mode))},
                      {"radius", brush.radius},
                      {"strength", brush.strength},
                      {"up", toJson(brush.up)},
                      {"entities", names}};
        if (brush.mode == BrushMode::Flatten)
            m_settings.insert("height", brush.height);
        // Its tint would hide the form. Several stay selected, since that makes them one ground.
        if (start.entities.size() == 1 && !owner.document.selection().empty())
            setPrelude({"select.none"});
    }

    const StrokeStart& start() const { return m_start; }
    const Vec3& pointed() const { return m_pointed; }

    /// False if the pointer is off the ground.
    bool follow(const Pointer& pointer)
    {
        const auto hit = groundOn(*m_ground, pointer.ray, m_start.entities);
        m_pointed = hit ? hit->point : m_pointed;
        return hit.has_value();
    }

    Edit strokeThrough(const QJsonArray& points, const QString& readout) const
    {
        Edit wanted{"terrain.stroke", m_settings, readout};
        wanted.arguments.insert("points", points);
        return wanted;
    }

private:
    StrokeStart m_start;
    std::shared_ptr<const SceneIndex> m_ground;
    QJsonObject m_settings;
    Vec3 m_pointed;
};

class DabGesture : public BrushGesture {
public:
    DabGesture(const ToolContext& owner, const StrokeStart& given) : BrushGesture(owner, given)
    {
        addDab(given.point, owner.input.pressure);
        show(stroke());
    }

private:
    void addDab(const Vec3& point, double pressure)
    {
        m_points.append(toJson(point));
        m_pressures.append(pressure);
        m_last = {point, point, pressure};
    }

    Edit stroke() const
    {
        const Brush& brush = start().brush;
        Edit wanted = strokeThrough(
            m_points, brush.mode == BrushMode::Flatten ? lengthText(brush.height) : QString());
        wanted.arguments.insert("pressures", m_pressures);
        return wanted;
    }

    /// The dabs are evenly spaced, however fast the pointer goes.
    std::optional<Edit> edit(const Pointer& pointer) override
    {
        const bool onGround = follow(pointer);
        if (!std::exchange(m_onGround, onGround) && onGround && m_points.size() < MaxDabs)
            addDab(pointed(), context().input.pressure);
        const Brush& brush = start().brush;
        const Dab from = m_last;
        const double steps = glm::length(glm::cross(pointed() - from.to, brush.up)) /
                             (brush.radius * Brush::Spacing);
        for (int step = 1; step <= steps && m_points.size() < MaxDabs; ++step)
            addDab(glm::mix(from.to, pointed(), step / steps),
                   std::lerp(from.pressure, context().input.pressure, step / steps));
        return stroke();
    }

    QJsonArray m_points;
    QJsonArray m_pressures;
    Dab m_last{};
    bool m_onGround = true;
};

class RampGesture : public BrushGesture {
public:
    RampGesture(const ToolContext& owner, const StrokeStart& given) : BrushGesture(owner, given) {}

    void draw(Overlay& overlay, std::size_t pane) override
    {
        overlay.line(start().point, pointed(),
                     {.ink = tooSteep() ? Ink::Problem : Ink::Preview, .size = 2.5});
        overlay.dot(start().point, {.ink = Ink::Preview, .size = 8});
        BrushGesture::draw(overlay, pane);
    }

    Hints hints() const override { return {{action::Use, text("the ramp's other end")}}; }

private:
    double slope() const
    {
        const Vec3 way = pointed() - start().point;
        return glm::degrees(std::atan2(std::abs(way.y), std::hypot(way.x, way.z)));
    }

    bool tooSteep() const { return slope() > context().document.scene().settings().player.slope; }

    std::optional<Edit> edit(const Pointer& pointer) override
    {
        follow(pointer);
        const Vec3 way = pointed() - start().point;
        if (glm::length(glm::cross(way, start().brush.up)) < 1e-3)
            return Edit{};
        const QString amount = text("%1  %2", lengthText(std::round(glm::length(way) * 10) / 10),
                                    formatAngle(std::round(slope())));
        return strokeThrough({toJson(start().point), toJson(pointed())},
                             tooSteep() ? text("%1, too steep to climb", amount) : amount);
    }

    void confirm() override
    {
        if (dragged())
            commit();
        else
            nextStage(Ends::OnClick);
    }
};

} // namespace

void beginStroke(const ToolContext& context, const StrokeStart& start)
{
    if (start.brush.mode == BrushMode::Ramp)
        context.tools.begin(std::make_unique<RampGesture>(context, start));
    else
        context.tools.begin(std::make_unique<DabGesture>(context, start));
}

} // namespace bw
