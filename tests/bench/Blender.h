#pragma once

#include "tests/bench/Scenes.h"

#include <QJsonObject>

namespace bw {

/// The path of a scene as an OBJ file, which is written once and lasts until the program ends.
QString objFileOf(const BenchScene& bench);

/// Runs one job of `blender_times.py` on a scene. It has no times where Blender is not installed,
/// or the variable BW_NO_BLENDER is set.
class BlenderTimes {
public:
    BlenderTimes(const QString& job, const BenchScene& bench);

    /// In milliseconds.
    std::optional<double> of(const QString& name) const;

private:
    QJsonObject m_times;
};

} // namespace bw
