#include "viewport/render/PanePainter.h"

#include "core/document/Hierarchy.h"
#include "core/document/Marker.h"
#include "core/document/Parts.h"
#include "core/select/Similar.h"

namespace bw {
namespace {

bool showsVertices(SelectMode mode)
{
    return modeTakes(mode, ElementKind::Vertex);
}

EntityId wholeEntityOf(const std::optional<Hit>& hit)
{
    return hit && hit->kind == ElementKind::Entity ? hit->entity : EntityId::None;
}

Selection litBy(const Frame& frame, const Hit& hit)
{
    if (const Scene& scene = frame.index->scene();
        scene.find(hit.entity) != nullptr && isGroup(scene.entity(hit.entity))) {
        std::vector<EntityId> members = scene.withDescendants({&hit.entity, 1});
        std::erase_if(members, [&](EntityId id) { return scene.entity(id).part != Stamp::None; });
        return Selection::ofEntities(members);
    }
    return withTiedPieces(*frame.index, Selection::ofOne(hit.kind, hit.entity, hit.id));
}

/// What is selected must still look so under the pointer, or a click would seem to do nothing.
Highlight hoverHighlight(const Frame& frame)
{
    const Hit& hit = frame.hover.value();
    const bool selected = frame.selection.contains(hit.kind, hit.entity, hit.id);
    return {litBy(frame, hit),
            selected ? glm::mix(colourOf(Ink::Selection), glm::vec4(1), 0.3F)
                     : colourOf(Ink::Hover),
            false, frame.hoverFills, true};
}

/// Dense, and wider than most of the pane, so that the pointer is nearly always on it.
bool isLandscape(const PlacedEntity* entity, const Lens& lens)
{
    constexpr Index FewestFaces = 1000;
    return entity != nullptr && entity->placed.mesh().faceCount() > FewestFaces &&
           lens.extentOf(lens.boxOf(entity->placed.bounds())).x > lens.view().size.logical.x;
}

Highlight inspectedHighlight(const Frame& frame)
{
    const Hit& hit = frame.inspected.value();
    return {litBy(frame, hit), colourOf(Ink::Inspected), true};
}

bool isElement(const std::optional<Hit>& hit)
{
    return hit && hit->inScene() && hit->kind != ElementKind::Entity;
}

/// Bright on a dark line, so that it shows on any floor. The kinds also differ in shape.
void markMarker(ShapePainter& painter, const PlacedMesh& sign, MarkerKind kind, float hidden)
{
    const Ink ink = kind == MarkerKind::Start   ? Ink::Good
                    : kind == MarkerKind::Light ? Ink::Warning
                                                : Ink::Outline;
    markLooseParts(painter, sign, Pen{colourOf(Ink::Edge), 3.5, hidden}.faded(0.7));
    markLooseParts(painter, sign, {colourOf(ink), 1.75, hidden});
}

Ink inkOf(Role role)
{
    // In the order of `Role`.
    constexpr std::array Inks{Ink::Edge,    Ink::Inspected, Ink::Snap, Ink::AxisZ,
                              Ink::Warning, Ink::Problem,   Ink::Guide};
    static_assert(Inks.size() == RoleNames.size());
    return Inks.at(static_cast<std::size_t>(role));
}

Pen outlinePen(const Lens& lens)
{
    return Pen{colourOf(Ink::Outline), 1.25, lens.view().xray ? 0.5F : 0.0F}.faded(0.8);
}

/// The edges that surfaces do not show: loose ones, markers, those of a flat entity that is seen
/// edge-on, and with X-ray all of them.
void markWires(ShapePainter& painter, const SceneIndex& index, bool edges)
{
    const Lens& lens = painter.lens();
    const bool xray = lens.view().xray;
    if (!xray && lens.perspective() && !index.hasLooseParts())
        return;
    const Pen loose{colourOf(Ink::Wire), 2, xray ? 0.5F : 0.0F};
    const Pen wire = Pen{loose.colour, 1, loose.hidden}.faded(0.7);
    const Pen outline = outlinePen(lens);
    for (const PlacedEntity& entity : index.entities()) {
        if (!entity.shown)
            continue;
        if (entity.placed.index().outline()) {
            const Entity& source = index.scene().entity(entity.id);
            if (const Marker* marker = source.marker())
                markMarker(painter, entity.placed, marker->kind, outline.hidden);
            else if (source.part == Stamp::None)
                markLooseParts(painter, entity.placed, outline);
            continue;
        }
        const Vec2 extent = lens.extentOf(lens.boxOf(entity.placed.bounds()));
        if ((xray && edges) || glm::min(extent.x, extent.y) < 0.5)
            markEdges(painter, entity.placed, wire);
        markLooseParts(painter, entity.placed, loose);
    }
}

void startFrom(const Picture& below, Picture& picture)
{
    picture.target.bind(below.texture.size());
    below.target.copyToBound();
}

} // namespace

PanePainter::PanePainter(Status& status)
    : m_picking(status), m_materials(status), m_passes(status), m_plans(status), m_shapes(status)
{}

void PanePainter::setFrame(const Frame& frame)
{
    m_frame = &frame;
    m_picking.setScene(*frame.index, frame.selection);
}

ShapePainter PanePainter::painterFor(const PanePictures& pane, const Lens& lens)
{
    return {m_shapes, m_labels, lens, pane.buffer.depths()};
}

bool PanePainter::updateBuffer(PanePictures& pane, const Lens& lens)
{
    const bool checker = m_frame->display.checker;
    const bool clay = m_frame->display.clay;
    const bool outdated = pane.bufferFor.update(m_picking.stamp(), lens.view(), checker, clay);
    if (outdated) {
        m_picking.setClay(clay);
        m_picking.draw(pane.buffer, lens.view(), checker);
        m_materials.draw(*m_frame->index, lens, pane.buffer, clay);
    }
    return outdated;
}

const Picture& PanePainter::updatePictures(PanePictures& pane, const Lens& lens)
{
    const Frame& frame = *m_frame;
    if (pane.sceneFor.update(pane.bufferFor.stamp(), frame.grid, frame.display, colourOf(Ink::Sky),
                             frame.entered.stamp()))
        drawScene(pane, lens);
    const bool bare =
        frame.selection.empty() && frame.cutters.empty() && !showsVertices(frame.mode);
    if (pane.selectedFor.update(pane.sceneFor.stamp(), frame.selection.stamp(),
                                frame.cutters.stamp(), frame.scope.stamp(), frame.mode) &&
        !bare)
        drawSelected(pane, lens);
    const Picture& still = bare ? pane.scene : pane.selected;

    // The lit picture is kept while nothing is lit, since the pointer often comes back.
    const LitEntities entities{wholeEntityOf(frame.hover), wholeEntityOf(frame.inspected)};
    if (entities == LitEntities{} && frame.preview.empty() && frame.pointedCutters.empty())
        return still;
    if (pane.litFor.update(pane.selectedFor.stamp(), frame.preview.stamp(),
                           frame.pointedCutters.stamp(), entities)) {
        startFrom(still, pane.lit);
        drawLit(pane, lens, entities);
    }
    return pane.lit;
}

void PanePainter::drawScene(PanePictures& pane, const Lens& lens)
{
    if (isSunlit(lens.view(), *m_frame))
        pane.sun.update(m_picking, lens.view(), m_frame->index->bounds());
    m_passes.drawScene(pane, lens, *m_frame);
    if (m_frame->display.ids)
        return;
    m_plans.draw(*m_frame->index, lens, pane.buffer.depths());
    if (lens.view().xray && !m_frame->display.wireframe && m_frame->index->entities().size() > 1) {
        gl().glEnable(GL_BLEND);
        m_picking.drawThrough(lens.view(), {glm::vec3(colourOf(Ink::Grid)), 0.035});
    }
    {
        ShapePainter painter = painterFor(pane, lens);
        markWires(painter, *m_frame->index, m_frame->display.edges || m_frame->display.wireframe);
    }
    if (m_frame->display.roles)
        drawRoles(pane, lens);
    if (!m_frame->entered.empty()) {
        m_groupTable.update(*m_frame->index, m_frame->entered);
        m_passes.dimAllBut(pane, pane.scene.target, lens, m_groupTable);
    }
}

void PanePainter::drawRoles(const PanePictures& pane, const Lens& lens)
{
    const SceneIndex& index = *m_frame->index;
    if (!m_picking.clips().empty()) {
        gl().glEnable(GL_BLEND);
        m_picking.drawClips(lens.view(), {glm::vec3(colourOf(inkOf(Role::Clip))), 0.09},
                            pane.buffer.depths());
    }
    ShapePainter painter = painterFor(pane, lens);
    for (const PlacedEntity& entity : index.entities())
        if (const Role role = index.scene().entity(entity.id).role;
            role != Role::Solid && entity.shown && !entity.placed.index().outline())
            markEdges(painter, entity.placed, Pen{colourOf(inkOf(role)), 1.25, 0}.faded(0.7));
}

void PanePainter::drawSelected(PanePictures& pane, const Lens& lens)
{
    startFrom(pane.scene, pane.selected);
    drawCutters(pane, lens, m_frame->cutters);
    if (showsVertices(m_frame->mode))
        drawDots(pane, lens);
    if (m_frame->selection.empty())
        return;
    drawHighlight(pane, pane.selected, lens, {m_frame->selection, colourOf(Ink::Selection)},
                  m_selectionTable);
}

void PanePainter::drawLit(PanePictures& pane, const Lens& lens, const LitEntities& entities)
{
    drawCutters(pane, lens, m_frame->pointedCutters);
    if (entities.hovered != EntityId::None) {
        Highlight hover = hoverHighlight(*m_frame);
        hover.strength = isLandscape(m_frame->index->find(entities.hovered), lens) ? 0.2 : 1;
        drawHighlight(pane, pane.lit, lens, hover, m_entityTable);
    }
    if (!m_frame->preview.empty())
        drawHighlight(pane, pane.lit, lens,
                      {.set = m_frame->preview, .colour = colourOf(Ink::Preview), .fleeting = true},
                      m_previewTable);
    if (entities.inspected != EntityId::None)
        drawHighlight(pane, pane.lit, lens, inspectedHighlight(*m_frame), m_entityTable);
}

void PanePainter::drawCutters(const PanePictures& pane, const Lens& lens, const Selection& cutters)
{
    if (cutters.empty())
        return;
    // It shows through the wall that it is lost in, and beside the line of a selection.
    const Pen misfit{colourOf(Ink::Problem), 3, 0.5F};
    const Scene& scene = m_frame->index->scene();
    ShapePainter painter = painterFor(pane, lens);
    for (const Selection::Item& item : cutters.items())
        if (const PlacedEntity* cutter = m_frame->index->find(item.entity)) {
            const Step* step = stepOf(scene, scene.entity(item.entity));
            markLooseParts(painter, cutter->placed,
                           step != nullptr && step->misfit ? misfit : outlinePen(lens));
        }
}

/// On all that can be taken, wherever the pointer is.
void PanePainter::drawDots(const PanePictures& pane, const Lens& lens)
{
    const Pen pen{.colour = colourOf(Ink::Handle),
                  .size = 6.5,
                  .hidden = lens.view().xray ? 0.6F : 0.0F,
                  .rim = true};
    ShapePainter painter = painterFor(pane, lens);
    const Frame& frame = *m_frame;
    for (const PlacedEntity& entity : frame.index->entities()) {
        const bool drawn = !entity.placed.index().outline() || frame.cutters.holds(entity.id);
        if (entity.shown && !entity.locked && drawn &&
            (frame.scope.empty() || frame.scope.holds(entity.id)))
            markVertices(painter, entity.placed, pen);
    }
}

void PanePainter::drawHighlight(PanePictures& pane, Picture& into, const Lens& lens,
                                const Highlight& highlight, HighlightTable& table)
{
    if (highlight.set.kind() >= ElementKind::Face || highlight.large()) {
        table.update(*m_frame->index, highlight.set);
        m_passes.tint(pane, into.target, lens, highlight, table);
    }
    ShapePainter painter = painterFor(pane, lens);
    markHighlight(painter, *m_frame->index, highlight);
}

void PanePainter::paintPointer(const PanePictures& pane, const Lens& lens,
                               std::initializer_list<const Overlay*> overlays)
{
    ShapePainter painter = painterFor(pane, lens);
    if (isElement(m_frame->hover))
        markPointedAt(painter, *m_frame->index, hoverHighlight(*m_frame));
    if (isElement(m_frame->inspected))
        markPointedAt(painter, *m_frame->index, inspectedHighlight(*m_frame));
    for (const Overlay* overlay : overlays)
        painter.paint(*overlay);
}

} // namespace bw
