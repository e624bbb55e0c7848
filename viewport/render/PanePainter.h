#pragma once

#include "picking/gpu/PickingRenderer.h"
#include "viewport/render/MaterialPass.h"
#include "viewport/render/PlanPass.h"
#include "viewport/render/ScreenPasses.h"

namespace bw {

/// Brings the pictures of panes up to date, drawing only those that a frame has outdated.
class PanePainter {
public:
    explicit PanePainter(Status& status);

    /// Comes before the other calls for a frame, which must last until they are done.
    void setFrame(const Frame& frame);

    /// Returns whether it had to draw.
    bool updateBuffer(PanePictures& pane, const Lens& lens);
    /// Returns the picture that holds all but what changes with each move of the pointer.
    const Picture& updatePictures(PanePictures& pane, const Lens& lens);
    /// Paints the rest over the bound target: the element pointed at, and the overlays.
    void paintPointer(const PanePictures& pane, const Lens& lens,
                      std::initializer_list<const Overlay*> overlays);

    const PickingRenderer& picking() const { return m_picking; }

private:
    void drawScene(PanePictures& pane, const Lens& lens);
    void drawRoles(const PanePictures& pane, const Lens& lens);
    void drawSelected(PanePictures& pane, const Lens& lens);
    void drawLit(PanePictures& pane, const Lens& lens, const LitEntities& entities);
    void drawCutters(const PanePictures& pane, const Lens& lens, const Selection& cutters);
    void drawDots(const PanePictures& pane, const Lens& lens);
    void drawHighlight(PanePictures& pane, Picture& into, const Lens& lens,
                       const Highlight& highlight, HighlightTable& table);
    ShapePainter painterFor(const PanePictures& pane, const Lens& lens);

    const Frame* m_frame = nullptr;
    PickingRenderer m_picking;
    MaterialPass m_materials;
    ScreenPasses m_passes;
    PlanPass m_plans;
    ShapeBatch m_shapes;
    LabelAtlas m_labels;
    HighlightTable m_selectionTable;
    HighlightTable m_previewTable;
    HighlightTable m_entityTable;
    HighlightTable m_groupTable;
};

} // namespace bw
