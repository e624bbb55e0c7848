#include "core/commands/registry/Argument.h"

#include "core/commands/registry/Json.h"

#include <QJsonArray>

#include <algorithm>
#include <array>

namespace bw {
namespace {

bool inRange(const Argument& argument, const QJsonValue& value)
{
    return value.isDouble() && value.toDouble() >= argument.min && value.toDouble() <= argument.max;
}

bool isTuple(const Argument& argument, const QJsonValue& value, int size)
{
    const QJsonArray parts = value.toArray();
    return parts.size() == size &&
           std::all_of(parts.begin(), parts.end(),
                       [&](const QJsonValue& part) { return inRange(argument, part); });
}

bool isText(const QJsonValue& value)
{
    return value.isString() && value.toString().size() <= arg::MaxTextLength;
}

bool fits(const Argument& argument, const QJsonValue& value)
{
    switch (argument.type) {
    case ArgumentType::Bool:
        return value.isBool();
    case ArgumentType::Integer:
        return inRange(argument, value) && value.toDouble() == std::floor(value.toDouble());
    case ArgumentType::Number:
        return inRange(argument, value);
    case ArgumentType::Text:
        return isText(value);
    case ArgumentType::Path:
        return isText(value) && !value.toString().isEmpty() && !value.toString().contains(QChar(0));
    case ArgumentType::Choice:
        return value.isString() && argument.choices.contains(value.toString());
    case ArgumentType::Point:
        return isTuple(argument, value, 3);
    case ArgumentType::ScreenPoint:
    case ArgumentType::Pair:
        return isTuple(argument, value, 2);
    case ArgumentType::Object:
        break;
    }
    return value.isObject();
}

QString expectation(const Argument& argument)
{
    switch (argument.type) {
    case ArgumentType::Bool:
        return text("true or false");
    case ArgumentType::Integer:
        return text("a whole number from %1 to %2", argument.min, argument.max);
    case ArgumentType::Number:
        return argument.min > 0
                   ? text("a positive number, from %1 to %2", argument.min, argument.max)
                   : text("a number from %1 to %2", argument.min, argument.max);
    case ArgumentType::Text:
        return text("text of at most %1 characters", arg::MaxTextLength);
    case ArgumentType::Path:
        return text("the path of a file");
    case ArgumentType::Choice:
        return text("one of %1", argument.choices.join(", "));
    case ArgumentType::Point:
        return text("[x, y, z], with numbers from %1 to %2", argument.min, argument.max);
    case ArgumentType::ScreenPoint:
    case ArgumentType::Pair:
        return text("[x, y], with numbers from %1 to %2", argument.min, argument.max);
    case ArgumentType::Object:
        break;
    }
    return text("an object in { }");
}

} // namespace

Argument Argument::optional() const
{
    Argument result = *this;
    result.required = false;
    return result;
}

Argument Argument::byDefault(const QJsonValue& value) const
{
    Argument result = optional();
    result.fallback = value;
    return result;
}

Argument Argument::within(double least, double most) const
{
    Argument result = *this;
    result.min = least;
    result.max = most;
    return result;
}

Argument Argument::list() const
{
    Argument result = *this;
    result.isList = true;
    return result;
}

Status Argument::check(const QJsonValue& value) const
{
    if (!isList) {
        if (fits(*this, value))
            return {};
        return failure("\"%1\" must be %2, but is %3.", name, expectation(*this), excerpt(value));
    }
    if (!value.isArray())
        return failure("\"%1\" must be a list in [ ], but is %2.", name, excerpt(value));
    const QJsonArray items = value.toArray();
    for (const auto& item : items)
        if (!fits(*this, item))
            return failure("Each item of \"%1\" must be %2, but one is %3.", name,
                           expectation(*this), excerpt(item));
    return {};
}

const char* nameOf(ArgumentType type)
{
    constexpr std::array Names{"bool",   "integer", "number",       "text", "path",
                               "choice", "point",   "screen point", "pair", "object"};
    return Names[static_cast<std::size_t>(type)];
}

namespace arg {

Argument flag(const QString& name)
{
    return {name, ArgumentType::Bool};
}

Argument integer(const QString& name)
{
    return {name, ArgumentType::Integer};
}

Argument number(const QString& name)
{
    return {name, ArgumentType::Number};
}

Argument length(const QString& name)
{
    return {name, ArgumentType::Number, Quantity::Length};
}

Argument angle(const QString& name)
{
    return {name, ArgumentType::Number, Quantity::Angle};
}

Argument text(const QString& name)
{
    return {name, ArgumentType::Text};
}

Argument path(const QString& name)
{
    return {name, ArgumentType::Path};
}

Argument choice(const QString& name, const QStringList& choices)
{
    return {name, ArgumentType::Choice, Quantity::Plain, choices};
}

Argument point(const QString& name)
{
    return {name, ArgumentType::Point, Quantity::Length};
}

Argument vector(const QString& name)
{
    return {name, ArgumentType::Point};
}

Argument screenPoint(const QString& name)
{
    return {name, ArgumentType::ScreenPoint};
}

Argument pair(const QString& name)
{
    return {name, ArgumentType::Pair, Quantity::Length};
}

Argument object(const QString& name)
{
    return {name, ArgumentType::Object};
}

} // namespace arg
} // namespace bw
