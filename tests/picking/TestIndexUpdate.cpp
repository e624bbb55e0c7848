#include "core/ops/EdgeOps.h"
#include "core/ops/FaceOps.h"
#include "core/ops/MeshOps.h"
#include "core/spatial/MeshRay.h"
#include "tests/bench/UnevenMeshes.h"
#include "tests/picking/PickRig.h"
#include "tests/support/Suite.h"

#include <numeric>

namespace bw {
namespace {

using SharedMeshIndex = std::shared_ptr<const MeshIndex>;

std::vector<Index> runOfIds(std::mt19937& random, Index count)
{
    std::vector<Index> ids(1 + random() % 5);
    // Often the newest elements, so that edits fall on earlier ones.
    const Index range = random() % 3 == 0 ? 20 : count - 5;
    std::iota(ids.begin(), ids.end(), count - 5 - random() % range);
    return ids;
}

Mesh withSomeMovedOrHidden(const Mesh& mesh, std::mt19937& random)
{
    MeshData data = mesh.data();
    if (random() % 2 == 0) {
        for (const VertexId vertex : runOfIds(random, mesh.vertexCount()))
            data.positions.set(vertex, mesh.position(vertex) +
                                           drawVector(random, std::normal_distribution(0.0, 0.3)));
    } else {
        data.hiddenFaces = {};
        for (const FaceId face : runOfIds(random, mesh.faceCount())) {
            data.hiddenFaces.growTo(face, 0);
            data.hiddenFaces.append(1);
        }
    }
    return mesh.withSameTopology(std::move(data));
}

Mesh afterAnyEdit(const Mesh& mesh, std::mt19937& random)
{
    const auto faces = runOfIds(random, mesh.faceCount());
    const auto edges = runOfIds(random, mesh.topology()->edgeCount());
    const Mat4 unmoved(1);
    const auto edit = [&]() -> Result<MeshEdit> {
        switch (random() % 10) {
        case 0:
            return extrudeFaces(mesh, unmoved, faces, 0.3);
        case 1:
            return insetFaces(mesh, unmoved, faces, 0.002);
        case 2:
            return bevelEdges(mesh, unmoved, edges, 0.002);
        case 3:
            return deleteElements(mesh, ElementKind::Face, faces);
        case 4:
            return flipFaces(mesh, faces);
        case 5:
            return collapseEdges(mesh, edges);
        case 6:
            return subdivideFaces(mesh, faces);
        case 7:
            return dissolveFaces(mesh, faces);
        default:
            return MeshEdit{withSomeMovedOrHidden(mesh, random)};
        }
    }();
    return edit ? edit->mesh : mesh;
}

/// A grid with a loose point, a loose edge, and another that lies along its last face.
Mesh gridWithLooseParts()
{
    MeshData data = gridMesh(60).data();
    const VertexId last = data.positions.size() - 1;
    data.looseEdges.append({last, last - 1});
    data.looseEdges.append({last - 2, data.addVertex({0, 0, 1})});
    data.addVertex({0, 0, 2});
    return Mesh(std::move(data));
}

bool sameEdges(const Mesh& mesh, const Topology& one, const Topology& other)
{
    bool same = std::ranges::equal(one.edges(), other.edges());
    for (EdgeId edge = 0; same && edge < one.edgeCount(); ++edge)
        same = std::ranges::equal(one.facesOfEdge(edge), other.facesOfEdge(edge));
    for (FaceId face = 0; same && face < mesh.faceCount(); ++face)
        same = std::ranges::equal(one.edgesOfFace(face), other.edgesOfFace(face));
    for (VertexId vertex = 0; same && vertex < mesh.vertexCount(); ++vertex)
        same = std::ranges::equal(one.edgesAtVertex(vertex), other.edgesAtVertex(vertex));
    return same;
}

/// What a walk of the whole tree finds, in an order that does not depend on the tree.
struct IndexContents {
    explicit IndexContents(const MeshIndex& index)
        : listed(index.verticesOf(0, index.itemCount()).size())
    {
        index.tree().forEachNear(index.bounds(), [&](Index item) {
            const Patch& patch = index.patch(item);
            const PatchElements& on = index.elements(item);
            patches.push_back({on.face, patch[0], patch[1], patch[2], patch[3], on.sides[0],
                               on.sides[1], on.sides[2], on.sides[3], on.wholeFace ? 1U : 0U});
            for (unsigned owned = on.ownedSides; owned != 0;)
                edges.push_back(on.sides[takeLowestBit(owned)]);
            for (unsigned owned = on.ownedCorners; owned != 0;)
                corners.push_back(patch[takeLowestBit(owned)]);
            for (const VertexId vertex : index.verticesOf(item, item + 1))
                vertices.push_back(vertex);
        });
        std::sort(patches.begin(), patches.end());
        for (auto* ids : {&edges, &corners, &vertices})
            std::sort(ids->begin(), ids->end());
    }

