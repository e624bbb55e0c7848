#include "core/io/map/LoadMap.h"

#include "core/base/NameList.h"
#include "core/base/TextFile.h"
#include "core/document/EntityKeys.h"
#include "core/document/MapSpace.h"
#include "core/document/Marker.h"
#include "core/io/map/Brush.h"
#include "core/io/map/BrushRoles.h"
#include "core/io/map/MapMaterials.h"
#include "core/io/map/MapText.h"
#include "core/io/map/Patch.h"
#include "core/io/model/Model.h"
#include "core/io/model/ModelNames.h"
#include "core/mesh/Measures.h"
#include "core/ops/MeshOps.h"
#include "core/recipe/Recipe.h"

#include <QFileInfo>
#include <QSet>

namespace bw {
namespace {

constexpr qint64 MaxMapBytes = qint64{256} << 20;
constexpr double PatchSmoothAngle = 60;

MarkerKind kindOfClass(const QString& name)
{
    if (name.startsWith("info_player_"))
        return MarkerKind::Start;
    if (name.startsWith("trigger_"))
        return MarkerKind::Trigger;
    return name.startsWith("light") ? MarkerKind::Light : MarkerKind::Note;
}

bool isOfTbType(const MapEntity& source, const char* type)
{
    return source.field(ClassKey) == "func_group" && source.field(TbType) == type;
}

QString nameInMap(const MapEntity& source)
{
    for (const char* key : {MapNameKey, TbName, "targetname", ClassKey})
        if (!source.field(key).isEmpty())
            return source.field(key);
    return BrushName;
}

/// A key that only repeats what the scene holds anyway is written from that.
void dropIfSame(Keys& keys, const char* key, const QString& held)
{
    if (keys.values.value(key) == QJsonValue(held))
        keys.values.remove(key);
}

Layer layerFrom(const QString& name, Keys& keys)
{
    Layer layer{.name = name,
                .hidden = keys.values.value(TbHidden).toString() == "1",
                .locked = keys.values.value(TbLocked).toString() == "1"};
    dropIfSame(keys, TbHidden, "1");
    dropIfSame(keys, TbLocked, "1");
    return layer;
}

/// About +Y, as `markerEntity` takes it. A start's own turn stands for a plain "angle".
double takeHeading(Keys& keys)
{
    const QString words = keys.values.value("angle").toString();
    const auto angles = numbersIn(keys.values.value("angles").toString(), 3);
    const auto angle = numbersIn(words, 1);
    if (!angle)
        return (angles ? (*angles)[1] : 0) - 180;
    const double degrees = angle->front();
    if (degrees >= 0 && degrees < 360 && mapNumbers({degrees}) == words &&
        !keys.values.contains("angles") && !keys.values.contains("mangle"))
        keys.values.remove("angle");
    return degrees - 180;
}

/// As many units tall as in the game, if that makes a player at all.
Player quakePlayerAt(double unitsInMetre)
{
    const Player usual =
        std::ranges::find(PlayerPresets, std::string_view("quake"), &PlayerPreset::name)->player;
    Player player = usual;
    for (const PlayerSize& size : PlayerSizes) {
        if (size.value != &Player::slope)
            player.*size.value *= ExportSettings::UsualMapScale / unitsInMetre;
        if (player.*size.value < size.least || player.*size.value > size.most)
            return usual;
    }
    return player;
}

Vec3 footOfMesh(const Mesh& mesh)
{
    const Box bounds = boundsOf(mesh);
    return {bounds.centre().x, bounds.min.y, bounds.centre().z};
}

class MapBuilder {
public:
    MapBuilder(const ParsedMap& parsed, Progress& progress)
    {
        const std::vector<MapEntity>& entities = parsed.file.entities;
        const auto world = std::ranges::find_if(
            entities, [](const MapEntity& each) { return each.field(ClassKey) == "worldspawn"; });
        m_loaded.warnings = parsed.warnings;
        takeWorld(world != entities.end() ? world->keys : Keys{.order = {ClassKey}}, parsed);
        for (const MapEntity& source : entities) {
            if (isOfTbType(source, TbLayer))
                addLayer(source);
            m_holders.insert(source.field(TbGroup));
        }
        for (auto at = entities.begin(); at != entities.end() && !progress.cancelled(); ++at)
            if (at == world || isOfTbType(*at, TbLayer))
                addSolids(*at, {.name = BrushName, .layer = m_layerOf[&*at]});
            else
                addEntity(*at);
    }

