#include "core/csg/Csg.h"

#include "core/csg/Assemble.h"
#include "core/csg/BoxTree.h"
#include "core/csg/Defects.h"
#include "core/csg/TurnedPictures.h"
#include "core/ops/MeshOps.h"
#include "core/ops/editing/FaceAttributes.h"
#include "core/shapes/BoxMesh.h"

namespace bw {
namespace {

using csg::Share;

constexpr Share Outside{1, -1};
constexpr Share Inside{0, 1};
constexpr Share InsideTurned{0, -1};
constexpr Share Nothing{0, 0};

Mesh combineTwo(const Solid& base, const Solid& other, const std::array<Share, 2>& shares)
{
    const csg::Pair pair(base.facets(), other.facets(), shares);
    csg::Overlap overlap = findOverlap(pair);
    csg::Arrangement arrangement = drawKeptParts(pair, overlap);
    snapTogether(arrangement, pair.resolution);
    return assemble(pair, arrangement, findRegions(arrangement));
}

Mesh combineTwo(BooleanOperation operation, const Solid& base, const Solid& other)
{
    if (operation == BooleanOperation::Union)
        return combineTwo(base, other, {Outside, Outside});
    if (operation == BooleanOperation::Intersect)
        return combineTwo(base, other, {Inside, Inside});
    const Mesh cutter = csg::withPicturesTurned(other.mesh());
    return combineTwo(base, cutter.stamp() == other.mesh().stamp() ? other : Solid(cutter),
                      {Outside, InsideTurned});
}

Mesh placedMesh(const Mesh& mesh, const Mat4& transform)
{
    if (transform == Mat4(1))
        return mesh;
    MeshData data;
    appendMesh(data, mesh, transform);
    return Mesh(std::move(data));
}

/// For each solid, the first batch in which it comes near no other.
std::vector<Index> batchNumbers(std::span<const Solid> solids)
{
    Box all;
    for (const Solid& solid : solids)
        all.add(solid.bounds());
    std::vector<Box> boxes;
    for (const Solid& solid : solids)
        boxes.push_back(csg::widened(solid.bounds(), 4 * booleanResolution(all)));
    const csg::BoxTree tree(boxes);
    std::vector<Index> numbers(solids.size(), 0);
    std::vector<Index> barredFor(solids.size(), NoIndex);
    for (Index at = 0; at < solids.size(); ++at) {
        tree.forEachTouching(boxes[at], [&](Index other) {
            if (other < at)
                barredFor[numbers[other]] = at;
        });
        while (barredFor[numbers[at]] == at)
            ++numbers[at];
    }
    return numbers;
}

/// Solids that lie apart are their own union, so a hundred windows are cut as one.
std::vector<Solid> batched(std::span<const Solid> all)
{
    std::vector<Solid> solids;
    std::ranges::copy_if(all, std::back_inserter(solids),
                         [](const Solid& solid) { return !solid.bounds().empty(); });
    if (solids.size() < 2)
        return solids;
    const std::vector<Index> numbers = batchNumbers(solids);
    std::vector<MeshData> meshes(std::ranges::max(numbers) + 1);
    for (Index at = 0; at < solids.size(); ++at)
        appendMesh(meshes[numbers[at]], solids[at].mesh(), Mat4(1));
    solids.clear();
    for (MeshData& data : meshes)
        solids.emplace_back(Mesh(std::move(data)));
    return solids;
}

/// By halves, so that no face passes through more than a few booleans.
Solid unionOf(std::span<const Solid> solids)
{
    if (solids.size() < 2)
        return solids.empty() ? Solid(Mesh()) : solids[0];
    const std::size_t half = solids.size() / 2;
    return Solid(combineTwo(BooleanOperation::Union, unionOf(solids.first(half)),
                            unionOf(solids.subspan(half))));
}

/// A box that stands on the plane and holds all that lies in front of it.
Solid halfSpace(const Solid& solid, const Vec3& point, const Vec3& normal)
{
    const Vec3 front = glm::normalize(normal / largestMagnitude(normal));
    const Vec3 side =
        glm::normalize(glm::cross(front, std::abs(front.y) < 0.9 ? Vec3(0, 1, 0) : Vec3(1, 0, 0)));
    const double reach = glm::length(solid.bounds().size());
    const Vec3 centre = solid.bounds().centre();
    Vec3 foot = centre - front * std::clamp(glm::dot(centre - point, front), -reach, reach);
    for (int axis = 0; axis < 3; ++axis)
        if (std::abs(front[axis]) == 1 && std::abs(centre[axis] - point[axis]) < reach)
            foot[axis] = point[axis];
    MeshData box = boxMesh({{-reach, -reach, 0}, {reach, reach, 2 * reach}}).data();
    for (FaceId face = 0; face + 1 < box.faceStarts.size(); ++face)
        box.materials.append(solid.mesh().material(0));
    return Solid(Mesh(std::move(box)),
                 Mat4(Vec4(side, 0), Vec4(glm::cross(front, side), 0), Vec4(front, 0), {foot, 1}));
}

} // namespace

Solid::Solid(const Mesh& mesh, const Mat4& transform, FlatEdges flatEdges)
    : m_facets(std::make_shared<const csg::Facets>(placedMesh(mesh, transform), flatEdges))
{}

const Mesh& Solid::mesh() const
{
    return m_facets->mesh;
}

const Box& Solid::bounds() const
{
    return m_facets->bounds;
}

std::optional<SolidDefect> Solid::findDefect() const
{
    return csg::findDefect(*m_facets);
}

double booleanResolution(const Box& bounds)
{
    constexpr double Finest = 1e-8;
    if (bounds.empty())
        return Finest;
    // At least 64 steps of the lattice, and 256 of a double.
    const double furthest = std::max(largestMagnitude(bounds.min), largestMagnitude(bounds.max));
    return std::max({Finest, largestMagnitude(bounds.size()) * 0x1p-33, furthest * 0x1p-44});
}

Mesh combine(BooleanOperation operation, std::span<const Solid> operands)
{
    if (operands.empty())
        return {};
    if (operation != BooleanOperation::Intersect || operands.size() == 1) {
        const Solid others = unionOf(batched(operands.subspan(1)));
        return combineTwo(operands.size() == 1 ? BooleanOperation::Union : operation, operands[0],
                          others);
    }
    Mesh common = combineTwo(operation, operands[0], operands[1]);
    for (const Solid& other : operands.subspan(2))
        common =
            combineTwo(operation, Solid(common, Mat4(1), operands[0].facets().flatEdges), other);
    return common;
}

Mesh partInFront(const Solid& solid, const Vec3& point, const Vec3& normal)
{
    if (solid.bounds().empty() || solid.bounds().size() == Vec3(0))
        return {};
    return combineTwo(solid, halfSpace(solid, point, normal),
                      {Inside, solid.facets().closed ? Inside : Nothing});
}

} // namespace bw
