#pragma once

#include "viewport/tools/draw/DrawGesture.h"

namespace bw {

/// Draws a shape that has a path: a click for each corner, and then the height. If the shape
/// `rises`, a corner takes the height of the floor that it is clicked on.
class PathGesture : public DrawGesture {
public:
    PathGesture(const ToolContext& context, const ShapeKind& kind, const Snap& start,
                DrawSettings settings);

    void act(const Action& action) override;
    bool type(const QString& text) override;
    void draw(Overlay& overlay, std::size_t pane) override;
    Hints hints() const override;

protected:
    std::optional<Edit> edit(const Pointer& pointer) override;
    void confirm() override;

private:
    Vec3 pointedCorner() const;
    Vec3 nextCorner(const Pointer& pointer) const;
    /// The corners so far and, until the path has ended, the one at the pointer.
    std::vector<Vec3> shownPath() const;
    QJsonObject argumentsFor(const std::vector<Vec3>& path) const;
    bool hasHeight() const;
    /// Says why, if these corners make no shape.
    bool builds(const std::vector<Vec3>& path) const;
    void addCorner();
    void endPath();

    std::vector<Vec3> m_corners;
    Vec3 m_next;
    /// Where the last corner was clicked, until the pointer has clearly moved.
    std::optional<Vec2> m_rest;
    double m_height;
    /// How many characters have been typed for the next leg.
    int m_characters = 0;
    bool m_firstPress = true;
};

} // namespace bw
