#include "core/document/Layers.h"

#include "core/document/Hierarchy.h"

#include <numeric>

namespace bw {

std::vector<Index> layersTopDown(const Scene& scene)
{
    std::vector<Index> layers(scene.layers().size());
    std::iota(layers.begin(), layers.end(), 0);
    std::ranges::sort(layers, [&](Index a, Index b) {
        return std::pair(scene.layers()[b].order, a) < std::pair(scene.layers()[a].order, b);
    });
    return layers;
}

void raiseLayer(Scene& scene, Index layer, int places)
{
    std::vector<Index> stack = layersTopDown(scene);
    const auto from = std::ranges::find(stack, layer) - stack.begin();
    const auto to = std::clamp<std::ptrdiff_t>(from - places, 0, std::ssize(stack) - 1);
    if (to == from)
        return;
    stack.erase(stack.begin() + from);
    stack.insert(stack.begin() + to, layer);
    auto order = static_cast<int>(stack.size());
    for (const Index at : stack) {
        Layer changed = scene.layers()[at];
        changed.order = --order;
        scene.setLayer(std::move(changed));
    }
}

void removeLayer(Scene& scene, Index layer)
{
    const Scene before = scene;
    for (const Entity* entity : before.entities())
        if (entity->layer >= layer)
            setField(scene, entity->id, &Entity::layer,
                     entity->layer == layer ? DefaultLayer : entity->layer - 1);
    SharedArray<Layer> kept;
    for (Index at = 0; at < before.layers().size(); ++at)
        if (at != layer)
            kept.append(before.layers()[at]);
    scene.setLayers(std::move(kept));
}

} // namespace bw
