#pragma once

#include "core/io/exporting/Bytes.h"

#include <QString>

#include <vector>

namespace bw {

/// Writes the nested records of a binary FBX 7.4 file.
class FbxRecords {
public:
    FbxRecords();

    /// Starts a record with these properties. Its children follow, up to `close`.
    template <class... Values>
    void open(QByteArrayView name, const Values&... values)
    {
        const qsizetype start = m_bytes.size();
        appendRaw(m_bytes, quint32{0}, quint32{sizeof...(values)}, quint32{0},
                  static_cast<quint8>(name.size()));
        const qsizetype first = m_bytes.append(name).size();
        (put(values), ...);
        patch(start + 8, m_bytes.size() - first);
        m_open.push_back(start);
    }

    void close();

    template <class... Values>
    void leaf(QByteArrayView name, const Values&... values)
    {
        open(name, values...);
        end();
    }

    QByteArray finished();

private:
    void put(int value) { appendRaw(m_bytes, 'I', value); }
    void put(qint64 value) { appendRaw(m_bytes, 'L', value); }
    void put(double value) { appendRaw(m_bytes, 'D', value); }
    void put(const char* words) { put(QByteArray(words)); }
    void put(const QByteArray& words);

    template <class T>
    void put(const std::vector<T>& items)
    {
        const QByteArrayView bytes = bytesOf<T>(items);
        appendRaw(m_bytes, std::is_same_v<T, int> ? 'i' : 'd', static_cast<quint32>(items.size()),
                  quint32{0}, static_cast<quint32>(bytes.size()));
        m_bytes.append(bytes);
    }

    void patch(qsizetype at, qsizetype value);
    void end();

    QByteArray m_bytes;
    std::vector<qsizetype> m_open;
};

} // namespace bw
