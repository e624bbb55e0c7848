#pragma once

namespace bw {

class RecordReader;
class RecordWriter;
struct SceneSettings;

/// The rules of the level check, the problems that are accepted, and the timed routes.
void writeLevelRecords(RecordWriter& out, const SceneSettings& settings);
/// False if the line is none of those.
bool takeLevelRecord(RecordReader& in, SceneSettings& settings);

} // namespace bw
