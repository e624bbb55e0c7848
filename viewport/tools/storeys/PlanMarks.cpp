#include "viewport/tools/storeys/PlanMarks.h"

#include "core/base/TypedValue.h"
#include "core/document/SceneRay.h"
#include "core/document/SceneSettings.h"
#include "core/mesh/Measures.h"
#include "viewport/panes/Sides.h"
#include "viewport/tools/storeys/Floors.h"
#include "viewport/tools/storeys/SectionFill.h"

#include <algorithm>
#include <map>

namespace bw {
namespace {

/// Keeps what was worked out from each entity's mesh, for as long as that stays as and where it is.
template <class Value>
class SurveyCache {
public:
    /// `height` tells several values of one entity apart: each pane may have its own section.
    template <class Make>
    const Value& of(const PlacedEntity& entity, double height, const Make& make)
    {
        Entry& entry = m_entries[entity.id];
        const Stamp mesh = entity.placed.mesh().stamp();
        if (entry.mesh != mesh || entry.toWorld != entity.placed.toWorld() ||
            entry.values.size() > Panes::Most)
            entry = {mesh, entity.placed.toWorld()};
        const auto found = entry.values.find(height);
        return found != entry.values.end() ? found->second
                                           : entry.values.emplace(height, make()).first->second;
    }

    void forgetRemoved(const Scene& scene)
    {
        if (m_entries.size() > scene.entityCount())
            std::erase_if(m_entries, [&](const auto& entry) { return !scene.find(entry.first); });
    }

private:
    struct Entry {
        Stamp mesh = Stamp::None;
        Mat4 toWorld{1};
        std::map<double, Value> values;
    };

    std::map<EntityId, Entry> m_entries;
};

/// Whether any of a box may be in the pane, and it looks at least `pixels` large.
bool looksLargerThan(const Projector& projector, const Box& box, double pixels)
{
    const double radius = glm::length(box.size()) / 2;
    const double ahead = projector.toPane(box.centre()).z;
    if (projector.perspective() && ahead < 2 * radius)
        return ahead > -radius;
    const auto pixel = projector.project(box.centre());
    const double reach = 2 * radius / projector.metresPerPixel(box.centre());
    return pixel && projector.view().size.toLogical(reach) >= pixels &&
           glm::all(
               glm::lessThan(glm::abs(pixel->xy - projector.centre()), projector.centre() + reach));
}

/// The entities that reach between two heights, and that a view from straight above may show.
std::vector<const PlacedEntity*>
entitiesBetween(const SceneIndex& index, const Projector& projector, double low, double high)
{
    Box box = index.bounds();
    if (!projector.perspective() && std::abs(projector.forward().y) > 1 - 1e-9) {
        const Vec3& eye = projector.view().camera.eye;
        const double reach = glm::length(projector.centre()) * projector.metresPerPixel(eye);
        box = {eye - reach, eye + reach};
    }
    box.min.y = std::max(low, index.bounds().min.y);
    box.max.y = std::min(high, index.bounds().max.y);
    std::vector<const PlacedEntity*> found;
    if (box.min.y <= box.max.y)
        index.tree().forEachNear(box,
                                 [&](Index item) { found.push_back(&index.entities()[item]); });
    return found;
}

class SectionFill : public ViewportControl {
public:
    explicit SectionFill(const ToolContext& context)
        : ViewportControl("section fill", Priority::Handle), m_document(context.document),
          m_onMarks(context.controls.drawingMarks.connect(
              [this](Overlay& overlay, const View& view) { fill(overlay, view); }))
    {
        setActive(false);
    }

