#include "viewport/tools/picture/PictureScaleGesture.h"

#include "core/commands/registry/Json.h"

namespace bw {

PictureScaleGesture::PictureScaleGesture(const ToolContext& context, QString entity,
                                         PictureFrame picture)
    : EditGesture(context, Ends::OnClick), m_entity(std::move(entity)),
      m_picture(std::move(picture))
{}

void PictureScaleGesture::act(const Action& action)
{
    // A drag from the first point gives the second too.
    if (action.ends(action::Use) && m_points.size() == 1)
        confirm();
    else
        EditGesture::act(action);
}

void PictureScaleGesture::move(const Pointer& pointer)
{
    const auto hit = hitOnPlane(pointer.ray, m_picture.topLeft, m_picture.normal);
    m_pointed = hit ? std::optional(hit->point) : std::nullopt;
    if (m_points.empty())
        m_pressedAt = pointer.at;
    else if (m_points.size() == 1 && withinClick(m_pressedAt.xy, pointer.at.xy))
        m_pointed.reset();
    EditGesture::move(pointer);
}

Vec3 PictureScaleGesture::landing() const
{
    return GridFrame::facing(m_picture.normal)
        .nearest(m_points[0], context().snapping.settings().grid, m_picture.normal);
}

std::optional<EditGesture::Edit> PictureScaleGesture::edit(const Pointer& /*pointer*/)
{
    if (m_points.size() < 2)
        return Edit{.readout = m_points.empty() ? text("Click one end of a known length")
                                                : text("Click its other end")};
    const auto length = typed();
    if (!length)
        return Edit{.readout = text("Type its real length, and press Return")};
    return Edit{"image.scale",
                {{"entity", m_entity},
                 {"from", toJson(m_points[0])},
                 {"to", toJson(m_points[1])},
                 {"length", *length},
                 {"onto", toJson(landing())}},
                lengthText(*length)};
}

void PictureScaleGesture::confirm()
{
    if (m_points.size() == 2 && typed())
        return commit();
    if (m_points.size() < 2 && m_pointed) {
        m_points.push_back(*std::exchange(m_pointed, std::nullopt));
        nextStage(Ends::OnClick);
        update();
    }
}

void PictureScaleGesture::draw(Overlay& overlay, std::size_t pane)
{
    std::vector<Vec3> ends = m_points;
    if (ends.size() < 2 && m_pointed)
        ends.push_back(*m_pointed);
    else if (const auto length = typed(); ends.size() == 2 && length)
        ends = {landing(), landing() + glm::normalize(ends[1] - ends[0]) * *length};
    overlay.path(ends, {.ink = Ink::Selection, .size = 2.5});
    for (const Vec3& end : ends)
        overlay.dot(end, {.ink = Ink::Selection, .size = 8});
    EditGesture::draw(overlay, pane);
}

Hints PictureScaleGesture::hints() const
{
    if (m_points.size() < 2)
        return {{action::Use, text("mark a known length on the picture")}};
    return {{action::Confirm, text("after typing the length")}};
}

} // namespace bw
