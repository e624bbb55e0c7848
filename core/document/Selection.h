#pragma once

#include "core/document/Entity.h"

#include <vector>

namespace bw {

class Scene;

/// What a click takes. `Any` is the innermost of vertex, edge and face.
enum class SelectMode : std::uint8_t { Object, Vertex, Edge, Face, Any };

[[nodiscard]] SelectMode modeFor(ElementKind kind);
/// The kind that a mode selects; vertices for `Any`.
[[nodiscard]] ElementKind kindFor(SelectMode mode);
[[nodiscard]] bool modeTakes(SelectMode mode, ElementKind kind);

enum class Combine : std::uint8_t { Replace, Add, Remove, Toggle };

/// A set of entities, or of one kind of element across entities. Immutable and cheap to copy.
class Selection {
public:
    struct Item {
        EntityId entity = EntityId::None;
        /// Ascending. Empty for the kind `Entity`, and for no other.
        std::vector<Index> ids;

        bool operator==(const Item&) const = default;
    };

    Selection() = default;
    explicit Selection(ElementKind kind) : m_kind(kind) {}
    /// Items and ids may come in any order, and repeat.
    Selection(ElementKind kind, std::vector<Item> items);
    static Selection ofEntities(std::span<const EntityId> entities);
    /// One element, or one entity, for which `id` means nothing.
    static Selection ofOne(ElementKind kind, EntityId entity, Index id = 0);

    ElementKind kind() const { return m_kind; }
    bool empty() const { return !m_items; }
    std::size_t count() const;
    /// Equal for copies of one selection; `None` for an empty one.
    Stamp stamp() const { return m_stamp; }

    /// Oldest entity first.
    std::span<const Item> items() const;
    std::vector<EntityId> entities() const;
    /// Whether the entity, or any element of it, is selected.
    bool holds(EntityId entity) const { return itemOf(entity) != nullptr; }
    std::span<const Index> idsOf(EntityId entity) const;
    bool contains(ElementKind kind, EntityId entity, Index id) const;

    /// One selection holds one kind: another kind replaces it, or removes nothing from it.
    Selection combined(const Selection& other, Combine how) const;
    /// Without what `scene` lacks, hides or locks.
    Selection limitedTo(const Scene& scene) const;

    bool operator==(const Selection& other) const;

private:
    const Item* itemOf(EntityId entity) const;

    ElementKind m_kind = ElementKind::Entity;
    std::shared_ptr<const std::vector<Item>> m_items;
    Stamp m_stamp = Stamp::None;
};

} // namespace bw
