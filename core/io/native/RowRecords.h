#pragma once

#include <QString>

namespace bw {

class RecordReader;
class RecordWriter;
class Scene;
struct Entity;

/// The record `along`, if the entity follows a path.
void writeRowRecord(RecordWriter& out, const Scene& scene, const Entity& entity);
/// Reads the rest of that record, and returns the name of the shape, which may come later.
[[nodiscard]] QString readRowRecord(RecordReader& in, Entity& entity);

} // namespace bw
