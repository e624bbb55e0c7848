#pragma once

#include "core/base/Result.h"

#include <QByteArray>

namespace bw {

/// Replaces the file in one step, once the new bytes are on the disk: after a failure, a kill or a
/// power cut it is either the old file or the new one. Links and permissions are kept.
Status writeAtomically(const QString& path, const QByteArray& bytes);

} // namespace bw
