#pragma once

#include "viewport/tools/EditGesture.h"
#include "viewport/tools/draw/DrawPlane.h"

namespace bw {

/// A hand that lets go and clicks again drifts this far, in logical pixels.
inline constexpr double DriftBetweenClicks = 6;

/// What a tool asks of the gesture that draws for it.
struct DrawSettings {
    /// Those that the tool's options give.
    QJsonObject arguments;
    /// It takes the arguments of `shape.add`.
    const char* command = "shape.add";
    /// To start with, in place of that of the last shape of the kind.
    std::optional<double> height;
};

/// Of an upright shape. One that climbs has a box that is taller than this.
[[nodiscard]] double drawnHeightOf(const ShapeRecipe& shape);

/// Draws a shape in two stages: its outline on a plane, which is up to the subclass, and then its
/// height. The height starts as that of the last shape of the kind, so a click accepts that.
class DrawGesture : public EditGesture {
public:
    Hints hints() const override;

protected:
    DrawGesture(const ToolContext& context, const ShapeKind& kind, const Snap& start,
                DrawSettings settings);

    const ShapeKind& kind() const { return m_kind; }
    const DrawPlane& plane() const { return m_plane; }
    void drawOn(const DrawPlane& plane) { m_plane = plane; }
    const QJsonObject& settings() const { return m_settings.arguments; }
    /// For a shape such as cover, which needs no second stage.
    std::optional<double> standardHeight() const;
    /// The height to show before one is pulled, over a footprint whose shorter side is `breadth`.
    double usualHeight(double breadth) const;
    /// The command with these arguments, the frame and the settings.
    Edit adding(QJsonObject arguments, const QString& readout) const;

    bool raising() const { return m_raising.has_value(); }
    /// Starts the second stage, in which the pointer pulls `corner` along the plane's normal. It
    /// ends the gesture instead in a pane that looks straight at the plane.
    void beginRaising(const Vec3& corner, double height);
    /// What the pointer or the typed value asks for. Below the plane it is negative; never zero.
    double pulledHeight(const Pointer& pointer);

private:
    struct Raising {
        Vec3 corner;
        double height;
        double grab;
        /// Where the pointer was, until it has clearly moved.
        std::optional<LogicalPoint> rest;
    };

    const ShapeKind& m_kind;
    DrawPlane m_plane;
    DrawSettings m_settings;
    std::optional<double> m_lastHeight;
    std::optional<Raising> m_raising;
};

} // namespace bw
