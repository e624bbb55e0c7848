#pragma once

#include "core/io/model/Model.h"

#include <QDir>

namespace bw {

/// Gives the model's materials their colours from what a `mtllib` statement names. A library that
/// cannot be read adds a warning, since the geometry is whole without it.
void applyMaterialLibrary(const QDir& folder, const QString& names, Model& model);

} // namespace bw
