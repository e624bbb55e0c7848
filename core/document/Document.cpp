#include "core/document/Document.h"

#include "core/base/Text.h"
#include "core/document/Evaluator.h"
#include "core/document/Hierarchy.h"
#include "core/document/KeepSolids.h"
#include "core/document/Layers.h"
#include "core/document/Losses.h"
#include "core/document/Railings.h"
#include "core/document/Rows.h"
#include "core/document/SceneIndex.h"
#include "core/document/SetForm.h"

#include <QScopedValueRollback>

namespace bw {
namespace {

/// Without the elements of entities whose ids have lost their meaning since `before`.
Selection withoutRenumbered(const Selection& selection, const Scene& before, const Scene& after)
{
    if (selection.kind() == ElementKind::Entity || before.stamp() == after.stamp())
        return selection;
    std::vector<Selection::Item> items;
    for (const Selection::Item& item : selection.items())
        if (const Entity* old = before.find(item.entity), *now = after.find(item.entity);
            old != nullptr && now != nullptr &&
            old->mesh.topologyStamp() == now->mesh.topologyStamp())
            items.push_back(item);
    return items.size() == selection.items().size() ? selection
                                                    : Selection(selection.kind(), std::move(items));
}

void adoptNewEntities(Scene& scene, const Scene& before, EntityId group)
{
    if (scene.find(group) == nullptr)
        return;
    std::vector<EntityId> orphans = scene.changedSince(before);
    std::erase_if(orphans, [&](EntityId id) {
        const Entity* entity = scene.find(id);
        return entity == nullptr || entity->parent != EntityId::None || before.find(id) != nullptr;
    });
    std::ranges::sort(orphans);
    // They stay at the top if they hold the group itself, or would nest too deeply.
    std::ignore = reparent(scene, orphans, group);
}

} // namespace

Document::Document() : m_evaluator(std::make_shared<Evaluator>())
{
    m_evaluator->followPrefabs(EntityId::None);
}

const std::shared_ptr<const SceneIndex>& Document::sharedIndex() const
{
    const auto isPresent = [this](const std::shared_ptr<const SceneIndex>& index) {
        return index && index->scene().stamp() == scene().stamp();
    };
    const bool atStart = m_preview && m_preview->running &&
                         m_history.step(m_preview->start).scene.stamp() == scene().stamp();
    std::shared_ptr<const SceneIndex>& index = atStart ? m_preview->startIndex : m_index;
    if (!isPresent(index))
        index = isPresent(m_index) ? m_index
                                   : std::make_shared<const SceneIndex>(scene(), m_index.get());
    if (!m_index)
        m_index = index;
    return index;
}

const Ancestor& Document::ancestor() const
{
    for (auto taken = m_takenIn.rbegin(); taken != m_takenIn.rend(); ++taken)
        for (std::size_t at = 0; at <= m_history.position(); ++at)
            if (m_history.step(at).scene.stamp() == taken->first)
                return taken->second;
    return m_ancestor;
}

void Document::markSaved(const QString& path, const FileDigest& digest)
{
    m_path = path;
    m_ancestor = {digest, scene()};
    m_takenIn.clear();
    m_savedStamp = scene().stamp();
    settle();
}

void Document::markUnsaved(const QString& path, Ancestor ancestor)
{
    m_path = path;
    m_ancestor = std::move(ancestor);
    m_takenIn.clear();
    m_savedStamp = Stamp::None;
    settle();
}

void Document::replaceScene(const QString& label, Scene scene, std::optional<Ancestor> file)
{
    cancelPreview();
    m_group = EntityId::None;
    m_edited = {};
    if (file) {
        m_savedStamp = file->scene ? file->scene->stamp() : Stamp::None;
        m_takenIn.emplace_back(scene.stamp(), std::move(*file));
    }
    record({std::move(scene), Selection(kindFor(m_mode)), label, true});
    settle();
}

void Document::reset(Scene scene, std::shared_ptr<const SceneIndex> index)
{
    m_preview.reset();
    m_path.clear();
    m_group = EntityId::None;
    m_edited = {};
    m_activeLayer.clear();
    m_ancestor = {};
    m_takenIn.clear();
    m_savedStamp = scene.stamp();
    m_history = History({std::move(scene), Selection(kindFor(m_mode))});
    m_index = std::move(index);
    settle();
    replaced.notify();
}

void Document::runAs(const Call& call, const std::function<bool()>& command)
{
    const bool outermost = m_call == nullptr;
    const QScopedValueRollback running(m_call, outermost ? &call : m_call);
    if (!command() || !outermost)
        return;
    if (m_preview && m_preview->running)
        m_preview->shown.calls.push_back(call);
    else
        performed.notify({call}, false);
}

void Document::commit(const QString& label, Scene scene, const Selection& selection,
                      Endings endings)
{
    if (scene.stamp() == this->scene().stamp()) {
        select(selection);
        return;
    }
    const Scene before = this->scene();
    adoptNewEntities(scene, before, enteredGroup());
    Selection chosen = selection;
    const auto resolved = keepSolids(scene, before, chosen);
    const Scene edited = scene;
    if (const Status settled =
            resolved ? m_evaluator->settle(scene, before, previewing()) : resolved.error();
        !settled) {
        m_outcome = settled.error();
        return;
    }
    if (m_outcome && endings == Endings::Told)
        *m_outcome << endedSteps(before, edited) << frozenHollows(edited, scene)
                   << unshownLoops(before, scene) << unpackedCopies(before, scene)
                   << strandedRows(before, scene);
    if (m_outcome)
        *m_outcome << *resolved << newProblems(before, scene) << strandedRailings(before, scene);
    Selection kept = withoutRenumbered(chosen, edited, scene).limitedTo(scene);
    record({std::move(scene), std::move(kept), label, true});
    settle();
}

void Document::commitKeepingSaved(const QString& label, Scene scene)
{
    const bool saved = !modified();
    commit(label, std::move(scene), selection());
    if (saved)
        m_savedStamp = this->scene().stamp();
    settle();
}

Result<QStringList> Document::takeOutcome()
{
    return std::exchange(m_outcome, QStringList());
}

void Document::select(const Selection& selection)
{
    Selection kept = selection.limitedTo(scene());
    if (kept != this->selection())
        record({scene(), std::move(kept), text("Select"), false});
    settle();
}

void Document::setMode(SelectMode mode, const Selection& selection)
{
    if (std::exchange(m_mode, mode) == SelectMode::Object)
        m_edited = {};
    select(selection);
}

const Selection& Document::edited() const
{
    static const Selection none;
    const auto exists = [&](const Selection::Item& item) {
        return scene().find(item.entity) != nullptr;
    };
    return m_mode != SelectMode::Object && std::ranges::all_of(m_edited.items(), exists) ? m_edited
                                                                                         : none;
}

Selection Document::enteredMembers() const
{
    const EntityId group = enteredGroup();
    return group == EntityId::None ? Selection()
                                   : Selection::ofEntities(scene().withDescendants({&group, 1}));
}

Selection Document::withinScope(const Selection& selection) const
{
    const Selection scope = edited().empty() ? enteredMembers() : edited();
    if (scope.empty())
        return selection;
    std::vector<Selection::Item> items;
    std::ranges::copy_if(selection.items(), std::back_inserter(items),
                         [&](const Selection::Item& item) { return scope.holds(item.entity); });
    return {selection.kind(), std::move(items)};
}

Index Document::activeLayer() const
{
    const Index layer = scene().findLayer(m_activeLayer).value_or(DefaultLayer);
    // What could not be seen or taken would seem not to have been made.
    return scene().layers()[layer].hidden || scene().layers()[layer].locked ? DefaultLayer : layer;
}

void Document::activateLayer(const QString& name)
{
    m_activeLayer = name;
    settle();
}

void Document::enterGroup(EntityId group)
{
    m_group = group;
    settle();
}

bool Document::undo()
{
    return canUndo() && jumpTo(m_history.position() - 1);
}

bool Document::redo()
{
    return jumpTo(m_history.position() + 1);
}

bool Document::jumpTo(std::size_t position)
{
    if (position >= m_history.size())
        return false;
    m_preview.reset();
    m_history.moveTo(position);
    settle();
    return true;
}

void Document::beginPreview()
{
    cancelPreview();
    m_preview = Preview{m_history.position(), m_mode, m_history.current()};
    m_preview->shown.edit = false;
    m_preview->shown.calls.clear();
}

bool Document::beginAmend()
{
    if (!canUndo() || !m_history.current().edit)
        return false;
    cancelPreview();
    m_preview = Preview{m_history.position() - 1, m_mode, m_history.current()};
    return true;
}

Status Document::preview(const std::function<Status()>& edit)
{
    if (!m_preview)
        beginPreview();
    HistoryStep previous = std::exchange(m_preview->shown, m_history.step(m_preview->start));
    const SelectMode previousMode = std::exchange(m_mode, m_preview->startMode);
    m_preview->shown.edit = false;
    m_preview->shown.calls.clear();
    m_preview->running = true;
    settle();
    // A command that is running may only have made a gesture show its preview again.
    const QScopedValueRollback<const Call*> apart(m_call, nullptr);
    Status status = edit();
    if (!m_preview)
        return status;
    m_preview->running = false;
    if (!status) {
        m_preview->shown = std::move(previous);
        m_mode = previousMode;
    } else if (m_preview->shown.edit) {
        adoptTopologies(m_preview->shown.scene, previous.scene);
    }
    settle();
    return status;
}

void Document::keepPreview()
{
    if (!m_preview)
        return;
    Preview ended = *m_preview;
    const Scene behind = ended.shown.scene;
    if (!m_evaluator->catchUp(ended.shown.scene, false))
        return cancelPreview();
    m_preview.reset();
    ended.shown.selection = withoutRenumbered(ended.shown.selection, behind, ended.shown.scene);
    const bool amends = ended.start != m_history.position();
    m_history.moveTo(ended.start);
    if (ended.shown.edit) {
        record(ended.shown);
        settle();
    } else {
        select(ended.shown.selection);
    }
    if (m_call == nullptr)
        performed.notify(ended.shown.calls, amends);
}

void Document::cancelPreview()
{
    if (!m_preview)
        return;
    m_mode = m_preview->startMode;
    m_preview.reset();
    settle();
}

void Document::catchUpPreview()
{
    if (!m_preview || m_evaluator->worker().busy())
        return;
    HistoryStep& shown = m_preview->shown;
    const Scene behind = shown.scene;
    // What may be late is never waited for, and so cannot be cancelled.
    (void)m_evaluator->catchUp(shown.scene, true);
    shown.selection = withoutRenumbered(shown.selection, behind, shown.scene);
    settle();
}

void Document::record(HistoryStep step)
{
    if (!m_preview) {
        if (m_call != nullptr && step.edit)
            step.calls = {*m_call};
        m_history.push(std::move(step));
        return;
    }
    // The first edit names the step: a duplicate that is then moved is still "Duplicate".
    if (m_preview->shown.edit) {
        step.label = m_preview->shown.label;
        step.edit = true;
    }
    step.calls = std::move(m_preview->shown.calls);
    m_preview->shown = std::move(step);
}

void Document::settle()
{
    m_evaluator->followPrefabs(enteredGroup());
    if (!selection().empty() && !modeTakes(m_mode, selection().kind()))
        m_mode = modeFor(selection().kind());
    if (!m_preview || !m_preview->running)
        changed.notify();
}

} // namespace bw
