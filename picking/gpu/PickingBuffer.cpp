#include "picking/gpu/PickingBuffer.h"

#include <QOpenGLContext>

namespace bw {
namespace {

/// An outline within this many render pixels of the pointer leaves the answer to the processor.
constexpr int OutlineReach = 1;

EntityId entityOfTexel(std::uint32_t texel)
{
    // The background's 0 wraps round to `None`.
    return EntityId{texel - 1};
}

bool liesWithin(GlPixel pixel, glm::ivec2 size, int margin)
{
    return pixel.x >= margin && pixel.y >= margin && pixel.x < size.x - margin &&
           pixel.y < size.y - margin;
}

std::size_t pixelCount(glm::ivec2 size)
{
    return static_cast<std::size_t>(size.x) * size.y;
}

} // namespace

PickingBuffer::~PickingBuffer()
{
    if (QOpenGLContext::currentContext() != nullptr)
        dropRequest();
}

void PickingBuffer::dropRequest()
{
    if (pending())
        gl().glDeleteSync(std::exchange(m_fence, nullptr));
}

void PickingBuffer::begin(Stamp scene, const View& view)
{
    dropRequest();
    m_collected.clear();
    m_scene = scene;
    m_view = view;

    constexpr std::array<GLuint, 4> Nobody{};
    constexpr std::array<GLfloat, 4> Transparent{};
    constexpr std::array<GLfloat, 4> NoEdge{0.5, 0.5, 1, 0};
    constexpr GLfloat Farthest = 1;
    m_target.bind(view.size.pixels());
    gl().glClearBufferuiv(GL_COLOR, 0, Nobody.data());
    gl().glClearBufferfv(GL_COLOR, 2, Transparent.data());
    gl().glClearBufferfv(GL_COLOR, 3, NoEdge.data());
    gl().glClearBufferfv(GL_DEPTH, 0, &Farthest);
}

void PickingBuffer::request()
{
    if (m_scene == Stamp::None || pending() || !m_collected.empty())
        return;
    const glm::ivec2 size = m_ids.size();
    m_transfer.allocate(pixelCount(size) * sizeof(std::uint32_t), GL_STREAM_READ);
    gl().glBindFramebuffer(GL_READ_FRAMEBUFFER, m_target.name());
    gl().glBindBuffer(GL_PIXEL_PACK_BUFFER, m_transfer.name());
    gl().glReadPixels(0, 0, size.x, size.y, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
    gl().glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    m_fence = gl().glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

void PickingBuffer::collect()
{
    if (!pending())
        return;
    const GLenum state = gl().glClientWaitSync(m_fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0);
    if (state == GL_TIMEOUT_EXPIRED)
        return;
    dropRequest();
    if (state == GL_WAIT_FAILED)
        return;
    m_collected.resize(pixelCount(m_ids.size()));
    gl().glBindBuffer(GL_COPY_READ_BUFFER, m_transfer.name());
    gl().glGetBufferSubData(GL_COPY_READ_BUFFER, 0,
                            static_cast<GLsizeiptr>(std::span(m_collected).size_bytes()),
                            m_collected.data());
}

std::optional<EntityId> PickingBuffer::around(Stamp scene, const View& view,
                                              RenderPoint pointer) const
{
    const GlPixel centre = view.size.toGl(pointer);
    if (m_collected.empty() || scene != m_scene || view != m_view ||
        !liesWithin(centre, m_ids.size(), OutlineReach))
        return std::nullopt;
    const auto texelAt = [&](int x, int y) {
        return m_collected[static_cast<std::size_t>(y) * m_ids.size().x + x];
    };
    const std::uint32_t texel = texelAt(centre.x, centre.y);
    for (int y = centre.y - OutlineReach; y <= centre.y + OutlineReach; ++y)
        for (int x = centre.x - OutlineReach; x <= centre.x + OutlineReach; ++x)
            if (texelAt(x, y) != texel)
                return std::nullopt;
    return entityOfTexel(texel);
}

EntityId PickingBuffer::read(RenderPoint pointer) const
{
    const GlPixel pixel = m_view.size.toGl(pointer);
    std::uint32_t texel = 0;
    if (liesWithin(pixel, m_ids.size(), 0)) {
        gl().glBindFramebuffer(GL_READ_FRAMEBUFFER, m_target.name());
        gl().glReadPixels(pixel.x, pixel.y, 1, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, &texel);
    }
    return entityOfTexel(texel);
}

} // namespace bw
