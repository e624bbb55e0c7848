#pragma once

#include "core/document/Scene.h"
#include "core/recipe/Marker.h"
#include "viewport/plans/Slice.h"

#include <array>
#include <vector>

namespace bw {

/// What the plan of one storey shows, in metres. It knows nothing of paper.
struct Storey {
    /// A face that is seen from the cut: a floor, a tread, the top of a crate.
    struct Surface {
        PlanPath outline;
        /// The sides at which it does not go on in the same plane.
        std::vector<std::array<Vec2, 2>> edges;
        double height = 0;
        Role role = Role::Solid;
    };

    struct Wall {
        Slice slice;
        Role role = Role::Solid;
    };

    struct Sign {
        MarkerKind kind = MarkerKind::Note;
        Vec2 at;
        /// Of length 1, or zero if it looks nowhere.
        Vec2 facing;
        QString words;
        /// Of a trigger.
        PlanPath outline;
    };

    struct Room {
        Vec2 at;
        QString name;
    };

    /// Of the cut.
    double height = 0;
    /// The lowest first.
    std::vector<Surface> surfaces;
    std::vector<Wall> walls;
    /// The way up each flight of stairs and each ramp.
    std::vector<PlanPath> climbs;
    /// The lines of railings, which are too thin to be seen as surfaces.
    std::vector<PlanPath> railings;
    std::vector<Room> rooms;
    std::vector<Sign> signs;
    /// These two are not in the scene, so the caller adds them.
    std::vector<std::vector<Vec3>> rulers;
    std::vector<Vec3> route;
    QString routeWords;

    /// Whether something at that height belongs to this storey, and not to the next.
    bool holds(double level) const { return level > height - 2.5 && level < height + 1.3; }
};

/// Of what is shown, cut at a height in the world.
[[nodiscard]] Storey storeyAt(const Scene& scene, double height);
/// 1.2 m above the player's start or, with none, above the grid, or else the level's lowest point.
[[nodiscard]] double usualPlanHeight(const Scene& scene);

} // namespace bw
