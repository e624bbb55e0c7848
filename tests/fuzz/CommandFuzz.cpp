#include "tests/fuzz/CommandFuzz.h"

#include "app/scripts/ScriptRunner.h"
#include "core/io/LoadScene.h"
#include "core/io/native/NativeFormat.h"
#include "core/mesh/Topology.h"
#include "viewport/editor/Editor.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace bw {
namespace {

constexpr int MostCommands = 24;
/// A larger scene is slow for good reasons, which the fuzzer would report as a hang.
constexpr Index MostFaces = 2000;

constexpr std::array StartingLevel{
    R"({"cmd":"shape.add","shape":"box","name":"wall","min":[-2,0,0],"max":[2,3,0.25]})",
    R"({"cmd":"shape.add","shape":"cylinder","name":"post","sides":6,"min":[0,0,-1],"max":[1,2,1]})",
    R"({"cmd":"shape.add","shape":"stairs","name":"stairs","steps":3,"min":[2,0,0],"max":[3,1,2]})",
    R"({"cmd":"prefab.make","name":"other","entities":["post"]})",
    R"({"cmd":"prefab.place","prefab":"other","at":[-3,0,3]})",
    R"({"cmd":"space.add","name":"hall","min":[-8,0,0],"max":[-4,3,4]})",
    R"({"cmd":"space.add","name":"way","path":[[-4,0,2],[0,0,2]]})",
    R"({"cmd":"terrain.add","width":4,"depth":4,"cell":1,"at":[0,0,-4]})"};

/// These would reach the disk, the clipboard or the settings, or replace the history.
bool leavesTheScene(const Command& command)
{
    const QString family = command.name.section('.', 0, 0);
    const auto isPath = [](const Argument& one) { return one.type == ArgumentType::Path; };
    return QStringList{"file", "keymap", "preferences", "window", "commands"}.contains(family) ||
           std::ranges::any_of(command.arguments, isPath);
}

/// Makes each choice from the next byte.
class CommandMaker {
public:
    CommandMaker(const QByteArray& bytes, Editor& editor) : m_bytes(bytes), m_editor(editor)
    {
        for (const Command& command : editor.commands().commands())
            if (!leavesTheScene(command))
                m_commands.push_back(&command);
    }

    bool spent() const { return m_next >= m_bytes.size(); }

    QJsonObject next()
    {
        if (below(4) == 0)
            return selecting();
        // There are more of them than a byte has values.
        const std::size_t high = below(256);
        const Command& command = *m_commands[(high << 8U | below(256)) % m_commands.size()];
        QJsonObject request{{"cmd", command.name}};
        for (const Argument& argument : command.arguments) {
            if (!argument.required && below(3) != 0)
                continue;
            QJsonArray values;
            for (std::size_t left = argument.isList ? below(5) : 1; left > 0; --left)
                values.append(valueFor(argument));
            request[argument.name] = argument.isList ? QJsonValue(values) : values.first();
        }
        return request;
    }

private:
    std::size_t below(std::size_t limit)
    {
        return spent() || limit == 0 ? 0 : static_cast<unsigned char>(m_bytes[m_next++]) % limit;
    }

    QString oneOf(const QStringList& words)
    {
        return words.value(static_cast<qsizetype>(below(words.size())));
    }

    double number(const Argument& argument)
    {
        static constexpr std::array Usual{0.0, 0.1, 0.25, 0.5, 1.0, 1.0, 2.0, 3.0};
        static constexpr std::array Odd{1e-300, 1e-9, 1e-5, 45.0, 90.0, 180.0, 1e4, 1e9};
        const double size = (below(8) == 0 ? Odd : Usual)[below(Usual.size())];
        return std::clamp(below(4) == 0 ? -size : size, argument.min, argument.max);
    }

    const Entity* anyEntity()
    {
        const auto entities = m_editor.document().scene().entities();
        return entities.empty() ? nullptr : entities[below(entities.size())];
    }

    QString textFor(const QString& name)
    {
        if (name == "keys")
            return oneOf(
                {"Escape", "Return", "G", "R", "S", "E", "X", "Y", "2", "Shift", "Ctrl+Z"});
        if (QStringList{"layer", "material", "prefab", "with"}.contains(name) || below(8) == 0)
            return oneOf({"default", "other", "", "<b>\"\\%1"});
        const Entity* entity = anyEntity();
        return entity != nullptr ? entity->name : QString();
    }

