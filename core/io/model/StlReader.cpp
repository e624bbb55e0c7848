#include "core/base/TextFile.h"
#include "core/io/model/Readers.h"
#include "core/io/model/TextScanner.h"

#include <QFileInfo>
#include <QtEndian>

namespace bw {
namespace {

// A binary file is 80 bytes of anything, a count, and for each triangle a normal, three corners
// and two spare bytes.
constexpr qsizetype StlHeaderBytes = 84;
constexpr qsizetype StlPointBytes = 12;
constexpr qsizetype StlTriangleBytes = 50;

qsizetype declaredTriangles(const QByteArray& bytes)
{
    return bytes.size() < StlHeaderBytes ? 0 : qFromLittleEndian<quint32>(bytes.constData() + 80);
}

/// How many bytes the file has beyond those that it would need if it were binary.
qsizetype binarySurplus(const QByteArray& bytes)
{
    return bytes.size() - StlHeaderBytes - declaredTriangles(bytes) * StlTriangleBytes;
}

void addStlCorner(RawMesh& mesh, const Vec3& position)
{
    mesh.corners.push_back(mesh.vertexCount());
    mesh.positions.push_back(position);
}

Result<Model> readBinaryStl(const QByteArray& bytes, const QString& fileName, Progress& progress)
{
    const qsizetype surplus = binarySurplus(bytes);
    if (surplus < 0)
        return failure(
            "%1 is truncated, or no STL file: it lacks %2 bytes. Copy or export it again.",
            fileName, -surplus);
    const qsizetype count = declaredTriangles(bytes);
    RawMesh mesh;
    mesh.positions.reserve(3 * count);
    for (qsizetype triangle = 0; triangle < count; ++triangle) {
        const char* record = bytes.constData() + StlHeaderBytes + triangle * StlTriangleBytes;
        for (int corner = 1; corner <= 3; ++corner) {
            std::array<float, 3> xyz{};
            qFromLittleEndian<float>(record + corner * StlPointBytes, 3, xyz.data());
            addStlCorner(mesh, {xyz[0], xyz[1], xyz[2]});
        }
        mesh.endFace();
        if (!keepReading(progress, static_cast<double>(triangle) / static_cast<double>(count)))
            return loadCancelled();
    }
    Model model;
    model.addObject({}, std::move(mesh));
    if (surplus > 0)
        model.warnings << text("%1 bytes after the last triangle were skipped.", surplus);
    return model;
}

/// Reads up to and including `endsolid`.
Result<RawMesh> readStlSolid(TextScanner& scanner, Progress& progress)
{
    RawMesh mesh;
    for (auto word = scanner.nextLine(); !isKeyword(word, "endsolid"); word = scanner.nextLine()) {
        if (scanner.inUnfinishedLine())
            return scanner.cutShort();
        if (isKeyword(word, "vertex")) {
            const auto position = scanner.point();
            if (!position)
                return position.error();
            addStlCorner(mesh, *position);
        } else if (isKeyword(word, "endfacet")) {
            mesh.endFace();
        } else if (!isKeyword(word, "facet") && !isKeyword(word, "outer") &&
                   !isKeyword(word, "endloop") && !isKeyword(word, "color")) {
            return scanner.error(
                text("\"%1\" is not part of STL. Export it again.", excerpt(word)));
        }
        if (!keepReading(progress, scanner.fraction()))
            return loadCancelled();
    }
    return mesh;
}

Result<Model> readTextStl(TextScanner scanner, Progress& progress)
{
    Model model;
    for (auto word = scanner.nextLine(); !word.empty(); word = scanner.nextLine()) {
        if (!isKeyword(word, "solid"))
            return scanner.error(
                text("\"solid\" should be here, not \"%1\". Export it again.", excerpt(word)));
        const QString name = scanner.rest();
        auto mesh = readStlSolid(scanner, progress);
        if (!mesh)
            return mesh.error();
        model.addObject(name, std::move(*mesh));
    }
    return model;
}

} // namespace

Result<Model> readStl(const QString& path, Progress& progress)
{
    const auto bytes = readFile(path);
    if (!bytes)
        return bytes.error();
    const QString fileName = QFileInfo(path).fileName();
    // Binary files may begin with "solid" too, but their count holds a zero byte.
    if (binarySurplus(*bytes) != 0)
        if (auto contents = decodedText(*bytes); !contents.left(2 * StlHeaderBytes).contains('\0'))
            return readTextStl({std::move(contents), fileName}, progress);
    return readBinaryStl(*bytes, fileName, progress);
}

} // namespace bw
