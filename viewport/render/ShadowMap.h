#pragma once

#include "picking/gpu/PickingRenderer.h"
#include "viewport/render/DrawnFor.h"

namespace bw {

/// The scene's depths as the sun sees them, round what one pane looks at. It is drawn anew only
/// after an edit, or when the camera has gone far or zoomed much.
class ShadowMap {
public:
    ShadowMap();

    void update(PickingRenderer& picking, const View& view, const Box& scene);
    /// Gives the program in use the uniforms of `sun.glsl`.
    void apply(Program& program, const Camera& camera, bool lit) const;

private:
    GlTexture m_depths{GL_DEPTH_COMPONENT32F, GL_LINEAR};
    GlTarget m_target{&m_depths};
    DrawnFor<Stamp, View> m_drawnFor;
    std::optional<Lens> m_lens;
};

} // namespace bw
