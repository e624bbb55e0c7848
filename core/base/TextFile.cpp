#include "core/base/TextFile.h"

#include <QFile>
#include <QFileInfo>
#include <QStringDecoder>

namespace bw {

std::optional<QStringConverter::Encoding> wideEncodingOf(const QByteArray& bytes)
{
    const auto marked = QStringConverter::encodingForData(bytes);
    if (marked)
        return marked == QStringConverter::Utf8 ? std::nullopt : marked;
    // With no mark, UTF-16 shows in the zero half of its first ASCII characters.
    const auto zeroHalves = [&](qsizetype half) {
        const auto ascii = [&](qsizetype at) {
            return bytes[at + half] == 0 && bytes[at + 1 - half] != 0;
        };
        return bytes.size() >= 2 && ascii(0) && (bytes.size() < 4 || ascii(2));
    };
    if (zeroHalves(0))
        return QStringConverter::Utf16BE;
    if (zeroHalves(1))
        return QStringConverter::Utf16LE;
    return std::nullopt;
}

Status checkReadable(const QString& path, qint64 maxBytes)
{
    constexpr double Megabyte = 1 << 20;
    const QFileInfo file(path);
    if (path.isEmpty())
        return failure("No file was named. Give the path of a file.");
    if (!file.exists())
        return failure("%1 does not exist. Check the name and the folder.", path);
    if (file.isDir())
        return failure("%1 is a folder. Choose a file inside it.", path);
    if (!file.isFile())
        return failure("%1 is a device or a pipe. Choose a plain file.", path);
    if (!file.isReadable())
        return failure("%1 cannot be read: permission denied. Check who may read it.", path);
    if (file.size() == 0)
        return failure("%1 is empty. Save or export it again.", path);
    if (file.size() > maxBytes)
        return failure("%1 is too large: the limit is %2 MB. Split it into smaller files.", path,
                       static_cast<double>(maxBytes) / Megabyte);
    return {};
}

Result<QByteArray> readFile(const QString& path, qint64 maxBytes)
{
    if (const Status readable = checkReadable(path, maxBytes); !readable)
        return readable.error();
    QFile file(path);
    QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.read(file.size()) : QByteArray();
    if (file.error() != QFile::NoError)
        return failure("%1 cannot be read: %2.", path, file.errorString());
    return bytes;
}

QByteArray decodedText(QByteArray bytes)
{
    if (const auto wide = wideEncodingOf(bytes))
        return QString(QStringDecoder(*wide).decode(bytes)).toUtf8();
    const QByteArrayView mark("\xEF\xBB\xBF");
    if (bytes.startsWith(mark))
        bytes.remove(0, mark.size());
    else if (!bytes.isValidUtf8())
        return QString::fromLatin1(bytes).toUtf8();
    return bytes;
}

Result<QByteArray> readTextFile(const QString& path, qint64 maxBytes)
{
    auto bytes = readFile(path, maxBytes);
    if (!bytes)
        return bytes;
    return decodedText(std::move(*bytes));
}

} // namespace bw
