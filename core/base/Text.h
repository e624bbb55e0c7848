#pragma once

#include <QString>

#include <concepts>

namespace bw {
namespace detail {

[[nodiscard]] QString translated(const char* source);

[[nodiscard]] inline QString asText(const QString& value)
{
    return value;
}

[[nodiscard]] inline QString asText(double value)
{
    return QString::number(value, 'g', 10);
}

[[nodiscard]] QString asText(std::integral auto value)
{
    return QString::number(value);
}

} // namespace detail

/// Words for people: translates `source` and fills in %1, %2 and so on. All are filled in one
/// pass, so a name that itself holds "%2" stays as it is.
template <class... Values>
[[nodiscard]] QString text(const char* source, const Values&... values)
{
    if constexpr (sizeof...(Values) == 0)
        return detail::translated(source);
    else
        return detail::translated(source).arg(detail::asText(values)...);
}

} // namespace bw
