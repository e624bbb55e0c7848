#include "core/document/EntityKeys.h"
#include "core/document/Hierarchy.h"
#include "core/document/ReferenceImage.h"
#include "core/document/Rows.h"
#include "core/io/native/AssembleBooleans.h"
#include "core/io/native/ConflictRecords.h"
#include "core/io/native/GeometryRecords.h"
#include "core/io/native/HeadRecords.h"
#include "core/io/native/PrefabRecords.h"
#include "core/io/native/RowRecords.h"
#include "core/mesh/Measures.h"
#include "core/ops/Modifiers.h"
#include "core/recipe/Evaluate.h"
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
    std::optional<QString> along;
    std::optional<Vec3> pivot;
    std::optional<Marker> marker;
    Keys keys;
    std::optional<ReferenceImage> image;
    BooleanDraft boolean;
    /// As its own lines give it, for its instances.
    std::optional<Recipe> geometry;
};

/// The geometry as the source that the other lines make of it.
Result<Recipe> recipeFrom(const Draft& draft, Recipe recipe)
{
    const BooleanDraft& boolean = draft.boolean;
    const auto* shape = recipe.as<ShapeRecipe>();
    if (!boolean.operation && (boolean.base || boolean.stale || !boolean.steps.empty()))
        return failure("It lacks its line \"boolean\".");
    if (boolean.operation && shape != nullptr)
        return failure("It cannot be both a shape and a boolean.");
    if (draft.marker ? boolean.operation || draft.image : boolean.operation && draft.image)
        return failure("It can be only one of a boolean, a marker and a picture.");
    if (recipe.mesh.empty() && !recipe.steps.empty() && !boolean.operation)
        return failure("It has a modifier, but no vertices to repeat.");

    if (boolean.operation)
        recipe.source = Boolean{*boolean.operation};
    else if (draft.marker)
        recipe.source =
            MarkerSource{*draft.marker, shape != nullptr ? std::optional(*shape) : std::nullopt};
    else if (draft.image)
        recipe.source = *draft.image;
    for (Step& step : recipe.steps)
        if (auto* modifier = step.as<Modifier>(); modifier != nullptr && modifier->fixed)
            modifier->step = stepInMesh(*modifier->fixed, draft.entity.transform);
    // Its parts come later, and until then the stored result stands.
    return trusted(std::move(recipe));
}

class EntitiesReader {
public:
    EntitiesReader(RecordReader& in, Scene& scene, const NativePlace& place, Progress& progress,
                   Index version)
        : m_in(in), m_scene(scene), m_place(place), m_progress(progress), m_version(version)
    {
        for (Index at = 0; at < scene.materials().size(); ++at)
            m_materials.insert(scene.materials()[at].name, at);
    }

    /// Starts on the first line after the head.
    void read()
    {
        while (m_in.keyword() == "entity")
            readEntity();
        readConflicts(m_in, m_scene);
        if (m_in.keyword().empty())
            m_in.fail(
                failure("The file stops before its last line, \"end\", so it was cut short."));
        else if (m_in.keyword() != "end")
            m_in.failOnKeyword();
        else if (m_in.next())
            m_in.fail(failure("There is more after the line \"end\"."));
        forEachDraft([this](const Draft& draft) { return resolve(draft); });
        forEachDraft([this](const Draft& draft) { return checkNesting(draft); });
        if (!m_in.problem())
            assembleBooleans();
    }

private:
    void forEachDraft(const std::function<Status(const Draft&)>& step)
    {
        for (std::size_t at = 0; at < m_drafts.size() && !m_in.problem(); ++at)
            report(m_drafts[at], step(m_drafts[at]));
    }

    void assembleBooleans()
    {
        BooleanAssembler assembler(m_scene, m_version);
        const auto isBoolean = [](const Draft& draft) {
            return draft.boolean.operation.has_value();
        };
        forEachDraft([&](const Draft& draft) {
            return isBoolean(draft) ? assembler.nameParts(draft.entity.id, draft.boolean)
                                    : Status();
        });
        // A part is assembled with its owner, and not at all below an instance.
        forEachDraft([&](const Draft& draft) {
            const bool whole = m_scene.entity(draft.entity.id).part == Stamp::None;
            return whole && !draft.instanceOf ? assembler.assemble(draft.entity.id) : Status();
        });
        forEachDraft([&](const Draft& draft) {
            return isBoolean(draft) && draft.instanceOf
                       ? assembler.share(draft.entity.id, m_scene.find(*draft.instanceOf)->id)
                       : Status();
        });
        if (!m_in.problem())
            assembler.finish();
    }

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
        m_in.beginSection();
        while (nextLine()) {
            if (geometry.takeLine())
                continue;
            if (!takeProperty(draft))
                break;
            constexpr std::array Repeatable{"property", "hollow", "opening", "operand",
                                            "space",    "swap",   "override"};
            if (std::ranges::count(Repeatable, m_in.keyword()) == 0)
                m_in.once();
        }
        // Anything else is a fault further on, which says more than what this entity then lacks.
        if (m_in.keyword() == "entity" || m_in.keyword() == "conflict" || m_in.keyword() == "end")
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
        else if (keyword == "along")
            draft.along = readRowRecord(m_in, entity);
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
        else if (keyword == "image")
            readImage(draft);
        else
            return draft.boolean.takeLine(m_in) || takeCopyRecord(m_in, entity) ||
                   takeGameRecord(m_in, entity, draft.marker, draft.keys);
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

