#pragma once

namespace bw {

class CommandRegistry;
class MainWindow;

/// The commands that act on the window itself.
void addWindowCommands(CommandRegistry& registry, MainWindow& window);

} // namespace bw
