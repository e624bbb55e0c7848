#pragma once

#include "core/base/Index.h"
#include "core/math/Vectors.h"

#include <array>
#include <span>
#include <vector>

namespace bw::csg {

struct FlatLine {
    std::array<Index, 2> ends{};
    std::array<Vec2, 2> at{};
};

/// The areas into which lines part a plane.
struct Cells {
    /// For each line, the cells to its left and to its right.
    std::vector<std::array<Index, 2>> beside;
    /// For each cell, a few points in it, the one with most room first. The cell that surrounds
    /// all the lines has none.
    std::vector<std::vector<Vec2>> points;
};

/// The lines meet only at their ends, and no two have the same ends.
[[nodiscard]] Cells findCells(std::span<const FlatLine> lines);

} // namespace bw::csg
