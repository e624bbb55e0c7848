#include "viewport/tools/stamp/StampTool.h"

#include "core/commands/registry/Json.h"
#include "core/document/Document.h"
#include "core/document/PrefabCopies.h"
#include "core/document/Prefabs.h"
#include "core/document/SceneIndex.h"
#include "core/document/SceneRay.h"
#include "core/io/PrefabFile.h"
#include "core/math/Rounding.h"
#include "viewport/input/InputState.h"
#include "viewport/overlay/Overlay.h"
#include "viewport/pointing/Pointing.h"
#include "viewport/shell/Shell.h"
#include "viewport/snapping/Snapping.h"
#include "viewport/tools/ToolContext.h"
#include "viewport/tools/Tools.h"
#include "viewport/tools/stamp/Ghost.h"
#include "viewport/tools/stamp/Neighbours.h"
#include "viewport/tools/stamp/StampGesture.h"

#include <cmath>

namespace bw {
namespace {

/// In logical pixels.
constexpr double NeighbourReach = 16;

class StampTool : public Tool {
public:
    explicit StampTool(const ToolContext& context) : m_context(context) {}

    void act(const Action& action) override
    {
        if (action.begins(action::TurnStamp) || action.begins(action::TurnStampBack))
            turn(action.name == action::TurnStamp ? 1 : -1);
        else if (action.begins(action::Use))
            stamp();
    }

    void move(const Pointer& /*pointer*/) override { aim(); }

    void draw(Overlay& overlay, std::size_t /*pane*/) override
    {
        if (!m_landing || !m_ghost || !m_context.pointing.pointer())
            return;
        m_ghost->draw(overlay, affine(axes() * scale(), m_landing->at));
        overlay.dot(m_landing->at, {.ink = Ink::Preview, .size = 7});
        for (const auto& [from, to] : m_landing->contacts)
            overlay.line(from, to, {.ink = Ink::Snap, .size = 3});
    }

    std::optional<Hit> lit(const std::optional<Hit>& /*hover*/) const override
    {
        return std::nullopt;
    }

    Hints hints() const override
    {
        return {{action::Use, text("place, or drag for many")},
                {action::TurnStamp, text("turn")},
                {action::Unsnapped, text("no snap")},
                {action::Cancel, text("select")}};
    }

    std::vector<Argument> options() const override
    {
        return {arg::text("prefab").byDefault(""), arg::angle("heading").byDefault(0),
                arg::number("scale").within(0.001, 1000).byDefault(1),
                arg::angle("turn_by").within(1, 180).byDefault(90),
                arg::flag("catch_neighbours").byDefault(true)};
    }

private:
    struct Landing {
        Vec3 at;
        /// Along the sides that have caught.
        std::vector<std::array<Vec3, 2>> contacts;
    };

    double heading() const { return m_context.tools.option("heading").toDouble(); }
    double scale() const { return m_context.tools.option("scale").toDouble(); }
    Mat3 axes() const { return rotationAbout({0, 1, 0}, heading()); }

    /// With none chosen, that of the selected copy.
    QString chosen() const
    {
        if (QString named = m_context.tools.option("prefab").toString(); !named.isEmpty())
            return named;
        const Scene& scene = m_context.document.scene();
        const auto items = m_context.document.selection().items();
        return items.empty() ? QString() : scene.entity(items[0].entity).prefab;
    }

    void updateGhost()
    {
        const Scene& scene = m_context.document.scene();
        const QString wanted = chosen();
        const QString known = hasPrefab(scene, wanted) ? wanted : prefabInFile(scene, wanted);
        const std::pair question(wanted, hasPrefab(scene, known) ? scene.stamp() : Stamp::None);
        if (std::exchange(m_ghostOf, question) == question)
            return;
        m_ghost.reset();
        if (hasPrefab(scene, known)) {
            m_ghost.emplace(contentsOfPrefab(scene, known));
        } else if (mayHoldPrefab(wanted)) {
            if (const auto read = readPrefabFile(wanted, m_context.document.path()))
                m_ghost.emplace(read->scene);
            else
                m_context.shell.said.notify({read.error().message, true});
        }
    }

