#include "viewport/tools/draw/DrawGesture.h"

#include "core/commands/entities/StandardPieces.h"
#include "core/document/SceneSettings.h"
#include "core/math/Rounding.h"
#include "core/shapes/BuildShape.h"

namespace bw {
namespace {

std::optional<double> heightOfNewest(const Scene& scene, const ShapeKind& kind)
{
    std::optional<double> height;
    for (const Entity* entity : scene.entities())
        if (entity->shape() && entity->shape()->kind == kind.name && !entity->outline &&
            entity->shape()->up == Direction::PlusY)
            height = drawnHeightOf(*entity->shape());
    return height;
}

} // namespace

double drawnHeightOf(const ShapeRecipe& shape)
{
    return shape.values.contains("height") ? shape.value("height")
                                           : tidySum(shape.box.max.y, -shape.box.min.y);
}

DrawGesture::DrawGesture(const ToolContext& context, const ShapeKind& kind, const Snap& start,
                         DrawSettings settings)
    : EditGesture(context, Ends::OnRelease), m_kind(kind), m_plane(context, start, kind),
      m_settings(std::move(settings)),
      m_lastHeight(m_settings.height ? m_settings.height
                                     : heightOfNewest(context.document.scene(), kind))
{}

Hints DrawGesture::hints() const
{
    return {{action::Use, text("set the height, or type it")},
            {action::Unsnapped, text("no snap")}};
}

std::optional<double> DrawGesture::standardHeight() const
{
    const auto size = standardSize(m_kind.name, settings()["high"].toBool(),
                                   context().document.scene().settings().player);
    return size && m_plane.normal() == m_plane.sky() ? std::optional(size->y) : std::nullopt;
}

double DrawGesture::usualHeight(double breadth) const
{
    const QString name = m_kind.name;
    if (const auto standard = standardHeight())
        return *standard;
    if (name == "railing")
        return m_lastHeight.value_or(m_kind.findParameter("height")->fallback);
    if (name == "sphere")
        return breadth;
    if (name == "torus")
        return breadth / 4;
    if (name == "capsule")
        return 2 * breadth;
    if (isDrafting(context()))
        return context().workPlane.drafting().height;
    const bool onWall = !m_kind.rises && axisOf(m_plane.normal()) != axisOf(m_plane.sky());
    if (onWall && name == "ladder")
        return 0.1;
    if (onWall)
        return name == "door_frame" || name == "arch" ? 0.25 : 1;
    return m_lastHeight.value_or(name == "box" || name == "ramp" ? 1 : 3);
}

EditGesture::Edit DrawGesture::adding(QJsonObject arguments, const QString& readout) const
{
    for (const QJsonObject& more : {settings(), m_plane.arguments()})
        for (auto entry = more.begin(); entry != more.end(); ++entry)
            arguments.insert(entry.key(), entry.value());
    arguments.insert("shape", m_kind.name);
    return {m_settings.command, arguments, readout};
}

void DrawGesture::beginRaising(const Vec3& corner, double height)
{
    const Vec3 origin = m_plane.toWorld(corner);
    const auto reach = context().snapping.reach(origin, m_plane.worldNormal());
    const auto pointer = context().pointing.pointer();
    m_raising = Raising{origin, height, reach.value_or(0) - height,
                        pointer ? std::optional(pointer->at) : std::nullopt};
    nextStage(Ends::OnClick);
    update();
    const Camera& camera = context().panes.activeView().camera;
    if (camera.orthographic && std::abs(glm::dot(camera.forward(), m_plane.worldNormal())) > 0.999)
        commit();
}

double DrawGesture::pulledHeight(const Pointer& pointer)
{
    Raising& raising = m_raising.value();
    if (const auto height = typed(); height && std::abs(*height) >= MinShapeSize)
        return *height;
    if (raising.rest && glm::distance(raising.rest->xy, pointer.at.xy) < DriftBetweenClicks)
        return raising.height;
    raising.rest.reset();
    const auto snap = context().snapping.along(raising.corner, m_plane.worldNormal(), raising.grab);
    if (snap && std::abs(snap->distance) >= MinShapeSize)
        raising.height = tidy(snap->distance, largestMagnitude(snap->point) + 1);
    return raising.height;
}

} // namespace bw
