#include "viewport/tools/opening/WallSurvey.h"

#include "core/commands/carving/Carving.h"
#include "core/csg/BoxTree.h"
#include "core/document/Parts.h"
#include "core/document/SceneRay.h"
#include "core/math/Rounding.h"

namespace bw {
namespace {

/// The cosine and the sine of the sharpest bend that is no corner.
constexpr double BendCosine = 0.8;
constexpr double BendSine = 0.6;

/// Moves the side of `extent` that a piece faces away from up to its cut, unless that would pass
/// `place`.
void stopAt(Box& extent, int axis, double facing, const Box& cut, const Vec2& place)
{
    if (facing > BendSine && cut.max[axis] <= place[axis] + WallSurvey::Slack)
        extent.min[axis] = std::max(extent.min[axis], cut.max[axis]);
    if (facing < -BendSine && cut.min[axis] >= place[axis] - WallSurvey::Slack)
        extent.max[axis] = std::min(extent.max[axis], cut.min[axis]);
}

Box boxRound(std::span<const Vec3> points)
{
    Box box;
    for (const Vec3& point : points)
        box.add(point);
    return box;
}

} // namespace

Box WallSurvey::Piece::bounds() const
{
    return boxRound(corners);
}

std::vector<Vec3> WallSurvey::Piece::cutAt(int axis, double level, double sign) const
{
    std::vector<Vec3> ends;
    bool goesOn = false;
    for (std::size_t from = 2, to = 0; to < 3; from = to++) {
        const double start = sign * (corners[from][axis] - level);
        const double end = sign * (corners[to][axis] - level);
        goesOn = goesOn || end > Slack;
        if (std::abs(end) <= Slack)
            ends.push_back(corners[to]);
        else if (std::abs(start) > Slack && start * end < 0)
            ends.push_back(corners[from] + (corners[to] - corners[from]) * (start / (start - end)));
    }
    return goesOn ? ends : std::vector<Vec3>();
}

WallSurvey::WallSurvey(const SceneIndex& index, const SurfaceRect& surface)
    : m_index(index), m_axes(surface.frame)
{}

double WallSurvey::reliefIn(EntityId wall) const
{
    const PlacedEntity* found = m_index.find(wall);
    return found != nullptr ? reliefOf(m_index.scene().entity(wall), found->placed.bounds()) : 0;
}

void WallSurvey::forEachPiece(const Box& region, const Filter& accept,
                              const std::function<void(const Piece&)>& visit) const
{
    const Box reach = csg::widened(region, Slack);
    const Mat4 toWorld = affine(m_axes, Vec3(0));
    m_index.tree().forEachNear(reach.transformed(toWorld), [&](Index found) {
        const PlacedEntity& entity = m_index.entities()[found];
        const PlacedMesh& placed = entity.placed;
        if (!entity.shown || placed.index().outline() || !accept(entity.id) ||
            !m_index.scene().entity(entity.id).isBody())
            return;
        const double handedness = glm::determinant(Mat3(placed.toWorld())) < 0 ? -1 : 1;
        const auto offer = [&](VertexId a, VertexId b, VertexId c) {
            const auto at = [&](VertexId vertex) { return placed.worldPosition(vertex) * m_axes; };
            const std::array corners{at(a), at(b), at(c)};
            const Vec3 across = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
            if (glm::length(across) > Slack * Slack && csg::touch(boxRound(corners), reach))
                visit({entity.id, corners, glm::normalize(across) * handedness});
        };
        placed.index().tree().forEachNear(reach.transformed(placed.toLocal() * toWorld),
                                          [&](Index item) {
                                              const Patch& patch = placed.index().patch(item);
                                              offer(patch[0], patch[1], patch[2]);
                                              offer(patch[0], patch[2], patch[3]);
                                          });
    });
}

std::optional<WallSurvey::Passage> WallSurvey::passageAt(const Vec2& place, double from, double to,
                                                         const Filter& accept) const
{
    const Ray ray{m_axes * Vec3(place, from), -m_axes[2], 0, from - to};
    const auto entry = castRay(m_index, ray, [&](const PlacedEntity& placed) {
        return accept(placed.id) && m_index.scene().entity(placed.id).isBody();
    });
    if (!entry || glm::dot(entry->normal, ray.direction) >= 0)
        return std::nullopt;
    const auto exit =
        castRay(m_index, {ray.origin, ray.direction, entry->t + Slack},
                [&](const PlacedEntity& placed) { return placed.id == entry->entity; });
    if (!exit)
        return std::nullopt;
    const SceneRayHit last =
        lastExit(m_index, {ray.origin, ray.direction}, *exit, 1, reliefIn(entry->entity));
    return Passage{entry->entity, place, from - entry->t, from - last.t};
}

std::optional<WallSurvey::Passage> WallSurvey::passageNear(const Vec3& point, const Box& extent,
                                                           const Filter& accept) const
{
    // As `csg.opening` has it: walls this close to each other are one.
    constexpr double Gap = 0.01;
    const auto direct = passageAt(point, point.z + Gap, point.z - Gap, accept);
    if (!direct)
        return std::nullopt;
    const auto same = [&](EntityId id) { return id == direct->entity; };
    const double thin = direct->thickness() / 2;
    Passage best = *direct;
    double least = Infinity;
    for (const double aside : {0.1, 0.2, 0.4, 0.8, 1.6})
        for (int way = 0; way < 8 && aside < std::min(thin, least); ++way) {
            const Vec3 beside = point + Vec3(unitAt(45.0 * way) * aside, 0);
            if (!csg::touch(extent, {Vec3(Vec2(beside), -Infinity), Vec3(Vec2(beside), Infinity)}))
                continue;
            const auto other = passageAt(beside, point.z + Gap, point.z - Gap, same);
            if (other && other->thickness() < std::min(thin, least - aside)) {
                best = *other;
                least = other->thickness() + aside;
            }
        }
    return best;
}

Box WallSurvey::stretchFrom(const Box& seed, EntityId entity) const
{
    // The pointer must stay quick over a dense mesh, whose bounds then stand in for the stretch.
    constexpr int MostPieces = 10'000;
    constexpr double Boundless = 1e4;
    const auto same = [entity](EntityId id) { return id == entity; };
    const double relief = reliefIn(entity);
    Box stretch;
    int pieces = 0;
    for (Box searched; searched.empty() || searched != stretch;) {
        searched = stretch;
        Box region = seed;
        region.add(stretch);
        // Grooves, and the ledges of a plinth, do not end a rough wall.
        if (relief > 0)
            region = csg::widened({{Vec2(region.min), seed.min.z}, {Vec2(region.max), seed.max.z}},
                                  relief);
        forEachPiece(region, same, [&](const Piece& piece) {
            ++pieces;
            if (piece.normal.z > BendCosine)
                stretch.add(piece.bounds());
        });
        if (stretch.empty()) {
            stretch = csg::widened(seed, Boundless);
            break;
        }
        if (pieces > MostPieces) {
            const PlacedMesh& placed = m_index.find(entity)->placed;
            stretch = placed.index().bounds().transformed(affine(glm::transpose(m_axes), Vec3(0)) *
                                                          placed.toWorld());
            break;
        }
    }
    stretch.min.z = stretch.max.z = seed.max.z;
    return stretch;
}

Box WallSurvey::trimmed(Box extent, const Vec2& place, double back, double relief,
                        const Filter& own) const
{
    const double front = extent.max.z;
    // Looks along an axis, at `level` on the other, on both sides of the wall.
    const auto look = [&](int axis, double level, const Filter& accept, double reaching) {
        for (const double sign : {1.0, -1.0}) {
            Box line = extent;
            line.min[1 - axis] = line.max[1 - axis] = level;
            line.min.z = line.max.z = sign > 0 ? front + relief : back - relief;
            forEachPiece(line, accept, [&](const Piece& piece) {
                const Box cut = boxRound(piece.cutAt(2, line.min.z, sign));
                if (cut.min[1 - axis] <= level && cut.max[1 - axis] >= std::max(level, reaching))
                    stopAt(extent, axis, piece.normal[axis], cut, place);
            });
        }
    };
    look(1, place.x, own, -Infinity);
    look(0, place.y, own, -Infinity);
    if (m_axes[1].y > BendCosine) {
        // A side wall with a door in the corner meets this one only above that door.
        const double top = extent.max.y - 10 * Slack;
        look(0, top, own, -Infinity);
        // Another entity is a side wall, and no furniture, if it is as high as this one.
        const auto any = [](EntityId) { return true; };
        look(0, place.y, any, top);
    }
    const double magnitude = largestMagnitude(Vec3(place, front)) + 1;
    return {Vec3(Vec2(tidy(extent.min, magnitude)), front),
            Vec3(Vec2(tidy(extent.max, magnitude)), front)};
}

} // namespace bw
