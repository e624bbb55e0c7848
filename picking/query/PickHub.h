#pragma once

#include "core/base/Signal.h"
#include "picking/query/Candidate.h"
#include "picking/query/Marquee.h"
#include "picking/query/PickQuery.h"

#include <vector>

namespace bw {

/// How much a source is asked for. It may always give more.
enum class Gather : std::uint8_t {
    /// Enough to find the winner.
    Winner,
    /// All that may be taken.
    Reachable,
    /// And the near misses too, each marked with the rule that drops it.
    Everything,
};

/// Anything that can be pointed at.
class PickSource {
public:
    /// `name` is a string literal, and appears in replies.
    PickSource(std::string_view name, Priority priority, std::initializer_list<PickEvent> events);
    virtual ~PickSource() = default;
    Q_DISABLE_COPY_MOVE(PickSource)

    std::string_view name() const { return m_name; }
    Priority priority() const { return m_priority; }
    bool takes(PickEvent event) const;

    void setActive(bool active) { m_active = active; }
    LayerMask layers() const { return m_layers; }
    void setLayers(LayerMask layers) { m_layers = layers; }
    /// The most hits that it may give.
    std::size_t cap() const { return m_cap; }
    void setCap(std::size_t cap) { m_cap = cap; }

    /// Appends its candidates. The hub fills in their source and priority.
    virtual void gather(const PickQuery& query, Gather how, std::vector<Candidate>& into) = 0;
    /// What it has inside a region; nothing, unless a source says otherwise.
    virtual Selection within(const PickQuery& query, const Marquee& marquee, ElementKind kind);

private:
    std::string_view m_name;
    Priority m_priority;
    unsigned m_events = 0;
    bool m_active = true;
    LayerMask m_layers = AllLayers;
    std::size_t m_cap = 10'000;
};

/// Gathers the candidates of all sources, ranks them with one comparison, and names one winner.
/// Tools ask the hub and nothing else. Once warm, `pick` does not allocate.
class PickHub {
public:
    /// The source answers for as long as the connection lives.
    [[nodiscard]] Connection add(PickSource& source);

    std::optional<Hit> pick(const PickQuery& query);
    /// All that may be taken, best first: what the cycle key steps through.
    /// The span lasts until the next question, as does that of `explain`.
    std::span<const Candidate> reachable(const PickQuery& query);
    /// The winner, then the rest of what may be taken, then what was capped or dropped.
    std::span<const Candidate> explain(const PickQuery& query);
    /// What the best source that has anything there has inside a region.
    Selection within(const PickQuery& query, const Marquee& marquee, ElementKind kind);

private:
    std::span<Candidate> gatherAndRank(const PickQuery& query, Gather how);
    void gatherFrom(PickSource& source, const PickQuery& query, Gather how);

    /// In order of priority.
    std::vector<std::weak_ptr<PickSource>> m_sources;
    std::vector<Candidate> m_candidates;
};

} // namespace bw
