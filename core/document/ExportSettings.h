#pragma once

#include <QString>

#include <array>

namespace bw {

/// The engine that an export is made for. `Plain` is the shown meshes and nothing else.
enum class Preset : std::uint8_t { Plain, Godot, Unity, Unreal };
inline constexpr std::array PresetNames{"plain", "godot", "unity", "unreal"};

/// Where and how a scene is handed over.
struct ExportSettings {
    static constexpr double UsualMapScale = 32;
    static constexpr double LeastMapScale = 0.001;
    static constexpr double MostMapScale = 10'000;

    /// Absolute, or empty. Files store it relative to themselves. Its extension is the format.
    QString path;
    Preset preset = Preset::Plain;
    /// Units of a .map file in a metre.
    double mapScale = UsualMapScale;
    bool onSave = false;
    /// Entities whose collision was never set collide as their meshes.
    bool collideAll = false;

    bool operator==(const ExportSettings&) const = default;
};

} // namespace bw
