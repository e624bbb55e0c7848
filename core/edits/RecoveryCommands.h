#pragma once

namespace bw {

class CommandRegistry;
class Recovery;

/// `file.recover` and `file.recoverable`. The recovery must outlive the registry.
void addRecoveryCommands(CommandRegistry& registry, Recovery& recovery);

} // namespace bw
