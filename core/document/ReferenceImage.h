#pragma once

#include <QString>

namespace bw {

/// A floor plan or other picture to trace over. It is stretched over the entity's mesh, a quad,
/// whose corners are the picture's bottom left, bottom right, top right and top left.
struct ReferenceImage {
    /// Absolute. A file holds it relative to its own folder.
    QString path;
    double opacity = 0.6;

    bool operator==(const ReferenceImage&) const = default;
};

} // namespace bw
