#pragma once

#include "viewport/render/LabelAtlas.h"
#include "viewport/render/ShapeBatch.h"

namespace bw {

struct Pen {
    /// sRGB and opacity.
    glm::vec4 colour;
    /// The width of a line or the diameter of a dot, in logical pixels.
    double size = 1;
    /// How much of it shows where the scene hides it.
    float hidden = 1;
    bool dashed = false;
    /// With a dark rim, to stand out from any ground.
    bool rim = false;
    /// It belongs to the scene, so the section cuts it.
    bool cut = true;

    Pen faded(double opacity) const
    {
        Pen pen = *this;
        pen.colour.a *= static_cast<float>(opacity);
        return pen;
    }
};

/// Paints anti-aliased dots, lines of any width, triangles and labels over the bound target for as
/// long as it lives. It projects and clips in doubles, so nothing shakes far from the origin.
class ShapePainter {
public:
    /// `depths` is the scene's depth as seen through `lens`.
    ShapePainter(ShapeBatch& batch, LabelAtlas& atlas, const Lens& lens, const GlTexture& depths);
    ~ShapePainter();
    Q_DISABLE_COPY_MOVE(ShapePainter)

    const Lens& lens() const { return m_lens; }

    void dot(const Anchor& at, const Pen& pen) { line(at, at, pen); }
    void line(const Anchor& from, const Anchor& to, const Pen& pen);
    void triangle(const Anchor& a, const Anchor& b, const Anchor& c, const Pen& pen);
    void label(const Anchor& at, const Overlay::Label& label);
    void paint(const Overlay& overlay);

private:
    /// The points of pane space for which `dot(plane, (point, 1))` is not negative.
    using HalfSpace = Vec4;

    std::span<const HalfSpace> bounds(const Pen& pen) const;
    Vec3 inPane(const Anchor& anchor) const;
    /// A pixel with rows from the bottom, and the depth that `ShapeVertex` takes.
    Vec3 onScreen(const Vec3& pane) const;
    void stroke(Vec3 from, Vec3 to, const Pen& pen);

    ShapeBatch& m_batch;
    LabelAtlas& m_atlas;
    const Lens& m_lens;
    /// From render pixels to whole ones.
    Vec2 m_stretch;
    /// The pane's sides, the near plane, and last the section.
    std::array<HalfSpace, 6> m_bounds;
};

} // namespace bw
