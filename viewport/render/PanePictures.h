#pragma once

#include "picking/gpu/PickingBuffer.h"
#include "viewport/overlay/Frame.h"
#include "viewport/render/ShadowMap.h"

namespace bw {

struct Picture {
    explicit Picture(GLint filter = GL_NEAREST) : texture(GL_RGBA8, filter) {}

    GlTexture texture;
    GlTarget target{&texture};
};

/// The entities that the pointer lights as a whole. They change far less often than the hover.
struct LitEntities {
    EntityId hovered = EntityId::None;
    EntityId inspected = EntityId::None;

    bool operator==(const LitEntities&) const = default;
};

/// What one pane keeps between repaints. Each picture is drawn over the one before it, and changes
/// more often.
struct PanePictures {
    PickingBuffer buffer;
    DrawnFor<Stamp, View, bool, bool> bufferFor;

    Picture scene;
    /// See `scene.frag`.
    GlTexture blends;
    GlTarget sceneAndBlends{&scene.texture, &blends};
    /// At half the size. See `occlusion.frag`.
    Picture occlusion{GL_LINEAR};
    Picture halfSmoothed;
    ShadowMap sun;
    DrawnFor<Stamp, GridPlane, DisplayOptions, glm::vec4, Stamp> sceneFor;

    Picture selected;
    DrawnFor<Stamp, Stamp, Stamp, Stamp, SelectMode> selectedFor;

    Picture lit;
    DrawnFor<Stamp, Stamp, Stamp, LitEntities> litFor;

    /// Holds nothing between repaints.
    Picture mask{GL_LINEAR};
};

} // namespace bw
