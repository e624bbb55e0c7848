#pragma once

#include "core/level/graph/Exits.h"

namespace bw {

/// Where the player can go in one state of the level. Any thread may make or ask it: what it works
/// out on demand, it keeps.
class Survey {
public:
    /// About a square kilometre for the default player.
    static constexpr std::size_t MostTiles = 39'200;

    /// A player start, or one of its copies.
    struct Start {
        EntityId marker;
        Vec3 at;
        /// None if it has no floor, or no room.
        Spot spot;
    };

    /// Takes over from `previous` all that the changes since then leave alone. Gives up soon after
    /// `progress` is cancelled.
    static Result<std::shared_ptr<const Survey>> of(std::shared_ptr<const SceneIndex> index,
                                                    const Survey* previous, Progress& progress);
    Survey(std::shared_ptr<const World> world, FloorGraph floor)
        : m_world(std::move(world)), m_floor(std::move(floor))
    {}

    const World& world() const { return *m_world; }
    const std::shared_ptr<const World>& sharedWorld() const { return m_world; }
    const SceneIndex& index() const { return m_world->index(); }
    const Player& player() const { return m_world->player(); }
    const FloorGraph& floor() const { return m_floor; }
    /// How many tiles were built for this survey, and not taken over.
    std::size_t tilesBuilt() const { return m_tilesBuilt; }
    /// Round each thing that differs from the survey that it took over from.
    const std::vector<Box>& changes() const { return m_changes; }
    Spot spotFor(const Vec3& point) const { return m_floor.spotFor(*m_world, point); }

    /// A node of each region that the player walks into from this one.
    std::span<const Spot> walksFrom(Index region) const;
    const Exits& exitsFrom(Index region) const;
    std::span<const Exit> exitsAt(const Spot& spot) const
    {
        return std::ranges::equal_range(exitsFrom(floor().regionOf(spot)).ways, spot.index, {},
                                        [](const Exit& exit) { return exit.attempt.from.index; });
    }
    /// Whether the walker makes it.
    bool holds(const Exit& exit) const;
    /// Marks all that the regions lead to and that is not marked yet, and returns it.
    std::vector<Index> spread(std::vector<Index> regions, std::vector<bool>& marks,
                              const Progress& progress) const;
    /// The sets of regions that walks join, in either direction. The largest first.
    const std::vector<std::vector<Index>>& islands() const { return m_islands; }
    /// In square metres.
    double areaOf(std::span<const Index> regions) const;

    /// Oldest first.
    const std::vector<Start>& starts() const { return m_starts; }
    /// The oldest start or, without one, a place on the ground floor.
    const std::optional<Start>& start() const { return m_start; }
    /// By region: whether the player gets there from the start, and from any start.
    const std::vector<bool>& reached() const { return m_reached; }
    const std::vector<bool>& visited() const { return m_visited; }

private:
    struct Ways;

    void findWalks(const Survey* previous, std::span<const Cell> rebuilt);
    void findIslands();
    void findStart();
    Spot groundFloor() const;

    std::shared_ptr<const World> m_world;
    FloorGraph m_floor;
    std::size_t m_tilesBuilt = 0;
    std::vector<Box> m_changes;
    /// By region.
    std::vector<std::shared_ptr<Ways>> m_ways;
    std::vector<std::vector<Index>> m_islands;
    std::vector<Start> m_starts;
    std::optional<Start> m_start;
    std::vector<bool> m_reached;
    std::vector<bool> m_visited;
};

/// The oldest player start that is shown, or null.
[[nodiscard]] const Entity* playerStartOf(const Scene& scene);

} // namespace bw
