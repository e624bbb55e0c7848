#include "core/select/IdSet.h"

#include <bit>

namespace bw {

std::vector<Index> IdSet::ascending() const
{
    std::vector<Index> ids;
    for (Index page = 0; page < m_pages.size(); ++page) {
        if (!m_pages[page])
            continue;
        Index first = page * IdsPerPage;
        for (Word word : *m_pages[page]) {
            for (; word != 0; word &= word - 1)
                ids.push_back(first + static_cast<Index>(std::countr_zero(word)));
            first += IdsPerWord;
        }
    }
    return ids;
}

void IdSet::addPage(Index page)
{
    if (page >= m_pages.size())
        m_pages.resize(page + std::size_t{1});
    m_pages[page] = std::make_unique<Page>();
}

} // namespace bw
