#include "core/io/native/RecordWriter.h"

#include <array>
#include <charconv>

namespace bw {
namespace {

template <class... Number>
void appendNumber(QByteArray& bytes, Number... number)
{
    std::array<char, 64> digits;
    digits[0] = ' ';
    const char* end = std::to_chars(&digits[1], digits.data() + digits.size(), number...).ptr;
    bytes.append(digits.data(), end - digits.data());
}

/// What would end a line, not show, or not survive as UTF-8.
bool needsCode(const QString& name, qsizetype at)
{
    const QChar character = name[at];
    if (character.isHighSurrogate())
        return at + 1 == name.size() || !name[at + 1].isLowSurrogate();
    if (character.isLowSurrogate())
        return at == 0 || !name[at - 1].isHighSurrogate();
    const char16_t code = character.unicode();
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x2028 || code == 0x2029 ||
           code == 0xFEFF || code >= 0xFFFE;
}

} // namespace

void RecordWriter::add(const char* word)
{
    m_bytes.append(' ').append(word);
}

void RecordWriter::add(const QString& name)
{
    QString quoted = " \"";
    for (qsizetype at = 0; at < name.size(); ++at) {
        if (name[at] == '"' || name[at] == '\\')
            quoted += '\\';
        if (needsCode(name, at))
            quoted += "\\u" + QString::number(name[at].unicode(), 16).rightJustified(4, '0');
        else
            quoted += name[at];
    }
    m_bytes.append(quoted.toUtf8()).append('"');
}

void RecordWriter::add(double number)
{
    const bool ordinary = std::abs(number) >= 1e-7 && std::abs(number) < 1e15;
    if (ordinary)
        appendNumber(m_bytes, number, std::chars_format::fixed);
    else
        appendNumber(m_bytes, number);
}

void RecordWriter::add(float number)
{
    appendNumber(m_bytes, number);
}

void RecordWriter::add(Index number)
{
    appendNumber(m_bytes, number);
}

void RecordWriter::add(const Vec3& point)
{
    for (int axis = 0; axis < 3; ++axis)
        add(point[axis]);
}

} // namespace bw
