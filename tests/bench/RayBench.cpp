#include "core/mesh/Triangulation.h"
#include "picking/cpu/Visibility.h"
#include "tests/bench/Report.h"
#include "tests/bench/Scenes.h"
#include "tests/bench/Sections.h"

#include <embree3/rtcore.h>

#include <random>

namespace bw {
namespace {

/// The scene's triangles in one of Embree's trees, in the mode that leaves no cracks.
class EmbreeScene {
public:
    explicit EmbreeScene(const Scene& scene)
    {
        for (const Entity* entity : scene.entities()) {
            const auto first = static_cast<Index>(m_vertices.size());
            for (const Vec3& at : entity->mesh.data().positions)
                m_vertices.emplace_back(at, 0);
            forEachTriangle(entity->mesh, [&](Index a, Index b, Index c, FaceId) {
                m_triangles.push_back({first + a, first + b, first + c});
            });
        }
        RTCGeometry geometry = rtcNewGeometry(m_device, RTC_GEOMETRY_TYPE_TRIANGLE);
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                   m_vertices.data(), 0, sizeof(glm::vec4), m_vertices.size());
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                   m_triangles.data(), 0, 3 * sizeof(Index), m_triangles.size());
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(m_scene, geometry);
        rtcReleaseGeometry(geometry);
        rtcSetSceneFlags(m_scene, RTC_SCENE_FLAG_ROBUST);
        rtcCommitScene(m_scene);
    }

    ~EmbreeScene()
    {
        rtcReleaseScene(m_scene);
        rtcReleaseDevice(m_device);
    }

    Q_DISABLE_COPY_MOVE(EmbreeScene)

    bool hides(const Ray& toEye) const
    {
        const glm::vec3 from(toEye.origin);
        const glm::vec3 along(toEye.direction);
        // Floats need a wider berth round the point than the editor's hundredth of a millimetre.
        constexpr float Berth = 1e-3F;
        RTCRay ray{from.x,  from.y,  from.z,
                   Berth,   along.x, along.y,
                   along.z, 0,       static_cast<float>(toEye.end),
                   ~0U};
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        rtcOccluded1(m_scene, &context, &ray);
        return ray.tfar < 0;
    }

private:
    RTCDevice m_device = rtcNewDevice(nullptr);
    RTCScene m_scene = rtcNewScene(m_device);
    std::vector<glm::vec4> m_vertices;
    std::vector<std::array<Index, 3>> m_triangles;
};

} // namespace

void benchRays()
{
    startTable("a sight line from each vertex, one thread", "Embree 3");
    for (const BenchScene& bench : {terrainScene(), sphereScene(), cityScene()}) {
        const OpenScene open(bench);
        const PickScope scope(open.query, open.document.index());
        const SceneVisibility visibility(scope);
        const EmbreeScene embree(bench.scene);
        std::vector<Vec3> points = allVertices(bench.scene);
        for (const char* order : {"in order", "shuffled"}) {
            std::ptrdiff_t ourCount = 0;
            std::ptrdiff_t theirCount = 0;
            Occluder last;
            const double ours = medianOfRuns(3, [&] {
                ourCount = std::ranges::count_if(
                    points, [&](const Vec3& point) { return visibility.hides(point, last); });
            });
            const double theirs = medianOfRuns(3, [&] {
                theirCount = std::ranges::count_if(points, [&](const Vec3& point) {
                    return embree.hides(scope.projector().rayToEye(point));
                });
            });
            reportSlower(
                text("%1, %2 (%3 hidden; Embree %4)", bench.name, order, ourCount, theirCount),
                ours, theirs, 1.5);
            std::ranges::shuffle(points, std::mt19937(3));
        }
    }
}

} // namespace bw
