#include "core/document/Losses.h"

#include "core/base/NameList.h"
#include "core/document/EntityKeys.h"
#include "core/document/Parts.h"

#include <unordered_set>

namespace bw {
namespace {

using StepsByKey = std::unordered_map<Stamp, const Step*>;

void collectSteps(const Recipe* recipe, std::vector<const Step*>& steps)
{
    if (recipe == nullptr)
        return;
    if (const auto* boolean = recipe->as<Boolean>())
        collectSteps(boolean->base.form.recipe.get(), steps);
    for (const Step& step : recipe->steps) {
        steps.push_back(&step);
        if (const Operand* operand = step.operand())
            collectSteps(operand->form.recipe.get(), steps);
    }
}

QString wordsFor(const Step& step)
{
    if (const auto* modifier = step.as<Modifier>())
        return modifier->kind == ModifierKind::Mirror ? text("the mirror") : text("the array");
    return step.as<Hollow>() != nullptr ? text("the hollow") : '"' + step.operand()->name + '"';
}

QString listOfLosses(const Recipe* before, const Recipe* after, bool onlyHollows)
{
    constexpr qsizetype MostNamed = 6;
    std::vector<const Step*> steps;
    std::vector<const Step*> earlier;
    collectSteps(after, steps);
    collectSteps(before, earlier);
    if (std::ranges::equal(steps, earlier, [](const Step* one, const Step* other) {
            return one->key == other->key && one->action.index() == other->action.index();
        }))
        return {};
    StepsByKey kept;
    for (const Step* step : steps)
        kept[step->key] = step;

    QStringList names;
    for (const Step* step : earlier) {
        const Step* now = kept[step->key];
        if (now != nullptr ? step->as<Hollow>() != nullptr && now->as<Hollow>() == nullptr
                           : !onlyHollows)
            names << wordsFor(*step);
    }
    names.removeDuplicates();
    if (names.size() > MostNamed)
        names = names.first(MostNamed) << text("%1 more", names.size() - MostNamed);
    return names.join(", ");
}

/// Calls `visit(old, now)` for each entity that is new or has changed, and once for the instances
/// of a link.
template <class Visit>
void forEachChanged(const Scene& before, const Scene& after, const Visit& visit)
{
    const Entity nothing;
    std::unordered_set<Stamp> links;
    for (const EntityId id : after.changedSince(before)) {
        const Entity* old = before.find(id);
        const Entity* now = after.find(id);
        old = old != nullptr ? old : &nothing;
        if (now != nullptr && old->recipe != now->recipe &&
            (now->link == Stamp::None || links.insert(now->link).second))
            visit(*old, *now);
    }
}

QStringList lossesSince(const Scene& before, const Scene& after, bool onlyHollows)
{
    QStringList sentences;
    forEachChanged(before, after, [&](const Entity& old, const Entity& now) {
        // A boolean may have taken over the mirrors of its base.
        const Entity& whole = old.part == Stamp::None ? wholeOf(after, now) : now;
        if (old.part != Stamp::None && ownerOf(before, old) != nullptr &&
            after.find(ownerOf(before, old)->id) != ownerOf(before, old))
            return;
        if (const QString lost = listOfLosses(old.recipe.get(), whole.recipe.get(), onlyHollows);
            !lost.isEmpty())
            sentences << text("This edit freezes %2 in \"%1\".", now.name, lost);
    });
    return sentences;
}

/// An operand is not exported, so the game is told only what its result says.
QStringList silencedOperands(const Scene& before, const Scene& after)
{
    QStringList names;
    for (const EntityId id : after.changedSince(before)) {
        const Entity* old = before.find(id);
        const Entity* now = after.find(id);
        if (old != nullptr && now != nullptr && old->part == Stamp::None &&
            now->part != Stamp::None && hasKeys(*now) &&
            (!hasKeys(wholeOf(after, *now)) ||
             wholeOf(after, *now).keys->values != now->keys->values))
            names << now->name;
    }
    if (names.isEmpty())
        return {};
    return {text("The class and keys of an operand do not count while it is one: %1.",
                 listOfNames(names))};
}

} // namespace

QStringList endedSteps(const Scene& before, const Scene& after)
{
    QStringList sentences = lossesSince(before, after, false) + silencedOperands(before, after);
    QStringList unlinked;
    for (const EntityId id : after.changedSince(before))
        if (const Entity* old = before.find(id), *now = after.find(id);
            old != nullptr && now != nullptr && old->link != Stamp::None &&
            old->member == MemberKey::None && now->link != old->link &&
            wholeOf(after, *now).link != old->link)
            unlinked << now->name;
    if (!unlinked.isEmpty())
        sentences << text("\"%1\" is no longer linked to all of its instances.", unlinked.first());
    return sentences;
}

QStringList frozenHollows(const Scene& before, const Scene& after)
{
    return lossesSince(before, after, true);
}

QStringList unshownLoops(const Scene& before, const Scene& after)
{
    QStringList names;
    forEachChanged(before, after, [&](const Entity& old, const Entity& now) {
        const Entity* shell = ownerOf(after, now);
        const Entity* oldShell = ownerOf(before, old);
        if (shell != nullptr && oldShell != nullptr && shell->recipe->isShell() &&
            now.shape() == nullptr && now.mesh.faceCount() > old.mesh.faceCount() &&
            shell->mesh.faceCount() == oldShell->mesh.faceCount())
            names << now.name;
    });
    if (names.isEmpty())
        return {};
    return {
        text("A shell shows each flat wall and floor as one face, so the new edges of %1 cannot "
             "be picked. For a niche or a pit, draw a smaller space there.",
             listOfNames(names))};
}

QStringList unpackedCopies(const Scene& before, const Scene& after)
{
    QStringList names;
    for (const EntityId id : after.changedSince(before))
        if (const Entity* old = before.find(id), *now = after.find(id);
            old != nullptr && now != nullptr && !old->prefab.isEmpty() && now->prefab.isEmpty())
            names << now->name;
    if (names.isEmpty())
        return {};
    return {text("Unpacked, so that the other copies of the prefab stay as they are: %1.",
                 listOfNames(names))};
}

QStringList newProblems(const Scene& before, const Scene& after)
{
    constexpr qsizetype MostTold = 5;
    QStringList sentences;
    forEachChanged(before, after, [&](const Entity& old, const Entity& now) {
        if (now.boolean() == nullptr || sentences.size() >= MostTold)
            return;
        if (now.recipe->defect && (!old.recipe || !old.recipe->defect))
            sentences << text("\"%1\" stays as it was: %2", now.name, problemOf(after, now));
        for (const Step& step : now.recipe->steps) {
            const Step* was = old.recipe && step.misfit ? old.recipe->stepWith(step.key) : nullptr;
            if (step.misfit && (was == nullptr || !was->misfit) && sentences.size() < MostTold)
                if (const Entity* part = partWith(after, now.id, step.key))
                    sentences << problemOf(after, *part);
        }
    });
    return sentences;
}

QString lostSteps(const Form& before, const Form& after)
{
    return listOfLosses(before.recipe.get(), after.recipe.get(), false);
}

} // namespace bw
