#pragma once

#include <QByteArray>

namespace bw {

/// Reads the bytes as a run of well-formed commands on a small level, which reaches far deeper than
/// mutated JSON. It aborts if a promise is broken. With BW_FUZZ_SHOW set, it prints the script.
void fuzzCommands(const QByteArray& bytes);

} // namespace bw
