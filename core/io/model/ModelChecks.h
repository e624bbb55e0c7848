#pragma once

#include "core/io/model/Model.h"

namespace bw {

struct NodeLimits {
    Index count;
    Index depth;
};

/// Refuses too many nodes, nodes nested too deeply, and coordinates that are not finite or lie
/// beyond `MaxCoordinate`.
Status checkModel(const Model& model, const QString& fileName, const NodeLimits& limits);

} // namespace bw
