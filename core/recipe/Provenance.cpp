#include "core/recipe/Provenance.h"

#include "core/mesh/Topology.h"
#include "core/mesh/Triangulation.h"
#include "core/ops/editing/IdMap.h"
#include "core/recipe/Spaces.h"

#include <unordered_set>

namespace bw {
namespace {

constexpr double SamePlace = 1e-6;

using Corners = std::array<Vec3, 3>;

Box boxRound(const Corners& corners)
{
    Box box;
    for (const Vec3& corner : corners)
        box.add(corner);
    return csg::widened(box, SamePlace);
}

Vec3 twiceAreaOf(const Corners& triangle)
{
    return glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

/// Whether a side of `one` has all of `other` outside it.
bool partedBySide(const Corners& one, const Corners& other, const Vec3& normal)
{
    for (std::size_t at = 0; at < 3; ++at) {
        const Vec3 inward = glm::normalize(glm::cross(normal, one[(at + 1) % 3] - one[at]));
        if (std::ranges::all_of(other, [&](const Vec3& corner) {
                return glm::dot(corner - one[at], inward) < SamePlace;
            }))
            return true;
    }
    return false;
}

bool shareArea(const Corners& one, const Corners& other)
{
    const bool firstIsLarger = glm::length(twiceAreaOf(one)) >= glm::length(twiceAreaOf(other));
    const Corners& large = firstIsLarger ? one : other;
    const Corners& small = firstIsLarger ? other : one;
    if (glm::dot(twiceAreaOf(one), twiceAreaOf(other)) <= 0)
        return false;
    const Vec3 normal = glm::normalize(twiceAreaOf(large));
    const auto inPlane = [&](const Vec3& corner) {
        return std::abs(glm::dot(corner - large[0], normal)) < SamePlace;
    };
    return std::ranges::all_of(small, inPlane) && !partedBySide(large, small, normal) &&
           !partedBySide(small, large, normal);
}

bool shareLength(const Corners& one, const Corners& other)
{
    const bool firstIsLonger = glm::distance(one[0], one[1]) >= glm::distance(other[0], other[1]);
    const Corners& longer = firstIsLonger ? one : other;
    const Corners& shorter = firstIsLonger ? other : one;
    const double length = glm::distance(longer[0], longer[1]);
    const Vec3 way = (longer[1] - longer[0]) / length;
    const Vec3 from = shorter[0] - longer[0];
    const Vec3 to = shorter[1] - longer[0];
    const auto [low, high] = std::minmax({glm::dot(from, way), glm::dot(to, way)});
    return glm::length(glm::cross(from, way)) < SamePlace &&
           glm::length(glm::cross(to, way)) < SamePlace &&
           std::min(high, length) - std::max(low, 0.0) > SamePlace;
}

} // namespace

template <class Visit>
void ElementFinder::forEachPiece(const Mesh& mesh, Ids ids, const Mat4& placing, bool reversed,
                                 const Visit& visit) const
{
    const auto point = [&](VertexId vertex) {
        return transformPoint(placing, mesh.position(vertex));
    };
    const auto topology = m_kind == ElementKind::Edge ? mesh.topology() : nullptr;
    const bool backwards = reversed != mirrors(placing);
    std::vector<CornerTriangle> triangles;
    for (const Index id : ids)
        if (m_kind == ElementKind::Vertex) {
            visit(Piece{id, {point(id), point(id), point(id)}});
        } else if (topology) {
            const auto [from, to] = topology->edge(id);
            visit(Piece{id, {point(from), point(to), point(to)}});
        } else {
            const FaceLoop loop = mesh.loop(id);
            triangulateFace(mesh, id, triangles);
            for (const auto& [a, b, c] : triangles)
                visit(Piece{id,
                            {point(loop[a]), point(loop[backwards ? c : b]),
                             point(loop[backwards ? b : c])}});
        }
}

ElementFinder::ElementFinder(const Mesh& mesh, ElementKind kind, Ids ids, const Mat4& placing)
    : m_kind(kind)
{
    std::vector<Box> boxes;
    forEachPiece(mesh, ids, placing, false, [&](const Piece& piece) {
        m_pieces.push_back(piece);
        boxes.push_back(boxRound(piece.corners));
    });
    m_tree = csg::BoxTree(std::move(boxes));
}

bool ElementFinder::coincide(const Piece& one, const Piece& other) const
{
    if (m_kind == ElementKind::Vertex)
        return glm::distance(one.corners[0], other.corners[0]) < SamePlace;
    return m_kind == ElementKind::Edge ? shareLength(one.corners, other.corners)
                                       : shareArea(one.corners, other.corners);
}

std::vector<ElementFinder::Match> ElementFinder::matchesIn(const Mesh& other, const Mat4& placing,
                                                           bool insideOut) const
{
    std::vector<Match> matches;
    forEachPiece(other, idsUpTo(elementCount(other, m_kind)), placing, insideOut,
                 [&](const Piece& theirs) {
                     m_tree.forEachTouching(boxRound(theirs.corners), [&](Index item) {
                         if (coincide(m_pieces[item], theirs))
                             matches.push_back({m_pieces[item].id, theirs.id});
                     });
                 });
    std::ranges::sort(matches);
    matches.erase(std::unique(matches.begin(), matches.end()), matches.end());
    return matches;
}

std::vector<Index> ElementFinder::foundIn(const Mesh& other, const Mat4& placing) const
{
    std::vector<Index> ids;
    for (const Match& match : matchesIn(other, placing))
        ids.push_back(match.theirs);
    sortIds(ids);
    return ids;
}

std::vector<FaceOrigins> originsOf(const Recipe& recipe, const Mesh& result, Ids faces)
{
    const ElementFinder finder(result, ElementKind::Face, faces);
    std::vector<FaceOrigins> origins;
    const auto add = [&](Stamp key, const Operand& operand, bool insideOut) {
        if (auto found = finder.matchesIn(operand.form.mesh, operand.placing, insideOut);
            !found.empty())
            origins.push_back({key, std::move(found)});
    };
    add(recipe.as<Boolean>()->key, recipe.as<Boolean>()->base, false);
    // Where the floors of two spaces overlap, the face is that of the one that shows there.
    std::unordered_set<Index> taken;
    const auto addSpace = [&](Stamp key, std::vector<ElementFinder::Match> found, bool outside) {
        std::erase_if(found, [&](const auto& match) { return taken.contains(match.ours); });
        for (const auto& match : found)
            taken.insert(match.ours);
        if (!found.empty())
            origins.push_back({key, std::move(found), outside});
    };
    for (const Step* step : inOrderOfShowing(recipe.steps)) {
        const Operand& operand = *step->operand();
        if (const auto* space = step->as<ClearSpace>()) {
            addSpace(step->key, finder.matchesIn(operand.form.mesh, operand.placing, true), false);
            addSpace(step->key, finder.matchesIn(space->outside), true);
        } else {
            add(step->key, operand, recipe.subtracts());
        }
    }
    return origins;
}

Index elementCount(const Mesh& mesh, ElementKind kind)
{
    switch (kind) {
    case ElementKind::Vertex:
        return mesh.vertexCount();
    case ElementKind::Edge:
        return mesh.topology()->edgeCount();
    case ElementKind::Face:
        return mesh.faceCount();
    case ElementKind::Entity:
        break;
    }
    return 0;
}

} // namespace bw