    /// It is drawn with the marks instead, so that what a tool draws lies on top of it.
    void draw(Overlay& /*overlay*/, const View& /*view*/, const Hit* /*hover*/) const override {}

private:
    void fill(Overlay& overlay, const View& view)
    {
        if (!shown() || view.section == Infinity)
            return;
        const Scene& scene = m_document.scene();
        const Projector projector(view);
        m_slices.forgetRemoved(scene);
        for (const PlacedEntity* near :
             entitiesBetween(m_document.index(), projector, view.section, view.section)) {
            const PlacedEntity& entity = *near;
            const PlacedMesh& placed = entity.placed;
            if (placed.bounds().min.y > view.section || placed.bounds().max.y <= view.section ||
                !looksLargerThan(projector, placed.bounds(), 3) || !isSurveyed(scene, entity))
                continue;
            const auto slice = [&] {
                return isClosed(placed.mesh())
                           ? sectionFillOf(placed.mesh(), placed.toWorld(), view.section)
                           : std::vector<Trapezoid>();
            };
            const Selection& selection = m_document.selection();
            const bool selected =
                selection.kind() == ElementKind::Entity && selection.holds(entity.id);
            for (const Trapezoid& piece : m_slices.of(entity, view.section, slice))
                overlay.fill(piece, {.ink = selected ? Ink::Selection : Ink::Cut,
                                     .occlusion = Occlusion::Hidden});
        }
    }

    const Document& m_document;
    SurveyCache<std::vector<Trapezoid>> m_slices;
    Connection m_onMarks;
};

class HeightLabels : public ViewportControl {
public:
    explicit HeightLabels(const ToolContext& context)
        : ViewportControl("height labels", Priority::Handle), m_document(context.document)
    {
        setActive(false);
    }

    void draw(Overlay& overlay, const View& view, const Hit* /*hover*/) const override
    {
        const Side* side = sideSeenBy(view.camera);
        if (side == nullptr || side->direction.y <= 0)
            return;
        const Projector projector(view);
        const double metres = view.size.toRender(1.0) * projector.metresPerPixel(Vec3(0));
        std::vector<Vec3> labelled;
        for (const Floor& floor : largestFloors(projector, metres)) {
            const auto crowds = [&](const Vec3& other) {
                return std::hypot(other.x - floor.point.x, other.z - floor.point.z) <
                       metres * (other.y == floor.point.y ? 160 : 44);
            };
            if (std::ranges::any_of(labelled, crowds) || isCovered(floor.point, view.section))
                continue;
            labelled.push_back(floor.point);
            const QString height = formatLength(std::round(floor.point.y * 100) / 100 + 0.0,
                                                m_document.scene().settings().units);
            overlay.label(floor.point, {.text = floor.point.y > 0 ? '+' + height : height,
                                        .offset = {0, 16},
                                        .opacity = 0.7});
        }
    }

private:
    /// In the pane, and broad enough to write on. `metres` is the size of a logical pixel.
    std::vector<Floor> largestFloors(const Projector& projector, double metres) const
    {
        constexpr std::size_t MostLabels = 120;
        constexpr double LeastBreadth = 14;
        const Scene& scene = m_document.scene();
        m_floors.forgetRemoved(scene);
        std::vector<Floor> floors;
        for (const PlacedEntity* near :
             entitiesBetween(m_document.index(), projector, -Infinity, projector.view().section)) {
            const PlacedEntity& entity = *near;
            const PlacedMesh& placed = entity.placed;
            if (!looksLargerThan(projector, placed.bounds(), 2 * LeastBreadth) ||
                !isSurveyed(scene, entity))
                continue;
            for (const Floor& floor :
                 m_floors.of(entity, 0, [&] { return floorsOf(placed.mesh(), placed.toWorld()); }))
                if (floor.breadth > LeastBreadth * metres &&
                    floor.point.y <= projector.view().section &&
                    looksLargerThan(projector, {floor.point, floor.point}, 0))
                    floors.push_back(floor);
        }
        // By place among equals, so that labels stay where they are as the view moves.
        std::ranges::sort(floors, {}, [](const Floor& floor) {
            return std::tuple(-floor.area, floor.point.x, floor.point.z, floor.point.y);
        });
        floors.resize(std::min(floors.size(), MostLabels));
        return floors;
    }

    bool isCovered(const Vec3& point, double section) const
    {
        const Scene& scene = m_document.scene();
        return castRay(m_document.index(), {point, {0, 1, 0}, 1e-4, section - point.y},
                       [&](const PlacedEntity& entity) { return isSurveyed(scene, entity); })
            .has_value();
    }

    const Document& m_document;
    mutable SurveyCache<std::vector<Floor>> m_floors;
};

} // namespace

void addPlanMarks(const ToolContext& context)
{
    context.controls.addSwitched("filled_section", std::make_shared<SectionFill>(context));
    context.controls.addSwitched("height_labels", std::make_shared<HeightLabels>(context));
}

} // namespace bw
