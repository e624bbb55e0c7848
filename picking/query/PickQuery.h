#pragma once

#include "core/document/Selection.h"
#include "picking/query/View.h"

namespace bw {

class SceneIndex;

/// How far from a vertex or an edge the pointer may be, in logical pixels.
inline constexpr double DefaultTolerance = 10;

/// A set of kinds. With `Entity` in it, only entities answer.
class KindFilter {
public:
    constexpr KindFilter() = default;
    constexpr KindFilter(std::initializer_list<ElementKind> kinds)
    {
        for (const ElementKind kind : kinds)
            m_bits |= 1U << static_cast<unsigned>(kind);
    }

    static constexpr KindFilter elements()
    {
        return {ElementKind::Vertex, ElementKind::Edge, ElementKind::Face};
    }

    static KindFilter of(SelectMode mode)
    {
        return mode == SelectMode::Any ? elements() : KindFilter{kindFor(mode)};
    }

    constexpr bool has(ElementKind kind) const
    {
        return (m_bits >> static_cast<unsigned>(kind) & 1U) != 0;
    }

private:
    unsigned m_bits = 0;
};

/// Why the pointer asks. Each source names the events that it takes.
enum class PickEvent : std::uint8_t {
    /// Hover and click, which are one event so that they cannot disagree.
    Point,
    /// A tool asks where to put something. Locked entities answer too.
    Place,
    /// The camera asks what to turn about or zoom to. Locked entities answer too.
    Navigate,
};

/// A bit for each of the scene's layers.
using LayerMask = std::uint64_t;
inline constexpr LayerMask AllLayers = ~LayerMask{0};

/// One question about what is under the pointer, or within a region.
struct PickQuery {
    View view;
    RenderPoint pointer;
    KindFilter filter = KindFilter::elements();
    /// In logical pixels.
    double tolerance = DefaultTolerance;
    PickEvent event = PickEvent::Point;
    LayerMask layers = AllLayers;
    /// If set, only entities that this holds answer. The others still hide.
    const Selection* only = nullptr;
    /// What a fresh id buffer shows all round the pointer, `None` for the background. Leave it
    /// empty on an outline, and while the buffer is stale or absent.
    std::optional<EntityId> drawn;
    /// If set, entities that this holds neither answer nor hide: those that are being dragged.
    const Selection* ignored = nullptr;
    /// If set, this answers instead of the document's scene: the state before a drag.
    const SceneIndex* scene = nullptr;
    /// If set, the parts of booleans that this does not hold count as hidden.
    const Selection* parts = nullptr;
    /// An entity answers as the outermost group round it, inside the one that has been entered.
    bool groups = false;
    /// In an orthographic pane with X-ray on, the entity that looks smaller wins over the nearer.
    bool smallFirst = false;
    /// This one does not answer. It still hides.
    EntityId passedOver = EntityId::None;
};

} // namespace bw
