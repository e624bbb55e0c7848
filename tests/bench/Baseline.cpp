#include "tests/bench/Baseline.h"

#include "tests/bench/Report.h"

namespace bw {
namespace {

template <class Visit>
void projectAll(const std::vector<Vec3>& vertices, const Projector& projector, Visit visit)
{
    const Mat4 toPane = projector.paneFrom(Mat4(1));
    const Vec2& centre = projector.centre();
    const double near = projector.nearPlane();
    for (Index id = 0; id < vertices.size(); ++id)
        if (const Vec3 pane = transformPoint(toPane, vertices[id]); pane.z >= near)
            visit(id, centre + Vec2(pane) * (1 / pane.z));
}

} // namespace

double baselineHover(const BenchScene& bench)
{
    const std::vector<Vec3> vertices = allVertices(bench.scene);
    const Projector projector(bench.view);
    return medianOfRuns(21, [&] {
        Index nearest = NoIndex;
        double least = Infinity;
        const Vec2 pointer = projector.centre() + Vec2(31, 17);
        projectAll(vertices, projector, [&](Index id, const Vec2& pixel) {
            if (const double squared = glm::dot(pixel - pointer, pixel - pointer);
                squared < least) {
                least = squared;
                nearest = id;
            }
        });
        if (nearest == NoIndex)
            qFatal("The baseline found no vertex.");
    });
}

double baselineMarquee(const BenchScene& bench)
{
    const std::vector<Vec3> vertices = allVertices(bench.scene);
    const Projector projector(bench.view);
    const Vec2 size = bench.view.size.render();
    std::vector<Index> ids;
    return medianOfRuns(21, [&] {
        ids.clear();
        projectAll(vertices, projector, [&](Index id, const Vec2& pixel) {
            if (pixel.x >= 0 && pixel.y >= 0 && pixel.x <= size.x && pixel.y <= size.y)
                ids.push_back(id);
        });
        if (ids.empty())
            qFatal("The baseline found no vertex.");
    });
}

} // namespace bw
