#pragma once

#include "core/math/Box.h"
#include "core/ops/Knife.h"
#include "core/ops/editing/MeshEditor.h"

namespace bw {

/// A point of a path may lie this many metres off a face, as a clicked one does.
inline constexpr double KnifeReach = 1e-4;

/// A straight cut within one face.
using Scratch = std::array<Vec3, 2>;

/// Finds where a path runs over the faces of a mesh. It works in the editor's space.
class KnifeTracer {
public:
    KnifeTracer(const MeshEditor& editor, const KnifePath& path);

    const std::vector<Vec3>& points() const { return m_points; }
    /// The faces that reach into the box round the path.
    const std::vector<FaceId>& nearbyFaces() const { return m_nearby; }
    const IdMap<std::vector<Scratch>>& scratches() const { return m_scratches; }

private:
    struct Blade;

    void findNearbyFaces();
    std::vector<FaceId> facesUnder(const Vec3& point) const;
    std::vector<FaceId> facesAlong(const Vec3& from, const Vec3& to) const;
    Vec3 towardsViewer(const Vec3& point, const Vec3& fallback) const;
    std::vector<FaceId> seedsFor(Index from, Index to) const;
    Vec3 frontOf(std::span<const FaceId> faces, const Vec3& along) const;
    void traceStretch(Index from, Index to);
    bool scratch(FaceId face, const Blade& blade);

    const MeshEditor& m_editor;
    const KnifePath& m_path;
    std::vector<Vec3> m_points;
    std::vector<FaceId> m_nearby;
    std::vector<Box> m_nearbyBounds;
    std::vector<std::vector<FaceId>> m_facesUnder;
    IdMap<std::vector<Scratch>> m_scratches;
};

} // namespace bw
