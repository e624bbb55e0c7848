#include "core/recipe/Shapes.h"

#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/recipe/Openings.h"
#include "core/recipe/Seams.h"

namespace bw {
namespace {

Mesh paintedLike(const Mesh& mesh, const Mesh& old)
{
    MeshData data = mesh.data();
    if (mesh.faceCount() == old.faceCount()) {
        data.materials = old.data().materials;
        data.hiddenFaces = old.data().hiddenFaces;
        data.mappings = old.data().mappings;
    } else if (!old.data().materials.empty()) {
        std::map<Index, Index> uses;
        for (FaceId face = 0; face < old.faceCount(); ++face)
            ++uses[old.material(face)];
        const auto commonest =
            std::ranges::max_element(uses, {}, &decltype(uses)::value_type::second);
        data.materials.growTo(mesh.faceCount(), commonest->first);
    }
    return mesh.withSameTopology(std::move(data));
}

bool sameVertices(const Mesh& one, const Mesh& other)
{
    return sameElements(one, other) &&
           std::ranges::equal(
               one.data().positions, other.data().positions,
               [](const Vec3& a, const Vec3& b) { return glm::distance(a, b) < 1e-7; });
}

/// Each point of the path goes as the vertex nearest to it does.
std::vector<Vec3> pathAfterMove(const ShapeRecipe& shape, const Mesh& mesh, const Mesh& moved)
{
    std::vector<Vec3> path = shape.path;
    for (Vec3& point : path) {
        VertexId nearest = 0;
        for (VertexId vertex = 1; vertex < mesh.vertexCount(); ++vertex)
            if (glm::distance(mesh.position(vertex), point) <
                glm::distance(mesh.position(nearest), point))
                nearest = vertex;
        point = tidySum(point, tidySum(moved.position(nearest), -mesh.position(nearest)));
    }
    return path;
}

/// Some vertices took one step along an axis, and a plane across that parts them from the others.
struct OneSidedMove {
    Vec3 step{0};
    /// Round each set, as they were.
    Box going;
    Box staying;
};

std::optional<OneSidedMove> oneSidedMove(const Mesh& mesh, const Mesh& moved)
{
    OneSidedMove move;
    for (VertexId vertex = 0; vertex < mesh.vertexCount(); ++vertex) {
        const Vec3 own = tidySum(moved.position(vertex), -mesh.position(vertex));
        (own == Vec3(0) ? move.staying : move.going).add(mesh.position(vertex));
        if (own != Vec3(0) && move.step != Vec3(0) && glm::distance(own, move.step) > 1e-9)
            return std::nullopt;
        move.step = own != Vec3(0) ? own : move.step;
    }
    const int axis = largestAxisOf(move.step);
    const bool parted = move.going.min[axis] > move.staying.max[axis] ||
                        move.going.max[axis] < move.staying.min[axis];
    return !move.going.empty() && !move.staying.empty() && parted &&
                   glm::length(move.step) - std::abs(move.step[axis]) < 1e-12
               ? std::optional(move)
               : std::nullopt;
}

/// The plane must be able to lie in the middle half: who moves only the tip of a sphere, or the
/// outer skin of a wall, means just that.
bool isStretch(const Mesh& mesh, const Mesh& moved)
{
    const auto move = oneSidedMove(mesh, moved);
    if (!move)
        return false;
    const int axis = largestAxisOf(move->step);
    const bool high = move->going.min[axis] > move->staying.max[axis];
    const Box& lower = high ? move->staying : move->going;
    const Box& upper = high ? move->going : move->staying;
    const double quarter = (upper.max[axis] - lower.min[axis]) / 4;
    return lower.max[axis] < upper.max[axis] - quarter &&
           upper.min[axis] > lower.min[axis] + quarter;
}

/// If the vertices to one side of a plane took one step straight away from it, and the path has
/// points to both sides, or else only the top has risen: the request that does the same.
std::optional<ShapeRequest> stretchOfPath(const ShapeRecipe& shape, const Mesh& mesh,
                                          const Mesh& moved)
{
    const auto stretch = oneSidedMove(mesh, moved);
    if (!stretch)
        return std::nullopt;
    const int axis = largestAxisOf(stretch->step);
    const auto isAmong = [axis](const Box& side, const Vec3& point) {
        return point[axis] > side.min[axis] - 1e-9 && point[axis] < side.max[axis] + 1e-9;
    };
    std::vector<Vec3> path = shape.path;
    std::size_t going = 0;
    for (Vec3& point : path)
        if (isAmong(stretch->going, point)) {
            point = tidySum(point, stretch->step);
            ++going;
        } else if (!isAmong(stretch->staying, point)) {
            return std::nullopt;
        }
    if (going > 0 && going < path.size())
        return ShapeRequest{.path = path};
    if (going > 0 || axis != axisOf(shape.up) || !shape.values.contains("height") ||
        !isStretch(mesh, moved))
        return std::nullopt;
    return ShapeRequest{
        .height = tidySum(shape.value("height"), glm::dot(stretch->step, vectorOf(shape.up)))};
}

/// A half is not resized through its mirror. It stops at the seam or, if both its ends were to
/// move, keeps the new size and grows away from it.
Box clearOfSeams(Box box, const Recipe& recipe)
{
    const PlacedShape shape = shapeBehind(&recipe);
    const Box& old = shape.recipe->box;
    for (const Seam& outer : seamsOf(recipe)) {
        const Seam seam = outer.inSpaceOf(shape.placing);
        const int axis = largestAxisOf(seam.normal());
        const double plane = seam.point()[axis];
        const bool above = old.min[axis] > plane - SeamWidth;
        if (std::abs(seam.normal()[axis]) < 1 - 1e-9 ||
            (!above && old.max[axis] > plane + SeamWidth))
            continue;
        double& inner = (above ? box.min : box.max)[axis];
        double& far = (above ? box.max : box.min)[axis];
        const bool joined = std::abs((above ? old.min : old.max)[axis] - plane) < SeamWidth;
        const bool bothMove = box.min[axis] != old.min[axis] && box.max[axis] != old.max[axis];
        const bool aboutMiddle = std::abs(box.centre()[axis] - old.centre()[axis]) < 1e-9;
        if ((above ? inner >= plane : inner <= plane) && !(joined && bothMove && aboutMiddle))
            continue;
        if (bothMove)
            far = tidySum(far, plane - inner);
        inner = plane;
    }
    return box;
}

} // namespace

Result<Form> reshaped(const Form& form, ShapeRequest request, const Mat4& toWorld, Effort effort)
{
    Recipe recipe = *form.recipe;
    if (request.box)
        request.box = clearOfSeams(*request.box, recipe);
    if (auto* boolean = recipe.as<Boolean>()) {
        const auto base = reshaped(boolean->base.form, request, toWorld * boolean->base.placing);
        if (!base || base->recipe == boolean->base.form.recipe)
            return base ? Result<Form>(form) : base.error();
        boolean->base.form = *base;
        return evaluate(rehosted(*form.recipe, toWorld, std::move(recipe), toWorld), effort);
    }
    ShapeRecipe& own = *recipe.shape();
    auto shape = reviseShape(own, request);
    if (!shape)
        return shape.error();
    if (shape->recipe == own)
        return form;
    own = std::move(shape->recipe);
    recipe.mesh = paintedLike(shape->mesh, recipe.mesh);
    return evaluate(std::move(recipe));
}

std::optional<Shape> shapeAfterMove(const ShapeRecipe& shape, const Mesh& mesh, const Mesh& moved)
{
    const Box bounds = boundsOf(moved);
    const auto painted = [&](Shape made) {
        made.mesh = following(moved, paintedLike(made.mesh, moved));
        return made;
    };
    if (!shape.path.empty()) {
        ShapeRecipe taller = shape;
        const int up = axisOf(shape.up);
        taller.box.min[up] = bounds.min[up];
        taller.box.max[up] = bounds.max[up];
        const auto made = reviseShape(taller, {.path = pathAfterMove(shape, mesh, moved)});
        if (made && sameVertices(made->mesh, moved))
            return painted(*made);
    }
    // Settings that no longer fit would shrink, which is more than was asked.
    const auto made = reviseShape(shape, {.box = bounds, .values = shape.values});
    if (made && sameElements(made->mesh, moved) &&
        (sameVertices(made->mesh, moved) || (shape.path.empty() && isStretch(mesh, moved))))
        return painted(*made);
    // A longer railing has more posts, and longer stairs more steps.
    const auto request = shape.path.empty() ? std::nullopt : stretchOfPath(shape, mesh, moved);
    const auto longer = request ? reviseShape(shape, *request) : Error();
    return longer ? std::optional(painted(*longer)) : std::nullopt;
}

} // namespace bw
