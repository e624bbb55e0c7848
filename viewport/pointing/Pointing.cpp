#include "viewport/pointing/Pointing.h"

#include "picking/query/PickHub.h"
#include "viewport/panes/Panes.h"
#include "viewport/shell/Shell.h"

#include <algorithm>

namespace bw {
namespace {

/// How far along a ray that meets nothing its place on screen is taken, in metres.
constexpr double AimlessReach = 1000;

} // namespace

Pointing::Pointing(Shell& shell, const Panes& panes, PickHub& hub)
    : m_shell(shell), m_document(shell.document()), m_panes(panes),
      m_hub(hub), m_connections{shell.document().changed.connect([this] { followSelection(); }),
                                shell.invalidated.connect([this] { invalidate(); })}
{}

void Pointing::setOptions(const PickOptions& options)
{
    if (options.selectedOnly && !m_options.selectedOnly)
        m_scope = {};
    m_options = options;
    followSelection();
    m_shell.refresh();
}

void Pointing::moveTo(std::size_t pane, LogicalPoint at)
{
    point(pane, std::make_unique<FreePointer>(at));
}

void Pointing::aim(const Ray& ray)
{
    point(m_panes.active(), std::make_unique<OutsideRay>(ray));
}

void Pointing::centre()
{
    point(m_panes.active(), std::make_unique<Reticle>());
}

void Pointing::leave()
{
    point(0, nullptr);
}

void Pointing::setLocked(bool locked)
{
    // The mouse comes back where it was, and sends no move to say so.
    const bool changes = std::exchange(m_locked, locked) != locked;
    if (changes && locked)
        m_beforeLock = {m_pane, std::move(m_provider)};
    if (locked)
        centre();
    else if (changes)
        point(m_beforeLock.first, std::move(m_beforeLock.second));
    m_shell.host().lockPointer(locked);
    m_shell.refresh();
}

const View& Pointing::view() const
{
    return m_panes.view(m_pane);
}

std::optional<Pointer> Pointing::pointer()
{
    const auto asked = query();
    if (!asked)
        return std::nullopt;
    const View& pane = view();
    Pointer result{m_pane, pane.size.toLogical(asked->pointer),
                   Projector(asked->view).rayThrough(asked->pointer)};
    if (asked->view == pane)
        return result;

    // A ray from outside is on screen where its hit is.
    const auto hit = hover() ? hover() : surface(PickEvent::Place);
    if (const auto pixel = Projector(pane).project(hit ? hit->point : result.ray.at(AimlessReach)))
        result.at = pane.size.toLogical(*pixel);
    return result;
}

std::optional<PickQuery> Pointing::query() const
{
    if (!m_provider || m_pane >= m_panes.count() || view().size.empty())
        return std::nullopt;
    PickQuery asked = queryThrough(m_provider->sight(view()));
    asked.parts = &cutters().all();
    return asked;
}

PickQuery Pointing::queryAt(std::size_t pane, LogicalPoint at) const
{
    return queryThrough(FreePointer(at).sight(m_panes.view(pane)));
}

std::optional<Hit> Pointing::surface(PickEvent event) const
{
    const auto asked = query();
    if (!asked)
        return std::nullopt;
    return m_hub.pick({.view = asked->view,
                       .pointer = asked->pointer,
                       .filter = {ElementKind::Face},
                       .event = event});
}

const std::optional<Hit>& Pointing::hover()
{
    if (!std::exchange(m_resolved, true))
        resolve();
    return m_hover;
}

void Pointing::cycle(int step)
{
    const std::optional<Hit> current = hover();
    const auto asked = query();
    if (!asked || !current)
        return;
    const auto all = m_hub.reachable(*asked);
    if (all.empty())
        return;
    const auto found = std::ranges::find_if(
        all, [&](const Candidate& candidate) { return candidate.hit.sameThing(*current); });
    const auto count = std::ssize(all);
    const auto next = found == all.end() ? 0 : (found - all.begin() + step + count) % count;
    m_choice = {all[next].hit,
                {asked->view, asked->pointer},
                m_document.scene().stamp(),
                m_document.mode()};
    m_shell.refresh();
}

CyclePlace Pointing::cyclePlace()
{
    hover();
    return m_place;
}

std::vector<Candidate> Pointing::explain(const PickQuery& query)
{
    const auto ranked = m_hub.explain(query);
    std::vector<Candidate> all(ranked.begin(), ranked.end());
    const auto running = [](const Candidate& one) { return !one.lost || *one.lost > Rule::Cap; };
    const auto chosen = std::ranges::find_if(all, [&](const Candidate& one) {
        return running(one) && choiceHolds(query) && one.hit.sameThing(m_choice->hit);
    });
    if (chosen == all.end() || chosen == all.begin())
        return all;
    std::rotate(all.begin(), chosen, chosen + 1);
    for (Candidate& one : all)
        if (running(one))
            one.lost = Rule::Cycle;
    all.front().lost.reset();
    return all;
}

std::optional<Hit> Pointing::inspected() const
{
    return m_inspectedScene == m_document.scene().stamp() ? m_inspected : std::nullopt;
}

void Pointing::inspect(const std::optional<Hit>& hit)
{
    m_inspected = hit;
    m_inspectedScene = m_document.scene().stamp();
    m_shell.changed.notify();
}

const Selection& Pointing::litSelection()
{
    const Selection& lit = m_groupMembers.with(m_document.scene(), m_document.selection());
    if (!m_playing)
        return lit;
    cutters();
    return m_cutters.withoutParts(lit);
}

const Selection& Pointing::entered() const
{
    const EntityId group = m_document.enteredGroup();
    if (const std::pair now(m_document.scene().stamp(), group);
        std::exchange(m_enteredFor, now) != now) {
        if (const Selection members = m_document.enteredMembers(); members != m_entered)
            m_entered = members;
    }
    return m_entered;
}

const Selection* Pointing::scope() const
{
    if (m_options.selectedOnly && m_document.mode() != SelectMode::Object && !m_scope.empty())
        return &m_scope;
    if (!m_document.edited().empty() && !m_playing)
        return &m_document.edited();
    return entered().empty() || m_playing ? nullptr : &m_entered;
}

const Cutters& Pointing::cutters() const
{
    m_cutters.follow(m_document.scene(), m_document.selection(), m_playing);
    return m_cutters;
}

void Pointing::followSelection()
{
    if (!m_options.selectedOnly)
        return;
    const std::vector<EntityId> selected = m_document.selection().entities();
    // Picking among the entities must not narrow them down to those picked from.
    const bool within = m_document.mode() != SelectMode::Object &&
                        std::ranges::all_of(selected, [&](auto id) { return m_scope.holds(id); });
    if (!within)
        m_scope = Selection::ofEntities(m_document.scene().withDescendants(selected));
    m_scope = m_scope.limitedTo(m_document.scene());
}

void Pointing::point(std::size_t pane, std::unique_ptr<RayProvider> provider)
{
    m_pane = pane;
    m_provider = std::move(provider);
    invalidate();
    if (const auto asked = query(); !asked || !choiceHolds(*asked))
        m_choice.reset();
}

PickQuery Pointing::queryThrough(const Aim& sight) const
{
    const SelectMode mode = m_document.mode();
    return {.view = sight.view,
            .pointer = sight.pixel,
            .filter = KindFilter::of(mode),
            .tolerance = m_options.tolerance,
            .only = scope(),
            .parts = &cutters().standing(),
            .groups = m_options.groups && !m_playing,
            .smallFirst = m_options.smallFirst};
}

bool Pointing::choiceHolds(const PickQuery& query) const
{
    const PaneSize& size = query.view.size;
    return m_choice && m_choice->sight.view == query.view &&
           m_choice->scene == m_document.scene().stamp() && m_choice->mode == m_document.mode() &&
           withinClick(size.toLogical(m_choice->sight.pixel).xy, size.toLogical(query.pointer).xy);
}

bool Pointing::resolveChoice(const PickQuery& query)
{
    if (!m_choice || !choiceHolds(query))
        return false;
    const auto all = m_hub.reachable(query);
    for (std::size_t at = 0; at < all.size(); ++at) {
        if (all[at].hit.sameThing(m_choice->hit)) {
            m_hover = all[at].hit;
            m_place = {at + 1, all.size()};
            return true;
        }
    }
    return false;
}

/// Prefers a vertex or an edge of a hole to that of its cutter, which lies in the same place.
std::optional<Hit> Pointing::pickBeforeCutters(PickQuery query) const
{
    auto hit = m_hub.pick(query);
    if (!hit || hit->kind == ElementKind::Entity || !m_cutters.all().holds(hit->entity) ||
        m_cutters.selected().holds(hit->entity))
        return hit;
    query.parts = &m_cutters.selected();
    const auto own = m_hub.pick(query);
    return own && own->inScene() && own->kind != ElementKind::Face ? own : hit;
}

void Pointing::resolve()
{
    m_hover.reset();
    m_place = {};
    auto asked = query();
    if (!asked)
        m_cutters.pointAt(EntityId::None);
    if (!asked || resolveChoice(*asked))
        return;
    m_choice.reset();
    if (asked->filter.has(ElementKind::Entity))
        asked->drawn = m_shell.host().drawnAround(m_pane, asked->view, asked->pointer);
    m_hover = pickBeforeCutters(*asked);
    if (m_captured)
        return;
    // Vertices and edges are hovered only here and there, so the surface says whose cutters show.
    std::optional<Hit> over = m_hover;
    if (!over && !m_cutters.none() && !asked->filter.has(ElementKind::Entity))
        over = surface(PickEvent::Point);
    // A cutter that has just appeared may lie under the pointer, so pick again.
    if (m_cutters.pointAt(over ? over->entity : EntityId::None))
        m_hover = pickBeforeCutters(*asked);
}

} // namespace bw
