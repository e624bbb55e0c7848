#include "core/recipe/Openings.h"
#include "core/commands/carving/Carving.h"
#include "core/commands/carving/CarvingCommands.h"
#include "core/commands/registry/SceneJson.h"
#include "core/commands/targets/Targets.h"
#include "core/commands/targets/ThisCopy.h"
#include "core/document/SceneRay.h"
#include "core/document/SetForm.h"
#include "core/document/Twins.h"
#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/mesh/Uvs.h"
#include "core/ops/editing/FaceAttributes.h"
#include "core/shapes/BuildShape.h"
#include "core/transform/Extent.h"
#include "core/transform/Reshape.h"

namespace bw {
namespace {

/// Walls this close to each other are one wall to an opening.
constexpr double WallGap = 0.01;

/// The part of one entity that an opening passes through, along the rectangle's third axis.
struct WallPassage {
    EntityId wall = EntityId::None;
    /// The one in front.
    FaceId face = 0;
    double front = 0;
    double back = 0;

    double thickness() const { return front - back; }
};

class WallProbe {
public:
    WallProbe(const Document& document, const SurfaceRectangle& rectangle)
        : m_document(document), m_axes(rectangle.axes), m_box(rectangle.box)
    {
        // Just inside the border, so that they miss the floor and the walls to the sides.
        const Vec2 half = Vec2(m_box.size()) * 0.499;
        for (const double x : {0.0, -half.x, half.x})
            for (const double y : {0.0, -half.y, half.y})
                m_samples.push_back(Vec2(m_box.centre()) + Vec2(x, y));
    }

    /// The wall under the rectangle, and those that stand against its back or within it.
    std::vector<WallPassage> walls() const
    {
        std::vector<WallPassage> found;
        std::vector<EntityId> tried;
        double back = m_box.max.z;
        while (const auto next = nextWall(back - WallGap, tried)) {
            tried.push_back(*next);
            const auto passage = passageOf(*next, back);
            // A crate or a staircase behind the wall is left alone.
            if (passage &&
                (found.empty() || passage->thickness() <= 2 * found[0].thickness() + WallGap)) {
                found.push_back(*passage);
                back = std::min(back, passage->back);
            }
        }
        return found;
    }

private:
    Ray inward(const Vec2& sample, double from, double to) const
    {
        return {m_axes * Vec3(sample, 0), -m_axes[2], -from, -to};
    }

    std::optional<EntityId> nextWall(double back, const std::vector<EntityId>& tried) const
    {
        const auto accept = [&](const PlacedEntity& placed) {
            return !placed.locked && m_document.scene().entity(placed.id).isBody() &&
                   std::ranges::count(tried, placed.id) == 0;
        };
        for (const Vec2& sample : m_samples) {
            // Behind the first wall only the middle counts: a corner may graze anything.
            if (const auto hit = castRay(m_document.index(),
                                         inward(sample, m_box.max.z + WallGap, back), accept))
                return hit->entity;
            if (!tried.empty())
                break;
        }
        return tried.empty() ? roughWall(accept) : std::nullopt;
    }

    /// The rectangle may lie on one stone, which no sample meets.
    template <class Accept>
    std::optional<EntityId> roughWall(const Accept& accept) const
    {
        const double reach = largestMagnitude(m_box.size());
        for (const Vec2& sample : m_samples)
            if (const auto hit =
                    castRay(m_document.index(),
                            inward(sample, m_box.max.z + reach / 4, m_box.max.z - reach), accept);
                hit && std::abs(hit->t + m_box.max.z) <
                           reliefOf(m_document.scene().entity(hit->entity),
                                    m_document.index().find(hit->entity)->placed.bounds()))
                return hit->entity;
        return std::nullopt;
    }

    /// The first stretch inside the wall that reaches behind `depth`.
    std::optional<WallPassage> passageAt(EntityId wall, const Vec2& sample, double depth,
                                         double relief) const
    {
        const auto only = [wall](const PlacedEntity& placed) { return placed.id == wall; };
        const double bulge = largestMagnitude(m_box.size());
        Ray ray = inward(sample, m_box.max.z + bulge, -Infinity);
        std::optional<SceneRayHit> entry;
        int entered = 0;
        while (const auto hit = castRay(m_document.index(), ray, only)) {
            ray.start = hit->t + 1e-7 + 1e-12 * std::abs(hit->t);
            if (glm::dot(hit->normal, ray.direction) < 0) {
                if (-hit->t < depth - bulge / 2)
                    break;
                entry = hit;
                ++entered;
            } else if (entry && -hit->t < m_box.max.z - 1e-7) {
                const double size = largestMagnitude(hit->point) + 1;
                const double end = lastExit(m_document.index(), ray, *hit, entered, relief).t;
                return WallPassage{wall, entry->face, tidy(-entry->t, 1e3 * size),
                                   tidy(-end, 1e3 * size)};
            }
        }
        return std::nullopt;
    }

