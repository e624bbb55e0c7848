#pragma once

#include "core/shapes/ShapeKinds.h"
#include "viewport/tools/ToolContext.h"
#include "viewport/tools/draw/DrawGesture.h"

namespace bw {

/// Draws the shape that its options name, on the work plane or on any face.
class DrawTool : public Tool {
public:
    explicit DrawTool(const ToolContext& context) : m_context(context) {}

    void act(const Action& action) override;
    void move(const Pointer& pointer) override;
    Hints hints() const override;
    std::vector<Argument> options() const override;
    std::optional<Hit> lit(const std::optional<Hit>& /*hover*/) const override { return {}; }

private:
    const ShapeKind& kind() const;
    bool sweeps() const;
    bool stamps() const;
    std::optional<Snap> startPoint() const;
    QJsonObject settings() const;

    const ToolContext& m_context;
};

/// Begins the gesture that draws a shape of that kind or, with no `start`, says where to point.
void beginDrawing(const ToolContext& context, const ShapeKind& kind,
                  const std::optional<Snap>& start, const DrawSettings& settings);

/// With the handles of shapes.
void addDrawTool(const ToolContext& context);

} // namespace bw
