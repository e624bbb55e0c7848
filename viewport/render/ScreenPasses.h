#pragma once

#include "viewport/render/Highlight.h"
#include "viewport/render/HighlightTable.h"
#include "viewport/render/PanePictures.h"

namespace bw {

/// Whether a pane shows the shadows of the sun.
[[nodiscard]] bool isSunlit(const View& view, const Frame& frame);

/// The passes that work from a pane's picking buffer. They cost by the pixel, whatever the scene.
class ScreenPasses {
public:
    explicit ScreenPasses(Status& status);

    /// Draws the background, the grid, the surfaces and their edges into the scene's picture, which
    /// it leaves bound.
    void drawScene(PanePictures& pane, const Lens& lens, const Frame& frame);
    /// Tints the visible surfaces of a highlight in `target`, which must be bound. `table` must be
    /// up to date for it.
    void tint(PanePictures& pane, GlTarget& target, const Lens& lens, const Highlight& highlight,
              const HighlightTable& table);

    /// Veils all but the visible surfaces of the table's entities.
    void dimAllBut(PanePictures& pane, GlTarget& target, const Lens& lens,
                   const HighlightTable& table);

private:
    void drawMask(PanePictures& pane, const Lens& lens, Program& mask, const HighlightTable& table);
    /// Over what the table holds.
    void drawCovered(const PanePictures& pane, const Lens& lens, Program& program,
                     const HighlightTable& table);
    void coverTarget() const;
    void drawOcclusion(PanePictures& pane, const Lens& lens, bool wanted);

    Program m_occlusion;
    Program m_smooth;
    Program m_scene;
    Program m_ids;
    Program m_entityMask;
    Program m_faceMask;
    Program m_wash;
    Program m_highlight;
    Program m_veil;
    GlObject m_noVertices{GlObject::Kind::VertexArray};
};

} // namespace bw
