#include "viewport/render/Renderer.h"

#include "viewport/render/PanePainter.h"

#include <QSurfaceFormat>

#include <deque>

namespace bw {
namespace {

/// Sets the state that the passes count on, and afterwards gives the caller its framebuffer back.
class GlScope {
public:
    GlScope()
    {
        gl().glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &m_framebuffer);
        for (const GLenum feature : {GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_CULL_FACE, GL_DITHER})
            gl().glDisable(feature);
        gl().glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }

    ~GlScope()
    {
        gl().glDisable(GL_BLEND);
        gl().glBindVertexArray(0);
        gl().glUseProgram(0);
        gl().glActiveTexture(GL_TEXTURE0);
        bindFramebuffer();
    }

    Q_DISABLE_COPY_MOVE(GlScope)

    void bindFramebuffer() const { gl().glBindFramebuffer(GL_FRAMEBUFFER, m_framebuffer); }

private:
    GLint m_framebuffer = 0;
};

bool hasPixels(const PaneFrame& pane)
{
    return glm::all(glm::greaterThan(pane.view.size.pixels(), glm::ivec2(0)));
}

/// A pane's title, and the border of the active one.
Overlay trimOf(const Frame& frame, const PaneFrame& pane)
{
    Overlay trim;
    if (!pane.title.isEmpty())
        trim.label(
            LogicalPoint{{8, 8}},
            {.text = pane.title, .ink = pane.active ? Ink::Text : Ink::DimText, .pivot = {}});
    if (pane.active && frame.panes.size() > 1) {
        const Vec2 low(0.5);
        const Vec2 high = pane.view.size.logical - low;
        const std::array<LogicalPoint, 4> corners{
            {{low}, {{high.x, low.y}}, {high}, {{low.x, high.y}}}};
        trim.loop(corners, {.ink = Ink::Accent, .size = 1});
    }
    return trim;
}

} // namespace

struct Renderer::Parts {
    explicit Parts(Status& status) : painter(status) {}

    void begin(const Frame& frame)
    {
        painter.setFrame(frame);
        panes.resize(frame.panes.size());
    }

    void updateBuffer(std::size_t pane, const Lens& lens)
    {
        // Only now is it known that ids on their way are still wanted.
        if (painter.updateBuffer(panes[pane], lens))
            ++scenePasses;
        else
            panes[pane].buffer.collect();
    }

    /// `bindTarget` is called once the pane's own pictures are ready.
    void drawPane(const Frame& frame, std::size_t at, glm::ivec2 corner,
                  const std::function<void()>& bindTarget)
    {
        const PaneFrame& pane = frame.panes[at];
        const Lens lens(pane.view, frame.index->bounds());
        updateBuffer(at, lens);
        if (frame.mode == SelectMode::Object)
            panes[at].buffer.request();
        const Picture& picture = painter.updatePictures(panes[at], lens);

        bindTarget();
        picture.target.copyToBound(corner);
        gl().glViewport(corner.x, corner.y, lens.pixels().x, lens.pixels().y);
        const Overlay trim = trimOf(frame, pane);
        painter.paintPointer(panes[at], lens, {&pane.overlay, &trim});
    }

    PanePainter painter;
    std::deque<PanePictures> panes;
    std::size_t scenePasses = 0;
};

QSurfaceFormat Renderer::surfaceFormat()
{
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    return format;
}

Result<std::unique_ptr<Renderer>> Renderer::create()
{
    Status status = checkGlContext();
    auto parts = status ? std::make_unique<Parts>(status) : nullptr;
    if (!status)
        return status.error();
    return std::unique_ptr<Renderer>(new Renderer(std::move(parts)));
}

Renderer::Renderer(std::unique_ptr<Parts> parts) : m_parts(std::move(parts)) {}

Renderer::~Renderer() = default;

void Renderer::draw(const Frame& frame, glm::ivec2 pixels)
{
    const GlScope scope;
    if (frame.panes.size() != 1 || frame.panes[0].view.size.pixels() != pixels) {
        const glm::vec4 divider = colourOf(Ink::Divider);
        gl().glClearBufferfv(GL_COLOR, 0, &divider.r);
    }
    m_parts->begin(frame);
    for (std::size_t at = 0; at < frame.panes.size(); ++at) {
        const PaneSize& size = frame.panes[at].view.size;
        const glm::ivec2 topLeft(glm::round(frame.panes[at].origin * size.scale));
        if (hasPixels(frame.panes[at]))
            m_parts->drawPane(frame, at, {topLeft.x, pixels.y - topLeft.y - size.pixels().y},
                              [&] { scope.bindFramebuffer(); });
    }
}

QImage Renderer::screenshot(const Frame& frame, std::size_t pane)
{
    if (!hasPixels(frame.panes[pane]))
        return {};
    const GlScope scope;
    const glm::ivec2 size = frame.panes[pane].view.size.pixels();
    Picture picture;
    m_parts->begin(frame);
    m_parts->drawPane(frame, pane, {0, 0}, [&] { picture.target.bind(size); });

    QImage image(size.x, size.y, QImage::Format_RGBX8888);
    if (image.isNull())
        return {};
    gl().glBindFramebuffer(GL_READ_FRAMEBUFFER, picture.target.name());
    gl().glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.bits());
    return std::move(image).mirrored();
}

void Renderer::finish()
{
    gl().glFinish();
    collectIds();
}

std::optional<EntityId> Renderer::drawnAround(std::size_t pane, const SceneIndex& index,
                                              const View& view, RenderPoint pointer) const
{
    // A clip is picked, but is not in the buffer.
    if (pane >= m_parts->panes.size() || !m_parts->painter.picking().clips().empty())
        return std::nullopt;
    return m_parts->panes[pane].buffer.around(index.scene().stamp(), view, pointer);
}

bool Renderer::collectIds()
{
    bool pending = false;
    for (PanePictures& pane : m_parts->panes) {
        pane.buffer.collect();
        pending = pending || pane.buffer.pending();
    }
    return pending;
}

EntityId Renderer::readId(const Frame& frame, std::size_t pane, RenderPoint pointer)
{
    if (!hasPixels(frame.panes[pane]))
        return EntityId::None;
    const GlScope scope;
    m_parts->begin(frame);
    m_parts->updateBuffer(pane, Lens(frame.panes[pane].view, frame.index->bounds()));
    return m_parts->panes[pane].buffer.read(pointer);
}

RenderStats Renderer::stats() const
{
    const PickingRenderer& picking = m_parts->painter.picking();
    return {m_parts->scenePasses, picking.drawCalls(), picking.triangles(),
            picking.uploadedBytes()};
}

} // namespace bw
