#include "app/window/StatusLine.h"

#include "app/look/Icons.h"
#include "app/look/Theme.h"
#include "core/commands/targets/MeshTargets.h"
#include "core/select/Similar.h"
#include "viewport/input/UserKeymap.h"
#include "viewport/tools/Tools.h"

#include <QPainter>

namespace bw {
namespace {

constexpr int Margin = 8;
constexpr int KeyGap = 3;

QString countOf(const SceneIndex& index, const Selection& selection)
{
    const std::size_t count = countOfWholes(index, selection);
    if (count == 0)
        return {};
    constexpr std::array One{QT_TR_NOOP("1 vertex selected"), QT_TR_NOOP("1 edge selected"),
                             QT_TR_NOOP("1 face selected"), QT_TR_NOOP("1 entity selected")};
    constexpr std::array Many{QT_TR_NOOP("%1 vertices selected"), QT_TR_NOOP("%1 edges selected"),
                              QT_TR_NOOP("%1 faces selected"), QT_TR_NOOP("%1 entities selected")};
    const auto kind = static_cast<std::size_t>(selection.kind());
    return count == 1 ? text(One[kind]) : text(Many[kind], QLocale().toString(qulonglong{count}));
}

bool sameWords(const StatusText& one, const StatusText& other)
{
    const auto same = [](const auto& a, const auto& b) {
        return a.keys == b.keys && a.effect == b.effect;
    };
    return one.subject == other.subject && one.place == other.place &&
           std::ranges::equal(one.controls, other.controls, same);
}

/// A picture for a mouse button; null for a key, which is drawn as a cap with its name on it.
QIcon pictureOf(const QString& key)
{
    return key.startsWith("Mouse") ? icon("mouse-" + key.mid(5).toLower()) : QIcon();
}

/// "Ctrl++" is Ctrl and the plus key.
QStringList keysIn(const QString& chord)
{
    QStringList keys = chord.split('+', Qt::SkipEmptyParts);
    if (chord.endsWith('+'))
        keys.append("+");
    return keys;
}

int widthOfKey(const QFontMetrics& metrics, const QString& key)
{
    return pictureOf(key).isNull() ? metrics.horizontalAdvance(key) + Margin : metrics.height();
}

void paintKey(QPainter& painter, const QRect& cap, const QString& key)
{
    if (const QIcon picture = pictureOf(key); !picture.isNull()) {
        const int side = cap.width();
        picture.paint(&painter, {cap.left(), cap.top() + (cap.height() - side) / 2, side, side});
        return;
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::Raised);
    painter.drawRoundedRect(cap, 3, 3);
    painter.setPen(theme::Text);
    painter.drawText(cap, Qt::AlignCenter, key);
}

} // namespace

StatusLine::StatusLine(Editor& editor) : m_editor(editor)
{
    setAccessibleName(text("Status"));
    m_expiry.setSingleShot(true);
    connect(&m_expiry, &QTimer::timeout, this, [this] { say({}); });
    m_connections = {editor.changed.connect([this] { m_refresh.request(); }),
                     editor.keys().changed.connect([this] { m_refresh.request(); }),
                     editor.document().performed.connect([this](const auto&, bool) {
                         // What went wrong before is no longer news.
                         if (m_message.problem)
                             say({});
                     }),
                     editor.said.connect([this](const Message& message) { say(message); })};
    m_refresh.request();
}

QSize StatusLine::sizeHint() const
{
    return {0, fontMetrics().height() + Margin};
}

void StatusLine::refresh()
{
    const Selection& selection = m_editor.document().selection();
    if (std::exchange(m_counted, selection.stamp()) != selection.stamp()) {
        m_selected = countOf(m_editor.document().index(), selection);
        update();
    }
    refreshCaution();
    StatusText status = statusOf(m_editor);
    if (!sameWords(status, m_status)) {
        m_status = std::move(status);
        update();
    }
}

void StatusLine::refreshCaution()
{
    const Document& document = m_editor.document();
    // A gesture shows its own warning of what it freezes.
    const bool busy = m_editor.tools().gesture() != nullptr || document.previewing();
    const std::pair about = busy
                                ? std::pair(Stamp::None, Stamp::None)
                                : std::pair(document.scene().stamp(), document.selection().stamp());
    if (std::exchange(m_cautioned, about) == about)
        return;
    const QString now = busy ? QString() : freezeNotice(document.scene(), document.selection());
    if (std::exchange(m_caution, now) != now)
        update();
}

void StatusLine::say(const Message& message)
{
    constexpr int MillisecondsToNotice = 2500;
    constexpr int MillisecondsALetter = 50;
    constexpr qsizetype LongestRead = 300;
    m_message = {message.text.simplified(), message.problem};
    setToolTip(plainToolTip(message.text));
    setAccessibleDescription(message.text);
    const auto letters = static_cast<int>(qMin(message.text.size(), LongestRead));
    if (letters > 0)
        m_expiry.start(MillisecondsToNotice + MillisecondsALetter * letters);
    update();
}

void StatusLine::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QFontMetrics metrics = fontMetrics();
    QRect area = rect().adjusted(Margin, 2, -Margin, -2);

