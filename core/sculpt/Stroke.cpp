#include "core/sculpt/Stroke.h"

#include "core/document/Parts.h"
#include "core/document/SceneIndex.h"
#include "core/document/SetForm.h"
#include "core/recipe/Evaluate.h"
#include "core/transform/Extent.h"

#include <algorithm>

namespace bw {

Result<Stroke> Stroke::on(const Scene& scene, const SceneIndex& index,
                          std::span<const EntityId> bodies, const Brush& brush)
{
    Stroke stroke(brush);
    for (const EntityId id : bodies) {
        const Entity& body = scene.entity(id);
        if (const Status invertible = checkInvertible(body); !invertible)
            return invertible.error();
        if (body.recipe && body.recipe->isShell())
            return failure(
                "\"%1\" is made from spaces, and follows only them. Apply it to sculpt it.",
                body.name);
        stroke.descendInto(scene, index, body, {body.link, {body.transform}});
    }
    if (stroke.m_targets.empty())
        return failure("There is no mesh to sculpt. Select one that is shown and not locked.");
    return stroke;
}

void Stroke::descendInto(const Scene& scene, const SceneIndex& index, const Entity& entity,
                         const Placings& above)
{
    const Recipe recipe = recipeOf(entity.form());
    Placings own{above.link, {}, above.seams};
    std::ranges::copy(seamsOf(recipe), std::back_inserter(own.seams));
    for (const Mat4& copy : copiesOf(recipe))
        for (const Mat4& outer : above.copies)
            own.copies.push_back(outer * copy);

    if (const Boolean* boolean = entity.boolean()) {
        for (const Stamp key : recipe.operandKeys()) {
            const Step* step = recipe.stepWith(key);
            const Entity* part = partWith(scene, entity.id, key);
            const bool adds = step == nullptr || (boolean->operation == BooleanOperation::Union &&
                                                  step->enabled && step->as<Operand>() != nullptr);
            if (!adds || part == nullptr || !checkInvertible(*part))
                continue;
            const Mat4& placing = recipe.operandWith(key)->placing;
            Placings inner{own.link};
            for (const Mat4& copy : own.copies)
                inner.copies.push_back(copy * placing);
            for (const Seam& seam : own.seams)
                inner.seams.push_back(seam.inSpaceOf(placing));
            descendInto(scene, index, *part, inner);
        }
        return;
    }

    auto target = std::ranges::find_if(m_targets, [&](const Target& known) {
        return own.link != Stamp::None && known.link == own.link && known.part == entity.part;
    });
    if (target == m_targets.end()) {
        const PlacedEntity* placed = index.find(entity.id);
        const bool indexed =
            placed != nullptr && placed->placed.mesh().stamp() == recipe.mesh.stamp();
        m_targets.push_back({entity.id,
                             own.link,
                             entity.part,
                             {indexed ? placed->placed.sharedIndex()
                                      : std::make_shared<const MeshIndex>(recipe.mesh),
                              m_brush, own.seams}});
        target = m_targets.end() - 1;
    }
    for (const Mat4& copy : own.copies)
        target->mesh.addCopy(copy);
}

void Stroke::add(const Dab& dab)
{
    m_dabs.push_back(dab);
    for (Target& target : m_targets)
        target.mesh.apply(dab);
}

bool Stroke::touched() const
{
    return std::ranges::any_of(m_targets,
                               [](const Target& target) { return target.mesh.touched(); });
}

Status Stroke::applyTo(Scene& scene) const
{
    std::vector<FormChange> changes;
    for (const Target& target : m_targets) {
        const Entity& entity = scene.entity(target.entity);
        const Mesh mesh = target.mesh.result();
        if (mesh.stamp() == target.mesh.start().stamp())
            continue;
        // A shape becomes a mesh, under the same mirrors and arrays.
        const auto form =
            evaluate(Recipe{PlainMesh(), mesh, recipeOf(entity.form()).takeRepeats()});
        if (!form)
            return failure("\"%1\": %2", entity.name, form.error().message);
        changes.push_back({entity.id, *form});
    }
    setForms(scene, changes);
    return {};
}

} // namespace bw
