#include "core/io/model/TextScanner.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cstring>

namespace bw {
namespace {

QByteArray withLineFeeds(QByteArray contents)
{
    for (auto at = contents.indexOf('\r'); at >= 0; at = contents.indexOf('\r', at + 1))
        if (at + 1 == contents.size() || contents.at(at + 1) != '\n')
            contents[at] = '\n';
    return contents;
}

} // namespace

TextScanner::TextScanner(QByteArray contents, QString fileName)
    : m_contents(withLineFeeds(std::move(contents))), m_fileName(std::move(fileName)),
      m_at(m_contents.cbegin())
{}

std::string_view TextScanner::nextLine()
{
    const char* end = m_contents.cend();
    while (m_lineEnd != end) {
        m_at = m_lineEnd == nullptr ? m_at : m_lineEnd + 1;
        const void* feed = std::memchr(m_at, '\n', end - m_at);
        m_lineEnd = feed != nullptr ? static_cast<const char*>(feed) : end;
        if (const auto first = word(); !first.empty())
            return first;
    }
    return {};
}

QString TextScanner::rest()
{
    const char* first = std::exchange(m_at, m_lineEnd);
    return QString::fromUtf8(first, m_lineEnd - first).trimmed();
}

Result<double> TextScanner::number()
{
    const auto digits = word();
    const char* end = digits.data() + digits.size();
    double value = 0;
    const auto parsed =
        fast_float::from_chars(digits.data() + (digits.starts_with('+') ? 1 : 0), end, value);
    if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(value))
        return notANumber(digits);
    return value;
}

Result<Vec3> TextScanner::point()
{
    Vec3 result;
    for (int axis = 0; axis < 3; ++axis) {
        const auto value = number();
        if (!value)
            return value.error();
        result[axis] = *value;
    }
    if (!withinLimits(result))
        return error(text("a coordinate is beyond the limit of %1 m. Scale the model down or move "
                          "it to the origin.",
                          MaxCoordinate));
    return result;
}

Error TextScanner::notANumber(std::string_view word) const
{
    const QString shown = excerpt(word);
    if (shown.contains(','))
        return error(text("\"%1\" holds a comma. Write numbers with a decimal point, not a decimal "
                          "comma, and with spaces between them.",
                          shown));
    if (shown.contains("nan", Qt::CaseInsensitive) || shown.contains("inf", Qt::CaseInsensitive))
        return error(text("\"%1\" is not a finite number (NaN or infinity). Repair the model and "
                          "export it again.",
                          shown));
    if (inUnfinishedLine() && m_at == m_lineEnd)
        return cutShort();
    if (word.empty())
        return error(text("a number is missing. Export it again."));
    return error(text("\"%1\" is not a number. Export it again.", shown));
}

double TextScanner::fraction() const
{
    return static_cast<double>(offset()) / static_cast<double>(m_contents.size());
}

Error TextScanner::errorAt(qsizetype at, const QString& cause) const
{
    const auto breaks = std::count_if(m_contents.cbegin(), m_contents.cbegin() + at,
                                      [](char c) { return c == '\n' || c == SoftBreak; });
    return failure("%1, line %2: %3", m_fileName, breaks + 1, cause);
}

Error TextScanner::cutShort() const
{
    return error(text("the file is truncated: it ends too early. Copy or export it again."));
}

QString excerpt(std::string_view word)
{
    constexpr std::size_t Longest = 40;
    return QString::fromUtf8(word.data(), static_cast<qsizetype>(std::min(word.size(), Longest)));
}

bool isKeyword(std::string_view word, std::string_view keyword)
{
    return word.size() == keyword.size() &&
           qstrnicmp(word.data(), keyword.data(), word.size()) == 0;
}

} // namespace bw
