#pragma once

#include "core/base/Result.h"

#include <QByteArray>
#include <QStringConverter>

namespace bw {

inline constexpr qint64 MaxFileBytes = qint64{2} << 30;

/// Fails when `path` is missing, no plain file, unreadable, empty or larger than `maxBytes`.
Status checkReadable(const QString& path, qint64 maxBytes = MaxFileBytes);

/// The bytes of a file that passes `checkReadable`.
Result<QByteArray> readFile(const QString& path, qint64 maxBytes = MaxFileBytes);

/// The encoding of text that starts with these bytes, if it is UTF-16 or UTF-32. Two are enough.
[[nodiscard]] std::optional<QStringConverter::Encoding> wideEncodingOf(const QByteArray& bytes);

/// Text as editors save it, as UTF-8 with no byte order mark. It takes UTF-8, UTF-16 in either
/// byte order, and Latin-1 when the bytes are none of those. Line ends stay as they are.
[[nodiscard]] QByteArray decodedText(QByteArray bytes);

/// `readFile` and then `decodedText`.
Result<QByteArray> readTextFile(const QString& path, qint64 maxBytes = MaxFileBytes);

} // namespace bw
