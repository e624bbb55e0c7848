#include "core/csg/trim/Trim.h"

#include "core/csg/Arrangement.h"
#include "core/csg/Loops.h"
#include "core/csg/trim/Cells.h"
#include "core/csg/trim/Splits.h"
#include "core/math/Segment.h"
#include "core/ops/editing/MeshEditor.h"

#include <algorithm>
#include <map>

namespace bw::csg {
namespace {

/// Right, up and out of a facet, from a point on it.
struct FacetFrame {
    explicit FacetFrame(const SplitFacet& facet)
        : origin(facet.within),
          right(unit(glm::cross(std::abs(facet.normal.y) < 0.9 ? Vec3(0, 1, 0) : Vec3(0, 0, -1),
                                facet.normal))),
          up(glm::cross(facet.normal, right))
    {}

    Vec2 flat(const Vec3& point) const
    {
        return {glm::dot(point - origin, right), glm::dot(point - origin, up)};
    }
    Vec3 lifted(const Vec2& place) const { return origin + right * place.x + up * place.y; }

    Vec3 origin;
    Vec3 right;
    Vec3 up;
};

/// What a line adds to the times that its outline goes anticlockwise round the origin.
int turnsRoundOrigin(const Vec2& from, const Vec2& to)
{
    const bool rises = to.y > 0;
    if (rises == (from.y > 0) || (cross2(from, to) > 0) != rises)
        return 0;
    return rises ? 1 : -1;
}

/// Each facet has the sheet of the same number. Its outline is drawn in the layer of the result,
/// and each line that splits it in a layer of its own, so that none cancels another.
class Trimmer {
public:
    Trimmer(const Mesh& mesh, const Trimming& trimming)
        : m_editor(mesh), m_trimming(trimming), m_facets(findSplits(mesh, trimming)),
          m_judgedCount(static_cast<Index>(m_facets.size()))
    {}

    Mesh run()
    {
        draw();
        snapTogether(m_drawing, m_trimming.tolerance);
        if (joinLooseEnds())
            snapTogether(m_drawing, m_trimming.tolerance);

        m_sides.resize(m_facets.size());
        m_drawing.forEachSheet([&](const Sheet&, std::span<const Stroke> strokes) {
            if (m_facets[strokes[0].sheet].split)
                keepCells(strokes);
            else
                keepWhole(strokes);
        });
        return written();
    }

private:
    void addStroke(Index sheet, Index from, Index to, Index layer)
    {
        m_drawing.strokes.push_back(
            {sheet, std::min(from, to), std::max(from, to), layer, from < to ? 1 : -1});
    }

    /// The neighbours of the facets that are split are drawn too, to take the new corners.
    void draw()
    {
        for (const SplitFacet& facet : m_facets)
            if (facet.split)
                for (const VertexId vertex : facet.loop)
                    m_vertices.add(vertex);
        const Index looseCount = m_vertices.size();
        std::vector<FaceId> neighbours = m_editor.facesAt(m_vertices.ids());
        std::erase_if(neighbours, [&](FaceId face) {
            return std::ranges::binary_search(m_trimming.faces, face);
        });
        std::ranges::move(facetsOf(m_editor.mesh(), neighbours, m_trimming.tolerance),
                          std::back_inserter(m_facets));

        for (Index sheet = 0; sheet < m_facets.size(); ++sheet) {
            const SplitFacet& facet = m_facets[sheet];
            m_drawing.sheets.push_back({.normal = facet.normal, .mixed = facet.split});
            for (const VertexId vertex : facet.loop)
                m_vertices.add(vertex);
            for (std::size_t at = 0; at < facet.loop.size(); ++at)
                addStroke(sheet, m_vertices.placeOf(facet.loop[at]),
                          m_vertices.placeOf(facet.loop[after(at, facet.loop.size())]),
                          Stroke::OfResult);
        }
        m_drawing.points = m_editor.points(m_vertices.ids());
        for (Index sheet = 0; sheet < m_facets.size(); ++sheet)
            for (const Segment& line : m_facets[sheet].lines) {
                const auto first = static_cast<Index>(m_drawing.points.size());
                m_drawing.points.insert(m_drawing.points.end(), line.begin(), line.end());
                addStroke(sheet, first, first + 1, ++m_layers);
            }
        m_drawing.rough.resize(m_drawing.points.size());
        m_drawing.loose.resize(looseCount, true);
        m_drawing.loose.resize(m_vertices.size(), false);
        m_drawing.loose.resize(m_drawing.points.size(), true);
    }

