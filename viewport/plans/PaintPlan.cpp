#include "viewport/plans/PaintPlan.h"

#include "core/base/Text.h"
#include "core/base/TypedValue.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <optional>
#include <vector>

namespace bw {
namespace {

// They differ in lightness too, for a printer without colour.
constexpr QRgb WallInk = 0x23262b;
constexpr QRgb EdgeInk = 0x7a7f88;
constexpr QRgb RulerInk = 0x1f5fb0;
constexpr QRgb RouteInk = 0xd9480f;
constexpr QRgb SignInk = 0x1b7a4b;
constexpr QRgb NoteInk = 0x8a5a00;

std::optional<QColor> colourOfRole(Role role)
{
    if (role == Role::Water)
        return QColor(0xbcdcf5);
    if (role == Role::Hazard)
        return QColor(0xf6c4b8);
    return std::nullopt;
}

QPen planPen(const QColor& ink, double width, Qt::PenStyle style = Qt::SolidLine)
{
    return {ink, width, style, Qt::FlatCap, Qt::RoundJoin};
}

/// Without what XML cannot hold, in lines of a readable length.
QStringList linesOfWords(const QString& words)
{
    constexpr qsizetype LineLength = 34;
    QString rest = words.simplified();
    rest.removeIf([](QChar one) {
        return one.category() == QChar::Other_Control || one.unicode() >= 0xFFFE;
    });
    QStringList lines;
    while (rest.size() > LineLength) {
        qsizetype cut = rest.lastIndexOf(' ', LineLength);
        if (cut <= 0)
            cut = LineLength + (rest[LineLength].isLowSurrogate() ? 1 : 0);
        lines << rest.left(cut);
        rest = rest.mid(cut).trimmed();
    }
    return lines << rest;
}

class PlanPainter {
public:
    PlanPainter(QPainter& painter, const Storey& storey, const PlanSheet& sheet,
                const PlanCaption& caption)
        : m_painter(painter), m_storey(storey), m_sheet(sheet), m_caption(caption)
    {}

    void run()
    {
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.fillRect(QRect({}, m_sheet.size()), Qt::white);
        for (const Storey::Surface& surface : m_storey.surfaces)
            drawSurface(surface);
        for (const Storey::Wall& wall : m_storey.walls)
            drawWall(wall);
        for (const PlanPath& railing : m_storey.railings)
            drawRailing(polygonOf(railing));
        for (const PlanPath& climb : m_storey.climbs)
            drawClimb(polygonOf(climb));
        drawRoute();
        for (const Storey::Room& room : m_storey.rooms)
            m_labels.push_back({m_sheet.pointOf(room.at), room.name, WallInk, 14, true});
        for (const std::vector<Vec3>& ruler : m_storey.rulers)
            for (std::size_t at = 1; at < ruler.size(); ++at)
                drawDimension(ruler[at - 1], ruler[at]);
        for (const Storey::Sign& sign : m_storey.signs)
            drawSign(sign);
        for (const Label& label : m_labels)
            drawLabel(label);
        drawFooter();
    }

private:
    struct Label {
        QPointF at;
        QString words;
        QRgb ink = WallInk;
        int size = 12;
        /// On its point if there is room, and else beside it.
        bool centred = false;
    };

    QPolygonF polygonOf(const PlanPath& path) const
    {
        QPolygonF polygon;
        for (const Vec2& point : path)
            polygon << m_sheet.pointOf(point);
        return polygon;
    }

    void useFont(int size, bool bold = false)
    {
        QFont font("sans-serif");
        font.setStyleHint(QFont::SansSerif);
        font.setHintingPreference(QFont::PreferNoHinting);
        font.setPixelSize(size);
        font.setBold(bold);
        m_painter.setFont(font);
    }

    /// What is higher is darker, and what lies below the floor is bluer.
    void drawSurface(const Storey::Surface& surface)
    {
        const double above = surface.height - (m_storey.height - 1.2);
        const Vec3 floor(0.96, 0.95, 0.93);
        const Vec3 near =
            glm::mix(floor, above > 0 ? Vec3(0.78, 0.77, 0.75) : Vec3(0.8, 0.85, 0.91),
                     glm::min(std::abs(above) / 2, 1.0));
        const glm::vec3 shade =
            glm::mix(near, Vec3(0.55, 0.63, 0.76), glm::clamp((-above - 2) / 6, 0.0, 1.0));
        const QColor colour =
            colourOfRole(surface.role).value_or(QColor::fromRgbF(shade.r, shade.g, shade.b));
        // An edge of its own colour closes the hairline between neighbours.
        m_painter.setPen(planPen(colour, 0.6));
        m_painter.setBrush(colour);
        m_painter.drawPolygon(polygonOf(surface.outline));
        QPainterPath edges;
        for (const auto& [from, to] : surface.edges) {
            edges.moveTo(m_sheet.pointOf(from));
            edges.lineTo(m_sheet.pointOf(to));
        }
        if (!edges.isEmpty())
            m_painter.strokePath(edges, planPen(EdgeInk, 0.8));
    }

