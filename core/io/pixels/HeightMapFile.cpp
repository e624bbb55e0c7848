#include "core/io/pixels/HeightMapFile.h"

#include "core/base/SafeFile.h"
#include "core/base/TextFile.h"
#include "core/io/pixels/Pixels.h"

#include <QFileInfo>
#include <QtEndian>

#include <png.h>
#include <stb/stb_image.h>

#include <cmath>
#include <memory>

namespace bw {
namespace {

Result<bool> isPngPath(const QString& path)
{
    const QFileInfo file(path);
    if (!heightMapExtensions().contains(file.suffix().toLower()))
        return failure("%1 is not named as a height map. Use .png, .r16 or .raw.", file.fileName());
    return file.suffix().toLower() == "png";
}

Status checkSamples(qint64 columns, qint64 rows)
{
    if (std::min(columns, rows) >= 2 && std::max(columns, rows) <= MaxHeightMapSide)
        return {};
    return failure("it has %1 by %2 samples, and each side must have from 2 to %3", columns, rows,
                   MaxHeightMapSide);
}

/// Not through libpng's simple interface, which would bend the heights by the file's gamma.
Result<HeightMap> heightsInPng(const QByteArray& bytes)
{
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.constData());
    const auto size = static_cast<int>(bytes.size());
    HeightMap map;
    int channels = 0;
    if (!bytes.startsWith("\x89PNG") ||
        stbi_info_from_memory(data, size, &map.columns, &map.rows, &channels) == 0)
        return failure("it is no PNG picture");
    if (const Status fits = checkSamples(map.columns, map.rows); !fits)
        return fits.error();
    const std::unique_ptr<std::uint16_t, void (*)(void*)> samples(
        stbi_load_16_from_memory(data, size, &map.columns, &map.rows, &channels, 1),
        stbi_image_free);
    if (!samples)
        return failure("it is damaged");
    map.samples.assign(samples.get(), samples.get() + std::ptrdiff_t{map.columns} * map.rows);
    map.coarse = stbi_is_16_bit_from_memory(data, size) == 0;
    return map;
}

Result<HeightMap> bareHeights(const QByteArray& bytes, int given)
{
    const qint64 count = bytes.size() / 2;
    const qint64 columns = given > 0 ? given : std::llround(std::sqrt(static_cast<double>(count)));
    const qint64 rows = given > 0 ? count / columns : columns;
    if (2 * columns * rows != bytes.size())
        return given > 0 ? failure("its %1 bytes are not whole rows of %2 16-bit samples",
                                   bytes.size(), given)
                         : failure("its %1 bytes are no square of 16-bit samples, so it needs "
                                   "\"columns\"",
                                   bytes.size());
    if (const Status fits = checkSamples(columns, rows); !fits)
        return fits.error();
    HeightMap map{static_cast<int>(columns), static_cast<int>(rows),
                  std::vector<std::uint16_t>(count)};
    qFromLittleEndian<std::uint16_t>(bytes.constData(), count, map.samples.data());
    return map;
}

} // namespace

QStringList heightMapExtensions()
{
    return {"png", "r16", "raw"};
}

Result<HeightMap> readHeightMap(const QString& path, int columns)
{
    const auto png = isPngPath(path);
    const auto bytes = png ? readFile(path, MaxPictureBytes) : png.error();
    if (!bytes)
        return bytes.error();
    auto map = *png ? heightsInPng(*bytes) : bareHeights(*bytes, columns);
    if (!map)
        return failure("%1 cannot be read as a height map: %2.", QFileInfo(path).fileName(),
                       map.error().message);
    return map;
}

Status writeHeightMap(const QString& path, const HeightMap& map)
{
    const auto png = isPngPath(path);
    if (!png)
        return png.error();
    if (!*png) {
        QByteArray bytes(2 * std::ssize(map.samples), Qt::Uninitialized);
        qToLittleEndian<std::uint16_t>(map.samples.data(), std::ssize(map.samples), bytes.data());
        return writeAtomically(path, bytes);
    }
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(map.columns),
                    .height = static_cast<png_uint_32>(map.rows),
                    .format = PNG_FORMAT_LINEAR_Y};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    QByteArray bytes(static_cast<qsizetype>(size), Qt::Uninitialized);
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, map.samples.data(), 0, nullptr) ==
        0)
        return failure("%1 could not be packed as a PNG. Try .r16.", QFileInfo(path).fileName());
    return writeAtomically(path, bytes.first(static_cast<qsizetype>(size)));
}

} // namespace bw
