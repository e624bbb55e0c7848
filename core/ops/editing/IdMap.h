#pragma once

#include "core/base/Index.h"

#include <array>
#include <memory>
#include <span>
#include <vector>

namespace bw {

/// Numbers ids in the order in which they are first seen. Its table is paged, so it costs little
/// for a hundred ids of a million, and is as fast as an array for all of them.
class IdList {
public:
    IdList() = default;
    explicit IdList(std::span<const Index> ids)
    {
        for (const Index id : ids)
            add(id);
    }

    Index size() const { return static_cast<Index>(m_ids.size()); }
    bool empty() const { return m_ids.empty(); }
    const std::vector<Index>& ids() const { return m_ids; }
    bool contains(Index id) const { return placeOf(id) != NoIndex; }

    /// Where `id` is in `ids()`, or `NoIndex`.
    Index placeOf(Index id) const
    {
        const Index page = id / PageSize;
        return page < m_pages.size() && m_pages[page] ? (*m_pages[page])[id % PageSize] - 1
                                                      : NoIndex;
    }

    /// False if it was there already.
    bool add(Index id);

private:
    static constexpr Index PageSize = 256;

    /// One more than each id's place, so that a fresh page holds none.
    std::vector<std::unique_ptr<std::array<Index, PageSize>>> m_pages;
    std::vector<Index> m_ids;
};

/// A value for each of some ids. A new id moves the values, as it would in a vector.
template <class T>
class IdMap {
public:
    bool empty() const { return m_values.empty(); }
    /// In the order in which they were added.
    const std::vector<Index>& ids() const { return m_ids.ids(); }
    bool contains(Index id) const { return m_ids.contains(id); }
    const T& at(Index id) const { return m_values[m_ids.placeOf(id)]; }
    T valueOr(Index id, const T& fallback) const { return contains(id) ? at(id) : fallback; }

    T& operator[](Index id)
    {
        return m_ids.add(id) ? m_values.emplace_back() : m_values[m_ids.placeOf(id)];
    }

private:
    IdList m_ids;
    std::vector<T> m_values;
};

/// The ids from 0 up to `count`.
[[nodiscard]] std::vector<Index> idsUpTo(Index count);

/// Sorts, and keeps each id once.
void sortIds(std::vector<Index>& ids);

} // namespace bw
