#include "core/base/TypedValue.h"
#include "tests/support/Suite.h"

namespace bw {

class TestTypedValue : public QObject {
    Q_OBJECT
private slots:
    void lengthsAreReadAsPeopleTypeThem()
    {
        const std::vector<std::pair<QString, double>> cases{
            {"2.5", 2.5},        {" 2,5 ", 2.5},         {"0,125", 0.125},   {"250cm", 2.5},
            {"8 FT", 2.4384},    {"5'6\"", 1.6764},      {"-5' 6", -1.6764}, {"3*1.2", 3.6},
            {"6 1/2\"", 0.1651}, {"5' 3/4 in", 1.54305}, {"1m 20cm", 1.2},   {"(1+2)/4 ", 0.75},
            {"1+50cm", 1.5},     {"2*-.5", -1},          {"1e3mm", 1},       {"(1+2)cm", 0.03},
            {"1/3", 1.0 / 3}};
        for (const auto& [typed, metres] : cases) {
            const auto value = parseLength(typed);
            QVERIFY2(value && *value == metres, qPrintable(typed));
        }
        QCOMPARE(*parseLength("250", LengthUnit::Centimetres), 2.5);
        QCOMPARE(*parseAngle("360/8°"), 45.0);
        QCOMPARE(*parseNumber("150%"), 1.5);
    }

    void whatIsUnclearIsRefusedWithTheCause()
    {
        const std::vector<std::pair<QString, QString>> cases{{"1,000", "1000 or 1.000"},
                                                             {"1.000,5", "thousands"},
                                                             {"5'-6\"", "dash"},
                                                             {"2kg", "no unit"},
                                                             {"1/0", "zero"},
                                                             {"2m*3m", "one side"},
                                                             {"3*", "missing"},
                                                             {"(1", "bracket"},
                                                             {"1 000", "does not belong"},
                                                             {"", "Type a number"},
                                                             {"1m20", "smaller unit"},
                                                             {QString(99, '('), "nest"},
                                                             {QString(999, '1'), "too long"}};
        for (const auto& [typed, cause] : cases) {
            const auto value = parseLength(typed);
            QVERIFY2(!value && value.error().message.contains(cause), qPrintable(typed));
        }
    }

    void whatIsShownCanBeTypedBack()
    {
        QCOMPARE(formatLength(2.5), "2.5 m");
        QCOMPARE(formatLength(-1e-9), "0 m");
        QCOMPARE(formatLength(1, LengthUnit::Millimetres), "1000 mm");
        QCOMPARE(formatLength(-1.6764, LengthUnit::Feet), "-5' 6\"");
        QCOMPARE(formatLength(0.3047999, LengthUnit::Feet), "1'");
        for (const auto unit : {LengthUnit::Centimetres, LengthUnit::Feet, LengthUnit::Inches})
            for (const double metres : {0.0, 0.01, -12.3456, 5000.0})
                QVERIFY(std::abs(*parseLength(formatLength(metres, unit)) - metres) < 1e-4);
    }
};

BW_SUITE(TestTypedValue);

} // namespace bw

#include "TestTypedValue.moc"
