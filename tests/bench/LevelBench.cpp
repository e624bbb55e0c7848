#include "core/io/recovery/Recovery.h"
#include "core/io/recovery/RecoveryRecord.h"
#include "tests/bench/Report.h"
#include "tests/bench/Sections.h"
#include "viewport/editor/Editor.h"
#include "viewport/editor/Presentation.h"
#include "viewport/panes/Panes.h"
#include "viewport/routing/InputRouter.h"

#include <QDirIterator>
#include <ctime>

namespace bw {
namespace {

constexpr int RoomsInARow = 30;
constexpr int Tries = 25;

/// Of all threads together.
double checkSeconds(Editor& editor, bool allRules)
{
    if (allRules)
        static_cast<void>(editor.commands().run(
            "level.rules", {{"moves", QJsonArray{"jump", "crouch", "climb", "link"}},
                            {"checks", QJsonArray{"leak", "trap", "sealed"}}}));
    const std::clock_t start = std::clock();
    if (const Reply reply = editor.commands().run("level.check"); !reply)
        qFatal("%s", qPrintable(reply.error().message));
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// Hollow rooms of 8 m, each with a door and four crates, in an editor that looks at the first.
class Level {
public:
    explicit Level(int rooms)
    {
        const auto addBox = [this](const QString& name, const QJsonArray& low,
                                   const QJsonArray& high) {
            run("shape.add", {{"shape", "box"}, {"name", name}, {"min", low}, {"max", high}});
        };
        for (int room = 0; room < rooms; ++room) {
            const int x = 10 * (room % RoomsInARow);
            const int z = 10 * (room / RoomsInARow);
            addBox(QString("room%1").arg(room), {x, 0, z}, {x + 8, 3, z + 8});
            run("csg.hollow", {{"ceiling", false}});
            cut({x + 1, 0.25, z + 8}, {x + 2, 2.25, z + 8});
            for (int crate = 0; crate < 4; ++crate)
                addBox(QString("crate%1").arg(4 * room + crate), {x + 1 + 1.5 * crate, 0.25, z + 2},
                       {x + 2 + 1.5 * crate, 1.25, z + 3});
        }
        m_editor.panes().resize({Vec2(1280, 720)});
        select("room0");
        run("view.frame");
        static_cast<void>(m_editor.recovery().flush());
    }

    double dragStep()
    {
        select("room0");
        const auto moveTo = [this](int step) {
            m_editor.input().handle({.at = Vec2(640 + 12 * step, 400)});
        };
        moveTo(0);
        run("transform.grab");
        const double time = median([&](int step) { moveTo(step + 1); });
        m_editor.input().handle({InputEvent::Type::FocusLost});
        return time;
    }

    double cutting()
    {
        return median([this](int room) { cut({10 * room + 4, 1, 8}, {10 * room + 6, 2, 8}); });
    }

    double grouping()
    {
        return median([this](int room) {
            run("entity.group", {{"entities", QJsonArray{crate(4 * room), crate(4 * room + 1)}}});
        });
    }

    double deleting()
    {
        return median([this](int room) {
            run("entity.delete", {{"entities", QJsonArray{crate(4 * room + 2)}}});
        });
    }

    double painting()
    {
        run("select.all");
        const auto paint = [this](int number) {
            run("material.assign", {{"material", QString("paint%1").arg(number)}});
        };
        return median(paint, 3);
    }

    /// In seconds of processor time, with a ground under all rooms.
    double firstCheck(bool allRules)
    {
        run("shape.add",
            {{"shape", "box"}, {"min", QJsonArray{-2, -1, -2}}, {"max", QJsonArray{300, 0, 80}}});
        return checkSeconds(m_editor, allRules);
    }

    double bytesRecoveredAfterAMove()
    {
        select(crate(3));
        const qint64 before = recoveryBytes();
        run("transform.move", {{"by", QJsonArray{0, 0, 1}}});
        return static_cast<double>(recoveryBytes() - before);
    }

private:
    static QString crate(int number) { return QString("crate%1").arg(number); }

    /// Each edit is timed up to the next frame, with its hover.
    double median(const std::function<void(int)>& edit, int tries = Tries)
    {
        m_editor.input().handle({.at = Vec2(640, 400)});
        static_cast<void>(frameOf(m_editor));
        std::vector<double> times;
        times.reserve(static_cast<std::size_t>(tries));
        for (int number = 0; number < tries; ++number)
            times.push_back(timed([&] {
                edit(number);
                static_cast<void>(frameOf(m_editor));
            }));
        return percentile(times, 50);
    }

    qint64 recoveryBytes()
    {
        static_cast<void>(m_editor.recovery().flush());
        qint64 bytes = 0;
        for (QDirIterator walk(recoveryRoot(), QDir::Files, QDirIterator::Subdirectories);
             walk.hasNext();)
            bytes += walk.nextFileInfo().size();
        return bytes;
    }

    void select(const QString& name)
    {
        Document& document = m_editor.document();
        document.select(Selection::ofOne(ElementKind::Entity, document.scene().find(name)->id));
    }

    void cut(const QJsonArray& from, const QJsonArray& to)
    {
        run("csg.opening", {{"from", from}, {"to", to}, {"normal", QJsonArray{0, 0, 1}}});
    }

    void run(const QString& command, const QJsonObject& arguments = {})
    {
        if (const Reply reply = m_editor.commands().run(command, arguments); !reply)
            qFatal("%s", qPrintable(reply.error().message));
    }

    Editor m_editor;
};

} // namespace

void benchCheck()
{
    constexpr int Rooms = 240;
    startTable("the first level check, in processor time", "limit");
    reportAmount("240 furnished rooms", 1000 * Level(Rooms).firstCheck(false), "ms", 2100);
    reportAmount("the same with every move and check", 1000 * Level(Rooms).firstCheck(true), "ms",
                 5800);
    std::vector<double> times;
    const QString folder = qEnvironmentVariable("BW_MAPS");
    for (const QFileInfo& map :
         folder.isEmpty() ? QFileInfoList() : QDir(folder).entryInfoList({"*.map"})) {
        Editor editor;
        if (editor.commands().run("file.open", {{"path", map.filePath()}}))
            times.push_back(1000 * checkSeconds(editor, true));
    }
    if (!times.empty())
        reportSlower(text("the slowest of %1 maps, against the median", times.size()),
                     std::ranges::max(times), percentile(times, 50), 10);
}

void benchLevel()
{
    Level small(300);
    Level large(3000);
    startTable("3,000 furnished rooms with doors", "300 rooms");
    reportSlower("a step of dragging a room", large.dragStep(), small.dragStep(), 3);
    reportSlower("cutting an opening", large.cutting(), small.cutting(), 3);
    reportSlower("grouping two", large.grouping(), small.grouping(), 3);
    reportSlower("deleting one", large.deleting(), small.deleting(), 3);
    reportAmount("written for recovery after one move", large.bytesRecoveredAfterAMove(), "bytes",
                 1000);
    reportSlower("painting everything", large.painting(), small.painting(), 15);
}

} // namespace bw
