#pragma once

#include "core/csg/trim/Trim.h"
#include "core/ops/editing/Polygons.h"

// The first step of trimming: the lines along which faces are to be split.

namespace bw::csg {

/// A flat face, or one triangle of a face that is warped.
struct SplitFacet {
    FaceId face = 0;
    Vec3 normal{0};
    Loop loop;
    /// A point well inside it.
    Vec3 within{0};
    /// Something meets it, or its outline crosses itself, or it is too thin to be judged.
    bool split = false;
    /// They may reach beyond its outline.
    std::vector<Segment> lines;
    /// The facets in its plane that overlap it.
    std::vector<Index> flush;
};

/// Face by face, with no lines.
[[nodiscard]] std::vector<SplitFacet> facetsOf(const Mesh& mesh, std::span<const FaceId> faces,
                                               double tolerance);
/// Those of the trimming's faces, with their lines.
[[nodiscard]] std::vector<SplitFacet> findSplits(const Mesh& mesh, const Trimming& trimming);

} // namespace bw::csg
