#pragma once

#include "core/io/model/TextScanner.h"

namespace bw {

/// OBJ has no end mark, and whole files may lack the last line end too. This tells from the last
/// statement, whose words are next in `scanner`, whether the file was cut in it.
[[nodiscard]] bool objStatementIsCut(std::string_view keyword, TextScanner scanner);

} // namespace bw
