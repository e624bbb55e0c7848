#include "core/csg/trim/StaysSolid.h"

#include "core/csg/Csg.h"
#include "core/csg/trim/MeshDifference.h"
#include "core/csg/trim/Trim.h"
#include "core/mesh/Measures.h"

#include <algorithm>

namespace bw {
namespace {

using csg::BoxTree;
using csg::SearchedMesh;
using csg::Shard;

/// Where an edit has changed a surface.
struct EditedPlaces {
    explicit EditedPlaces(const csg::MeshDifference& difference)
        : resolution(booleanResolution(difference.after.tree->bounds()))
    {
        std::vector<Box> boxes = difference.places;
        for (Box& box : boxes) {
            box = csg::widened(box, resolution);
            all.add(box);
        }
        tree = BoxTree(std::move(boxes));
    }

    double resolution;
    BoxTree tree;
    /// No point outside it has changed sides.
    Box all;
};

/// The faces of one mesh round the places of an edit, judged as `findSelfCrossings` judges all.
class EditedPart {
public:
    /// The points just before and just behind a face.
    struct Probe {
        Vec3 front;
        Vec3 back;
        /// Behind a sliver at a sharp edge, a point may be outside again.
        bool showsFin;
    };

    struct Wrapping {
        /// The mesh goes round some point twice, or the wrong way.
        bool wrong = false;
        bool fin = false;
    };