    void readImage(Draft& draft)
    {
        ReferenceImage image{m_place.resolved(m_in.name())};
        m_in.expect("opacity");
        image.opacity = m_in.numberWithin(0, 1);
        draft.image = std::move(image);
        draft.entity.outline = true;
    }

    Status giveForm(const Draft& draft, const Recipe& geometry, Entity& entity)
    {
        const auto recipe = recipeFrom(draft, geometry);
        const auto form = recipe ? evaluate(*recipe) : recipe.error();
        if (!form)
            return form.error();
        entity.mesh = form->mesh;
        entity.recipe = form->recipe;
        m_shapeFaces += entity.shape() != nullptr || entity.repeats() ? entity.mesh.faceCount() : 0;
        if (m_shapeFaces > MaxShapeFaces)
            return failure("The shapes and arrays of a file have at most %1 faces in all.",
                           MaxShapeFaces);
        return {};
    }

    Status add(Draft& draft, GeometryReader& geometry)
    {
        if (draft.instanceOf && geometry.tookAny())
            return failure("It is an instance, yet has a mesh of its own.");
        if (!draft.entity.prefab.isEmpty() &&
            (geometry.tookAny() || draft.instanceOf || draft.boolean.operation || draft.marker))
            return failure("It is a copy of a prefab, which only a group can be.");
        if (draft.marker)
            draft.marker->properties = std::exchange(draft.keys.values, {});
        if (draft.keys != Keys())
            draft.entity.keys = std::make_shared<const Keys>(draft.keys);
        const auto own = geometry.finish();
        if (!own)
            return own.error();
        if (Status given = giveForm(draft, *own, draft.entity); !given)
            return given;
        draft.geometry = *own;
        draft.entity.id = m_scene.add(draft.entity);
        m_drafts.push_back(draft);
        return {};
    }

    Status shareForm(const Draft& draft, Entity& entity)
    {
        const Entity* source = m_scene.find(*draft.instanceOf);
        if (source == nullptr || m_drafts[indexOf(source->id)].instanceOf)
            return failure("It is an instance of \"%1\", but no entity of that name has a mesh of "
                           "its own.",
                           shortened(*draft.instanceOf));
        if ((source->boolean() != nullptr) != draft.boolean.operation.has_value())
            return failure("It is an instance of \"%1\", but only one of the two is a boolean.",
                           shortened(source->name));
        const Recipe& geometry = *m_drafts[indexOf(source->id)].geometry;
        const auto isFixed = [](const Step& step) {
            return step.as<Modifier>()->fixed.has_value();
        };
        entity.link = source->link == Stamp::None ? newStamp() : source->link;
        if (draft.marker || draft.image || source->marker() != nullptr ||
            source->image() != nullptr || std::ranges::any_of(geometry.steps, isFixed)) {
            if (Status given = giveForm(draft, geometry, entity); !given)
                return given;
        } else {
            entity.mesh = source->mesh;
            entity.recipe = source->recipe;
        }
        setField(m_scene, source->id, &Entity::link, entity.link);
        return {};
    }

    Status resolve(const Draft& draft)
    {
        Entity entity = m_scene.entity(draft.entity.id);
        if (draft.instanceOf)
            if (Status shared = shareForm(draft, entity); !shared)
                return shared;
        if (draft.parent) {
            const Entity* parent = m_scene.find(*draft.parent);
            if (parent == nullptr)
                return failure("Its parent \"%1\" is not in the file.", shortened(*draft.parent));
            entity.parent = parent->id;
        }
        // A merge can keep a copy whose path the other side has deleted.
        if (const Entity* shape = draft.along ? m_scene.find(*draft.along) : nullptr)
            entity.along = shape->id;
        else
            releaseFromPath(entity);
        entity.pivot = draft.pivot.value_or(entity.shape() ? footOf(*entity.shape()) : Vec3(0));
        // Directions did not turn then, so they hold as the marker stands.
        if (m_version == 1 && entity.marker() != nullptr)
            setKeys(entity, {entity.marker()->properties});
        Status placed = checkReach(entity);
        m_scene.replace(std::move(entity));
        return placed;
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
    Index m_version;
    QHash<QString, Index> m_materials;
    /// By entity id.
    std::vector<Draft> m_drafts;
    std::unordered_map<Stamp, Box> m_bounds;
    std::size_t m_shapeFaces = 0;
};

Result<Index> readVersion(RecordReader& in, const QString& name)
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
    return version;
}

} // namespace

Result<Scene> sceneFromNative(const QByteArray& bytes, const NativePlace& place, Progress& progress)
{
    RecordReader in({bytes.constData(), static_cast<std::size_t>(bytes.size())}, place.name);
    const auto version = readVersion(in, place.name);
    if (!version)
        return version.error();
    Scene scene = readHead(in, place);
    EntitiesReader(in, scene, place, progress, *version).read();
    if (progress.cancelled())
        return failure("Opening %1 was cancelled.", place.name);
    if (const auto& problem = in.problem())
        return *problem;
    return scene;
}

} // namespace bw
