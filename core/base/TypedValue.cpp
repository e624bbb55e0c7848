#include "core/base/TypedValue.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

namespace bw {
namespace {

constexpr double Inch = 0.0254;
constexpr double Foot = 0.3048;
/// In the order of `LengthUnit`.
constexpr std::array MetresPerUnit{1.0, 0.01, 0.001, Foot, Inch};

struct Unit {
    /// With spaces between.
    const char* spellings;
    double size;
};

constexpr std::array LengthUnits{Unit{"m metre metres meter meters", 1},
                                 Unit{"cm", 0.01},
                                 Unit{"mm", 0.001},
                                 Unit{"km", 1000},
                                 Unit{"ft foot feet ' ′ ’", Foot},
                                 Unit{"in inch inches \" '' ″ ”", Inch},
                                 Unit{"yd yard yards", 0.9144}};
constexpr std::array AngleUnits{Unit{"° deg degree degrees", 1},
                                Unit{"rad radian radians", 180 / std::numbers::pi}};
constexpr std::array NumberUnits{Unit{"%", 0.01}};

/// A number of some unit, or a bare number if `unit` is 0.
struct Amount {
    double number = 0;
    double unit = 0;
};

/// Reads by recursive descent. After the first problem it has nothing left to read.
class ValueParser {
public:
    ValueParser(const QString& typed, std::span<const Unit> units, double bareUnit)
        : m_rest(typed.toLower()), m_units(units), m_bareUnit(bareUnit)
    {}

    Result<double> parse()
    {
        if (m_rest.trimmed().isEmpty())
            return failure("Type a number.");
        if (m_rest.size() > MaxTypedLength)
            return failure("That is too long. Type at most %1 characters.", MaxTypedLength);
        const double value = valueOf(sum(0));
        if (!m_rest.trimmed().isEmpty())
            fail(failure("\"%1\" does not belong here. Take it out, or put + - * or / before it.",
                         m_rest.trimmed()));
        if (!std::isfinite(value))
            fail(failure("That divides by zero or is too large."));
        if (m_error)
            return *m_error;
        // 3 * 1.2 is 3.6 to a person, not 3.5999999999999996.
        const double rounded = QString::number(value, 'g', 12).toDouble();
        return (std::abs(rounded - value) <= std::abs(value) * 1e-15 ? rounded : value) + 0.0;
    }

private:
    double valueOf(const Amount& amount) const
    {
        return amount.number * (amount.unit != 0 ? amount.unit : m_bareUnit);
    }

    void fail(Error error)
    {
        m_error = m_error.value_or(std::move(error));
        m_rest.clear();
    }

    /// What `pattern` matches next, past any spaces; empty if it does not.
    QString peek(const QString& pattern)
    {
        m_rest = m_rest.trimmed();
        return QRegularExpression("^(?:" + pattern + ')').match(m_rest).captured();
    }

    QString take(const QString& pattern)
    {
        QString taken = peek(pattern);
        m_rest.remove(0, taken.size());
        return taken;
    }

    Amount sum(int depth)
    {
        Amount total = product(depth);
        for (QString sign; !(sign = take("[-−+]")).isEmpty();) {
            const Amount term = product(depth);
            const double factor = sign == "+" ? 1 : -1;
            total = total.unit == term.unit
                        ? Amount{total.number + factor * term.number, total.unit}
                        : Amount{valueOf(total) + factor * valueOf(term), 1};
        }
        return total;
    }

    Amount product(int depth)
    {
        Amount total = signedAmount(depth);
        for (QString sign; !(sign = take("[*×/÷]")).isEmpty();) {
            const Amount factor = signedAmount(depth);
            const bool divides = sign == "/" || sign == "÷";
            if (total.unit == 0 || factor.unit == 0)
                total = {divides ? total.number / factor.number : total.number * factor.number,
                         total.unit + factor.unit};
            else if (divides)
                total = {valueOf(total) / valueOf(factor)};
            else
                fail(failure("Only one side of * can have a unit. Take the other out."));
        }
        return total;
    }

    Amount signedAmount(int depth)
    {
        const QString sign = take("[-−+]");
        Amount amount = take("\\(").isEmpty() ? measure() : bracketed(depth + 1);
        amount.number *= sign.isEmpty() || sign == "+" ? 1 : -1;
        return amount;
    }

    Amount bracketed(int depth)
    {
        if (depth > MaxTypedNesting)
            fail(failure("Brackets nest at most %1 deep. Take some out.", MaxTypedNesting));
        Amount amount = sum(depth);
        if (take("\\)").isEmpty())
            fail(failure("A bracket is still open. Add \")\"."));
        amount.unit = amount.unit != 0 ? amount.unit : unit();
        return amount;
    }

