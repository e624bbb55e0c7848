#pragma once

#include "core/math/Vectors.h"

#include <QString>

#include <optional>

namespace bw {

struct Entity;

/// A floor plan or other picture to trace over. It is stretched over the entity's mesh, a quad,
/// whose corners are the picture's bottom left, bottom right, top right and top left.
struct ReferenceImage {
    /// Absolute. A file holds it relative to its own folder.
    QString path;
    double opacity = 0.4;

    bool operator==(const ReferenceImage&) const = default;
};

/// Where a picture lies in the world.
struct Sheet {
    Vec3 topLeft;
    Vec3 normal;
    Mat3 fromWorld;

    /// How far across and down the picture, from 0 to 1, and how many metres above it.
    Vec3 placeOf(const Vec3& world) const { return fromWorld * (world - topLeft); }
};

/// Empty unless the entity is a picture with an area.
[[nodiscard]] std::optional<Sheet> sheetOf(const Entity& entity);

} // namespace bw
