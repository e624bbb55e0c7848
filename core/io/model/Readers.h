#pragma once

#include "core/io/model/Model.h"

namespace bw {

// Assimp reads OBJ slowly, in single precision, and takes a truncated STL or PLY for a whole one.
// These three are simple enough to read here, with the line in every error.

Result<Model> readObj(const QString& path, Progress& progress);
Result<Model> readStl(const QString& path, Progress& progress);
Result<Model> readPly(const QString& path, Progress& progress);

/// Reads glTF, FBX or COLLADA in the program `blockwright-import`. Assimp crashes, hangs or takes
/// all memory on some damaged files, and the editor must outlive that.
Result<Model> readWithAssimp(const QString& path, Progress& progress);

} // namespace bw
