#pragma once

#include "core/io/native/NativeFormat.h"
#include "core/io/native/RecordReader.h"
#include "core/io/native/RecordWriter.h"

namespace bw {

/// All that comes between the version and the entities: units, layers, materials and bookmarks.
void writeHead(RecordWriter& out, const Scene& scene, const NativePlace& place);

/// Reads it, and stops on the first line that is something else.
[[nodiscard]] Scene readHead(RecordReader& in, const NativePlace& place);

} // namespace bw
