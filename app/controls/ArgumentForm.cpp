#include "app/controls/ArgumentForm.h"

#include "app/controls/ArgumentField.h"
#include "app/look/Theme.h"

#include <QFormLayout>
#include <QLabel>

namespace bw {
namespace {

QString captionOf(const Argument& argument, LengthUnit units)
{
    QString label = labelFor(argument.name);
    if (argument.quantity == Quantity::Plain)
        return label;
    const QString unit = LengthUnitNames[static_cast<std::size_t>(units)];
    return text("%1 (%2)", label, argument.quantity == Quantity::Length ? unit : "°");
}

} // namespace

ArgumentForm::ArgumentForm(std::span<const Argument> arguments, const QJsonObject& given,
                           QWidget* parent, LengthUnit units)
    : QWidget(parent)
{
    auto* rows = new QFormLayout(this);
    rows->setContentsMargins({});
    for (const Argument& argument : arguments) {
        const QJsonValue value =
            given.contains(argument.name) ? given[argument.name] : argument.fallback;
        ArgumentField* field = fieldFor(
            argument, value, [this] { Q_EMIT edited(); }, units);
        rows->addRow(plainLabel(captionOf(argument, units), Tone::Muted), field);
        m_fields.push_back(field);
    }
    if (const auto shown = values())
        m_rounded = *shown;
    m_exact = given;
    if (!m_fields.empty())
        setFocusProxy(m_fields.front());
}

Result<QJsonObject> ArgumentForm::values() const
{
    QJsonObject values;
    for (const ArgumentField* field : m_fields) {
        const auto value = field->value();
        if (!value)
            return failure("%1: %2", labelFor(field->objectName()), value.error().message);
        // Inserting an undefined value inserts nothing.
        const QString name = field->objectName();
        const bool untouched = m_exact.contains(name) && *value == m_rounded[name];
        values.insert(name, untouched ? m_exact[name] : *value);
    }
    return values;
}

QString labelFor(QString name)
{
    // These say too little on their own.
    constexpr std::array<std::array<const char*, 2>, 4> Worded{
        {{"this_copy", QT_TR_NOOP("This copy only")},
         {"bisect", QT_TR_NOOP("Cut at the plane")},
         {"contents", QT_TR_NOOP("Rooms with contents")},
         {"markers", QT_TR_NOOP("With markers")}}};
    for (const auto& [word, label] : Worded)
        if (name == word)
            return text(label);
    name = text(name.toUtf8().constData()).replace('_', ' ');
    return name.left(1).toUpper() + name.mid(1);
}

} // namespace bw
