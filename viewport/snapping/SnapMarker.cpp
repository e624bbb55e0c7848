#include "viewport/snapping/Snapping.h"

#include "core/base/Text.h"
#include "viewport/overlay/Overlay.h"

namespace bw {
namespace {

struct MarkerLook {
    const char* word;
    /// In logical pixels.
    std::vector<Vec2> outline;
};

MarkerLook lookOf(Caught caught)
{
    if (caught == Caught::Vertex)
        return {QT_TR_NOOP("vertex"), {{-7, -7}, {7, -7}, {7, 7}, {-7, 7}}};
    if (caught == Caught::Midpoint)
        return {QT_TR_NOOP("midpoint"), {{0, -9}, {8, 6}, {-8, 6}}};
    if (caught == Caught::Edge)
        return {QT_TR_NOOP("edge"), {{-7, -7}, {7, -7}, {-7, 7}, {7, 7}}};
    return {QT_TR_NOOP("surface"), {{0, -8}, {8, 0}, {0, 8}, {-8, 0}}};
}

} // namespace

void Snapping::drawMarker(Overlay& overlay, const View& view) const
{
    if (!m_marked || m_marked->caught == Caught::Nothing)
        return;
    overlay.dot(m_marked->point, {.ink = Ink::Snap, .size = 8});
    const auto pixel = Projector(view).project(m_marked->feature);
    if (!m_marked->onFeature() || !pixel)
        return;
    if (m_marked->point != m_marked->feature)
        overlay.line(m_marked->point, m_marked->feature, {.ink = Ink::Snap, .dashed = true});
    const MarkerLook look = lookOf(m_marked->caught);
    std::vector<LogicalPoint> outline;
    outline.reserve(look.outline.size());
    for (const Vec2& corner : look.outline)
        outline.push_back({view.size.toLogical(*pixel).xy + corner});
    overlay.loop(outline, {.ink = Ink::Snap, .size = 2});
    overlay.label(
        m_marked->feature,
        {.text = text(look.word), .ink = Ink::Snap, .offset = {-12, -12}, .pivot = Vec2(1)});
}

} // namespace bw