    /// The lines of a sheet, each once.
    std::vector<FlatLine> linesOf(std::span<const Stroke> strokes) const
    {
        const FacetFrame frame(m_facets[strokes[0].sheet]);
        std::vector<FlatLine> lines;
        for (const Stroke& stroke : strokes)
            if (const Side ends{stroke.low, stroke.high};
                lines.empty() || lines.back().ends != ends)
                lines.push_back({ends,
                                 {frame.flat(m_drawing.points[stroke.low]),
                                  frame.flat(m_drawing.points[stroke.high])}});
        return lines;
    }

    /// Where a wall is only a front and a back, their lines on a cutter end in the open. Joining
    /// the ends gives the wall a cell of its own.
    bool joinLooseEnds()
    {
        std::vector<std::array<Index, 3>> joins;
        m_drawing.forEachSheet([&](const Sheet&, std::span<const Stroke> strokes) {
            if (m_facets[strokes[0].sheet].face < m_trimming.firstOfCutter)
                return;
            std::map<Index, int> degrees;
            for (const FlatLine& line : linesOf(strokes))
                for (const Index end : line.ends)
                    ++degrees[end];
            std::erase_if(degrees, [](const auto& entry) { return entry.second != 1; });
            for (const auto& entry : degrees) {
                const Index end = entry.first;
                const auto nearest = std::ranges::min_element(degrees, {}, [&](const auto& other) {
                    return other.first == end ? Infinity
                                              : glm::distance(m_drawing.points[other.first],
                                                              m_drawing.points[end]);
                });
                if (nearest->first != end)
                    joins.push_back({strokes[0].sheet, end, nearest->first});
            }
        });
        for (const auto& [sheet, from, to] : joins)
            addStroke(sheet, from, to, ++m_layers);
        return !joins.empty();
    }

    /// 1 if a piece stays and faces as its facet does, -1 if it faces the other way, and else 0.
    int facingOf(Index sheet, int side, std::span<const Vec3> points) const
    {
        const SplitFacet& facet = m_facets[sheet];
        const Fate fate =
            sheet < m_judgedCount
                ? m_trimming.judge({facet.face, facet.normal * static_cast<double>(side), points})
                : Fate::Keep;
        if (fate == Fate::Drop)
            return 0;
        const int facing = fate == Fate::Keep ? side : -side;
        FacetFrame frame(facet);
        frame.origin = points[0];
        const auto covers = [&](Index other) {
            const Loop& loop = m_facets[other].loop;
            int turns = 0;
            for (std::size_t at = 0; at < loop.size() && other < sheet; ++at)
                turns += turnsRoundOrigin(frame.flat(m_editor.point(loop[at])),
                                          frame.flat(m_editor.point(loop[after(at, loop.size())])));
            return turns * facing > 0;
        };
        return std::ranges::any_of(facet.flush, covers) ? 0 : facing;
    }

    void addSide(Index sheet, int facing, Index from, Index to)
    {
        if (facing != 0)
            m_sides[sheet][facing > 0 ? 0 : 1].push_back(facing > 0 ? Side{from, to}
                                                                    : Side{to, from});
    }

    void keepWhole(std::span<const Stroke> strokes)
    {
        const Index sheet = strokes[0].sheet;
        const int facing = facingOf(sheet, 1, {&m_facets[sheet].within, 1});
        for (const Stroke& stroke : strokes)
            addSide(sheet, facing, stroke.weight > 0 ? stroke.low : stroke.high,
                    stroke.weight > 0 ? stroke.high : stroke.low);
    }

    int facingOfCell(std::span<const Stroke> strokes, const std::vector<Vec2>& places) const
    {
        if (places.empty())
            return 0;
        const FacetFrame frame(m_facets[strokes[0].sheet]);
        int turns = 0;
        for (const Stroke& stroke : strokes)
            if (stroke.layer == Stroke::OfResult)
                turns += stroke.weight *
                         turnsRoundOrigin(frame.flat(m_drawing.points[stroke.low]) - places[0],
                                          frame.flat(m_drawing.points[stroke.high]) - places[0]);
        std::vector<Vec3> points;
        points.reserve(places.size());
        for (const Vec2& place : places)
            points.push_back(frame.lifted(place));
        return turns == 0 ? 0 : facingOf(strokes[0].sheet, turns > 0 ? 1 : -1, points);
    }

    void keepCells(std::span<const Stroke> strokes)
    {
        const Index sheet = strokes[0].sheet;
        const std::vector<FlatLine> lines = linesOf(strokes);
        const Cells cells = findCells(lines);
        std::vector<int> facings;
        facings.reserve(cells.points.size());
        for (const std::vector<Vec2>& places : cells.points)
            facings.push_back(facingOfCell(strokes, places));
        for (std::size_t at = 0; at < lines.size(); ++at) {
            const int left = facings[cells.beside[at][0]];
            const int right = facings[cells.beside[at][1]];
            if (left == right)
                continue;
            addSide(sheet, left, lines[at].ends[0], lines[at].ends[1]);
            addSide(sheet, right, lines[at].ends[1], lines[at].ends[0]);
        }
    }

