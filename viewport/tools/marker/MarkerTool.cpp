#include "viewport/tools/marker/MarkerTool.h"

#include "core/base/TypedValue.h"
#include "core/commands/registry/Json.h"
#include "core/document/Marker.h"
#include "viewport/tools/EditGesture.h"

namespace bw {
namespace {

/// A light in a surface would light nothing.
constexpr double LightClearance = 0.5;

class MarkerPlacing : public EditGesture {
public:
    MarkerPlacing(const ToolContext& owner, const Snap& place)
        : EditGesture(owner, Ends::OnRelease, Quantity::Angle),
          m_kind(owner.tools.option("kind").toString()),
          m_at(place.point + place.normal * (m_kind == "light" ? LightClearance : 0))
    {
        show(facing(0));
    }

private:
    Edit facing(double heading) const
    {
        return {"marker.add",
                {{"kind", m_kind}, {"at", toJson(m_at)}, {"heading", heading}},
                formatAngle(heading)};
    }

    std::optional<Edit> edit(const Pointer& /*pointer*/) override
    {
        if (const auto heading = typed())
            return facing(*heading);
        const auto aim = context().snapping.onPlane(m_at, {0, 1, 0});
        if (!aim || aim->point == m_at)
            return std::nullopt;
        const Vec3 back = m_at - aim->point;
        return facing(context().snapping.angle(glm::degrees(std::atan2(back.x, back.z))));
    }

    QString m_kind;
    Vec3 m_at;
};

class MarkerTool : public Tool {
public:
    explicit MarkerTool(const ToolContext& context) : m_context(context) {}

    void act(const Action& action) override
    {
        if (const auto place =
                action.begins(action::Use) ? m_context.snapping.point() : std::nullopt)
            m_context.tools.begin(std::make_unique<MarkerPlacing>(m_context, *place));
    }

    /// Snaps only to show the marker where a click would land.
    void move(const Pointer& /*pointer*/) override { std::ignore = m_context.snapping.point(); }

    std::optional<Hit> lit(const std::optional<Hit>& /*hover*/) const override
    {
        return std::nullopt;
    }

    Hints hints() const override
    {
        return {{action::Use, text("place; drag to aim")}, {action::Cancel, text("select")}};
    }

    std::vector<Argument> options() const override
    {
        return {arg::choice("kind", {MarkerKindNames.begin(), MarkerKindNames.end()})
                    .byDefault("start")};
    }

private:
    const ToolContext& m_context;
};

} // namespace

void addMarkerTool(const ToolContext& context)
{
    context.tools.add<MarkerTool>("marker", text("Marker"));
}

} // namespace bw
