#pragma once

#include <cstddef>
#include <functional>

namespace bw {

/// How often any thread calls `operator new` while `work` runs.
std::size_t allocationsIn(const std::function<void()>& work);

} // namespace bw
