#include "core/base/Text.h"
#include "viewport/overlay/Overlay.h"
#include "viewport/snapping/Snapping.h"

namespace bw {
namespace {

/// In logical pixels.
std::vector<Vec2> outlineOf(Caught caught)
{
    switch (caught) {
    case Caught::Vertex:
        return {{-7, -7}, {7, -7}, {7, 7}, {-7, 7}};
    case Caught::Midpoint:
        return {{0, -9}, {8, 6}, {-8, 6}};
    case Caught::Edge:
        return {{-7, -7}, {7, -7}, {-7, 7}, {7, 7}};
    case Caught::Surface:
        return {{0, -8}, {8, 0}, {0, 8}, {-8, 0}};
    case Caught::Centre:
        return {{8, 0}, {6, 6}, {0, 8}, {-6, 6}, {-8, 0}, {-6, -6}, {0, -8}, {6, -6}};
    case Caught::Crossing:
        return {{0, 0}, {-8, -8}, {8, 8}, {0, 0}, {8, -8}, {-8, 8}};
    case Caught::Perpendicular:
        return {{-8, 8}, {8, 8}, {0, 8}, {0, -8}, {0, 8}};
    default:
        return {};
    }
}

/// An axis of the world has its own colour.
Ink inkOfCue(const Snap& snap)
{
    const auto axis = snap.caught == Caught::Axis ? axisAlong(snap.line) : std::nullopt;
    return axis ? std::array{Ink::AxisX, Ink::AxisY, Ink::AxisZ}.at(*axis) : Ink::Snap;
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
    const Style cue{.ink = inkOfCue(*m_marked), .size = m_locked ? 2.5 : 1.5, .dashed = !m_locked};
    for (const Vec3& source : m_marked->sources) {
        overlay.line(source, m_marked->feature, cue);
        overlay.dot(source, {.ink = Ink::Snap, .size = 5});
    }
    if (const auto& model = m_marked->model)
        overlay.path(*model, {.ink = Ink::Snap, .size = 2.5});
    std::vector<LogicalPoint> outline;
    for (const Vec2& corner : outlineOf(m_marked->caught))
        outline.push_back({view.size.toLogical(*pixel).xy + corner});
    overlay.loop(outline, {.ink = Ink::Snap, .size = 2});
    const QString word = text(nameOf(m_marked->caught));
    overlay.label(m_marked->feature, {.text = m_locked ? text("%1, locked", word) : word,
                                      .ink = Ink::Snap,
                                      .offset = {-12, -12},
                                      .pivot = Vec2(1)});
}

} // namespace bw
