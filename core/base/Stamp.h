#pragma once

#include <atomic>
#include <cstdint>

namespace bw {

/// Names one version of a value. Caches are keyed by stamps, since an address can be reused.
enum class Stamp : std::uint64_t { None = 0 };

[[nodiscard]] inline Stamp newStamp()
{
    static std::atomic<std::uint64_t> last{0};
    return Stamp{++last};
}

} // namespace bw
