#pragma once

#include "core/base/Result.h"

#include <QOpenGLFunctions_3_3_Core>

#include <glm/vec2.hpp>

#include <span>
#include <vector>

namespace bw {

/// Fails, in words for the user, unless the current context offers OpenGL 3.3.
Status checkGlContext();
/// The functions of the current context, which must have passed that check.
[[nodiscard]] QOpenGLFunctions_3_3_Core& gl();

/// Owns one name in the current context.
class GlObject {
public:
    enum class Kind : std::uint8_t { Buffer, Texture, Framebuffer, VertexArray, Program };

    explicit GlObject(Kind kind);
    ~GlObject();
    Q_DISABLE_COPY_MOVE(GlObject)

    GLuint name() const { return m_name; }

private:
    Kind m_kind;
    GLuint m_name = 0;
};

/// Memory on the graphics card.
class GlBuffer : public GlObject {
public:
    GlBuffer() : GlObject(Kind::Buffer) {}

    /// Discards what it held.
    void allocate(std::size_t bytes, GLenum usage = GL_DYNAMIC_DRAW);

    template <class T>
    void write(std::size_t first, std::span<const T> items)
    {
        writeBytes(first * sizeof(T), std::as_bytes(items));
    }

    template <class T>
    void assign(std::span<const T> items)
    {
        allocate(items.size_bytes());
        write(0, items);
    }

private:
    void writeBytes(std::size_t offset, std::span<const std::byte> bytes);
};

/// A buffer that shaders read by index.
class GlTable : public GlBuffer {
public:
    explicit GlTable(GLenum format) : m_format(format) { allocate(0); }

    /// To the active texture unit.
    void bind() const;

private:
    GLenum m_format;
    GlObject m_texture{Kind::Texture};
};

/// A picture in one of the formats `GL_RGBA8`, `GL_R32UI` and `GL_DEPTH_COMPONENT32F`.
class GlTexture : public GlObject {
public:
    explicit GlTexture(GLenum format = GL_RGBA8, GLint filter = GL_NEAREST);

    GLenum format() const { return m_format; }
    glm::ivec2 size() const { return m_size; }
    /// Discards what it held, unless the size stays.
    void resize(glm::ivec2 size);
    /// To the active texture unit.
    void bind() const;

private:
    GLenum m_format;
    glm::ivec2 m_size{0};
};

/// Textures to draw into together.
class GlTarget : public GlObject {
public:
    /// The colour textures are a shader's outputs, in order. All must outlive the target.
    GlTarget(std::initializer_list<GlTexture*> textures);

    /// Gives the textures this size, and directs drawing to all of them.
    void bind(glm::ivec2 size);
    /// Copies the first texture to the bound target, with its bottom-left corner at `corner`.
    void copyToBound(glm::ivec2 corner = {0, 0}) const;

private:
    std::vector<GlTexture*> m_textures;
};

/// The indices that draw quads: each four vertices (a, b, c, d) make triangles abc and acd.
class QuadIndices : public GlBuffer {
public:
    /// The most quads in one draw, so that indices fit 16 bits.
    static constexpr std::uint32_t MaxQuads = 16'384;

    QuadIndices();
};

/// A place in a buffer, in the form in which GL takes it.
[[nodiscard]] inline const void* bufferOffset(std::size_t bytes)
{
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
}

} // namespace bw
