#include "core/booleans/LiveBooleans.h"
#include "core/document/Hierarchy.h"
#include "core/document/ReferenceImage.h"
#include "core/io/native/GeometryRecords.h"
#include "core/io/native/HeadRecords.h"
#include "core/mesh/Measures.h"
#include "core/ops/Modifiers.h"
#include "core/shapes/ReviseShape.h"

#include <unordered_map>

namespace bw {
namespace {

/// An entity as its lines give it. Others are known by name, since they may come later.
struct Draft {
    Entity entity;
    std::size_t line = 0;
    std::optional<QString> parent;
    std::optional<QString> instanceOf;
    std::optional<Vec3> pivot;
    std::optional<BooleanOperation> operation;
    std::optional<QString> base;
    bool stale = false;
};

class EntitiesReader {
public:
    EntitiesReader(RecordReader& in, Scene& scene, const NativePlace& place, Progress& progress)
        : m_in(in), m_scene(scene), m_place(place), m_progress(progress)
    {
        for (Index at = 0; at < scene.materials().size(); ++at)
            m_materials.insert(scene.materials()[at].name, at);
    }

    /// Starts on the first line after the head.
    void read()
    {
        while (m_in.keyword() == "entity")
            readEntity();
        if (m_in.keyword().empty())
            m_in.fail(
                failure("The file stops before its last line, \"end\", so it was cut short."));
        else if (m_in.keyword() != "end")
            m_in.failOnKeyword();
        else if (m_in.next())
            m_in.fail(failure("There is more after the line \"end\"."));
        for (const auto step : {&EntitiesReader::resolve, &EntitiesReader::checkNesting})
            for (std::size_t at = 0; at < m_drafts.size() && !m_in.problem(); ++at)
                report(m_drafts[at], (this->*step)(m_drafts[at]));
    }

private:
    bool nextLine()
    {
        if (m_in.lineNumber() % 1024 == 0)
            m_progress.report(m_in.fractionRead());
        if (m_progress.cancelled())
            m_in.fail({});
        return m_in.next();
    }

    void report(const Draft& draft, const Status& status)
    {
        if (!status)
            m_in.failAt(draft.line, failure("The entity \"%1\" is damaged. %2",
                                            shortened(draft.entity.name), status.error().message));
    }

    void readEntity()
    {
        Draft draft{{.name = m_in.name()}, m_in.lineNumber()};
        if (m_scene.find(draft.entity.name) != nullptr)
            m_in.fail(failure("The name \"%1\" is used twice.", shortened(draft.entity.name)));
        if (m_scene.entityCount() == Scene::MaxEntities)
            m_in.fail(failure("A file holds at most %1 entities.", Scene::MaxEntities));

        GeometryReader geometry(m_in, m_materials, m_place);
        std::vector<std::string_view> seen;
        while (nextLine()) {
            if (geometry.takeLine())
                continue;
            if (!takeProperty(draft))
                break;
            if (m_in.keyword() != "property" && std::ranges::count(seen, m_in.keyword()) > 0)
                m_in.fail(failure("The entity has a line of this kind already."));
            seen.push_back(m_in.keyword());
        }
        // Anything else is a fault further on, which says more than what this entity then lacks.
        if (m_in.keyword() == "entity" || m_in.keyword() == "end")
            report(draft, add(draft, geometry));
    }

    bool takeProperty(Draft& draft)
    {
        Entity& entity = draft.entity;
        const std::string_view keyword = m_in.keyword();
        if (keyword == "parent")
            draft.parent = m_in.name();
        else if (keyword == "instance")
            draft.instanceOf = m_in.name();
        else if (keyword == "on")
            entity.layer = readLayerName();
        else if (keyword == "hidden")
            entity.hidden = true;
        else if (keyword == "locked")
            entity.locked = true;
        else if (keyword == "offset")
            entity.transform[3] = Vec4(m_in.point(), 1);
        else if (keyword == "axes")
            for (int axis = 0; axis < 3; ++axis)
                entity.transform[axis] = Vec4(m_in.point(), 0);
        else if (keyword == "pivot")
            draft.pivot = m_in.point();
        else if (keyword == "boolean")
            draft.operation = static_cast<BooleanOperation>(m_in.choice(BooleanOperationNames));
        else if (keyword == "base")
            draft.base = m_in.name();
        else if (keyword == "stale")
            draft.stale = true;
        else if (keyword == "image")
            readImage(entity);
        else
            return takeGameRecord(m_in, entity);
        return true;
    }

    Index readLayerName()
    {
        const QString name = m_in.name();
        const auto layer = m_scene.findLayer(name);
        if (!layer)
            m_in.fail(failure("There is no layer \"%1\".", shortened(name)));
        return layer.value_or(0);
    }

    void readImage(Entity& entity)
    {
        ReferenceImage image{m_place.resolved(m_in.name())};
        m_in.expect("opacity");
        image.opacity = m_in.numberWithin(0, 1);
        entity.image = std::make_shared<const ReferenceImage>(std::move(image));
        entity.outline = true;
    }

