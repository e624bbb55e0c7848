#pragma once

#include "core/io/native/RecordReader.h"
#include "core/io/native/RecordWriter.h"
#include "core/ops/Modifiers.h"

namespace bw {

struct Entity;

/// A `modifier` line for each of the entity's.
void writeModifiers(RecordWriter& out, const Entity& entity);
/// Reads the rest of such a line.
void readModifier(RecordReader& in, std::vector<Modifier>& modifiers);
/// Makes the entity's mesh the base of these modifiers, if there are any.
Status attachModifiers(Entity& entity, std::vector<Modifier> modifiers);

} // namespace bw
