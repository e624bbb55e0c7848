#include "core/commands/registry/CommandRegistry.h"

#include "core/commands/registry/Json.h"
#include "core/commands/registry/Spelling.h"
#include "core/document/Document.h"

#include <QJsonArray>
#include <QVariant>

#include <new>

namespace bw {
namespace {

Reply runWithinMemory(const Command& command, const Arguments& arguments)
{
    try {
        return command.run(arguments);
    } catch (const std::bad_alloc&) {
        return failure("%1 ran out of memory. Try it on less at a time.", command.name);
    }
}

Reply perform(const Command& command, const Arguments& arguments, Document& document)
{
    // Drops the warnings of edits that were made outside any command.
    (void)document.takeOutcome();
    Reply reply = runWithinMemory(command, arguments);
    const Result<QStringList> outcome = document.takeOutcome();
    if (!outcome)
        return outcome.error();
    if (reply && !outcome->isEmpty())
        reply->insert("warnings",
                      QJsonArray::fromStringList(
                          reply->value("warnings").toVariant().toStringList() + *outcome));
    return reply;
}

} // namespace

void CommandRegistry::add(Command command)
{
    if (m_byName.contains(command.name))
        qFatal("Two commands are named %s", qPrintable(command.name));
    const Command& kept = m_commands.emplace_back(std::move(command));
    m_byName.insert(kept.name, &kept);
}

void CommandRegistry::add(Command command, const Traits& traits)
{
    command.traits = traits;
    add(std::move(command));
}

void CommandRegistry::addQuery(Command command)
{
    command.traits.recorded = false;
    add(std::move(command));
}

void CommandRegistry::setDefault(const QString& argument, const QJsonValue& value)
{
    for (Command& command : m_commands)
        for (Argument& accepted : command.arguments)
            if (accepted.name == argument)
                accepted.fallback = value;
}

const Command* CommandRegistry::find(const QString& name) const
{
    return m_byName.value(name);
}

Result<Arguments> CommandRegistry::check(const QString& name, const QJsonObject& arguments) const
{
    const Command* command = find(name);
    if (command == nullptr)
        return unknown(name);
    auto checked = Arguments::checked(command->arguments, arguments);
    if (!checked)
        return failure("%1: %2", name, checked.error().message);
    return checked;
}

Reply CommandRegistry::run(const QString& name, const QJsonObject& arguments)
{
    const auto checked = check(name, arguments);
    if (!checked)
        return checked.error();
    const Command& command = *find(name);
    if (!command.traits.recorded)
        return perform(command, *checked, m_document);

    Reply reply = done();
    m_document.runAs({name, checked->json()}, [&] {
        reply = perform(command, *checked, m_document);
        return static_cast<bool>(reply);
    });
    return reply;
}

Error CommandRegistry::unknown(const QString& name) const
{
    QStringList names;
    for (const Command& command : m_commands)
        names.append(command.name);
    if (const auto nearest = nearestName(name, names))
        return failure("There is no command %1. Did you mean \"%2\"?", excerpt(name), *nearest);
    return failure("There is no command %1. commands.list names them all.", excerpt(name));
}

} // namespace bw
