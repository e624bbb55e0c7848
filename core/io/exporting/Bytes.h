#pragma once

#include <QByteArray>

#include <array>
#include <bit>
#include <charconv>
#include <span>

namespace bw {

static_assert(std::endian::native == std::endian::little, "Binary models are little-endian.");

template <class T>
[[nodiscard]] QByteArrayView bytesOf(std::span<const T> items)
{
    return {reinterpret_cast<const char*>(items.data()),
            static_cast<qsizetype>(items.size_bytes())};
}

template <class... Values>
void appendRaw(QByteArray& bytes, const Values&... values)
{
    (bytes.append(bytesOf(std::span(&values, 1))), ...);
}

/// Each after a space, in the fewest digits that read back the same, whatever the locale.
template <class... Numbers>
void appendNumbers(QByteArray& bytes, Numbers... numbers)
{
    std::array<char, 40> digits{' '};
    // Adding zero makes -0 into 0.
    (bytes.append(digits.data(),
                  std::to_chars(&digits[1], &digits.back(), numbers + 0).ptr - digits.data()),
     ...);
}

} // namespace bw
