#pragma once

#include "picking/gpu/Lens.h"
#include "picking/gpu/Program.h"
#include "viewport/render/PictureCache.h"

namespace bw {

class SceneIndex;

/// Blends the scene's reference pictures over the bound target.
class PlanPass {
public:
    explicit PlanPass(Status& status);

    /// `depths` is the scene's depth as seen through `lens`.
    void draw(const SceneIndex& index, const Lens& lens, const GlTexture& depths);

private:
    Program m_program;
    GlObject m_noVertices{GlObject::Kind::VertexArray};
    PictureCache m_pictures{GL_CLAMP_TO_EDGE};
};

} // namespace bw
