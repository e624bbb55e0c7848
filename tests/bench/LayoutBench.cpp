#include "core/document/SceneIndex.h"
#include "tests/bench/Report.h"
#include "tests/bench/Sections.h"
#include "viewport/editor/Editor.h"
#include "viewport/editor/Presentation.h"
#include "viewport/panes/Panes.h"

#include <QJsonArray>
#include <QTemporaryDir>

#include <malloc.h>

namespace bw {
namespace {

class LayoutRig {
public:
    void run(const QString& command, const QJsonObject& arguments = {})
    {
        if (const Reply reply = m_editor.commands().run(command, arguments); !reply)
            qFatal("%s", qPrintable(reply.error().message));
    }

    void select(const QString& name)
    {
        run("select.set", {{"kind", "entity"}, {"items", QJsonObject{{name, QJsonArray()}}}});
    }

    void reopen()
    {
        const QTemporaryDir folder;
        run("file.save", {{"path", folder.filePath("level.blockout")}});
        run("file.new");
        run("file.open", {{"path", folder.filePath("level.blockout")}});
    }

    /// Up to the next frame.
    double timeOf(const std::function<void()>& edit)
    {
        return timed([&] {
            edit();
            static_cast<void>(frameOf(m_editor));
        });
    }

    Editor& editor() { return m_editor; }

private:
    Editor m_editor;
};

/// Rooms of 8 m in rows, with a corridor from each to the next. A `furnished` one has a window and
/// four crates, and has been saved and opened.
void addRowsOfSpaces(LayoutRig& rig, int spaces, bool furnished)
{
    constexpr int SpacesInARow = 20;
    for (int at = 0; at < spaces; at += 2) {
        const int x = 6 * (at % SpacesInARow);
        const int z = 12 * (at / SpacesInARow);
        rig.run("space.add", {{"name", QString("room%1").arg(at)},
                              {"min", QJsonArray{x, 0, z}},
                              {"max", QJsonArray{x + 8, 3, z + 8}}});
        rig.run("space.add",
                {{"path", QJsonArray{QJsonArray{x + 8, 0, z + 4}, QJsonArray{x + 12, 0, z + 4}}}});
        if (!furnished)
            continue;
        rig.run("csg.opening", {{"from", QJsonArray{x + 1, 1, z + 8.25}},
                                {"to", QJsonArray{x + 3, 2, z + 8.25}},
                                {"normal", QJsonArray{0, 0, 1}}});
        for (int crate = 0; crate < 4; ++crate)
            rig.run("shape.add", {{"shape", "box"},
                                  {"min", QJsonArray{x + 1 + 1.5 * crate, 0, z + 1}},
                                  {"max", QJsonArray{x + 2 + 1.5 * crate, 1, z + 2}}});
    }
    if (furnished)
        rig.reopen();
}

/// The times to move the second room and work out the shell, in a small level and a large one. They
/// take turns, so that both meet the same load on the machine.
void reportSpaceDrag(const QString& what, bool furnished)
{
    constexpr int Steps = 60;
    std::array<LayoutRig, 2> rigs;
    std::array<std::vector<double>, 2> times;
    for (std::size_t at = 0; at < 2; ++at) {
        addRowsOfSpaces(rigs[at], at == 0 ? 400 : 4, furnished);
        rigs[at].select("room2");
    }
    for (int step = 1; step <= Steps; ++step)
        for (std::size_t at = 0; at < 2; ++at)
            times[at].push_back(rigs[at].timeOf([&] {
                static_cast<void>(rigs[at].editor().document().preview([&] {
                    rigs[at].run("transform.move",
                                 {{"by", QJsonArray{0, 0, 0.02 * step}}, {"contents", furnished}});
                    return Status();
                }));
            }));
    reportSlower(what, percentile(times[0], 50), percentile(times[1], 50), 3);
    reportSlower("the same, 90th percentile", percentile(times[0], 90), percentile(times[1], 90),
                 3);
}

/// What filled sections and height labels add to a repaint of a top view that is `metres` high.
double timeOfPlanMarks(LayoutRig& rig, double metres)
{
    Panes& panes = rig.editor().panes();
    panes.resize({Vec2(1280, 720)});
    rig.run("view.set", {{"eye", QJsonArray{100, 50, 100}},
                         {"target", QJsonArray{100, 0, 100}},
                         {"up", QJsonArray{0, 0, -1}},
                         {"height", metres}});
    rig.run("view.section", {{"height", 0.5}});
    std::array<double, 2> times{};
    for (const bool on : {true, false}) {
        rig.run("view.show", {{"filled_section", on}, {"height_labels", on}});
        times[on ? 1 : 0] = medianOfRuns(15, [&] { static_cast<void>(frameOf(rig.editor())); });
    }
    return times[1] - times[0];
}

double bytesOnTheHeap()
{
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

} // namespace

void benchSpaces()
{
    startTable("a shell of 400 spaces", "4 spaces");
    reportSpaceDrag("a step of dragging one", false);
    reportSpaceDrag("with windows and crates, just opened", true);
}

void benchPrefabs()
{
    constexpr int Copies = 10'000;
    LayoutRig rig;
    const auto add = [&](const char* shape, const QJsonArray& min, const QJsonArray& max) {
        rig.run("shape.add", {{"shape", shape}, {"name", shape}, {"min", min}, {"max", max}});
    };
    add("ramp", {0, 0, -5}, {1, 1, -4});
    rig.run("prefab.make", {{"name", "slope"}});
    add("box", {0, 0, 0}, {1, 1, 1});
    add("sphere", {0, 1, 0}, {1, 2, 1});
    rig.run("prefab.make", {{"name", "post"}, {"entities", QJsonArray{"box", "sphere"}}});
    const double withOne = bytesOnTheHeap();
    for (int at = 1; at < Copies; ++at)
        rig.run("prefab.place",
                {{"prefab", "post"}, {"at", QJsonArray{2 * (at % 100), 0, 2 * (at / 100)}}});
    const double withHistory = bytesOnTheHeap();
    rig.editor().document().reset(Scene(rig.editor().document().scene()));
    const double withAll = bytesOnTheHeap();
    static_cast<void>(rig.editor().document().index());

    startTable("10,000 copies of a prefab of two shapes", "");
    reportAmount("a copy, in the scene", (withAll - withOne) / Copies, "bytes", 2000);
    reportAmount("a copy, in the search tree", (bytesOnTheHeap() - withAll) / Copies, "bytes",
                 2000);
    reportAmount("the undo step of placing one", (withHistory - withAll) / Copies, "bytes", 30'000);
    const auto reportEdit = [&](const QString& what, const QString& command,
                                const QJsonObject& arguments) {
        std::vector<double> times;
        for (int run = 0; run < 5; ++run) {
            times.push_back(rig.timeOf([&] { rig.run(command, arguments); }));
            rig.run("edit.undo");
            static_cast<void>(rig.editor().document().index());
        }
        reportAmount(what, percentile(times, 50), "ms", 100);
    };
    rig.select("sphere");
    reportEdit("moving a member", "transform.move", {{"by", QJsonArray{0, 1, 0}}});
    reportEdit("reshaping a member", "shape.set", {{"entity", "sphere"}, {"sides", 20}});
    rig.run("prefab.select", {{"prefab", "post"}});
    reportEdit("renaming the prefab", "prefab.rename", {{"name", "pillar"}});
    reportEdit("replacing all copies", "entity.replace", {{"with", "slope"}});
    rig.run("select.none");
    reportAmount("fills and labels in a top view of 20 m", timeOfPlanMarks(rig, 20), "ms", 4);
    reportAmount("the same, of the whole level", timeOfPlanMarks(rig, 200), "ms", 4);
}

} // namespace bw
