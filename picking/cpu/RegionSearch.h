#pragma once

#include "picking/cpu/ElementMarker.h"
#include "picking/cpu/Sheets.h"

namespace bw {

/// Finds the elements within a region, on all cores. It keeps its buffers, and what it has
/// found to be visible.
class RegionSearch {
public:
    /// What was found on one entity. It lasts until the next search.
    struct Found {
        EntityId entity;
        std::span<const Mark> marks;

        /// Replaces `ids`, in ascending order.
        void list(std::vector<Index>& ids) const;
    };

    /// It finds no entities.
    std::span<const Found> search(const PickScope& scope, const Marquee& marquee, ElementKind kind,
                                  const VisibilityTest* visibility);

private:
    void traceSheets(const PickScope& scope, const Marquee& marquee);

    SightCache m_sights;
    Sheets m_sheets;
    std::vector<RegionPiece> m_entities;
    std::vector<MarkJob> m_jobs;
    std::vector<Mark> m_marks;
    std::vector<Found> m_found;
};

} // namespace bw
