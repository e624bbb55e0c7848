#include "core/document/Marker.h"

#include "core/math/Exact.h"
#include "core/shapes/BoxMesh.h"
#include "core/shapes/ShapeRecipe.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace bw {
namespace {

const Box TriggerVolume{{-1, 0, -1}, {1, 2, 1}};

/// A player's bulk, with an arrow on the floor.
Mesh startSign()
{
    MeshData data = boxMesh({{-0.35, 0, -0.35}, {0.35, 1.8, 0.35}}).data();
    const VertexId tip = data.addVertex({0, 0, -1});
    for (const Vec3& end : {Vec3(0), Vec3(-0.2, 0, -0.7), Vec3(0.2, 0, -0.7)})
        data.looseEdges.append({tip, data.addVertex(end)});
    return Mesh(std::move(data));
}

/// Two pyramids on one square.
Mesh diamondSign(double radius, double bottom, double waist, double top)
{
    MeshData data;
    data.positions = {{radius, waist, 0}, {0, waist, -radius}, {-radius, waist, 0},
                      {0, waist, radius}, {0, top, 0},         {0, bottom, 0}};
    for (VertexId side = 0; side < 4; ++side) {
        data.addFace({side, (side + 1) % 4, 4});
        data.addFace({(side + 1) % 4, side, 5});
    }
    return Mesh(std::move(data));
}

Mesh signOf(MarkerKind kind)
{
    if (kind == MarkerKind::Start)
        return startSign();
    if (kind == MarkerKind::Trigger)
        return boxMesh(TriggerVolume);
    return kind == MarkerKind::Light ? diamondSign(0.2, -0.2, 0, 0.2)
                                     : diamondSign(0.12, 0, 0.35, 0.45);
}

} // namespace

const char* nameOf(MarkerKind kind)
{
    return MarkerKindNames[static_cast<std::size_t>(kind)];
}

std::optional<MarkerKind> markerKindNamed(const QString& name)
{
    for (std::size_t at = 0; at < MarkerKindNames.size(); ++at)
        if (name == MarkerKindNames[at])
            return static_cast<MarkerKind>(at);
    return std::nullopt;
}

QString titleOf(MarkerKind kind)
{
    const std::array<QString, MarkerKindNames.size()> titles{
        text("Player Start"), text("Light"), text("Trigger"), text("Note"), text("Switch")};
    return titles[static_cast<std::size_t>(kind)];
}

Status checkProperties(const QJsonObject& properties)
{
    if (properties.size() > Marker::MaxProperties)
        return failure("A marker has at most %1 properties. Remove some.", Marker::MaxProperties);
    for (auto entry = properties.begin(); entry != properties.end(); ++entry) {
        if (entry.key().trimmed().isEmpty())
            return failure("A property's key cannot be blank. Type at least one character.");
        if (std::max(entry.key().size(), propertyText(*entry).size()) > Marker::MaxPropertyLength)
            return failure("The property \"%1\" is longer than %2 characters. Shorten it.",
                           entry.key().left(40), Marker::MaxPropertyLength);
    }
    return {};
}

QString propertyText(const QJsonValue& value)
{
    if (value.isString())
        return value.toString();
    const QByteArray list = QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact);
    return QString::fromUtf8(list.sliced(1, list.size() - 2));
}

QJsonValue propertyFromJson(const QString& json)
{
    const QJsonArray list = QJsonDocument::fromJson('[' + json.toUtf8() + ']').array();
    return list.size() == 1 ? list.first() : QJsonValue(QJsonValue::Undefined);
}

Entity markerEntity(Marker marker, const Vec3& at, double heading)
{
    Entity entity{.name = nameOf(marker.kind),
                  .transform = affine(rotationAbout({0, 1, 0}, heading), at),
                  .mesh = signOf(marker.kind),
                  .outline = true,
                  .collision = Collision::None};
    if (marker.kind == MarkerKind::Trigger)
        entity.shape = std::make_shared<const ShapeRecipe>(ShapeRecipe{"box", TriggerVolume});
    entity.marker = std::make_shared<const Marker>(std::move(marker));
    return entity;
}

Vec3 markerPosition(const Entity& entity)
{
    return transformPoint(entity.transform, entity.pivot);
}

Vec3 markerFacing(const Entity& entity)
{
    const Vec3 back(entity.transform[2]);
    return back == Vec3(0) ? Vec3(0, 0, -1) : -glm::normalize(back);
}

} // namespace bw
