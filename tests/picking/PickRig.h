#pragma once

#include "core/document/SceneIndex.h"
#include "core/shapes/BoxMesh.h"
#include "picking/cpu/SceneSource.h"

namespace bw {

/// A document behind a hub, seen by one pane of 800 by 600.
struct PickRig {
    explicit PickRig(const Camera& camera = perspective()) { query.view.camera = camera; }

    /// From (0, 0, 5) at the origin, 90 degrees high.
    static Camera perspective() { return {.eye = {0, 0, 5}, .fov = 90}; }
    /// Along -Z, at 100 pixels a metre.
    static Camera orthographic() { return {.eye = {0, 0, 5}, .orthographic = true, .height = 6}; }

    EntityId add(Entity entity)
    {
        Scene scene = document.scene();
        entity.name = "thing";
        const EntityId id = scene.add(std::move(entity));
        document.reset(scene);
        return id;
    }

    EntityId addBox(const Vec3& min, const Vec3& max) { return add({.mesh = boxMesh({min, max})}); }

    /// Aims the query at a logical pixel.
    const PickQuery& at(const Vec2& pixel, KindFilter filter)
    {
        query.pointer = query.view.size.toRender(LogicalPoint{pixel});
        query.filter = filter;
        return query;
    }

    Selection within(const Vec2& from, const Vec2& to, ElementKind kind,
                     RegionRule rule = RegionRule::Enclose)
    {
        const double scale = query.view.size.scale;
        return hub.within(query, Marquee::rectangle({from * scale}, {to * scale}, rule), kind);
    }

    Document document;
    SceneSource source{document};
    PickHub hub;
    Connection connection = hub.add(source);
    PickQuery query;
};

/// A square of `side` by `side` quads from -1 to 1 in x and y, facing +Z, at the heights given.
inline Mesh gridMesh(
    Index side, const std::function<double()>& height = [] { return 0.0; })
{
    MeshData data;
    for (Index row = 0; row <= side; ++row)
        for (Index column = 0; column <= side; ++column)
            data.addVertex({2.0 * column / side - 1, 2.0 * row / side - 1, height()});
    for (Index row = 0; row < side; ++row) {
        for (Index column = 0; column < side; ++column) {
            const VertexId corner = row * (side + 1) + column;
            data.addFace({corner, corner + 1, corner + side + 2, corner + side + 1});
        }
    }
    return Mesh(std::move(data));
}

} // namespace bw
