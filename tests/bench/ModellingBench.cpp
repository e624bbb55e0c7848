#include "core/commands/DocumentCommands.h"
#include "core/commands/registry/CommandRegistry.h"
#include "core/csg/trim/StaysSolid.h"
#include "core/mesh/Measures.h"
#include "core/mesh/Topology.h"
#include "core/ops/FaceOps.h"
#include "core/ops/editing/IdMap.h"
#include "tests/bench/Blender.h"
#include "tests/bench/Report.h"
#include "tests/bench/Sections.h"

namespace bw {
namespace {

struct MeshJob {
    const char* name;
    const char* command;
    QJsonObject arguments;
    /// Of the hundred faces that `blender_times.py` selects too.
    FaceId firstFace;
};

std::vector<MeshJob> meshJobs()
{
    return {{"extrude", "mesh.extrude", {{"distance", 1}}, 300'450},
            {"inset", "mesh.inset", {{"distance", 0.01}}, 400'450},
            {"bevel", "mesh.bevel", {{"width", 0.01}}, 500'450},
            {"loop cut", "mesh.loop_cut", {}, 0}};
}

/// From the command up to the next hover, which needs the new edges and the search tree.
double timeOnTerrain(OpenScene& open, const MeshJob& job, const QJsonObject& arguments,
                     ElementKind kind, const std::vector<Index>& ids)
{
    CommandRegistry commands(open.document);
    addDocumentCommands(commands, open.document);
    open.document.select({kind, {{open.document.scene().find("terrain")->id, ids}}});
    open.query.pointer = {open.query.view.size.render() / 2.0};
    std::vector<double> times;
    for (int run = 0; run < 3; ++run) {
        open.hub.pick(open.query);
        times.push_back(timed([&] {
            if (const Reply reply = commands.run(job.command, arguments); !reply)
                qFatal("%s", qPrintable(reply.error().message));
            open.hub.pick(open.query);
        }));
        open.document.undo();
    }
    return percentile(times, 50);
}

/// One more step of a drag that has begun, which makes the same faces in another place.
double timeOfDragStep(OpenScene& open, const std::vector<Index>& faces)
{
    CommandRegistry commands(open.document);
    addDocumentCommands(commands, open.document);
    open.document.select({ElementKind::Face, {{open.document.scene().find("terrain")->id, faces}}});
    // A gesture keeps this for snapping, and with it the edges that each step starts from.
    const auto atStart = open.document.sharedIndex();
    double distance = 0;
    const double time = medianOfRuns(11, [&] {
        (void)open.document.preview([&]() -> Status {
            const Reply reply = commands.run("mesh.extrude", {{"distance", distance += 0.25}});
            return reply ? Status() : reply.error();
        });
        open.hub.pick(open.query);
    });
    open.document.cancelPreview();
    return time;
}

/// The terrain is open, and so is never searched for crossings. The sphere is closed.
void benchStayingSolid()
{
    startTable("100 faces of a closed million quads: keeping it a solid", "the extrusion itself");
    const Mesh sphere = sphereScene().scene.entities()[0]->mesh;
    const auto topology = sphere.topology();
    std::vector<FaceId> faces(100);
    std::iota(faces.begin(), faces.end(), 408 * 200 + 150);
    const double across = boundsOf(sphere).size().x;
    for (const double distance : {0.01 * across, -1.5 * across}) {
        Mesh edited;
        const double extrusion =
            medianOfRuns(5, [&] { edited = extrudeFaces(sphere, Mat4(1), faces, distance)->mesh; });
        const double check = medianOfRuns(5, [&] {
            if (!keptSolid(sphere, edited, Fins::Remove))
                qFatal("The sphere does not stay a solid");
        });
        reportRatio(distance > 0 ? "outward, which is checked" : "through it, which is cut", check,
                    extrusion);
    }
}

double timeOnEverything(Index side, const MeshJob& job)
{
    OpenScene open(terrainScene(side));
    QJsonObject arguments = job.arguments;
    if (arguments.contains("distance"))
        arguments["individual"] = true;
    return timeOnTerrain(open, job, arguments, ElementKind::Face, idsUpTo(side * side));
}

} // namespace

void benchModelling()
{
    const BenchScene bench = terrainScene();
    const BlenderTimes blender("edit", bench);
    startTable("100 faces of a million quads, or one loop, up to the next hover", "Blender");
    OpenScene open(bench);
    for (const MeshJob& job : meshJobs()) {
        const bool loop = job.firstFace == 0;
        std::vector<Index> ids(loop ? 1 : 100);
        std::iota(ids.begin(), ids.end(), loop ? 1000 : job.firstFace);
        const ElementKind kind = loop ? ElementKind::Edge : ElementKind::Face;
        reportFaster(job.name, timeOnTerrain(open, job, job.arguments, kind, ids),
                     blender.of(job.name), loop ? 3 : 30);
        if (job.command == QString("mesh.extrude"))
            reportFaster("a later step of its drag, against a move", timeOfDragStep(open, ids),
                         blender.of("move"), 3);
    }

    benchStayingSolid();

    startTable("each of 400,000 quads, up to the next hover", "each of 40,000");
    for (const MeshJob& job : meshJobs())
        reportSlower(job.name, timeOnEverything(632, job), timeOnEverything(200, job), 15);
}

} // namespace bw
