#pragma once

#include <QtGlobal>

namespace bw {

/// Caps this process's memory and processor time at far more than sound input of that size needs.
/// Call it again when more input turns up.
void limitResources(qint64 inputBytes);

} // namespace bw
