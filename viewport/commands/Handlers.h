#pragma once

#include "viewport/commands/EditorCommands.h"
#include "viewport/editor/Editor.h"

namespace bw {

/// Makes a command's `run` from a function that also needs the editor.
[[nodiscard]] inline std::function<Reply(const Arguments&)>
with(Editor& editor, Reply (*handler)(Editor&, const Arguments&))
{
    return [&editor, handler](const Arguments& given) { return handler(editor, given); };
}

} // namespace bw
