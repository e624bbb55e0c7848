#include "core/ops/editing/Chains.h"

namespace bw {
namespace {

class ChainWalker {
public:
    explicit ChainWalker(std::vector<Link> links)
        : m_links(std::move(links)), m_taken(m_links.size())
    {
        // Directed links start chains, so that the others follow their direction.
        std::stable_partition(m_links.begin(), m_links.end(), std::mem_fn(&Link::directed));
        for (auto link = static_cast<Index>(m_links.size()); link-- > 0;)
            for (Index end = 0; end < 2; ++end) {
                m_linksAt[end][m_links[link].ends[end]].push_back(link);
                if (!m_links[link].directed)
                    m_linksAt[1 - end][m_links[link].ends[end]].push_back(link);
            }
    }

    std::vector<Chain> walk() &&
    {
        for (Index link = 0; link < m_links.size(); ++link)
            while (!m_taken[link])
                walkFrom(m_links[link].ends[0]);
        return std::move(m_chains);
    }

private:
    /// A free link that has `vertex` as its start (`end` 0) or as its finish (1).
    Index takeLinkAt(VertexId vertex, Index end)
    {
        auto& links = m_linksAt[end][vertex];
        while (!links.empty() && m_taken[links.back()])
            links.pop_back();
        if (links.empty())
            return NoIndex;
        m_taken[links.back()] = true;
        return links.back();
    }

    void walkFrom(VertexId start)
    {
        Chain chain{{start}};
        for (Index end = 0; end < 2; ++end) {
            for (Index at = 0; at < chain.vertices.size(); ++at)
                m_places[chain.vertices[at]] = at;
            for (Index link = 0; (link = takeLinkAt(chain.vertices.back(), end)) != NoIndex;)
                extend(chain, m_links[link], end == 1);
            chain.reverse();
        }
        if (!chain.links.empty())
            m_chains.push_back(std::move(chain));
    }

    void extend(Chain& chain, const Link& link, bool backwards)
    {
        const VertexId next = link.ends[link.ends[0] == chain.vertices.back() ? 1 : 0];
        chain.links.push_back(link);
        const Index place = m_places.valueOr(next, NoIndex);
        if (place >= chain.vertices.size() || chain.vertices[place] != next) {
            m_places[next] = static_cast<Index>(chain.vertices.size());
            chain.vertices.push_back(next);
            return;
        }
        m_chains.push_back({{chain.vertices.begin() + place, chain.vertices.end()},
                            {chain.links.begin() + place, chain.links.end()}});
        if (backwards)
            m_chains.back().reverse();
        chain.vertices.resize(place + 1);
        chain.links.resize(place);
    }

    std::vector<Link> m_links;
    std::vector<bool> m_taken;
    std::array<IdMap<std::vector<Index>>, 2> m_linksAt;
    IdMap<Index> m_places;
    std::vector<Chain> m_chains;
};

} // namespace

void Chain::reverse()
{
    std::reverse(vertices.begin() + (closed() ? 1 : 0), vertices.end());
    std::reverse(links.begin(), links.end());
}

std::vector<Chain> chainsOf(std::vector<Link> links)
{
    return ChainWalker(std::move(links)).walk();
}

std::vector<Link> borderLinks(const MeshEditor& editor, Ids edges)
{
    std::vector<Link> links;
    for (const EdgeId edge : edges) {
        const auto faces = editor.topology().facesOfEdge(edge);
        if (faces.empty()) {
            links.push_back({editor.topology().edge(edge)});
        } else if (faces.size() == 1) {
            const auto [from, to] = editor.endsIn(faces[0], edge);
            links.push_back({{to, from}, true, faces[0]});
        }
    }
    return links;
}

} // namespace bw
