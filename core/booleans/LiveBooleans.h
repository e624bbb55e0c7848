#pragma once

#include "core/base/Signal.h"
#include "core/booleans/BooleanWorker.h"
#include "core/document/Scene.h"

#include <set>

namespace bw {

/// Keeps the live booleans of a document true to their operands. `Document::commit` calls it, so no
/// command has to know of them.
class LiveBooleans {
public:
    /// The edges to light, for as long as the entity has this mesh.
    struct BadEdges {
        EntityId entity = EntityId::None;
        Stamp mesh = Stamp::None;
        std::vector<EdgeId> edges;
    };

    /// `badEdges` has changed.
    Signal<> refused;

    BooleanWorker& worker() { return m_worker; }

    /// Works out anew those results that the step from `before` affects, and no others. Returns the
    /// entities whose element ids it changed. With `mayBeLate`, slow results stay behind.
    std::vector<EntityId> update(Scene& scene, const Scene& before, bool mayBeLate = false);
    /// The same for the results that stayed behind.
    std::vector<EntityId> catchUp(Scene& scene, bool mayBeLate);
    bool behind(const Scene& scene) const;
    /// For a scene as a file gave it: marks the operands, and finds again what was wrong.
    void restore(Scene& scene);

    /// Lights a defect's edges, and returns the words for it.
    QString refuse(const Entity& entity, const SolidDefect& defect);
    const BadEdges& badEdges() const { return m_badEdges; }

private:
    std::vector<EntityId> evaluateUpwards(Scene& scene, const std::set<EntityId>& affected,
                                          bool mayBeLate);
    void evaluate(Scene& scene, EntityId id, std::span<const EntityId> operands, bool mayBeLate);

    BooleanWorker m_worker;
    std::set<EntityId> m_late;
    BadEdges m_badEdges;
};

} // namespace bw
