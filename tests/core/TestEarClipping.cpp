#include "core/math/EarClipping.h"
#include "tests/support/Suite.h"

#include <numbers>
#include <random>

namespace bw {
namespace {

using Outline = std::vector<Vec2>;

Vec2 atAngle(double turns, double radius)
{
    return radius * Vec2(std::cos(2 * std::numbers::pi * turns), //
                         std::sin(2 * std::numbers::pi * turns));
}

/// There are n - 2 triangles, none is turned over, and they add up to the outline's area.
bool coversExactly(const Outline& outline)
{
    std::vector<std::array<Index, 3>> triangles;
    clipEars(outline, triangles);
    double wanted = 0;
    for (std::size_t at = 0; at < outline.size(); ++at)
        wanted += cross2(outline[at], outline[(at + 1) % outline.size()]);
    double covered = 0;
    for (const auto& [a, b, c] : triangles)
        covered += std::abs(cross2(outline[b] - outline[a], outline[c] - outline[a]));
    return triangles.size() == outline.size() - 2 && std::abs(covered - wanted) <= 1e-9 * wanted;
}

bool coversFromEveryStart(Outline outline)
{
    for (std::size_t start = 0; start < outline.size(); ++start) {
        if (!coversExactly(outline))
            return false;
        std::rotate(outline.begin(), outline.begin() + 1, outline.end());
    }
    return true;
}

Outline outlineOf(int count, const std::function<Vec2(int)>& pointAt)
{
    Outline outline;
    for (int at = 0; at < count; ++at)
        outline.push_back(pointAt(at));
    return outline;
}

} // namespace

class TestEarClipping : public QObject {
    Q_OBJECT
private slots:
    void concaveOutlinesAreCovered()
    {
        QVERIFY(coversFromEveryStart({{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}));
        QVERIFY(
            coversFromEveryStart({{0, 0}, {1, 0}, {1, 2}, {2, 2}, {2, 0}, {3, 0}, {3, 3}, {0, 3}}));
    }

    void pointsOnAStraightSideGiveNoFlatTriangles()
    {
        const Outline outline{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {3, 2}, {0, 2}, {0, 1}};
        std::vector<std::array<Index, 3>> triangles;
        clipEars(outline, triangles);
        QCOMPARE(triangles.size(), 6U);
        for (const auto& [a, b, c] : triangles)
            QVERIFY(cross2(outline[b] - outline[a], outline[c] - outline[a]) > 0);
    }

    void aHoleReachedThroughASlitStaysOpen()
    {
        QVERIFY(coversFromEveryStart(
            {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}));
    }

    void anOutlineMayTouchItselfAtACorner()
    {
        QVERIFY(
            coversFromEveryStart({{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1}}));
        QVERIFY(coversFromEveryStart({{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 2}, {2, 1}}));
    }

    void repeatedPointsAndSpikesAddNoArea()
    {
        QVERIFY(
            coversFromEveryStart({{0, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}}));
        QVERIFY(coversFromEveryStart({{0, 0}, {2, 0}, {2, 1}, {4, 1}, {2, 1}, {2, 2}, {0, 2}}));
    }

    void hopelessOutlinesStillGetTheirTriangles()
    {
        std::mt19937 random(1);
        const auto anywhere = [&](int) { return Vec2{random() % 50, random() % 50}; };
        for (const Outline& outline :
             {outlineOf(5000, anywhere), outlineOf(5000, [](int) { return Vec2(1); }),
              outlineOf(5000, [](int at) { return Vec2(at); })}) {
            std::vector<std::array<Index, 3>> triangles;
            clipEars(outline, triangles);
            QCOMPARE(triangles.size(), 4998U);
        }
    }

    void randomStarsAndSkylinesAreCovered()
    {
        std::mt19937 random(2);
        for (int count = 5; count < 300; ++count) {
            QVERIFY(coversExactly(outlineOf(count, [&](int at) {
                return atAngle(1.0 * at / count, static_cast<double>(1 + random() % 100));
            })));
            Outline skyline{{0, 0}, {count, 0}};
            for (int x = count; x > 0; --x) {
                const auto height = 1 + random() % 4;
                skyline.insert(skyline.end(), {{x, height}, {x - 1, height}});
            }
            QVERIFY(coversExactly(skyline));
        }
    }

    /// Quadratic work on any of these would take minutes.
    void aHundredThousandCornersAreCovered()
    {
        constexpr int Count = 100'000;
        constexpr int Half = Count / 2;
        const auto circle = [](int at) { return atAngle(1.0 * at / Count, 1); };
        const auto gear = [](int at) { return atAngle(1.0 * at / Count, 1 + 0.001 * (at % 2)); };
        const auto ladder = [](int at) {
            return at < Half ? Vec2(1, at) : Vec2(0, Count - 1 - at);
        };
        const auto spiral = [](int at) {
            const double turns = (at < Half ? at : Count - 1 - at) / 1000.0;
            return atAngle(turns, turns + (at < Half ? 1.5 : 1));
        };
        QVERIFY(coversExactly(outlineOf(Count, circle)));
        QVERIFY(coversExactly(outlineOf(Count, gear)));
        QVERIFY(coversExactly(outlineOf(Count, ladder)));
        QVERIFY(coversExactly(outlineOf(Count, spiral)));
    }
};

BW_SUITE(TestEarClipping);

} // namespace bw

#include "TestEarClipping.moc"
