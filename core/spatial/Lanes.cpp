#include "core/spatial/Lanes.h"

#include <QtGlobal>

namespace bw::detail {
namespace {

bool detectAvx2() noexcept
{
#ifdef __x86_64__
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
           !qEnvironmentVariableIsSet("BLOCKWRIGHT_NO_AVX2");
#else
    return false;
#endif
}

} // namespace

const bool useAvx2 = detectAvx2();

} // namespace bw::detail
