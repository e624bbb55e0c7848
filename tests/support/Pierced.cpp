#include "tests/support/Pierced.h"

#include "core/math/Box.h"
#include "core/mesh/Triangulation.h"

#include <algorithm>
#include <numbers>

namespace bw {
namespace {

/// Anything shallower is rounding.
constexpr double Grazing = 1e-5;

struct BruteTriangle {
    std::array<Vec3, 3> corners;
    Vec3 normal;
    FaceId face;
    Box bounds;
};

std::vector<BruteTriangle> bruteTriangles(const Mesh& mesh)
{
    std::vector<BruteTriangle> triangles;
    forEachTriangle(mesh, [&](VertexId a, VertexId b, VertexId c, FaceId face) {
        BruteTriangle triangle{{mesh.position(a), mesh.position(b), mesh.position(c)}};
        const Vec3 across =
            glm::cross(mesh.position(b) - mesh.position(a), mesh.position(c) - mesh.position(a));
        triangle.normal = glm::length(across) > 1e-12 ? glm::normalize(across) : Vec3(0);
        triangle.face = face;
        for (const Vec3& corner : triangle.corners)
            triangle.bounds.add(corner);
        triangles.push_back(triangle);
    });
    return triangles;
}

bool passesThrough(const Vec3& from, const Vec3& to, const BruteTriangle& triangle)
{
    const double start = glm::dot(from - triangle.corners[0], triangle.normal);
    const double end = glm::dot(to - triangle.corners[0], triangle.normal);
    if (std::min(start, end) > -Grazing || std::max(start, end) < Grazing)
        return false;
    const Vec3 point = from + (to - from) * (start / (start - end));
    for (std::size_t at = 0; at < 3; ++at) {
        const Vec3 side = triangle.corners[(at + 1) % 3] - triangle.corners[at];
        if (glm::dot(glm::cross(side, point - triangle.corners[at]), triangle.normal) <
            Grazing * glm::length(side))
            return false;
    }
    return true;
}

double turnsOf(const std::vector<BruteTriangle>& triangles, const Vec3& point)
{
    double angle = 0;
    for (const BruteTriangle& triangle : triangles) {
        const Vec3 a = glm::normalize(triangle.corners[0] - point);
        const Vec3 b = glm::normalize(triangle.corners[1] - point);
        const Vec3 c = glm::normalize(triangle.corners[2] - point);
        angle += 2 * std::atan2(glm::dot(a, glm::cross(b, c)),
                                1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
    }
    return angle / (4 * std::numbers::pi);
}

} // namespace

double turnsRound(const Mesh& mesh, const Vec3& point)
{
    return turnsOf(bruteTriangles(mesh), point);
}

QString crossingIn(const Mesh& mesh)
{
    std::vector<BruteTriangle> triangles = bruteTriangles(mesh);
    std::ranges::stable_sort(triangles, {}, [](const auto& one) { return one.bounds.min.x; });
    for (auto one = triangles.begin(); one != triangles.end(); ++one)
        for (auto other = one + 1;
             other != triangles.end() && other->bounds.min.x <= one->bounds.max.x; ++other) {
            const Box& ours = one->bounds;
            const Box& theirs = other->bounds;
            if (ours.min.y > theirs.max.y || ours.min.z > theirs.max.z ||
                theirs.min.y > ours.max.y || theirs.min.z > ours.max.z)
                continue;
            for (std::size_t at = 0; at < 3; ++at)
                if (passesThrough(one->corners[at], one->corners[(at + 1) % 3], *other) ||
                    passesThrough(other->corners[at], other->corners[(at + 1) % 3], *one))
                    return QString("faces %1 and %2 cross").arg(one->face).arg(other->face);
        }

    constexpr std::size_t MostProbed = 20;
    for (std::size_t at = 0; at < triangles.size(); at += triangles.size() / MostProbed + 1) {
        if (triangles[at].normal == Vec3(0))
            continue;
        const auto& [a, b, c] = triangles[at].corners;
        for (const double side : {Grazing, -Grazing})
            if (const double turns = turnsOf(triangles, a * 0.29 + b * 0.34 + c * 0.37 +
                                                            triangles[at].normal * side);
                // A point on a face gives a fraction.
                std::abs(turns - std::round(turns)) < 0.01 && std::abs(turns - 0.5) > 1)
                return QString("it goes %1 times round face %2").arg(turns).arg(triangles[at].face);
    }
    return {};
}

} // namespace bw
