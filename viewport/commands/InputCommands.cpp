#include "core/commands/registry/Json.h"
#include "viewport/commands/EditorCommands.h"
#include "viewport/navigation/Navigator.h"
#include "viewport/pointing/HitWords.h"
#include "viewport/routing/InputRouter.h"

namespace bw {
namespace {

using Type = InputEvent::Type;

constexpr double MostNotches = 1000;

Result<Ray> rayFrom(const QJsonObject& json)
{
    static const std::vector accepted{arg::point("origin"), arg::vector("direction")};
    const auto fields = Arguments::checked(accepted, json);
    if (!fields)
        return failure("\"ray\": %1", fields.error().message);
    const Vec3 direction = fields->point("direction");
    if (largestMagnitude(direction) < 1e-100)
        return failure("The ray's \"direction\" is zero. Give one such as [0, 0, -1].");
    return Ray{fields->point("origin"), glm::normalize(direction)};
}

QString typedByKey(const Chord& chord)
{
    if (chord.control != Control::Key || chord.code > 0xffff)
        return {};
    const QChar letter(chord.code);
    return chord.modifiers.testFlag(Qt::ShiftModifier) ? letter : letter.toLower();
}

/// The mouse and the keyboard of a script.
class ScriptedDevices {
public:
    ScriptedDevices(const ToolContext& context, InputRouter& router, const Navigator& navigator)
        : m_context(context), m_router(router), m_navigator(navigator)
    {}

    Reply point(Type type, const Arguments& given)
    {
        auto event = pointerEvent(type, given);
        if (!event)
            return event.error();
        if (type == Type::Move && !event->at && !event->ray && !given.has("by"))
            return failure("Give the pointer a place \"at\", or a \"ray\".");
        if (type == Type::Move) {
            event->amount = given.screenPoint("by");
        } else if (type == Type::Turn) {
            event->chord.control = Control::Wheel;
            event->amount.y = given.number("steps");
        } else {
            const Chord button = *Chord::parse("Mouse" + given.text("button"));
            event->chord = {button.control, button.code, event->chord.modifiers};
            event->clicks = given.integer("clicks");
        }
        return send({*event});
    }

    Reply type(const std::vector<Type>& types, const Arguments& given)
    {
        auto chord = Chord::parse(given.text("keys"));
        if (!chord)
            return chord.error();
        if (chord->control != Control::Key && chord->control != Control::None)
            return failure("%1 is no key. Use the pointer commands for it.", chord->toString());
        std::vector<InputEvent> events;
        events.reserve(types.size());
        for (const Type type : types)
            events.push_back(keyEvent(type, *chord));
        return send(events);
    }

private:
    Result<InputEvent> pointerEvent(Type type, const Arguments& given) const
    {
        if (given.has("at") && given.has("ray"))
            return failure("Give the pointer a place \"at\" or a \"ray\", not both.");
        InputEvent event{.type = type, .chord = {.modifiers = m_held}};
        for (const QString& modifier : given.texts("modifiers"))
            event.chord.modifiers |= Chord::parse(modifier)->modifiers;
        if (given.has("pressure"))
            event.pressure = given.number("pressure");
        if (given.has("at"))
            event.at = m_context.panes.origin(m_context.panes.active()) + given.screenPoint("at");
        if (given.has("ray")) {
            const auto ray = rayFrom(given.object("ray"));
            if (!ray)
                return ray.error();
            event.ray = *ray;
        }
        return event;
    }

    InputEvent keyEvent(Type type, Chord chord)
    {
        if (chord.control == Control::None) {
            m_held = type == Type::Press ? m_held | chord.modifiers : m_held & ~chord.modifiers;
            chord = Chord::ofKey(keyOfModifier(chord.modifiers));
        }
        chord.modifiers |= m_held;
        return {.type = type, .chord = chord, .text = typedByKey(chord)};
    }

    Reply send(const std::vector<InputEvent>& events)
    {
        QJsonObject reply;
        const Connection listening = m_context.shell.said.connect(
            [&reply](const Message& message) { reply.insert("message", message.text); });
        for (const InputEvent& event : events) {
            const bool forWidget = event.chord.control == Control::Key ||
                                   (event.at && event.pressure == 1 && !m_navigator.flying());
            if (!forWidget || !m_context.shell.host().deliver(event))
                m_router.handle(event);
        }
        reply.insert("hover", hitOrNull(m_context.document.scene(), m_context.pointing.hover()));
        return reply;
    }

    const ToolContext& m_context;
    InputRouter& m_router;
    const Navigator& m_navigator;
    /// What `key.down` holds.
    Qt::KeyboardModifiers m_held;
};

std::vector<Argument> pointerArguments(std::vector<Argument> more)
{
    more.insert(more.begin(),
                {arg::screenPoint("at").optional(), arg::object("ray").optional(),
                 arg::choice("modifiers", {"shift", "ctrl", "alt", "meta"}).list().optional(),
                 arg::number("pressure").within(0, 1).optional()});
    return more;
}

Reply lockPointer(const ToolContext& context, const Arguments& given)
{
    Pointing& pointing = context.pointing;
    pointing.setLocked(given.has("locked") ? given.flag("locked") : !pointing.locked());
    return QJsonObject{{"hover", hitOrNull(context.document.scene(), pointing.hover())}};
}

} // namespace

void addInputCommands(const ToolContext& context, InputRouter& router, const Navigator& navigator)
{
    CommandRegistry& registry = context.commands;
    const auto devices = std::make_shared<ScriptedDevices>(context, router, navigator);
    const auto addPointer = [&](const char* name, const char* title, Type type,
                                std::vector<Argument> more) {
        registry.addQuery({name, text(title), pointerArguments(std::move(more)),
                           [=](const Arguments& given) { return devices->point(type, given); }});
    };
    const auto addKey = [&](const char* name, const char* title, const std::vector<Type>& types) {
        registry.addQuery({name, text(title), {arg::text("keys")}, [=](const Arguments& given) {
                               return devices->type(types, given);
                           }});
    };

    const Argument button =
        arg::choice("button", {"left", "middle", "right", "back", "forward"}).byDefault("left");
    const Argument clicks = arg::integer("clicks").within(1, 3).byDefault(1);
    addPointer("pointer.move", QT_TR_NOOP("Move the Pointer"), Type::Move,
               {button, clicks, arg::screenPoint("by").optional()});
    addPointer("pointer.press", QT_TR_NOOP("Press a Button"), Type::Press, {button, clicks});
    addPointer("pointer.release", QT_TR_NOOP("Release a Button"), Type::Release, {button, clicks});
    addPointer("pointer.wheel", QT_TR_NOOP("Turn the Wheel"), Type::Turn,
               {arg::number("steps").within(-MostNotches, MostNotches)});
    addKey("key.press", QT_TR_NOOP("Press a Key"), {Type::Press, Type::Release});
    addKey("key.down", QT_TR_NOOP("Hold a Key"), {Type::Press});
    addKey("key.up", QT_TR_NOOP("Release a Key"), {Type::Release});
    registry.addQuery(
        {.name = "pointer.lock",
         .title = text("Point with the Reticle"),
         .arguments = {arg::flag("locked").optional()},
         .run = with(lockPointer, context),
         .checked = [&context](const QJsonObject&) { return context.pointing.locked(); }});
}

} // namespace bw
