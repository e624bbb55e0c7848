#include "core/document/Defects.h"

#include "core/base/Recent.h"
#include "core/csg/trim/StaysSolid.h"
#include "core/document/Parts.h"
#include "core/mesh/Measures.h"
#include "core/ops/EdgeOps.h"
#include "core/ops/FaceOps.h"
#include "core/ops/MeshOps.h"
#include "core/ops/editing/IdMap.h"
#include "core/recipe/Recipe.h"

namespace bw {
namespace {

bool boundsVolume(const Mesh& mesh)
{
    return !Solid(mesh).findDefect() && volumeOf(mesh) > 1e-6 * areaOf(mesh);
}

bool resolves(const Mesh& mesh)
{
    const auto resolved = withCrossingsResolved(mesh);
    return resolved && boundsVolume(*resolved);
}

/// As its command would leave it.
std::optional<Mesh> keptFrom(const Mesh& mesh, const Result<MeshEdit>& edit)
{
    const auto kept = edit ? keptSolid(mesh, edit->mesh, Fins::Remove) : edit.error();
    return kept ? std::optional(*kept) : std::nullopt;
}

/// Each is tried with its command's defaults. Empty if none makes a solid.
QString workingRemedy(const Entity& entity, const SolidDefect& defect)
{
    const Mesh& mesh = entity.mesh;
    const std::vector<FaceId> faces = idsUpTo(mesh.faceCount());
    if (defect.kind == SolidDefect::Kind::InsideOut)
        if (const auto flipped = keptFrom(mesh, flipFaces(mesh, faces))) {
            if (boundsVolume(*flipped))
                return text("Flip its faces.");
            if (resolves(*flipped))
                return text("Flip its faces, and then resolve its crossings.");
        }
    if (defect.kind == SolidDefect::Kind::SelfCrossing && resolves(mesh))
        return text("Resolve its crossings.");
    if (const auto repair = repairMesh(mesh, entity.transform, 0.0001);
        repair && boundsVolume(repair->mesh))
        return text("Repair it.");
    if (defect.kind != SolidDefect::Kind::Open)
        return {};
    if (const auto filled = keptFrom(mesh, fillHoles(mesh, defect.edges))) {
        if (boundsVolume(*filled))
            return text("Fill its holes.");
        if (resolves(*filled))
            return text("Fill its holes, and then resolve its crossings.");
    }
    const auto thick = keptFrom(mesh, thicken(mesh, entity.transform, faces, 0.25));
    return thick && boundsVolume(*thick) ? text("Give it thickness.") : QString();
}

} // namespace

QString givenName(const Scene& scene, const Entity& entity)
{
    const Entity* owner = ownerOf(scene, entity);
    const bool setAside = owner != nullptr && owner->boolean()->key == entity.part &&
                          entity.hidden && entity.name.contains(" base");
    return setAside ? givenName(scene, *owner) : entity.name;
}

QString diagnosisOf(const QString& name, const SolidDefect& defect)
{
    if (defect.kind == SolidDefect::Kind::Open)
        return text("\"%1\" is open along %2 edges, so it is no solid.", name, defect.edges.size());
    if (defect.kind == SolidDefect::Kind::InsideOut)
        return text("\"%1\" is inside out, so it is no solid.", name);
    return text("\"%1\" crosses itself at %2 edges, so it is no solid.", name, defect.edges.size());
}

QString defectWithRemedy(const Entity& entity, const SolidDefect& defect)
{
    // Panels ask again at every change, and trying takes several booleans' time.
    constexpr Index MostFacesTried = 20'000;
    static Recent<QString> remedies(16);
    QString remedy;
    if (entity.mesh.faceCount() <= MostFacesTried)
        remedy =
            remedies.findOrMake(entity.mesh.stamp(), [&] { return workingRemedy(entity, defect); });
    if (!remedy.isEmpty() && entity.repeats())
        remedy = text("Apply its mirrors and arrays. %1", remedy);
    else if (remedy.isEmpty() && defect.kind != SolidDefect::Kind::InsideOut)
        remedy = text("It can still be cut, by an opening or as the base of Subtract.");
    return (diagnosisOf(entity.name, defect) + ' ' + remedy).trimmed();
}

} // namespace bw