    Result<LoadedScene> finish(const QString& fileName)
    {
        if (m_drafts.size() > Scene::MaxEntities)
            return failure("%1 has more than %2 brushes and entities. Split it.", fileName,
                           Scene::MaxEntities);
        if (m_drafts.empty())
            return failure("%1 holds no whole brush and no entity. Save it again.", fileName);
        joinGroups();
        QStringList names;
        for (const Entity& draft : m_drafts)
            names << draft.name;
        names = distinctNames(names, BrushName);
        Scene& scene = m_loaded.scene;
        for (Entity draft : m_drafts) {
            draft.name = names[scene.entityCount()];
            for (const Entity* at = &draft; at != nullptr; at = parentOf(*at))
                draft.layer = at->layer;
            if (draft.keys)
                dropNames(draft);
            scene.add(std::move(draft));
        }
        warnOfLosses();
        return std::move(m_loaded);
    }

private:
    void dropNames(Entity& entity) const
    {
        Keys keys = keysOf(m_loaded.scene, entity);
        dropIfSame(keys, MapNameKey, entity.name);
        if (!keys.values.contains(ClassKey) && entity.marker() == nullptr)
            dropIfSame(keys, TbName, entity.name);
        setKeys(entity, std::move(keys));
    }

    void warnOfLosses()
    {
        const auto warn = [&](const char* sentence, const QStringList& names) {
            if (!names.isEmpty())
                m_loaded.warnings << text(sentence, listOfNames(names));
        };
        warn(QT_TR_NOOP("Brushes that enclose nothing were left out: %1."), m_broken);
        warn(QT_TR_NOOP("Entities with no readable origin were put at 0, 0, 0: %1."), m_unplaced);
        warn(QT_TR_NOOP("Entities with no class became groups or notes: %1."), m_classless);
        warn(QT_TR_NOOP("Entities whose group or layer is missing, or nests too deep, were put at "
                        "the top: %1."),
             m_homeless);
        warn(QT_TR_NOOP("Layers past the limit were joined with the default: %1."), m_extraLayers);
        warn(QT_TR_NOOP("Textures past the limit became the default: %1."), m_materials.leftOut());
    }

    void takeWorld(Keys keys, const ParsedMap& parsed)
    {
        Scene& scene = m_loaded.scene;
        SceneSettings settings{.mapHeader = parsed.file.header};
        const double scale = keys.values.value(MapScaleKey).toString().toDouble();
        if (scale >= ExportSettings::LeastMapScale && scale <= ExportSettings::MostMapScale) {
            m_scale = settings.exporting.mapScale = scale;
            keys.values.remove(MapScaleKey);
        }
        settings.player = quakePlayerAt(m_scale);
        keys.values.remove(ClassKey);
        // It is written as Valve 220, which some compilers know by this key alone.
        if (!parsed.valve && keys.values.size() < Marker::MaxProperties)
            keys.values["mapversion"] = "220";
        scene.setLayer(layerFrom(scene.layers()[0].name, keys));
        settings.keys = std::move(keys);
        scene.setSettings(std::move(settings));
    }

    void addLayer(const MapEntity& source)
    {
        Scene& scene = m_loaded.scene;
        const QString id = source.field(TbId);
        m_layerWithId.insert(id, 0);
        if (scene.layers().size() == Scene::MaxLayers) {
            m_extraLayers << source.field(TbName);
            return;
        }
        QStringList names;
        for (const Layer& layer : scene.layers())
            names << layer.name;
        Keys keys = source.keys;
        Layer layer = layerFrom(distinctNames(names << source.field(TbName), "layer").back(), keys);
        keys.values.remove(ClassKey);
        keys.values.remove(TbType);
        dropIfSame(keys, TbName, layer.name);
        layer.keys = std::move(keys);
        m_layerWithId[id] = m_layerOf[&source] = scene.setLayer(std::move(layer));
    }

