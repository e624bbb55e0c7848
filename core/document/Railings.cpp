#include "core/document/Railings.h"

#include "core/base/NameList.h"
#include "core/base/Text.h"
#include "core/document/Parts.h"
#include "core/document/SetForm.h"
#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/recipe/Evaluate.h"
#include "core/recipe/Shapes.h"

namespace bw {
namespace {

/// Looking for corners in a larger body would slow its every edit.
constexpr Index MostRailedVertices = 100'000;

Vec3 cornerOf(const Entity& body, VertexId vertex)
{
    return transformPoint(body.transform, body.mesh.position(vertex));
}

/// With `plumb`, only among those straight above and below the point.
std::optional<VertexId> cornerNearest(const Entity& body, const Vec3& point, bool plumb)
{
    std::optional<VertexId> best;
    double nearest = Infinity;
    for (VertexId vertex = 0; vertex < body.mesh.vertexCount(); ++vertex) {
        const Vec3 off = cornerOf(body, vertex) - point;
        if ((!plumb || std::hypot(off.x, off.z) < 1e-6) && glm::length(off) < nearest) {
            nearest = glm::length(off);
            best = vertex;
        }
    }
    return best;
}

std::vector<Vec3> railLineOf(const Entity& railing)
{
    std::vector<Vec3> path = railing.shape()->path;
    for (Vec3& point : path)
        point = transformPoint(railing.transform, point);
    return path;
}

/// Where the point goes that stood on a corner of `old`. If the corners are new, as when stairs get
/// more steps, it takes the one that has about that place in the body's bounds.
Vec3 carriedPoint(const Vec3& point, const Entity& old, const Entity& now)
{
    const VertexId corner = *cornerNearest(old, point, true);
    VertexId heir = corner;
    if (!sameElements(old.mesh, now.mesh)) {
        const Box was = boundsOf(old.mesh);
        const Box is = boundsOf(now.mesh);
        const Vec3 share = (old.mesh.position(corner) - was.min) / glm::max(was.size(), 1e-9);
        const Vec3 own = transformPoint(now.transform, old.mesh.position(corner));
        heir = *cornerNearest(now, own, false);
        // A bevel or an extrusion elsewhere leaves the corner where it was.
        if ((old.shape() != nullptr && now.shape() != nullptr) ||
            glm::distance(cornerOf(now, heir), own) > 1e-6)
            heir = *cornerNearest(now, transformPoint(now.transform, is.min + share * is.size()),
                                  false);
    }
    return tidySum(cornerOf(now, heir), tidySum(point, -cornerOf(old, corner)));
}

/// Calls `visit(railing, old, now)` for each railing that ran along a body which has been reshaped.
template <class Visit>
void forEachOnReshapedBody(const Scene& scene, const Scene& before, const Visit& visit)
{
    for (const EntityId id : scene.changedSince(before)) {
        const Entity* old = before.find(id);
        const Entity* now = scene.find(id);
        if (old == nullptr || now == nullptr || old->mesh.stamp() == now->mesh.stamp() ||
            now->mesh.empty())
            continue;
        for (const EntityId child : scene.childrenOf(id))
            if (const Entity* was = before.find(child);
                was != nullptr && was->part == Stamp::None && was->parent == id &&
                was->shape() != nullptr && was->shape()->kind == "railing" &&
                runsAlong(railLineOf(*was), *old))
                visit(scene.entity(child), *old, *now);
    }
}

} // namespace

bool runsAlong(std::span<const Vec3> path, const Entity& body)
{
    return body.mesh.vertexCount() <= MostRailedVertices &&
           std::ranges::all_of(path, [&](const Vec3& point) {
               return cornerNearest(body, point, true).has_value();
           });
}

void keepRailingsOnEdges(Scene& scene, const Scene& before)
{
    std::vector<FormChange> changes;
    const auto follow = [&](const Entity& railing, const Entity& old, const Entity& now) {
        const Entity& was = before.entity(railing.id);
        if (railing.recipe != was.recipe || scene.locked(railing) ||
            glm::determinant(railing.transform) == 0)
            return;
        std::vector<Vec3> path = railLineOf(was);
        const Mat4 back = glm::inverse(railing.transform);
        for (Vec3& point : path) {
            const Vec3 carried = carriedPoint(point, old, now);
            point = tidy(transformPoint(back, carried), 1e3 * (1 + largestMagnitude(carried)));
        }
        if (const auto form = reshaped(railing.form(), {.path = path}, railing.transform);
            form && form->recipe != railing.recipe)
            changes.push_back({railing.id, *form});
    };
    forEachOnReshapedBody(scene, before, follow);
    setForms(scene, changes);
}

QStringList strandedRailings(const Scene& before, const Scene& after)
{
    QStringList names;
    const auto note = [&](const Entity& railing, const Entity& /*old*/, const Entity& now) {
        if (railing.recipe == before.entity(railing.id).recipe &&
            !runsAlong(railLineOf(railing), now))
            names << railing.name;
    };
    forEachOnReshapedBody(after, before, note);
    if (names.isEmpty())
        return {};
    return {text("These railings cannot follow their edges, and stay as they were: %1.",
                 listOfNames(names))};
}

} // namespace bw
