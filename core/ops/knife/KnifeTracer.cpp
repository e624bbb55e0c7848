#include "core/ops/knife/KnifeTracer.h"

namespace bw {

/// The part of a plane that one stretch of the path sweeps, as seen by the viewer.
struct KnifeTracer::Blade {
    std::array<Vec3, 2> ends;
    std::array<const std::vector<FaceId>*, 2> facesUnder;
    Vec3 normal;
    /// From each end towards the other, square to the line of sight.
    std::array<Vec3, 2> inward;

    double depthPast(Index end, const Vec3& point) const
    {
        return glm::dot(point - ends[end], inward[end]);
    }

    /// Where the polygon's outline meets the plane, in order along the blade.
    std::vector<Vec3> crossings(const std::vector<Vec3>& corners) const
    {
        std::vector<Vec3> found;
        for (std::size_t at = 0; at < corners.size(); ++at) {
            const Vec3& next = corners[after(at, corners.size())];
            const double here = glm::dot(corners[at] - ends[0], normal);
            const double there = glm::dot(next - ends[0], normal);
            if (std::abs(here) <= Coincident)
                found.push_back(corners[at]);
            else if (std::abs(there) > Coincident && (here > 0) != (there > 0))
                found.push_back(glm::mix(corners[at], next, here / (here - there)));
        }
        std::ranges::sort(found, {}, [&](const Vec3& point) {
            return depthPast(0, point) / (depthPast(0, point) + depthPast(1, point));
        });
        return found;
    }

