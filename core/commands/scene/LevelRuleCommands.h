#pragma once

namespace bw {

class CommandRegistry;
class Document;

/// `level.rules`, and `route.add`, `route.set` and `route.remove`.
void addLevelRuleCommands(CommandRegistry& registry, Document& document);

} // namespace bw