    void drawWall(const Storey::Wall& wall)
    {
        QPainterPath solid;
        solid.setFillRule(Qt::WindingFill);
        for (const PlanPath& loop : wall.slice.loops) {
            solid.addPolygon(polygonOf(loop));
            solid.closeSubpath();
        }
        const QColor colour =
            colourOfRole(wall.role).value_or(wall.role == Role::Solid ? WallInk : EdgeInk);
        m_painter.setPen(planPen(colour, 0.6));
        m_painter.setBrush(colour);
        m_painter.drawPath(solid);
        m_walls.push_back(solid);
        m_painter.setPen(planPen(colour, 2));
        for (const PlanPath& line : wall.slice.lines)
            m_painter.drawPolyline(polygonOf(line));
    }

    /// A line with dots for posts, as wide at any scale.
    void drawRailing(const QPolygonF& line)
    {
        m_painter.setPen(planPen(WallInk, 1.2));
        m_painter.drawPolyline(line);
        QPen posts = planPen(WallInk, 3.2);
        posts.setDashPattern({1, 3});
        m_painter.setPen(posts);
        m_painter.drawPolyline(line);
    }

    void drawArrow(const QPolygonF& path, const QPen& pen)
    {
        m_painter.setPen(pen);
        m_painter.drawPolyline(path);
        const auto before = std::find_if(
            path.rbegin(), path.rend(), [&](const QPointF& point) { return point != path.back(); });
        if (before == path.rend())
            return;
        QLineF barb(path.back(), *before);
        barb.setLength(6 + 2 * pen.widthF());
        QPolygonF head{path.back()};
        for (const double turn : {25, -50}) {
            barb.setAngle(barb.angle() + turn);
            head << barb.p2();
        }
        m_painter.setPen(planPen(pen.color(), pen.widthF()));
        m_painter.setBrush(pen.color());
        m_painter.drawPolygon(head);
    }

