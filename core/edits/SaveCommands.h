#pragma once

namespace bw {

class CommandRegistry;
class Document;

/// `file.save` and `scene.units`.
void addSaveCommands(CommandRegistry& registry, Document& document);

} // namespace bw
