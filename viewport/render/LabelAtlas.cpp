#include "viewport/render/LabelAtlas.h"

#include <QFontMetrics>
#include <QImage>
#include <QPainter>

namespace bw {
namespace {

constexpr int AtlasSize = 1024;

QColor paintOf(Ink ink, float opacity = 1)
{
    const glm::vec4 colour = colourOf(ink);
    return QColor::fromRgbF(colour.r, colour.g, colour.b, opacity);
}

QImage pictureOf(const Overlay::Label& label, double scale)
{
    QFont font;
    font.setPixelSize(qRound(12 * scale));
    font.setWeight(label.plate ? QFont::Normal : QFont::DemiBold);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    const QFontMetrics metrics(font);
    const QPoint padding = (label.plate ? QPoint(6, 3) : QPoint(1, 0)) * scale;
    const QString words =
        metrics.elidedText(label.text.left(AtlasSize), Qt::ElideRight, AtlasSize - 2 * padding.x());

    QImage image(std::clamp(metrics.horizontalAdvance(words) + 2 * padding.x(), 1, AtlasSize),
                 std::min(metrics.height() + 2 * padding.y(), AtlasSize),
                 QImage::Format_RGBA8888_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    if (label.plate) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(paintOf(Ink::Panel, 0.8F));
        painter.drawRoundedRect(image.rect(), 4 * scale, 4 * scale);
    }
    painter.setFont(font);
    painter.setPen(paintOf(label.ink));
    painter.drawText(padding + QPoint(0, metrics.ascent()), words);
    return image;
}

} // namespace

std::optional<LabelAtlas::Place> LabelAtlas::placeOf(const Overlay::Label& label, double scale)
{
    const auto key = std::tuple(label.text, paintOf(label.ink).rgb(), label.plate, scale);
    if (const auto found = m_places.find(key); found != m_places.end())
        return found->second;

    const QImage image = pictureOf(label, scale);
    auto place = reserve({image.width(), image.height()});
    if (!place)
        return std::nullopt;
    m_texture.resize(glm::ivec2(AtlasSize));
    m_texture.bind();
    gl().glTexSubImage2D(GL_TEXTURE_2D, 0, place->corner.x, place->corner.y, image.width(),
                         image.height(), GL_RGBA, GL_UNSIGNED_BYTE, image.constBits());
    m_places[key] = *place;
    return place;
}

std::optional<LabelAtlas::Place> LabelAtlas::reserve(glm::ivec2 size)
{
    if (m_next.x + size.x > AtlasSize)
        m_next = {0, m_rowEnd};
    if (m_next.y + size.y > AtlasSize)
        return std::nullopt;
    Place place{m_next, size};
    m_next.x += size.x;
    m_rowEnd = std::max(m_rowEnd, m_next.y + size.y);
    return place;
}

void LabelAtlas::clear()
{
    m_places.clear();
    m_next = {0, 0};
    m_rowEnd = 0;
}

} // namespace bw
