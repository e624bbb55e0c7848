#pragma once

#include "core/base/Stamp.h"

#include <algorithm>
#include <list>
#include <mutex>
#include <optional>

namespace bw {

/// What was worked out for the stamps that were last asked about. Safe on any thread.
template <class T>
class Recent {
public:
    explicit Recent(std::size_t most) : m_most(most) {}

    std::optional<T> find(Stamp stamp)
    {
        const std::scoped_lock lock(m_mutex);
        const auto found = std::ranges::find(m_entries, stamp, &Entry::first);
        if (found == m_entries.end())
            return std::nullopt;
        m_entries.splice(m_entries.begin(), m_entries, found);
        return found->second;
    }

    void remember(Stamp stamp, T value)
    {
        const std::scoped_lock lock(m_mutex);
        m_entries.remove_if([&](const Entry& entry) { return entry.first == stamp; });
        if (m_entries.size() == m_most)
            m_entries.pop_back();
        m_entries.emplace_front(stamp, std::move(value));
    }

    template <class Make>
    T findOrMake(Stamp stamp, const Make& make)
    {
        if (auto known = find(stamp))
            return std::move(*known);
        T made = make();
        remember(stamp, made);
        return made;
    }

private:
    using Entry = std::pair<Stamp, T>;

    std::size_t m_most;
    std::mutex m_mutex;
    /// The last used first.
    std::list<Entry> m_entries;
};

} // namespace bw
