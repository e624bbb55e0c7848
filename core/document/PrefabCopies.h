#pragma once

#include "core/base/Result.h"
#include "core/document/Scene.h"

#include <span>

// Making copies of prefabs, and ending them. The *contents* of a prefab are a scene that holds one
// copy, at the origin and as its oldest entity.

namespace bw {

/// Where a member that has `placing` in a copy stands, if that copy has `frame`.
[[nodiscard]] Mat4 placedIn(const Mat4& frame, const Mat4& placing);
/// Gives a copy another transform, and takes all below it along.
void moveCopy(Scene& scene, EntityId copy, const Mat4& transform);

/// A further copy at the top of the scene, with none of the overrides that are the model's own.
Result<EntityId> addCopyLike(Scene& scene, EntityId model, const Mat4& transform);
/// The same from contents.
Result<EntityId> addCopyFrom(Scene& scene, const Scene& contents, const Mat4& transform);
/// Of a prefab that the scene has.
Result<EntityId> addCopyOf(Scene& scene, const QString& prefab, const Mat4& transform);

[[nodiscard]] Scene contentsOfCopy(const Scene& scene, EntityId copy);
/// Of a prefab that the scene has.
[[nodiscard]] Scene contentsOfPrefab(const Scene& scene, const QString& prefab);

/// Ends their keys and their links to other copies. Those among them that share a mesh go on doing
/// so.
void releaseMembers(Scene& scene, std::span<const EntityId> members);
/// Makes it a plain group, which looks as it did. Copies inside it stay copies.
void unpackCopy(Scene& scene, EntityId copy);
/// Unpacks every copy that an entity is, or lies in, so that an edit of it reaches no other.
/// Of a copy within an entered one, that stays: its prefab is what is being edited.
void unpackCopiesAround(Scene& scene, EntityId id, EntityId entered);

} // namespace bw
