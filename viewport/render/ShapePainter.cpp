#include "viewport/render/ShapePainter.h"

namespace bw {
namespace {

/// Shapes are clipped this many pixels outside the pane, so that no cut end shows.
constexpr double ClipMargin = 64;

double sideOf(const Vec4& plane, const Vec3& point)
{
    return glm::dot(Vec3(plane), point) + plane.w;
}

/// False if nothing is left, and for NaN.
bool clipLine(Vec3& from, Vec3& to, const Vec4& plane)
{
    const double fromSide = sideOf(plane, from);
    const double toSide = sideOf(plane, to);
    if ((fromSide < 0) != (toSide < 0))
        (fromSide < 0 ? from : to) = glm::mix(from, to, fromSide / (fromSide - toSide));
    return fromSide >= 0 || toSide >= 0;
}

std::vector<Vec3> clippedPolygon(const std::vector<Vec3>& corners, const Vec4& plane)
{
    std::vector<Vec3> kept;
    for (std::size_t at = 0; at < corners.size(); ++at) {
        const Vec3& next = corners[(at + 1) % corners.size()];
        Vec3 from = corners[at];
        Vec3 to = next;
        if (!clipLine(from, to, plane))
            continue;
        kept.push_back(from);
        if (to != next)
            kept.push_back(to);
    }
    return kept;
}

glm::u8vec4 bytesOf(const glm::vec4& values)
{
    return {glm::clamp(values, 0.0F, 1.0F) * 255.0F + 0.5F};
}

ShapeVertex vertexWith(const Pen& pen)
{
    return {.ink = bytesOf(pen.colour), .traits = bytesOf({pen.hidden, pen.dashed, pen.rim, 0})};
}

ShapeBatch::Shader shaderFor(const Pen& pen)
{
    return pen.hidden < 1 ? ShapeBatch::Shader::Occluded : ShapeBatch::Shader::OnTop;
}

Pen penFor(const Overlay::Shape& shape, bool xray)
{
    constexpr float Faint = 0.28F;
    const Style& style = shape.style;
    const Pen pen{.colour = colourOf(style.ink),
                  .size = style.size,
                  .dashed = style.dashed,
                  .rim = shape.kind == Overlay::Kind::Dot && !shape.corners[0].onScreen,
                  .cut = false};
    Pen result = pen.faded(style.opacity);
    if (style.occlusion != Occlusion::OnTop && !shape.corners[0].onScreen)
        result.hidden = style.occlusion == Occlusion::Faint || xray ? Faint : 0;
    return result;
}

} // namespace

ShapePainter::ShapePainter(ShapeBatch& batch, LabelAtlas& atlas, const Lens& lens,
                           const GlTexture& depths)
    : m_batch(batch), m_atlas(atlas), m_lens(lens),
      m_stretch(Vec2(lens.pixels()) / lens.view().size.render())
{
    const HalfSpace everything(0, 0, 0, 1);
    const Vec4 divisor = lens.perspective() ? Vec4(0, 0, 1, 0) : everything;
    const Vec2 reach = lens.centre() + ClipMargin;
    const auto riseOf = [&](const Vec3& pane) { return lens.toWorld(pane).y - lens.toWorld({}).y; };
    const double headroom = lens.view().section + DepthTolerance - lens.view().camera.eye.y;
    m_bounds = {divisor * reach.x + Vec4(1, 0, 0, 0),
                divisor * reach.x - Vec4(1, 0, 0, 0),
                divisor * reach.y + Vec4(0, 1, 0, 0),
                divisor * reach.y - Vec4(0, 1, 0, 0),
                lens.perspective() ? HalfSpace(0, 0, 1, -lens.nearPlane()) : everything,
                headroom == Infinity ? everything
                                     : HalfSpace(-riseOf({1, 0, 0}), -riseOf({0, 1, 0}),
                                                 -riseOf({0, 0, 1}), headroom)};
    m_batch.begin(lens, depths, atlas.texture());
}

ShapePainter::~ShapePainter()
{
    m_batch.flush();
}

std::span<const ShapePainter::HalfSpace> ShapePainter::bounds(const Pen& pen) const
{
    return std::span(m_bounds).first(m_bounds.size() - (pen.cut ? 0 : 1));
}

Vec3 ShapePainter::inPane(const Anchor& anchor) const
{
    if (!anchor.onScreen)
        return m_lens.toPane(anchor.point);
    return m_lens.paneAt(m_lens.view().size.toRender(LogicalPoint{anchor.point}).xy, 1);
}

Vec3 ShapePainter::onScreen(const Vec3& pane) const
{
    const Vec2 pixel = m_lens.pixelOf(pane);
    return {Vec2(pixel.x, 2 * m_lens.centre().y - pixel.y) * m_stretch,
            m_lens.perspective() ? 1 / pane.z : pane.z};
}

void ShapePainter::line(const Anchor& from, const Anchor& to, const Pen& pen)
{
    Vec3 start = inPane(from);
    Vec3 end = inPane(to);
    for (const HalfSpace& plane : bounds(pen))
        if (!clipLine(start, end, plane))
            return;
    stroke(onScreen(start), onScreen(end), pen);
}

void ShapePainter::stroke(Vec3 from, Vec3 to, const Pen& pen)
{
    const double width = m_lens.view().size.toRender(pen.size);
    const Vec2 run = to - from;
    const double length = glm::length(run);
    // A line along a row or a column is sharp only if it fills whole pixels.
    for (int axis = 0; axis < 2; ++axis)
        if (length > 2 && std::abs(run[axis]) < 1e-4) {
            const double half = std::round(width) / 2;
            from[axis] = to[axis] = std::round(from[axis] - half + 1e-3) + half;
        }

    const Vec2 along = (length > 1e-6 ? run / length : Vec2(1, 0)) * (width / 2 + 0.5);
    const Vec2 across(-along.y, along.x);
    ShapeVertex vertex = vertexWith(pen);
    vertex.ends = glm::vec4(from.x, from.y, to.x, to.y);
    vertex.depths = glm::vec2(from.z, to.z);
    vertex.radius = static_cast<float>(width / 2);
    std::array quad{vertex, vertex, vertex, vertex};
    quad[0].corner = Vec2(from) - along - across;
    quad[1].corner = Vec2(to) + along - across;
    quad[2].corner = Vec2(to) + along + across;
    quad[3].corner = Vec2(from) - along + across;
    m_batch.add(shaderFor(pen), quad);
}

void ShapePainter::triangle(const Anchor& a, const Anchor& b, const Anchor& c, const Pen& pen)
{
    std::vector corners{inPane(a), inPane(b), inPane(c)};
    for (const HalfSpace& plane : bounds(pen))
        corners = clippedPolygon(corners, plane);
    const auto vertexAt = [&](std::size_t corner) {
        const glm::vec3 point(onScreen(corners[corner]));
        ShapeVertex vertex = vertexWith({pen.colour, pen.size, pen.hidden});
        vertex.corner = point;
        vertex.ends = {point.x, point.y, point.x, point.y};
        vertex.depths = glm::vec2(point.z);
        vertex.radius = 1;
        return vertex;
    };
    for (std::size_t at = 2; at < corners.size(); ++at)
        m_batch.add(shaderFor(pen), {vertexAt(0), vertexAt(at - 1), vertexAt(at), vertexAt(at)});

    // Hairlines smooth the border. On a translucent polygon they would show its diagonals.
    if (pen.colour.a == 1 && pen.hidden == 1)
        for (std::size_t at = 0; at < corners.size(); ++at)
            stroke(onScreen(corners[at]), onScreen(corners[(at + 1) % corners.size()]),
                   {pen.colour, m_lens.view().size.toLogical(0.5)});
}

void ShapePainter::label(const Anchor& at, const Overlay::Label& label)
{
    const Vec3 pane = inPane(at);
    const auto holds = [&](const HalfSpace& plane) { return sideOf(plane, pane) >= 0; };
    if (!std::ranges::all_of(bounds({.cut = false}), holds))
        return;
    const double scale = m_lens.view().size.scale;
    auto place = m_atlas.placeOf(label, scale);
    if (!place) {
        m_batch.flush();
        m_atlas.clear();
        place = m_atlas.placeOf(label, scale);
    }
    const Vec2 size(place.value().size);
    const Vec2 flip(1, -1);
    const Vec2 topLeft =
        glm::round(Vec2(onScreen(pane)) + (label.offset * scale - label.pivot * size) * flip);
    const auto vertexAt = [&](double x, double y) {
        ShapeVertex vertex = vertexWith(Pen{glm::vec4(1)}.faded(label.opacity));
        vertex.corner = topLeft + Vec2(x, y) * size * flip;
        vertex.ends = glm::vec4(Vec2(place->corner) + Vec2(x, y) * size, 0, 0);
        return vertex;
    };
    m_batch.add(ShapeBatch::Shader::Label,
                {vertexAt(0, 0), vertexAt(0, 1), vertexAt(1, 1), vertexAt(1, 0)});
}

void ShapePainter::paint(const Overlay& overlay)
{
    for (const Overlay::Shape& shape : overlay.shapes()) {
        const auto& [a, b, c] = shape.corners;
        const Pen pen = penFor(shape, m_lens.view().xray);
        if (shape.kind == Overlay::Kind::Label)
            label(a, overlay.labels()[shape.label]);
        else if (shape.kind == Overlay::Kind::Triangle)
            triangle(a, b, c, pen);
        else
            line(a, b, pen);
    }
}

} // namespace bw
