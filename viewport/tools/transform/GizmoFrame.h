#pragma once

#include "core/commands/registry/Argument.h"
#include "core/transform/Pose.h"
#include "viewport/tools/ToolContext.h"

#include <QJsonObject>

namespace bw {

enum class TransformKind : std::uint8_t { Move, Rotate, Scale };

/// The word for each, as a tool and as a command.
inline constexpr std::array TransformKindNames{"move", "rotate", "scale"};
/// The three tools share their options under this name.
inline constexpr const char* GizmoOptions = "transform";

/// What a transform is held to, by a handle or by a key.
struct Lock {
    enum class Kind : std::uint8_t { Free, Axis, Plane };

    Kind kind = Kind::Free;
    /// For a plane: the axis that it leaves out.
    int axis = 0;

    bool operator==(const Lock&) const = default;
};

/// Where the gizmo stands, and how it is turned.
struct GizmoFrame {
    Vec3 pivot{0};
    Mat3 axes{1};
    Space space = Space::World;
    /// The arguments that give `transform.rotate` and `.scale` this pivot.
    QJsonObject pivotArguments;

    bool operator==(const GizmoFrame&) const = default;
};

/// Space, pivot, the point of a placed pivot, and soft selection.
[[nodiscard]] std::vector<Argument> gizmoOptions(const ToolContext& context);
/// The selection must not be empty. It takes time in proportion to the selection.
[[nodiscard]] GizmoFrame gizmoFrameOf(const ToolContext& context,
                                      TransformKind kind = TransformKind::Move);

} // namespace bw
