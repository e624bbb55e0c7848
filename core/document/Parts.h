#pragma once

#include "core/document/Scene.h"
#include "core/recipe/Recipe.h"

#include <unordered_map>

namespace bw {

// A boolean's recipe holds its base, its insides, its openings and its other operands by value.
// Each of them also stands below it as an entity, a part, so that it has a name and can be picked
// and edited like anything else. `setForm` keeps the parts true to the recipe, and `Evaluator`
// takes edits of parts back into it.

/// The live boolean that an entity lies in, directly or through groups; or `None`.
[[nodiscard]] EntityId booleanAbove(const Scene& scene, const Entity& entity);
/// That boolean, if the entity is a part of it; else null.
[[nodiscard]] const Entity* ownerOf(const Scene& scene, const Entity& entity);
/// That boolean, if the entity is a part of it or a group that holds one; else null.
[[nodiscard]] const Entity* ownerOfAnyIn(const Scene& scene, const Entity& entity);
/// The entity itself, or else the outermost owner above it.
[[nodiscard]] const Entity& wholeOf(const Scene& scene, const Entity& entity);
/// The step that a part stands for. Null for a base, and for what is no part.
[[nodiscard]] const Step* stepOf(const Scene& scene, const Entity& entity);

/// Whether it is a base that its result stands for, so that nobody needs to see it.
[[nodiscard]] bool isHiddenBase(const Scene& scene, const Entity& entity);
/// Whether it is an opening, or any other box that is subtracted. Its Z runs through the wall.
[[nodiscard]] bool isOpening(const Scene& scene, const Entity& entity);

/// The settings of the space that it stands for, or null.
[[nodiscard]] const ClearSpace* spaceOf(const Scene& scene, const Entity& entity);

/// Oldest first. The owner may be one that is only about to become a boolean.
[[nodiscard]] std::vector<EntityId> partsOf(const Scene& scene, EntityId owner);
/// The part that stands for a key of a boolean, or null.
[[nodiscard]] const Entity* partWith(const Scene& scene, EntityId owner, Stamp key);

/// `roots` and what lies below them, oldest first, where a live boolean stands for its parts.
[[nodiscard]] std::vector<EntityId> withMembers(const Scene& scene,
                                                std::span<const EntityId> roots);

/// From a part's mesh to its owner's.
[[nodiscard]] Mat4 placingIn(const Entity& owner, const Entity& part);
/// Whether a part stands where `placing` in its owner puts it, but for rounding.
[[nodiscard]] bool standsAt(const Entity& owner, const Entity& part, const Mat4& placing);

/// The transform of a part in each copy that its owner's mirrors and arrays make, in their order.
[[nodiscard]] std::vector<Mat4> placesOf(const Scene& scene, const Entity& part);

/// Names the entity, what is wrong with it and the way out.
[[nodiscard]] QString describeDefect(const QString& name, const SolidDefect& defect);
/// Why a boolean stays as it was, or why a part does not do its work. Empty if all is well.
[[nodiscard]] QString problemOf(const Scene& scene, const Entity& entity);

} // namespace bw