    const Entity* parentOf(const Entity& draft) const
    {
        return draft.parent == EntityId::None ? nullptr : &m_drafts[indexOf(draft.parent)];
    }

    /// A group may come after its members.
    void joinGroups()
    {
        for (const auto& [member, id] : m_members) {
            m_drafts[member].parent = m_groupWithId.value(id, EntityId::None);
            if (!m_groupWithId.contains(id))
                m_homeless << m_drafts[member].name;
        }
        for (const auto& each : m_members) {
            Entity& member = m_drafts[each.first];
            // Its brushes lie one deeper.
            Index depth = 1;
            for (const Entity* at = &member; at != nullptr && depth <= Scene::MaxDepth; ++depth)
                at = parentOf(*at);
            if (depth > Scene::MaxDepth) {
                member.parent = EntityId::None;
                m_homeless << member.name;
            }
        }
    }

    Mesh meshOf(const MapBrush& brush)
    {
        Mesh mesh = brushMesh(brush, m_scale, [&](const MapSide& side) {
            return m_materials.materialOf(side.texture, side.flags);
        });
        if (mesh.empty())
            m_broken << (brush.empty() ? text("one with no sides")
                                       : text("line %1", brush.front().line));
        return mesh;
    }

    /// One entity like `solid` for each brush and patch.
    void addSolids(const MapEntity& source, Entity solid)
    {
        const auto add = [&](Mesh mesh, const MapBrush& sides) {
            if (mesh.empty())
                return;
            solid.pivot = footOfMesh(mesh);
            solid.mesh = std::move(mesh);
            solid.role = roleOfBrush(source.field(ClassKey), sides);
            m_drafts.push_back(solid);
        };
        solid.collision = Collision::Convex;
        for (const MapBrush& brush : source.brushes)
            add(meshOf(brush), brush);
        solid.collision = Collision::Mesh;
        solid.smoothAngle = PatchSmoothAngle;
        for (const MapPatch& patch : source.patches) {
            setKeys(solid, {QJsonObject{{PatchKey, patch.header}}});
            const Mesh mesh = patchMesh(patch, m_scale, m_materials.materialOf(patch.texture, {}));
            if (mesh.empty())
                m_broken << patch.texture;
            add(mesh, {MapSide{.texture = patch.texture}});
        }
    }

    void addMarker(Entity marker, const Entity& like, Keys keys)
    {
        const auto kind = static_cast<std::size_t>(marker.marker()->kind);
        dropIfSame(keys, ClassKey, MapClassNames[kind]);
        if (keys.values.contains("text"))
            keys.values["text"] = keys.values.value("text").toString().replace("\\n", "\n");
        marker.name = like.name;
        marker.layer = like.layer;
        setKeys(marker, std::move(keys));
        m_drafts.push_back(std::move(marker));
    }

    void addPoint(const Entity& like, Keys keys)
    {
        const auto numbers = numbersIn(keys.values.take("origin").toString(), 3);
        const Vec3 origin = numbers ? Vec3((*numbers)[0], (*numbers)[1], (*numbers)[2]) : Vec3(0);
        const bool readable = numbers && withinLimits(origin / m_scale);
        if (!readable)
            m_unplaced << like.name;
        MarkerKind kind = kindOfClass(keys.className());
        kind = kind == MarkerKind::Trigger ? MarkerKind::Note : kind;
        const bool start = kind == MarkerKind::Start;
        const Vec3 at = readable ? fromMapSpace(origin - mapLift(start), m_scale) : Vec3(0);
        // Other classes may mean "up" or "down" by their angle, so they keep it as a key.
        const double heading = start ? takeHeading(keys) : 0;
        addMarker(markerEntity({kind}, at, heading), like, std::move(keys));
    }

