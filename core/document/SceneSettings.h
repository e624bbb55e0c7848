#pragma once

#include "core/base/LengthUnit.h"
#include "core/document/Conflict.h"
#include "core/document/ExportSettings.h"
#include "core/document/Keys.h"
#include "core/document/LevelRules.h"
#include "core/document/Player.h"
#include "core/math/Vectors.h"

#include <QString>

#include "core/document/PrefabRecord.h"
#include <map>
#include <vector>

namespace bw {

inline constexpr std::size_t MaxMaterials = 16384;

/// A camera position to come back to.
struct Bookmark {
    QString name;
    Vec3 eye{0, 0, 1};
    Vec3 target{0};
    Vec3 up{0, 1, 0};
    bool orthographic = false;
    /// The vertical field of view in degrees or, if orthographic, the height in metres.
    double extent = 60;

    bool operator==(const Bookmark&) const = default;
};

/// How the .map file that a scene came from is to be written again.
struct MapHeader {
    /// By these two, TrenchBroom chooses its settings.
    QString game = "Generic";
    QString format = "Valve";
    /// The older games spell coloured text with bytes that are not UTF-8.
    bool latin1 = false;

    bool operator==(const MapHeader&) const = default;
};

/// An endless line to snap to.
struct Guide {
    Vec3 point;
    /// Of length 1.
    Vec3 direction;

    bool operator==(const Guide&) const = default;
};

/// What a file holds about the scene as a whole.
struct SceneSettings {
    static constexpr std::size_t MaxGuides = 1000;
    static constexpr std::size_t MaxBookmarks = 1000;

    LengthUnit units = LengthUnit::Metres;
    std::vector<Bookmark> bookmarks;
    ExportSettings exporting;
    Player player;
    LevelRules rules;
    std::vector<AcceptedProblem> accepted;
    std::vector<TimedRoute> routes;
    /// The keys of the map as a whole, which in a .map file are worldspawn's.
    Keys keys;
    MapHeader mapHeader;
    /// Some may have lost a version since; see `openConflicts`.
    std::vector<Conflict> conflicts;
    std::vector<Guide> guides;
    /// How the editor was left when the file was saved, such as its camera. No edit changes it.
    QJsonObject workspace;
    /// By name. Only prefabs that have a file, or have no copy, are here.
    std::map<QString, PrefabRecord> prefabs;

    bool operator==(const SceneSettings&) const = default;
};

} // namespace bw
