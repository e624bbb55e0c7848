#pragma once

#include "core/base/Index.h"
#include "core/math/Vectors.h"

#include <QByteArray>
#include <QString>

#include <string_view>

namespace bw {

/// Writes lines of words, numbers and quoted names, for `RecordReader`.
class RecordWriter {
public:
    /// Starts a line. A `const char*` is a word, and a `QString` a name.
    template <class... Values>
    void line(std::string_view keyword, const Values&... values)
    {
        if (!m_bytes.isEmpty())
            m_bytes.append('\n');
        m_bytes.append(keyword.data(), std::ssize(keyword));
        (add(values), ...);
    }

    // Each adds to the line.
    void add(const char* word);
    void add(const QString& name);
    /// The fewest digits that read back as the same double.
    void add(double number);
    void add(float number);
    void add(Index number);
    void add(const Vec3& point);

    QByteArray finished() { return std::move(m_bytes.append('\n')); }

private:
    QByteArray m_bytes;
};

} // namespace bw
