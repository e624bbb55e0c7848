#pragma once

#include "core/document/Scene.h"

namespace bw {

/// The materials with a metre grid that every scene can use. One joins a scene when it is assigned.
[[nodiscard]] std::span<const Material> greyboxPalette();

/// The scene's material of that name, or else the palette's, or else a new grey one.
[[nodiscard]] Material materialNamed(const Scene& scene, const QString& name);

} // namespace bw
