#include "core/transform/Instances.h"

#include "core/base/Text.h"

#include <unordered_map>

namespace bw {

QString instanceNotice(const Scene& before, const Scene& after, const Selection& selected)
{
    struct Tally {
        Index changed = 0;
        Index meant = 0;
    };
    std::unordered_map<Stamp, Tally> byLink;
    for (const EntityId id : after.changedSince(before)) {
        const Entity* old = before.find(id);
        const Entity* now = after.find(id);
        if (old == nullptr || now == nullptr || now->link == Stamp::None ||
            old->mesh.stamp() == now->mesh.stamp())
            continue;
        ++byLink[now->link].changed;
        byLink[now->link].meant += selected.holds(id) ? 1 : 0;
    }
    Index others = 0;
    // A command that names its entity meant one, whatever is selected.
    for (const auto& [link, tally] : byLink)
        others += tally.changed - std::max<Index>(tally.meant, 1);
    if (others == 0)
        return {};
    return text("Linked instances changed too: %1. Make Unique lets you edit one alone.", others);
}

} // namespace bw
