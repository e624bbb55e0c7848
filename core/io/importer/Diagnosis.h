#pragma once

#include "core/base/Result.h"

#include <QByteArray>

namespace bw {

// Assimp's errors name no line, and seldom the cause. These checks do.

/// Checks the container and the JSON, and refuses extensions that Assimp would misread.
Status checkGltf(const QByteArray& contents, const QString& fileName);
/// Stricter than Assimp, so it is for explaining a failure.
Status checkXml(const QByteArray& contents, const QString& fileName);

} // namespace bw