    EditedPart(const SearchedMesh& mesh, const EditedPlaces& places)
        : m_mesh(mesh), m_resolution(places.resolution), m_depth(100 * m_resolution),
          m_mostProbes(mesh.mesh.faceCount() < 20'000 ? 2000 : 16),
          m_shards(shardsOf(mesh.facesTouching(places.tree)))
    {
        addProbes(m_shards);
        // A face can sweep over a whole part and end far from it.
        const std::vector<FaceId> swept = mesh.facesTouching(BoxTree({places.all}));
        std::vector<FaceId> some;
        for (std::size_t at = 0; at < swept.size(); at += swept.size() / m_mostProbes + 1)
            if (!std::ranges::binary_search(m_shards, swept[at], {}, &Shard::face))
                some.push_back(swept[at]);
        addProbes(shardsOf(some));
    }

    const std::vector<Probe>& probes() const { return m_probes; }

    bool crosses() const
    {
        const BoxTree tree = csg::treeOf(m_shards, m_resolution);
        bool found = false;
        tree.forEachTouchingPair(tree, [&](Index one, Index other) {
            found = found || (one < other && m_shards[one].clashes(m_shards[other], m_depth));
        });
        return found;
    }

    Wrapping wrapping(const std::vector<Probe>& probes) const
    {
        std::vector<Box> rays;
        rays.reserve(probes.size());
        for (const auto& [front, back, showsFin] : probes)
            rays.push_back(csg::raysFrom(csg::widened(csg::boxBetween(front, back), m_depth),
                                         m_mesh.tree->bounds()));
        const csg::Windings windings(shardsOf(m_mesh.facesTouching(BoxTree(std::move(rays)))));
        Wrapping found;
        for (const auto& [front, back, showsFin] : probes) {
            const auto [least, most] = std::minmax({windings.at(front), windings.at(back)});
            found.wrong = found.wrong || least < 0 || most > 1;
            found.fin = found.fin || (showsFin && most == 0);
        }
        return found;
    }

    bool sound() const { return !crosses() && !wrapping(m_probes).wrong; }

private:
    std::vector<Shard> shardsOf(Ids faces) const
    {
        return csg::shardsOf(m_mesh.mesh, faces, m_resolution);
    }

    void addProbes(const std::vector<Shard>& shards)
    {
        for (std::size_t at = 0; at < shards.size(); at += shards.size() / m_mostProbes + 1) {
            const Shard& shard = shards[at];
            if (shard.normal != Vec3(0))
                m_probes.push_back({shard.within() + shard.normal * m_depth,
                                    shard.within() - shard.normal * m_depth,
                                    shard.width() > 20 * m_depth});
        }
    }

    const SearchedMesh& m_mesh;
    double m_resolution;
    double m_depth;
    std::size_t m_mostProbes;
    std::vector<Shard> m_shards;
    std::vector<Probe> m_probes;
};

/// Keeps, of the faces that touch `region`, what parts the inside from the outside. A point is
/// inside if the mesh goes round it forwards, however often. `isSound` has the last word.
Result<Mesh> resolvedWithin(const SearchedMesh& mesh, const Box& region,
                            const std::function<bool(const Mesh&)>& isSound)
{
    csg::Trimming trimming{mesh.facesTouching(BoxTree({region}))};
    if (trimming.faces.size() > MostResolvedFaces)
        return failure("The solid would pass through itself, in a place with more than %1 faces, "
                       "which are too many to cut.",
                       MostResolvedFaces);
    const double resolution = booleanResolution(mesh.tree->bounds());
    const Box reach = csg::widened(region, 4000 * resolution);
    const csg::Windings windings(csg::shardsOf(
        mesh.mesh, mesh.facesTouching(BoxTree({csg::raysFrom(reach, mesh.tree->bounds())})), 0));
    // A large face reaches beyond the region, to places of which it alone must not be cut.
    const Box within = csg::widened(region, 2000 * resolution);
    const auto isWithin = [&](const Vec3& point) { return csg::touch(within, {point, point}); };
    trimming.judge = [&](const csg::FacePiece& piece) {
        if (!std::ranges::all_of(piece.points, isWithin))
            return csg::Fate::Keep;
        const Vec3 step = piece.normal * (3 * trimming.tolerance);
        return windings.at(piece.points[0] - step) > 0 && windings.at(piece.points[0] + step) <= 0
                   ? csg::Fate::Keep
                   : csg::Fate::Drop;
    };

    // A gap about as wide as the tolerance may be closed on one face and left on the next. It is
    // then no trouble to another tolerance.
    for (const double tolerance : {1.0, 20.0, 0.05, 300.0}) {
        trimming.tolerance = tolerance * resolution;
        const Mesh result = csg::trimmed(mesh.mesh, trimming);
        if (result.faceCount() == 0)
            return failure("This would turn the solid inside out, and leave nothing of it. Go "
                           "less far.");
        if (csg::sidesCancel(result, mesh.mesh) && isSound(result))
            return result;
    }
    return failure("The solid would pass through itself, along slivers too thin to be cut.");
}

bool crossedAnywhere(const Mesh& mesh)
{
    return mesh.faceCount() <= MostResolvedFaces && csg::sidesCancel(mesh) &&
           Solid(mesh).findDefect().has_value();
}

} // namespace

Result<Mesh> keptSolid(const Mesh& before, const Mesh& after, Fins fins)
{
    if (before.stamp() == after.stamp() || !csg::sidesCancel(after, before))
        return after;
    const csg::MeshDifference difference = csg::differenceBetween(before, after);
    if (difference.places.empty())
        return after;
    const EditedPlaces places(difference);
    const EditedPart now(difference.after, places);
    const bool wasClosed = csg::sidesCancel(before);
    const auto wrapping = now.wrapping(now.probes());
    // Covering the last hole of a room that faces inward is no way of turning it inside out.
    const bool onlyCovered = !wasClosed && after.vertexCount() <= before.vertexCount();
    const bool spoilt = (wrapping.wrong && !onlyCovered) || now.crosses();
    if (!spoilt && !(wrapping.fin && wasClosed && fins == Fins::Remove))
        return after;

    const EditedPart old(difference.before, places);
    if (old.crosses())
        return after;
    if (wasClosed)
        if (const auto was = old.wrapping(old.probes());
            was.wrong || (was.fin && !spoilt) || old.wrapping(now.probes()).wrong)
            return after;

    // Held, so that it is worked out once, and from the edges that the scene's index has.
    const auto topology = after.topology(before.topology().get());
    auto resolved = resolvedWithin(difference.after, places.all, [&](const Mesh& result) {
        csg::MeshDifference left = csg::differenceBetween(after, result);
        std::ranges::copy(difference.places, std::back_inserter(left.places));
        return EditedPart(left.after, EditedPlaces(left)).sound();
    });
    // Corners may be collapsed until all is flat, but a face that is pushed must leave something.
    const bool builtOn = after.vertexCount() > before.vertexCount();
    if (!spoilt)
        return resolved || (builtOn && volumeOf(after) < places.resolution * areaOf(after))
                   ? resolved
                   : after;
    if (!resolved && crossedAnywhere(before))
        return after;
    return resolved;
}

Result<Mesh> withCrossingsResolved(const Mesh& mesh)
{
    const auto defect = Solid(mesh).findDefect();
    if (!defect)
        return mesh;
    if (defect->kind == SolidDefect::Kind::Open)
        return failure("It is open, so it has no inside to tell which faces to keep.");
    if (defect->kind == SolidDefect::Kind::InsideOut)
        return failure("It is inside out. Flip its faces first.");
    if (mesh.faceCount() > MostResolvedFaces)
        return failure("It has more than %1 faces, which are too many to cut.", MostResolvedFaces);
    const auto resolved =
        resolvedWithin({mesh, std::make_shared<const csg::FaceTree>(mesh)}, boundsOf(mesh),
                       [](const Mesh& result) { return !Solid(result).findDefect(); });
    return resolved ? resolved : failure("Its faces cross along slivers too thin to be cut.");
}

} // namespace bw
