#include "viewport/tools/terrain/TerrainTool.h"

#include "core/document/SceneIndex.h"
#include "viewport/tools/RadiusSteps.h"
#include "viewport/tools/ToolContext.h"
#include "viewport/tools/terrain/BrushRing.h"
#include "viewport/tools/terrain/StrokeGesture.h"

#include <algorithm>
#include <cmath>

namespace bw {
namespace {

constexpr double LeastBrushRadius = 0.01;
constexpr double MostBrushRadius = 1e4;

QStringList terrainModes()
{
    return {BrushModeNames.begin(), BrushModeNames.end()};
}

/// A prop that stands on far finer ground is passed over, since that is where one aims to level it.
std::optional<SceneRayHit> groundToSculpt(const SceneIndex& index, const Ray& ray)
{
    constexpr Index FinerBy = 4;
    constexpr Index FewestFaces = 256;
    auto first = groundOn(index, ray);
    if (!first)
        return first;
    const PlacedMesh& met = index.find(first->entity)->placed;
    const auto isGround = [&](const PlacedEntity& other) {
        const Box& bounds = other.placed.bounds();
        return !other.locked &&
               other.placed.mesh().faceCount() >=
                   glm::max(FewestFaces, FinerBy * met.mesh().faceCount()) &&
               bounds.size().x > 2 * met.bounds().size().x &&
               bounds.size().z > 2 * met.bounds().size().z;
    };
    const auto under = castRay(index, {first->point, {0, -1, 0}}, isGround);
    return under ? under : first;
}

class TerrainTool : public Tool {
public:
    explicit TerrainTool(const ToolContext& context) : m_context(context) {}

    void act(const Action& action) override
    {
        if (action.begins(action::SculptRadius))
            set({{"radius", std::clamp(radiusAfterTurn(number("radius"), action.amount),
                                       LeastBrushRadius, MostBrushRadius)}});
        else if (action.begins(action::SculptStrength) && !levels())
            set({{"strength",
                  std::clamp(std::round(number("strength") * 100 + 5 * action.amount) / 100, 0.01,
                             1.0)}});
        else if (action.begins(action::Use))
            press();
    }

    void draw(Overlay& overlay, std::size_t /*pane*/) override
    {
        if (m_context.tools.gesture() != nullptr)
            return;
        if (const auto start = strokeHere())
            drawBrushRing(overlay, m_context.document.index(), start->entities, start->brush,
                          start->point);
    }

    std::optional<Hit> lit(const std::optional<Hit>& /*hover*/) const override
    {
        return std::nullopt;
    }
    bool showsSlopes() const override { return m_context.tools.option("slopes").toBool(); }

    Hints hints() const override
    {
        constexpr std::array Effects{QT_TR_NOOP("raise"), QT_TR_NOOP("lower"), QT_TR_NOOP("smooth"),
                                     QT_TR_NOOP("flatten"),
                                     QT_TR_NOOP("drag from one end of the ramp")};
        Hints all{{action::Use, text(Effects.at(static_cast<std::size_t>(modeInForce())))},
                  {action::Add, text("smooth")}};
        if (chosenMode() == BrushMode::Flatten)
            all.push_back({action::Remove, text("pick the height")});
        else if (chosenMode() == BrushMode::Raise || chosenMode() == BrushMode::Lower)
            all.push_back(
                {action::Remove, chosenMode() == BrushMode::Raise ? text("lower") : text("raise")});
        all.push_back({action::SculptRadius, text("radius")});
        if (!levels())
            all.push_back({action::SculptStrength, text("strength")});
        return all;
    }

    std::vector<Argument> options() const override
    {
        std::vector<Argument> all{arg::choice("mode", terrainModes()).byDefault("raise"),
                                  arg::length("radius")
                                      .within(LeastBrushRadius, MostBrushRadius)
                                      .byDefault(Brush().radius)};
        if (!levels())
            all.insert(all.end(), {arg::number("strength").within(0.01, 1).byDefault(0.5),
                                   arg::choice("along", {"up", "normal"}).byDefault("up")});
        if (chosenMode() == BrushMode::Flatten)
            all.push_back(arg::flag("fixed_height").byDefault(false));
        if (chosenMode() == BrushMode::Flatten &&
            m_context.tools.givenOptions().value("fixed_height").toBool())
            all.push_back(arg::length("height").byDefault(0));
        all.push_back(arg::flag("slopes").byDefault(true));
        return all;
    }

private:
    double number(const char* option) const { return m_context.tools.option(option).toDouble(); }
    void set(const QJsonObject& values) const
    {
        std::ignore = m_context.tools.changeOptions(values);
    }

    BrushMode chosenMode() const
    {
        return static_cast<BrushMode>(std::max<qsizetype>(
            terrainModes().indexOf(m_context.tools.givenOptions().value("mode").toString()), 0));
    }

    /// It goes all the way in one pass, and so has no strength.
    bool levels() const
    {
        return chosenMode() == BrushMode::Flatten || chosenMode() == BrushMode::Ramp;
    }

    BrushMode modeInForce() const
    {
        const BrushMode chosen = chosenMode();
        if (m_context.input.holds(action::Add))
            return BrushMode::Smooth;
        if (!m_context.input.holds(action::Remove) ||
            (chosen != BrushMode::Raise && chosen != BrushMode::Lower))
            return chosen;
        return chosen == BrushMode::Raise ? BrushMode::Lower : BrushMode::Raise;
    }

    /// On the mesh under the pointer or, if that is selected, on all that is, as tiles of one
    /// ground.
    std::optional<StrokeStart> strokeHere() const
    {
        const auto pointer = m_context.pointing.pointer();
        const auto hit =
            pointer ? groundToSculpt(m_context.document.index(), pointer->ray) : std::nullopt;
        if (!hit)
            return std::nullopt;
        const Selection& selected = m_context.pointing.litSelection();
        StrokeStart start{{modeInForce(), number("radius"), levels() ? 1 : number("strength")},
                          selected.holds(hit->entity) ? selected.entities()
                                                      : std::vector{hit->entity},
                          hit->point};
        if (m_context.tools.option("along") == "normal")
            start.brush.up = hit->normal;
        start.brush.height =
            m_context.tools.option("height").toDouble(std::round(hit->point.y * 100) / 100);
        return start;
    }

    void press() const
    {
        const auto start = strokeHere();
        if (!start)
            m_context.shell.said.notify(
                {text("Point at a mesh to sculpt it, or start one under Create › Terrain."), true});
        else if (start->brush.mode == BrushMode::Flatten && m_context.input.holds(action::Remove))
            set({{"fixed_height", true}, {"height", std::round(start->point.y * 100) / 100}});
        else
            beginStroke(m_context, *start);
    }

    const ToolContext& m_context;
};

Reply startTerrain(const ToolContext& context, const Arguments& /*given*/)
{
    context.tools.abandon();
    Reply added = context.commands.run("terrain.add",
                                       {{"at", QJsonArray{0, context.workPlane.elevation(), 0}}});
    if (added) {
        std::ignore = context.commands.run("view.frame");
        std::ignore = context.commands.run("tool.set", {{"tool", "terrain"}});
    }
    return added;
}

} // namespace

void addTerrainTool(const ToolContext& context)
{
    context.tools.add<TerrainTool>("terrain", text("Terrain"));
    // Not recorded: the commands that it runs are.
    context.commands.addQuery({.name = "terrain.start",
                               .title = text("New Terrain"),
                               .run = with(startTerrain, context)});
}

} // namespace bw
