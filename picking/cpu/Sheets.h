#pragma once

#include "picking/cpu/Horizons.h"
#include "picking/cpu/SheetTracer.h"

namespace bw {

/// A scene's surfaces in a `SheetGrid`, for a marquee over dense meshes. It keeps its buffers.
class Sheets {
public:
    Sheets() = default;
    ~Sheets() = default;
    Q_DISABLE_COPY_MOVE(Sheets)

    /// Whether a mesh has so many faces, and so few borders, that sheets settle most of it.
    static bool suit(const MeshIndex& index);

    /// Traces all that may hide something within the marquee's rectangle, for the sake of the
    /// `wanted` patches of those entities. False where sight lines would be quicker.
    bool trace(const PickScope& scope, const Marquee& marquee, const Box& entities,
               std::size_t wanted);

    /// Null for an entity that was not traced.
    const MeshTrace* traceOf(const PlacedEntity& entity) const;
    const SheetGrid& grid() const { return m_grid; }
    const Horizons& horizons() const { return m_horizons; }
    const GridPlace& place() const { return m_place; }

private:
    std::size_t listMeshes(const PickScope& scope, const Region& region);
    bool placeGrid(const Projector& projector, const Vec2& low, const Vec2& high,
                   const Box& entities, std::size_t patches);
    void makeRoomForMeshes();

    SheetGrid m_grid;
    Horizons m_horizons{m_grid};
    GridPlace m_place;
    std::vector<RegionPiece> m_entities;
    std::vector<MeshTrace> m_meshes;
    std::vector<Float4> m_vertices;
    std::vector<NodeTrace> m_nodes;
};

} // namespace bw
