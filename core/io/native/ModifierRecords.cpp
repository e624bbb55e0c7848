#include "core/io/native/ModifierRecords.h"

#include "core/document/Entity.h"

namespace bw {

void writeModifiers(RecordWriter& out, const Entity& entity)
{
    if (!entity.modifiers)
        return;
    for (const auto& [kind, count, local, fixed] : entity.modifiers->modifiers) {
        const Mat4 step = fixed.value_or(local);
        out.line("  modifier", nameOf(kind), "count", count, "axes", Vec3(step[0]), Vec3(step[1]),
                 Vec3(step[2]), "offset", Vec3(step[3]));
        if (fixed)
            out.add("fixed");
    }
}

void readModifier(RecordReader& in, std::vector<Modifier>& modifiers)
{
    Modifier modifier{static_cast<ModifierKind>(in.choice(ModifierKindNames))};
    in.expect("count");
    modifier.count = in.count();
    in.expect("axes");
    for (int axis = 0; axis < 3; ++axis)
        modifier.step[axis] = Vec4(in.point(), 0);
    in.expect("offset");
    modifier.step[3] = Vec4(in.point(), 1);
    if (in.takes("fixed"))
        modifier.fixed = modifier.step;
    if (const Status sound = checkModifier(modifier); !sound)
        in.fail(sound.error());
    if (modifiers.size() == ModifierStack::MaxModifiers)
        in.fail(failure("An entity has at most %1 modifiers.", ModifierStack::MaxModifiers));
    if (!in.problem())
        modifiers.push_back(modifier);
}

Status attachModifiers(Entity& entity, std::vector<Modifier> modifiers)
{
    if (modifiers.empty())
        return {};
    if (entity.mesh.empty())
        return failure("It has a modifier, but no vertices to repeat.");
    ModifierStack stack{entity.mesh, std::move(modifiers)};
    stack.placeAt(entity.transform);
    const auto modified = evaluate(stack);
    if (!modified)
        return modified.error();
    entity.mesh = modified->mesh;
    entity.modifiers = std::make_shared<const ModifierStack>(std::move(stack));
    return {};
}

} // namespace bw
