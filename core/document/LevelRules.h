#pragma once

#include "core/math/Vectors.h"

#include <QStringList>

#include <array>
#include <cstdint>

namespace bw {

/// The moves that the level check counts on, and the checks that it makes besides the usual ones.
struct LevelRules {
    bool jump = false;
    bool crouch = false;
    bool climb = false;
    /// Lifts, doors, teleports and jump pads.
    bool link = false;
    bool leak = false;
    bool trap = false;
    bool sealed = false;

    bool anyMove() const { return jump || crouch || climb || link; }
    bool any() const { return *this != LevelRules(); }
    bool operator==(const LevelRules&) const = default;
};

inline constexpr LevelRules AllLevelRules{true, true, true, true, true, true, true};

/// One of the rules, as commands and files name it.
struct LevelRule {
    const char* name;
    bool LevelRules::*on;
};
inline constexpr std::array<LevelRule, 4> MoveRules{{{"jump", &LevelRules::jump},
                                                     {"crouch", &LevelRules::crouch},
                                                     {"climb", &LevelRules::climb},
                                                     {"link", &LevelRules::link}}};
inline constexpr std::array<LevelRule, 3> CheckRules{
    {{"leak", &LevelRules::leak}, {"trap", &LevelRules::trap}, {"sealed", &LevelRules::sealed}}};

enum class ProblemKind : std::uint8_t {
    Leak,
    Trap,
    Sealed,
    Step,
    Slope,
    Narrow,
    Low,
    Unreachable,
    Overlap,
    Link,
    Route
};
/// As replies and files spell them, in the order of `ProblemKind`.
inline constexpr std::array ProblemKindNames{"leak",    "trap",   "sealed", "step",
                                             "slope",   "narrow", "low",    "unreachable",
                                             "overlap", "link",   "route"};

/// A problem that is intended. It is known again by its place, or by the names in it.
struct AcceptedProblem {
    static constexpr std::size_t Most = 10'000;

    ProblemKind kind = ProblemKind::Leak;
    Vec3 at{0};
    QStringList names;

    bool operator==(const AcceptedProblem&) const = default;
};

/// A way whose time is kept in view, and perhaps within a range.
struct TimedRoute {
    static constexpr std::size_t Most = 64;
    static constexpr double MostSeconds = 86'400;

    struct End {
        Vec3 at{0};
        /// A marker that it follows, for as long as there is one of this name.
        QString marker;

        bool operator==(const End&) const = default;
    };

    QString name;
    End from;
    End to;
    /// In seconds. Either is 0 for no limit.
    double least = 0;
    double most = 0;

    bool operator==(const TimedRoute&) const = default;
};

} // namespace bw
