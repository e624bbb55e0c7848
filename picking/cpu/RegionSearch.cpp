#include "picking/cpu/RegionSearch.h"

#include <tbb/parallel_for.h>

namespace bw {
namespace {

std::size_t elementCount(const RegionPiece& piece, ElementKind kind)
{
    const MeshIndex& index = piece.entity->placed.index();
    if (kind == ElementKind::Edge)
        return index.topology().edgeCount();
    return kind == ElementKind::Vertex ? index.mesh().vertexCount() : index.mesh().faceCount();
}

/// Calls `visit(first, bits)` for each run of 32 marks, with a bit for each that is taken.
template <class Visit>
void forEachRun(std::span<const Mark> marks, Visit visit)
{
    std::size_t first = 0;
    for (; first + ByteLaneCount <= marks.size(); first += ByteLaneCount)
        visit(first, bitsOfEqualBytes(&marks[first], static_cast<char>(Mark::Taken)));
    unsigned rest = 0;
    for (std::size_t at = first; at < marks.size(); ++at)
        rest |= marks[at] == Mark::Taken ? 1U << (at - first) : 0;
    visit(first, rest);
}

/// Of faces that are tied together, only the first has been marked.
void markTiedPieces(const Ties& ties, std::span<Mark> marks)
{
    for (const FaceId face : ties.faces())
        marks[face] = marks[ties.firstPiece(face)];
}

} // namespace

void RegionSearch::Found::list(std::vector<Index>& ids) const
{
    vectorised([&] {
        std::size_t count = 0;
        forEachRun(marks, [&](std::size_t, unsigned bits) { count += std::popcount(bits); });
        ids.resize(count);
        Index* next = ids.data();
        forEachRun(marks, [&](std::size_t first, unsigned bits) {
            if (bits == ~0U)
                for (Index at = 0; at < ByteLaneCount; ++at)
                    *next++ = static_cast<Index>(first) + at;
            else
                while (bits != 0)
                    *next++ = static_cast<Index>(first) + takeLowestBit(bits);
        });
    });
}

std::span<const RegionSearch::Found> RegionSearch::search(const PickScope& scope,
                                                          const Marquee& marquee, ElementKind kind,
                                                          const VisibilityTest* visibility)
{
    if (kind == ElementKind::Entity)
        return {};
    const Region region(scope.projector(), marquee);
    findReachedEntities(scope, region, m_entities);
    std::size_t elements = 0;
    m_sights.keepFor(scope, kind, visibility);
    for (const RegionPiece& entity : m_entities) {
        elements += elementCount(entity, kind);
        m_sights.admit(*entity.entity);
    }
    m_marks.assign(elements, Mark::None);

    m_jobs.clear();
    m_found.clear();
    std::size_t patches = 0;
    std::span<Mark> unclaimed = m_marks;
    for (const RegionPiece& entity : m_entities) {
        const auto marks = unclaimed.first(elementCount(entity, kind));
        unclaimed = unclaimed.subspan(marks.size());
        m_found.push_back({entity.entity->id, marks});
        forEachJob(region, entity, [&](const RegionPiece& piece) {
            m_jobs.push_back({piece, marks, m_sights.of(*entity.entity)});
            patches += piece.patchCount();
        });
    }
    // Sheets can stand in only for a test that is about this very scene.
    if (visibility != nullptr && !scope.view().xray && scope.stamp() != Stamp::None &&
        visibility->stampIn(scope.view()) == scope.stamp())
        traceSheets(scope, marquee);

    const auto work = [&](const tbb::blocked_range<std::size_t>& range) {
        markElements(scope, region, m_sheets,
                     std::span(m_jobs).subspan(range.begin(), range.size()), kind, visibility);
    };
    if (patches > PatchesPerJob)
        tbb::parallel_for(tbb::blocked_range<std::size_t>(0, m_jobs.size()), work);
    else
        work({0, m_jobs.size()});
    if (kind == ElementKind::Face) {
        std::span<Mark> rest = m_marks;
        for (const RegionPiece& entity : m_entities) {
            markTiedPieces(entity.entity->placed.index().ties(), rest);
            rest = rest.subspan(elementCount(entity, kind));
        }
    }
    return m_found;
}

/// Gives the jobs sheets, if those pay.
void RegionSearch::traceSheets(const PickScope& scope, const Marquee& marquee)
{
    std::size_t wanted = 0;
    Box bounds;
    for (const MarkJob& job : m_jobs) {
        const PlacedMesh& placed = job.piece.entity->placed;
        // A drag's earlier steps have settled most of a job on its border.
        if (job.piece.inside && !job.searched() && Sheets::suit(placed.index())) {
            wanted += job.piece.patchCount();
            bounds.add(placed.bounds());
        }
    }
    if (wanted < PatchesPerJob || !m_sheets.trace(scope, marquee, bounds, wanted))
        return;
    for (MarkJob& job : m_jobs)
        if (const MeshTrace* trace = m_sheets.traceOf(*job.piece.entity);
            trace != nullptr && trace->reaches(job.piece.node))
            job.trace = trace;
}

} // namespace bw
