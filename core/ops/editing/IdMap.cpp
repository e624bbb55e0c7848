#include "core/ops/editing/IdMap.h"

#include <algorithm>
#include <numeric>

namespace bw {

bool IdList::add(Index id)
{
    const Index page = id / PageSize;
    if (page >= m_pages.size())
        m_pages.resize(page + 1);
    if (!m_pages[page])
        m_pages[page] = std::make_unique<std::array<Index, PageSize>>();
    Index& entry = (*m_pages[page])[id % PageSize];
    if (entry != 0)
        return false;
    m_ids.push_back(id);
    entry = size();
    return true;
}

std::vector<Index> idsUpTo(Index count)
{
    std::vector<Index> ids(count);
    std::iota(ids.begin(), ids.end(), 0);
    return ids;
}

void sortIds(std::vector<Index>& ids)
{
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

} // namespace bw
