#pragma once

namespace bw {

class CommandRegistry;
class Document;

/// The `mesh.*` commands that work on faces.
void addFaceCommands(CommandRegistry& registry, Document& document);

} // namespace bw
