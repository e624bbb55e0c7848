#pragma once

#include "core/document/Scene.h"

namespace bw {

struct SolidDefect;

/// The name that the user knows an entity by. A wall's base, which a cut has set aside and named,
/// goes by the wall's.
[[nodiscard]] QString givenName(const Scene& scene, const Entity& entity);

/// Names the entity and what is wrong with it.
[[nodiscard]] QString diagnosisOf(const QString& name, const SolidDefect& defect);
/// The same, and then a way out that was tried and works.
[[nodiscard]] QString defectWithRemedy(const Entity& entity, const SolidDefect& defect);

} // namespace bw
