#pragma once

#include <QStringList>

namespace bw {

class CommandRegistry;
class Document;
class Scene;

/// file.export and export.set.
void addExportCommands(CommandRegistry& registry, Document& document);

/// Exports if the scene asks for that with each save. A failure is one more warning.
[[nodiscard]] QStringList exportAfterSave(const Scene& scene);

} // namespace bw
