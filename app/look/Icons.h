#pragma once

#include <QIcon>

namespace bw {

/// The icon `resources/icons/NAME.svg`, at any size and display scale. Null if there is
/// none of that name. Cached, so it is cheap enough for a model's `data`.
[[nodiscard]] QIcon icon(const QString& name);

} // namespace bw
