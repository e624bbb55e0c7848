#include "core/io/native/HeadRecords.h"

#include "core/document/SceneSettings.h"
#include "core/io/native/KeyRecords.h"
#include "core/io/native/LevelRecords.h"
#include "core/io/native/PrefabRecords.h"

#include <QJsonDocument>
#include <QSet>

namespace bw {
namespace {

constexpr std::array Lenses{"fov", "height"};
constexpr std::array SingleSettings{"units", "player", "export"};

Layer readLayer(RecordReader& in)
{
    Layer layer{in.name()};
    in.expect("order");
    layer.order = static_cast<int>(
        in.numberWithin(std::numeric_limits<int>::min(), std::numeric_limits<int>::max()));
    layer.hidden = in.takes("hidden");
    layer.locked = in.takes("locked");
    layer.exported = !in.takes("unexported");
    return layer;
}

Material readMaterial(RecordReader& in, const NativePlace& place)
{
    Material material{in.name()};
    in.expect("colour");
    material.colour = in.point();
    material.grid = in.takes("grid");
    if (in.takes("image"))
        material.image = place.resolved(in.name());
    if (in.takes("wrap"))
        for (Wrap& wrap : material.wrap)
            wrap = static_cast<Wrap>(in.choice(WrapNames));
    if (in.takes("texture"))
        material.texture = in.name();
    if (in.takes("flags"))
        material.flags = in.name();
    return material;
}

void writeMaterial(RecordWriter& out, const Material& material, const NativePlace& place)
{
    out.line("material", material.name, "colour", material.colour);
    if (material.grid)
        out.add("grid");
    if (!material.image.isEmpty()) {
        out.add("image");
        out.add(place.stored(material.image));
    }
    if (material.wrap != Wraps())
        for (const char* word : {"wrap", nameOf(material.wrap[0]), nameOf(material.wrap[1])})
            out.add(word);
    if (!material.texture.isEmpty()) {
        out.add("texture");
        out.add(material.texture);
    }
    if (!material.flags.isEmpty()) {
        out.add("flags");
        out.add(material.flags);
    }
}

void writeMapRecords(RecordWriter& out, const SceneSettings& settings)
{
    if (const MapHeader& header = settings.mapHeader; header != MapHeader()) {
        out.line("map-header", header.game, header.format);
        if (header.latin1)
            out.add("latin-1");
    }
    writeKeyRecords(out, "map-", settings.keys);
}

bool takeMapRecord(RecordReader& in, SceneSettings& settings)
{
    constexpr std::string_view Prefix = "map-";
    if (in.keyword() != "map-header")
        return in.keyword().starts_with(Prefix) &&
               takeKeyRecord(in, in.keyword().substr(Prefix.size()), settings.keys);
    settings.mapHeader = {in.name(), in.name(), in.takes("latin-1")};
    return true;
}

bool takeLayerKeys(RecordReader& in, std::vector<Layer>& layers)
{
    constexpr std::string_view Prefix = "layer-";
    if (in.keyword() != "layer-property" && in.keyword() != "layer-key-order")
        return false;
    const QString name = in.name();
    const auto layer = std::ranges::find(layers, name, &Layer::name);
    if (layer == layers.end())
        in.fail(failure("There is no layer \"%1\" above this line.", shortened(name)));
    else
        takeKeyRecord(in, in.keyword().substr(Prefix.size()), layer->keys);
    return true;
}

ExportSettings readExport(RecordReader& in, const NativePlace& place)
{
    ExportSettings settings{.preset = static_cast<Preset>(in.choice(PresetNames))};
    in.expect("scale");
    settings.mapScale =
        in.numberWithin(ExportSettings::LeastMapScale, ExportSettings::MostMapScale);
    if (in.takes("to"))
        settings.path = place.resolved(in.name());
    settings.onSave = in.takes("on-save");
    settings.collideAll = in.takes("collide-all");
    return settings;
}

void writeExport(RecordWriter& out, const ExportSettings& settings, const NativePlace& place)
{
    if (settings == ExportSettings() && !place.withUsualSettings)
        return;
    out.line("export", PresetNames[static_cast<std::size_t>(settings.preset)], "scale",
             settings.mapScale);
    if (!settings.path.isEmpty()) {
        out.add("to");
        out.add(place.stored(settings.path));
    }
    if (settings.onSave)
        out.add("on-save");
    if (settings.collideAll)
        out.add("collide-all");
}

Bookmark readBookmark(RecordReader& in)
{
    const auto pointAfter = [&](const char* word) {
        in.expect(word);
        return in.point();
    };
    Bookmark bookmark{in.name(), pointAfter("eye"), pointAfter("target"), pointAfter("up")};
    bookmark.orthographic = in.choice(Lenses) == 1;
    bookmark.extent = in.numberWithin(1e-9, bookmark.orthographic ? 1e12 : 180);
    // A camera may look along its "up", as the view from the top does.
    if (bookmark.target == bookmark.eye || bookmark.up == Vec3(0))
        in.fail(failure("The bookmark looks nowhere, or its \"up\" has no direction."));
    return bookmark;
}

void readGuide(RecordReader& in, std::vector<Guide>& guides)
{
    Guide guide{in.point()};
    in.expect("along");
    guide.direction = in.point();
    if (!withinLimits(guide.point) || std::abs(glm::length(guide.direction) - 1) > 1e-6)
        in.fail(failure("A guide needs a point within the scene, and a direction of length 1."));
    if (guides.size() == SceneSettings::MaxGuides)
        in.fail(failure("A file holds at most %1 of these.", guides.size()));
    guides.push_back(guide);
}

void readViewState(RecordReader& in, QJsonObject& workspace)
{
    constexpr qsizetype MostStates = 64;
    const QString name = in.name();
    const QJsonDocument state = QJsonDocument::fromJson(in.name().toUtf8());
    if (!state.isObject())
        in.fail(failure("The state of \"%1\" is no JSON object.", shortened(name)));
    if (workspace.size() == MostStates)
        in.fail(failure("A file holds at most %1 of these.", MostStates));
    workspace.insert(name, state.object());
}

Player readPlayer(RecordReader& in)
{
    Player player;
    for (const PlayerSize& size : PlayerSizes) {
        in.expect(size.name);
        player.*size.value = in.numberWithin(size.least, size.most);
    }
    if (const Status sound = checkPlayer(player); !sound)
        in.fail(sound.error());
    return player;
}

void writePlayer(RecordWriter& out, const Player& player, const NativePlace& place)
{
    if (player == Player() && !place.withUsualSettings)
        return;
    out.line("player");
    for (const PlayerSize& size : PlayerSizes) {
        out.add(size.name);
        out.add(player.*size.value);
    }
}

/// Things of one kind, whose names differ.
template <class Named>
struct NamedList {
    std::vector<Named> items;
    QSet<QString> names;

