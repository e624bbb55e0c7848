#include "tests/bench/Report.h"
#include "tests/bench/Scenes.h"
#include "tests/bench/Sections.h"
#include "viewport/editor/Editor.h"
#include "viewport/editor/Presentation.h"
#include "viewport/panes/Panes.h"
#include "viewport/routing/InputRouter.h"

#include <QJsonArray>

#include <cmath>

namespace bw {
namespace {

/// Quads of 10 cm, seen from above. A dab runs from the pointer's event to the description of the
/// next frame, search trees included.
double medianDab(int side, const QString& mode, double radius)
{
    constexpr int Dabs = 300;
    Editor editor;
    editor.panes().resize({{1280, 720}, 1});
    const auto run = [&](const QString& command, const QJsonObject& arguments) {
        if (const Reply reply = editor.commands().run(command, arguments); !reply)
            qFatal("%s", qPrintable(reply.error().message));
    };
    run("terrain.add", {{"width", side / 10.0}, {"depth", side / 10.0}, {"cell", 0.1}});
    if (mode != "raise")
        run("mesh.randomise", {{"along", "y"}});
    run("tool.set",
        {{"tool", "terrain"}, {"options", QJsonObject{{"mode", mode}, {"radius", radius}}}});
    static_cast<void>(frameOf(editor));

    run("view.set", {{"eye", QJsonArray{0, 12, 0.01}}, {"target", QJsonArray{0, 0, 0}}});
    const View view = editor.panes().activeView();

    // Round a spiral, one dab for each move.
    double angle = 0;
    const auto next = [&](int dab) {
        const double reach = 1.5 + 1.5 * dab / Dabs;
        angle += 0.26 * radius / reach;
        const Vec3 point(reach * std::cos(angle), 0, reach * std::sin(angle));
        return view.size.toLogical(Projector(view).project(point).value_or(RenderPoint())).xy;
    };
    editor.input().handle(
        {.type = InputEvent::Type::Press, .chord = *Chord::parse("MouseLeft"), .at = next(0)});
    std::vector<double> times;
    for (int dab = 1; dab < Dabs; ++dab) {
        const Stamp before = editor.document().scene().stamp();
        const InputEvent move{.at = next(dab)};
        const double time = timed([&] {
            editor.input().handle(move);
            static_cast<void>(frameOf(editor));
        });
        if (editor.document().scene().stamp() != before)
            times.push_back(time);
    }
    if (times.size() < Dabs / 2)
        qFatal("The brush moved nothing.");
    return percentile(times, 50);
}

} // namespace

void benchTerrain()
{
    startTable("A dab on a million quads", "on 10,000");
    for (const auto& [mode, radius] :
         {std::pair("raise", 2.0), {"smooth", 2.0}, {"flatten", 2.0}, {"raise", 0.8}})
        reportSlower(
            QString("%1, %2 vertices").arg(mode).arg(std::lround(314.16 * radius * radius)),
            medianDab(1000, mode, radius), medianDab(100, mode, radius), 3);
}

} // namespace bw
