#include "core/document/ReplaceMesh.h"
#include "core/edits/MeshTargets.h"
#include "core/edits/mesh/MeshCommands.h"
#include "core/edits/mesh/MirrorFit.h"
#include "core/edits/mesh/ModifierSettings.h"
#include "core/math/Exact.h"
#include "core/mesh/Measures.h"
#include "core/transform/Extent.h"

namespace bw {
namespace {

Result<MeshChange> changeTo(const Entity& entity, ModifierStack stack)
{
    if (stack.modifiers.empty())
        return MeshChange{entity.id, stack.base, entity.shape};
    const auto modified = evaluate(stack);
    if (!modified)
        return failure("\"%1\": %2", entity.name, modified.error().message);
    if (const Status placed = checkPlacement(
            {.name = entity.name, .transform = entity.transform, .mesh = modified->mesh});
        !placed)
        return placed.error();
    return MeshChange{entity.id, modified->mesh, entity.shape,
                      std::make_shared<const ModifierStack>(std::move(stack))};
}

/// The entities meant, or those below them, that have a mesh. Of instances there is one.
Result<std::vector<const Entity*>> stackHolders(const Document& document,
                                                const Arguments& arguments)
{
    const auto ids = targetEntities(document, arguments);
    if (!ids)
        return ids.error();
    const auto targets = meshTargets(document.scene(), Selection::ofEntities(*ids));
    if (!targets)
        return targets.error();
    std::vector<const Entity*> holders;
    for (const MeshTarget& target : *targets)
        holders.push_back(&document.scene().entity(target.entities[0]));
    return holders;
}

ModifierStack stackOf(const Entity& entity)
{
    return entity.modifiers ? *entity.modifiers : ModifierStack{entity.mesh};
}

/// Calls `change` for each selected mesh. The entities end up selected, since ids may have changed.
Reply changeStacks(Document& document, const QString& title, const Arguments& arguments,
                   const std::function<Result<MeshChange>(const Entity&, ModifierStack)>& change)
{
    const auto holders = stackHolders(document, arguments);
    if (!holders)
        return holders.error();
    std::vector<MeshChange> changes;
    for (const Entity* entity : *holders) {
        auto changed = change(*entity, stackOf(*entity));
        if (!changed)
            return changed.error();
        if (changed->modifiers || entity->modifiers)
            changes.push_back(std::move(*changed));
    }
    if (changes.empty())
        return failure("Nothing selected has a live mirror or array.");
    Scene scene = document.scene();
    replaceMeshes(scene, changes);
    document.commit(title, std::move(scene),
                    Selection::ofEntities(*targetEntities(document, arguments)));
    return done();
}

Status checkNumber(const Entity& entity, const Arguments& arguments)
{
    const std::size_t count = stackOf(entity).modifiers.size();
    if (std::cmp_greater(arguments.integer("number"), count))
        return failure("\"%1\" has %2 mirrors and arrays, so there is no number %3.", entity.name,
                       count, arguments.integer("number"));
    return {};
}

/// The place of the modifier that the arguments replace, or the end of the stack for a new one.
std::ptrdiff_t placeIn(const ModifierStack& stack, ModifierKind kind, const Arguments& arguments)
{
    const auto& list = stack.modifiers;
    if (arguments.has("number"))
        return arguments.integer("number") - 1;
    return arguments.flag("add") ? std::ssize(list)
                                 : std::ranges::find(list, kind, &Modifier::kind) - list.begin();
}

/// All entities share one site, so that a selection is mirrored or repeated as a whole.
Result<ModifierSite> siteOf(const Document& document, ModifierKind kind, const Arguments& arguments)
{
    const auto holders = stackHolders(document, arguments);
    if (!holders)
        return holders.error();
    ModifierSite site;
    for (const Entity* entity : *holders) {
        if (const Status known = checkNumber(*entity, arguments); !known)
            return known.error();
        ModifierStack earlier = stackOf(*entity);
        earlier.modifiers.resize(placeIn(earlier, kind, arguments));
        const auto input = evaluate(earlier);
        if (!input)
            return input.error();
        site.bounds.add(boundsOf(input->mesh, entity->transform));
    }
    const Entity& first = *holders->front();
    site.several = holders->size() > 1;
    site.linked = std::ranges::any_of(
        *holders, [](const Entity* entity) { return entity->link != Stamp::None; });
    site.pivot =
        holders->size() == 1 ? transformPoint(first.transform, first.pivot) : middleOf(site.bounds);
    const Selection& selection = document.selection();
    if (selection.kind() == ElementKind::Face && !selection.empty()) {
        const Entity& owner = document.scene().entity(selection.items()[0].entity);
        const FaceId face = selection.items()[0].ids[0];
        site.face = {transformPoint(owner.transform, faceCentre(owner.mesh, face)),
                     faceNormal(owner.mesh, face) * glm::inverse(Mat3(owner.transform))};
    }
    return site;
}

Result<MeshChange> withModifier(const Entity& entity, ModifierStack stack, Modifier modifier,
                                const Arguments& arguments)
{
    auto& list = stack.modifiers;
    const auto place = list.begin() + placeIn(stack, modifier.kind, arguments);
    // A level is mirrored again to take in what is new, which must not double the rest.
    if (place == list.end() && modifier.fixed &&
        std::ranges::count(list, modifier.fixed, &Modifier::fixed) > 0)
        return MeshChange{entity.id, entity.mesh, entity.shape, entity.modifiers};
    if (place == list.end() && list.size() == ModifierStack::MaxModifiers)
        return failure("\"%1\" has %2 modifiers, which is the most. Apply them first.", entity.name,
                       list.size());
    modifier.step = stepInMesh(modifier.step, entity.transform);
    if (const Status sound = checkModifier(modifier); !sound)
        return sound.error();
    (place == list.end() ? list.emplace_back() : *place) = modifier;
    return changeTo(entity, std::move(stack));
}

/// The entities that would get a new mirror whose plane runs through them.
struct Straddlers {
    std::vector<EntityId> symmetric;
    QStringList overlapping;
    bool allSymmetric = false;
};

Straddlers straddlersOf(const Document& document, const Modifier& modifier,
                        const Arguments& arguments)
{
    Straddlers found;
    const auto holders = stackHolders(document, arguments);
    if (!holders || modifier.kind != ModifierKind::Mirror)
        return found;
    for (const Entity* entity : *holders) {
        const ModifierStack stack = stackOf(*entity);
        if (placeIn(stack, modifier.kind, arguments) < std::ssize(stack.modifiers))
            continue;
        const MirrorFit fit = mirrorFitOf(*entity, modifier.step);
        if (fit == MirrorFit::Symmetric && holders->size() > 1)
            found.symmetric.push_back(entity->id);
        else if (fit != MirrorFit::Beside)
            found.overlapping << entity->name;
    }
    found.allSymmetric = found.symmetric.size() == holders->size();
    return found;
}

Reply setModifier(Document& document, ModifierKind kind, const Arguments& arguments)
{
    const auto site = siteOf(document, kind, arguments);
    if (!site)
        return site.error();
    const auto modifier = modifierFrom(kind, *site, arguments);
    if (!modifier)
        return modifier.error();
    const Straddlers straddlers = straddlersOf(document, *modifier, arguments);
    if (straddlers.allSymmetric)
        return failure("All that is selected is symmetric about that plane already. Choose "
                       "another plane.");
    Reply reply = changeStacks(
        document, modifierTitle(kind), arguments,
        [&](const Entity& entity, ModifierStack stack) -> Result<MeshChange> {
            if (std::ranges::count(straddlers.symmetric, entity.id) > 0)
                return MeshChange{entity.id, entity.mesh, entity.shape, entity.modifiers};
            return withModifier(entity, std::move(stack), *modifier, arguments);
        });
    QJsonArray warnings;
    if (modifier->fixed && site->linked)
        warnings << text(
            "Linked instances were made unique, since each now has copies of its own.");
    if (!straddlers.overlapping.isEmpty())
        warnings << text("\"%1\" lies across the mirror, and so overlaps its twin. Cut it at the "
                         "plane, or leave it out.",
                         straddlers.overlapping.first());
    if (reply && !warnings.isEmpty())
        reply->insert("warnings", warnings);
    return reply;
}

Reply applyModifiers(Document& document, const Arguments& arguments)
{
    return changeStacks(document, text("Apply Modifiers"), arguments,
                        [](const Entity& entity, const ModifierStack&) {
                            return MeshChange{entity.id, entity.mesh};
                        });
}

Reply removeModifiers(Document& document, const Arguments& arguments)
{
    const auto remove = [&](const Entity& entity, ModifierStack stack) -> Result<MeshChange> {
        if (const Status known = checkNumber(entity, arguments); !known)
            return known.error();
        if (arguments.has("number"))
            stack.modifiers.erase(stack.modifiers.begin() + arguments.integer("number") - 1);
        else
            std::erase_if(stack.modifiers, [&](const Modifier& modifier) {
                return !arguments.has("kind") || arguments.text("kind") == nameOf(modifier.kind);
            });
        return changeTo(entity, std::move(stack));
    };
    return changeStacks(document, text("Remove Modifiers"), arguments, remove);
}

} // namespace

void addModifierCommands(CommandRegistry& registry, Document& document)
{
    const Argument number =
        arg::integer("number").within(1, ModifierStack::MaxModifiers).optional();
    for (const ModifierKind kind : ModifierKinds) {
        auto arguments = modifierArguments(kind);
        arguments.insert(arguments.end(),
                         {arg::flag("add").optional(), number, entitiesArgument()});
        registry.add({.name = modifierCommandName(kind),
                      .title = modifierTitle(kind),
                      .arguments = std::move(arguments),
                      .run = std::bind_front(setModifier, std::ref(document), kind),
                      .enabled = whileSelecting(document)});
    }
    registry.add(onTargets(document, "entity.apply_modifiers", text("Apply Mirrors and Arrays"),
                           applyModifiers));
    const QStringList kinds(ModifierKindNames.begin(), ModifierKindNames.end());
    registry.add(onTargets(document, "entity.remove_modifiers", text("Remove Mirrors and Arrays"),
                           removeModifiers, {arg::choice("kind", kinds).optional(), number}));
}

} // namespace bw
