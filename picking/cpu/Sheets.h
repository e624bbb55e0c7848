#pragma once

#include "picking/cpu/SheetTracer.h"

namespace bw {

/// A scene's surfaces in a `SheetGrid`, for a marquee over dense meshes. It keeps its buffers.
class Sheets {
public:
    /// Whether a mesh has so many faces, and so few borders, that sheets settle most of it.
    static bool suit(const MeshIndex& index);

    /// Traces all that may hide something within the marquee's rectangle, for the sake of the
    /// `wanted` patches of those entities. False where sight lines would be quicker.
    bool trace(const PickScope& scope, const Marquee& marquee, const Box& entities,
               std::size_t wanted);

    /// Null for an entity that was not traced.
    const MeshTrace* traceOf(const PlacedEntity& entity) const;

private:
    struct Job {
        std::size_t mesh;
        RegionPiece piece;
    };

    std::size_t listJobs(const PickScope& scope, const Region& region);
    bool placeGrid(const Projector& projector, const Vec2& low, const Vec2& high,
                   const Box& entities, std::size_t patches);
    void makeRoomForMeshes();

    GridPlace m_place;
    SheetGrid m_grid;
    std::vector<RegionPiece> m_entities;
    std::vector<MeshTrace> m_meshes;
    std::vector<Job> m_jobs;
    std::vector<Float4> m_vertices;
    std::vector<Facing> m_sides;
    std::vector<Footprint> m_footprints;
};

} // namespace bw
