#include "core/sculpt/HeightField.h"

#include "core/document/SceneIndex.h"
#include "core/document/SceneRay.h"
#include "core/math/Rounding.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace bw {
namespace {

std::size_t sampleAt(const HeightField& field, int column, int row)
{
    return static_cast<std::size_t>(row) * field.columns + column;
}

} // namespace

Mesh meshOf(const HeightField& field, const Vec2& size)
{
    MeshData data;
    for (int row = 0; row < field.rows; ++row)
        for (int column = 0; column < field.columns; ++column)
            data.addVertex({between(-size.x / 2, size.x / 2, column / (field.columns - 1.0)),
                            field.heights[sampleAt(field, column, row)],
                            between(-size.y / 2, size.y / 2, row / (field.rows - 1.0))});
    const auto columns = static_cast<VertexId>(field.columns);
    for (int row = 0; row + 1 < field.rows; ++row)
        for (int column = 0; column + 1 < field.columns; ++column) {
            const auto first = static_cast<VertexId>(sampleAt(field, column, row));
            data.addFace({first, first + columns, first + columns + 1, first + 1});
        }
    return Mesh(std::move(data));
}

HeightField resampled(const HeightField& field, int columns, int rows)
{
    HeightField result{columns, rows};
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column) {
            const double x = column * (field.columns - 1.0) / (columns - 1);
            const double z = row * (field.rows - 1.0) / (rows - 1);
            const int left = std::min(static_cast<int>(x), field.columns - 2);
            const int top = std::min(static_cast<int>(z), field.rows - 2);
            const auto inRow = [&](int at) {
                return std::lerp(field.heights[sampleAt(field, left, at)],
                                 field.heights[sampleAt(field, left + 1, at)], x - left);
            };
            result.heights.push_back(std::lerp(inRow(top), inRow(top + 1), z - top));
        }
    return result;
}

std::array<int, 2> gridOf(const Scene& scene, std::span<const EntityId> bodies)
{
    constexpr std::size_t MostLines = 8193;
    std::set<long long> xs;
    std::set<long long> zs;
    std::size_t count = 0;
    for (const EntityId id : bodies) {
        const Entity& body = scene.entity(id);
        count += body.mesh.vertexCount();
        for (const Vec3& position : body.mesh.data().positions) {
            const Vec3 point = transformPoint(body.transform, position);
            xs.insert(std::llround(point.x * 1e5));
            zs.insert(std::llround(point.z * 1e5));
            if (std::max(xs.size(), zs.size()) > MostLines)
                return {};
        }
    }
    const auto isEven = [](const std::set<long long>& lines) {
        const double step = static_cast<double>(*lines.rbegin() - *lines.begin()) /
                            static_cast<double>(lines.size() - 1);
        return std::ranges::adjacent_find(lines, [&](long long low, long long high) {
                   return std::abs(static_cast<double>(high - low) - step) > 2;
               }) == lines.end();
    };
    if (std::min(xs.size(), zs.size()) < 3 || xs.size() * zs.size() > count || !isEven(xs) ||
        !isEven(zs))
        return {};
    return {static_cast<int>(xs.size()), static_cast<int>(zs.size())};
}

HeightField heightsOf(const SceneIndex& index, std::span<const EntityId> bodies, const Box& bounds,
                      int columns, int rows)
{
    HeightField field{columns, rows, std::vector<double>(static_cast<std::size_t>(columns) * rows)};
    const std::function<bool(const PlacedEntity&)> counts = [&](const PlacedEntity& entity) {
        return std::ranges::binary_search(bodies, entity.id);
    };
    // A ray along the very border could pass beside it.
    const double inset = 1e-9 * (1 + largestMagnitude(bounds.min) + largestMagnitude(bounds.max));
    tbb::parallel_for(0, rows, [&](int row) {
        for (int column = 0; column < columns; ++column) {
            const Vec3 above(
                std::lerp(bounds.min.x + inset, bounds.max.x - inset, column / (columns - 1.0)),
                bounds.max.y + 1,
                std::lerp(bounds.min.z + inset, bounds.max.z - inset, row / (rows - 1.0)));
            const auto hit = castRay(index, {above, {0, -1, 0}}, counts);
            field.heights[sampleAt(field, column, row)] =
                hit ? hit->point.y : std::numeric_limits<double>::quiet_NaN();
        }
    });
    return field;
}

} // namespace bw
