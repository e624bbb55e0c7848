#include "viewport/tools/stamp/Ghost.h"

#include "core/mesh/Topology.h"
#include "core/mesh/Triangulation.h"
#include "core/shapes/BoxMesh.h"
#include "core/transform/Foot.h"
#include "viewport/overlay/Overlay.h"

namespace bw {

Ghost::Ghost(const Scene& contents)
    : m_bounds(extentOfAll(contents, std::array{contents.entities().front()->id}))
{
    constexpr std::size_t MostCorners = 20'000;
    std::vector<std::pair<Mesh, Mat4>> meshes;
    std::size_t corners = 0;
    for (const Entity* entity : contents.entities())
        if (entity->part == Stamp::None) {
            meshes.emplace_back(entity->mesh, entity->transform);
            corners += entity->mesh.data().corners.size();
        }
    if (corners > MostCorners)
        meshes = {{boxMesh(m_bounds), Mat4(1)}};

    for (const auto& placed : meshes) {
        const auto at = [&](VertexId vertex) {
            return transformPoint(placed.second, placed.first.position(vertex));
        };
        const auto topology = placed.first.topology();
        for (const auto& [from, to] : topology->edges())
            m_edges.push_back({at(from), at(to)});
        forEachTriangle(placed.first, [&](VertexId a, VertexId b, VertexId c, FaceId) {
            m_triangles.push_back({at(a), at(b), at(c)});
        });
    }
}

void Ghost::drawFootprint(Overlay& overlay, const Mat4& frame) const
{
    const auto at = [&](unsigned corner) { return transformPoint(frame, m_bounds.corner(corner)); };
    const std::array corners{at(0), at(1), at(5), at(4)};
    overlay.fill(corners, {.ink = Ink::Preview, .opacity = 0.16});
    overlay.loop(corners, {.ink = Ink::Preview, .size = 1.25});
}

void Ghost::draw(Overlay& overlay, const Mat4& frame) const
{
    for (const auto& [a, b, c] : m_triangles)
        overlay.triangle(transformPoint(frame, a), transformPoint(frame, b),
                         transformPoint(frame, c),
                         {.ink = Ink::Preview, .opacity = 0.16, .occlusion = Occlusion::Hidden});
    for (const auto& [from, to] : m_edges)
        overlay.line(transformPoint(frame, from), transformPoint(frame, to),
                     {.ink = Ink::Preview, .size = 1.25, .occlusion = Occlusion::Faint});
}

} // namespace bw