    /// The points that lie on a straight edge, and were no corner of a facet that has them now.
    std::vector<bool> needlessPoints() const
    {
        const std::size_t count = m_drawing.points.size();
        std::vector<Side> neighbours(count, {NoIndex, NoIndex});
        std::vector<bool> needed(count);
        std::vector<Index> cornerOf(count, NoIndex);
        for (Index sheet = 0; sheet < m_facets.size(); ++sheet) {
            for (const VertexId vertex : m_facets[sheet].loop)
                cornerOf[m_drawing.welded[m_vertices.placeOf(vertex)]] = sheet;
            const auto meet = [&](Index point, Index other) {
                Side& known = neighbours[point];
                Index& place = known[known[0] == NoIndex || known[0] == other ? 0 : 1];
                if (cornerOf[point] == sheet || (place != NoIndex && place != other))
                    needed[point] = true;
                place = other;
            };
            for (const std::vector<Side>& sides : m_sides[sheet])
                for (const auto& [from, to] : sides) {
                    meet(from, to);
                    meet(to, from);
                }
        }
        std::vector<bool> needless(count);
        for (Index point = 0; point < count; ++point)
            needless[point] =
                !needed[point] && neighbours[point][1] != NoIndex &&
                distanceToSegment(m_drawing.points[point], m_drawing.points[neighbours[point][0]],
                                  m_drawing.points[neighbours[point][1]]) <= m_trimming.tolerance;
        return needless;
    }

    VertexId vertexAt(Index point)
    {
        if (point < m_vertices.size())
            return m_vertices.ids()[point];
        if (!m_added.contains(point))
            m_added[point] = m_editor.addVertex(m_drawing.points[point]);
        return m_added.at(point);
    }

    std::vector<Loop> piecesOf(Index sheet, LoopTracer& tracer)
    {
        std::vector<Loop> pieces;
        for (const std::size_t back : {0, 1}) {
            const Flattening flat(m_facets[sheet].normal * (back == 0 ? 1.0 : -1.0));
            const Loops* loops = &tracer.trace(m_sides[sheet][back], flat);
            const auto tied = m_facets[sheet].split ? withHolesTied(*loops, m_drawing.points, flat,
                                                                    m_trimming.tolerance)
                                                    : std::vector<Side>();
            for (std::size_t at = loops->points.size(); at < tied.size(); ++at)
                if (tied[at][0] < tied[at][1])
                    m_editor.addTie({vertexAt(tied[at][0]), vertexAt(tied[at][1])});
            if (!tied.empty())
                loops = &tracer.trace(tied, flat);
            for (Index at = 0; at < loops->size(); ++at) {
                Loop& piece = pieces.emplace_back();
                for (const Index point : (*loops)[at])
                    piece.push_back(vertexAt(point));
            }
        }
        return pieces;
    }

    static bool isSameLoop(Loop piece, const Loop& loop)
    {
        std::ranges::rotate(piece, std::ranges::find(piece, loop[0]));
        return piece == loop;
    }

    Mesh written()
    {
        const std::vector<bool> needless = needlessPoints();
        LoopTracer tracer(m_drawing.points, needless);
        std::vector<FaceId> made;
        for (Index sheet = 0; sheet < m_facets.size();) {
            const FaceId face = m_facets[sheet].face;
            std::vector<Loop> all;
            bool same = true;
            for (; sheet < m_facets.size() && m_facets[sheet].face == face; ++sheet) {
                std::vector<Loop> pieces = piecesOf(sheet, tracer);
                same = same && pieces.size() == 1 && isSameLoop(pieces[0], m_facets[sheet].loop);
                std::ranges::move(pieces, std::back_inserter(all));
            }
            if (!same)
                m_editor.splitFace(face, std::move(all), made);
        }
        // New vertices lie between old ones, and so within the limits.
        const auto edit = m_editor.finishWithFaces({});
        return edit ? edit->mesh : m_editor.mesh();
    }

    MeshEditor m_editor;
    const Trimming& m_trimming;
    /// Those that are judged, and then their neighbours.
    std::vector<SplitFacet> m_facets;
    Index m_judgedCount;
    /// The first points of the drawing.
    IdList m_vertices;
    IdMap<VertexId> m_added;
    Arrangement m_drawing;
    Index m_layers = 0;
    /// For each facet, round what it keeps facing forward, and round what faces back.
    std::vector<std::array<std::vector<Side>, 2>> m_sides;
};

} // namespace

Mesh trimmed(const Mesh& mesh, const Trimming& trimming)
{
    return Trimmer(mesh, trimming).run();
}

} // namespace bw::csg
