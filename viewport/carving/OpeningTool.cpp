#include "core/booleans/Twins.h"
#include "core/document/SceneRay.h"
#include "core/math/Exact.h"
#include "core/shapes/ShapeRecipe.h"
#include "core/transform/Extent.h"
#include "viewport/carving/CarvingTools.h"
#include "viewport/carving/OpeningGestures.h"
#include "viewport/carving/Stairwells.h"
#include "viewport/editor/Editor.h"
#include "viewport/editor/Pointing.h"
#include "viewport/editor/Widgets.h"
#include "viewport/overlay/Overlay.h"
#include "viewport/snapping/Snapping.h"
#include "viewport/tools/Tools.h"

namespace bw {
namespace {

/// A click lower on a wall than this gives a door.
constexpr double DoorReach = 1.2;

std::optional<OpeningGrip> gripOn(const Editor& editor, const Entity& opening, const Ray& ray)
{
    Panel panel{opening.transform, opening.shape->box};
    const bool fromFront = glm::dot(ray.direction, panel.normal()) < 0;
    panel.box.min.z = panel.box.max.z = fromFront ? panel.box.max.z : panel.box.min.z;
    const auto t = panel.metBy(ray);
    if (!t)
        return std::nullopt;
    const Vec3 point = ray.at(*t);
    const auto sides = panel.gripAt(panel.toPlace(point), gripReach(editor, panel, point));
    return sides ? std::optional(OpeningGrip{opening.id, panel, *sides, point}) : std::nullopt;
}

std::optional<OpeningGrip> openingUnder(const Editor& editor, const Ray& ray,
                                        const std::optional<Hit>& surface)
{
    const auto depthOf = [&](const Vec3& point) {
        return glm::dot(point - ray.origin, ray.direction);
    };
    double nearest = surface && surface->inScene() ? depthOf(surface->point) + 1e-4 : Infinity;
    std::optional<OpeningGrip> found;
    const Scene& scene = editor.document().scene();
    for (const Entity* entity : scene.entities()) {
        if (!isOpening(scene, *entity) || !scene.selectable(*entity))
            continue;
        if (auto grip = gripOn(editor, *entity, ray); grip && depthOf(grip->point) < nearest) {
            nearest = depthOf(grip->point);
            found = grip;
        }
    }
    return found;
}

/// The highest of the floors on the two sides of a wall, and of the wall's own foot.
double floorAt(const Document& document, const Hit& wall)
{
    constexpr double Aside = 0.02;
    const SceneIndex& index = document.index();
    double floor = worldBounds(document.scene().entity(wall.entity)).min.y;
    const auto same = [&](const PlacedEntity& placed) { return placed.id == wall.entity; };
    const auto back = castRay(index, {wall.point, -wall.normal, 1e-4}, same);
    for (const Vec3& side : {wall.point + wall.normal * Aside,
                             (back ? back->point : wall.point) - wall.normal * Aside})
        if (const auto below = castRay(index, {side, {0, -1, 0}}); below && below->normal.y > 0.5)
            floor = std::max(floor, below->point.y);
    return tidy(floor, 1e3 * (largestMagnitude(wall.point) + 1));
}

/// Width and height. They are set with their kind chosen, and count for "auto" too.
std::array<Argument, 2> sizeOptions(const QString& kind)
{
    const Vec2 usual = kind == "door" ? Vec2(1, 2.25) : Vec2(1.5, 1);
    return {arg::length(kind + "_width").within(0.01, 1000).byDefault(usual.x),
            arg::length(kind + "_height").within(0.01, 1000).byDefault(usual.y)};
}

class OpeningTool : public Tool {
public:
    explicit OpeningTool(Editor& editor) : m_editor(editor) {}

    std::vector<Argument> options() const override
    {
        const QString kind = m_editor.tools().givenOptions().value("kind").toString("auto");
        std::vector offered{arg::choice("kind", {"auto", "door", "window"}).byDefault("auto")};
        if (kind != "auto")
            std::ranges::copy(sizeOptions(kind), std::back_inserter(offered));
        return offered;
    }

