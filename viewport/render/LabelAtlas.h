#pragma once

#include "picking/gpu/Gl.h"
#include "viewport/overlay/Overlay.h"

#include <QRgb>

#include <map>
#include <optional>

namespace bw {

/// Pictures of labels in one texture, so that a label that stays is painted once.
class LabelAtlas {
public:
    /// In texels. Rows run from the label's top.
    struct Place {
        glm::ivec2 corner;
        glm::ivec2 size;
    };

    /// Empty if the atlas is full. After `clear` any label fits.
    std::optional<Place> placeOf(const Overlay::Label& label, double scale);
    void clear();

    const GlTexture& texture() const { return m_texture; }

private:
    std::optional<Place> reserve(glm::ivec2 size);

    GlTexture m_texture;
    std::map<std::tuple<QString, QRgb, bool, double>, Place> m_places;
    /// Labels stand in rows; this is where the next one goes.
    glm::ivec2 m_next{0};
    int m_rowEnd = 0;
};

} // namespace bw
