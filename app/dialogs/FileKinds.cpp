#include "app/dialogs/FileKinds.h"

#include "core/io/LoadScene.h"
#include "core/io/pixels/HeightMapFile.h"
#include "viewport/pictures/PictureFile.h"
#include "viewport/plans/PlanFile.h"

#include <QHash>

namespace bw {
namespace {

QString filterFor(const QString& title, const QStringList& extensions)
{
    // Some file dialogs match case, and some exporters write extensions in capitals.
    QStringList patterns;
    for (const QString& extension : extensions)
        patterns << "*." + extension << "*." + extension.toUpper();
    return title + " (" + patterns.join(' ') + ')';
}

FileKind toRead(const QString& title, const QStringList& extensions)
{
    return {filterFor(title, extensions) + ";;" + text("All files (*)")};
}

/// A filter for each format, since the dialog of Windows adds the extension of the chosen one.
FileKind toWrite(const QString& title, const QStringList& extensions)
{
    QStringList filters;
    for (const QString& extension : extensions)
        filters << filterFor(extensions.size() > 1 ? text("%1 as %2", title, extension.toUpper())
                                                   : title,
                             {extension});
    return {filters.join(";;"), extensions};
}

} // namespace

std::optional<FileKind> fileKindFor(const QString& command)
{
    const FileKind scenes =
        toRead(text("Scenes and models"), QStringList{"blockout"} + modelExtensions());
    const QHash<QString, FileKind> kinds{
        {"file.open", scenes},
        {"file.import", scenes},
        {"file.compare", toRead(text("Blockwright scenes"), {"blockout"})},
        {"file.save", toWrite(text("Blockwright scenes"), {"blockout"})},
        {"prefab.save", toWrite(text("Blockwright scenes"), {"blockout"})},
        {"image.add", toRead(text("Pictures"), pictureExtensions())},
        {"terrain.import", toRead(text("Height maps"), heightMapExtensions())},
        {"terrain.export", toWrite(text("Height maps"), heightMapExtensions())},
        {"view.screenshot", toWrite(text("PNG images"), {"png"})},
        {"plan.export", toWrite(text("Plans"), planExtensions())},
        {"macro.save", toWrite(text("Scripts"), {"jsonl"})},
        {"macro.run", toRead(text("Scripts"), {"jsonl"})},
        {"keymap.load", toRead(text("Keymaps"), {"json"})},
    };
    return kinds.contains(command) ? std::optional(kinds[command]) : std::nullopt;
}

} // namespace bw
