#include "viewport/tools/draw/DrawTool.h"

#include "core/commands/entities/ShapeArguments.h"
#include "core/commands/entities/StandardPieces.h"
#include "core/shapes/Profiles.h"
#include "viewport/tools/draw/FootprintGesture.h"
#include "viewport/tools/draw/PathGesture.h"
#include "viewport/tools/draw/ShapeHandles.h"
#include "viewport/tools/draw/StampGesture.h"

namespace bw {

const ShapeKind& DrawTool::kind() const
{
    const ShapeKind* chosen = findShapeKind(m_context.tools.givenOptions()["shape"].toString());
    return chosen != nullptr ? *chosen : shapeKinds().front();
}

bool DrawTool::sweeps() const
{
    return kind().rises && !kind().profile.empty();
}

bool DrawTool::stamps() const
{
    return roleOfShape(kind().name) == Role::Reference;
}

std::optional<Snap> DrawTool::startPoint() const
{
    auto floor = kind().rises || stamps() ? floorPoint(m_context, std::nullopt) : std::nullopt;
    return floor ? floor : drawingPoint(m_context);
}

std::vector<Argument> DrawTool::options() const
{
    std::vector<Argument> all{arg::choice("shape", shapeNames()).byDefault("box")};
    if (sweeps()) {
        QStringList profiles;
        for (const NamedProfile& profile : sweepProfiles())
            profiles.append(profile.name);
        all.push_back(arg::choice("profile", profiles).byDefault(profiles.front()));
        all.push_back(arg::number("profile_scale").within(0.01, 100).byDefault(1));
    }
    // What follows from the size, as the count of steps does, is changed once the shape stands.
    // The drawing itself gives the height and closes a path, and a profile knows its way up.
    for (const ShapeParameter& parameter : kind().parameters)
        if (!QStringList{"closed", "height", "upright"}.contains(parameter.name) &&
            (kind().fewestPoints > 0 || parameter.suggestedFor == nullptr))
            all.push_back(argumentFor(parameter));
    all.push_back(arg::flag("catch_corners").byDefault(true));
    return all;
}

/// Defaults are left out, since only those shrink to fit a small shape.
QJsonObject DrawTool::settings() const
{
    QJsonObject changed;
    for (const Argument& option : options())
        if (const QJsonValue value = m_context.tools.option(option.name);
            value != option.fallback && kind().findParameter(option.name) != nullptr)
            changed.insert(option.name, value);
    for (const NamedProfile& profile : sweepProfiles())
        if (sweeps() && m_context.tools.option("profile").toString() == profile.name) {
            std::vector<Vec2> points = profile.points;
            for (Vec2& point : points)
                point *= m_context.tools.option("profile_scale").toDouble();
            changed.insert("profile", pointsToJson(points));
            changed.insert("upright", profile.upright);
        }
    return changed;
}

void DrawTool::act(const Action& action)
{
    if (action.begins(action::Use))
        beginDrawing(m_context, kind(), startPoint(), {settings()});
}

/// Snaps only to show the marker where a click would land.
void DrawTool::move(const Pointer& /*pointer*/)
{
    if (m_context.controls.ownerOf(m_context.pointing.hover()) == nullptr)
        static_cast<void>(startPoint());
}

Hints DrawTool::hints() const
{
    const QString drawing =
        kind().fewestPoints > 0 ? text("click the corners") : text("drag a footprint");
    return {{action::Use, stamps() ? text("place it; drag to turn it") : drawing},
            {"window.shapes", text("other shapes")},
            {action::Cancel, text("select")}};
}

void beginDrawing(const ToolContext& context, const ShapeKind& kind,
                  const std::optional<Snap>& start, const DrawSettings& settings)
{
    if (!start)
        context.shell.said.notify({text("Point at the grid or at a surface to draw on it."), true});
    else if (roleOfShape(kind.name) == Role::Reference)
        context.tools.begin(std::make_unique<StampGesture>(context, kind, *start));
    else if (kind.fewestPoints > 0)
        context.tools.begin(std::make_unique<PathGesture>(context, kind, *start, settings));
    else
        context.tools.begin(std::make_unique<FootprintGesture>(context, kind, *start, settings));
}

void addDrawTool(const ToolContext& context)
{
    context.tools.add<DrawTool>("draw", text("Draw"));
    context.controls.addSwitched("handles", std::make_shared<ShapeHandles>(context));
}

} // namespace bw
