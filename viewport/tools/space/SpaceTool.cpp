#include "viewport/tools/space/SpaceTool.h"

#include "core/commands/entities/PastedRooms.h"
#include "core/commands/entities/ShapeArguments.h"
#include "core/document/Parts.h"
#include "core/math/Rounding.h"
#include "core/recipe/Spaces.h"
#include "viewport/tools/draw/DrawTool.h"

namespace bw {
namespace {

/// Of those that a player can stand in, since a pit is no model for a room.
double heightOfNewestSpace(const Scene& scene)
{
    double height = UsualSpaceHeight;
    for (const Entity* entity : scene.entities())
        if (const ShapeRecipe* shape = entity->shape();
            shape != nullptr && spaceOf(scene, *entity) != nullptr &&
            drawnHeightOf(*shape) >= scene.settings().player.height)
            height = drawnHeightOf(*shape);
    return height;
}

class SpaceTool : public Tool {
public:
    explicit SpaceTool(const ToolContext& context) : m_context(context) {}

    std::vector<Argument> options() const override
    {
        const ClearSpace usual;
        std::vector all{arg::choice("form", {"box", "outline", "corridor"}).byDefault("box")};
        for (const ShapeParameter& parameter : kind().parameters)
            if (kind().rises && QString(parameter.name) != "height")
                all.push_back(argumentFor(parameter));
        all.push_back(arg::length("thickness").within(0.001, 1000).byDefault(usual.thickness));
        all.push_back(arg::flag("ceiling").byDefault(usual.ceiling));
        all.push_back(arg::flag("join").byDefault(usual.join));
        return all;
    }

    void act(const Action& action) override
    {
        if (action.begins(action::Use))
            beginDrawing(m_context, kind(), startPoint(), settings());
    }

    /// Snaps only to show the marker where a click would land.
    void move(const Pointer& /*pointer*/) override
    {
        if (m_context.controls.ownerOf(m_context.pointing.hover()) == nullptr)
            std::ignore = startPoint();
    }

    std::optional<Hit> lit(const std::optional<Hit>& /*hover*/) const override { return {}; }

    Hints hints() const override
    {
        const QString drawing = kind().rises              ? text("click from room to room")
                                : kind().fewestPoints > 0 ? text("click the corners")
                                                          : text("drag the floor");
        return {{action::Use, drawing}, {action::Cancel, text("select")}};
    }

private:
    const ShapeKind& kind() const
    {
        const ShapeKind* chosen = findShapeKind(m_context.tools.givenOptions()["form"].toString());
        return chosen != nullptr ? *chosen : *findShapeKind("box");
    }

    std::optional<Snap> startPoint() const
    {
        auto snap = kind().rises ? floorPoint(m_context, std::nullopt) : std::nullopt;
        const bool drafted = !snap && isDrafting(m_context);
        snap = snap ? snap : drawingPoint(m_context);
        if (!snap || drafted)
            return snap;
        snap->normal = {0, 1, 0};
        const Entity* shell = m_context.document.scene().find(snap->entity);
        if (shell == nullptr || !shell->recipe)
            return snap;
        const auto foot =
            footOfWall(*shell->recipe, transformPoint(glm::inverse(shell->transform), snap->point));
        if (!foot)
            return snap;
        const Vec3 point = transformPoint(shell->transform, *foot);
        snap->point = tidy(point, 1e3 * (1 + largestMagnitude(point)));
        return m_context.snapping.marked(*snap);
    }

    DrawSettings settings() const
    {
        DrawSettings drawn{.command = "space.add",
                           .height = heightOfNewestSpace(m_context.document.scene())};
        for (const Argument& option : options())
            if (option.name != "form")
                drawn.arguments.insert(option.name, m_context.tools.option(option.name));
        // The command knows only the name "shell", and the user may have changed that.
        const Document& document = m_context.document;
        if (document.scene().find("shell") == nullptr && document.enteredGroup() == EntityId::None)
            if (const Entity* shell = oldestPlainShell(document.scene()))
                drawn.arguments.insert("shell", shell->name);
        return drawn;
    }

    const ToolContext& m_context;
};

} // namespace

void addSpaceTool(const ToolContext& context)
{
    context.tools.add<SpaceTool>("space", text("Space"));
}

} // namespace bw
