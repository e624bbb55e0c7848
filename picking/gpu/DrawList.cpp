#include "picking/gpu/DrawList.h"

namespace bw {
namespace {

void addRange(DrawStep& step, const PatchRange& range)
{
    step.patches += range.count;
    if (!step.ranges.empty() && step.ranges.back().first + step.ranges.back().count == range.first)
        step.ranges.back().count += range.count;
    else
        step.ranges.push_back(range);
}

DrawStep blocksInSight(const PlacedEntity& entity, const LargeMesh& mesh, const Lens& lens)
{
    DrawStep step{&mesh.buffer(), entity.id};
    const Mat4 toPane = lens.paneFrom(entity.placed.toWorld());
    for (const LargeMesh::Block& block : mesh.blocks())
        if (lens.sees(PaneBox(block.bounds, toPane)))
            addRange(step, block.patches);
    return step;
}

} // namespace

std::vector<EntityId> drawOrder(const SceneIndex& index, const Selection& selection)
{
    std::vector<std::tuple<int, bool, Index>> keys;
    keys.reserve(index.entities().size());
    for (const PlacedEntity& entity : index.entities())
        if (entity.shown && !entity.placed.index().outline())
            keys.emplace_back(entity.layerOrder, selection.holds(entity.id), ~indexOf(entity.id));
    std::ranges::sort(keys);
    std::vector<EntityId> order;
    order.reserve(keys.size());
    for (const auto& key : keys)
        order.push_back(EntityId{~std::get<2>(key)});
    return order;
}

DrawList::DrawList(const GpuScene& scene, const SceneIndex& index, std::span<const EntityId> order,
                   const Lens& lens)
{
    for (const EntityId id : order) {
        const PlacedEntity& entity = *index.find(id);
        const Box& bounds = entity.placed.bounds();
        if (!lens.sees(lens.boxOf(bounds)) || bounds.min.y > lens.view().section + SectionSlack)
            continue;
        largestSize = std::max(largestSize, glm::length(bounds.size()));
        const GpuScene::Resident& resident = scene.resident(id);
        if (resident.large) {
            steps.push_back(blocksInSight(entity, *resident.large, lens));
            continue;
        }
        if (steps.empty() || steps.back().buffer != &scene.batch())
            steps.push_back({&scene.batch()});
        addRange(steps.back(), resident.batched);
    }
    std::erase_if(steps, [](const DrawStep& step) { return step.patches == 0; });
}

} // namespace bw