    void drawDot(const QPointF& at, const QColor& ink, double radius)
    {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(ink);
        m_painter.drawEllipse(at, radius, radius);
        m_taken.emplace_back(at - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
    }

    void drawClimb(const QPolygonF& path)
    {
        if (path.size() < 2)
            return;
        drawArrow(path, planPen(WallInk, 1));
        drawDot(path.front(), WallInk, 2.5);
        m_labels.push_back({path.front(), text("Up"), WallInk, 10});
    }

    void drawRoute()
    {
        const std::vector<Vec3>& route = m_storey.route;
        QPolygonF path;
        for (std::size_t at = 0; at < route.size(); ++at) {
            const auto here = [&](std::size_t point) {
                return point < route.size() && m_storey.holds(route[point].y);
            };
            // It goes on for one leg beyond the storey, to show where it leaves.
            if (here(at - 1) || here(at) || here(at + 1))
                path << m_sheet.pointOf(planPointOf(route[at]));
            if (path.size() < 2 || here(at + 1) || (here(at) && at + 1 < route.size()))
                continue;
            drawArrow(path, planPen(RouteInk, 2, Qt::DashLine));
            drawDot(path.front(), RouteInk, 4);
            m_labels.push_back({path.back(), m_storey.routeWords, RouteInk});
            path.clear();
        }
    }

    void drawDimension(const Vec3& from, const Vec3& to)
    {
        const QLineF line(m_sheet.pointOf(planPointOf(from)), m_sheet.pointOf(planPointOf(to)));
        m_painter.setPen(planPen(RulerInk, 1));
        m_painter.drawLine(line);
        const QLineF tick = QLineF::fromPolar(5, line.angle() + 45);
        m_painter.setPen(planPen(RulerInk, 1.6));
        for (const QPointF& end : {line.p1(), line.p2()})
            m_painter.drawLine(end - tick.p2(), end + tick.p2());
        m_labels.push_back(
            {line.center(), lengthWords(glm::distance(from, to)), RulerInk, 12, true});
    }

    void drawSign(const Storey::Sign& sign)
    {
        const QRgb ink = sign.kind == MarkerKind::Note ? NoteInk : SignInk;
        const QPointF at = m_sheet.pointOf(sign.at);
        if (!sign.outline.empty()) {
            m_painter.setPen(planPen(ink, 1.2, Qt::DashLine));
            m_painter.setBrush(Qt::NoBrush);
            m_painter.drawPolygon(polygonOf(sign.outline));
        } else {
            drawDot(at, ink, sign.kind == MarkerKind::Start ? 6 : 4);
        }
        if (sign.facing != Vec2(0)) {
            const QPolygonF arrow{at, at + 26 * QPointF(sign.facing.x, sign.facing.y)};
            drawArrow(arrow, planPen(ink, 1.6));
            m_taken.push_back(arrow.boundingRect().adjusted(-3, -3, 3, 3));
        }
        m_labels.push_back({at, sign.words, ink, 12, !sign.outline.empty()});
    }

    /// The first of some places round its point that is on the sheet and clear of other labels.
    QRectF roomFor(const Label& label, const QSizeF& size) const
    {
        const QRectF paper({}, QSizeF(m_sheet.size()));
        const QPointF aside(size.width() / 2 + 8, size.height() / 2 + 8);
        std::vector<QPointF> offsets{{aside.x(), 0},  {-aside.x(), 0},      {0, aside.y()},
                                     {0, -aside.y()}, {0, 2.5 * aside.y()}, {0, -2.5 * aside.y()}};
        if (label.centred)
            offsets = {
                {}, {0, aside.y()}, {0, -aside.y()}, {0, 2 * aside.y()}, {0, -2 * aside.y()}};
        QRectF room({}, size);
        const auto meets = [&](const auto& other) { return other.intersects(room); };
        // On a wall, it would look like a door.
        for (const bool clearOfWalls : {true, false}) {
            for (const QPointF& offset : offsets) {
                room.moveCenter(label.at + offset);
                if (paper.contains(room) && std::ranges::none_of(m_taken, meets) &&
                    (!clearOfWalls || std::ranges::none_of(m_walls, meets)))
                    return room;
            }
        }
        room.moveCenter(label.at + offsets.front());
        room.moveTo(qMax(0.0, qMin(room.left(), paper.right() - size.width())),
                    qMax(0.0, qMin(room.top(), paper.bottom() - size.height())));
        return room;
    }

    void drawLabel(const Label& label)
    {
        constexpr double Padding = 2;
        useFont(label.size, label.size > 12);
        const QFontMetricsF metrics(m_painter.font());
        const QStringList lines = linesOfWords(label.words);
        double width = 0;
        for (const QString& line : lines)
            width = qMax(width, metrics.horizontalAdvance(line));
        const QRectF room = roomFor(
            label, {width + 2 * Padding, metrics.height() * static_cast<double>(lines.size())});
        m_taken.push_back(room);
        m_painter.fillRect(room, QColor(255, 255, 255, 215));
        m_painter.setPen(QColor(label.ink));
        QPointF start = room.topLeft() + QPointF(Padding, metrics.ascent());
        for (const QString& line : lines) {
            m_painter.drawText(start, line);
            start.ry() += metrics.height();
        }
    }

    QString lengthWords(double metres) const
    {
        return formatLength(std::round(metres * 1000) / 1000, m_caption.units);
    }

    void drawFooter()
    {
        constexpr double LongestBar = 240;
        constexpr int Blocks = 5;
        const double base = m_sheet.size().height() - 34;
        const bool inFeet =
            m_caption.units == LengthUnit::Feet || m_caption.units == LengthUnit::Inches;
        const double unit = inFeet ? 0.3048 : 1;
        const double length = unit * roundNumberBelow(LongestBar / m_sheet.dotsInMetre() / unit);
        const double block = length * m_sheet.dotsInMetre() / Blocks;
        m_painter.setPen(planPen(WallInk, 1));
        for (int at = 0; at < Blocks; ++at) {
            m_painter.setBrush(at % 2 == 0 ? QColor(WallInk) : QColor(Qt::white));
            m_painter.drawRect(QRectF(PlanSheet::Margin + at * block, base - 6, block, 6));
        }
        const auto writeUpTo = [&](double right, double y, const QString& words) {
            const double width = QFontMetricsF(m_painter.font()).horizontalAdvance(words);
            m_painter.drawText(QPointF(right - width, y), words);
        };
        useFont(11);
        m_painter.drawText(QPointF(PlanSheet::Margin, base + 14), "0");
        writeUpTo(PlanSheet::Margin + Blocks * block, base + 14,
                  formatLength(length, m_caption.units));
        const double right = m_sheet.size().width() - PlanSheet::Margin;
        writeUpTo(right, base + 14,
                  text("Cut at %1, scale 1:%2", lengthWords(m_storey.height),
                       formatNumber(m_sheet.scale())));
        useFont(14, true);
        writeUpTo(right, base - 2, linesOfWords(m_caption.title).front());
    }

    QPainter& m_painter;
    const Storey& m_storey;
    const PlanSheet& m_sheet;
    const PlanCaption& m_caption;
    /// Drawn last, over all lines.
    std::vector<Label> m_labels;
    std::vector<QPainterPath> m_walls;
    std::vector<QRectF> m_taken;
};

} // namespace

void paintPlan(QPainter& painter, const Storey& storey, const PlanSheet& sheet,
               const PlanCaption& caption)
{
    PlanPainter(painter, storey, sheet, caption).run();
}

} // namespace bw