    void act(const Action& action) override
    {
        if (!action.begins(action::Use))
            return;
        const Aimed aimed = aim();
        if (aimed.grip)
            m_editor.tools().begin(dragOpening(m_editor, *aimed.grip));
        else if (aimed.standard)
            m_editor.tools().begin(drawOpening(m_editor, aimed.start, *aimed.standard));
    }

    void draw(Overlay& overlay, std::size_t) override
    {
        const Aimed aimed = aim();
        if (aimed.grip) {
            aimed.grip->panel.draw(overlay, Ink::Hover);
            aimed.grip->panel.drawGrip(overlay, aimed.grip->sides);
        } else if (aimed.standard) {
            for (const Panel& well : aimed.stairwells)
                overlay.loop(well.corners(), {.ink = Ink::Preview, .size = 2, .dashed = true});
            aimed.standard->panel.draw(overlay, Ink::Preview);
        }
    }

    Hints hints() const override
    {
        const Aimed aimed = aim();
        if (aimed.grip)
            return {{action::Use, aimed.grip->sides == glm::ivec2(0) ? text("drag to slide")
                                                                     : text("drag to resize")}};
        if (!aimed.standard)
            return {{action::Use, text("cut an opening in a wall")}};
        if (aimed.standard->kind == "stairwell")
            return {{action::Use, text("cut a stairwell for the stairs below")}};
        return {{action::Use, aimed.standard->kind == "door"
                                  ? text("cut a door, or drag a rectangle")
                                  : text("cut a window, or drag a rectangle")}};
    }

    std::optional<Hit> lit(const std::optional<Hit>&) const override { return std::nullopt; }

private:
    struct Aimed {
        std::optional<OpeningGrip> grip;
        std::optional<StandardOpening> standard;
        Panel start;
        std::vector<Panel> stairwells;
    };

    Aimed aim() const
    {
        const auto pointer = m_editor.pointing().pointer();
        if (!pointer || m_editor.tools().gesture() != nullptr ||
            m_editor.widgets().ownerOf(m_editor.pointing().hover()) != nullptr)
            return {};
        const auto surface = facingSurface(m_editor);
        if (auto grip = openingUnder(m_editor, pointer->ray, surface))
            return {grip};
        if (!surface || !surface->inScene())
            return {};
        const Panel on = Panel::at(surface->point, surface->normal);
        const auto snap = m_editor.snapping().onPlane(on.toWorld(on.box.min), on.normal());
        const Vec2 place = snap ? on.toPlace(snap->point) : Vec2(on.box.min);
        const Panel start = on.between(place, place);
        Aimed aimed{std::nullopt, standardAt(*surface, start), start};
        if (m_editor.tools().option("kind") == "auto")
            aimed.stairwells = stairwellsIn(m_editor.document(), *surface);
        for (const Panel& well : aimed.stairwells)
            if (well.gripAt(well.toPlace(surface->point), 0))
                aimed.standard = StandardOpening{well, "stairwell"};
        return aimed;
    }

    StandardOpening standardAt(const Hit& surface, const Panel& start) const
    {
        const Tools& tools = m_editor.tools();
        const bool upright = std::abs(surface.normal.y) < 0.5;
        const double floor = upright ? floorAt(m_editor.document(), surface) : -Infinity;
        QString kind = tools.option("kind").toString();
        if (kind == "auto")
            kind = surface.point.y - floor < DoorReach ? "door" : "window";
        Vec3 size(0);
        for (int axis = 0; axis < 2; ++axis) {
            const Argument option = sizeOptions(kind)[axis];
            size[axis] =
                tools.givenOptions().value(option.name).toDouble(option.fallback.toDouble());
        }
        Vec3 low = tidySum(start.box.min, size / -2.0);
        if (kind == "door" && upright)
            low.y =
                tidy(start.box.min.y + (floor - start.toWorld(start.box.min).y) / start.frame[1].y,
                     std::abs(start.box.min.y) + std::abs(floor) + 1);
        return {start.between(low, tidySum(low, size)), kind};
    }

    Editor& m_editor;
};

} // namespace

std::unique_ptr<Tool> makeOpeningTool(Editor& editor)
{
    return std::make_unique<OpeningTool>(editor);
}

} // namespace bw
