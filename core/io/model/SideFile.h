#pragma once

#include <QDir>

namespace bw {

/// The path of a file that a model in `folder` refers to. Models from other machines hold
/// backslashes, URL escapes, the wrong case or a whole path that exists only there.
[[nodiscard]] QString sideFile(const QDir& folder, const QString& reference);

} // namespace bw
