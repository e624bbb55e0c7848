#pragma once

#include <QString>

#include <optional>

namespace bw {

/// What the editor opens on when it is given no file.
inline constexpr const char* SampleLevel = ":/samples/keep.blockout";

/// How to ask for the `path` of one command.
struct FileKind {
    /// As `QFileDialog` takes them.
    QString filters;
    /// The extension of a file that is written. Empty for one that is read.
    QString suffix;
};

/// Empty for a command that has no file dialog.
[[nodiscard]] std::optional<FileKind> fileKindFor(const QString& command);

} // namespace bw
