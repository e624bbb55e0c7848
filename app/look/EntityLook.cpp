#include "app/look/EntityLook.h"

#include "core/document/Parts.h"
#include "picking/query/Candidate.h"

namespace bw {

bool combinesSolids(const Entity& entity)
{
    const auto isOperand = [](const Step& step) { return step.as<Operand>() != nullptr; };
    return entity.boolean() != nullptr && !entity.recipe->isShell() &&
           (!entity.recipe->subtracts() || std::ranges::any_of(entity.recipe->steps, isOperand));
}

bool hasProblem(const Scene& scene, const Entity& entity)
{
    const Step* step = stepOf(scene, entity);
    return (entity.recipe && entity.recipe->defect) || (step != nullptr && step->misfit);
}

QString iconNameOf(const Scene& scene, const Entity& entity)
{
    if (hasProblem(scene, entity))
        return "warning";
    if (const Marker* marker = entity.marker())
        return QString("marker-") + nameOf(marker->kind);
    if (!entity.prefab.isEmpty())
        return "prefab";
    if (entity.image() != nullptr)
        return "picture";
    if (const Step* step = stepOf(scene, entity); step != nullptr && step->as<Opening>() != nullptr)
        return "opening";
    if (entity.recipe && entity.recipe->isShell())
        return "space";
    if (combinesSolids(entity))
        return BooleanOperationNames[static_cast<std::size_t>(entity.boolean()->operation)];
    if (const PlacedShape shape = shapeBehind(entity.recipe.get()))
        return "shape-" + shape.recipe->kind;
    return entity.isBody() ? "entity" : "group";
}

QString iconNameOf(const Hit& hit)
{
    if (!hit.inScene())
        return "grid";
    return hit.kind == ElementKind::Entity ? "entity" : QString("mode-") + nameOf(hit.kind);
}

} // namespace bw
