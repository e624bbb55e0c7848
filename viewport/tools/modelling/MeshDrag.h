#pragma once

#include "viewport/tools/EditGesture.h"

namespace bw {

/// A mesh command whose amount is dragged.
struct DragRequest {
    QString command;
    /// Those that the drag does not decide.
    QJsonObject arguments;
    /// The button is down, and letting it go ends the drag. Otherwise a click does.
    bool held = false;
};

/// What the drags of mesh operations share.
class MeshDrag : public EditGesture {
protected:
    MeshDrag(const ToolContext& context, DragRequest request, const Selection& moving = {});

    /// With no amount given, a drag that a key or a menu began runs its command with the default,
    /// and one that grabbed something selects it.
    void confirm() override;

    /// The command with these arguments too.
    Edit editWith(const QJsonObject& arguments, const QString& readout) const;
    /// The same for a length under `name`, or the start again for a length of zero.
    Edit editBy(const QString& name, double length, QJsonObject more = {}) const;
    DragRequest& request() { return m_request; }
    const DragRequest& request() const { return m_request; }

    /// Changes the whole-number argument `name` by the wheel's notches, from 1 to `most`.
    void turnCount(const QString& name, const Action& action, int most);

private:
    DragRequest m_request;
    double m_notches = 0;
};

/// The whole notches that `amount` completes, with the rest kept in `notches`: fine wheels turn by
/// fractions of one.
[[nodiscard]] int wholeNotches(double& notches, double amount);

// Each begins a gesture on the selection. One that has nothing to hold leaves it to its command
// to say why.

/// Along a normal: extrude, push or pull, and thickness.
void beginLift(const ToolContext& context, const DragRequest& request);
/// The same for a face that is grabbed, selected or not.
void beginLiftAt(const ToolContext& context, const DragRequest& request, const Hit& face);
/// Away from where it began: inset and bevel.
void beginWidth(const ToolContext& context, const DragRequest& request);
/// Bend, shear and taper, by how far the pointer goes sideways.
void beginWarp(const ToolContext& context, const DragRequest& request);
void beginSlide(const ToolContext& context, const DragRequest& request);
void beginWeld(const ToolContext& context, const DragRequest& request);

} // namespace bw
