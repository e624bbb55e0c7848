#include "core/booleans/LiveBooleans.h"
#include "core/document/ReplaceMesh.h"
#include "core/edits/MeshTargets.h"
#include "core/edits/carving/Carving.h"
#include "core/edits/carving/CarvingCommands.h"
#include "core/ops/MeshOps.h"
#include "core/transform/Extent.h"

namespace bw {
namespace {

class PlaneCutter {
public:
    PlaneCutter(Document& document, const Vec3& point, const Vec3& normal, bool keepBack)
        : m_document(document), m_scene(document.scene()), m_point(point), m_normal(normal),
          m_keepBack(keepBack)
    {}

    Status cut(const Entity& body)
    {
        if (Status fit = checkCarvable(m_document.scene(), body); !fit)
            return fit;
        if (Status invertible = checkInvertible(body); !invertible)
            return invertible;
        const Solid solid(body.mesh);
        const auto defect = solid.findDefect();
        if (defect && defect->kind != SolidDefect::Kind::Open)
            return Error{m_document.booleans().refuse(body, *defect)};
        const Vec3 point = transformPoint(glm::inverse(body.transform), m_point);
        const Vec3 normal = m_normal * Mat3(body.transform);
        const Mesh front = partInFront(solid, point, normal);
        const Mesh back = partInFront(solid, point, -normal);
        if (front.empty() && !back.empty() && !m_keepBack) {
            m_dropped.push_back(body.id);
            return {};
        }
        m_kept.push_back(body.id);
        if (front.empty() || back.empty())
            return {};
        if (defect)
            m_warnings.append(text("\"%1\" is open, so the cut has no cap.", body.name));
        return keepParts(body, front, back);
    }

    Reply finish()
    {
        if (m_kept.empty())
            return failure("All of it lies on the side that would go. Move the plane, or keep the "
                           "other side.");
        if (m_changes.empty() && m_dropped.empty())
            m_warnings.append(text("The plane misses, so nothing was cut."));
        replaceMeshes(m_scene, m_changes);
        for (const EntityId id : m_dropped)
            removeBody(m_scene, id);
        m_document.commit(text("Plane Cut"), std::move(m_scene), Selection::ofEntities(m_kept));
        return QJsonObject{{"warnings", m_warnings}};
    }

private:
    Status keepParts(const Entity& body, const Mesh& front, const Mesh& back)
    {
        if (m_keepBack && (body.outline || instanceCount(m_scene, body) > 1)) {
            // A second entity would be another operand, or would be missing from the instances.
            MeshData both = front.data();
            appendMesh(both, back, Mat4(1));
            m_changes.push_back({body.id, Mesh(std::move(both))});
            return {};
        }
        m_changes.push_back({body.id, front});
        if (!m_keepBack)
            return {};
        m_kept.push_back(m_scene.add({.name = body.name,
                                      .parent = body.parent,
                                      .transform = body.transform,
                                      .mesh = back,
                                      .layer = body.layer,
                                      .pivot = body.pivot,
                                      .collision = body.collision,
                                      .smoothAngle = body.smoothAngle}));
        return m_scene.checkRoomFor(0);
    }

    Document& m_document;
    Scene m_scene;
    Vec3 m_point;
    Vec3 m_normal;
    bool m_keepBack;
    std::vector<MeshChange> m_changes;
    std::vector<EntityId> m_kept;
    std::vector<EntityId> m_dropped;
    QJsonArray m_warnings;
};

Reply cutByPlane(Document& document, const Arguments& arguments)
{
    const auto targets = targetEntities(document, arguments);
    if (!targets)
        return targets.error();
    const auto normal = directionFrom(arguments, "normal");
    if (!normal)
        return normal.error();
    const QString keep = arguments.text("keep");
    PlaneCutter cutter(document, arguments.point("point"), keep == "back" ? -*normal : *normal,
                       keep == "both");
    const Scene& scene = document.scene();
    bool any = false;
    for (const EntityId id : withMembers(scene, *targets)) {
        const Entity& entity = scene.entity(id);
        const bool asked = std::ranges::binary_search(*targets, id);
        if (!isBody(entity) || (!asked && !scene.selectable(entity)))
            continue;
        any = true;
        if (const Status cut = cutter.cut(entity); !cut)
            return cut.error();
    }
    return any ? cutter.finish() : failure("None of this is a mesh. Select one.");
}

} // namespace

void addPlaneCutCommand(CommandRegistry& registry, Document& document)
{
    registry.add(onTargets(document, "mesh.plane_cut", text("Plane Cut"), cutByPlane,
                           {arg::point("point"), arg::vector("normal"),
                            arg::choice("keep", {"front", "back", "both"}).byDefault("both")}));
}

} // namespace bw
