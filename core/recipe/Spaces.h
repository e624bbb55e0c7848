#pragma once

#include "core/recipe/Recipe.h"
#include <functional>

namespace bw {

// How the spaces of a shell meet and follow each other. `Shell.h` makes the mesh of them.

constexpr double UsualSpaceHeight = 3;

/// Works out what is derived of each space that has changed, or whose neighbours have.
void growSpaces(Recipe& recipe);

/// The same from nothing, with the paint of the outsides taken from the recipe's mesh.
void growSpacesFromMesh(Recipe& recipe);

/// `after`, with the end of each corridor that it has just as `before` had it gone along with the
/// space that it led into.
[[nodiscard]] Recipe withCorridorsFollowing(const Recipe& before, Recipe after);

/// For parting a shell into the steps that leave and the others: each corridor that will lose the
/// space at its end is made as long as it was led on into that.
[[nodiscard]] Recipe withLeadInsKept(const Recipe& shell, const std::function<bool(Stamp)>& leaves);

/// The steps with an operand that are switched on. Where faces are flush the earlier one's show, so
/// the corridors that join come last.
[[nodiscard]] std::vector<const Step*> inOrderOfShowing(std::span<const Step> steps);

/// The keys of the steps whose solids may touch a box, but for openings.
[[nodiscard]] std::vector<Stamp> hostsNear(const Recipe& recipe, const Box& box);

/// The space whose floor, wall or ceiling a point of the shell's finished mesh lies on, or null.
[[nodiscard]] const Step* spaceAt(const Recipe& recipe, const Vec3& point, const Vec3& normal);

/// For a point on a wall of a shell, the nearest one where that wall's inner face meets the floor.
/// Nothing for a point on a floor, or away from the walls.
[[nodiscard]] std::optional<Vec3> footOfWall(const Recipe& recipe, const Vec3& point);

} // namespace bw
