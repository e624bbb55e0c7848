#pragma once

#include "viewport/tools/ToolContext.h"

namespace bw {

class Rulers;

/// Measures distances. A ruler that starts at an end of the last one also shows the angle between
/// them. They stay until Escape is pressed in this tool.
class RulerTool : public Tool {
public:
    RulerTool(const ToolContext& context, Rulers* rulers);

    void act(const Action& action) override;
    bool takesCancel() const override { return !m_rulers.empty(); }
    void move(const Pointer& pointer) override;
    Hints hints() const override;
    std::optional<Hit> lit(const std::optional<Hit>& /*hover*/) const override { return {}; }

private:
    class Leg;

    void startLeg();

    const ToolContext& m_context;
    std::vector<std::vector<Vec3>>& m_rulers;
};

void addRulerTool(const ToolContext& context);

} // namespace bw
