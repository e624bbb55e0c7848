#pragma once

#include "core/commands/files/LongRunner.h"

namespace bw {

class CommandRegistry;
class Document;

/// The most dabs in a stroke.
inline constexpr int MaxDabs = 20'000;

/// Smooth, relax, randomise, to circle, flatten, shear, bend and taper.
void addDeformCommands(CommandRegistry& registry, Document& document);
/// `mesh.trace`.
void addTraceCommand(CommandRegistry& registry, Document& document);
/// `terrain.stroke`.
void addStrokeCommand(CommandRegistry& registry, Document& document);
/// `terrain.add`, `.import` and `.export`.
void addTerrainCommands(CommandRegistry& registry, Document& document, const LongRunner& runLong);

} // namespace bw
