#pragma once

#include "core/level/Probe.h"

#include <atomic>

namespace bw {

/// Where the player can go in one state of the level. Immutable, so any thread may make or ask it.
class Survey {
public:
    /// About a square kilometre for the default player.
    static constexpr std::size_t MostTiles = 20'000;

    /// Takes over from `previous` all that the changes since then leave alone. Gives up soon after
    /// `cancelled` is set.
    static Result<std::shared_ptr<const Survey>> of(std::shared_ptr<const SceneIndex> index,
                                                    const Survey* previous = nullptr,
                                                    const std::atomic_bool* cancelled = nullptr);

    Survey(std::shared_ptr<const SceneIndex> index, NavMesh mesh)
        : m_index(std::move(index)), m_mesh(std::move(mesh))
    {}

    const SceneIndex& index() const { return *m_index; }
    const Player& player() const { return m_mesh.grid().player; }
    const NavMesh& mesh() const { return m_mesh; }
    /// How many tiles were built for this survey, and not taken over.
    std::size_t tilesBuilt() const { return m_tilesBuilt; }

    /// Those that leave a polygon.
    std::span<const Passage* const> passagesFrom(Index polygon) const;
    std::vector<const NearMiss*> nearMisses() const;
    std::vector<Problem> overlaps() const;

    /// Where the player gets from the floor under `point` onto the mesh, which keeps off walls.
    std::optional<Spot> spotFor(const Vec3& point) const;
    /// The oldest player start that is shown, if any.
    const Entity* startMarker() const { return m_startMarker; }
    /// That marker's floor or, without one, the largest of the lowest floors.
    const std::optional<Spot>& start() const { return m_start; }
    /// By polygon: whether the player gets there from the start, without a jump or a crouch.
    const std::vector<bool>& reached() const { return m_reached; }

    /// Marks all that `polygon` leads to and that is not marked yet, and returns it.
    std::vector<Index> spread(Index polygon, std::vector<bool>& marks) const;
    double areaOf(Index polygon) const { return m_areas[polygon]; }

private:
    void probe(const Survey* previous, std::span<const Box> rebuilt,
               const std::atomic_bool* cancelled);
    void findOverlaps(const Survey* previous, std::span<const Box> changes);
    void listPolygons();
    std::optional<Spot> groundFloor() const;

    std::shared_ptr<const SceneIndex> m_index;
    NavMesh m_mesh;
    std::size_t m_tilesBuilt = 0;
    std::map<TileKey, std::shared_ptr<const TileProbes>> m_probes;
    /// By the older entity of each pair.
    std::map<EntityId, std::vector<Problem>> m_overlaps;
    /// Sorted by the polygon that they leave. Those of `p` start at `m_firstPassage[p]`.
    std::vector<const Passage*> m_passages;
    std::vector<Index> m_firstPassage;
    std::vector<double> m_areas;
    const Entity* m_startMarker = nullptr;
    std::optional<Spot> m_start;
    std::vector<bool> m_reached;
};

/// The oldest player start that is shown, or null.
[[nodiscard]] const Entity* playerStartOf(const Scene& scene);

} // namespace bw
