#pragma once

#include "viewport/tools/Tool.h"
#include "viewport/tools/ToolContext.h"
#include "viewport/walk/LevelMarks.h"

namespace bw {

/// A click on the floor at each end of a path, a timed route or a link.
class RouteGesture : public Gesture {
public:
    /// `what` is "path", "route", or a kind that `link.add` takes.
    RouteGesture(const ToolContext& context, LevelWatch& watch, LevelMarks& marks, QString what);

    void act(const Action& action) override;
    void move(const Pointer& pointer) override;
    void draw(Overlay& overlay, std::size_t pane) override;
    void abandon() override;
    Hints hints() const override;

private:
    bool isLink() const { return m_what != "path" && m_what != "route"; }
    void showPath(const std::optional<PathEnds>& ends) const;
    void addRoute(const PathEnds& ends) const;

    const ToolContext& m_context;
    LevelMarks& m_marks;
    QString m_what;
    std::optional<PathEnds> m_before;
    std::optional<Vec3> m_from;
    /// So that the survey is ready by the first click.
    Connection m_following;
};

} // namespace bw
