#pragma once

#include "viewport/tools/ToolContext.h"

namespace bw {

class InputRouter;
class Navigator;
class Recovery;
struct DisplayOptions;
struct LevelRules;

// The commands that need more than the document, and belong to no tool. Each family has a file.
void addBookmarkCommands(const ToolContext& context);
void addInputCommands(const ToolContext& context, InputRouter& router, const Navigator& navigator);
void addKeymapCommands(CommandRegistry& registry, UserKeymap& keys);
/// A new scene gets `rules`, and so does one that is made of a model or a map.
void addOpenCommands(const ToolContext& context, InputRouter& router, Recovery& recovery,
                     const LevelRules& rules);
void addPickCommands(const ToolContext& context);
void addRepeatCommands(const ToolContext& context);
void addSnapCommands(const ToolContext& context);
/// As `snap.set` takes them.
[[nodiscard]] QJsonObject snapSettingsToJson(const SnapSettings& settings);
/// `status` gives what the status bar says is under the pointer.
void addStateCommands(const ToolContext& context, const std::function<QString()>& status);
void addSwitchCommands(const ToolContext& context, DisplayOptions& display);
void addTakeCommands(const ToolContext& context);
/// After all tools are added.
void addToolCommands(CommandRegistry& registry, Tools& tools);
void addViewCommands(const ToolContext& context, InputRouter& router);
void addWorkPlaneCommands(const ToolContext& context);

} // namespace bw
