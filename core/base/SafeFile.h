#pragma once

#include "core/base/Result.h"

#include <QByteArray>

class QFileDevice;

namespace bw {

/// Replaces the file in one step, once the new bytes are on the disk: after a failure, a kill or a
/// power cut it is either the old file or the new one. Links and permissions are kept.
Status writeAtomically(const QString& path, const QByteArray& bytes);

/// Why a write to the file failed. Qt gives no cause for one that only stopped short.
[[nodiscard]] QString causeOfFailure(const QFileDevice& file);

} // namespace bw
