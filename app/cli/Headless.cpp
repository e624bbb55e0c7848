#include "app/cli/Headless.h"

#include "app/cli/CommandLine.h"
#include "app/cli/ScriptRunner.h"
#include "viewport/editor/Editor.h"
#include "viewport/input/UserKeymap.h"

#include <QTextStream>

namespace bw {

int runScript(const QString& path)
{
    const auto reader = ScriptReader::open(path);
    if (!reader) {
        complain(reader.error().message);
        return UsageStatus;
    }
    Editor editor;
    if (!editor.keys().problem().isEmpty())
        complain(editor.keys().problem());
    ScriptRunner runner(editor);
    while (const auto line = (*reader)->next())
        runner.run(*line);
    return runner.exitStatus();
}

int convertFile(const QString& from, const QString& to)
{
    Editor editor;
    const Connection listening =
        editor.said.connect([](const Message& message) { complain(message.text); });
    const bool converted =
        editor.run("file.open", {{"path", from}}) && editor.run("file.save", {{"path", to}});
    return converted ? 0 : 1;
}

void complain(const QString& message)
{
    QTextStream(stderr) << "blockwright: " << message << Qt::endl;
}

} // namespace bw
