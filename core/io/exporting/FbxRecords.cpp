#include "core/io/exporting/FbxRecords.h"

#include <QtEndian>

namespace bw {
namespace {

constexpr int FbxVersion = 7400;
constexpr qsizetype FbxEndMarkSize = 13;

} // namespace

FbxRecords::FbxRecords() : m_bytes("Kaydara FBX Binary  \0\x1a\0", 23)
{
    appendRaw(m_bytes, FbxVersion);
    open("FBXHeaderExtension");
    leaf("FBXHeaderVersion", 1003);
    leaf("FBXVersion", FbxVersion);
    leaf("EncryptionType", 0);
    leaf("Creator", "Blockwright");
    close();
    // Autodesk's reader checks the id and the footer against the time, so the three are one fixed
    // set. That also keeps the bytes the same from one export to the next.
    const qsizetype type = m_bytes.size() + FbxEndMarkSize + qsizetype{sizeof "FileId" - 1};
    leaf("FileId", QByteArray::fromHex("28b32aebb624ccc2bfc8b02aa92bfcf1"));
    m_bytes[type] = 'R';
    leaf("CreationTime", "1970-01-01 10:00:00:000");
    leaf("Creator", "Blockwright");
}

void FbxRecords::close()
{
    m_bytes.append(FbxEndMarkSize, '\0');
    end();
}

QByteArray FbxRecords::finished()
{
    m_bytes.append(FbxEndMarkSize, '\0');
    m_bytes.append(QByteArray::fromHex("fabcab09d0c8d466b176fb831cf7267e")).append(4, '\0');
    m_bytes.append(16 - m_bytes.size() % 16, '\0');
    appendRaw(m_bytes, FbxVersion);
    return m_bytes.append(120, '\0').append(
        QByteArray::fromHex("f85a8c6adef5d97eece90ce3758f290b"));
}

void FbxRecords::put(const QByteArray& words)
{
    appendRaw(m_bytes, 'S', static_cast<quint32>(words.size()));
    m_bytes.append(words);
}

void FbxRecords::patch(qsizetype at, qsizetype value)
{
    qToLittleEndian(static_cast<quint32>(value), m_bytes.data() + at);
}

void FbxRecords::end()
{
    patch(m_open.back(), m_bytes.size());
    m_open.pop_back();
}

} // namespace bw
