#include "viewport/commands/Workspace.h"

#include "core/commands/registry/Json.h"
#include "viewport/commands/EditorCommands.h"
#include "viewport/panes/CameraMoves.h"

namespace bw {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 5> RestoringCommands{
    {{"camera", "view.set"},
     {"snap", "snap.set"},
     {"plane", "snap.plane"},
     {"rulers", "ruler.set"},
     {"layer", "layer.activate"}}};

QJsonObject planeToJson(const WorkPlane& plane)
{
    QJsonObject json{{"origin", toJson(plane.origin())}, {"normal", toJson(plane.normal())}};
    if (plane.grid() != GridFrame())
        json.insert("along", toJson(plane.grid().axes[0]));
    return json;
}

} // namespace

Workspace::Workspace(const ToolContext& context)
    : m_context(context), m_usual(states()), m_opened(m_usual),
      m_connections{context.document.saving.connect([this](QJsonObject& stored) { store(stored); }),
                    context.document.replaced.connect([this] { m_opened = m_usual; })}
{}

QJsonObject Workspace::states() const
{
    const Document& document = m_context.document;
    const QString& layer = document.scene().layers()[document.activeLayer()].name;
    return {{"layer", QJsonObject{{"layer", layer}}},
            {"camera", cameraToJson(m_context.panes.view(0).camera)},
            {"snap", snapSettingsToJson(m_context.snapping.settings())},
            {"plane", planeToJson(m_context.workPlane)},
            {"rulers", *m_context.commands.run("ruler.list")}};
}

void Workspace::store(QJsonObject& stored) const
{
    const QJsonObject now = states();
    for (const QString& name : now.keys())
        if (now[name] != m_opened[name])
            stored.insert(name, now[name]);
}

QStringList Workspace::restore()
{
    const QJsonObject stored = m_context.document.scene().settings().workspace;
    const std::size_t active = m_context.panes.active();
    m_context.panes.setActive(0);
    QStringList warnings;
    for (const auto& [name, command] : RestoringCommands) {
        QJsonObject arguments = stored[name].toObject();
        // The window is not the file's to change.
        arguments.remove("size");
        arguments.remove("scale");
        if (const Reply reply =
                stored.contains(name) ? m_context.commands.run(command, arguments) : done();
            !reply)
            warnings << text("The file's \"%1\" is left out: %2", QString(name),
                             reply.error().message);
    }
    m_context.panes.setActive(active);
    m_opened = states();
    return warnings;
}

} // namespace bw