    Status add(Draft& draft, GeometryReader& geometry)
    {
        if (draft.instanceOf && geometry.tookAny())
            return failure("It is an instance, yet has a mesh of its own.");
        if (Status made = geometry.finish(draft.entity); !made)
            return made;
        m_shapeFaces +=
            draft.entity.shape || draft.entity.modifiers ? draft.entity.mesh.faceCount() : 0;
        if (m_shapeFaces > MaxShapeFaces)
            return failure("The shapes and arrays of a file have at most %1 faces in all.",
                           MaxShapeFaces);
        draft.entity.id = m_scene.add(draft.entity);
        m_drafts.push_back(draft);
        return {};
    }

    Status shareMesh(Entity& entity, const QString& name)
    {
        const Entity* source = m_scene.find(name);
        if (source == nullptr || m_drafts[indexOf(source->id)].instanceOf)
            return failure("It is an instance of \"%1\", but no entity of that name has a mesh of "
                           "its own.",
                           shortened(name));
        if (source->modifiers && source->modifiers->anyFixed())
            return failure("It is an instance of \"%1\", which has a fixed modifier and so can "
                           "have none.",
                           shortened(name));
        entity.mesh = source->mesh;
        entity.shape = source->shape;
        entity.modifiers = source->modifiers;
        entity.link = source->link == Stamp::None ? newStamp() : source->link;
        setField(m_scene, source->id, &Entity::link, entity.link);
        return {};
    }

    Status resolve(const Draft& draft)
    {
        Entity entity = m_scene.entity(draft.entity.id);
        if (draft.instanceOf)
            if (Status shared = shareMesh(entity, *draft.instanceOf); !shared)
                return shared;
        if (draft.parent) {
            const Entity* parent = m_scene.find(*draft.parent);
            if (parent == nullptr)
                return failure("Its parent \"%1\" is not in the file.", shortened(*draft.parent));
            entity.parent = parent->id;
        }
        if (Status live = resolveBoolean(draft, entity); !live)
            return live;
        entity.pivot = draft.pivot.value_or(entity.shape ? footOf(*entity.shape) : Vec3(0));
        Status placed = checkReach(entity);
        m_scene.replace(std::move(entity));
        return placed;
    }

    Status resolveBoolean(const Draft& draft, Entity& entity) const
    {
        if (!draft.operation)
            return draft.base || draft.stale ? failure("It lacks its line \"boolean\".") : Status();
        if (entity.shape)
            return failure("It cannot be both a shape and a boolean.");
        const Entity* base = draft.base ? m_scene.find(*draft.base) : nullptr;
        if (draft.base && base == nullptr)
            return failure("Its base \"%1\" is not in the file.", shortened(*draft.base));
        entity.boolean = std::make_shared<const BooleanRecipe>(BooleanRecipe{
            *draft.operation, base != nullptr ? base->id : EntityId::None, {}, draft.stale});
        return {};
    }

    Status checkReach(const Entity& entity)
    {
        const auto [bounds, isNew] = m_bounds.try_emplace(entity.mesh.stamp());
        if (isNew)
            bounds->second = boundsOf(entity.mesh);
        // With room to spare: a box round a turned mesh is larger than the mesh, and work that
        // strayed over the limit must still open.
        constexpr double Spare = 1000;
        const Box reach = bounds->second.transformed(entity.transform);
        if (!reach.empty() && !(withinLimits(reach.min / Spare) && withinLimits(reach.max / Spare)))
            return failure("It lies further than %1 m from the origin.", MaxCoordinate);
        return {};
    }

    Status checkNesting(const Draft& draft)
    {
        const Entity* above = &m_scene.entity(draft.entity.id);
        for (Index depth = 0; above != nullptr; above = m_scene.find(above->parent))
            if (++depth > Scene::MaxDepth)
                return failure("Its parents form a circle, or nest more than %1 deep.",
                               Scene::MaxDepth);
        return {};
    }

    RecordReader& m_in;
    Scene& m_scene;
    const NativePlace& m_place;
    Progress& m_progress;
    QHash<QString, Index> m_materials;
    /// By entity id.
    std::vector<Draft> m_drafts;
    std::unordered_map<Stamp, Box> m_bounds;
    std::size_t m_shapeFaces = 0;
};

Status readVersion(RecordReader& in, const QString& name)
{
    if (!in.next() || in.keyword() != "blockout")
        return failure("%1, line %2: This is not a Blockwright scene, which starts with "
                       "\"blockout\" and a version.",
                       name, std::max<std::size_t>(in.lineNumber(), 1));
    const Index version = in.count();
    if (version > NativeVersion)
        return failure("%1, line %2: The file is of version %3, from a newer Blockwright; this one "
                       "reads up to version %4. Update Blockwright to open it.",
                       name, in.lineNumber(), version, NativeVersion);
    if (version == 0)
        in.fail(failure("There is no version 0."));
    return {};
}

} // namespace

Result<Scene> sceneFromNative(const QByteArray& bytes, const NativePlace& place, Progress& progress)
{
    RecordReader in({bytes.constData(), static_cast<std::size_t>(bytes.size())}, place.name);
    if (const Status known = readVersion(in, place.name); !known)
        return known.error();
    Scene scene = readHead(in, place);
    EntitiesReader(in, scene, place, progress).read();
    if (progress.cancelled())
        return failure("Opening %1 was cancelled.", place.name);
    if (const auto& problem = in.problem())
        return *problem;
    LiveBooleans().restore(scene);
    return scene;
}

} // namespace bw
