#pragma once

#include "core/booleans/BooleanRecipe.h"
#include "core/document/Scene.h"

namespace bw {

/// The live boolean that an entity lies in, directly or through groups; or `None`.
[[nodiscard]] EntityId booleanAbove(const Scene& scene, const Entity& entity);

/// Whether it can be an operand: it is no group, marker or picture.
[[nodiscard]] bool isBody(const Entity& entity);

/// The base first, and then oldest first.
[[nodiscard]] std::vector<EntityId> operandsOf(const Scene& scene, EntityId boolean);

/// `roots` and what lies below them, oldest first, where a live boolean stands for its operands.
[[nodiscard]] std::vector<EntityId> withMembers(const Scene& scene,
                                                std::span<const EntityId> roots);

/// The mesh before live modifiers.
[[nodiscard]] const Mesh& ownMesh(const Entity& entity);

/// From an operand's mesh to its boolean's.
[[nodiscard]] Mat4 placingIn(const Entity& boolean, const Entity& operand);

/// Makes an entity an outline if it is an operand, and no longer one if it has ceased to be.
void markIfOperand(Scene& scene, EntityId id);

/// Leaves a plain mesh and removes the operands. Whatever else hung from them stays.
void freezeBoolean(Scene& scene, EntityId boolean);

/// Names the entity, what is wrong with it and the way out.
[[nodiscard]] QString describeDefect(const QString& name, const SolidDefect& defect);

} // namespace bw
