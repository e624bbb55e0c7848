#pragma once

#include "picking/gpu/Lens.h"
#include "picking/gpu/Program.h"

#include <QDateTime>

#include <map>

namespace bw {

class SceneIndex;

/// Blends the scene's floor plans over the bound target.
class PlanPass {
public:
    explicit PlanPass(Status& status);

    /// `depths` is the scene's depth as seen through `lens`.
    void draw(const SceneIndex& index, const Lens& lens, const GlTexture& depths);

private:
    struct Loaded {
        GlTexture texture{GL_RGBA8, GL_LINEAR};
        std::optional<QDateTime> written;
    };

    /// Read again once the file has changed.
    const GlTexture& textureOf(const QString& path);

    Program m_program;
    GlObject m_noVertices{GlObject::Kind::VertexArray};
    std::map<QString, Loaded> m_pictures;
};

} // namespace bw
