#include "app/look/Icons.h"

#include "app/look/Theme.h"

#include <QFile>
#include <QHash>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>

namespace bw {
namespace {

/// The files are drawn in the dark theme's colours.
QImage inThemeColours(const QString& path)
{
    QImage image = QImage(path).convertToFormat(QImage::Format_ARGB32);
    // The program's own icon is the same everywhere.
    if (!theme::Glyph.isValid() || path.endsWith("blockwright.png"))
        return image;
    // Faint pixels have been rounded.
    const auto resembles = [](QRgb one, QRgb other) {
        return qAbs(qRed(one) - qRed(other)) + qAbs(qGreen(one) - qGreen(other)) +
                   qAbs(qBlue(one) - qBlue(other)) <
               48;
    };
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            for (const auto& [drawn, shown] : {std::pair(0xd5d9e0U, theme::Glyph.rgb()),
                                               std::pair(0xffa23eU, theme::Accent.rgb())})
                if (const QRgb pixel = image.pixel(x, y); resembles(pixel, drawn))
                    image.setPixel(x, y, (pixel & ~RGB_MASK) | (shown & RGB_MASK));
    return image;
}

/// Qt's own engine tints an icon in a selected row, and barely dims a disabled one on dark grey.
class ThemedIconEngine : public QIconEngine {
public:
    explicit ThemedIconEngine(QString path) : m_path(std::move(path)) {}

    QIconEngine* clone() const override { return new ThemedIconEngine(m_path); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override
    {
        const qreal scale = painter->device()->devicePixelRatio();
        painter->drawPixmap(area, pixmap(area.size() * scale, mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const int side = qMin(size.width(), size.height());
        const qreal opacity = mode == QIcon::Disabled ? 0.3 : 1;
        const QString key =
            m_path + QString(" %1 %2 ").arg(side).arg(opacity) + theme::Glyph.name();
        QPixmap picture;
        if (side > 0 && !QPixmapCache::find(key, &picture)) {
            picture = drawn(side, opacity);
            QPixmapCache::insert(key, picture);
        }
        return picture;
    }

private:
    QPixmap drawn(int side, qreal opacity) const
    {
        QPixmap picture(side, side);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        painter.setOpacity(opacity);
        painter.drawImage(0, 0,
                          inThemeColours(m_path).scaledToWidth(side, Qt::SmoothTransformation));
        painter.end();
        return picture;
    }

    QString m_path;
};

} // namespace

QIcon icon(const QString& name)
{
    static QHash<QString, QIcon> known;
    if (const auto found = known.constFind(name); found != known.constEnd())
        return *found;
    const QString path = ":/icons/" + name + ".png";
    return known[name] = QFile::exists(path) ? QIcon(new ThemedIconEngine(path)) : QIcon();
}

} // namespace bw
