#pragma once

#include "picking/gpu/Lens.h"
#include "picking/gpu/Program.h"

namespace bw {

/// A corner of the quad round a shape, in the pane's pixels with rows from the bottom.
struct ShapeVertex {
    glm::vec2 corner;
    /// The two ends of a line. For a label, a texel of the atlas.
    glm::vec4 ends;
    /// At those ends, in the form that is linear on screen: one over the distance in perspective.
    glm::vec2 depths;
    float radius = 0;
    glm::u8vec4 ink;
    /// As `shape.frag` reads them.
    glm::u8vec4 traits;
};

/// Gathers the quads of shapes, and blends them over the bound target in few calls and in order.
class ShapeBatch {
public:
    enum class Shader : std::uint8_t { OnTop, Occluded, Label };

    explicit ShapeBatch(Status& status);

    /// All three must last until the final `flush`.
    void begin(const Lens& lens, const GlTexture& depths, const GlTexture& atlas);
    void add(Shader shader, const std::array<ShapeVertex, 4>& quad);
    void flush();

private:
    /// By `Shader`.
    std::array<Program, 3> m_programs;
    QuadIndices m_indices;
    GlBuffer m_buffer;
    GlObject m_layout{GlObject::Kind::VertexArray};
    const Lens* m_lens = nullptr;
    const GlTexture* m_depths = nullptr;
    const GlTexture* m_atlas = nullptr;
    Shader m_shader = Shader::OnTop;
    std::vector<ShapeVertex> m_vertices;
};

} // namespace bw