    void aim()
    {
        updateGhost();
        m_landing.reset();
        const auto snap = m_context.snapping.point();
        if (!snap)
            return;
        m_landing = Landing{snap->point};
        const auto surface = m_context.pointing.surface(PickEvent::Place);
        if (m_ghost && surface && m_context.tools.option("catch_neighbours").toBool() &&
            !m_context.input.holds(action::Unsnapped))
            m_landing =
                landingBeside(*surface, *snap,
                              {m_ghost->bounds().min * scale(), m_ghost->bounds().max * scale()});
    }

    /// The sums are along the piece's own axes, so that turned pieces meet too.
    Landing landingBeside(const Hit& surface, const Snap& snap, const Box& own) const
    {
        const SceneIndex& index = m_context.document.index();
        const Mat3 turned = axes();
        Vec3 snapped = snap.point * turned;
        Vec3 free = surface.point * turned;
        free.y = snapped.y;
        // Pointing at a wall puts the piece against it, and on the floor that the wall stands on.
        if (const Vec3 normal = surface.normal * turned;
            surface.inScene() && std::abs(normal.y) < 0.5) {
            const int axis = std::abs(normal.x) > std::abs(normal.z) ? 0 : 2;
            snapped[axis] = free[axis] -= (normal[axis] > 0 ? own.min : own.max)[axis];
            snapped.y = free.y = floorBeside(surface) - own.min.y;
        }

        const View& view = m_context.pointing.view();
        const double pixel = Projector(view).metresPerPixel(surface.point) * view.size.scale;
        const auto contacts =
            contactsOf(index, {own.min + free, own.max + free}, turned, NeighbourReach * pixel);
        for (const int axis : {0, 2})
            if (const auto& contact = contacts[axis])
                snapped[axis] = free[axis] + contact->shift;

        Landing landing{tidy(turned * snapped, 100 * (1 + largestMagnitude(snapped)))};
        for (const int axis : {0, 2})
            if (const auto& contact = contacts[axis]) {
                Vec3 from = glm::min(own.min + snapped, contact->neighbour.min);
                Vec3 to = glm::max(own.max + snapped, contact->neighbour.max);
                from.y = to.y = own.min.y + snapped.y;
                from[axis] = to[axis] = contact->level;
                landing.contacts.push_back({turned * from, turned * to});
            }
        if (landing.at != snap.point)
            m_context.snapping.clearMarker();
        return landing;
    }

    /// A room has a floor of its own above its foot.
    double floorBeside(const Hit& wall) const
    {
        constexpr double Clearance = 0.01;
        const SceneIndex& index = m_context.document.index();
        const double foot = extentOfPiece(index, wall.entity, Mat3(1)).min.y;
        const auto floor = castRay(index, {wall.point + wall.normal * Clearance, {0, -1, 0}});
        const bool own =
            floor && copyAbove(index.scene(), index.scene().entity(wall.entity)) == nullptr;
        return own ? glm::max(foot, tidy(floor->point.y, 1e3)) : foot;
    }

    void turn(int way)
    {
        const double turned = heading() + way * m_context.tools.option("turn_by").toDouble();
        std::ignore = m_context.shell.run(
            "tool.options",
            {{"values", QJsonObject{{"heading", turned - 360 * std::floor(turned / 360)}}}});
        aim();
    }

    void stamp()
    {
        if (chosen().isEmpty())
            return m_context.shell.said.notify(
                {text("There is nothing to stamp. Choose a prefab or a model in the Library."),
                 true});
        aim();
        if (!m_landing)
            return;
        const QJsonObject arguments{{"prefab", chosen()},
                                    {"at", toJson(m_landing->at)},
                                    {"heading", heading()},
                                    {"scale", scale()}};
        if (m_ghost)
            m_context.tools.begin(
                dragStamp(m_context, *m_ghost, affine(axes() * scale(), m_landing->at), arguments));
        else // It says what is wrong.
            std::ignore = m_context.shell.run("prefab.place", arguments);
    }

    const ToolContext& m_context;
    std::optional<Ghost> m_ghost;
    /// What was chosen, and the scene if it came from that.
    std::pair<QString, Stamp> m_ghostOf;
    std::optional<Landing> m_landing;
};

} // namespace

void addStampTool(const ToolContext& context)
{
    context.tools.add<StampTool>("stamp", text("Stamp"));
}

} // namespace bw
