#pragma once

#include "core/io/model/Model.h"

namespace bw {

/// An `o` or a `g` statement, and how many of each element came before it.
struct ObjSection {
    QString name;
    bool isGroup = false;
    Index firstVertex = 0;
    Index firstFace = 0;
    Index firstEdge = 0;
    Index firstPoint = 0;
};

/// All the geometry of an OBJ file, whose objects share one list of vertices.
struct ObjContents {
    RawMesh mesh;
    std::vector<VertexId> points;
    /// The first holds what comes before any statement.
    std::vector<ObjSection> sections{ObjSection{}};

    void beginSection(const QString& name, bool isGroup);
    /// The last section has vertices and nothing else.
    bool endsInBareVertices() const;
};

/// Adds an object for each `o`, or for each name of a `g` in a file with no `o`.
void addObjParts(ObjContents contents, Model& model);

} // namespace bw