    void add(RecordReader& in, Named item, std::size_t most)
    {
        if (names.contains(item.name))
            in.fail(failure("The name \"%1\" is used twice.", shortened(item.name)));
        if (items.size() == most)
            in.fail(failure("A file holds at most %1 of these.", most));
        names.insert(item.name);
        items.push_back(std::move(item));
    }
};

} // namespace

void writeHead(RecordWriter& out, const Scene& scene, const NativePlace& place)
{
    out.line("units", LengthUnitNames[static_cast<std::size_t>(scene.settings().units)]);
    writePlayer(out, scene.settings().player, place);
    for (const Layer& layer : scene.layers()) {
        out.line("layer", layer.name, "order", static_cast<double>(layer.order));
        if (layer.hidden)
            out.add("hidden");
        if (layer.locked)
            out.add("locked");
        if (!layer.exported)
            out.add("unexported");
        writeKeyRecords(out, "layer-", layer.keys, &layer.name);
    }
    for (const Material& material : scene.materials())
        writeMaterial(out, material, place);
    writeExport(out, scene.settings().exporting, place);
    writeMapRecords(out, scene.settings());
    for (const Bookmark& view : scene.settings().bookmarks)
        out.line("bookmark", view.name, "eye", view.eye, "target", view.target, "up", view.up,
                 Lenses[view.orthographic ? 1 : 0], view.extent);
    for (const Guide& guide : scene.settings().guides)
        out.line("guide", guide.point, "along", guide.direction);
    writeLevelRecords(out, scene.settings());
    writePrefabs(out, scene.settings(), place);
    const QJsonObject& workspace = scene.settings().workspace;
    for (const QString& name : workspace.keys())
        out.line("view", name,
                 QString(QJsonDocument(workspace[name].toObject()).toJson(QJsonDocument::Compact)));
}

Scene readHead(RecordReader& in, const NativePlace& place)
{
    SceneSettings settings;
    NamedList<Layer> layers;
    NamedList<Material> materials;
    NamedList<Bookmark> bookmarks;
    while (in.next()) {
        if (in.keyword() == "units")
            settings.units = static_cast<LengthUnit>(in.choice(LengthUnitNames));
        else if (in.keyword() == "player")
            settings.player = readPlayer(in);
        else if (in.keyword() == "layer")
            layers.add(in, readLayer(in), Scene::MaxLayers);
        else if (in.keyword() == "material")
            materials.add(in, readMaterial(in, place), MaxMaterials);
        else if (in.keyword() == "bookmark")
            bookmarks.add(in, readBookmark(in), SceneSettings::MaxBookmarks);
        else if (in.keyword() == "guide")
            readGuide(in, settings.guides);
        else if (in.keyword() == "prefab")
            readPrefab(in, settings, place);
        else if (in.keyword() == "view")
            readViewState(in, settings.workspace);
        else if (in.keyword() == "export")
            settings.exporting = readExport(in, place);
        else if (!takeMapRecord(in, settings) && !takeLevelRecord(in, settings) &&
                 !takeLayerKeys(in, layers.items))
            break;
        if (std::ranges::count(SingleSettings, in.keyword()) > 0)
            in.once();
    }
    Scene scene;
    settings.bookmarks = std::move(bookmarks.items);
    scene.setSettings(std::move(settings));
    if (!layers.items.empty())
        scene.setLayers(SharedArray<Layer>(layers.items));
    for (Material& material : materials.items)
        scene.setMaterial(std::move(material));
    return scene;
}

} // namespace bw
