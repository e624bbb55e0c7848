#include "core/booleans/PassDown.h"

#include "core/booleans/Operands.h"
#include "core/csg/BoxTree.h"
#include "core/document/ReplaceMesh.h"
#include "core/math/Exact.h"
#include "core/mesh/Measures.h"
#include "core/ops/editing/FaceAttributes.h"
#include "core/shapes/BoxMesh.h"
#include "core/shapes/ShapeRecipe.h"

namespace bw {
namespace {

constexpr double SamePlace = 1e-6;

Box boundsOfFace(const Mesh& mesh, FaceId face, const Mat4& placing)
{
    Box bounds;
    for (const VertexId vertex : mesh.loop(face))
        bounds.add(transformPoint(placing, mesh.position(vertex)));
    return bounds;
}

/// Whether boxes round two faces of one plane share an area, and not only a border.
bool shareArea(const Box& one, const Box& other)
{
    const Vec3 common = glm::min(one.max, other.max) - glm::max(one.min, other.min);
    return std::ranges::count_if(std::array{common.x, common.y, common.z},
                                 [](double length) { return length > SamePlace; }) >= 2;
}

/// What an edit did to a result, to be looked up by place.
class ResultEdit {
public:
    ResultEdit(const Mesh& made, const Mesh& edited) : m_made(made), m_edited(edited)
    {
        std::vector<Box> boxes;
        for (VertexId vertex = 0; vertex < made.vertexCount(); ++vertex)
            if (moved(vertex)) {
                m_vertices.push_back(vertex);
                boxes.push_back(
                    {made.position(vertex) - SamePlace, made.position(vertex) + SamePlace});
            }
        m_vertexTree = csg::BoxTree(std::exchange(boxes, {}));
        for (FaceId face = 0; face < made.faceCount(); ++face)
            if (painted(face) || pushed(face)) {
                m_faces.push_back(face);
                boxes.push_back(csg::widened(boundsOfFace(made, face, Mat4(1)), SamePlace));
            }
        m_faceTree = csg::BoxTree(std::move(boxes));
    }

    bool movesAny() const { return !m_vertices.empty(); }

    /// An operand's mesh with the edit.
    MeshData appliedTo(const Mesh& operand, const Mat4& placing) const
    {
        MeshData data = operand.data();
        const Mat4 back = glm::inverse(placing);
        const auto moveLike = [&](VertexId vertex, VertexId like) {
            const Vec3 step = tidySum(m_edited.position(like), -m_made.position(like));
            data.positions.set(vertex,
                               tidySum(operand.position(vertex), transformVector(back, step)));
        };
        for (FaceId face = 0; face < operand.faceCount(); ++face)
            forEachFlush(operand, face, placing, [&](FaceId like) {
                if (painted(like))
                    copyAttributes(data, face, m_edited, like, back);
                if (pushed(like))
                    for (const VertexId vertex : operand.loop(face))
                        moveLike(vertex, m_made.loop(like)[0]);
            });
        for (VertexId vertex = 0; vertex < operand.vertexCount(); ++vertex) {
            const Vec3 place = transformPoint(placing, operand.position(vertex));
            m_vertexTree.forEachTouching({place, place},
                                         [&](Index at) { moveLike(vertex, m_vertices[at]); });
        }
        return data;
    }

private:
    bool moved(VertexId vertex) const
    {
        return m_made.position(vertex) != m_edited.position(vertex);
    }
    bool painted(FaceId face) const { return !sameAttributes(m_made, face, m_edited, face); }

    /// Moved as a whole, and out of its plane.
    bool pushed(FaceId face) const
    {
        const auto stepOf = [&](VertexId at) {
            return m_edited.position(at) - m_made.position(at);
        };
        const FaceLoop loop = m_made.loop(face);
        const Vec3 step = stepOf(loop[0]);
        return moved(loop[0]) && std::abs(glm::dot(step, faceNormal(m_made, face))) > SamePlace &&
               std::all_of(loop.begin(), loop.end(), [&](VertexId vertex) {
                   return glm::distance(stepOf(vertex), step) <= SamePlace;
               });
    }

    /// Calls `visit` with each changed face of the result that an operand's face lies against.
    template <class Visit>
    void forEachFlush(const Mesh& operand, FaceId face, const Mat4& placing,
                      const Visit& visit) const
    {
        const Box bounds = boundsOfFace(operand, face, placing);
        const FaceLoop loop = operand.loop(face);
        m_faceTree.forEachTouching(bounds, [&](Index at) {
            const FaceId like = m_faces[at];
            const Vec3 normal = faceNormal(m_made, like);
            const Vec3& origin = m_made.position(m_made.loop(like)[0]);
            const bool flush = std::all_of(loop.begin(), loop.end(), [&](VertexId vertex) {
                const Vec3 offset = transformPoint(placing, operand.position(vertex)) - origin;
                return std::abs(glm::dot(offset, normal)) <= SamePlace;
            });
            if (flush && shareArea(bounds, boundsOfFace(m_made, like, Mat4(1))))
                visit(like);
        });
    }

    const Mesh& m_made;
    const Mesh& m_edited;
    std::vector<VertexId> m_vertices;
    csg::BoxTree m_vertexTree;
    std::vector<FaceId> m_faces;
    csg::BoxTree m_faceTree;
};

/// Paint leaves any shape parametric, and a box stays so for as long as it is a box.
std::shared_ptr<const ShapeRecipe> shapeAfter(const Entity& operand, const Mesh& mesh)
{
    if (!operand.shape || mesh.data().positions == operand.mesh.data().positions)
        return operand.shape;
    ShapeRecipe recipe = *operand.shape;
    recipe.box = boundsOf(mesh);
    const Vec3 size = recipe.box.size();
    if (recipe.kind != "box" || std::min({size.x, size.y, size.z}) < SamePlace ||
        boxMesh(recipe.box).data().positions != mesh.data().positions)
        return nullptr;
    return std::make_shared<const ShapeRecipe>(std::move(recipe));
}

} // namespace

bool passDown(Scene& scene, EntityId boolean, const Mesh& made, const Mesh& edited)
{
    const ResultEdit edit(made, edited);
    bool movedAny = false;
    for (const EntityId id : operandsOf(scene, boolean)) {
        const Entity operand = scene.entity(id);
        const Mat4 placing = placingIn(scene.entity(boolean), operand);
        if (glm::determinant(placing) == 0)
            continue;
        MeshData data = edit.appliedTo(operand.mesh, placing);
        if (data == operand.mesh.data())
            continue;
        movedAny = movedAny || data.positions != operand.mesh.data().positions;
        const Mesh mesh = operand.mesh.withSameTopology(std::move(data));
        const MeshChange change{id, mesh, shapeAfter(operand, mesh)};
        replaceMeshes(scene, {&change, 1});
        if (operand.boolean && !passDown(scene, id, ownMesh(operand), ownMesh(scene.entity(id))))
            return false;
    }
    return movedAny || !edit.movesAny();
}

} // namespace bw
