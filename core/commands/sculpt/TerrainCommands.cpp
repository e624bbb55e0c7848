#include "core/commands/registry/Json.h"
#include "core/commands/sculpt/SculptCommands.h"
#include "core/commands/targets/MeshTargets.h"
#include "core/commands/targets/Targets.h"
#include "core/document/Document.h"
#include "core/document/Parts.h"
#include "core/document/SceneIndex.h"
#include "core/io/pixels/HeightMapFile.h"
#include "core/math/Rounding.h"
#include "core/sculpt/HeightField.h"
#include "core/transform/Extent.h"

#include <QFileInfo>
#include <QJsonArray>

#include <algorithm>
#include <cmath>

namespace bw {
namespace {

/// The most samples along a side of a terrain: four million quads.
constexpr int MostTerrainSamples = 2049;
constexpr double HighestSample = 65535;

Reply addGround(Document& document, const QString& label, const QString& name, const Mesh& mesh,
                const Arguments& given)
{
    Scene scene = document.scene();
    const Entity ground{.name = given.has("name") ? given.text("name") : name,
                        .transform = affine(Mat3(1), given.point("at")),
                        .mesh = mesh,
                        .layer = document.activeLayer()};
    for (const Status& status : {given.has("name") ? checkNewName(scene, ground.name) : Status(),
                                 scene.checkRoomFor(1), checkPlacement(ground)})
        if (!status)
            return status.error();
    const EntityId id = scene.add(ground);
    const QJsonObject reply{{"name", scene.entity(id).name}};
    document.commit(label, std::move(scene), Selection::ofOne(ElementKind::Entity, id));
    return reply;
}

Reply addFlatTerrain(Document& document, const Arguments& given)
{
    const Vec2 size(given.number("width"), given.number("depth"));
    const Vec2 samples = glm::max(glm::round(size / given.number("cell")), 1.0) + 1.0;
    if (std::max(samples.x, samples.y) > MostTerrainSamples)
        return failure("A terrain has at most %1 cells along a side. Use a larger \"cell\".",
                       MostTerrainSamples - 1);
    const HeightField field{static_cast<int>(samples.x), static_cast<int>(samples.y),
                            std::vector<double>(static_cast<std::size_t>(samples.x * samples.y))};
    return addGround(document, text("Add Terrain"), "terrain", meshOf(field, size), given);
}

void flipRows(HeightMap& map)
{
    const auto rowAt = [&](int row) {
        return map.samples.begin() + std::ptrdiff_t{row} * map.columns;
    };
    for (int row = 0; row < map.rows / 2; ++row)
        std::swap_ranges(rowAt(row), rowAt(row + 1), rowAt(map.rows - 1 - row));
}

/// As many along the longer side of `size`, and the other in proportion.
std::array<int, 2> samplesAcross(const Vec2& size, int most)
{
    const Vec2 cells = glm::max(glm::round(size / std::max(size.x, size.y) * (most - 1.0)), 1.0);
    return {static_cast<int>(cells.x) + 1, static_cast<int>(cells.y) + 1};
}

Result<Mesh> groundInFile(const Arguments& given, QJsonArray& warnings)
{
    auto map = readHeightMap(given.text("path"), given.integer("columns"));
    if (!map)
        return map.error();
    if (given.flag("flip"))
        flipRows(*map);
    if (map->coarse)
        warnings << text("The picture has only 256 heights, so slopes are stepped. Smooth them, or "
                         "use a 16-bit picture.");
    HeightField field{map->columns, map->rows};
    const double height = given.number("height");
    field.heights.reserve(map->samples.size());
    for (const std::uint16_t sample : map->samples)
        field.heights.push_back(height * sample / HighestSample);

    const Vec2 cells(field.columns - 1, field.rows - 1);
    if (const int most = given.integer("samples"); std::max(field.columns, field.rows) > most) {
        const auto [columns, rows] = samplesAcross(cells, most);
        warnings << text(
            "Its %1 by %2 samples were reduced to %3 by %4. Raise \"samples\" for more.",
            field.columns, field.rows, columns, rows);
        field = resampled(field, columns, rows);
    }
    return meshOf(field, cells / cells.x * given.number("width"));
}

Reply importTerrain(Document& document, const LongRunner& runLong, const Arguments& given)
{
    const QFileInfo file(given.text("path"));
    QJsonArray warnings;
    const auto mesh = runAside<Mesh>(runLong, text("Opening %1", file.fileName()),
                                     [&] { return groundInFile(given, warnings); });
    if (!mesh)
        return mesh.error();
    const QString name = checkName(file.completeBaseName()) ? file.completeBaseName() : "terrain";
    Reply reply = addGround(document, text("Open Height Map"), name, *mesh, given);
    if (reply && !warnings.isEmpty())
        reply->insert("warnings", warnings);
    return reply;
}

/// `bounds` has the heights of black and white.
Reply writeGround(const HeightField& field, const Box& bounds, const Arguments& given)
{
    HeightMap map{field.columns, field.rows};
    int bare = 0;
    int clipped = 0;
    for (const double height : field.heights) {
        const double sample = std::round((height - bounds.min.y) / bounds.size().y * HighestSample);
        bare += std::isnan(sample) ? 1 : 0;
        clipped += sample < 0 || sample > HighestSample ? 1 : 0;
        map.samples.push_back(static_cast<std::uint16_t>(
            std::isnan(sample) ? 0 : std::clamp(sample, 0.0, HighestSample)));
    }
    if (given.flag("flip"))
        flipRows(map);
    if (const Status written = writeHeightMap(given.text("path"), map); !written)
        return written.error();

    QJsonObject reply{{"columns", map.columns},
                      {"rows", map.rows},
                      {"min", toJson(bounds.min)},
                      {"max", toJson(bounds.max)}};
    QJsonArray warnings;
    if (bare > 0)
        warnings << text("%1 samples have no ground under them, and are black.", bare);
    if (clipped > 0)
        warnings << text("%1 samples lie beyond \"low\" or \"high\", and were cut off.", clipped);
    if (!warnings.isEmpty())
        reply.insert("warnings", warnings);
    return reply;
}

Reply exportTerrain(Document& document, const LongRunner& runLong, const Arguments& given)
{
    constexpr int UsualSamples = 513;
    const auto targets = given.has("entities") ? targetEntities(document, given)
                                               : Result(selectionOrAll(document).entities());
    if (!targets)
        return targets.error();
    const Scene& scene = document.scene();
    std::vector<EntityId> bodies;
    Box bounds;
    for (const EntityId id : withMembers(scene, *targets))
        if (isModelled(scene.entity(id)) && scene.shown(scene.entity(id)))
            bounds.add(worldBounds(scene.entity(bodies.emplace_back(id))));
    const Vec2 size(bounds.size().x, bounds.size().z);
    if (std::min(size.x, size.y) < 1e-6)
        return failure("There is no ground to export. Select a terrain that is shown.");

    Box range = bounds;
    range.min.y = given.has("low") ? given.number("low") : bounds.min.y;
    range.max.y = given.has("high") ? given.number("high") : bounds.max.y;
    if (!given.has("high") && range.size().y < 1e-6)
        range.max.y = range.min.y + 1;
    if (range.size().y < 1e-6)
        return failure("\"high\" must lie above \"low\", which is %1 m.", range.min.y);

    return runAside<QJsonObject>(
        runLong, text("Exporting the height map"), [&, index = document.sharedIndex()] {
            auto samples = given.has("samples") ? samplesAcross(size, given.integer("samples"))
                                                : gridOf(index->scene(), bodies);
            if (samples[0] == 0)
                samples = samplesAcross(size, UsualSamples);
            return writeGround(heightsOf(*index, bodies, bounds, samples[0], samples[1]), range,
                               given);
        });
}

} // namespace

void addTerrainCommands(CommandRegistry& registry, Document& document, const LongRunner& runLong)
{
    const Argument at = arg::point("at").byDefault(QJsonArray{0, 0, 0});
    const Argument name = arg::text("name").optional();
    const Argument flip = arg::flag("flip").byDefault(false);
    registry.add({.name = "terrain.add",
                  .title = text("Add Terrain"),
                  .arguments = {sizeArgument("width", 64), sizeArgument("depth", 64),
                                sizeArgument("cell", 0.5), at, name},
                  .run = std::bind_front(addFlatTerrain, std::ref(document))});
    registry.add(
        {.name = "terrain.import",
         .title = text("Open Height Map"),
         .arguments = {arg::path("path"), sizeArgument("width", 128), sizeArgument("height", 32),
                       arg::integer("samples").within(2, MostTerrainSamples).byDefault(1025),
                       arg::integer("columns").within(2, MaxHeightMapSide).optional(), flip, at,
                       name},
         .run = std::bind_front(importTerrain, std::ref(document), runLong)});
    registry.add({.name = "terrain.export",
                  .title = text("Export Height Map"),
                  .arguments = {arg::path("path"),
                                arg::integer("samples").within(2, MaxHeightMapSide).optional(),
                                arg::length("low").optional(), arg::length("high").optional(), flip,
                                entitiesArgument()},
                  .run = std::bind_front(exportTerrain, std::ref(document), runLong),
                  .traits = {.adjustable = false, .repeatable = false}});
}

} // namespace bw
