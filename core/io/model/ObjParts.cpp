#include "core/io/model/ObjParts.h"

#include <QHash>

#include <algorithm>

namespace bw {
namespace {

struct ObjPart {
    QString name;
    /// Section `i` reaches up to where section `i + 1` begins.
    std::vector<Index> sections;
    std::vector<VertexId> unusedVertices;
};

/// The last section only marks the end.
std::vector<ObjPart> partsOf(const std::vector<ObjSection>& sections)
{
    const bool byGroup = std::all_of(sections.begin() + 1, sections.end() - 1,
                                     [](const ObjSection& section) { return section.isGroup; });
    std::vector<ObjPart> parts{{.sections = {0}}};
    QHash<QString, std::size_t> groups{{QString(), 0}};
    for (Index at = 1; at + 1 < sections.size(); ++at) {
        const ObjSection& section = sections[at];
        std::size_t part = section.isGroup ? parts.size() - 1 : parts.size();
        if (byGroup) {
            part = groups.value(section.name, parts.size());
            groups.insert(section.name, part);
        }
        if (part == parts.size())
            parts.push_back({.name = section.name});
        parts[part].sections.push_back(at);
    }
    return parts;
}

bool holdsNothing(const ObjContents& contents, const ObjPart& part)
{
    return std::ranges::all_of(part.sections, [&](Index at) {
        const ObjSection& from = contents.sections[at];
        const ObjSection& to = contents.sections[at + 1];
        return from.firstVertex == to.firstVertex && from.firstFace == to.firstFace &&
               from.firstEdge == to.firstEdge && from.firstPoint == to.firstPoint;
    });
}

/// Visits the file's vertex for each corner, edge end and point of a part.
template <class Visit>
void forEachUse(const ObjContents& contents, const ObjPart& part, Visit visit)
{
    const RawMesh& mesh = contents.mesh;
    for (const Index at : part.sections) {
        const ObjSection& from = contents.sections[at];
        const ObjSection& to = contents.sections[at + 1];
        for (Index i = mesh.faceStarts[from.firstFace]; i < mesh.faceStarts[to.firstFace]; ++i)
            visit(mesh.corners[i]);
        for (Index i = from.firstEdge; i < to.firstEdge; ++i)
            std::ranges::for_each(mesh.edges[i], visit);
        for (Index i = from.firstPoint; i < to.firstPoint; ++i)
            visit(contents.points[i]);
    }
}

/// Some programs write an object's vertices before its name, so an unused vertex goes with the
/// used ones that were written with it.
void assignUnusedVertices(const ObjContents& contents, std::vector<ObjPart>& parts)
{
    std::vector<Index> users(contents.mesh.vertexCount(), NoIndex);
    for (Index part = 0; part < parts.size(); ++part)
        forEachUse(contents, parts[part],
                   [&](VertexId vertex) { users[vertex] = std::min(users[vertex], part); });
    for (Index part = 0; part < parts.size(); ++part)
        for (const Index at : parts[part].sections) {
            const VertexId first = contents.sections[at].firstVertex;
            const VertexId last = contents.sections[at + 1].firstVertex;
            const auto user = std::min_element(users.begin() + first, users.begin() + last);
            for (VertexId vertex = first; vertex < last; ++vertex)
                if (users[vertex] == NoIndex)
                    parts[*user == NoIndex ? part : *user].unusedVertices.push_back(vertex);
        }
}

/// `local` is all `NoIndex` before and after, so that a part costs only its own size.
RawMesh meshOfPart(const ObjContents& contents, const ObjPart& part, std::vector<VertexId>& local)
{
    std::vector<VertexId> vertices = part.unusedVertices;
    forEachUse(contents, part, [&](VertexId vertex) {
        if (std::exchange(local[vertex], 0) == NoIndex)
            vertices.push_back(vertex);
    });
    // The file's order, so that ids are those that its author sees.
    std::ranges::stable_sort(vertices);

    const RawMesh& whole = contents.mesh;
    RawMesh mesh;
    mesh.positions.reserve(vertices.size());
    for (const VertexId vertex : vertices) {
        local[vertex] = mesh.vertexCount();
        mesh.positions.push_back(whole.positions[vertex]);
    }
    for (const Index at : part.sections) {
        const ObjSection& from = contents.sections[at];
        const ObjSection& to = contents.sections[at + 1];
        for (FaceId face = from.firstFace; face < to.firstFace; ++face) {
            for (Index i = whole.faceStarts[face]; i < whole.faceStarts[face + 1]; ++i) {
                mesh.corners.push_back(local[whole.corners[i]]);
                mesh.setLastUv(whole.uv(i));
            }
            mesh.endFace(whole.materials[face]);
        }
        for (Index edge = from.firstEdge; edge < to.firstEdge; ++edge)
            mesh.edges.push_back({local[whole.edges[edge][0]], local[whole.edges[edge][1]]});
    }
    for (const VertexId vertex : vertices)
        local[vertex] = NoIndex;
    return mesh;
}

} // namespace

void ObjContents::beginSection(const QString& name, bool isGroup)
{
    sections.push_back({name, isGroup, mesh.vertexCount(), mesh.faceCount(),
                        static_cast<Index>(mesh.edges.size()), static_cast<Index>(points.size())});
}

bool ObjContents::endsInBareVertices() const
{
    const ObjSection& last = sections.back();
    return last.firstVertex < mesh.vertexCount() && last.firstFace == mesh.faceCount() &&
           last.firstEdge == mesh.edges.size() && last.firstPoint == points.size();
}

void addObjParts(ObjContents contents, Model& model)
{
    contents.beginSection({}, false);
    std::vector<ObjPart> parts = partsOf(contents.sections);
    std::erase_if(parts, [&](const ObjPart& part) { return holdsNothing(contents, part); });
    // The usual large file is one object, which needs no copy.
    if (parts.size() == 1) {
        model.addObject(parts[0].name, std::move(contents.mesh));
        return;
    }
    assignUnusedVertices(contents, parts);
    std::vector<VertexId> local(contents.mesh.vertexCount(), NoIndex);
    for (const ObjPart& part : parts)
        if (RawMesh mesh = meshOfPart(contents, part, local); !mesh.positions.empty())
            model.addObject(part.name, std::move(mesh));
}

} // namespace bw
