#pragma once

#include "core/ops/editing/MeshEditor.h"

namespace bw {

/// An edge to string into a chain.
struct Link {
    EdgeEnds ends;
    /// False if it may be taken either way.
    bool directed = false;
    /// The face that it belongs to, if any.
    FaceId face = NoIndex;
};

struct Chain {
    Loop vertices;
    /// The link that leaves each vertex; one fewer in an open chain.
    std::vector<Link> links;

    bool closed() const { return links.size() == vertices.size(); }
    bool directed() const { return std::ranges::any_of(links, &Link::directed); }
    void reverse();
};

/// Strings links into chains that pass no vertex twice.
[[nodiscard]] std::vector<Chain> chainsOf(std::vector<Link> links);

/// For those of `edges` with one face or none, each directed as a new face would run along it.
[[nodiscard]] std::vector<Link> borderLinks(const MeshEditor& editor, Ids edges);

} // namespace bw
