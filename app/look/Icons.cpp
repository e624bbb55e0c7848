#include "app/look/Icons.h"

#include "app/look/Theme.h"

#include <QFile>
#include <QHash>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace bw {
namespace {

/// The files are drawn in the dark theme's colours.
QByteArray inThemeColours(const QString& path)
{
    QFile file(path);
    file.open(QIODevice::ReadOnly);
    QByteArray drawing = file.readAll();
    // The program's own icon is the same everywhere.
    if (!theme::Glyph.isValid() || path.endsWith("blockwright.svg"))
        return drawing;
    return drawing.replace("#d5d9e0", theme::Glyph.name().toLatin1())
        .replace("#ffa23e", theme::Accent.name().toLatin1());
}

/// Qt's own engine tints an icon in a selected row, and barely dims a disabled one on dark grey.
class SvgIconEngine : public QIconEngine {
public:
    explicit SvgIconEngine(QString path) : m_path(std::move(path)) {}

    QIconEngine* clone() const override { return new SvgIconEngine(m_path); }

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
        QSvgRenderer(inThemeColours(m_path)).render(&painter);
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
    const QString path = ":/icons/" + name + ".svg";
    return known[name] = QFile::exists(path) ? QIcon(new SvgIconEngine(path)) : QIcon();
}

} // namespace bw
