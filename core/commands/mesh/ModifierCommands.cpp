#include "core/commands/mesh/MeshCommands.h"
#include "core/commands/mesh/MirrorFit.h"
#include "core/commands/mesh/ModifierSettings.h"
#include "core/commands/targets/MeshTargets.h"
#include "core/document/Hierarchy.h"
#include "core/document/Losses.h"
#include "core/document/Parts.h"
#include "core/document/SetForm.h"
#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/recipe/PlaneCut.h"
#include "core/recipe/Seams.h"
#include "core/transform/Extent.h"

#include <unordered_set>

namespace bw {
namespace {

Result<Form> repeatedForm(const Entity& entity, Recipe recipe)
{
    auto form = evaluate(std::move(recipe), Effort::Light);
    if (!form)
        return failure("\"%1\": %2", entity.name, form.error().message);
    if (const Status placed = checkPlacement(
            {.name = entity.name, .transform = entity.transform, .mesh = form->mesh});
        !placed)
        return placed.error();
    return form;
}

/// The entities meant, or those below them, that can be repeated. Markers count if they are asked
/// for, have copies already, or are all that there is.
Result<std::vector<const Entity*>> stackHolders(const Document& document,
                                                const Arguments& arguments)
{
    const auto ids = targetEntities(document, arguments);
    if (!ids)
        return ids.error();
    const Scene& scene = document.scene();
    std::vector<const Entity*> holders;
    for (const EntityId id : withMembers(scene, *ids)) {
        const Entity& entity = scene.entity(id);
        if ((!isModelled(entity) && entity.marker() == nullptr) || !scene.selectable(entity))
            continue;
        if (const Status invertible = checkInvertible(entity); !invertible)
            return invertible.error();
        holders.push_back(&entity);
    }
    if (arguments.has("markers") ? !arguments.flag("markers")
                                 : std::ranges::any_of(holders, &Entity::isBody))
        std::erase_if(holders,
                      [](const Entity* entity) { return !entity->isBody() && !entity->repeats(); });
    if (holders.empty())
        return failure("No mesh is selected. Select an entity, or some of its vertices, edges or "
                       "faces.");
    return holders;
}

/// With those that are switched off.
std::vector<Modifier> modifiersOf(const Entity& entity)
{
    std::vector<Modifier> modifiers;
    for (const Step& step : recipeOf(entity.form()).takeRepeats())
        modifiers.push_back(*step.as<Modifier>());
    return modifiers;
}

/// A fixed mirror is set for a part of a level, so instances elsewhere are left out of it.
void splitLinks(Scene& scene, std::span<const Entity* const> holders)
{
    std::unordered_map<Stamp, Index> left;
    for (const Entity* entity : scene.entities())
        ++left[entity->link];
    for (const Entity* entity : holders)
        --left[entity->link];
    std::unordered_map<Stamp, Stamp> newLinks;
    for (const Entity* entity : holders)
        if (entity->link != Stamp::None && left[entity->link] > 0)
            setField(scene, entity->id, &Entity::link,
                     newLinks.try_emplace(entity->link, newStamp()).first->second);
}

using RepeatChange = std::function<Result<Form>(const Entity&)>;

/// Calls `change` for each selected mesh. The entities end up selected, since ids may have changed.
Reply changeStacks(Document& document, const QString& title, const Arguments& arguments,
                   const RepeatChange& change, Endings endings, bool fixed = false)
{
    const auto holders = stackHolders(document, arguments);
    if (!holders)
        return holders.error();
    Scene scene = document.scene();
    if (fixed)
        splitLinks(scene, *holders);
    std::vector<FormChange> changes;
    std::unordered_set<Stamp> links;
    bool anyLive = false;
    for (const Entity* entity : *holders) {
        if (entity->link != Stamp::None && !links.insert(entity->link).second)
            continue;
        auto form = change(*entity);
        if (!form)
            return form.error();
        const bool changed =
            form->recipe != entity->recipe || form->mesh.stamp() != entity->mesh.stamp();
        anyLive = anyLive || entity->repeats() || changed;
        if (changed)
            changes.push_back({entity->id, std::move(*form)});
    }
    if (!anyLive)
        return failure("Nothing selected has a live mirror or array.");
    setForms(scene, changes);
    document.commit(title, std::move(scene),
                    Selection::ofEntities(*targetEntities(document, arguments)), endings);
    return done();
}

Status checkNumber(const Entity& entity, const Arguments& arguments)
{
    const std::size_t count = modifiersOf(entity).size();
    if (std::cmp_greater(arguments.integer("number"), count))
        return failure("\"%1\" has %2 mirrors and arrays, so there is no number %3.", entity.name,
                       count, arguments.integer("number"));
    return {};
}

/// The place of the modifier that the arguments replace, or the end of the stack for a new one.
std::ptrdiff_t placeIn(const Entity& entity, ModifierKind kind, const Arguments& arguments)
{
    const std::vector<Modifier> list = modifiersOf(entity);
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
    const auto boundsOfInput = [&](const Entity& entity) {
        Recipe earlier = recipeOf(entity.form());
        earlier.steps.resize(earlier.steps.size() - modifiersOf(entity).size() +
                             placeIn(entity, kind, arguments));
        // All of the stack has been evaluated before, so a part of it cannot fail.
        return boundsOf(evaluate(earlier.stack())->mesh, entity.transform);
    };
    ModifierSite site;
    for (const Entity* entity : *holders) {
        if (const Status known = checkNumber(*entity, arguments); !known)
            return known.error();
        site.bounds.add(boundsOfInput(*entity));
    }
    const Entity& first = *holders->front();
    const bool lone = std::ranges::all_of(*holders, [&](const Entity* entity) {
        return entity == &first || (entity->link != Stamp::None && entity->link == first.link);
    });
    // Instances count once.
    if (lone)
        site.bounds = boundsOfInput(first);
    site.several = !lone;
    site.pivot = lone ? transformPoint(first.transform, first.pivot) : middleOf(site.bounds);
    const Selection& selection = document.selection();
    if (selection.kind() == ElementKind::Face && !selection.empty()) {
        const Entity& owner = document.scene().entity(selection.items()[0].entity);
        const FaceId face = selection.items()[0].ids[0];
        site.face = {transformPoint(owner.transform, faceCentre(owner.mesh, face)),
                     faceNormal(owner.mesh, face) * glm::inverse(Mat3(owner.transform))};
    }
    return site;
}

/// Without what lies where the twin is to go.
Result<Form> bisected(const Entity& entity, const Modifier& mirror, const Vec3& towardsTwin)
{
    const Seam seam(stepInMesh(mirror.step, entity.transform));
    const double side = glm::dot(seam.normal(), towardsTwin * Mat3(entity.transform));
    const Form half =
        formInFront(entity.form(), seam.point(), seam.normal() * (side > 0 ? -1.0 : 1.0),
                    CutHollows::OpenToMirror);
    if (half.mesh.empty())
        return failure("All of \"%1\" lies on the side that would go. Turn \"normal\" round, or "
                       "move the plane.",
                       entity.name);
    return half;
}

Result<Form> withModifier(const Entity& entity, Modifier modifier, const ModifierSite& site,
                          const Arguments& arguments)
{
    const std::vector<Modifier> list = modifiersOf(entity);
    const std::ptrdiff_t place = placeIn(entity, modifier.kind, arguments);
    const bool appends = place == std::ssize(list);
    // A level is mirrored again to take in what is new, which must not double the rest.
    if (appends && modifier.fixed && std::ranges::count(list, modifier.fixed, &Modifier::fixed) > 0)
        return entity.form();
    if (appends && list.size() == ModifierStack::MaxModifiers)
        return failure("\"%1\" has %2 modifiers, which is the most. Apply them first.", entity.name,
                       list.size());
    const auto form = arguments.flag("bisect") && entity.isBody()
                          ? bisected(entity, modifier, *mirrorNormal(site, arguments))
                          : entity.form();
    if (!form)
        return form.error();

    const Vec3 stride(modifier.step[3]);
    modifier.step = stepInMesh(modifier.step, entity.transform);
    if (modifier.gap)
        *modifier.gap *= glm::length(Vec3(modifier.step[3])) / glm::length(stride);
    if (const Status sound = checkModifier(modifier); !sound)
        return sound.error();
    Recipe recipe = recipeOf(*form);
    if (appends)
        recipe.add({modifier});
    else
        (recipe.steps.end() - std::ssize(list) + place)->action = modifier;
    return repeatedForm(entity, std::move(recipe));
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
    if (!holders || modifier.kind != ModifierKind::Mirror || arguments.flag("bisect"))
        return found;
    for (const Entity* entity : *holders) {
        if (!entity->isBody() ||
            placeIn(*entity, modifier.kind, arguments) < std::ssize(modifiersOf(*entity)))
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

Argument modifierNumberArgument()
{
    return arg::integer("number").within(1, ModifierStack::MaxModifiers).optional();
}

std::vector<Argument> repeatArguments(ModifierKind kind)
{
    auto arguments = modifierArguments(kind);
    if (kind == ModifierKind::Mirror)
        arguments.push_back(arg::flag("bisect").optional());
    arguments.insert(arguments.end(), {arg::flag("markers").optional(), arg::flag("add").optional(),
                                       modifierNumberArgument(), entitiesArgument()});
    return arguments;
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
    const auto change = [&](const Entity& entity) -> Result<Form> {
        if (std::ranges::count(straddlers.symmetric, entity.id) > 0)
            return entity.form();
        return withModifier(entity, *modifier, *site, arguments);
    };
    Reply reply = changeStacks(document, modifierTitle(kind), arguments, change, Endings::Told,
                               modifier->fixed.has_value());

    QJsonArray warnings;
    if (!straddlers.overlapping.isEmpty())
        warnings << text("\"%1\" lies across the mirror, and so overlaps its twin. Bisect it, or "
                         "leave it out.",
                         straddlers.overlapping.first());
    if (reply && !warnings.isEmpty())
        reply->insert("warnings", warnings);
    return reply;
}

/// One half takes the place of the other, and a plain mesh is left.
Reply symmetrise(Document& document, const Arguments& given)
{
    QJsonObject json = given.json();
    json.insert("bisect", true);
    json.insert("add", true);
    json.insert("fixed", false);
    json.insert("markers", false);
    const Arguments arguments = *Arguments::checked(repeatArguments(ModifierKind::Mirror), json);
    const auto site = siteOf(document, ModifierKind::Mirror, arguments);
    const auto mirror = site ? modifierFrom(ModifierKind::Mirror, *site, arguments) : site.error();
    if (!mirror)
        return mirror.error();
    const auto change = [&](const Entity& entity) -> Result<Form> {
        if (!entity.isBody())
            return entity.form();
        // Its own mirrors and arrays go on repeating the result.
        Recipe recipe = recipeOf(entity.form());
        std::vector<Step> repeats = recipe.takeRepeats();
        Entity own{.name = entity.name,
                   .transform = entity.transform,
                   .mesh = recipe.mesh,
                   .recipe = std::make_shared<const Recipe>(recipe)};
        auto whole = withModifier(own, *mirror, *site, arguments);
        if (whole)
            whole = evaluate(*whole->recipe);
        if (!whole)
            return whole;
        return repeatedForm(entity, {PlainMesh(), whole->mesh, std::move(repeats)});
    };
    return changeStacks(document, text("Symmetrise"), arguments, change, Endings::Told);
}

Reply applyModifiers(Document& document, const Arguments& arguments)
{
    QJsonArray warnings;
    const auto apply = [&](const Entity& entity) -> Result<Form> {
        if (!entity.repeats() || !entity.isBody())
            return entity.form();
        Recipe repeats{PlainMesh(), {}, recipeOf(entity.form()).takeRepeats()};
        if (const QString lost =
                lostSteps(entity.form(), {{}, std::make_shared<const Recipe>(repeats)});
            !lost.isEmpty())
            warnings << text("This edit freezes %2 in \"%1\".", entity.name, lost);
        return Form{entity.mesh};
    };
    Reply reply =
        changeStacks(document, text("Apply Modifiers"), arguments, apply, Endings::AskedFor);
    if (reply && !warnings.isEmpty())
        reply->insert("warnings", warnings);
    return reply;
}

Reply removeModifiers(Document& document, const Arguments& arguments)
{
    const auto remove = [&](const Entity& entity) -> Result<Form> {
        if (const Status known = checkNumber(entity, arguments); !known)
            return known.error();
        if (!entity.repeats())
            return entity.form();
        Recipe recipe = *entity.recipe;
        int number = 0;
        for (const Step& step : recipe.takeRepeats()) {
            const bool goes = arguments.has("number")
                                  ? ++number == arguments.integer("number")
                                  : !arguments.has("kind") ||
                                        arguments.text("kind") == nameOf(step.as<Modifier>()->kind);
            if (!goes)
                recipe.add(step);
        }
        return repeatedForm(entity, std::move(recipe));
    };
    return changeStacks(document, text("Remove Modifiers"), arguments, remove, Endings::AskedFor);
}

/// Of the selection's first modifier of that kind, or of its last if one was added.
QJsonObject settingsMade(const Document& document, ModifierKind kind, const QJsonObject& given)
{
    if (document.selection().empty() || given.contains("number"))
        return {};
    const Entity& made = document.scene().entity(document.selection().items()[0].entity);
    QJsonObject settings;
    if (made.repeats())
        for (const Modifier& modifier : made.recipe->stack().modifiers)
            if (modifier.kind == kind && (settings.isEmpty() || given["add"].toBool()))
                settings = settingsOf(modifier, made.transform);
    return settings;
}

} // namespace

void addModifierCommands(CommandRegistry& registry, Document& document)
{
    for (const ModifierKind kind : ModifierKinds)
        registry.add({.name = modifierCommandName(kind),
                      .title = modifierTitle(kind),
                      .arguments = repeatArguments(kind),
                      .run = std::bind_front(setModifier, std::ref(document), kind),
                      .enabled = whileSelecting(document),
                      .implied = std::bind_front(settingsMade, std::cref(document), kind)});
    registry.add(onTargets(document, "mesh.symmetrise", text("Symmetrise"), symmetrise,
                           {arg::vector("normal").optional(), arg::point("point").optional()}));
    registry.add(onTargets(document, "entity.apply_modifiers", text("Apply Mirrors and Arrays"),
                           applyModifiers));
    const QStringList kinds(ModifierKindNames.begin(), ModifierKindNames.end());
    registry.add(onTargets(document, "entity.remove_modifiers", text("Remove Mirrors and Arrays"),
                           removeModifiers,
                           {arg::choice("kind", kinds).optional(), modifierNumberArgument()}));
}

} // namespace bw