    QJsonValue valueFor(const Argument& argument)
    {
        switch (argument.type) {
        case ArgumentType::Bool:
            return below(2) == 0;
        case ArgumentType::Integer:
            return std::clamp(static_cast<double>(below(10)) - 1, argument.min, argument.max);
        case ArgumentType::Number:
            return number(argument);
        case ArgumentType::Choice:
            return oneOf(argument.choices);
        case ArgumentType::Point:
            return QJsonArray{number(argument), number(argument), number(argument)};
        case ArgumentType::ScreenPoint:
        case ArgumentType::Pair:
            return QJsonArray{static_cast<int>(below(256)) * 3, static_cast<int>(below(256)) * 2};
        case ArgumentType::Object:
            return QJsonValue::Undefined;
        default:
            return textFor(argument.name);
        }
    }

    QJsonObject selecting()
    {
        const QString kind = oneOf({"face", "edge", "vertex", "entity"});
        QJsonObject items;
        for (std::size_t left = 1 + below(2); left > 0; --left) {
            const Entity* entity = anyEntity();
            if (entity == nullptr)
                break;
            const Mesh& mesh = entity->mesh;
            const Index count = kind == "face"   ? mesh.faceCount()
                                : kind == "edge" ? mesh.topology()->edgeCount()
                                                 : mesh.vertexCount();
            QJsonArray ids;
            for (std::size_t more = kind == "entity" ? 0 : 1 + below(5); more > 0; --more)
                ids.append(static_cast<int>(below(count)));
            items[entity->name] = ids;
        }
        return {{"cmd", "select.set"}, {"kind", kind}, {"items", items}};
    }

    const QByteArray& m_bytes;
    qsizetype m_next = 0;
    Editor& m_editor;
    std::vector<const Command*> m_commands;
};

Index facesIn(const Scene& scene)
{
    Index faces = 0;
    for (const Entity* entity : scene.entities())
        faces += entity->mesh.faceCount();
    return faces;
}

/// An export may be refused, but one that is written must open.
void checkExports(Editor& editor)
{
    const QTemporaryDir folder;
    for (const QString extension : {"glb", "fbx", "obj", "ply", "stl", "map"}) {
        const QString path = folder.filePath("level." + extension);
        const QJsonObject request{{"cmd", "file.export"}, {"path", path}};
        const bool written =
            ScriptRunner(editor).answer({.text = QJsonDocument(request).toJson()})["ok"].toBool();
        // These two are read by another program, which is too slow to start for each input.
        if (!written || extension == "glb" || extension == "fbx")
            continue;
        Progress progress;
        // A map's units can take a number past its limit, and faces without area are not read.
        static const QRegularExpression fairCause("a number up to|holds no geometry");
        if (const auto opened = loadScene(path, {}, progress);
            !opened && !opened.error().message.contains(fairCause))
            qFatal("An export was refused: %s", qPrintable(opened.error().message));
    }
}

} // namespace

void fuzzCommands(const QByteArray& bytes)
{
    Editor editor;
    Document& document = editor.document();
    ScriptRunner runner(editor);
    const auto run = [&](const QByteArray& line) {
        if (qEnvironmentVariableIsSet("BW_FUZZ_SHOW"))
            qInfo("%s", line.constData());
        return runner.answer({.text = line})["ok"].toBool();
    };
    const QByteArray empty = nativeText(document.scene());
    if (!std::ranges::all_of(StartingLevel, run))
        qFatal("The starting level was refused");

    CommandMaker maker(bytes, editor);
    for (int count = 0; count < MostCommands && !maker.spent(); ++count) {
        const Stamp before = document.scene().stamp();
        if (facesIn(document.scene()) > MostFaces)
            break;
        const QByteArray line = QJsonDocument(maker.next()).toJson(QJsonDocument::Compact);
        const bool previewing = document.previewing();
        if (!run(line) && !previewing && document.scene().stamp() != before)
            qFatal("A failed command changed the scene: %s", line.constData());
    }
    run(R"({"cmd":"key.press","keys":"Escape"})");

    if (facesIn(document.scene()) <= MostFaces)
        checkExports(editor);
    Progress progress;
    const QByteArray saved = nativeText(document.scene());
    const auto opened = sceneFromNative(saved, {}, progress);
    if (!opened)
        qFatal("A saved scene was refused: %s", qPrintable(opened.error().message));
    if (nativeText(*opened) != saved)
        qFatal("A saved scene came back changed");
    while (document.undo()) {
    }
    if (nativeText(document.scene()) != empty)
        qFatal("Undoing everything left something behind");
}

} // namespace bw
