#include "viewport/tools/opening/OpeningTool.h"

#include "core/document/Twins.h"
#include "core/math/Rounding.h"
#include "core/transform/Extent.h"
#include "viewport/tools/opening/OpeningGestures.h"
#include "viewport/tools/opening/Stairwells.h"

namespace bw {
namespace {

/// A click lower on a wall than this gives a door.
constexpr double DoorReach = 1.2;
/// The middle of a window that is placed from above is this far over the floor.
constexpr double WindowLevel = 1.5;

/// The end of an opening that a ray comes to first.
SurfaceRect endOf(const Entity& opening, const Ray& ray)
{
    SurfaceRect panel{opening.transform, localBounds(opening.mesh)};
    if (glm::dot(ray.direction, panel.normal()) < 0)
        panel.box.min.z = panel.box.max.z;
    else
        panel.box.max.z = panel.box.min.z;
    return panel;
}

std::optional<OpeningGrip> gripOn(const ToolContext& context, const Entity& opening, const Ray& ray)
{
    const SurfaceRect panel = endOf(opening, ray);
    const auto t = panel.metBy(ray);
    if (!t)
        return std::nullopt;
    const Vec3 point = ray.at(*t);
    const auto sides = panel.gripAt(panel.toPlace(point), gripReach(context, panel, point));
    return sides ? std::optional(OpeningGrip{opening.id, panel, *sides, point}) : std::nullopt;
}

/// An opening in `wall` is held through that wall's top, and any other by its own.
std::optional<OpeningGrip> gripFromAbove(const ToolContext& context, const Entity& opening,
                                         const Ray& ray, const std::optional<Wall>& wall)
{
    const SurfaceRect panel = endOf(opening, ray);
    const double rise = glm::normalize(Vec3(panel.frame[1])).y;
    if (std::abs(rise) < 0.9 || ray.direction.y >= 0)
        return std::nullopt;
    const Box box = localBounds(opening.mesh);
    double height = rise > 0 ? box.max.y : box.min.y;
    if (wall && wall->top) {
        const double middle = wall->face.toPlace(panel.toWorld(box.centre())).y;
        if (middle > wall->face.box.min.y && middle < wall->face.box.max.y)
            height = panel.toPlace(wall->top->toWorld(wall->top->box.centre())).y;
    }
    const SurfaceRect top =
        panel.seenFromAbove(box.min.z == panel.box.min.z ? box.max.z : box.min.z, height);
    const auto t = top.metBy(ray);
    if (!t)
        return std::nullopt;
    const Vec3 point = ray.at(*t);
    const Vec2 place = top.toPlace(point);
    const auto sides = top.gripAt(place, gripReach(context, panel, point));
    if (!sides || place.y < top.box.min.y || place.y > top.box.max.y)
        return std::nullopt;
    return OpeningGrip{opening.id, panel, {sides->x, 0}, point, top};
}

std::optional<OpeningGrip> openingUnder(const ToolContext& context, const Ray& ray,
                                        const std::optional<Hit>& surface,
                                        const std::optional<Wall>& wall)
{
    const auto depthOf = [&](const Vec3& point) {
        return glm::dot(point - ray.origin, ray.direction);
    };
    double nearest = surface && surface->inScene() ? depthOf(surface->point) + 1e-4 : Infinity;
    std::optional<OpeningGrip> found;
    const Scene& scene = context.document.scene();
    for (const Entity* entity : scene.entities()) {
        if (!isOpening(scene, *entity) || !scene.selectable(*entity))
            continue;
        const std::vector<Mat4> places = placesOf(scene, *entity);
        Entity placed{.id = entity->id, .mesh = entity->mesh};
        for (int copy = 0; copy < std::ssize(places); ++copy) {
            placed.transform = places[copy];
            for (auto grip :
                 {gripOn(context, placed, ray), gripFromAbove(context, placed, ray, wall)})
                if (grip && depthOf(grip->point) < nearest) {
                    nearest = depthOf(grip->point);
                    grip->copy = places.size() > 1 ? std::optional(copy) : std::nullopt;
                    found = grip;
                }
        }
    }
    return found;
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
    explicit OpeningTool(const ToolContext& context) : m_context(context) {}

    std::vector<Argument> options() const override
    {
        const QString kind = m_context.tools.givenOptions().value("kind").toString("auto");
        std::vector offered{arg::choice("kind", {"auto", "door", "window"}).byDefault("auto")};
        if (kind != "auto")
            std::ranges::copy(sizeOptions(kind), std::back_inserter(offered));
        offered.push_back(thisCopyOption());
        return offered;
    }

    void act(const Action& action) override
    {
        if (!action.begins(action::Use))
            return;
        const Aimed aimed = aim();
        if (aimed.grip)
            m_context.tools.begin(dragOpening(m_context, *aimed.grip));
        else if (aimed.standard)
            m_context.tools.begin(drawOpening(m_context, aimed.wall, aimed.start, *aimed.standard));
    }

    /// Aims only to show the snap marker.
    void move(const Pointer&) override { aim(); }

    void draw(Overlay& overlay, std::size_t) override
    {
        const Aimed aimed = aim();
        if (aimed.grip) {
            showOpening(overlay, aimed.grip->panel, aimed.grip->top, Ink::Hover, aimed.grip->sides);
        } else if (aimed.standard) {
            for (const SurfaceRect& well : aimed.stairwells)
                overlay.loop(well.corners(), {.ink = Ink::Preview, .size = 2, .dashed = true});
            showOpening(overlay, aimed.standard->panel, aimed.wall.top, Ink::Preview);
            showInOtherCopies(overlay, aimed.standard->panel, aimed.piece);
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
        if (aimed.wall.top)
            return {{action::Use, aimed.standard->kind == "door"
                                      ? text("cut a door, or drag its width")
                                      : text("cut a window, or drag its width")}};
        return {{action::Use, aimed.standard->kind == "door"
                                  ? text("cut a door, or drag a rectangle")
                                  : text("cut a window, or drag a rectangle")}};
    }

    std::optional<Hit> lit(const std::optional<Hit>&) const override { return std::nullopt; }

private:
    struct Aimed {
        std::optional<OpeningGrip> grip;
        std::optional<StandardOpening> standard;
        Wall wall;
        Vec2 start{0};
        std::vector<SurfaceRect> stairwells;
        EntityId piece = EntityId::None;
    };

    /// A kit's walls are all linked, so one click would cut many that are out of mind.
    void showInOtherCopies(Overlay& overlay, const SurfaceRect& panel, EntityId piece) const
    {
        constexpr std::size_t MostShown = 200;
        const Scene& scene = m_context.document.scene();
        const Entity& own = scene.entity(piece);
        const auto copies = scene.instancesOf(own.link);
        if (copies.size() < 2 || m_context.tools.option("this_copy").toBool())
            return;
        const Mat4 inPiece = glm::inverse(own.transform) * panel.frame;
        for (const EntityId id : copies.first(glm::min(copies.size(), MostShown)))
            overlay.loop(SurfaceRect{scene.entity(id).transform * inPiece, panel.box}.corners(),
                         {.ink = Ink::Preview, .occlusion = Occlusion::Faint, .dashed = true});
        overlay.label(
            panel.toWorld(panel.box.max),
            {.text = text("Cuts all %1 copies. For one, tick This copy only.", copies.size()),
             .ink = Ink::Warning,
             .offset = {12, -12},
             .pivot = {0, 1}});
    }

    Aimed aim() const
    {
        const auto pointer = m_context.pointing.pointer();
        if (!pointer || m_context.tools.gesture() != nullptr ||
            m_context.controls.ownerOf(m_context.pointing.hover()) != nullptr)
            return {};
        const auto surface = facingSurface(m_context);
        const auto wall = surface && surface->inScene()
                              ? std::optional(wallAt(m_context.document.index(), *surface))
                              : std::nullopt;
        if (auto grip = openingUnder(m_context, pointer->ray, surface, wall))
            return {grip};
        if (!wall)
            return {};
        const Vec2 pointed = wall->face.toPlace(surface->point);
        const Vec2 start = wall->nearestTo(
            placeAtPointer(m_context, wall->face, wall->top, pointed, {}).value_or(pointed));
        Aimed aimed{std::nullopt, standardAt(*wall, surface->entity, pointed.y, start), *wall,
                    start};
        aimed.piece = surface->entity;
        if (m_context.tools.option("kind") == "auto" && !wall->top)
            aimed.stairwells = stairwellsIn(m_context.document, *surface);
        for (const SurfaceRect& well : aimed.stairwells)
            if (well.gripAt(well.toPlace(surface->point), 0))
                aimed.standard = StandardOpening{well, "stairwell"};
        return aimed;
    }

    /// `height` is that of the pointer, and `place` is snapped.
    StandardOpening standardAt(const Wall& wall, EntityId piece, double height,
                               const Vec2& place) const
    {
        const Tools& tools = m_context.tools;
        QString kind = tools.option("kind").toString();
        if (kind == "auto")
            kind =
                wall.top || (wall.upright() && height - wall.floor < DoorReach) ? "door" : "window";
        Vec2 size(0);
        for (int axis = 0; axis < 2; ++axis) {
            const Argument option = sizeOptions(kind)[axis];
            size[axis] =
                tools.givenOptions().value(option.name).toDouble(option.fallback.toDouble());
        }
        // A click must leave something of a small piece.
        const PlacedMesh& placed = m_context.document.index().find(piece)->placed;
        const Vec2 whole(placed.index()
                             .bounds()
                             .transformed(glm::inverse(wall.face.frame) * placed.toWorld())
                             .size());
        const Vec2 face(wall.face.box.size());
        if (glm::all(glm::greaterThanEqual(glm::min(size, face), 0.9 * whole)))
            size = face * Vec2(0.5, kind == "door" ? 0.75 : 0.5);
        if (kind == "door" && wall.upright())
            return {wall.fittedDoor(place.x, size), kind};
        const double level = wall.top ? tidySum(wall.floor, WindowLevel) : place.y;
        return {wall.fitted({place.x, level}, size), kind};
    }

    const ToolContext& m_context;
};

} // namespace

void addOpeningTool(const ToolContext& context)
{
    context.tools.add<OpeningTool>("opening", text("Door or Window"));
}

} // namespace bw
