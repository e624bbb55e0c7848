#pragma once

#include "picking/cpu/Sheets.h"

namespace bw {

/// What is known of an element. Only a face of several patches needs the last two.
enum class Mark : std::uint8_t { None, Taken, Enclosed, NotEnclosed };

struct MarkJob {
    RegionPiece piece;
    /// One for each element of the entity.
    std::span<Mark> marks;
    EntitySights sights;
    /// If the scene's sheets were traced, this spares most sight lines.
    const MeshTrace* trace = nullptr;

    /// All of it has been searched from this view before.
    bool searched() const
    {
        return !sights.jobs.empty() && sights.jobs[piece.root().firstItem] == Sight::Seen;
    }
};

/// Marks the elements of some pieces that a region takes. Several threads may mark pieces of one
/// entity at once. Of faces that are tied together, it marks the first.
void markElements(const PickScope& scope, const Region& region, const Sheets& sheets,
                  std::span<const MarkJob> jobs, ElementKind kind,
                  const VisibilityTest* visibility);

} // namespace bw