    /// Where an open mesh has a face at `depth`, with nothing behind it or the other way round.
    std::optional<WallPassage> sheetAt(EntityId wall, const Vec2& sample, double depth,
                                       double relief) const
    {
        const auto hit = castRay(m_document.index(), inward(sample, depth + relief, depth - relief),
                                 [wall](const PlacedEntity& placed) { return placed.id == wall; });
        return hit ? std::optional(WallPassage{wall, hit->face, -hit->t, -hit->t}) : std::nullopt;
    }

    /// Takes in what stands out of the wall near the rectangle, so that no stone is left hanging
    /// in the opening, there or when it is slid along.
    WallPassage withRelief(WallPassage passage, double relief) const
    {
        // A cut of a sheet needs some depth.
        constexpr double Overhang = 0.005;
        const Vec2 beside(largestMagnitude(m_box.size()));
        const Box reach{{Vec2(m_box.min) - beside, passage.back - relief},
                        {Vec2(m_box.max) + beside, passage.front + relief}};
        const PlacedMesh& placed = m_document.index().find(passage.wall)->placed;
        const Mat4 toMesh = placed.toLocal() * affine(m_axes, Vec3(0));
        placed.index().tree().forEachNear(reach.transformed(toMesh), [&](Index item) {
            Box patch;
            for (const VertexId vertex : placed.index().patch(item))
                patch.add(placed.worldPosition(vertex) * m_axes);
            if (patch.min.z >= reach.min.z && patch.max.z <= reach.max.z) {
                passage.back = std::min(passage.back, patch.min.z);
                passage.front = std::max(passage.front, patch.max.z);
            }
        });
        passage.back = tidySum(passage.back, -Overhang);
        passage.front = tidySum(passage.front, Overhang);
        return passage;
    }

    std::optional<WallPassage> passageOf(EntityId wall, double depth) const
    {
        const double relief = reliefOf(m_document.scene().entity(wall),
                                       m_document.index().find(wall)->placed.bounds());
        std::vector<WallPassage> all;
        for (const Vec2& sample : m_samples)
            if (const auto passage = passageAt(wall, sample, depth, relief))
                all.push_back(*passage);
        if (all.empty() && relief > 0)
            for (const Vec2& sample : m_samples)
                if (const auto sheet = sheetAt(wall, sample, depth, relief))
                    all.push_back(*sheet);
        if (all.empty())
            return std::nullopt;
        // A sample that runs along a floor or a side wall is far longer than the usual one.
        const WallPassage middle = all.front();
        std::ranges::stable_sort(all, {}, &WallPassage::thickness);
        const WallPassage usual =
            std::ranges::min(all[(all.size() - 1) / 3], middle, {}, &WallPassage::thickness);
        WallPassage whole = usual;
        for (const WallPassage& one : all)
            if (one.thickness() <= 2 * usual.thickness() + relief) {
                whole.front = std::max(whole.front, one.front);
                whole.back = std::min(whole.back, one.back);
            }
        // A wall that curves or leans may reach further between the samples.
        if (const double spread = whole.thickness() - usual.thickness(); spread > 1e-7) {
            whole.front += spread / 4;
            whole.back -= spread / 4;
        }
        return relief > 0 ? withRelief(whole, relief) : whole;
    }

