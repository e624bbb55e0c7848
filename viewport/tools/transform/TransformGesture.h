#pragma once

#include "picking/query/View.h"
#include "viewport/tools/EditGesture.h"
#include "viewport/tools/transform/GizmoFrame.h"
#include "viewport/tools/transform/SoftSelection.h"

namespace bw {

/// How a move, a turn or a scaling begins.
struct TransformStart {
    Lock lock;
    /// Begun by a key, and ended by a click.
    bool modal = false;
    /// It acts on duplicates of the selected entities.
    bool copy = false;
    bool linked = false;
    /// The point of the selection itself that was pressed.
    std::optional<Vec3> body;
    int clicks = 1;
    /// In place of the tools' own.
    std::optional<Space> space;
    /// `body` is a corner or a base point. It, and no other, lands on the grid or on what catches.
    bool byPoint = false;
    /// A free move keeps to the plane that faces the eye, and not to the ground.
    bool facingView = false;
    /// A command that makes what is transformed, such as an extrusion of no length.
    std::optional<Call> prelude;
};

/// What the three have in common: the selection as it was, the axis locks and their guide lines.
class TransformGesture : public EditGesture {
public:
    void act(const Action& action) override;
    void move(const Pointer& pointer) override;
    void draw(Overlay& overlay, std::size_t pane) override;
    Hints hints() const override;
    const char* keymapContext() const override { return context::Transform; }
    const char* optionContext() const override
    {
        return m_softness.radius > 0 ? context::Soft : "";
    }

protected:
    TransformGesture(const ToolContext& context, const TransformStart& start, Quantity typed,
                     int fields = 1);

    void confirm() override;
    virtual TransformKind kind() const = 0;
    /// The lock or the axes have changed.
    virtual void relock() {}

    const TransformStart& start() const { return m_start; }
    const Scene& startScene() const { return m_scene; }
    const Selection& subject() const { return m_subject; }
    const GizmoFrame& frame() const { return m_frame; }
    const Lock& lock() const { return m_lock; }
    const View& view() const;
    /// Where the pointer was at the start, or where it first came into the viewport.
    const Pointer& pressed() const { return m_pressed; }

    /// Adds the copy and the softness to the arguments, and the lock to the readout.
    Edit editOf(const QString& command, QJsonObject arguments, const QString& amount) const;

private:
    void cycleLock(const Lock& wanted);
    void changeTo(TransformKind wanted);
    void setSpace(Space space);

    TransformStart m_start;
    Scene m_scene;
    Selection m_subject;
    GizmoFrame m_frame;
    Space m_firstSpace;
    Lock m_lock;
    Pointer m_pressed;
    bool m_pointed;
    Softness m_softness;
    /// Of the scene at the start. Null unless the selection is soft.
    std::shared_ptr<const SceneIndex> m_index;
    FalloffMarks m_falloff;
};

/// The selection must not be empty.
void beginTransform(const ToolContext& context, TransformKind kind, TransformStart start);
/// The prelude of a drag that extrudes what it moves, turns or scales.
[[nodiscard]] Call extrusionInPlace();

/// What a press and release with no drag between them selects.
void selectAsClick(const ToolContext& context, int clicks);

} // namespace bw
