#include "core/commands/paths/PathCommands.h"
#include "core/commands/registry/CommandRegistry.h"
#include "core/commands/targets/Targets.h"
#include "core/document/Document.h"
#include "core/document/SceneRay.h"
#include "core/math/Rounding.h"
#include "core/shapes/Path.h"
#include "core/shapes/ShapeKinds.h"
#include "core/transform/Reshape.h"

#include <algorithm>

namespace bw {
namespace {

/// Lays points on whatever faces up, but for the shapes themselves.
class Draper {
public:
    Draper(const SceneIndex& index, std::span<const EntityId> shapes, double tolerance)
        : m_index(index), m_shapes(shapes), m_tolerance(tolerance)
    {}

    /// With `shortest`, the least length of a leg that is added, or infinity for none.
    std::vector<Vec3> draped(std::span<const Vec3> corners, double shortest) const
    {
        std::vector<Vec3> path{grounded(corners.front())};
        for (const Vec3& corner : corners.subspan(1))
            addLeg(path, grounded(corner), shortest);
        return path;
    }

private:
    /// On the floor that is nearest in height, so that a path stays under a bridge.
    Vec3 grounded(const Vec3& point) const
    {
        const auto isGround = [&](const PlacedEntity& placed) {
            return std::ranges::find(m_shapes, placed.id) == m_shapes.end() &&
                   m_index.scene().entity(placed.id).isBody();
        };
        std::optional<double> best;
        Ray ray{point, {0, -1, 0}, -Infinity, Infinity};
        while (const auto hit = castRay(m_index, ray, isGround)) {
            if (hit->normal.y > 0.1 && (!best || std::abs(hit->t) < std::abs(*best)))
                best = hit->t;
            ray.start = hit->t + 1e-6 * (1 + std::abs(hit->t));
        }
        return {point.x, tidySum(point.y, -best.value_or(0)), point.z};
    }

    /// Splits it where the ground is furthest from it, until that is near enough.
    void addLeg(std::vector<Vec3>& path, const Vec3& to, double shortest) const
    {
        constexpr double MostSamples = 64;
        const Vec3 from = path.back();
        const int pieces =
            static_cast<int>(std::min(glm::length(levelled(to - from)) / shortest, MostSamples));
        std::optional<Vec3> split;
        double worst = m_tolerance;
        for (int at = 1; at < pieces; ++at) {
            const Vec3 straight = glm::mix(from, to, static_cast<double>(at) / pieces);
            if (const Vec3 ground = grounded(straight); std::abs(ground.y - straight.y) > worst) {
                worst = std::abs(ground.y - straight.y);
                split = ground;
            }
        }
        if (!split)
            return path.push_back(to);
        addLeg(path, *split, shortest);
        addLeg(path, to, shortest);
    }

    const SceneIndex& m_index;
    std::span<const EntityId> m_shapes;
    double m_tolerance;
};

/// Without the points that lie in line from above, as those do that were added before.
std::vector<Vec3> cornersInPlan(const Entity& shape)
{
    std::vector<Vec3> corners;
    for (const Vec3& own : shape.shape()->path) {
        const Vec3 point = transformPoint(shape.transform, own);
        if (const std::size_t count = corners.size();
            count > 1 &&
            glm::distance(glm::normalize(levelled(corners[count - 1] - corners[count - 2])),
                          glm::normalize(levelled(point - corners[count - 1]))) < 1e-6)
            corners.pop_back();
        corners.push_back(point);
    }
    return corners;
}

Reply drapePaths(Document& document, const Arguments& given)
{
    const auto targets = targetEntities(document, given);
    if (!targets)
        return targets.error();
    Scene scene = document.scene();
    const Draper draper(document.index(), *targets, given.number("tolerance"));
    for (const EntityId id : *targets) {
        const Entity& entity = document.scene().entity(id);
        const ShapeRecipe* shape = entity.shape();
        if (shape == nullptr || !findShapeKind(shape->kind)->rises)
            return failure(
                "\"%1\" has no path that can rise. Select railings, sweeps or corridors.",
                entity.name);
        if (scene.locked(entity))
            return failure("\"%1\" is locked. Unlock it first.", entity.name);
        std::vector<Vec3> corners = cornersInPlan(entity);
        const bool closed = shape->value("closed") != 0;
        if (closed)
            corners.push_back(corners.front());
        // A wide shape needs long legs for its mitres, and more points would change a curve.
        const double shortest =
            shape->value("curved") != 0 ? Infinity : (shape->kind == "railing" ? 1 : 3);
        std::vector<Vec3> path = draper.draped(corners, shortest);
        path.resize(path.size() - (closed ? 1 : 0));
        if (const Status laid = reshapeInWorld(scene, id, {.path = path}); !laid)
            return laid.error();
    }
    document.commit(text("Lay Path on the Ground"), std::move(scene),
                    Selection::ofEntities(*targets));
    return done();
}

} // namespace

void addDrapeCommand(CommandRegistry& registry, Document& document)
{
    registry.add(onTargets(document, "shape.drape", text("Lay Path on the Ground"), drapePaths,
                           {arg::length("tolerance").atLeast(0.001).byDefault(0.1)}));
}

} // namespace bw