    /// The part of a chord of `face` that lies between the blade's ends.
    std::optional<Scratch> clipped(Scratch chord, FaceId face) const
    {
        for (Index end = 0; end < 2; ++end) {
            const double outer = depthPast(end, chord[end]);
            const double inner = depthPast(end, chord[1 - end]);
            if (inner <= Coincident)
                return std::nullopt;
            // The path's own point joins two stretches exactly, also on a bent face.
            if (outer < -Coincident)
                chord[end] = std::ranges::count(*facesUnder[end], face) > 0
                                 ? ends[end]
                                 : glm::mix(chord[end], chord[1 - end], outer / (outer - inner));
        }
        return chord;
    }
};

KnifeTracer::KnifeTracer(const MeshEditor& editor, const KnifePath& path)
    : m_editor(editor), m_path(path)
{
    for (const Vec3& point : path.points)
        m_points.push_back(editor.pointFromWorld(point));
    findNearbyFaces();
    for (const Vec3& point : m_points)
        m_facesUnder.push_back(facesUnder(point));
    for (Index at = 0; at + (path.closed ? 0 : 1) < m_points.size(); ++at)
        traceStretch(at, after(at, m_points.size()));
}

void KnifeTracer::findNearbyFaces()
{
    Box reach;
    for (const Vec3& point : m_points)
        reach.add(Box{point - KnifeReach, point + KnifeReach});
    const Mesh& mesh = m_editor.mesh();
    for (FaceId face = 0; face < mesh.faceCount(); ++face) {
        Box bounds;
        for (const VertexId vertex : mesh.loop(face))
            bounds.add(m_editor.point(vertex));
        if (!mesh.faceHidden(face) && glm::all(glm::lessThanEqual(bounds.min, reach.max)) &&
            glm::all(glm::lessThanEqual(reach.min, bounds.max))) {
            m_nearby.push_back(face);
            m_nearbyBounds.push_back({bounds.min - KnifeReach, bounds.max + KnifeReach});
        }
    }
}

std::vector<FaceId> KnifeTracer::facesUnder(const Vec3& point) const
{
    std::vector<FaceId> faces;
    for (std::size_t at = 0; at < m_nearby.size(); ++at) {
        if (glm::clamp(point, m_nearbyBounds[at].min, m_nearbyBounds[at].max) != point)
            continue;
        const auto corners = m_editor.points(m_editor.loop(m_nearby[at]));
        const PlaneFrame plane(corners);
        const auto outline = plane.flat(corners);
        if (std::abs(plane.heightOf(point)) <= KnifeReach + warpOf(corners) &&
            (encloses(outline, plane.flat(point)) ||
             distanceToOutline(outline, plane.flat(point)) <= KnifeReach))
            faces.push_back(m_nearby[at]);
    }
    return faces;
}

/// The faces in whose plane a stretch lies.
std::vector<FaceId> KnifeTracer::facesAlong(const Vec3& from, const Vec3& to) const
{
    std::vector<FaceId> faces;
    for (const FaceId face : m_nearby) {
        const Vec3 corner = m_editor.point(m_editor.mesh().loop(face)[0]);
        const Vec3 normal = m_editor.normal(face);
        if (normal != Vec3(0) && std::abs(glm::dot(from - corner, normal)) <= KnifeReach &&
            std::abs(glm::dot(to - corner, normal)) <= KnifeReach)
            faces.push_back(face);
    }
    return faces;
}

Vec3 KnifeTracer::towardsViewer(const Vec3& point, const Vec3& fallback) const
{
    if (m_path.eye)
        return unit(m_editor.pointFromWorld(*m_path.eye) - point);
    return unit(m_path.direction ? -m_editor.vectorFromWorld(*m_path.direction) : fallback);
}

/// The faces from which the cut of a stretch spreads.
std::vector<FaceId> KnifeTracer::seedsFor(Index from, Index to) const
{
    std::vector<FaceId> seeds;
    const auto out = std::back_inserter(seeds);
    const bool viewed = m_path.eye || m_path.direction;
    if (!viewed)
        std::ranges::set_intersection(m_facesUnder[from], m_facesUnder[to], out);
    if (seeds.empty())
        std::ranges::set_union(m_facesUnder[from], m_facesUnder[to], out);
    if (!seeds.empty())
        return seeds;
    return viewed ? idsUpTo(m_editor.mesh().faceCount()) : facesAlong(m_points[from], m_points[to]);
}

/// Where a stretch with no viewer is seen from. Faces in whose plane it lies have the most to say.
Vec3 KnifeTracer::frontOf(std::span<const FaceId> faces, const Vec3& along) const
{
    Vec3 front(0);
    for (const FaceId face : faces) {
        const Vec3 normal = m_editor.normal(face);
        front += normal * (std::abs(glm::dot(normal, along)) < 1e-6 ? 1e12 : 1);
    }
    if (faces.empty() || glm::length(glm::cross(front, along)) > 1e-6)
        return front;
    // Between opposite sides of a solid both ways round are as good, and the upper one is taken.
    const Vec3 top = m_editor.normal(std::ranges::max(faces, {}, [&](FaceId face) {
        return glm::dot(m_editor.normal(face), m_editor.vectorFromWorld({0.3, 0.8, 0.5}));
    }));
    return top - along * glm::dot(top, along);
}

void KnifeTracer::traceStretch(Index from, Index to)
{
    const Vec3 along = unit(m_points[to] - m_points[from]);
    IdList reached(seedsFor(from, to));
    const Vec3 front = frontOf(reached.ids(), along);
    const Vec3 viewer = towardsViewer(m_points[from], front);
    const Vec3 normal = unit(glm::cross(viewer, along));
    if (normal == Vec3(0))
        return;
    const Blade blade{
        {m_points[from], m_points[to]},
        {&m_facesUnder[from], &m_facesUnder[to]},
        normal,
        {glm::cross(normal, viewer), glm::cross(towardsViewer(m_points[to], front), normal)}};

    for (Index done = 0; done < reached.size(); ++done) {
        const FaceId face = reached.ids()[done];
        const Loop loop = m_editor.loop(face);
        const bool facing =
            glm::dot(m_editor.normal(face), towardsViewer(m_editor.point(loop[0]), front)) > 1e-9;
        if (facing && !m_editor.mesh().faceHidden(face) && scratch(face, blade))
            for (const FaceId neighbour : m_editor.facesAt(loop))
                reached.add(neighbour);
    }
}

/// True if the blade meets the face, if only along a side.
bool KnifeTracer::scratch(FaceId face, const Blade& blade)
{
    const auto corners = m_editor.points(m_editor.loop(face));
    const auto crossings = blade.crossings(corners);
    if (crossings.size() < 2)
        return false;
    const PlaneFrame plane(corners);
    const auto outline = plane.flat(corners);
    bool met = false;
    for (std::size_t at = 1; at < crossings.size(); ++at) {
        const auto part = blade.clipped({crossings[at - 1], crossings[at]}, face);
        if (!part)
            continue;
        const Vec2 middle = plane.flat((crossings[at - 1] + crossings[at]) / 2.0);
        const bool onSide = distanceToOutline(outline, middle) <= Coincident;
        const bool inside = !onSide && encloses(outline, middle);
        if (inside)
            m_scratches[face].push_back(*part);
        met = met || onSide || inside;
    }
    return met;
}

} // namespace bw
