#include "core/command/SceneJson.h"
#include "core/document/Copies.h"
#include "core/document/Hierarchy.h"
#include "core/edits/Targets.h"
#include "core/edits/carving/Carving.h"
#include "core/edits/carving/CarvingCommands.h"
#include "core/mesh/Measures.h"

namespace bw {
namespace {

QStringList operationNames()
{
    return {BooleanOperationNames.begin(), BooleanOperationNames.end()};
}

QString titleOf(BooleanOperation operation)
{
    return std::array{text("Union"), text("Subtract"),
                      text("Intersect")}[static_cast<std::size_t>(operation)];
}

/// The base first. A selection has no order, so its base is the bulkiest.
Result<std::vector<EntityId>> chosenOperands(const Document& document, const Arguments& arguments)
{
    const Scene& scene = document.scene();
    auto ids = targetEntities(document, arguments);
    if (!ids)
        return ids;
    const QStringList names = arguments.texts("entities");
    if (std::cmp_greater(names.size(), ids->size()))
        return failure("An entity is named twice in \"entities\". To use it twice, duplicate it.");
    const std::vector<EntityId> topmost = topmostOf(scene, *ids);
    if (names.isEmpty())
        *ids = topmost;
    for (const EntityId id : *ids) {
        const Entity& entity = scene.entity(id);
        if (!std::ranges::binary_search(topmost, id))
            return failure("\"%1\" is part of another of these entities. Leave it out.",
                           entity.name);
        // A group gives its members.
        if (const Status fit = checkCarvable(scene, entity);
            !fit && (!entity.mesh.empty() || scene.locked(entity)))
            return fit.error();
    }
    const auto bulk = [&](EntityId id) {
        const Entity& entity = scene.entity(id);
        const Vec3 size = boundsOf(entity.mesh, entity.transform).size();
        return entity.mesh.empty() ? -1 : glm::dot(size, Vec3(size.y, size.z, size.x));
    };
    const auto base = names.isEmpty() ? std::ranges::max_element(*ids, {}, bulk)
                                      : std::ranges::find(*ids, scene.find(names[0])->id);
    std::rotate(ids->begin(), base, base + 1);
    if (const Status fit = checkCarvable(scene, scene.entity(ids->front())); !fit)
        return fit.error();
    return ids;
}

/// Each thing that the cutter meets gets a cutter of its own.
Reply subtractFromAll(Document& document, EntityId cutterId)
{
    const Entity& cutter = document.scene().entity(cutterId);
    if (const auto defect = Solid(cutter.mesh).findDefect())
        return Error{document.booleans().refuse(cutter, *defect)};
    std::vector<EntityId> bodies = bodiesMetBy(document, Solid(cutter.mesh, cutter.transform));
    const std::vector<EntityId> assembly = document.scene().withDescendants({&cutterId, 1});
    std::erase_if(bodies, [&](EntityId id) {
        return std::ranges::binary_search(assembly, id) ||
               id == booleanAbove(document.scene(), cutter);
    });
    if (bodies.empty())
        return failure("\"%1\" reaches into no other solid. Move it into one, or select two.",
                       cutter.name);
    Scene scene = document.scene();
    std::vector<EntityId> cutters{cutterId};
    while (cutters.size() < bodies.size()) {
        const auto copies = duplicateEntities(scene, assembly, false);
        if (!copies)
            return copies.error();
        cutters.push_back(topmostOf(scene, *copies).front());
    }
    std::vector<EntityId> results;
    for (std::size_t at = 0; at < bodies.size(); ++at) {
        const auto result = carveWith(scene, BooleanOperation::Subtract, bodies[at], cutters[at]);
        if (!result)
            return result.error();
        results.push_back(*result);
    }
    return replyTo(commitCarving(document, titleOf(BooleanOperation::Subtract), std::move(scene),
                                 results, Selection::ofEntities(cutters)));
}

Reply makeBoolean(Document& document, BooleanOperation operation, const Arguments& arguments)
{
    const auto operands = chosenOperands(document, arguments);
    if (!operands)
        return operands.error();
    if (operands->size() == 1 && operation == BooleanOperation::Subtract &&
        arguments.json().isEmpty())
        return subtractFromAll(document, operands->front());
    if (operands->size() == 1)
        return failure("A boolean needs two entities or more. Add another.");
    Scene scene = document.scene();
    const QString name = arguments.has("name")
                             ? arguments.text("name")
                             : scene.uniqueName(operationNames()[static_cast<int>(operation)]);
    if (const Status free = checkNewName(scene, name); !free)
        return free.error();
    const auto result = addBoolean(scene, operation, *operands, name);
    if (!result)
        return result.error();
    const Status made = commitCarving(document, titleOf(operation), std::move(scene), {&*result, 1},
                                      Selection::ofOne(ElementKind::Entity, *result));
    return made ? Reply(QJsonObject{{"name", name}}) : made.error();
}

/// An operand that is selected stands for its boolean.
std::vector<EntityId> selectedBooleans(const Document& document)
{
    std::vector<EntityId> found;
    for (const EntityId id : document.selection().entities()) {
        const Entity& entity = document.scene().entity(id);
        found.push_back(entity.boolean ? id : booleanAbove(document.scene(), entity));
    }
    std::erase(found, EntityId::None);
    return topmostOf(document.scene(), Selection::ofEntities(found).entities());
}

Result<std::vector<EntityId>> targetBooleans(const Document& document, const Arguments& arguments)
{
    if (!arguments.has("entity")) {
        std::vector<EntityId> found = selectedBooleans(document);
        if (found.empty())
            return failure(
                "Nothing selected is a live boolean. Select one, or one of its operands.");
        return found;
    }
    const auto named = entityNamed(document.scene(), arguments.text("entity"));
    if (!named)
        return named.error();
    if (!(*named)->boolean)
        return failure("\"%1\" is not a live boolean. Name the result of one.", (*named)->name);
    if (const Status fit = checkCarvable(document.scene(), **named); !fit)
        return fit.error();
    return std::vector{(*named)->id};
}

Reply applyBooleans(Document& document, const Arguments& arguments)
{
    const auto targets = targetBooleans(document, arguments);
    if (!targets)
        return targets.error();
    Scene scene = document.scene();
    for (const EntityId id : *targets) {
        if (const QString& problem = scene.entity(id).boolean->problem; !problem.isEmpty())
            return Error{problem};
        freezeBoolean(scene, id);
    }
    document.commit(text("Apply Boolean"), std::move(scene), Selection::ofEntities(*targets));
    return done();
}

Reply releaseBooleans(Document& document, const Arguments& arguments)
{
    const auto targets = targetBooleans(document, arguments);
    if (!targets)
        return targets.error();
    const Scene& before = document.scene();
    Scene scene = before;
    std::vector<EntityId> freed;
    for (const Entity* entity : before.entities())
        if (std::ranges::binary_search(*targets, entity->parent)) {
            setField(scene, entity->id, &Entity::parent, before.entity(entity->parent).parent);
            if (before.entity(entity->parent).boolean->base == entity->id)
                setField(scene, entity->id, &Entity::hidden, false);
            freed.push_back(entity->id);
        }
    for (const EntityId id : *targets) {
        passOnBaseRole(scene, before.entity(id), before.entity(id).boolean->base);
        scene.remove(id);
    }
    document.commit(text("Release Operands"), std::move(scene), Selection::ofEntities(freed));
    return done();
}

Reply changeBooleans(Document& document, const Arguments& arguments)
{
    const auto targets = targetBooleans(document, arguments);
    if (!targets)
        return targets.error();
    Scene scene = document.scene();
    for (const EntityId id : *targets) {
        const BooleanRecipe& old = *scene.entity(id).boolean;
        BooleanRecipe recipe{old.operation, old.base};
        if (arguments.has("operation"))
            recipe.operation =
                BooleanOperation(operationNames().indexOf(arguments.text("operation")));
        if (arguments.has("base")) {
            const Entity* base = scene.find(arguments.text("base"));
            if (base == nullptr || !isBody(*base) || booleanAbove(scene, *base) != id)
                return failure("\"%1\" is not an operand of \"%2\". Name one that is.",
                               arguments.text("base"), scene.entity(id).name);
            recipe.base = base->id;
        }
        if (recipe.operation != old.operation || recipe.base != old.base)
            setField(scene, id, &Entity::boolean, std::make_shared<const BooleanRecipe>(recipe));
    }
    document.commit(text("Change Boolean"), std::move(scene), document.selection());
    return done();
}

Command onBooleans(Document& document, const QString& name, const QString& title,
                   Reply (*run)(Document&, const Arguments&), std::vector<Argument> arguments = {})
{
    arguments.insert(arguments.begin(), arg::text("entity").optional());
    return {name, title, std::move(arguments), std::bind_front(run, std::ref(document)),
            [&document] { return !selectedBooleans(document).empty(); }};
}

} // namespace

void addBooleanCommands(CommandRegistry& registry, Document& document)
{
    for (const BooleanOperation operation :
         {BooleanOperation::Union, BooleanOperation::Subtract, BooleanOperation::Intersect})
        registry.add({.name = "csg." + operationNames()[static_cast<int>(operation)],
                      .title = titleOf(operation),
                      .arguments = {entitiesArgument(), arg::text("name").optional()},
                      .run = std::bind_front(makeBoolean, std::ref(document), operation),
                      .enabled = whileSelecting(document)});
    registry.add(onBooleans(document, "csg.apply", text("Apply Boolean"), applyBooleans));
    registry.add(onBooleans(document, "csg.release", text("Release Operands"), releaseBooleans));
    registry.add(onBooleans(
        document, "csg.set", text("Change Boolean"), changeBooleans,
        {arg::choice("operation", operationNames()).optional(), arg::text("base").optional()}));
}

} // namespace bw
