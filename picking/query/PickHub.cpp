#include "picking/query/PickHub.h"

#include <algorithm>
#include <tuple>

namespace bw {
namespace {

bool outOfRunning(const Candidate& candidate)
{
    return candidate.lost && *candidate.lost <= Rule::Cap;
}

/// Moves the candidates that may still win to the front, and returns them.
std::span<Candidate> stillRunning(std::span<Candidate> candidates)
{
    return {candidates.begin(),
            std::partition(candidates.begin(), candidates.end(), std::not_fn(outOfRunning))};
}

PickQuery maskedFor(const PickSource& source, PickQuery query)
{
    query.layers &= source.layers();
    return query;
}

} // namespace

PickSource::PickSource(std::string_view name, Priority priority,
                       std::initializer_list<PickEvent> events)
    : m_name(name), m_priority(priority)
{
    for (const PickEvent event : events)
        m_events |= 1U << static_cast<unsigned>(event);
}

bool PickSource::takes(PickEvent event) const
{
    return m_active && (m_events >> static_cast<unsigned>(event) & 1U) != 0;
}

Selection PickSource::within(const PickQuery& /*query*/, const Marquee& /*marquee*/,
                             ElementKind kind)
{
    return Selection(kind);
}

Connection PickHub::add(PickSource& source)
{
    std::erase_if(m_sources, [](const auto& known) { return known.expired(); });
    const std::shared_ptr<PickSource> borrowed(&source, [](PickSource*) {});
    const auto later = std::ranges::find_if(
        m_sources, [&](const auto& known) { return known.lock()->priority() > source.priority(); });
    m_sources.insert(later, borrowed);
    return borrowed;
}

std::optional<Hit> PickHub::pick(const PickQuery& query)
{
    const auto ranked = gatherAndRank(query, Gather::Winner);
    return ranked.empty() ? std::nullopt : std::optional(ranked.front().hit);
}

std::span<const Candidate> PickHub::reachable(const PickQuery& query)
{
    return gatherAndRank(query, Gather::Reachable);
}

std::span<const Candidate> PickHub::explain(const PickQuery& query)
{
    const std::size_t running = gatherAndRank(query, Gather::Everything).size();
    const auto losers = std::span(m_candidates).subspan(running);
    // The nearest misses first: those that passed the most rules.
    std::ranges::sort(losers, {}, [](const Candidate& one) {
        return std::tuple(-static_cast<int>(one.lost.value_or(Rule::Cap)), one.priority,
                          one.hit.kind, one.hit.distance, one.hit.depth, one.hit.entity,
                          one.hit.id);
    });
    return m_candidates;
}

Selection PickHub::within(const PickQuery& query, const Marquee& marquee, ElementKind kind)
{
    for (const auto& known : m_sources)
        if (const auto source = known.lock(); source && source->takes(query.event))
            if (Selection found = source->within(maskedFor(*source, query), marquee, kind);
                !found.empty())
                return found;
    return Selection(kind);
}

std::span<Candidate> PickHub::gatherAndRank(const PickQuery& query, Gather how)
{
    m_candidates.clear();
    for (const auto& known : m_sources)
        if (const auto source = known.lock(); source && source->takes(query.event))
            gatherFrom(*source, maskedFor(*source, query), how);
    const auto running = stillRunning(m_candidates);
    rank(running, query.view.size.toRender(TieDistance));
    return running;
}

void PickHub::gatherFrom(PickSource& source, const PickQuery& query, Gather how)
{
    const std::size_t first = m_candidates.size();
    source.gather(query, how, m_candidates);
    const auto given = std::span(m_candidates).subspan(first);
    for (Candidate& candidate : given) {
        candidate.hit.source = source.name();
        candidate.priority = source.priority();
        if (candidate.layer != NoIndex && (query.layers >> candidate.layer & 1U) == 0)
            candidate.lost = std::min(candidate.lost.value_or(Rule::Layer), Rule::Layer);
    }
    if (const auto running = stillRunning(given); running.size() > source.cap()) {
        rank(running, query.view.size.toRender(TieDistance));
        for (Candidate& surplus : running.subspan(source.cap()))
            surplus.lost = Rule::Cap;
    }
}

} // namespace bw
