#pragma once

#include "core/document/SceneIndex.h"
#include "viewport/render/Renderer.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>

namespace bw {

/// A renderer with a context of its own, and one pane of 320 by 240 with no grid. It ends the
/// program if there is no OpenGL, since a test that is skipped proves nothing.
class RenderRig {
public:
    RenderRig();

    EntityId add(const Mesh& mesh, const Mat4& transform = Mat4(1));
    EntityId addBox(const Vec3& min, const Vec3& max, Index material = 0);
    void change(EntityId id, const std::function<void(Entity&)>& edit);
    /// In perspective.
    void look(const Vec3& eye, const Vec3& target = Vec3(0));
    void hover(ElementKind kind, EntityId entity, Index id = 0);

    View& view() { return frame.panes[0].view; }
    Overlay& overlay() { return frame.panes[0].overlay; }
    RenderPoint pixelOf(const Vec3& world) { return Projector(view()).project(world).value(); }

    /// Draws the frame, and waits until its ids have arrived.
    const QImage& draw();
    /// In the picture drawn last, from 0 to 255.
    Vec3 colourAt(RenderPoint pixel) const;
    Vec3 colourAt(const Vec3& world) { return colourAt(pixelOf(world)); }
    /// Whether that picture has the ink, nearly pure, within a pixel of the point.
    bool shows(Ink ink, const Vec3& world);
    EntityId idAt(const Vec3& world);
    std::optional<EntityId> drawnAround(RenderPoint pixel);
    const SceneIndex& index();
    Renderer& renderer() { return *m_renderer; }

    Scene scene;
    Frame frame;

private:
    QOffscreenSurface m_surface;
    QOpenGLContext m_context;
    std::unique_ptr<Renderer> m_renderer;
    std::unique_ptr<SceneIndex> m_index;
    QImage m_picture;
};

/// Quads in the plane z = 0 that face +Z and span -1 to 1.
[[nodiscard]] Mesh quadGrid(Index side);
[[nodiscard]] Mat4 movedBy(const Vec3& offset);
[[nodiscard]] double brightness(const Vec3& colour);

} // namespace bw