    /// One marker, whose volume has a piece for each brush.
    void addTrigger(const MapEntity& source, const Entity& like, Keys keys)
    {
        MeshData data;
        for (const MapBrush& brush : source.brushes)
            appendMesh(data, meshOf(brush), Mat4(1));
        if (data.positions.empty())
            return;
        Entity marker = markerEntity({MarkerKind::Trigger}, Vec3(0));
        marker.mesh = Mesh(std::move(data));
        marker.pivot = footOfMesh(marker.mesh);
        marker.role = roleOfClass(keys.className());
        marker.recipe =
            std::make_shared<const Recipe>(Recipe{MarkerSource{*marker.marker()}, marker.mesh});
        addMarker(std::move(marker), like, std::move(keys));
    }

    /// A lone brush carries the keys itself. Otherwise a group does.
    void addHolder(const MapEntity& source, Entity like, Keys keys)
    {
        const EntityId id{static_cast<Index>(m_drafts.size())};
        const bool group = isOfTbType(source, TbGroup);
        if (group) {
            keys.values.remove(ClassKey);
            keys.values.remove(TbType);
            m_groupWithId.insert(source.field(TbId), id);
        }
        if (source.brushes.size() == 1 && source.patches.empty() &&
            !(group && m_holders.contains(source.field(TbId)))) {
            setKeys(like, std::move(keys));
            addSolids(source, like);
            return;
        }
        m_drafts.push_back(like);
        setKeys(m_drafts.back(), std::move(keys));
        like.parent = id;
        addSolids(source, like);
    }

    void addEntity(const MapEntity& source)
    {
        Keys keys = source.keys;
        const bool onLayer = keys.values.contains(TbLayer);
        const Entity like{.name = nameInMap(source),
                          .layer = onLayer ? m_layerWithId.value(source.field(TbLayer)) : 0};
        if (onLayer && !m_layerWithId.contains(source.field(TbLayer)))
            m_homeless << like.name;
        if (!keys.values.contains(ClassKey))
            m_classless << like.name;
        keys.values.remove(TbLayer);
        keys.values.remove(TbGroup);

        const std::size_t first = m_drafts.size();
        const QString type = keys.className();
        if (source.brushes.empty() && source.patches.empty() && type != "func_group")
            addPoint(like, std::move(keys));
        else if (kindOfClass(type) == MarkerKind::Trigger && source.patches.empty())
            addTrigger(source, like, std::move(keys));
        else
            addHolder(source, like, std::move(keys));
        if (m_drafts.size() > first && source.keys.values.contains(TbGroup))
            m_members.emplace_back(first, source.field(TbGroup));
    }

    double m_scale = ExportSettings::UsualMapScale;
    LoadedScene m_loaded;
    MapMaterials m_materials{m_loaded.scene};
    /// In the order of their ids.
    std::vector<Entity> m_drafts;
    std::unordered_map<const MapEntity*, Index> m_layerOf;
    QHash<QString, Index> m_layerWithId;
    QHash<QString, EntityId> m_groupWithId;
    /// The ids of the groups that have entities in them, and those entities with that id.
    QSet<QString> m_holders;
    std::vector<std::pair<std::size_t, QString>> m_members;
    QStringList m_broken;
    QStringList m_unplaced;
    QStringList m_classless;
    QStringList m_homeless;
    QStringList m_extraLayers;
};

} // namespace

Result<LoadedScene> loadMap(const QString& path, Progress& progress)
{
    const QString fileName = QFileInfo(path).fileName();
    const auto bytes = readFile(path, MaxMapBytes);
    if (!bytes)
        return bytes.error();
    auto parsed = parseMap(decodedText(*bytes), fileName, progress);
    if (!parsed)
        return parsed.error();
    parsed->file.header.latin1 =
        !QStringConverter::encodingForData(*bytes) && !bytes->isValidUtf8();
    MapBuilder builder(*parsed, progress);
    if (progress.cancelled())
        return loadCancelled();
    return builder.finish(fileName);
}

} // namespace bw
