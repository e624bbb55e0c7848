#pragma once

#include "picking/cpu/DoubtfulPoints.h"
#include "picking/cpu/ProjectedPatches.h"

namespace bw {

/// Works out which parts of a traced mesh are visible, on one thread.
class SheetSights {
public:
    /// A part that is narrower than `promisedPixels` is hidden if its middles are.
    SheetSights(const PickScope& scope, const Sheets& sheets, ElementKind kind,
                double promisedPixels);

    /// `Seen` or `Unseen` if that holds for all below a node.
    Sight sightOf(const NodeTrace& node) const { return m_horizons.sightOf(node.footprint); }

    /// Whether a bottom node may be given to `settle`.
    bool canSettle(const NodeTrace& node) const;
    /// Fills in `sights`, by part. One whose middles are hidden stays `Unknown` if it is too large
    /// for that to decide.
    void settle(const MeshTrace& mesh, std::span<const NodeTrace* const> nodes,
                std::span<Sight> sights);

private:
    void add(const NodeTrace& node);
    void addVertices(const NodeTrace& node);
    void addEdges(Index item);
    void addFaces(const NodeTrace& node);
    LaneMask comesNearer(const ProjectedPatches& patches, const ProjectedPatches::Turns& turns,
                         unsigned triangle) const;

    const SheetGrid& m_grid;
    const Horizons& m_horizons;
    const MeshTrace* m_mesh = nullptr;
    std::span<Sight> m_sights;
    /// In cells.
    float m_promised;
    ElementKind m_kind;
    bool m_culls;
    DoubtfulPoints m_behindAny;
    DoubtfulPoints m_behindBacks;
};

} // namespace bw
