#include "core/io/importer/Limits.h"

#include "core/base/System.h"

namespace bw {

void limitResources(qint64 inputBytes)
{
    const qint64 megabytes = inputBytes >> 20;
    capThisProcess(5 + 2 * megabytes, 1024 + 100 * megabytes);
}

} // namespace bw
