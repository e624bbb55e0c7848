#include "core/sculpt/SoftMove.h"

#include "core/document/Scene.h"
#include "core/transform/MoveElements.h"

#include <unordered_map>

namespace bw {
namespace {

/// For each of the selected vertices, as `Influence::source` counts them.
std::vector<const MovingPiece*> piecesOfSources(const Scene& scene, const Selection& vertices,
                                                std::span<const MovingPiece> pieces)
{
    std::unordered_map<EntityId, std::size_t> firstOf;
    std::size_t count = 0;
    for (const auto& [id, ids] : vertices.items())
        firstOf[id] = std::exchange(count, count + ids.size());
    std::vector<const MovingPiece*> owners(count);
    for (const MovingPiece& piece : pieces) {
        const Selection own = verticesOf(scene, piece.elements);
        for (const auto& [id, ids] : own.items()) {
            const auto all = vertices.idsOf(id);
            for (const VertexId vertex : ids)
                owners[firstOf[id] + (std::ranges::lower_bound(all, vertex) - all.begin())] =
                    &piece;
        }
    }
    return owners;
}

} // namespace

Result<Selection> moveSoftly(Scene& scene, const SceneIndex& index, const Selection& selection,
                             std::span<const MovingPiece> pieces, const Softness& softness)
{
    const Scene before = scene;
    const Selection wholes = wholesAmong(before, selection);
    for (const MovingPiece& piece : pieces) {
        std::vector<Selection::Item> items;
        std::ranges::copy_if(piece.elements.items(), std::back_inserter(items),
                             [&](const Selection::Item& item) {
                                 return item.ids.size() == wholes.idsOf(item.entity).size();
                             });
        if (items.empty())
            continue;
        if (const auto moved = moveElements(scene, {selection.kind(), items}, piece.motion(1));
            !moved)
            return moved.error();
    }

    const Selection vertices = verticesOf(before, selection);
    const auto owners = piecesOfSources(before, vertices, pieces);
    std::vector<EntityMoves> moves;
    for (const auto& [id, influences] : influencesOf(index, vertices, softness)) {
        const Entity& entity = before.entity(id);
        const Entity* now = scene.find(id);
        if (now == nullptr || now->transform != entity.transform ||
            now->mesh.stamp() != entity.mesh.stamp())
            continue;
        moves.push_back({id});
        for (const auto& [vertex, weight, source] : influences) {
            const Vec3 point = transformPoint(entity.transform, entity.mesh.position(vertex));
            moves.back().moves.push_back({vertex, owners[source]->motion(weight)(point), weight});
        }
    }
    return placeVertices(scene, selection.limitedTo(scene), moves);
}

} // namespace bw
