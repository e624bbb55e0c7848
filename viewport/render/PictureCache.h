#pragma once

#include "picking/gpu/Gl.h"

#include <QDateTime>

#include <map>
#include <set>

namespace bw {

/// Picture files as textures, with their colours multiplied by their opacity.
class PictureCache {
public:
    explicit PictureCache(GLint wrap = GL_REPEAT) : m_wrap(wrap) {}

    /// Read again once the file has changed. One that cannot be read gives a magenta chequer.
    const GlTexture& textureOf(const QString& path);
    void keepOnly(const std::set<QString>& paths);

private:
    struct Loaded {
        GlTexture texture{GL_RGBA8, GL_LINEAR};
        std::optional<QDateTime> written;
    };

    GLint m_wrap;
    std::map<QString, Loaded> m_pictures;
};

} // namespace bw
