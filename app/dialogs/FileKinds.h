#pragma once

#include <QStringList>

#include <optional>

namespace bw {

/// What the editor opens on when it is given no file.
inline constexpr const char* SampleLevel = ":/samples/keep.blockout";

/// How to ask for the `path` of one command.
struct FileKind {
    /// As `QFileDialog` takes them.
    QString filters;
    /// For a file that is written, the extension of each filter. Empty for one that is read.
    QStringList suffixes;
};

/// Empty for a command that has no file dialog.
[[nodiscard]] std::optional<FileKind> fileKindFor(const QString& command);

} // namespace bw
