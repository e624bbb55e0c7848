#pragma once

namespace bw {

class CommandRegistry;
class Document;

/// `shape.railing`, which lays railings along the selected edges.
void addRailingCommand(CommandRegistry& registry, Document& document);
/// `shape.drape`, which lays paths on the ground.
void addDrapeCommand(CommandRegistry& registry, Document& document);
/// `entity.repeat_along`, and `row.*` for the copies that it makes.
void addRepeatAlongCommand(CommandRegistry& registry, Document& document);

} // namespace bw
