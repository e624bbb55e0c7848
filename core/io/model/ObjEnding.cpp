#include "core/io/model/ObjEnding.h"

#include <algorithm>

namespace bw {
namespace {

using Words = std::vector<std::string_view>;

std::size_t decimalsOf(std::string_view number)
{
    return number.size() - std::min(number.find('.'), number.size() - 1) - 1;
}

/// Exporters write a fixed number of decimals.
bool vertexIsCut(const Words& numbers)
{
    constexpr std::size_t UsualDecimals = 6;
    if (numbers.size() != 3)
        return numbers.size() < 3;
    const std::size_t decimals = decimalsOf(numbers[0]);
    return decimals >= UsualDecimals && decimalsOf(numbers[1]) == decimals &&
           decimalsOf(numbers[2]) < decimals;
}

/// All corners of a face have the same form.
bool faceIsCut(const Words& corners)
{
    const auto formOf = [](std::string_view corner) {
        return std::pair(std::ranges::count(corner, '/'), corner.ends_with('/'));
    };
    return corners.size() < 3 || corners.back() == "-" ||
           formOf(corners.front()) != formOf(corners.back());
}

} // namespace

bool objStatementIsCut(std::string_view keyword, TextScanner scanner)
{
    Words words;
    for (auto word = scanner.word(); !word.empty(); word = scanner.word())
        words.push_back(word);
    if (keyword == "v")
        return vertexIsCut(words);
    if (keyword == "f")
        return faceIsCut(words);
    // These only serve faces that follow them.
    return keyword == "vt" || keyword == "vn" ||
           (words.empty() && std::string_view("usemtl").starts_with(keyword));
}

} // namespace bw
