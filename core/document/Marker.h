#pragma once

#include "core/base/Result.h"
#include "core/document/Entity.h"

#include <QJsonObject>

namespace bw {

enum class MarkerKind : std::uint8_t { Start, Light, Trigger, Note, Switch };
/// As commands and files spell them, in the order of `MarkerKind`.
inline constexpr std::array MarkerKindNames{"start", "light", "trigger", "note", "switch"};

/// A place that means something to the game. Its entity is an outline, whose mesh is only a sign,
/// except that a trigger's is its volume.
struct Marker {
    static constexpr qsizetype MaxProperties = 256;
    static constexpr qsizetype MaxPropertyLength = 4096;

    MarkerKind kind = MarkerKind::Note;
    /// The user's own keys, with any JSON value. A note's words are under "text".
    QJsonObject properties;

    bool operator==(const Marker&) const = default;
};

[[nodiscard]] const char* nameOf(MarkerKind kind);
[[nodiscard]] std::optional<MarkerKind> markerKindNamed(const QString& name);
/// As menus show it.
[[nodiscard]] QString titleOf(MarkerKind kind);

/// Fails on a blank key, and on too many or too long properties.
Status checkProperties(const QJsonObject& properties);
/// A text as it is, and any other value as JSON.
[[nodiscard]] QString propertyText(const QJsonValue& value);
/// The value that `json` spells, or undefined.
[[nodiscard]] QJsonValue propertyFromJson(const QString& json);

/// A marker named after its kind. `heading` is in degrees about +Y; at 0 it looks along -Z.
[[nodiscard]] Entity markerEntity(Marker marker, const Vec3& at, double heading = 0);
/// In the world. For a player start, the feet.
[[nodiscard]] Vec3 markerPosition(const Entity& entity);
/// The way it looks in the world, of unit length.
[[nodiscard]] Vec3 markerFacing(const Entity& entity);

} // namespace bw
