#include "viewport/tools/paint/PaintTool.h"

#include "core/document/Greybox.h"
#include "core/mesh/Ties.h"
#include "viewport/tools/EditGesture.h"

#include <set>

namespace bw {
namespace {

constexpr const char* PaintOptions = "paint";

std::optional<Hit> faceUnderPointer(const ToolContext& context)
{
    auto hit = context.pointing.surface(PickEvent::Place);
    if (!hit || !hit->inScene() || hit->face == NoIndex)
        return std::nullopt;
    hit->kind = ElementKind::Face;
    hit->id = hit->face;
    return hit;
}

class PaintStroke : public EditGesture {
public:
    PaintStroke(const ToolContext& owner, bool wholeEntities)
        : EditGesture(owner, Ends::OnRelease), m_wholeEntities(wholeEntities)
    {
        if (const auto first = dab())
            show(*first);
    }

    bool type(const QString& /*text*/) override { return false; }
    Hints hints() const override { return {{action::Cancel, text("cancel")}}; }

private:
    std::optional<Edit> edit(const Pointer& /*pointer*/) override { return dab(); }

    std::optional<Edit> dab()
    {
        const auto hit = faceUnderPointer(context());
        if (!hit)
            return std::nullopt;
        const Scene& scene = context().document.scene();
        const Entity& entity = scene.entity(hit->entity);
        // Painting splits the merged faces of a live boolean, which changes their ids.
        const Stamp topology = entity.mesh.topologyStamp();
        const bool sameIds =
            m_topologies.try_emplace(entity.id, topology).first->second == topology;
        if (scene.locked(entity) || !sameIds || m_faces[entity.name].contains(hit->face))
            return std::nullopt;
        Ties(entity.mesh).forEachPiece(hit->face, [&](FaceId piece) {
            m_faces[entity.name].insert(piece);
        });
        QJsonObject faces;
        for (const auto& [name, ids] : m_faces) {
            QJsonArray list;
            for (auto id = ids.begin(); id != ids.end() && !m_wholeEntities; ++id)
                list.append(qint64{*id});
            faces[name] = list;
        }
        const QString material = paintMaterial(context().tools);
        return Edit{"material.assign", {{"material", material}, {"faces", faces}}, material};
    }

    bool m_wholeEntities;
    std::map<QString, std::set<FaceId>> m_faces;
    std::map<EntityId, Stamp> m_topologies;
};

class PaintTool : public Tool {
public:
    explicit PaintTool(const ToolContext& context) : m_context(context) {}

    void act(const Action& action) override
    {
        if (action.begins(action::Use) && picksUp())
            pickUp();
        else if (action.begins(action::Use))
            m_context.tools.begin(std::make_unique<PaintStroke>(m_context, wholeEntities()));
    }

    std::optional<Hit> lit(const std::optional<Hit>& /*hover*/) const override
    {
        auto hit = faceUnderPointer(m_context);
        if (hit && wholeEntities() && !picksUp())
            return Hit{.source = hit->source, .entity = hit->entity};
        return hit;
    }

    bool tintsFaces() const override { return false; }

    Hints hints() const override
    {
        return {{action::Use, picksUp() ? text("pick up the material") : text("paint")},
                {action::Add, text("whole entity")},
                {action::Remove, text("eyedropper")}};
    }

    std::vector<Argument> options() const override
    {
        QStringList names = materialChoices(m_context.document.scene());
        if (const QString current = paintMaterial(m_context.tools); !names.contains(current))
            names.append(current);
        return {arg::choice("material", names).byDefault("grid_orange"),
                arg::flag("eyedropper").byDefault(false)};
    }

    QString optionsName() const override { return PaintOptions; }

private:
    bool wholeEntities() const { return m_context.input.holds(action::Add); }

    bool picksUp() const
    {
        return m_context.input.holds(action::Remove) ||
               m_context.tools.givenOptions().value("eyedropper").toBool();
    }

    void pickUp() const
    {
        const auto hit = faceUnderPointer(m_context);
        if (!hit)
            return;
        const Scene& scene = m_context.document.scene();
        const QString name =
            scene.materials()[scene.entity(hit->entity).mesh.material(hit->face)].name;
        std::ignore = m_context.shell.run(
            "tool.options", {{"values", QJsonObject{{"material", name}, {"eyedropper", false}}}});
        m_context.shell.said.notify({text("Painting with %1", name)});
    }

    const ToolContext& m_context;
};

} // namespace

void addPaintTool(const ToolContext& context)
{
    context.tools.add<PaintTool>("paint", text("Paint"));
}

QString paintMaterial(const Tools& tools)
{
    return tools.sharedOptions(PaintOptions).value("material").toString("grid_orange");
}

QStringList materialChoices(const Scene& scene)
{
    QStringList names;
    for (const Material& material : greyboxPalette())
        names.append(material.name);
    for (const Material& material : scene.materials())
        names.append(material.name);
    names.removeDuplicates();
    return names;
}

} // namespace bw
