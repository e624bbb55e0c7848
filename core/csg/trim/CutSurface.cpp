#include "core/csg/trim/CutSurface.h"

#include "core/csg/TurnedPictures.h"
#include "core/csg/trim/Interior.h"
#include "core/ops/MeshOps.h"
#include "core/ops/editing/IdMap.h"

#include <algorithm>

namespace bw {

Mesh cutSurface(const Mesh& base, std::span<const Solid> cutters)
{
    const Mesh cutter = csg::withPicturesTurned(combine(BooleanOperation::Union, cutters));
    if (cutter.faceCount() == 0 || base.faceCount() == 0)
        return base;

    // Such meshes come from files in single precision, where faces are flush to no better.
    const csg::FaceTree tree(base);
    const double tolerance =
        std::max(4 * booleanResolution(tree.bounds()),
                 std::min(5e-7 * largestMagnitude(tree.bounds().size()), 1e-4));
    const double aside = 4 * tolerance;
    Box region;
    std::vector<Box> places;
    for (const Solid& solid : cutters)
        if (!solid.bounds().empty())
            region.add(places.emplace_back(csg::widened(solid.bounds(), 2 * aside)));

    const csg::Interior interior(base, tree, region);
    const csg::Windings inCutter(csg::shardsOf(cutter, idsUpTo(cutter.faceCount()), 0));
    bool met = false;
    const auto judge = [&](const csg::FacePiece& piece) {
        const Vec3 step = piece.normal * aside;
        const bool ofBase = piece.face < base.faceCount();
        const bool inside = ofBase ? inCutter.at(piece.points[0] - step) > 0
                                   : interior.holds(piece, step) && interior.holds(piece, -step);
        met = met || inside;
        if (ofBase)
            return inside ? csg::Fate::Drop : csg::Fate::Keep;
        return inside ? csg::Fate::Turn : csg::Fate::Drop;
    };

    csg::Trimming trimming{tree.facesTouching(base, csg::BoxTree(std::move(places))), tolerance,
                           base.faceCount(), interior.covers(), judge};
    for (FaceId face = 0; face < cutter.faceCount(); ++face)
        trimming.faces.push_back(base.faceCount() + face);
    MeshData both = base.data();
    appendMesh(both, cutter, Mat4(1));
    const Mesh cut = csg::trimmed(Mesh(std::move(both)), trimming);
    return met ? cut : base;
}

} // namespace bw
