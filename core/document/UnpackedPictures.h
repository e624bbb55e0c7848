#pragma once

#include <QDir>

// Materials refer to files, so a picture inside a model becomes one in the user's data folder.
// Whatever is written for other machines takes a copy along.

namespace bw {

[[nodiscard]] QDir unpackedPictureFolder();
/// Whether the file is in that folder. Its name then stands for its contents.
[[nodiscard]] bool isUnpackedPicture(const QString& path);

} // namespace bw
