#pragma once

#include "core/level/NavMesh.h"
#include "core/level/Trail.h"

#include <set>

namespace bw {

/// Feels its way, in every direction, over floor that is too tight for Recast: a narrow corridor
/// with its corners, a narrow stair, a plank.
class Crawl {
public:
    struct Exit {
        Spot to;
        Trail trail;
    };

    Crawl(const NavMesh& mesh, Body& body) : m_mesh(mesh), m_body(body) {}

    /// If `trail` leads into such a place, and one that is new to this crawl, the ways from its
    /// start to each polygon that the place opens onto.
    std::vector<Exit> follow(const Trail& trail);
    /// Round all that it has felt.
    const Box& reach() const { return m_reach; }

private:
    struct Node {
        /// From the node before, or from the start.
        Trail trail;
        std::size_t before;
        /// How many of the nodes before it, in a row, lie just outside the floor that Recast found.
        int onARim = 0;
    };

    bool isFirm(const Stance& stance) const;
    bool isOnARim(const Vec3& feet) const;
    bool isNew(const Vec3& feet, bool stopped = false);
    std::vector<Spot> spotsWithin(const Vec3& feet, double across, double rise) const;
    std::vector<Spot> spotsNear(const Vec3& feet) const;
    void spreadFrom(std::size_t node);
    void leaveFrom(std::size_t node, std::span<const Spot> spots, std::vector<Exit>& exits);

    const NavMesh& m_mesh;
    Body& m_body;
    std::vector<Node> m_nodes;
    std::set<std::array<std::int64_t, 4>> m_felt;
    std::set<Index> m_arrived;
    Box m_reach;
};

/// Whether a body gets straight to a spot, on its feet all the way.
bool strideOnto(Body& body, const Spot& spot, Trail& trail);

} // namespace bw
