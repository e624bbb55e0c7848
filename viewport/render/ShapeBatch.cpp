#include "viewport/render/ShapeBatch.h"

namespace bw {

ShapeBatch::ShapeBatch(Status& status)
    : m_programs{Program(status, "shape.vert", "shape.frag"),
                 Program(status, "shape.vert", "shape.frag", "OCCLUDED"),
                 Program(status, "shape.vert", "label.frag")}
{
    gl().glBindVertexArray(m_layout.name());
    gl().glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, m_indices.name());
    gl().glBindBuffer(GL_ARRAY_BUFFER, m_buffer.name());
    GLuint location = 0;
    const auto attribute = [&](GLint count, GLenum type, std::size_t offset) {
        gl().glEnableVertexAttribArray(location);
        gl().glVertexAttribPointer(location++, count, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE,
                                   sizeof(ShapeVertex), bufferOffset(offset));
    };
    attribute(2, GL_FLOAT, offsetof(ShapeVertex, corner));
    attribute(4, GL_FLOAT, offsetof(ShapeVertex, ends));
    attribute(3, GL_FLOAT, offsetof(ShapeVertex, depths));
    attribute(4, GL_UNSIGNED_BYTE, offsetof(ShapeVertex, ink));
    attribute(4, GL_UNSIGNED_BYTE, offsetof(ShapeVertex, traits));
    gl().glBindVertexArray(0);
}

void ShapeBatch::begin(const Lens& lens, const GlTexture& depths, const GlTexture& atlas)
{
    m_lens = &lens;
    m_depths = &depths;
    m_atlas = &atlas;
}

void ShapeBatch::add(Shader shader, const std::array<ShapeVertex, 4>& quad)
{
    if (shader != m_shader || m_vertices.size() == QuadIndices::MaxQuads * quad.size())
        flush();
    m_shader = shader;
    m_vertices.insert(m_vertices.end(), quad.begin(), quad.end());
}

void ShapeBatch::flush()
{
    if (m_vertices.empty())
        return;
    Program& program = m_programs[static_cast<std::size_t>(m_shader)];
    m_lens->apply(program);
    if (m_shader == Shader::Occluded)
        program.sample("depths", *m_depths);
    else if (m_shader == Shader::Label)
        program.sample("atlas", *m_atlas);
    m_buffer.assign<ShapeVertex>(m_vertices);
    gl().glEnable(GL_BLEND);
    gl().glBindVertexArray(m_layout.name());
    gl().glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(m_vertices.size() / 4 * 6),
                        GL_UNSIGNED_SHORT, nullptr);
    m_vertices.clear();
}

} // namespace bw
