#pragma once

namespace bw {

class CommandRegistry;
class Document;

/// Live mirrors and arrays, and the pivot that they turn about.
void addModifierCommands(CommandRegistry& registry, Document& document);

} // namespace bw
