#pragma once

#include "core/math/Vectors.h"

namespace bw {

// Three kinds of pixel, each with a type of its own. `PaneSize` alone converts between them.
// The first two are continuous and count from the pane's top-left corner: the centre of the first
// pixel is (0.5, 0.5).

/// As Qt's events and scripts give them. Every threshold is stated in these.
struct LogicalPoint {
    Vec2 xy;
    bool operator==(const LogicalPoint&) const = default;
};

/// As drawn: logical pixels times the display's scale. The pickers work in these.
struct RenderPoint {
    Vec2 xy;
    bool operator==(const RenderPoint&) const = default;
};

/// One whole pixel of a pane's picture, with rows counted from the bottom as GL does.
struct GlPixel {
    int x = 0;
    int y = 0;
    bool operator==(const GlPixel&) const = default;
};

struct PaneSize {
    Vec2 logical{800, 600};
    double scale = 1;

    bool empty() const { return logical.x <= 0 || logical.y <= 0; }
    Vec2 render() const { return logical * scale; }
    /// The size of the pane's picture, in whole pixels.
    glm::ivec2 pixels() const { return {glm::round(render())}; }

    double toRender(double logicalLength) const { return logicalLength * scale; }
    double toLogical(double renderLength) const { return renderLength / scale; }
    RenderPoint toRender(LogicalPoint point) const { return {point.xy * scale}; }
    LogicalPoint toLogical(RenderPoint point) const { return {point.xy / scale}; }

    GlPixel toGl(RenderPoint point) const
    {
        const Vec2 whole = glm::floor(point.xy * (Vec2(pixels()) / render()));
        const glm::ivec2 pixel(glm::clamp(whole, -1e9, 1e9));
        return {pixel.x, pixels().y - 1 - pixel.y};
    }

    bool operator==(const PaneSize&) const = default;
};

} // namespace bw
