#pragma once

#include "picking/gpu/DrawList.h"
#include "picking/gpu/PickingBuffer.h"
#include "picking/gpu/Program.h"

namespace bw {

/// Draws the scene's surfaces into picking buffers. Locked entities are drawn, and hidden ones are
/// not. Where surfaces coincide, the one drawn is the one that a pick takes.
///
/// Its context must be current for every call.
class PickingRenderer {
public:
    /// A failure to make its shaders is recorded in `status`.
    explicit PickingRenderer(Status& status);

    /// Brings its copy of the scene up to date. `index` must outlive the calls to draw it.
    void setScene(const SceneIndex& index, const Selection& selection);
    /// Changes whenever the same view would give another picture.
    Stamp stamp() const { return m_stamp; }

    /// The view must not be empty. `checker` shades the surfaces with squares of one metre.
    void draw(PickingBuffer& buffer, const View& view, bool checker = false);
    /// Shades all surfaces in one colour from the next drawing on.
    void setClay(bool clay) { m_clay = clay; }
    /// Blends every surface, hidden or not, over the bound target in one colour.
    void drawThrough(const View& view, const glm::vec4& colour);

    /// The same for clips, which the buffers leave out, where they lie before these depths.
    void drawClips(const View& view, const glm::vec4& colour, const GlTexture& depths);
    /// Those that are shown.
    std::span<const EntityId> clips() const { return m_clips; }
    /// Only the depths, as from a light, into the bound target.
    void drawDepths(const Lens& lens);

    std::size_t drawCalls() const { return m_drawCalls; }
    std::size_t triangles() const { return m_triangles; }
    std::size_t uploadedBytes() const { return m_scene.uploadedBytes(); }

private:
    void prepare(Program& program, const Lens& lens);
    void drawAll(const Program& program, const Lens& lens, std::span<const EntityId> entities);
    void drawStep(const Program& program, const DrawStep& step);

    Program m_depth;
    Program m_surface;
    Program m_checkeredSurface;
    bool m_clay = false;
    Program m_through;
    Program m_glass;
    GpuScene m_scene;
    const SceneIndex* m_index = nullptr;
    std::vector<EntityId> m_order;
    std::vector<EntityId> m_clips;
    Stamp m_sceneStamp = Stamp::None;
    Stamp m_selectionStamp = Stamp::None;
    Stamp m_stamp = Stamp::None;
    std::size_t m_drawCalls = 0;
    std::size_t m_triangles = 0;
};

} // namespace bw
