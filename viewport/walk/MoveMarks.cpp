#include "viewport/walk/MoveMarks.h"

#include "core/document/SceneSettings.h"
#include "core/level/check/Gaps.h"
#include "viewport/overlay/Overlay.h"
#include "viewport/walk/LevelWords.h"

namespace bw {
namespace {

/// To where the feet meet something on the way down.
std::vector<Vec3> arcOfPad(const LevelLink& pad, const SceneIndex& index)
{
    constexpr double Seconds = 0.05;
    constexpr int MostPoints = 200;
    const Vec3 velocity = pad.velocityAt(pad.from);
    std::vector<Vec3> arc{pad.from};
    for (int at = 1; at < MostPoints && arc.back().y > index.bounds().min.y - 1; ++at) {
        const double time = at * Seconds;
        const Vec3 next = pad.from + velocity * time - Upward * (Gravity * time * time / 2);
        const Vec3 way = next - arc.back();
        const auto hit = way.y < 0
                             ? firstSolid(index, arc.back(), glm::normalize(way), glm::length(way))
                             : std::nullopt;
        arc.push_back(hit ? hit->point : next);
        if (hit)
            break;
    }
    return arc;
}

void drawArrowHead(Overlay& overlay, std::span<const Vec3> line, const Style& style)
{
    const Vec3 way = line.back() - line[line.size() - 2];
    if (glm::length(way) < 1e-6)
        return;
    const Vec3 back = glm::normalize(way) * -0.4;
    const Vec3 aside =
        glm::normalize(glm::cross(back, std::abs(back.y) > 0.39 ? Vec3(1, 0, 0) : Upward)) * 0.16;
    for (const Vec3& barb :
         {aside, -aside, glm::cross(aside, back) * 2.5, glm::cross(back, aside) * 2.5})
        overlay.line(line.back(), line.back() + back + barb, style);
}

} // namespace

void LinkMarks::draw(Overlay& overlay)
{
    if (!m_document.scene().settings().rules.link)
        return;
    if (std::exchange(m_scene, m_document.scene().stamp()) != m_document.scene().stamp()) {
        m_links.clear();
        for (const LevelLink& link : linksIn(m_document.index()))
            m_links.emplace_back(link, link.kind == LinkKind::Pad && !link.broken
                                           ? arcOfPad(link, m_document.index())
                                           : std::vector{link.from, link.to});
    }
    for (const auto& [link, line] : m_links) {
        Style style{.ink = link.broken
                               ? Ink::Problem
                               : (link.kind == LinkKind::Teleport ? Ink::Inspected : Ink::Good),
                    .size = 2,
                    .occlusion = Occlusion::Faint};
        if (line.size() > 1)
            drawArrowHead(overlay, line, style);
        style.dashed = link.kind != LinkKind::Pad;
        overlay.path(line, style);
        if (!link.isTrigger() || link.broken)
            overlay.box(
                link.bounds.min, link.bounds.max,
                {.ink = style.ink,
                 .occlusion = link.kind == LinkKind::Door ? Occlusion::Hidden : Occlusion::Faint,
                 .dashed = true});
    }
}

const std::optional<Leap>& JumpMark::underPointer()
{
    const auto pointer = m_context.pointing.pointer();
    const LevelWatch::Report& report = m_watch.latest();
    decltype(m_asked) asked{Stamp::None, {}, {}};
    if (pointer && report)
        asked = {report->survey->index().stamp(), pointer->ray.origin, pointer->ray.direction};
    if (std::exchange(m_asked, asked) != asked)
        m_leap = pointer && report ? leapPointedAt(*report->survey, pointer->ray) : std::nullopt;
    return m_leap;
}

void JumpMark::draw(Overlay& overlay)
{
    const std::optional<Leap>& leap = underPointer();
    if (!leap)
        return;
    const Ink ink = !leap->made ? Ink::Problem : (leap->run ? Ink::Warning : Ink::Good);
    overlay.line(leap->from, leap->to,
                 {.ink = Ink::Text, .occlusion = Occlusion::Faint, .dashed = true});
    overlay.path(leap->arc, {.ink = ink, .size = 3, .occlusion = Occlusion::Faint});
    overlay.dot(leap->from, {.ink = ink, .size = 9});
    overlay.dot(leap->to, {.ink = ink, .size = 9});
    const SceneSettings& settings = m_context.document.scene().settings();
    overlay.label((leap->from + leap->to) / 2.0 + Upward * settings.player.jump,
                  {.text = wordsFor(*leap, settings.units), .offset = {0, -26}, .yields = true});
}

} // namespace bw
