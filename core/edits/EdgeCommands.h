#pragma once

namespace bw {

class CommandRegistry;
class Document;

/// The `mesh.*` commands that work on edges, or on whichever kind is selected.
void addEdgeCommands(CommandRegistry& registry, Document& document);

} // namespace bw
