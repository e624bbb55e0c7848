// libFuzzer's entry. The variable BW_FUZZ names the parser to feed, as `./dev fuzz` sets it.

#include "app/scripts/ScriptRunner.h"
#include "core/base/TypedValue.h"
#include "core/io/LoadScene.h"
#include "core/io/merge/Diff.h"
#include "core/io/merge/Merge.h"
#include "core/io/native/NativeFormat.h"
#include "core/io/pixels/HeightMapFile.h"
#include "core/io/pixels/Pixels.h"
#include "core/io/recovery/Journal.h"
#include "tests/fuzz/CommandFuzz.h"
#include "viewport/editor/Editor.h"
#include "viewport/input/KeymapFile.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QTemporaryDir>

namespace bw {
namespace {

QString scratchFolder()
{
    static const QTemporaryDir folder;
    return folder.path();
}

QString fileHolding(const QByteArray& bytes, const QString& extension)
{
    QFile file(scratchFolder() + "/input." + extension);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Cannot write %s", qPrintable(file.fileName()));
    return file.fileName();
}

/// Whatever opens must save, and open again as the same.
void fuzzScene(const QByteArray& bytes, const QString& extension)
{
    Progress progress;
    const auto loaded = loadScene(fileHolding(bytes, extension), {}, progress);
    if (!loaded)
        return;
    const QByteArray saved = nativeText(loaded->scene);
    const auto again = sceneFromNative(saved, {}, progress);
    if (!again)
        qFatal("A saved scene was refused: %s", qPrintable(again.error().message));
    if (nativeText(*again) != saved)
        qFatal("A saved scene came back changed");
}

/// Three versions of a scene, parted by form feeds. Whatever merges must save and open.
void fuzzMerge(const QByteArray& bytes)
{
    Progress progress;
    std::vector<Scene> versions;
    for (const QByteArray& version : bytes.split('\f'))
        if (auto scene = sceneFromNative(version, {}, progress))
            versions.push_back(std::move(*scene));
    if (versions.size() != 3)
        return;
    static_cast<void>(diffScenes(versions[1], versions[2]));
    if (const auto merged = mergeScenes(versions[0], versions[1], versions[2], {}))
        if (const auto again = sceneFromNative(nativeText(merged->scene), {}, progress); !again)
            qFatal("A merged scene was refused: %s", qPrintable(again.error().message));
}

void fuzzPicture(const QByteArray& bytes)
{
    if (const auto pixels = decodePicture(bytes);
        pixels && pixels->rgba.size() != qsizetype{4} * pixels->width * pixels->height)
        qFatal("A picture has the wrong number of pixels");
    for (const QString& extension : heightMapExtensions())
        if (const auto map = readHeightMap(fileHolding(bytes, extension));
            map && std::ssize(map->samples) != qsizetype{map->columns} * map->rows)
            qFatal("A height map has the wrong number of samples");
}

void fuzzValue(const QByteArray& bytes)
{
    const QString typed = QString::fromUtf8(bytes);
    for (const Result<double>& value : {parseLength(typed), parseAngle(typed), parseNumber(typed)})
        if (value && !std::isfinite(*value))
            qFatal("A typed value is not finite");
}

/// Random paths must not reach the real disk.
bool touchesFiles(const Editor& editor, const ScriptLine& line)
{
    const QString name = QJsonDocument::fromJson(line.text)["cmd"].toString();
    const Command* command = editor.commands().find(name);
    const auto isPath = [](const Argument& one) { return one.type == ArgumentType::Path; };
    return command != nullptr && std::ranges::any_of(command->arguments, isPath);
}

void fuzzScript(const QByteArray& bytes)
{
    const auto reader = ScriptReader::open(fileHolding(bytes, "jsonl"));
    Editor editor;
    ScriptRunner runner(editor);
    while (const auto line = (*reader)->next()) {
        const Stamp before = editor.document().scene().stamp();
        if (!touchesFiles(editor, *line) && !runner.answer(*line)["ok"].toBool() &&
            editor.document().scene().stamp() != before)
            qFatal("A failed command changed the scene: %s", line->text.constData());
    }
}

void fuzz(const QByteArray& bytes)
{
    static const QString parser = qEnvironmentVariable("BW_FUZZ");
    if (parser == "value")
        fuzzValue(bytes);
    else if (parser == "script")
        fuzzScript(bytes);
    else if (parser == "commands")
        fuzzCommands(bytes);
    else if (parser == "merge")
        fuzzMerge(bytes);
    else if (parser == "picture")
        fuzzPicture(bytes);
    else if (parser == "journal")
        fuzzScene(replayedJournal(bytes), "blockout");
    else if (parser == "keymap")
        static_cast<void>(readKeymap(fileHolding(bytes, "json")));
    else
        fuzzScene(bytes, parser);
}

} // namespace
} // namespace bw

// NOLINTBEGIN(readability-identifier-naming): libFuzzer fixes these names

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv)
{
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_STATE_HOME"})
        qputenv(variable, bw::scratchFolder().toLocal8Bit());
    static const QCoreApplication application(*argc, *argv);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    bw::fuzz(QByteArray(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)));
    return 0;
}

// NOLINTEND(readability-identifier-naming)
