#include "picking/snap/SnapQuestion.h"

#include "core/document/SceneIndex.h"
#include "core/mesh/Topology.h"
#include "picking/snap/FineSurface.h"

namespace bw {
namespace {

PickQuery placing(const SnapQuestion& question)
{
    PickQuery query = question.query;
    query.event = PickEvent::Place;
    query.only = nullptr;
    query.groups = false;
    query.ignored = question.moving.kind() == ElementKind::Entity && !question.moving.empty()
                        ? &question.moving
                        : nullptr;
    return query;
}

} // namespace

SnapSearch::SnapSearch(PickHub& hub, const SnapQuestion& question)
    : m_hub(hub), m_question(question), m_query(placing(question)), m_scope(m_query, *m_query.scene)
{}

SnapSearch::SnapSearch(SnapSearch& whole, EntityId passedOver)
    : SnapSearch(whole.m_hub, whole.m_question)
{
    m_query.passedOver = passedOver;
    const auto face = whole.nearest(ElementKind::Face);
    m_nearest[static_cast<std::size_t>(ElementKind::Face)].emplace(
        face && face->entity != passedOver ? face : std::nullopt);
}

const PlacedMesh& SnapSearch::meshOf(EntityId entity) const
{
    return m_query.scene->find(entity)->placed;
}

double SnapSearch::pixelsTo(const Vec3& point) const
{
    const auto pixel = projector().project(point);
    return pixel ? m_query.view.size.toLogical(glm::distance(pixel->xy, m_query.pointer.xy))
                 : Infinity;
}

bool SnapSearch::reaches(const Vec3& point) const
{
    return pixelsTo(point) < m_query.tolerance && sees(point);
}

bool SnapSearch::sees(const Vec3& point) const
{
    Occluder occluder;
    return point.y <= m_query.view.section + SectionSlack &&
           !SceneVisibility(m_scope).hides(point, occluder);
}

bool SnapSearch::movesAlong(EntityId entity, ElementKind kind, Index id) const
{
    const Selection& moving = m_question.moving;
    if (!moving.holds(entity))
        return false;
    const auto moves = [&](VertexId vertex) {
        return moving.contains(ElementKind::Vertex, entity, vertex);
    };
    if (kind == ElementKind::Edge)
        return std::ranges::any_of(meshOf(entity).index().topology().edge(id), moves);
    if (kind == ElementKind::Vertex)
        return moves(id);
    const FaceLoop loop = meshOf(entity).mesh().loop(id);
    return std::any_of(loop.begin(), loop.end(), moves);
}

WorldEdge SnapSearch::edgeOf(EntityId entity, EdgeId edge) const
{
    const PlacedMesh& placed = meshOf(entity);
    const auto [from, to] = placed.index().topology().edge(edge);
    return {placed.worldPosition(from), placed.worldPosition(to), entity};
}

PickQuery SnapSearch::queryFor(ElementKind kind) const
{
    PickQuery query = m_query;
    query.filter = {kind};
    return query;
}

std::optional<Hit> SnapSearch::nearest(ElementKind kind)
{
    auto& known = m_nearest.at(static_cast<std::size_t>(kind));
    if (known)
        return *known;
    // Listing all candidates costs more than finding the winner, which usually serves.
    const PickQuery query = queryFor(kind);
    std::optional<Hit> best = m_hub.pick(query);
    if (best && movesAlong(best->entity, kind, best->id)) {
        const auto all = m_hub.reachable(query);
        const auto still = std::ranges::find_if(all, [&](const Candidate& one) {
            return !movesAlong(one.hit.entity, kind, one.hit.id);
        });
        best = still != all.end() ? std::optional(still->hit) : std::nullopt;
    }
    return known.emplace(best && (best->inScene() || kind == ElementKind::Face) ? best
                                                                                : std::nullopt);
}

std::vector<Hit> SnapSearch::edgesWithin(double pixels)
{
    PickQuery query = queryFor(ElementKind::Edge);
    query.tolerance = pixels;
    std::vector<Hit> edges;
    for (const Candidate& candidate : m_hub.reachable(query))
        if (const Hit& hit = candidate.hit;
            hit.inScene() && !movesAlong(hit.entity, hit.kind, hit.id))
            edges.push_back(hit);
    return edges;
}

const std::vector<WorldEdge>& SnapSearch::edgesInReach()
{
    constexpr std::size_t MostEdges = 12;
    if (m_edges)
        return *m_edges;
    m_edges.emplace();
    const auto add = [&](const Hit& hit) {
        if (!hit.inScene() || movesAlong(hit.entity, hit.kind, hit.id))
            return;
        const WorldEdge edge = edgeOf(hit.entity, hit.id);
        if (m_edges->size() < MostEdges && std::ranges::count(*m_edges, edge) == 0 &&
            lengthOnScreen(projector(), edge.from, edge.to) >= ShortestSourceEdge)
            m_edges->push_back(edge);
    };
    if (const auto best = nearest(ElementKind::Edge)) {
        add(*best);
        if (m_edges->empty())
            return *m_edges;
        std::ranges::for_each(edgesWithin(m_query.tolerance), add);
    }
    // Where an edge enters a face, the part of it nearest the pointer may be the hidden one.
    PickQuery through = queryFor(ElementKind::Edge);
    if (!std::exchange(through.view.xray, true))
        if (const auto hidden = m_hub.pick(through))
            add(*hidden);
    return *m_edges;
}

const std::optional<Hit>& SnapSearch::cornerInSight()
{
    constexpr double Reach = 600;
    if (m_corner)
        return *m_corner;
    PickQuery query = queryFor(ElementKind::Vertex);
    query.tolerance = Reach;
    const auto hit = m_hub.pick(query);
    return m_corner.emplace(hit && hit->inScene() ? hit : std::nullopt);
}

EntityId SnapSearch::crowd()
{
    auto hit = nearest(ElementKind::Vertex);
    if (!hit)
        hit = nearest(ElementKind::Face);
    if (!hit || !hit->inScene())
        return EntityId::None;
    const PlacedMesh& placed = meshOf(hit->entity);
    const VertexId vertex =
        hit->kind == ElementKind::Face ? placed.mesh().loop(hit->id)[0] : hit->id;
    return inCrowd(projector(), placed, vertex) ? hit->entity : EntityId::None;
}

double lengthOnScreen(const Projector& projector, const Vec3& from, const Vec3& to)
{
    const auto start = projector.project(from);
    const auto end = projector.project(to);
    return start && end ? projector.view().size.toLogical(glm::distance(start->xy, end->xy))
                        : Infinity;
}

} // namespace bw
