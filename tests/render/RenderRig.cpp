#include "tests/render/RenderRig.h"

#include "core/shapes/BoxMesh.h"

#include <QOpenGLFunctions>

namespace bw {

RenderRig::RenderRig()
{
    m_surface.setFormat(Renderer::surfaceFormat());
    m_surface.create();
    m_context.setFormat(Renderer::surfaceFormat());
    if (m_context.create())
        m_context.makeCurrent(&m_surface);
    auto renderer = Renderer::create();
    if (!renderer)
        qFatal("%s", qPrintable(renderer.error().message));
    m_renderer = std::move(*renderer);
    frame.display.grid = false;
    frame.panes.push_back({.view = {.size = {{320, 240}}}});
    look({0, 0, 5});
}

EntityId RenderRig::add(const Mesh& mesh, const Mat4& transform)
{
    return scene.add(
        {.name = QString::number(scene.entityCount()), .transform = transform, .mesh = mesh});
}

EntityId RenderRig::addBox(const Vec3& min, const Vec3& max, Index material)
{
    MeshData data = boxMesh({min, max}).data();
    data.materials.growTo(6, material);
    return add(Mesh(data));
}

void RenderRig::change(EntityId id, const std::function<void(Entity&)>& edit)
{
    Entity entity = scene.entity(id);
    edit(entity);
    scene.replace(entity);
}

void RenderRig::look(const Vec3& eye, const Vec3& target)
{
    view().camera = {.eye = eye, .target = target};
}

void RenderRig::hover(ElementKind kind, EntityId entity, Index id)
{
    frame.hover = Hit{.entity = entity, .kind = kind, .id = id};
}

const SceneIndex& RenderRig::index()
{
    if (!m_index || m_index->scene().stamp() != scene.stamp())
        m_index = std::make_unique<SceneIndex>(scene, m_index.get());
    frame.index = m_index.get();
    return *m_index;
}

const QImage& RenderRig::draw()
{
    index();
    m_picture = m_renderer->screenshot(frame, 0);
    m_renderer->finish();
    if (const GLenum error = m_context.functions()->glGetError(); error != GL_NO_ERROR)
        qFatal("OpenGL reports error 0x%x", error);
    return m_picture;
}

Vec3 RenderRig::colourAt(RenderPoint pixel) const
{
    const QRgb rgb = m_picture.pixel(static_cast<int>(pixel.xy.x), static_cast<int>(pixel.xy.y));
    return {qRed(rgb), qGreen(rgb), qBlue(rgb)};
}

bool RenderRig::shows(Ink ink, const Vec3& world)
{
    for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; ++x)
            if (glm::distance(colourAt(RenderPoint{pixelOf(world).xy + Vec2(x, y)}),
                              Vec3(colourOf(ink)) * 255.0) < 30)
                return true;
    return false;
}

EntityId RenderRig::idAt(const Vec3& world)
{
    index();
    return m_renderer->readId(frame, 0, pixelOf(world));
}

std::optional<EntityId> RenderRig::drawnAround(RenderPoint pixel)
{
    return m_renderer->drawnAround(0, index(), view(), pixel);
}

Mesh quadGrid(Index side)
{
    MeshData data;
    for (Index y = 0; y <= side; ++y)
        for (Index x = 0; x <= side; ++x)
            data.addVertex({2.0 * x / side - 1, 2.0 * y / side - 1, 0});
    for (Index y = 0; y < side; ++y)
        for (Index x = 0; x < side; ++x) {
            const VertexId low = y * (side + 1) + x;
            data.addFace({low, low + 1, low + side + 2, low + side + 1});
        }
    return Mesh(data);
}

Mat4 movedBy(const Vec3& offset)
{
    Mat4 transform(1);
    transform[3] = Vec4(offset, 1);
    return transform;
}

double brightness(const Vec3& colour)
{
    return (colour.r + colour.g + colour.b) / 3;
}

} // namespace bw