    const Document& m_document;
    Mat3 m_axes;
    Box m_box;
    std::vector<Vec2> m_samples;
};

/// In the wall's material. If that shows an atlas, as the pieces of a kit do, repeating it would
/// show every colour of the kit. The reveals then show the one spot that the wall's face does.
Mesh paintedAsReveals(const Mesh& cutter, const Mesh& wall, FaceId face)
{
    constexpr double MetresPerRepeat = 1e4;
    MeshData data = paintedIn(cutter, wall.material(face)).data();
    data.mappings = {};
    std::vector<Vec2> uvs;
    faceUvs(wall, face, Mat4(1), uvs);
    Box spot;
    for (const Vec2& uv : uvs)
        spot.add(Vec3(uv, 0));
    if (wall.hasCornerUvs(face) && largestMagnitude(spot.size()) < 0.5)
        for (FaceId side = 0; side < cutter.faceCount(); ++side) {
            UvAxes axes = worldAxes(cutter, side, Mat4(1));
            for (Vec4& axis : axes)
                axis.w = -glm::dot(Vec3(axis), faceCentre(cutter, side));
            setMapping(data, side, {Vec2(spot.centre()), Vec2(MetresPerRepeat), 0, axes});
        }
    return cutter.withSameTopology(std::move(data));
}

Reply cutOpening(Document& document, const Arguments& arguments)
{
    const auto rectangle = rectangleFrom(arguments);
    if (!rectangle)
        return rectangle.error();
    Scene scene = document.scene();
    if (const Status named =
            arguments.has("name") ? checkNewName(scene, arguments.text("name")) : Status();
        !named)
        return named.error();
    const std::vector<WallPassage> walls = WallProbe(document, *rectangle).walls();
    if (walls.empty())
        return failure("No wall lies under the rectangle. Put it on a mesh that is not locked, "
                       "with the normal pointing out of that.");
    if (const Status room = scene.checkRoomFor(2 * walls.size()); !room)
        return room.error();
    Box box = rectangle->box;
    for (const WallPassage& wall : walls) {
        box.min.z = std::min(box.min.z, wall.back);
        box.max.z = std::max(box.max.z, wall.front);
    }
    auto cutter = shapeEntity("box", {.box = box}, affine(rectangle->axes, Vec3(0)));
    if (!cutter)
        return cutter.error();
    cutter->name = arguments.text(arguments.has("name") ? "name" : "kind");

    std::vector<EntityId> cutters;
    std::vector<EntityId> results;
    for (const WallPassage& wall : walls) {
        if (const Status solid = checkCuttable(document, scene.entity(wall.wall)); !solid)
            return solid.error();
        setApartIfAsked(document, scene, {&wall.wall, 1}, arguments, false);
        cutter->mesh =
            paintedAsReveals(cutter->mesh, document.scene().entity(wall.wall).mesh, wall.face);
        cutter->recipe =
            std::make_shared<const Recipe>(Recipe{cutter->recipe->source, cutter->mesh});
        const auto result = carveWith(scene, BooleanOperation::Subtract, wall.wall,
                                      {cutters.emplace_back(scene.add(*cutter)), {Opening()}},
                                      arguments.flag("this_copy"));
        if (!result)
            return result.error();
        results.push_back(*result);
    }
    const QString name = scene.entity(cutters[0]).name;
    const Status made = commitCarving(document, text("Cut Opening"), std::move(scene), results,
                                      Selection::ofEntities(cutters));
    return made ? Reply(QJsonObject{{"name", name}}) : made.error();
}

/// In the world, from the copy of the wall that the arguments name to the one that holds the
/// opening.
Result<Mat4> backFromCopy(const Scene& scene, const Entity& opening, const Arguments& arguments)
{
    if (!arguments.has("copy"))
        return Mat4(1);
    const std::vector<Mat4> places = placesOf(scene, opening);
    if (std::cmp_greater_equal(arguments.integer("copy"), places.size()))
        return failure("\"%1\" has %2 copies, counted from 0, so there is no number %3.",
                       opening.name, places.size(), arguments.integer("copy"));
    return opening.transform * glm::inverse(places[arguments.integer("copy")]);
}

Reply moveOpening(Document& document, const Arguments& arguments)
{
    const auto named = entityNamed(document.scene(), arguments.text("entity"));
    if (!named)
        return named.error();
    const Entity& opening = **named;
    if (!isOpening(document.scene(), opening))
        return failure("\"%1\" is not a box that is subtracted from something. Name an opening.",
                       opening.name);
    if (const Status fit = checkCarvable(document.scene(), opening); !fit)
        return fit.error();
    if (const Status invertible = checkInvertible(opening); !invertible)
        return invertible.error();
    const auto fromCopy = backFromCopy(document.scene(), opening, arguments);
    if (!fromCopy)
        return fromCopy.error();
    Box box;
    for (const char* corner : {"from", "to"})
        box.add(tidy(
            transformPoint(glm::inverse(opening.transform) * *fromCopy, arguments.point(corner)),
            largestMagnitude(arguments.point(corner))));
    const Box old = boundsOf(opening.mesh);
    box.min.z = old.min.z;
    box.max.z = old.max.z;
    if (std::min(box.size().x, box.size().y) < MinShapeSize)
        return failure("The rectangle has no area. Give two opposite corners.");
    Scene scene = document.scene();
    const std::vector<EntityId> twins = twinsOf(scene, opening);
    setApartIfAsked(document, scene, twins, arguments, false);
    const Operand moved = filling({opening.form(), opening.transform}, box);
    if (const Status placed = checkPlacement(
            {.name = opening.name, .transform = moved.placing, .mesh = moved.form.mesh});
        !placed)
        return placed.error();
    setField(scene, opening.id, &Entity::transform, moved.placing);
    setForm(scene, opening.id, moved.form);
    document.commit(text("Change Opening"), std::move(scene), Selection::ofEntities(twins));
    return done();
}

} // namespace

void addOpeningCommands(CommandRegistry& registry, Document& document)
{
    registry.add(
        {.name = "csg.opening",
         .title = text("Cut Opening"),
         .arguments = withRectangle(
             {arg::choice("kind", {"door", "window", "stairwell", "opening"}).byDefault("opening"),
              arg::text("name").optional(), thisCopyArgument()}),
         .run = std::bind_front(cutOpening, std::ref(document)),
         .traits = {.adjustable = false}});
    registry.add({.name = "csg.move_opening",
                  .title = text("Change Opening"),
                  .arguments = {arg::text("entity"), arg::point("from"), arg::point("to"),
                                arg::integer("copy").within(0, MaxEditedFaces).optional(),
                                thisCopyArgument()},
                  .run = std::bind_front(moveOpening, std::ref(document)),
                  .traits = {.adjustable = false}});
}

} // namespace bw
