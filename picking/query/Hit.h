#pragma once

#include "core/document/Entity.h"

#include <string_view>

namespace bw {

/// Something that the pointer found: an entity, an element of one, or a part of another source.
struct Hit {
    /// The name of the source that gave it. Like `part`, it refers to a string literal.
    std::string_view source;
    /// Which part of a source other than the scene. `id` may number such parts.
    std::string_view part;
    /// `None` for anything that is not in the scene.
    EntityId entity = EntityId::None;
    ElementKind kind = ElementKind::Entity;
    Index id = 0;
    /// Its point nearest the pointer, in the world.
    Vec3 point;
    /// From the pointer on screen, in render pixels.
    double distance = 0;
    /// Along the sight line, in metres.
    double depth = 0;
    /// For a hit of the ray on a surface: the face that it met, and that face's unit normal.
    FaceId face = NoIndex;
    Vec3 normal;

    bool inScene() const { return entity != EntityId::None; }

    /// The same thing, wherever on it the pointer is.
    bool sameThing(const Hit& other) const
    {
        return entity == other.entity && kind == other.kind && id == other.id &&
               source == other.source && part == other.part;
    }
};

} // namespace bw
