#pragma once

#include "tests/edits/EditRig.h"

#include <random>

namespace bw {

struct RandomCommand {
    QString name;
    QJsonObject arguments;
};

/// A command that may well apply to the document as it is. Some cannot, and must say so.
[[nodiscard]] RandomCommand randomCommand(const EditRig& rig, std::mt19937& random);
/// Soft moves, deformers, terrain and rows. They are for short runs: in a long one, hollows and
/// booleans of ever more warped meshes take minutes.
[[nodiscard]] RandomCommand randomSculptingCommand(const EditRig& rig, std::mt19937& random);

} // namespace bw
