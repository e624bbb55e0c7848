#include "viewport/tools/guide/GuideTool.h"

#include "core/commands/registry/Json.h"
#include "core/document/SceneIndex.h"
#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/mesh/Topology.h"
#include "picking/snap/InferredLines.h"
#include "viewport/tools/EditGesture.h"
#include "viewport/tools/ToolContext.h"

namespace bw {
namespace {

void drawGuide(Overlay& overlay, const View& view, const Guide& guide, Style style)
{
    const Camera& camera = view.camera;
    const double reach = 200 * (camera.orthographic ? camera.height : camera.distance()) +
                         glm::distance(camera.eye, guide.point);
    style.occlusion = Occlusion::Faint;
    overlay.line(guide.point - guide.direction * reach, guide.point + guide.direction * reach,
                 style);
}

class GuideMarks : public ViewportControl {
public:
    explicit GuideMarks(const ToolContext& context)
        : ViewportControl("guides", Priority::Handle), m_context(context)
    {}

    void draw(Overlay& overlay, const View& view, const Hit* /*hover*/) const override
    {
        if (!m_context.pointing.playing())
            for (const Guide& guide : m_context.document.scene().settings().guides) {
                // The casing keeps it readable over pale floors, and the colour among edges.
                drawGuide(overlay, view, guide, {.ink = Ink::Ground, .size = 3, .opacity = 0.55});
                drawGuide(overlay, view, guide, {.ink = Ink::Snap, .size = 1.25, .dashed = true});
            }
    }

private:
    const ToolContext& m_context;
};

/// The line under the pointer, through its point that is nearest.
struct GuideSource {
    Guide line;
    /// From 1 if it is a guide, and 0 for an edge.
    int number = 0;
    /// The ways in which a guide can leave it: along the faces of an edge, and along the grid.
    std::vector<Vec3> ways;
};

void addWay(GuideSource& source, const Vec3& normal)
{
    if (const Vec3 way = glm::cross(normal, source.line.direction); glm::length(way) > 0.1)
        source.ways.push_back(tidy(glm::normalize(way), 1));
}

std::optional<GuideSource> sourceUnderPointer(const ToolContext& context)
{
    const auto query = context.pointing.query();
    if (!query)
        return std::nullopt;
    SnapQuestion question{.query = *query};
    question.query.scene = &context.document.index();
    SnapSearch search(context.pointing.hub(), question);
    const Ray sight = search.projector().rayThrough(query->pointer);
    std::optional<GuideSource> source;
    const std::vector<Guide>& guides = context.document.scene().settings().guides;
    for (std::size_t at = 0; at < guides.size() && !source; ++at) {
        const SnapLine line{{guides[at].point, guides[at].direction}};
        if (const auto along = nearestAlong(line.ray, sight);
            along && search.reaches(line.ray.at(*along)))
            source = {{line.snapAt(*along).point, line.ray.direction}, static_cast<int>(at) + 1};
    }
    if (const auto hit = source ? std::nullopt : search.nearest(ElementKind::Edge)) {
        const WorldEdge edge = search.edgeOf(hit->entity, hit->id);
        if (edge.from == edge.to)
            return std::nullopt;
        const SnapLine line = SnapLine::along(edge);
        source = {{line.snapAt(glm::distance(hit->point, edge.from)).point, line.ray.direction}};
        const PlacedMesh& placed = search.meshOf(hit->entity);
        for (const FaceId face : placed.index().topology().facesOfEdge(hit->id))
            if (const Vec3 normal = faceNormal(placed.mesh(), face) * Mat3(placed.toLocal());
                normal != Vec3(0))
                addWay(*source, glm::normalize(normal));
    }
    for (int axis = 0; axis < 3 && source; ++axis)
        addWay(*source, context.workPlane.grid().axes[(axis + 1) % 3]);
    return source;
}

/// Pulls a parallel off a line, whichever of its ways the pointer goes.
class GuidePull : public EditGesture {
public:
    GuidePull(const ToolContext& owner, GuideSource source)
        : EditGesture(owner, Ends::OnRelease), m_source(std::move(source)),
          m_point(m_source.line.point)
    {}

    void draw(Overlay& overlay, std::size_t pane) override
    {
        overlay.line(m_source.line.point, m_point, {.ink = Ink::Preview, .size = 2});
        EditGesture::draw(overlay, pane);
    }

private:
    /// A click lays the guide along the edge itself.
    void confirm() override
    {
        if (!dragged() && m_source.number == 0)
            show(adding(0));
        commit();
    }

    Edit adding(double distance) const
    {
        return {"guide.add",
                {{"point", toJson(m_point)}, {"direction", toJson(m_source.line.direction)}},
                lengthText(std::abs(distance))};
    }

    /// The way that looks most like the pointer's own. The first of those that look the same wins.
    Vec3 wayTowards(const Pointer& pointer) const
    {
        const View& view = context().panes.view(pointer.pane);
        const Projector projector(view);
        const Vec3& start = m_source.line.point;
        const Vec2 pixel = projector.pixelOf(projector.toPane(start));
        const Vec2 travel = view.size.toRender(pointer.at).xy - pixel;
        return std::ranges::max(m_source.ways, {}, [&](const Vec3& way) {
            const Vec3 ahead = start + way * projector.metresPerPixel(start);
            const Vec2 seen = projector.pixelOf(projector.toPane(ahead)) - pixel;
            return glm::length(seen) > 0.1
                       ? std::round(std::abs(glm::dot(glm::normalize(seen), travel)))
                       : -1;
        });
    }

    std::optional<Edit> edit(const Pointer& pointer) override
    {
        const Vec3& start = m_source.line.point;
        const Vec3 way = wayTowards(pointer);
        const auto snap = context().snapping.along(start, way);
        double distance = snap ? snap->distance : 0;
        if (const auto value = typed())
            distance = distance < 0 ? -*value : *value;
        m_point = tidySum(start, way * distance);
        return adding(distance);
    }

    GuideSource m_source;
    Vec3 m_point;
};

class GuideTool : public Tool {
public:
    explicit GuideTool(const ToolContext& context) : m_context(context) {}

    void act(const Action& action) override
    {
        if (const auto source =
                action.begins(action::Use) ? sourceUnderPointer(m_context) : std::nullopt)
            use(*source);
    }

    void draw(Overlay& overlay, std::size_t pane) override
    {
        if (m_context.tools.gesture() != nullptr)
            return;
        if (const auto source = sourceUnderPointer(m_context))
            drawGuide(overlay, m_context.panes.view(pane), source->line,
                      {.ink = removes(*source) ? Ink::Problem : Ink::Hover, .size = 2});
    }

    std::optional<Hit> lit(const std::optional<Hit>& /*hover*/) const override { return {}; }

    Hints hints() const override
    {
        return {{action::Use, text("drag a guide off an edge or a guide")},
                {action::Remove, text("click a guide to remove it")},
                {action::Cancel, text("select")}};
    }

private:
    bool removes(const GuideSource& source) const
    {
        return source.number > 0 && m_context.input.holds(action::Remove);
    }

    void use(const GuideSource& source)
    {
        if (removes(source))
            (void)m_context.shell.run("guide.remove", {{"number", source.number}});
        else
            m_context.tools.begin(std::make_unique<GuidePull>(m_context, source));
    }

    const ToolContext& m_context;
};

} // namespace

void addGuideTool(const ToolContext& context)
{
    context.tools.add<GuideTool>("guide", text("Guide"));
    context.controls.addSwitched("guides", std::make_shared<GuideMarks>(context));
}

} // namespace bw