    bool operator==(const IndexContents&) const = default;

    std::size_t listed;
    std::vector<std::array<Index, 10>> patches;
    std::vector<EdgeId> edges;
    std::vector<VertexId> corners;
    std::vector<VertexId> vertices;
};

std::multiset<FaceId> facesMet(const SharedMeshIndex& index, const Ray& ray)
{
    const PlacedMesh placed(index, Mat4(1));
    std::multiset<FaceId> faces;
    MeshRay(placed, ray).walk<WalkOrder::Any>([&](const PatchHit& hit) {
        faces.insert(index->elements(hit.item).face);
        return false;
    });
    return faces;
}

std::vector<EdgeEnds> openEdgesOf(const Mesh& mesh)
{
    std::map<EdgeEnds, int> runs;
    for (FaceId face = 0; face < mesh.faceCount(); ++face) {
        const FaceLoop loop = mesh.loop(face);
        for (Index at = 0; !mesh.faceHidden(face) && at < loop.size(); ++at) {
            const auto [lower, higher] = std::minmax(loop[at], loop[(at + 1) % loop.size()]);
            runs[{lower, higher}] += lower == loop[at] ? 1 : -1;
        }
    }
    std::vector<EdgeEnds> open;
    for (const auto& [ends, balance] : runs)
        if (balance != 0)
            open.push_back(ends);
    return open;
}

} // namespace

class TestIndexUpdate : public QObject {
    Q_OBJECT
private slots:
    void anUpdatedIndexIsLikeAFreshOne_data()
    {
        QTest::addColumn<unsigned>("seed");
        for (int seed = 0; seed < 3 * std::max(1, qEnvironmentVariableIntValue("BW_MORE_SEEDS"));
             ++seed)
            QTest::addRow("%d", seed) << static_cast<unsigned>(seed);
    }

    void anUpdatedIndexIsLikeAFreshOne()
    {
        QFETCH(const unsigned, seed);
        std::mt19937 random(seed);
        std::vector history{seed % 3 == 0   ? gridMesh(60)
                            : seed % 3 == 1 ? gridWithLooseParts()
                                            : pipesMesh(200, 16, 0.1)};
        auto index = std::make_shared<const MeshIndex>(history.back());
        int annexed = 0;
        for (int step = 0; step < 24; ++step) {
            if (step % 6 == 5)
                history.pop_back();
            else
                history.push_back(afterAnyEdit(history.back(), random));
            const Mesh& mesh = history.back();
            const Mesh before = index->mesh();
            index = index->updated(mesh);
            annexed += index->tree().firstAnnexed() < index->itemCount() ? 1 : 0;

            const auto fresh = std::make_shared<const MeshIndex>(Mesh(mesh.data()));
            QVERIFY(sameEdges(mesh, index->topology(), fresh->topology()));
            QVERIFY(IndexContents(*index) == IndexContents(*fresh));
            QVERIFY(std::ranges::equal(index->openEdges(), openEdgesOf(mesh)));
            QVERIFY(index->bounds() == fresh->bounds());
            QCOMPARE(index->hasLooseParts(), fresh->hasLooseParts());
            mesh.data().positions.forEachDifference(before.data().positions, [&](VertexId vertex) {
                const Vec3 direction =
                    glm::normalize(drawVector(random, std::normal_distribution()));
                const Ray ray{mesh.position(vertex) - direction, direction};
                QVERIFY(facesMet(index, ray) == facesMet(fresh, ray));
            });
        }
        // A tree that was built anew each time would prove nothing.
        QVERIFY(annexed > 8);
    }
};

BW_SUITE(TestIndexUpdate);

} // namespace bw

#include "TestIndexUpdate.moc"
