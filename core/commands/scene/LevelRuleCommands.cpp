#include "core/commands/scene/LevelRuleCommands.h"

#include "core/commands/registry/CommandRegistry.h"
#include "core/commands/targets/Targets.h"
#include "core/document/Document.h"
#include "core/document/Marker.h"
#include "core/document/SceneSettings.h"

#include <algorithm>

namespace bw {
namespace {

void commitLevelSettings(Document& document, const QString& label, SceneSettings settings)
{
    Scene scene = document.scene();
    if (settings == scene.settings())
        return;
    scene.setSettings(std::move(settings));
    document.commit(label, std::move(scene), document.selection());
}

QStringList namesOfRules(std::span<const LevelRule> among, const LevelRules& rules = AllLevelRules)
{
    QStringList names;
    for (const LevelRule& rule : among)
        if (rules.*rule.on)
            names << rule.name;
    return names;
}

Reply setRules(Document& document, const Arguments& given)
{
    SceneSettings settings = document.scene().settings();
    QJsonObject reply;
    const auto take = [&](const char* list, std::span<const LevelRule> among) {
        for (const LevelRule& rule : among) {
            bool& on = settings.rules.*rule.on;
            on = (given.has(list) ? given.texts(list).contains(rule.name) : on) !=
                 (given.text("toggle") == rule.name);
        }
        reply[list] = QJsonArray::fromStringList(namesOfRules(among, settings.rules));
    };
    take("moves", MoveRules);
    take("checks", CheckRules);
    commitLevelSettings(document, text("Level Rules"), std::move(settings));
    return reply;
}

Status takeRouteEnd(TimedRoute::End& end, const Scene& scene, const Arguments& given,
                    const QString& place, const QString& marker)
{
    if (given.has(place) && given.has(marker))
        return failure("Give \"%1\" or \"%2\", and not both.", place, marker);
    if (given.has(place))
        end = {given.point(place)};
    if (!given.has(marker))
        return {};
    const Entity* entity = scene.find(given.text(marker));
    if (entity == nullptr || entity->marker() == nullptr)
        return failure("There is no marker \"%1\". Name one, or give the point \"%2\".",
                       given.text(marker), place);
    end = {markerPosition(*entity), entity->name};
    return {};
}

/// `number` is the route's place in the list, or its length for a new one.
Reply changeRoute(Document& document, std::size_t number, const Arguments& given)
{
    SceneSettings settings = document.scene().settings();
    std::vector<TimedRoute>& routes = settings.routes;
    const bool isNew = number == routes.size();
    routes.resize(glm::max(routes.size(), number + 1));
    TimedRoute& route = routes[number];
    const auto uses = [&](const QString& name) {
        return std::ranges::count(routes, name, &TimedRoute::name);
    };
    for (int count = 1; isNew && (count == 1 || uses(route.name) > 1); ++count)
        route.name = text("route %1", count);
    route.name = given.has("name") ? given.text("name") : route.name;
    route.least = given.json()["least"].toDouble(route.least);
    route.most = given.json()["most"].toDouble(route.most);
    for (const Status& sound :
         {checkName(route.name), takeRouteEnd(route.from, document.scene(), given, "from", "start"),
          takeRouteEnd(route.to, document.scene(), given, "to", "end")})
        if (!sound)
            return sound.error();
    if (uses(route.name) > 1)
        return failure("There is a route \"%1\" already. Choose another name.", route.name);
    if (route.most > 0 && route.most < route.least)
        return failure("A route cannot take at least %1 s and at most %2 s. Widen the range.",
                       route.least, route.most);
    QJsonObject reply{{"name", route.name}};
    commitLevelSettings(document, isNew ? text("Add Route") : text("Change Route"),
                        std::move(settings));
    return reply;
}

Reply addRoute(Document& document, const Arguments& given)
{
    const std::size_t count = document.scene().settings().routes.size();
    if (count == TimedRoute::Most)
        return failure("A scene holds at most %1 routes. Remove one first.", count);
    if ((!given.has("from") && !given.has("start")) || (!given.has("to") && !given.has("end")))
        return failure("A route has two ends. Give the points \"from\" and \"to\", or the markers "
                       "\"start\" and \"end\".");
    return changeRoute(document, count, given);
}

Result<std::size_t> routeNumber(const Document& document, const Arguments& given)
{
    const std::vector<TimedRoute>& routes = document.scene().settings().routes;
    const auto found = std::ranges::find(routes, given.text("route"), &TimedRoute::name);
    if (found == routes.end())
        return failure("There is no route \"%1\". route.list names them.", given.text("route"));
    return static_cast<std::size_t>(found - routes.begin());
}

Reply setRoute(Document& document, const Arguments& given)
{
    const auto number = routeNumber(document, given);
    return number ? changeRoute(document, *number, given) : number.error();
}

Reply removeRoute(Document& document, const Arguments& given)
{
    const auto number = routeNumber(document, given);
    if (!number)
        return number.error();
    SceneSettings settings = document.scene().settings();
    settings.routes.erase(settings.routes.begin() + static_cast<std::ptrdiff_t>(*number));
    commitLevelSettings(document, text("Remove Route"), std::move(settings));
    return done();
}

} // namespace

void addLevelRuleCommands(CommandRegistry& registry, Document& document)
{
    const Traits setting{.adjustable = false, .repeatable = false};
    const auto on = [&document](auto run) { return std::bind_front(run, std::ref(document)); };
    registry.add(
        {.name = "level.rules",
         .title = text("Set the Level's Rules"),
         .arguments =
             {arg::choice("moves", namesOfRules(MoveRules)).list().optional(),
              arg::choice("checks", namesOfRules(CheckRules)).list().optional(),
              arg::choice("toggle", namesOfRules(MoveRules) + namesOfRules(CheckRules)).optional()},
         .run = on(setRules),
         .checked =
             [&document](const QJsonObject& given) {
                 const LevelRules& rules = document.scene().settings().rules;
                 return (namesOfRules(MoveRules, rules) + namesOfRules(CheckRules, rules))
                     .contains(given["toggle"].toString());
             },
         .traits = setting});
    std::vector<Argument> fields{arg::text("name").optional(),
                                 arg::point("from").optional(),
                                 arg::point("to").optional(),
                                 arg::text("start").optional(),
                                 arg::text("end").optional(),
                                 arg::number("least").within(0, TimedRoute::MostSeconds).optional(),
                                 arg::number("most").within(0, TimedRoute::MostSeconds).optional()};
    registry.add({.name = "route.add",
                  .title = text("Add a Timed Route"),
                  .arguments = fields,
                  .run = on(addRoute),
                  .traits = setting});
    fields.insert(fields.begin(), arg::text("route"));
    registry.add({.name = "route.set",
                  .title = text("Change a Timed Route"),
                  .arguments = fields,
                  .run = on(setRoute),
                  .traits = setting});
    registry.add({.name = "route.remove",
                  .title = text("Remove a Timed Route"),
                  .arguments = {arg::text("route")},
                  .run = on(removeRoute),
                  .traits = setting});
}

} // namespace bw
