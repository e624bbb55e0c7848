#pragma once

namespace bw {

class CommandRegistry;
class Document;

/// `mesh.check`, `select.problems` and `mesh.repair`.
void addRepairCommands(CommandRegistry& registry, Document& document);

} // namespace bw
