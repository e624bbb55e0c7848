#pragma once

#include "core/base/Stamp.h"
#include "core/document/Entity.h"
#include "picking/gpu/Gl.h"
#include "picking/query/View.h"

namespace bw {

/// Which entity is drawn at each pixel of one pane, as 32-bit integers that are never blended or
/// multisampled. The pass that writes them writes the pane's surfaces too, so that what is seen
/// and what is picked cannot differ.
class PickingBuffer {
public:
    PickingBuffer() = default;
    ~PickingBuffer();
    Q_DISABLE_COPY_MOVE(PickingBuffer)

    /// Starts copying the ids to the processor, unless that has begun already. Never waits.
    void request();
    /// Takes the ids in if they have arrived. Never waits.
    void collect();
    bool pending() const { return m_fence != nullptr; }

    /// The entity at the pointer and at all pixels near it, or `None` for the background. Empty
    /// on an outline, and unless ids have been collected that were drawn for `scene` and `view`.
    /// It needs no current context.
    std::optional<EntityId> around(Stamp scene, const View& view, RenderPoint pointer) const;
    /// The entity at one pixel as last drawn. Waits for the graphics card.
    EntityId read(RenderPoint pointer) const;

    /// The entity's id plus one, so 0 is the background.
    const GlTexture& ids() const { return m_ids; }
    const GlTexture& faces() const { return m_faces; }
    /// The lit surface, with an opacity of 0 for the background.
    const GlTexture& shades() const { return m_shades; }
    /// The nearest edge of the face at each pixel; see `edges.glsl`.
    const GlTexture& edges() const { return m_edges; }
    const GlTexture& depths() const { return m_depths; }
    /// Directs drawing to the shades alone.
    void bindShades() { m_shadeTarget.bind(m_shades.size()); }

private:
    friend class PickingRenderer;

    /// Drops every answer about the picture before, and clears it.
    void begin(Stamp scene, const View& view);
    void dropRequest();

    GlTexture m_ids{GL_R32UI};
    GlTexture m_faces{GL_R32UI};
    GlTexture m_shades{GL_RGBA8, GL_LINEAR};
    GlTexture m_edges;
    GlTexture m_depths{GL_DEPTH_COMPONENT32F};
    GlTarget m_target{&m_ids, &m_faces, &m_shades, &m_edges, &m_depths};
    GlTarget m_shadeTarget{&m_shades};
    GlTarget m_depthTarget{&m_depths};

    Stamp m_scene = Stamp::None;
    View m_view;
    GlBuffer m_transfer;
    GLsync m_fence = nullptr;
    /// Empty until collected. Rows run from the bottom.
    std::vector<std::uint32_t> m_collected;
};

} // namespace bw
