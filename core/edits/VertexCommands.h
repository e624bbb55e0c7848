#pragma once

namespace bw {

class CommandRegistry;
class Document;

/// The `mesh.*` commands that work on vertices, and the knife.
void addVertexCommands(CommandRegistry& registry, Document& document);

} // namespace bw
