#pragma once

#include <QString>

#include <cstdint>

namespace bw {

enum class UserFolder : std::uint8_t { Config, Data, State };

/// Blockwright's folder of that kind. The XDG variables move it on any system, so that a portable
/// copy, or a test, can keep its own.
[[nodiscard]] QString pathOf(UserFolder folder);

} // namespace bw
