#include "tests/bench/Baseline.h"
#include "tests/bench/Blender.h"
#include "tests/bench/Report.h"
#include "tests/bench/Sections.h"

namespace bw {

void benchMarquee()
{
    startTable("marquee over the whole pane", "Blender");
    for (const BenchScene& bench : {terrainScene(), sphereScene()}) {
        const BlenderTimes blender("marquee", bench);
        OpenScene open(bench);
        const auto marquee = Marquee::rectangle({}, {bench.view.size.render()});
        for (const bool xray : {true, false}) {
            open.query.view.xray = xray;
            for (const auto kind : {ElementKind::Vertex, ElementKind::Edge, ElementKind::Face}) {
                std::size_t count = 0;
                const double time = medianOfRuns(xray ? 11 : 3, [&] {
                    count = open.hub.within(open.query, marquee, kind).count();
                });
                const QString job = text("%1, %2", xray ? "X-ray" : "visible", nameOf(kind));
                const QString what = text("%1, %2 (%3 taken)", bench.name, job, count);
                reportFaster(what, time, blender.of(job), xray ? 10 : 3);
                if (xray && kind == ElementKind::Vertex)
                    reportFaster("the same, against projecting every vertex", time,
                                 baselineMarquee(bench), 1);
            }
        }
    }
}

} // namespace bw