    painter.setPen(theme::Accent);
    painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter, m_selected);
    area.setRight(area.right() - metrics.horizontalAdvance(m_selected) - 2 * Margin);

    // In a narrow window, what the buttons do matters more.
    if (const int placeWidth =
            qMax(metrics.horizontalAdvance("X -00.000 m   Y 0.000 m   Z -00.000 m"),
                 metrics.horizontalAdvance(m_status.place) + 1);
        area.width() > 3 * placeWidth && (message().isEmpty() || area.width() > 8 * placeWidth)) {
        area.setRight(area.right() - placeWidth);
        paintWords(painter, {area.topRight(), QSize(placeWidth, area.height())}, m_status.place,
                   theme::Muted);
    }

    // Wide enough for most names, so that what follows stands still as the hover changes.
    const int subjectWidth = qMin(area.width() / 2, qMax(30 * metrics.averageCharWidth(),
                                                         metrics.horizontalAdvance(subject()) + 1));
    paintWords(painter, {area.topLeft(), QSize(subjectWidth, area.height())}, subject(),
               theme::Text);
    area.setLeft(area.left() + subjectWidth + 2 * Margin);

    if (!message().isEmpty())
        return paintWords(painter, area, message(), m_message.problem ? theme::Error : theme::Text);
    if (!m_caution.isEmpty()) {
        paintWords(painter, area, m_caution, theme::Accent);
        area.setLeft(area.left() + metrics.horizontalAdvance(m_caution) + 2 * Margin);
    }
    paintControls(painter, area);
}

void StatusLine::paintWords(QPainter& painter, const QRect& area, const QString& words,
                            const QColor& colour) const
{
    painter.setPen(colour);
    painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(words, Qt::ElideRight, area.width()));
}

void StatusLine::paintControls(QPainter& painter, QRect area) const
{
    const QFontMetrics metrics = fontMetrics();
    for (const StatusText::Control& control : m_status.controls) {
        const QStringList keys = keysIn(control.keys);
        const int effectWidth = metrics.horizontalAdvance(control.effect) + KeyGap;
        int needed = effectWidth;
        for (const QString& key : keys)
            needed += widthOfKey(metrics, key) + KeyGap;
        if (needed > area.width())
            return;
        for (const QString& key : keys) {
            const int width = widthOfKey(metrics, key);
            paintKey(painter, {area.topLeft(), QSize(width, area.height())}, key);
            area.setLeft(area.left() + width + KeyGap);
        }
        paintWords(painter, area, control.effect, theme::Muted);
        area.setLeft(area.left() + effectWidth + 3 * Margin / 2);
    }
}

} // namespace bw
