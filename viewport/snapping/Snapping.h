#pragma once

#include "core/base/Signal.h"
#include "picking/query/PickQuery.h"
#include "picking/snap/Grid.h"
#include "picking/snap/Snap.h"
#include "viewport/input/Pointer.h"

#include "viewport/snapping/RestingPointer.h"
#include <QScopedValueRollback>

namespace bw {

class Document;
class Overlay;
class Pointing;
class WorkPlane;
struct InputState;

/// The one snapping service. Each question is about the present pointer, and has no answer while
/// that is outside the viewport or leads nowhere. What caught last is marked in the panes until
/// the pointer moves on. Directions and normals are of unit length.
class Snapping {
public:
    static constexpr int UsualRestTime = 300;

    /// The pointer has come to rest on something that catches only now. Ask again.
    Signal<> ripened;

    Snapping(const Document& document, Pointing& pointing, const WorkPlane& workPlane,
             const InputState& input);

    const SnapSettings& settings() const { return m_settings; }
    void setSettings(const SnapSettings& settings);
    /// The steps that are in use, or were before they were turned off.
    double gridStep() const { return m_gridStep; }
    double angleStep() const { return m_angleStep; }
    /// The settings, or none of them while the key for a free drag is held.
    SnapSettings inForce() const;

    /// How long the pointer must rest, in milliseconds, before things line up with what it is on,
    /// and before a drag jumps to that. It starts as 0, for scripts.
    void setRestTime(int milliseconds) { m_resting.setTime(milliseconds); }

    // `from` is the point at which a line or a move began. Axes, parallels and perpendiculars
    // start there.

    /// A feature, or else the grid on the surface or work plane under the pointer.
    std::optional<Snap> point();
    /// The same with other settings, for a tool that always catches corners.
    std::optional<Snap> point(const SnapSettings& settings, const std::optional<Vec3>& from = {});
    /// A point, an edge or a surface of the scene. With `from`, also a guide or rolling ground.
    /// With none, what is dragged is held by its body, and would jump there.
    std::optional<Snap> feature(const std::optional<Vec3>& from);
    /// A point of a plane. `grab` is how far from `origin` the drag took hold.
    std::optional<Snap> onPlane(const Vec3& origin, const Vec3& normal, const Vec3& grab = Vec3(0),
                                const std::optional<Vec3>& from = {});
    /// A point of a line, and its `distance`. `grab` is the `reach` at the start of the drag.
    std::optional<Snap> along(const Vec3& origin, const Vec3& direction, double grab = 0);
    /// The same for a drag that has worked out its own unsnapped distance.
    std::optional<Snap> settle(const Vec3& origin, const Vec3& direction, double free);
    /// `reachAlong` for the present pointer.
    std::optional<double> reach(const Vec3& origin, const Vec3& direction) const;
    double angle(double degrees) const { return roundedTo(degrees, inForce().angle); }
    double length(double metres) const { return roundedTo(metres, inForce().grid); }

    /// While the connection lives, the scene catches as it is now, without the entities or
    /// vertices that are `moving`. An `EditGesture` sees to this.
    [[nodiscard]] Connection freeze(Selection moving);

    /// Holds all answers to the line or the point that is marked, or lets go again. False if there
    /// is nothing to hold.
    bool toggleLock();
    void unlock() { m_locked.reset(); }
    bool locked() const { return m_locked.has_value(); }
    bool lockable() const { return m_marked && m_marked->onFeature(); }

    /// What `point` would give at another place, and all else that catches there, best first.
    /// Nothing is marked.
    std::vector<Snap> candidatesAt(const PickQuery& query, const std::optional<Vec3>& from) const;
    /// The same for the last question at the present pointer.
    std::vector<Snap> candidates() const;

    /// After any input, before the tools hear of it.
    void followPointer();
    /// Marks a snap and returns it. A tool that refines one marks it again.
    Snap marked(const Snap& snap);
    /// While the result lives, questions leave the marker as it is, so that drawing may ask them.
    [[nodiscard]] QScopedValueRollback<bool> keepMarker()
    {
        return QScopedValueRollback(m_markerKept, true);
    }
    const std::optional<Snap>& marker() const { return m_marked; }
    void clearMarker() { mark(std::nullopt); }
    void drawMarker(Overlay& overlay, const View& view) const;

private:
    struct Frozen {
        std::shared_ptr<const SceneIndex> scene;
        Selection moving;
    };

    SnapQuestion questionAt(const PickQuery& query, const SnapSettings& settings,
                            const std::optional<Vec3>& from) const;
    std::optional<SnapQuestion> question(const SnapSettings& settings,
                                         const std::optional<Vec3>& from = {}) const;
    std::vector<Snap> answersTo(SnapQuestion question, Gather how) const;
    std::optional<Snap> lockedPoint(const SnapQuestion& question) const;
    bool admits(const SnapSearch& search, const Snap& found, const std::optional<Vec3>& free);
    std::optional<Snap> levelWithSource(const SnapSearch& search, const Ray& line,
                                        double free) const;
    void noteRest();
    Stamp committedScene() const;
    void mark(const std::optional<Snap>& snap) { m_marked = m_markerKept ? m_marked : snap; }
    /// The work plane's grid if it has an axis along `direction`, and else one that suits it.
    GridFrame gridFor(const Vec3& direction) const;
    std::optional<Snap> surfaceAcross(SnapSearch& search, const Ray& line, double near) const;

    const Document& m_document;
    Pointing& m_pointing;
    const WorkPlane& m_workPlane;
    const InputState& m_input;
    SnapSettings m_settings;
    double m_gridStep = m_settings.grid;
    double m_angleStep = m_settings.angle;
    std::weak_ptr<Frozen> m_frozen;
    std::optional<Snap> m_marked;
    bool m_markerKept = false;
    std::optional<Snap> m_locked;
    /// The `from` of the last question.
    std::optional<Vec3> m_from;
    RestingPointer m_resting;
    /// A feature would catch if the pointer were at rest.
    bool m_waiting = false;
    Connection m_onRest;
};

/// How far along a line a pointer is, unsnapped. For a line seen end on, up the pane is further.
[[nodiscard]] std::optional<double> reachAlong(const View& view, const Pointer& pointer,
                                               const Vec3& origin, const Vec3& direction);

} // namespace bw
