#include "viewport/editor/Editor.h"

#include "core/commands/DocumentCommands.h"
#include "core/io/recovery/Recovery.h"
#include "picking/cpu/SceneSource.h"
#include "viewport/commands/EditorCommands.h"
#include "viewport/commands/PlanExport.h"
#include "viewport/editor/AllTools.h"
#include "viewport/editor/Presentation.h"
#include "viewport/navigation/Navigator.h"
#include "viewport/navigation/ViewCube.h"
#include "viewport/routing/InputRouter.h"
#include "viewport/shell/BooleanWatch.h"
#include "viewport/walk/Playtest.h"

namespace bw {

struct Editor::Parts {
    explicit Parts(Shell& owner) : shell(owner) {}

    Shell& shell;
    Recovery recovery{shell.document()};
    UserKeymap keys;
    InputState state{keys};
    DisplayOptions display;
    Panes panes;
    PickHub hub;
    SceneSource scene{shell.document()};
    WorkPlane workPlane;
    ViewportControls controls{hub};
    Pointing pointing{shell, panes, hub};
    Navigator navigator{shell, panes, pointing, state};
    Snapping snapping{shell.document(), pointing, workPlane, state};
    ToolContext context{shell,    shell.document(), shell.commands(), state,    panes,
                        pointing, workPlane,        snapping,         controls, tools};
    Tools tools{context};
    InputRouter input{context, state, navigator};
    /// Made after the tools, so that its signs lie over their controls.
    LevelRules newSceneRules;
    std::optional<Playtest> playtest;
    BooleanWatch booleanWatch{shell};
    std::vector<Connection> connections;
};

Editor::Editor() : m_parts(std::make_unique<Parts>(*this))
{
    Parts& parts = *m_parts;
    const auto sayProblem = [this](const QString& problem) { said.notify({problem, true}); };
    const auto drawFaults = [&parts](Overlay& overlay, const View&) {
        parts.booleanWatch.draw(overlay);
    };
    parts.connections = {hub().add(parts.scene),
                         hub().add(workPlane()),
                         controls().drawingMarks.connect(drawFaults),
                         document().changed.connect([this] { refresh(); }),
                         snapping().ripened.connect([this] {
                             tools().move();
                             changed.notify();
                         }),
                         recovery().troubled.connect(sayProblem),
                         panes().changed.connect([this] { refresh(); }),
                         keys().changed.connect([this] { refresh(); })};
    const auto runLong = [this](const QString& title, const std::function<void()>& job) {
        Progress progress;
        progress.markOpaque();
        host().runLong(title, progress, job);
    };
    addDocumentCommands(commands(), document(), runLong);
    addAllTools(parts.context);
    controls().addSwitched("cube", std::make_shared<ViewCube>(*this));
    addCommands();
    parts.playtest.emplace(parts.context, parts.scene, parts.newSceneRules);
    addPlanExport(parts.context, playtest().marks);
    input().add(playtest().walk);
    tools().choose(tools().all().front().name);
}

Editor::~Editor() = default;

void Editor::addCommands()
{
    const ToolContext& context = m_parts->context;
    addOpenCommands(context, input(), recovery(), m_parts->newSceneRules);
    addStateCommands(context, [this] { return statusOf(*this).subject; });
    addToolCommands(commands(), tools());
    addViewCommands(context, input());
    addBookmarkCommands(context);
    addSwitchCommands(context, display());
    addPickCommands(context);
    addTakeCommands(context);
    addSnapCommands(context);
    addWorkPlaneCommands(context);
    addRepeatCommands(context);
    addInputCommands(context, input(), navigator());
    addKeymapCommands(commands(), keys());
}

Recovery& Editor::recovery() const
{
    return m_parts->recovery;
}

PickHub& Editor::hub() const
{
    return m_parts->hub;
}

Panes& Editor::panes() const
{
    return m_parts->panes;
}

Pointing& Editor::pointing() const
{
    return m_parts->pointing;
}

Navigator& Editor::navigator() const
{
    return m_parts->navigator;
}

Snapping& Editor::snapping() const
{
    return m_parts->snapping;
}

Tools& Editor::tools() const
{
    return m_parts->tools;
}

ViewportControls& Editor::controls() const
{
    return m_parts->controls;
}

WorkPlane& Editor::workPlane() const
{
    return m_parts->workPlane;
}

Playtest& Editor::playtest() const
{
    return *m_parts->playtest;
}

UserKeymap& Editor::keys() const
{
    return m_parts->keys;
}

InputRouter& Editor::input() const
{
    return m_parts->input;
}

DisplayOptions& Editor::display() const
{
    return m_parts->display;
}

void Editor::setHost(Host* host)
{
    useHost(host);
    m_parts->booleanWatch.setWindowed(host != nullptr);
}

} // namespace bw
