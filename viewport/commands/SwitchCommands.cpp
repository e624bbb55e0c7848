#include "core/document/SceneIndex.h"
#include "viewport/commands/EditorCommands.h"
#include "viewport/overlay/Frame.h"
#include "viewport/panes/CameraMoves.h"

namespace bw {
namespace {

constexpr double LargestTolerance = 1000;
/// Plans are cut this far above the floor, in metres: through doors and windows.
constexpr double PlanCutHeight = 1.5;

/// Something that is on or off.
struct Switch {
    std::function<bool()> get;
    std::function<void(bool)> set;
};

using Switches = QMap<QString, Switch>;

/// Where a new section starts: through the lowest storey, or the middle of a lower model.
double firstSection(const ToolContext& context)
{
    const Box& bounds = context.document.index().bounds();
    if (bounds.empty())
        return PlanCutHeight;
    const double floor = glm::clamp(0.0, bounds.min.y, bounds.max.y);
    return floor + PlanCutHeight < bounds.max.y ? floor + PlanCutHeight : bounds.centre().y;
}

void changeView(Panes& panes, std::size_t pane, const std::function<void(View&)>& change)
{
    View view = panes.view(pane);
    change(view);
    panes.setView(pane, view);
}

template <class Value>
Switch pickOption(Pointing& pointing, Value PickOptions::*field, Value on, Value off)
{
    return {[&pointing, field, on] { return pointing.options().*field == on; },
            [&pointing, field, on, off](bool wanted) {
                PickOptions options = pointing.options();
                options.*field = wanted ? on : off;
                pointing.setOptions(options);
            }};
}

Switches pickSwitches(Panes& panes, Pointing& pointing)
{
    const auto setXray = [&panes](bool on) {
        changeView(panes, panes.active(), [on](View& view) { view.xray = on; });
    };
    const auto setCull = [&panes](bool on) {
        for (std::size_t pane = 0; pane < Panes::Most; ++pane)
            changeView(panes, pane, [on](View& view) { view.cull = on; });
    };
    return {{"xray", {[&panes] { return panes.activeView().xray; }, setXray}},
            {"cull", {[&panes] { return panes.activeView().cull; }, setCull}},
            {"selected_only", pickOption(pointing, &PickOptions::selectedOnly, true, false)},
            {"groups", pickOption(pointing, &PickOptions::groups, true, false)},
            {"small_first", pickOption(pointing, &PickOptions::smallFirst, true, false)},
            {"coincident", pickOption(pointing, &PickOptions::coincident, true, false)}};
}

Switches displaySwitches(DisplayOptions& display, const ViewportControls& controls)
{
    const auto flag = [](bool& value) {
        return Switch{[&value] { return value; }, [&value](bool on) { value = on; }};
    };
    Switches all{{"grid", flag(display.grid)},           {"edges", flag(display.edges)},
                 {"checker", flag(display.checker)},     {"clay", flag(display.clay)},
                 {"wireframe", flag(display.wireframe)}, {"ids", flag(display.ids)},
                 {"shadows", flag(display.shadows)},     {"sun", flag(display.sun)},
                 {"height_tint", flag(display.heights)}, {"floor_grid", flag(display.floorGrid)},
                 {"slopes", flag(display.slopes)},       {"contours", flag(display.contours)}};
    for (const auto& [name, control] : controls.switched())
        all.insert(name, {std::bind_front(&ViewportControl::shown, control),
                          std::bind_front(&ViewportControl::setShown, control)});
    return all;
}

/// Those that only `view.toggle` has.
Switches toggleOnlySwitches(const ToolContext& context)
{
    Panes& panes = context.panes;
    const auto setProjection = [&panes](bool on) {
        panes.setCamera(panes.active(), withProjection(panes.activeView().camera, on));
    };
    const auto setCut = [&context](bool on) {
        changeView(context.panes, context.panes.active(),
                   [&](View& view) { view.section = on ? firstSection(context) : Infinity; });
    };
    return {{"touch", pickOption(context.pointing, &PickOptions::region, RegionRule::Touch,
                                 RegionRule::Enclose)},
            {"orthographic",
             {[&panes] { return panes.activeView().camera.orthographic; }, setProjection}},
            {"section", {[&panes] { return panes.activeView().section != Infinity; }, setCut}}};
}

Reply setSwitches(const Shell& shell, const Switches& switches, const Arguments& given)
{
    for (auto entry = switches.begin(); entry != switches.end(); ++entry)
        if (given.has(entry.key()))
            entry->set(given.flag(entry.key()));
    shell.refresh();
    return done();
}

Reply setPickOptions(const ToolContext& context, const Switches& switches, const Arguments& given)
{
    PickOptions options = context.pointing.options();
    if (given.has("tolerance"))
        options.tolerance = given.number("tolerance");
    if (given.has("region"))
        options.region = given.text("region") == "touch" ? RegionRule::Touch : RegionRule::Enclose;
    context.pointing.setOptions(options);
    return setSwitches(context.shell, switches, given);
}

Reply toggleSwitch(const Shell& shell, const Switches& switches, const Arguments& given)
{
    const Switch chosen = switches.value(given.text("what"));
    const bool on = !chosen.get();
    chosen.set(on);
    shell.refresh();
    return QJsonObject{{"on", on}};
}

Reply setSection(const ToolContext& context, const Arguments& given)
{
    if (given.has("height") && given.has("by"))
        return failure("Give the section's \"height\" or how far to move it \"by\", not both.");
    View view = context.panes.activeView();
    if (!given.has("by"))
        view.section = given.has("height") ? given.number("height") : Infinity;
    else if (view.section == Infinity)
        view.section = firstSection(context);
    else
        view.section += given.number("by");
    context.panes.setView(context.panes.active(), view);
    return done();
}

std::vector<Argument> flagsFor(const Switches& switches, std::vector<Argument> others = {})
{
    for (const QString& name : switches.keys())
        others.push_back(arg::flag(name).optional());
    return others;
}

} // namespace

void addSwitchCommands(const ToolContext& context, DisplayOptions& display)
{
    const Switches picking = pickSwitches(context.panes, context.pointing);
    const Switches shown = displaySwitches(display, context.controls);
    Switches all = toggleOnlySwitches(context);
    all.insert(picking);
    all.insert(shown);
    CommandRegistry& registry = context.commands;
    registry.add({.name = "pick.options",
                  .title = text("Set Pick Options"),
                  .arguments = flagsFor(
                      picking, {arg::number("tolerance").within(0, LargestTolerance).optional(),
                                arg::choice("region", {"enclose", "touch"}).optional()}),
                  .run = std::bind_front(setPickOptions, std::cref(context), picking),
                  .traits = SettingTraits});
    registry.add({.name = "view.show",
                  .title = text("Set What Is Shown"),
                  .arguments = flagsFor(shown),
                  .run = std::bind_front(setSwitches, std::cref(context.shell), shown),
                  .traits = ViewTraits});
    registry.add({.name = "view.toggle",
                  .title = text("Toggle"),
                  .arguments = {arg::choice("what", all.keys())},
                  .run = std::bind_front(toggleSwitch, std::cref(context.shell), all),
                  .checked =
                      [all](const QJsonObject& asked) {
                          const auto found = all.find(asked["what"].toString());
                          return found != all.end() && found->get();
                      },
                  .traits = ViewTraits});
    registry.add({.name = "view.section",
                  .title = text("Set Section Height"),
                  .arguments = {arg::length("height").optional(), arg::length("by").optional()},
                  .run = with(setSection, context),
                  .traits = ViewTraits});
}

} // namespace bw
