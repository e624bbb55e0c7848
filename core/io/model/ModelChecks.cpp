#include "core/io/model/ModelChecks.h"

#include "core/math/Box.h"

namespace bw {
namespace {

bool allFinite(const Vec3& point)
{
    return std::isfinite(point.x + point.y + point.z);
}

/// None when a position is not finite.
std::optional<Box> finiteBounds(const RawMesh& mesh)
{
    Box bounds;
    for (const Vec3& position : mesh.positions) {
        if (!allFinite(position))
            return std::nullopt;
        bounds.add(position);
    }
    return bounds;
}

Status checkPlace(const ModelNode& node, const std::optional<Box>& bounds, const QString& fileName)
{
    if (!bounds)
        return failure(
            "%1: a vertex of \"%2\" is not a finite number (NaN or infinity). Repair the "
            "model and export it again.",
            fileName, node.name);
    if (!allFinite(transformPoint(node.toWorld, Vec3(1))))
        return failure("%1: the transform of \"%2\" is not finite (NaN or infinity). Repair the "
                       "model and export it again.",
                       fileName, node.name);
    Box reach = bounds->transformed(node.toWorld);
    reach.add(*bounds);
    reach.add(Vec3(node.toWorld[3]));
    if (!withinLimits(reach.min) || !withinLimits(reach.max))
        return failure("%1: \"%2\" reaches beyond the limit of %3 m. Scale the model down or move "
                       "it to the origin.",
                       fileName, node.name, MaxCoordinate);
    return {};
}

} // namespace

Status checkModel(const Model& model, const QString& fileName, const NodeLimits& limits)
{
    if (model.nodes.size() > limits.count)
        return failure("%1 has %2 objects, and the limit is %3. Merge some, or split the file.",
                       fileName, model.nodes.size(), limits.count);
    std::vector<std::optional<Box>> bounds(model.meshes.size());
    std::ranges::transform(model.meshes, bounds.begin(), finiteBounds);
    std::vector<Index> depths;
    for (const ModelNode& node : model.nodes) {
        depths.push_back(node.parent == NoIndex ? 1 : depths[node.parent] + 1);
        if (depths.back() > limits.depth)
            return failure("%1 nests objects more than %2 deep. Flatten its hierarchy.", fileName,
                           limits.depth);
        if (Status placed =
                checkPlace(node, node.mesh == NoIndex ? Box() : bounds[node.mesh], fileName);
            !placed)
            return placed;
    }
    return {};
}

} // namespace bw
