#include "core/document/Greybox.h"

namespace bw {

std::span<const Material> greyboxPalette()
{
    const auto grid = [](const char* name, double red, double green, double blue) {
        return Material{.name = QString("grid_") + name, .colour{red, green, blue}, .grid = true};
    };
    // The hues also differ in lightness, for those who cannot tell them apart.
    static const std::array palette{
        grid("white", 0.92, 0.92, 0.92),  grid("grey", 0.62, 0.63, 0.65),
        grid("dark", 0.27, 0.28, 0.31),   grid("orange", 0.93, 0.58, 0.2),
        grid("yellow", 0.94, 0.86, 0.35), grid("green", 0.25, 0.65, 0.48),
        grid("sky", 0.47, 0.73, 0.91),    grid("blue", 0.18, 0.42, 0.72),
        grid("red", 0.78, 0.29, 0.2),     grid("purple", 0.72, 0.5, 0.72)};
    return palette;
}

Material materialNamed(const Scene& scene, const QString& name)
{
    if (const auto known = scene.findMaterial(name))
        return scene.materials()[*known];
    const auto palette = greyboxPalette();
    const auto found = std::ranges::find(palette, name, &Material::name);
    return found != palette.end() ? *found : Material{name};
}

} // namespace bw