    /// A number with its unit, and any smaller ones that follow: `5' 6"`, `1m 20cm`.
    Amount measure()
    {
        Amount amount{number(), unit()};
        if (amount.unit == Foot && !peek(R"(-[\d./ ]+["″”])").isEmpty())
            fail(failure("A dash between feet and inches could also be a minus. Type 5'6\" to add "
                         "them, or 5' - (6\") to subtract."));
        for (double last = amount.unit; last != 0 && !peek("\\d").isEmpty();) {
            Amount part{number(), unit()};
            part.unit = part.unit == 0 && last == Foot ? Inch : part.unit;
            if (part.unit == 0 || part.unit >= last)
                fail(failure("The %1 needs a smaller unit after it, as in 1m 20cm.", part.number));
            amount = {valueOf(amount) + valueOf(part), 1};
            last = part.unit;
        }
        return amount;
    }

    double number()
    {
        if (const QString mixed = take(R"((\d+ +)?\d+/\d+(?= *(["″”]|in)))"); !mixed.isEmpty()) {
            const QStringList parts = ("0 " + mixed).split(QRegularExpression("[ /]+"));
            const auto fromEnd = [&](qsizetype at) { return parts[parts.size() - at].toDouble(); };
            return fromEnd(3) + fromEnd(2) / fromEnd(1);
        }
        if (const QString grouped = peek(R"([1-9]\d{0,2},\d{3}(?![\d.,]))"); !grouped.isEmpty())
            fail(failure("%1 could mean %2 or %3. Type one of those.", grouped,
                         QString(grouped).remove(','), QString(grouped).replace(',', '.')));
        const QString digits = take(R"([\d.,]+(e[-+]?\d+)?)");
        bool read = false;
        const double value = QString(digits).replace(',', '.').toDouble(&read);
        if (digits.isEmpty())
            fail(m_rest.isEmpty() ? failure("A number is missing at the end.")
                                  : failure("A number is missing before \"%1\".", m_rest));
        else if (!read)
            fail(failure("%1 is not a number. Use one decimal point or comma, and nothing between "
                         "thousands.",
                         digits));
        return value;
    }

    double unit()
    {
        const QString word = take(R"(\p{L}+|''|['"′″’”°%])");
        QStringList known;
        for (const Unit& candidate : m_units) {
            const QStringList spellings = QString(candidate.spellings).split(' ');
            if (spellings.contains(word))
                return candidate.size;
            known.append(spellings.front());
        }
        if (!word.isEmpty())
            fail(failure("\"%1\" is no unit for this value. Use %2, or none.", word,
                         known.join(", ")));
        return 0;
    }

    QString m_rest;
    std::span<const Unit> m_units;
    double m_bareUnit;
    std::optional<Error> m_error;
};

QString feetAndInches(double metres)
{
    const double thousandths = std::round(std::abs(metres) / Inch * 1000);
    const double feet = std::floor(thousandths / 12000);
    const double inches = (thousandths - feet * 12000) / 1000;
    QStringList parts;
    if (feet > 0 || inches == 0)
        parts.append(formatNumber(feet) + '\'');
    if (inches > 0)
        parts.append(formatNumber(inches) + '"');
    return (metres < 0 && thousandths > 0 ? "-" : "") + parts.join(' ');
}

} // namespace

Result<double> parseLength(const QString& typed, LengthUnit unit)
{
    return ValueParser(typed, LengthUnits, MetresPerUnit[static_cast<std::size_t>(unit)]).parse();
}

Result<double> parseAngle(const QString& typed)
{
    return ValueParser(typed, AngleUnits, 1).parse();
}

Result<double> parseNumber(const QString& typed)
{
    return ValueParser(typed, NumberUnits, 1).parse();
}

QString formatLength(double metres, LengthUnit unit)
{
    if (unit == LengthUnit::Feet)
        return feetAndInches(metres);
    constexpr std::array Decimals{4, 2, 1, 4, 3};
    const auto at = static_cast<std::size_t>(unit);
    return formatNumber(metres / MetresPerUnit[at], Decimals[at]) + ' ' + LengthUnitNames[at];
}

QString formatAngle(double degrees)
{
    return formatNumber(degrees, 3) + "°";
}

QString formatNumber(double value, int decimals)
{
    QString digits = QString::number(value, 'f', decimals);
    while (digits.contains('.') && (digits.endsWith('0') || digits.endsWith('.')))
        digits.chop(1);
    return digits == "-0" ? "0" : digits;
}

} // namespace bw
