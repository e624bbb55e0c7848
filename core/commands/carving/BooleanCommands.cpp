#include "core/commands/carving/Carving.h"
#include "core/commands/carving/CarvingCommands.h"
#include "core/commands/registry/SceneJson.h"
#include "core/commands/targets/Targets.h"
#include "core/commands/targets/ThisCopy.h"
#include "core/document/Copies.h"
#include "core/document/EntityKeys.h"
#include "core/document/Hierarchy.h"
#include "core/mesh/Measures.h"
#include "core/recipe/Restructure.h"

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
Reply subtractFromAll(Document& document, EntityId cutterId, const Arguments& arguments)
{
    const Entity& cutter = document.scene().entity(cutterId);
    if (const auto defect = Solid(cutter.mesh).findDefect())
        return Error{document.evaluator().refuse(cutter, *defect)};
    std::vector<EntityId> bodies = bodiesMetBy(document, Solid(cutter.mesh, cutter.transform));
    const std::vector<EntityId> assembly = document.scene().withDescendants({&cutterId, 1});
    std::erase_if(bodies, [&](EntityId id) {
        return std::ranges::binary_search(assembly, id) ||
               id == booleanAbove(document.scene(), cutter);
    });
    if (bodies.empty())
        return failure("\"%1\" reaches into no other mesh. Move it into one, or select two.",
                       cutter.name);
    Scene scene = document.scene();
    std::vector<EntityId> cutters{cutterId};
    while (cutters.size() < bodies.size()) {
        const auto copies = duplicateEntities(scene, assembly, false);
        if (!copies)
            return copies.error();
        cutters.push_back(topmostOf(scene, *copies).front());
    }
    setApartIfAsked(document, scene, bodies, arguments, false);
    for (std::size_t at = 0; at < bodies.size(); ++at) {
        const Status solid = checkCuttable(document, scene.entity(bodies[at]));
        const auto result = solid ? carveWith(scene, BooleanOperation::Subtract, bodies[at],
                                              {cutters[at]}, arguments.flag("this_copy"))
                                  : solid.error();
        if (!result)
            return result.error();
        bodies[at] = *result;
    }
    return replyTo(commitCarving(document, titleOf(BooleanOperation::Subtract), std::move(scene),
                                 bodies, Selection::ofEntities(cutters)));
}

Reply makeBoolean(Document& document, BooleanOperation operation, const Arguments& arguments)
{
    const auto operands = chosenOperands(document, arguments);
    if (!operands)
        return operands.error();
    if (operands->size() == 1 && operation == BooleanOperation::Subtract &&
        !arguments.has("entities") && !arguments.has("name"))
        return subtractFromAll(document, operands->front(), arguments);
    if (operands->size() == 1)
        return failure("A boolean needs two entities or more. Add another.");
    Scene scene = document.scene();
    const QString name = arguments.has("name")
                             ? arguments.text("name")
                             : scene.uniqueName(operationNames()[static_cast<int>(operation)]);
    if (const Status free = checkNewName(scene, name); !free)
        return free.error();
    setApartIfAsked(document, scene, std::span(*operands).first(1), arguments, false);
    std::vector<Cutter> cutters;
    for (const EntityId id : Selection::ofEntities(std::span(*operands).subspan(1)).entities())
        cutters.push_back({id});
    // To join or intersect something with another is no edit of its twins.
    const bool forAllTwins =
        operation == BooleanOperation::Subtract && !arguments.flag("this_copy");
    const auto result = addBoolean(scene, operation, operands->front(), cutters, name, forAllTwins);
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
        found.push_back(entity.boolean() != nullptr  ? id
                        : entity.part != Stamp::None ? booleanAbove(document.scene(), entity)
                                                     : EntityId::None);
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
    if (!(*named)->boolean())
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
    std::vector<FormChange> changes;
    for (const EntityId id : *targets) {
        const Entity& entity = scene.entity(id);
        if (entity.recipe->defect)
            return Error{problemOf(scene, entity)};
        // Its copies have been made before.
        changes.push_back({id, *evaluate(withCarvingFrozen(*entity.recipe))});
    }
    setForms(scene, changes);
    document.commit(text("Apply Boolean"), std::move(scene), Selection::ofEntities(*targets),
                    Endings::AskedFor);
    return done();
}

