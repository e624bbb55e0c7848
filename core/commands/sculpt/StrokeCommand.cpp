#include "core/commands/registry/Json.h"
#include "core/commands/sculpt/SculptCommands.h"
#include "core/commands/targets/MeshTargets.h"
#include "core/commands/targets/Targets.h"
#include "core/commands/targets/ThisCopy.h"
#include "core/document/Document.h"
#include "core/document/Parts.h"
#include "core/sculpt/Stroke.h"
#include "core/transform/Instances.h"

#include <QJsonArray>

#include <algorithm>
#include <memory>

namespace bw {
namespace {

QStringList brushModeWords()
{
    return {BrushModeNames.begin(), BrushModeNames.end()};
}

Result<Brush> brushFrom(const Arguments& given)
{
    const auto up = directionFrom(given, "up");
    if (!up)
        return up.error();
    const auto mode = static_cast<BrushMode>(brushModeWords().indexOf(given.text("mode")));
    const QJsonValue first = given.list("points").at(0);
    return Brush{mode, given.number("radius"), given.number("strength"), *up,
                 given.has("height") ? given.number("height") : glm::dot(pointFrom(first), *up)};
}

Result<std::vector<Dab>> dabsFrom(const Arguments& given, const Brush& brush)
{
    const std::vector<Vec3> points = given.points("points");
    const QJsonArray pressures = given.list("pressures");
    if (points.empty() || std::ssize(points) > MaxDabs)
        return failure("A stroke has from 1 to %1 \"points\".", MaxDabs);
    if (given.has("pressures") && pressures.size() != std::ssize(points))
        return failure("There are %1 \"points\" and %2 \"pressures\". Give one for each.",
                       points.size(), pressures.size());
    if (brush.mode == BrushMode::Ramp) {
        if (points.size() != 2 || glm::length(glm::cross(points[1] - points[0], brush.up)) < 1e-6)
            return failure("A ramp needs two \"points\", and not one straight above the other.");
        return std::vector<Dab>{{points[0], points[1]}};
    }
    std::vector<Dab> dabs;
    dabs.reserve(points.size());
    for (const Vec3& point : points)
        dabs.push_back({point, point, pressures.at(std::ssize(dabs)).toDouble(1)});
    return dabs;
}

/// A drag runs the command again for each dab, with one point more. So the stroke of a preview is
/// kept, and only what is new is worked out.
class StrokeRunner {
public:
    explicit StrokeRunner(Document& document) : m_document(document) {}

    Reply operator()(const Arguments& given)
    {
        const auto brush = brushFrom(given);
        const auto dabs = brush ? dabsFrom(given, *brush) : brush.error();
        const auto targets = dabs ? targetEntities(m_document, given) : dabs.error();
        if (!targets)
            return targets.error();
        Scene scene = m_document.scene();
        const Start start{scene.stamp(), *targets, given.flag("this_copy")};
        setApartIfAsked(m_document, scene, *targets, given);

        std::optional<Stroke> stroke = std::exchange(m_stroke, std::nullopt);
        if (!stroke || m_start != start || stroke->brush() != *brush ||
            std::ranges::mismatch(stroke->dabs(), *dabs).in1 != stroke->dabs().end()) {
            std::vector<EntityId> bodies = withMembers(scene, *targets);
            std::erase_if(bodies, [&](EntityId id) {
                return !isModelled(scene.entity(id)) || !scene.selectable(scene.entity(id));
            });
            auto fresh = Stroke::on(scene, m_document.index(), bodies, *brush);
            if (!fresh)
                return fresh.error();
            stroke = std::move(*fresh);
            m_start = start;
        }
        while (stroke->dabs().size() < dabs->size())
            stroke->add((*dabs)[stroke->dabs().size()]);
        const bool touched = stroke->touched();
        const Status applied = stroke->applyTo(scene);
        if (m_document.previewing())
            m_stroke = std::move(stroke);
        if (!applied)
            return applied.error();

        const QString notice =
            touched ? instanceNotice(m_document.scene(), scene, Selection::ofEntities(*targets))
                    : text("No vertex that faces the brush lies under it. Widen the brush, or "
                           "subdivide the mesh.");
        m_document.commit(text("Sculpt"), std::move(scene), m_document.selection());
        return notice.isEmpty() ? done() : QJsonObject{{"warnings", QJsonArray{notice}}};
    }

private:
    struct Start {
        Stamp scene = Stamp::None;
        std::vector<EntityId> targets;
        bool thisCopy = false;

        bool operator==(const Start&) const = default;
    };

    Document& m_document;
    Start m_start;
    std::optional<Stroke> m_stroke;
};

} // namespace

void addStrokeCommand(CommandRegistry& registry, Document& document)
{
    const auto runner = std::make_shared<StrokeRunner>(document);
    registry.add({.name = "terrain.stroke",
                  .title = text("Sculpt"),
                  .arguments = {arg::choice("mode", brushModeWords()).byDefault("raise"),
                                arg::point("points").list(),
                                arg::number("pressures").within(0, 1).list().optional(),
                                arg::length("radius").within(0.001, 1e6).byDefault(Brush().radius),
                                arg::number("strength").within(0, 1).byDefault(1),
                                arg::length("height").optional(),
                                arg::vector("up").byDefault(QJsonArray{0, 1, 0}),
                                entitiesArgument(), thisCopyArgument()},
                  .run = [runner](const Arguments& given) { return (*runner)(given); },
                  .traits = {.hasOwnControls = true}});
}

} // namespace bw
