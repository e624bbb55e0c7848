#include "core/document/Parts.h"
#include "core/document/ReferenceImage.h"
#include "core/io/native/ConflictRecords.h"
#include "core/io/native/GeometryRecords.h"
#include "core/io/native/HeadRecords.h"
#include "core/io/native/PrefabRecords.h"
#include "core/io/native/RowRecords.h"
#include "core/io/native/StepRecords.h"
#include "core/shapes/ReviseShape.h"

#include <set>

namespace bw {
namespace {

/// Leaves out whatever has its usual value.
void writeProperties(RecordWriter& out, const Scene& scene, const Entity& entity,
                     const NativePlace& place)
{
    if (const Entity* parent = scene.find(entity.parent))
        out.line("  parent", parent->name);
    if (entity.layer != 0)
        out.line("  on", scene.layers()[entity.layer].name);
    if (entity.hidden)
        out.line("  hidden");
    if (entity.locked)
        out.line("  locked");
    if (const Vec3 offset(entity.transform[3]); offset != Vec3(0))
        out.line("  offset", offset);
    if (const Mat3 axes(entity.transform); axes != Mat3(1))
        out.line("  axes", axes[0], axes[1], axes[2]);
    if (entity.pivot != (entity.shape() ? footOf(*entity.shape()) : Vec3(0)))
        out.line("  pivot", entity.pivot);
    if (const ReferenceImage* image = entity.image())
        out.line("  image", place.stored(image->path), "opacity", image->opacity);
    writeGameRecords(out, entity);
    writeCopyRecords(out, entity);
    writeRowRecord(out, scene, entity);
}

void writeEntity(RecordWriter& out, const Scene& scene, const Entity& entity,
                 const NativePlace& place)
{
    out.line("\nentity", entity.name);
    writeProperties(out, scene, entity, place);
    if (entity.boolean() != nullptr)
        writeBoolean(out, scene, entity, partsOf(scene, entity.id));
    const auto instances = scene.instancesOf(entity.link);
    const Entity& first = instances.empty() ? entity : scene.entity(instances.front());
    if (&first != &entity && (entity.repeats() || first.mesh.data() == entity.mesh.data()))
        out.line("  instance", first.name);
    else
        writeGeometry(out, scene, entity, place);
}

} // namespace

QByteArray nativeHead(const Scene& scene, const NativePlace& place)
{
    RecordWriter out;
    out.line("blockout", NativeVersion);
    writeHead(out, scene, place);
    return out.finished();
}

QByteArray nativeEntity(const Scene& scene, const Entity& entity, const NativePlace& place)
{
    RecordWriter out;
    writeEntity(out, scene, entity, place);
    return out.finished();
}

QByteArray nativeTail(const Scene& scene)
{
    RecordWriter out;
    writeConflicts(out, scene);
    out.line("\nend");
    return out.finished();
}

QByteArray nativeText(const Scene& scene, const NativePlace& place)
{
    QByteArray bytes = nativeHead(scene, place);
    for (const Entity* entity : scene.entities())
        bytes += nativeEntity(scene, *entity, place);
    return bytes += nativeTail(scene);
}

std::vector<EntityId> entitiesToRewrite(const Scene& scene, const Scene& before)
{
    std::set<EntityId> ids;
    std::set<Stamp> links;
    for (const EntityId id : scene.changedSince(before)) {
        ids.insert(id);
        const Entity* old = before.find(id);
        const Entity* now = scene.find(id);
        const bool renamed = old == nullptr || now == nullptr || old->name != now->name;
        if (renamed) {
            ids.insert(scene.childrenOf(id).begin(), scene.childrenOf(id).end());
            ids.insert(scene.followersOf(id).begin(), scene.followersOf(id).end());
        }
        const bool onlyPlaced =
            !renamed && old->link == now->link && old->mesh.stamp() == now->mesh.stamp();
        for (const Scene* in : {&before, &scene})
            if (const Entity* entity = in->find(id)) {
                ids.insert(booleanAbove(*in, *entity));
                if (!onlyPlaced)
                    links.insert(entity->link);
            }
    }
    for (const Stamp link : links)
        ids.insert(scene.instancesOf(link).begin(), scene.instancesOf(link).end());
    ids.erase(EntityId::None);
    return {ids.begin(), ids.end()};
}

} // namespace bw
