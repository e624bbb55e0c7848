#include "core/recipe/SolidCache.h"

#include "core/base/Recent.h"
#include "core/csg/trim/CutSurface.h"
#include "core/csg/trim/MeshDifference.h"
#include "core/csg/trim/StaysSolid.h"
#include "core/ops/MeshOps.h"

namespace bw {
namespace {

struct RememberedSolid {
    Mat4 placing;
    FlatEdges edges;
    PreparedSolid prepared;
};

bool hasDefect(const Mesh& mesh)
{
    // The pointer asks, and so a dense mesh is not searched for crossings.
    constexpr Index MostSearched = 50'000;
    static Recent<bool> known(64);
    if (!csg::sidesCancel(mesh))
        return mesh.faceCount() > 0;
    return mesh.faceCount() <= MostSearched &&
           known.findOrMake(mesh.stamp(), [&] { return Solid(mesh).findDefect().has_value(); });
}

/// What a boolean gives is sound, unless its base is not or it has been repeated since.
bool isSoundByMaking(const Form& form)
{
    return form.recipe && form.recipe->as<Boolean>() != nullptr &&
           form.recipe->mesh.stamp() == form.mesh.stamp() && !isRough(form);
}

} // namespace

PreparedSolid preparedSolid(const Form& form, const Mat4& placing, FlatEdges edges)
{
    constexpr Index FewestCorners = 500;
    // The last one of each mesh, wherever it was placed.
    static Recent<RememberedSolid> recent(16);
    const bool large = form.mesh.data().corners.size() >= FewestCorners;
    const auto known = large ? recent.find(form.mesh.stamp()) : std::nullopt;

    const bool same = known && known->placing == placing && known->edges == edges;
    PreparedSolid prepared =
        same ? known->prepared : PreparedSolid{Solid(form.mesh, placing, edges)};
    if (!same && !isSoundByMaking(form) && (!known || known->prepared.defect))
        prepared.defect = prepared.solid.findDefect();
    if (large)
        recent.remember(form.mesh.stamp(), {placing, edges, prepared});
    return prepared;
}

bool isRough(const Form& form)
{
    if (!form.recipe)
        return hasDefect(form.mesh);
    if (const auto* boolean = form.recipe->as<Boolean>())
        return form.recipe->subtracts() && !form.recipe->isShell() && isRough(boolean->base.form);
    // A mirror may close a half that is open.
    return hasDefect(form.recipe->mesh) && hasDefect(form.mesh);
}

Mesh cutRough(const Operand& base, SolidDefect::Kind defect, std::span<const Solid> cutters)
{
    static Recent<Result<Mesh>> united(16);
    const Mesh& mesh = base.form.mesh;
    if (defect == SolidDefect::Kind::SelfCrossing)
        if (const auto solid =
                united.findOrMake(mesh.stamp(), [&] { return withCrossingsResolved(mesh); })) {
            std::vector<Solid> solids{Solid(*solid, base.placing, FlatEdges::Keep)};
            solids.insert(solids.end(), cutters.begin(), cutters.end());
            return combine(BooleanOperation::Subtract, solids);
        }
    if (base.placing == Mat4(1))
        return cutSurface(mesh, cutters);
    MeshData placed;
    appendMesh(placed, mesh, base.placing);
    return cutSurface(Mesh(std::move(placed)), cutters);
}

} // namespace bw
