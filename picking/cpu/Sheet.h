#pragma once

#include "picking/cpu/Footprint.h"

namespace bw {

/// Triangles that reach into one cell of a `SheetGrid`, and whose depths join up. Its numbers are
/// stored as those of a `Footprint` are.
struct alignas(sizeof(Lanes)) Sheet {
    enum Lane : std::uint8_t { From, To, FrontsTo, BacksTo, BacksFrom, UpUntil, DownUntil, Layers };

    /// A place where the number of layers changes by an unknown amount.
    static Sheet tear(float from, float to)
    {
        return {Lanes{from, -to, -Endless, -Endless, from, from, from, 0}};
    }

    float from() const { return least[From]; }
    float to() const { return -least[To]; }
    // Of those that may be turned to the eye, and of those that may be turned away.
    float frontsTo() const { return -least[FrontsTo]; }
    float backsFrom() const { return least[BacksFrom]; }
    float backsTo() const { return -least[BacksTo]; }
    // Before these, the normals of all point up the screen, or down it.
    float upUntil() const { return least[UpUntil]; }
    float downUntil() const { return least[DownUntil]; }
    /// The front faces over the cell's sample point, less the back faces.
    float layers() const { return least[Layers]; }

    bool empty() const { return from() == Endless; }
    bool torn() const { return frontsTo() == Endless; }
    /// Also true if it is torn.
    bool folded() const { return frontsTo() > -Endless && backsTo() > -Endless; }

    /// False if this one is empty.
    bool apartFrom(const Sheet& other) const
    {
        return std::max(least[From] + other.least[To], other.least[From] + least[To]) > 0 &&
               !empty();
    }

    Sheet withLayers(float count) const
    {
        return {__builtin_shufflevector(least, Lanes{} + count, 0, 1, 2, 3, 4, 5, 6, 15)};
    }

    /// Layers add up.
    void absorb(const Sheet& other)
    {
        least = __builtin_shufflevector(lanewiseMin(least, other.least), least + other.least, 0, 1,
                                        2, 3, 4, 5, 6, 15);
    }

    Lanes least{Endless, Endless, Endless, Endless, Endless, Endless, Endless, 0};
};

} // namespace bw
