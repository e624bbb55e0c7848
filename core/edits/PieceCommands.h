#pragma once

namespace bw {

class CommandRegistry;
class Document;

/// Commands that join meshes and take them apart: merge, separate, detach and bridge.
void addPieceCommands(CommandRegistry& registry, Document& document);

} // namespace bw
