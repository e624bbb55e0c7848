#pragma once

#include "core/base/Result.h"
#include "core/math/Vectors.h"

#include <QByteArray>

#include <string_view>

namespace bw {

/// Reads lines of words. Lines end in LF, CRLF or CR, and a word that starts with # is a comment.
class TextScanner {
public:
    /// Stands for a line end that does not end the statement.
    static constexpr char SoftBreak = '\v';

    /// `contents` is UTF-8. Errors begin with `fileName`.
    TextScanner(QByteArray contents, QString fileName);

    /// Moves to the next line and returns its first word, skipping lines with none. Empty at the
    /// end of the text.
    std::string_view nextLine();

    /// Empty at the end of the line.
    std::string_view word()
    {
        while (m_at != m_lineEnd && isBlank(*m_at))
            ++m_at;
        const char* first = m_at;
        if (m_at != m_lineEnd && *m_at != '#')
            while (m_at != m_lineEnd && !isBlank(*m_at))
                ++m_at;
        return {first, m_at};
    }

    /// Makes `last`, which was just read, the next word again.
    void putBack(std::string_view last) { m_at -= last.size(); }
    /// What is left of the line, # and inner spaces included.
    QString rest();
    /// The next word as a finite number.
    Result<double> number();
    /// The next three words as a point within the world's limits.
    Result<Vec3> point();

    /// No line end follows this line, as when a file is cut short.
    bool inUnfinishedLine() const { return m_lineEnd == m_contents.cend(); }
    qsizetype offset() const { return m_at - m_contents.cbegin(); }
    double fraction() const;

    /// `cause`, after the file's name and the present line.
    Error error(const QString& cause) const { return errorAt(offset(), cause); }
    Error errorAt(qsizetype at, const QString& cause) const;
    Error cutShort() const;

private:
    static bool isBlank(char c) { return static_cast<unsigned char>(c) <= ' '; }
    Error notANumber(std::string_view word) const;

    QByteArray m_contents;
    QString m_fileName;
    const char* m_at;
    const char* m_lineEnd = nullptr;
};

/// A word from a file, cut to a length that suits a message.
[[nodiscard]] QString excerpt(std::string_view word);
/// Compares without regard to case.
[[nodiscard]] bool isKeyword(std::string_view word, std::string_view keyword);

} // namespace bw
