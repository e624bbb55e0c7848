#pragma once

#include "core/document/SceneSettings.h"
#include "picking/cpu/Visibility.h"
#include "picking/query/PickHub.h"
#include "picking/snap/Grid.h"
#include "picking/snap/Snap.h"

namespace bw {

/// An edge in the world or, with both ends the same, a point.
struct WorldEdge {
    Vec3 from;
    Vec3 to;
    EntityId entity = EntityId::None;

    bool operator==(const WorldEdge&) const = default;
};

/// Where the pointer is, and all else that a snap depends on.
struct SnapQuestion {
    /// Only the lines in a plane catch.
    struct Plane {
        Vec3 origin;
        Vec3 normal;
        /// If not, guides, the axes through `from` and lines from what was rested on may leave it.
        bool binding = true;
    };

    /// Its `scene` must be set.
    PickQuery query;
    SnapSettings settings;
    /// Entities or vertices. Nothing that moves with them catches.
    Selection moving;
    /// The point at which the gesture began.
    std::optional<Vec3> from;
    std::optional<Plane> plane;
    /// The points and edges that the pointer has rested on.
    std::vector<WorldEdge> rested;
    GridFrame grid;
};

/// Looks round the pointer for one question, and searches the scene no more than it is made to.
class SnapSearch {
public:
    SnapSearch(PickHub& hub, const SnapQuestion& question);
    /// The same search, in which one entity only hides.
    SnapSearch(SnapSearch& whole, EntityId passedOver);
    Q_DISABLE_COPY_MOVE(SnapSearch)

    const SnapQuestion& question() const { return m_question; }
    const SnapSettings& settings() const { return m_question.settings; }
    const Projector& projector() const { return m_scope.projector(); }
    const PlacedMesh& meshOf(EntityId entity) const;

    /// From the pointer in logical pixels, and infinite behind the eye.
    double pixelsTo(const Vec3& point) const;
    /// Whether it is within the tolerance, and visible.
    bool reaches(const Vec3& point) const;
    bool sees(const Vec3& point) const;
    bool movesAlong(EntityId entity, ElementKind kind, Index id) const;
    WorldEdge edgeOf(EntityId entity, EdgeId edge) const;

    /// The best of a kind that does not move. A face may also be the work plane.
    std::optional<Hit> nearest(ElementKind kind);
    /// All edges within `pixels` that do not move, best first.
    std::vector<Hit> edgesWithin(double pixels);
    /// A few edges within the tolerance, hidden ones too. There are none where edges crowd.
    const std::vector<WorldEdge>& edgesInReach();
    /// The nearest visible corner, which may be far outside the tolerance.
    const std::optional<Hit>& cornerInSight();
    /// The entity whose vertices crowd round the pointer, or `None`.
    EntityId crowd();

private:
    PickQuery queryFor(ElementKind kind) const;

    PickHub& m_hub;
    const SnapQuestion& m_question;
    PickQuery m_query;
    PickScope m_scope;
    std::array<std::optional<std::optional<Hit>>, 3> m_nearest;
    std::optional<std::vector<WorldEdge>> m_edges;
    std::optional<std::optional<Hit>> m_corner;
};

/// An edge that looks shorter than this, in logical pixels, gives nothing to infer from.
inline constexpr double ShortestSourceEdge = 20;

/// How long a segment looks, in logical pixels. It is infinite if that passes behind the eye.
[[nodiscard]] double lengthOnScreen(const Projector& projector, const Vec3& from, const Vec3& to);

[[nodiscard]] inline Snap caughtAt(const Vec3& point, Caught caught, EntityId entity)
{
    return {.point = point, .caught = caught, .feature = point, .entity = entity};
}

} // namespace bw