/// The base takes the place of the result, with its mirrors and arrays where it can.
void releaseBase(Scene& scene, const Entity& result, Entity base)
{
    base.hidden = false;
    base.part = result.part;
    base.outline = result.outline;
    base.role = result.role;
    base.keys = result.keys ? keysUnder(result, base.transform) : base.keys;
    scene.replace(base);
    Recipe recipe = recipeOf(base.form());
    for (Step step : Recipe(*result.recipe).takeRepeats()) {
        Modifier& modifier = *step.as<Modifier>();
        modifier.step = stepInMesh(modifier.step, result.boolean()->base.placing);
        recipe.add(std::move(step));
    }
    const bool fits = result.repeats() && base.link == Stamp::None && !base.repeats();
    if (const auto form = fits ? evaluate(std::move(recipe), Effort::Light) : Error())
        setForm(scene, base.id, *form);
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
            const Entity& result = before.entity(entity->parent);
            setField(scene, entity->id, &Entity::parent, result.parent);
            if (entity->part != Stamp::None && result.boolean()->key == entity->part)
                releaseBase(scene, result, scene.entity(entity->id));
            freed.push_back(entity->id);
        }
    for (const EntityId id : *targets)
        scene.remove(id);
    document.commit(text("Release Operands"), std::move(scene), Selection::ofEntities(freed),
                    Endings::AskedFor);
    return done();
}

/// The old base becomes an operand like any other.
void makeBase(Recipe& recipe, Stamp key)
{
    Boolean& boolean = *recipe.as<Boolean>();
    const auto step = std::ranges::find(recipe.steps, key, &Step::key);
    if (step == recipe.steps.end())
        return;
    const Boolean old = std::exchange(boolean, {boolean.operation, key, *step->operand()});
    recipe.steps.erase(step);
    if (old.key != Stamp::None)
        recipe.steps.insert(recipe.steps.begin(), {old.base, old.key});
}

Reply changeBooleans(Document& document, const Arguments& arguments)
{
    const auto targets = targetBooleans(document, arguments);
    if (!targets)
        return targets.error();
    Scene scene = document.scene();
    std::vector<FormChange> changes;
    for (const EntityId id : *targets) {
        const Entity& entity = scene.entity(id);
        Recipe recipe = *entity.recipe;
        if (arguments.has("operation"))
            recipe.as<Boolean>()->operation =
                BooleanOperation(operationNames().indexOf(arguments.text("operation")));
        if (arguments.has("base")) {
            const Entity* base = scene.find(arguments.text("base"));
            if (base == nullptr || ownerOf(scene, *base) != &entity)
                return failure("\"%1\" is not an operand of \"%2\". Name one that is.",
                               arguments.text("base"), entity.name);
            makeBase(recipe, base->part);
        }
        if (carvingDigest(recipe) == carvingDigest(*entity.recipe))
            continue;
        // An inside follows only the solid that it was taken out of.
        std::ranges::for_each(recipe.steps, freezeHollow);
        const auto form = evaluate(std::move(recipe), Effort::Light);
        if (!form)
            return form.error();
        changes.push_back({id, *form});
    }
    setForms(scene, changes);
    const Selection& selection = document.selection();
    document.commit(text("Change Boolean"), std::move(scene),
                    selection.kind() == ElementKind::Entity ? selection
                                                            : Selection(selection.kind()),
                    arguments.has("base") ? Endings::AskedFor : Endings::Told);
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
        registry.add(
            {.name = "csg." + operationNames()[static_cast<int>(operation)],
             .title = titleOf(operation),
             .arguments = {entitiesArgument(), arg::text("name").optional(), thisCopyArgument()},
             .run = std::bind_front(makeBoolean, std::ref(document), operation),
             .enabled = whileSelecting(document)});
    registry.add(onBooleans(document, "csg.apply", text("Apply Boolean"), applyBooleans));
    registry.add(onBooleans(document, "csg.release", text("Release Operands"), releaseBooleans));
    registry.add(onBooleans(document, "csg.set", text("Change Boolean"), changeBooleans,
                            {arg::choice("operation", operationNames()).optional(),
                             arg::text("base").optional()}),
                 {.adjustable = false});
}

} // namespace bw
