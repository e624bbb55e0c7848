#pragma once

namespace bw {

class CommandRegistry;
class Document;

/// `link.add` and `link.door`, which make what a Quake map would have, so that it exports as it is.
void addLinkCommands(CommandRegistry& registry, Document& document);

} // namespace bw
