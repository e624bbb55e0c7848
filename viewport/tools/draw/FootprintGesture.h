#pragma once

#include "viewport/tools/draw/DrawGesture.h"

namespace bw {

/// Draws a shape that fills a box: a rectangle from corner to corner, and then the height.
class FootprintGesture : public DrawGesture {
public:
    FootprintGesture(const ToolContext& context, const ShapeKind& kind, const Snap& start,
                     DrawSettings settings);

    void draw(Overlay& overlay, std::size_t pane) override;
    Hints hints() const override;

protected:
    std::optional<Edit> edit(const Pointer& pointer) override;
    void confirm() override;

private:
    void chooseWallOrFloor();
    void followFootprint();
    Box box() const;
    Direction up() const;
    Direction forward() const;

    /// Where the gesture began.
    DrawPlane m_firstPlane;
    /// The last place of the pointer on the plane.
    Vec3 m_pointed;
    /// The corner across from the start.
    Vec3 m_corner;
    double m_height = 0;
};

} // namespace bw
