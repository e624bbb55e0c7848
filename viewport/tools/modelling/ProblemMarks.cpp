#include "viewport/tools/modelling/ProblemMarks.h"

#include "core/csg/SelfCrossings.h"
#include "core/csg/trim/MeshDifference.h"
#include "core/document/Document.h"
#include "core/mesh/Topology.h"
#include "core/ops/MeshOps.h"
#include "viewport/overlay/Overlay.h"
#include "viewport/tools/modelling/Grip.h"

namespace bw {
namespace {

/// Of each kind. More would only slow the picture.
constexpr std::size_t MostMarks = 20'000;
/// A mesh with more faces is not checked again at each step of a drag.
constexpr Index MostFacesInDrag = 50'000;
/// One with more is not searched for crossings, which would hold up the picture.
constexpr Index MostFacesSearched = 50'000;
constexpr Index MostFacesSearchedInDrag = 5'000;

struct ProblemLook {
    const char* words;
    Style style;
};

const std::array<ProblemLook, 5> ProblemLooks{{
    {QT_TR_NOOP("Open border edges: %1"),
     {.ink = Ink::Problem, .size = 3, .occlusion = Occlusion::Faint}},
    {QT_TR_NOOP("Non-manifold edges: %1"),
     {.ink = Ink::Inspected, .size = 5, .occlusion = Occlusion::Faint}},
    {QT_TR_NOOP("Non-planar faces: %1"),
     {.ink = Ink::Preview, .size = 2.5, .occlusion = Occlusion::Faint, .dashed = true}},
    {QT_TR_NOOP("Crossing faces: %1"),
     {.ink = Ink::Warning, .size = 5, .occlusion = Occlusion::Faint}},
    {QT_TR_NOOP("Inside-out faces: %1"),
     {.ink = Ink::Snap, .size = 2.5, .occlusion = Occlusion::Faint, .dashed = true}},
}};

void addLegendLine(Overlay& overlay, int row, const QString& words, Ink ink)
{
    overlay.label(LogicalPoint{{10, 40 + 24 * row}}, {.text = words, .ink = ink, .pivot = Vec2(0)});
}

} // namespace

ProblemMarks::ProblemMarks(const Document& document)
    : ViewportControl("mesh check", Priority::Scene), m_document(document)
{}

void ProblemMarks::draw(Overlay& overlay, const View& /*view*/, const Hit* /*hover*/) const
{
    followScene();
    int rows = 0;
    for (std::size_t kind = 0; kind < ProblemLooks.size(); ++kind) {
        const ProblemLook& look = ProblemLooks[kind];
        std::size_t count = 0;
        std::size_t drawn = 0;
        for (const auto& entry : m_entities) {
            const Marks& marks = entry.second.kinds[kind];
            count += marks.count;
            for (std::size_t at = 0; at < marks.lines.size() && drawn < MostMarks; ++at, ++drawn)
                overlay.line(marks.lines[at][0], marks.lines[at][1], look.style);
        }
        if (count > 0)
            addLegendLine(overlay, rows++, text(look.words, count), look.style.ink);
    }
    if (std::ranges::any_of(m_entities, [](const auto& entry) { return entry.second.unsearched; }))
        addLegendLine(overlay, rows++, text("Select Mesh Problems finds crossings in dense meshes"),
                      Ink::DimText);
    if (rows == 0)
        addLegendLine(overlay, 0, text("The mesh check finds nothing"), Ink::Good);
}

ProblemMarks::Checked ProblemMarks::check(const Entity& entity, Index mostFacesSearched)
{
    const auto topology = entity.mesh.topology();
    const MeshProblems problems = checkMesh(entity.mesh, entity.transform, PlanarTolerance);
    const auto addEdges = [&](Marks& marks, std::span<const EdgeId> edges) {
        for (const EdgeId edge : edges)
            if (marks.lines.size() < MostMarks && !edgeHidden(entity.mesh, *topology, edge))
                marks.lines.push_back({vertexInWorld(entity, topology->edge(edge)[0]),
                                       vertexInWorld(entity, topology->edge(edge)[1])});
    };
    Checked checked{entity.mesh.stamp(),
                    entity.transform,
                    {{{problems.openBorders.size()},
                      {problems.nonManifoldEdges.size()},
                      {problems.nonPlanarFaces.size()}}}};
    addEdges(checked.kinds[0], problems.openBorders);
    addEdges(checked.kinds[1], problems.nonManifoldEdges);
    for (const FaceId face : problems.nonPlanarFaces)
        addEdges(checked.kinds[2], topology->edgesOfFace(face));

    checked.unsearched = entity.mesh.faceCount() > mostFacesSearched;
    if (checked.unsearched)
        return checked;
    const SelfCrossings crossings = findSelfCrossings(entity.mesh, csg::sidesCancel(entity.mesh));
    Marks& crossing = checked.kinds[3] = {crossings.faces.size()};
    for (const auto& [from, to] : crossings.lines)
        crossing.lines.push_back(
            {transformPoint(entity.transform, from), transformPoint(entity.transform, to)});
    if (crossings.lines.empty())
        for (const FaceId face : crossings.faces)
            addEdges(crossing, topology->edgesOfFace(face));
    checked.kinds[4].count = crossings.insideOut.size();
    for (const FaceId face : crossings.insideOut)
        addEdges(checked.kinds[4], topology->edgesOfFace(face));
    return checked;
}

void ProblemMarks::followScene() const
{
    const Scene& scene = m_document.scene();
    if (m_scene == scene.stamp())
        return;
    // The end of a drag keeps the scene, and has more searched.
    m_scene = m_document.previewing() ? Stamp::None : scene.stamp();
    auto earlier = std::exchange(m_entities, {});
    for (const Entity* entity : scene.entities()) {
        if (!scene.shown(*entity) || !entity->isBody() || entity->mesh.empty())
            continue;
        Checked& known = earlier[entity->id];
        const Index most = m_document.previewing() ? MostFacesSearchedInDrag : MostFacesSearched;
        if (known.mesh == entity->mesh.stamp() && known.transform == entity->transform &&
            (!known.unsearched || entity->mesh.faceCount() > most))
            m_entities[entity->id] = std::move(known);
        else if (!m_document.previewing() || entity->mesh.faceCount() <= MostFacesInDrag)
            m_entities[entity->id] = check(*entity, most);
        else
            m_scene = Stamp::None;
    }
}

} // namespace bw
