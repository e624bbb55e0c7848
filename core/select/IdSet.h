#pragma once

#include "core/base/Index.h"

#include <array>
#include <memory>
#include <span>
#include <vector>

namespace bw {

/// A set of element ids: a bit for each, in pages that are made on first use. A few ids of a large
/// mesh cost a few pages, and a million cost no more than a plain array of bits.
class IdSet {
public:
    IdSet() = default;
    explicit IdSet(std::span<const Index> ids) { insertAll(ids); }

    bool contains(Index id) const
    {
        const Index page = id / IdsPerPage;
        return page < m_pages.size() && m_pages[page] &&
               ((*m_pages[page])[id % IdsPerPage / IdsPerWord] & bitOf(id)) != 0;
    }

    /// True if the id is new.
    bool insert(Index id)
    {
        const Index page = id / IdsPerPage;
        if (page >= m_pages.size() || !m_pages[page])
            addPage(page);
        Word& word = (*m_pages[page])[id % IdsPerPage / IdsPerWord];
        const bool fresh = (word & bitOf(id)) == 0;
        word |= bitOf(id);
        return fresh;
    }

    template <class Ids>
    void insertAll(const Ids& ids)
    {
        for (const Index id : ids)
            insert(id);
    }

    std::vector<Index> ascending() const;

private:
    using Word = std::uint64_t;
    static constexpr Index IdsPerWord = 64;
    static constexpr Index IdsPerPage = 4096;
    using Page = std::array<Word, IdsPerPage / IdsPerWord>;

    static Word bitOf(Index id) { return Word{1} << (id % IdsPerWord); }
    void addPage(Index page);

    std::vector<std::unique_ptr<Page>> m_pages;
};

} // namespace bw
