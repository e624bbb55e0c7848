#pragma once

#include "core/base/Signal.h"
#include "core/level/Walker.h"
#include "picking/query/Camera.h"
#include "viewport/input/InputHandler.h"
#include "viewport/tools/ToolContext.h"

#include <QElapsedTimer>
#include <QTimer>

namespace bw {

/// Puts the camera at the player's eye and the pointer at the reticle. The mouse turns the camera
/// as it does in flight, and the tools work as ever. Its timer runs only while something moves.
class WalkMode : public InputHandler {
public:
    explicit WalkMode(const ToolContext& context);

    /// Null unless walking.
    const Walker* walker() const { return m_walker ? &*m_walker : nullptr; }
    bool active() const override { return m_walker.has_value(); }

    /// Also moves a player who is walking already.
    Status start(const Vec3& feet, const Vec3& looking);
    /// The camera goes back to where it was, unless it is to `stay`.
    void stop(bool stay);
    /// Simulates that long at once, whatever is held. A jump is made at the start.
    void move(Steering steering, double seconds);

    QStringList contextsFor(const Chord& chord, const QStringList& gesture) const override;
    bool act(const Action& action) override;
    bool leave() override;
    bool allowsClickCommands() const override { return false; }
    Hints hints() const override;

    /// Goes on for that long as the held keys and sticks say. A timer calls this.
    void advance(double seconds);
    /// Lets a player who is in the air fall.
    void wake();

    /// Fixes one end of the tape at `point`, then the other, and then puts it away. The length
    /// once both are fixed.
    std::optional<double> pinTape(const Vec3& point);

    void draw(Overlay& overlay) const;

private:
    Steering heldSteering() const;
    Vec2 heldTurn() const;
    void tick(const Steering& steering);
    Vec3 eye() const;
    double settledEyeLevel() const;
    void showEye();
    void keepUp();

    const ToolContext& m_context;
    std::optional<Walker> m_walker;
    View m_viewBefore;
    QString m_toolBefore;
    /// It trails the body, so that stairs and crouching do not jolt the picture.
    double m_eyeLevel = 0;
    /// A press is kept until the next tick, however short it was.
    bool m_jumpAsked = false;
    bool m_crouchHeld = false;
    double m_unspentSeconds = 0;
    std::vector<Vec3> m_tape;
    QTimer m_timer;
    QElapsedTimer m_sinceTick;
    std::vector<Connection> m_connections;
};

} // namespace bw
