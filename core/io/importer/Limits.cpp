#include "core/io/importer/Limits.h"

#include <sys/resource.h>

#include <algorithm>

namespace bw {
namespace {

void setSoftLimit(int resource, rlim_t amount)
{
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min(amount, limit.rlim_max);
    setrlimit(resource, &limit);
}

} // namespace

void limitResources(qint64 inputBytes)
{
    constexpr unsigned MegabyteBits = 20;
    const rlim_t megabytes = static_cast<rlim_t>(inputBytes) >> MegabyteBits;
    setSoftLimit(RLIMIT_CORE, 0);
    setSoftLimit(RLIMIT_CPU, 5 + 2 * megabytes);
    // The address sanitizer reserves terabytes for itself.
#ifndef __SANITIZE_ADDRESS__
    setSoftLimit(RLIMIT_AS, (1024 + 100 * megabytes) << MegabyteBits);
#endif
}

} // namespace bw
