#include "core/sculpt/Smoothing.h"

#include "core/mesh/Measures.h"
#include "core/ops/editing/IdMap.h"
#include "core/select/ShownMesh.h"

#include <cstdint>

namespace bw {
namespace {

/// In the world, and of unit length or zero.
Vec3 normalAtVertex(const ShownMesh& shown, const Mat3& forNormals, VertexId vertex)
{
    Vec3 sum(0);
    shown.forEachEdgeOrTieAt(vertex, [&](EdgeId edge) {
        shown.forEachFaceOf(edge, [&](FaceId face) { sum += faceNormal(shown.mesh(), face); });
    });
    return glm::length(sum) > 1e-9 ? glm::normalize(forNormals * sum) : Vec3(0);
}

Mat3 normalMatrixOf(const Entity& entity)
{
    return glm::transpose(glm::inverse(Mat3(entity.transform)));
}

struct Neighbourhood {
    /// Empty for a vertex that stays.
    std::vector<VertexId> vertices;
    /// They are the two beside it on a border or a wire.
    bool onLine = false;
};

Neighbourhood neighbourhoodOf(const ShownMesh& shown, VertexId vertex)
{
    Neighbourhood all;
    Neighbourhood line{.onLine = true};
    bool hasFaces = false;
    shown.forEachEdgeAt(vertex, [&](EdgeId edge) {
        const Index faces = shown.faceCountOf(edge);
        hasFaces = hasFaces || faces > 0;
        all.vertices.push_back(shown.topology().otherEnd(edge, vertex));
        if (faces < 2)
            line.vertices.push_back(all.vertices.back());
    });
    if (line.vertices.empty())
        return all;
    const bool corner = hasFaces && all.vertices.size() == 2;
    return line.vertices.size() == 2 && !corner ? line : Neighbourhood();
}

/// The part of a step that keeps a vertex on its line, or in its surface.
Vec3 slidingPart(const Vec3& step, const Vec3& normal, const std::optional<Vec3>& line)
{
    if (!line)
        return step - normal * glm::dot(step, normal);
    return *line == Vec3(0) ? Vec3(0) : *line * glm::dot(step, *line) / glm::dot(*line, *line);
}

void averagePoints(MeshPoints& mesh, int times, double strength, bool slides)
{
    const ShownMesh shown(mesh.entity.mesh);
    const IdList places(mesh.vertices);
    const Mat3 forNormals = normalMatrixOf(mesh.entity);
    std::vector<Neighbourhood> around;
    std::vector<Vec3> normals;
    for (const VertexId vertex : mesh.vertices) {
        around.push_back(neighbourhoodOf(shown, vertex));
        normals.push_back(slides ? normalAtVertex(shown, forNormals, vertex) : Vec3(0));
    }
    const auto pointOf = [&](VertexId vertex) {
        const Index place = places.placeOf(vertex);
        return place != NoIndex ? mesh.points[place] : mesh.startOf(vertex);
    };

    std::vector<Vec3> next = mesh.points;
    for (int round = 0; round < times; ++round) {
        for (std::size_t at = 0; at < next.size(); ++at) {
            const std::vector<VertexId>& others = around[at].vertices;
            Vec3 step(0);
            for (const VertexId other : others)
                step += (pointOf(other) - mesh.points[at]) / static_cast<double>(others.size());
            if (slides)
                step = slidingPart(step, normals[at],
                                   around[at].onLine
                                       ? std::optional(pointOf(others[1]) - pointOf(others[0]))
                                       : std::nullopt);
            next[at] = mesh.points[at] + step * strength;
        }
        std::swap(mesh.points, next);
    }
}

/// SplitMix64, which unlike the standard distributions gives the same numbers everywhere.
class PlaceNoise {
public:
    PlaceNoise(const Vec3& position, unsigned seed) : m_state(seed)
    {
        for (int axis = 0; axis < 3; ++axis)
            m_state = next() ^ static_cast<std::uint64_t>(std::llround(position[axis] * 1e4));
    }

    /// From -1 to 1.
    double number() { return static_cast<double>(next() >> 11U) * 0x1p-52 - 1; }

    Vec3 inBall()
    {
        Vec3 point(1);
        while (glm::length(point) > 1)
            point = {number(), number(), number()};
        return point;
    }

private:
    std::uint64_t next()
    {
        std::uint64_t bits = m_state += 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27U) * 0x94d049bb133111eb;
        return bits ^ bits >> 31U;
    }

    std::uint64_t m_state;
};

} // namespace

void smoothPoints(MeshPoints& mesh, int times, double strength)
{
    averagePoints(mesh, times, strength, false);
}

void relaxPoints(MeshPoints& mesh, int times, double strength)
{
    averagePoints(mesh, times, strength, true);
}

void randomisePoints(MeshPoints& mesh, const Jitter& jitter)
{
    const ShownMesh shown(mesh.entity.mesh);
    const Mat3 forNormals = normalMatrixOf(mesh.entity);
    for (std::size_t at = 0; at < mesh.points.size(); ++at) {
        PlaceNoise noise(shown.mesh().position(mesh.vertices[at]), jitter.seed);
        const auto line = jitter.alongNormals
                              ? std::optional(normalAtVertex(shown, forNormals, mesh.vertices[at]))
                              : jitter.direction;
        mesh.points[at] += jitter.distance * (line ? *line * noise.number() : noise.inBall());
    }
}

} // namespace bw
