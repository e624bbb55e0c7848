#include "picking/gpu/Gl.h"

#include <QOpenGLContext>
#include <QOpenGLVersionFunctionsFactory>

namespace bw {

Status checkGlContext()
{
    const QOpenGLContext* context = QOpenGLContext::currentContext();
    if (context == nullptr)
        return failure("OpenGL is not available, so the viewport cannot be drawn. "
                       "Install or update the graphics driver.");
    const QSurfaceFormat format = context->format();
    if (context->isOpenGLES() || format.version() < qMakePair(3, 3) ||
        QOpenGLVersionFunctionsFactory::get<QOpenGLFunctions_3_3_Core>() == nullptr)
        return failure("The viewport needs OpenGL 3.3, but the graphics driver offers %1%2.%3. "
                       "Update the driver.",
                       QString(context->isOpenGLES() ? "ES " : ""), format.majorVersion(),
                       format.minorVersion());
    return {};
}

QOpenGLFunctions_3_3_Core& gl()
{
    return *QOpenGLVersionFunctionsFactory::get<QOpenGLFunctions_3_3_Core>();
}

GlObject::GlObject(Kind kind) : m_kind(kind)
{
    switch (kind) {
    case Kind::Buffer:
        gl().glGenBuffers(1, &m_name);
        break;
    case Kind::Texture:
        gl().glGenTextures(1, &m_name);
        break;
    case Kind::Framebuffer:
        gl().glGenFramebuffers(1, &m_name);
        break;
    case Kind::VertexArray:
        gl().glGenVertexArrays(1, &m_name);
        break;
    case Kind::Program:
        m_name = gl().glCreateProgram();
        break;
    }
}

GlObject::~GlObject()
{
    // A context that is gone has taken its objects with it.
    if (QOpenGLContext::currentContext() == nullptr)
        return;
    switch (m_kind) {
    case Kind::Buffer:
        gl().glDeleteBuffers(1, &m_name);
        break;
    case Kind::Texture:
        gl().glDeleteTextures(1, &m_name);
        break;
    case Kind::Framebuffer:
        gl().glDeleteFramebuffers(1, &m_name);
        break;
    case Kind::VertexArray:
        gl().glDeleteVertexArrays(1, &m_name);
        break;
    case Kind::Program:
        gl().glDeleteProgram(m_name);
        break;
    }
}

void GlBuffer::allocate(std::size_t bytes, GLenum usage)
{
    // Some drivers refuse to make a table of an empty buffer.
    const auto size = static_cast<GLsizeiptr>(std::max<std::size_t>(bytes, 16));
    gl().glBindBuffer(GL_COPY_WRITE_BUFFER, name());
    gl().glBufferData(GL_COPY_WRITE_BUFFER, size, nullptr, usage);
}

void GlBuffer::writeBytes(std::size_t offset, std::span<const std::byte> bytes)
{
    gl().glBindBuffer(GL_COPY_WRITE_BUFFER, name());
    gl().glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset),
                         static_cast<GLsizeiptr>(bytes.size()), bytes.data());
}

void GlTable::bind() const
{
    gl().glBindTexture(GL_TEXTURE_BUFFER, m_texture.name());
    gl().glTexBuffer(GL_TEXTURE_BUFFER, m_format, name());
}

GlTexture::GlTexture(GLenum format, GLint filter) : GlObject(Kind::Texture), m_format(format)
{
    bind();
    gl().glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl().glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl().glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl().glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void GlTexture::resize(glm::ivec2 size)
{
    if (std::exchange(m_size, size) == size)
        return;
    const auto define = [&](GLenum layout, GLenum type) {
        gl().glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(m_format), size.x, size.y, 0, layout,
                          type, nullptr);
    };
    bind();
    if (m_format == GL_R32UI)
        define(GL_RED_INTEGER, GL_UNSIGNED_INT);
    else if (m_format == GL_DEPTH_COMPONENT32F)
        define(GL_DEPTH_COMPONENT, GL_FLOAT);
    else
        define(GL_RGBA, GL_UNSIGNED_BYTE);
}

void GlTexture::bind() const
{
    gl().glBindTexture(GL_TEXTURE_2D, name());
}

GlTarget::GlTarget(std::initializer_list<GlTexture*> textures)
    : GlObject(Kind::Framebuffer), m_textures(textures)
{}

void GlTarget::bind(glm::ivec2 size)
{
    gl().glBindFramebuffer(GL_FRAMEBUFFER, name());
    std::vector<GLenum> outputs;
    for (GlTexture* texture : m_textures) {
        texture->resize(size);
        GLenum place = GL_DEPTH_ATTACHMENT;
        if (texture->format() != GL_DEPTH_COMPONENT32F) {
            place = GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(outputs.size());
            outputs.push_back(place);
        }
        gl().glFramebufferTexture2D(GL_FRAMEBUFFER, place, GL_TEXTURE_2D, texture->name(), 0);
    }
    outputs.resize(std::max<std::size_t>(outputs.size(), 1), GL_NONE);
    gl().glDrawBuffers(static_cast<GLsizei>(outputs.size()), outputs.data());
    gl().glReadBuffer(outputs.front());
    gl().glViewport(0, 0, size.x, size.y);
}

void GlTarget::copyToBound(glm::ivec2 corner) const
{
    const glm::ivec2 size = m_textures.front()->size();
    gl().glBindFramebuffer(GL_READ_FRAMEBUFFER, name());
    gl().glBlitFramebuffer(0, 0, size.x, size.y, corner.x, corner.y, corner.x + size.x,
                           corner.y + size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

QuadIndices::QuadIndices()
{
    std::vector<std::uint16_t> indices;
    indices.reserve(std::size_t{MaxQuads} * 6);
    for (std::uint32_t quad = 0; quad < MaxQuads; ++quad)
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3})
            indices.push_back(static_cast<std::uint16_t>(quad * 4 + corner));
    assign<std::uint16_t>(indices);
}

} // namespace bw
