#include "core/ops/editing/Glide.h"

namespace bw {
namespace {

struct Mover {
    Vec2 start;
    Vec2 velocity;

    Vec2 at(double time) const { return start + time * velocity; }
    Mover operator-(const Mover& other) const
    {
        return {start - other.start, velocity - other.velocity};
    }
};

/// When the side's ends pass each other.
double collapseTime(const Mover& side)
{
    const double closing = -glm::dot(side.start, side.velocity);
    return closing > 0 ? glm::dot(side.start, side.start) / closing : Infinity;
}

/// When `corner` first lies on `side`. Both are measured from the side's start.
double contactTime(const Mover& side, const Mover& corner)
{
    const double a = cross2(side.velocity, corner.velocity);
    const double b = cross2(side.start, corner.velocity) + cross2(side.velocity, corner.start);
    const double c = cross2(side.start, corner.start);
    const double discriminant = b * b - 4 * a * c;
    if (discriminant < 0)
        return Infinity;
    const double q = -(b + std::copysign(std::sqrt(discriminant), b)) / 2;
    double first = Infinity;
    for (const double time : {a != 0 ? q / a : Infinity, q != 0 ? c / q : Infinity}) {
        if (time < Coincident || time >= first)
            continue;
        const Vec2 reach = side.at(time);
        const double along = glm::dot(corner.at(time), reach);
        const double squared = glm::dot(reach, reach);
        if (squared > 0 && along >= -1e-9 * squared && along <= (1 + 1e-9) * squared)
            first = time;
    }
    return first;
}

double firstContact(const std::vector<Mover>& corners, double horizon)
{
    const std::size_t count = corners.size();
    double fastest = 0;
    for (const Mover& corner : corners)
        fastest = std::max(fastest, glm::length(corner.velocity));
    // In order along a slanted axis, so that each side meets only the corners near it.
    const auto placeOf = [&](Index at) { return glm::dot(corners[at].start, Vec2(0.8, 0.6)); };
    auto order = idsUpTo(static_cast<Index>(count));
    std::ranges::sort(order, {}, placeOf);

    for (Index from = 0; from < count; ++from) {
        const Index to = after(from, count);
        const double reach = 2 * fastest * horizon;
        const double last = std::max(placeOf(from), placeOf(to)) + reach;
        auto other = std::ranges::lower_bound(order, std::min(placeOf(from), placeOf(to)) - reach,
                                              {}, placeOf);
        for (; other != order.end() && placeOf(*other) <= last; ++other)
            if (*other != from && *other != to)
                horizon = std::min(horizon, contactTime(corners[to] - corners[from],
                                                        corners[*other] - corners[from]));
    }
    return horizon;
}

bool convexAt(const std::vector<Mover>& corners, double time)
{
    for (std::size_t at = 0; at < corners.size(); ++at) {
        const Vec2 here = corners[at].at(time);
        const Vec2 arriving = here - corners[before(at, corners.size())].at(time);
        if (cross2(arriving, corners[after(at, corners.size())].at(time) - here) <= 0)
            return false;
    }
    return true;
}

} // namespace

VertexId Glide::add(VertexId start, const Vec3& velocity)
{
    const VertexId vertex = m_editor.addVertexBeside(start, Vec3(0));
    m_velocities[vertex] = velocity;
    return vertex;
}

std::vector<Vec3> Glide::velocities(std::span<const VertexId> vertices) const
{
    std::vector<Vec3> list;
    list.reserve(vertices.size());
    for (const VertexId vertex : vertices)
        list.push_back(velocity(vertex));
    return list;
}

double Glide::roomIn(FaceId face, double wanted) const
{
    const Loop loop = m_editor.loop(face);
    if (loop.empty())
        return wanted;
    const PlaneFrame plane(m_editor.point(loop[0]), m_editor.normal(face));
    std::vector<Mover> corners;
    corners.reserve(loop.size());
    for (const VertexId vertex : loop)
        corners.push_back({plane.flat(m_editor.point(vertex)), plane.flatVector(velocity(vertex))});

    const double horizon = wanted / ClampShare;
    double limit = horizon;
    for (std::size_t at = 0; at < corners.size(); ++at)
        limit = std::min(limit, collapseTime(corners[after(at, corners.size())] - corners[at]));
    // A face that ends up convex with no side reversed cannot have touched itself.
    if (!convexAt(corners, limit * ClampShare))
        limit = firstContact(corners, limit);
    return limit < horizon ? limit * ClampShare : wanted;
}

void Glide::advance(VertexId vertex, double width)
{
    m_editor.moveVertexBy(vertex, velocity(vertex) * width);
}

void Glide::advanceAll(double width)
{
    for (const VertexId vertex : m_velocities.ids())
        advance(vertex, width);
}

} // namespace bw
