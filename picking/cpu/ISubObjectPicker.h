#pragma once

#include "picking/cpu/Visibility.h"
#include "picking/query/Marquee.h"

namespace bw {

/// Answers "which vertex, edge or face" for one mesh, placed in the world.
///
/// Without a visibility test nothing is occluded. A zero scale, an empty mesh, a pane of no size
/// or an empty filter answers "nothing".
class ISubObjectPicker {
public:
    ISubObjectPicker() = default;
    virtual ~ISubObjectPicker() = default;
    Q_DISABLE_COPY_MOVE(ISubObjectPicker)

    /// The innermost element under the pointer. The query holds the camera, the pane's size, the
    /// pointer, the filter and the tolerance.
    std::optional<Hit> under(const PlacedMesh& target, const PickQuery& query,
                             const VisibilityTest* visibility = nullptr)
    {
        return findUnder(target, query, visibility);
    }

    /// Replaces `ids` by the elements of one kind that the marquee takes, in ascending order.
    void within(const PlacedMesh& target, const View& view, const Marquee& marquee,
                ElementKind kind, std::vector<Index>& ids,
                const VisibilityTest* visibility = nullptr)
    {
        findWithin(target, view, marquee, kind, ids, visibility);
    }

private:
    virtual std::optional<Hit> findUnder(const PlacedMesh& target, const PickQuery& query,
                                         const VisibilityTest* visibility) = 0;
    virtual void findWithin(const PlacedMesh& target, const View& view, const Marquee& marquee,
                            ElementKind kind, std::vector<Index>& ids,
                            const VisibilityTest* visibility) = 0;
};

} // namespace bw
