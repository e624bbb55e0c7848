#pragma once

#include <cstdint>

namespace bw {

/// What can be pointed at and selected, innermost first.
enum class ElementKind : std::uint8_t { Vertex, Edge, Face, Entity };

/// The word for a kind in scripts and files.
[[nodiscard]] constexpr const char* nameOf(ElementKind kind)
{
    switch (kind) {
    case ElementKind::Vertex:
        return "vertex";
    case ElementKind::Edge:
        return "edge";
    case ElementKind::Face:
        return "face";
    case ElementKind::Entity:
        break;
    }
    return "entity";
}

} // namespace bw
