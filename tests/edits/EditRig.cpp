#include "tests/edits/EditRig.h"

#include "core/base/TextFile.h"
#include "core/commands/DocumentCommands.h"
#include "core/io/native/NativeFormat.h"
#include "core/mesh/Measures.h"

#include <QTest>

namespace bw {

EditRig::EditRig()
{
    addDocumentCommands(commands, document);
}

QJsonObject EditRig::run(const QString& command, const QJsonObject& arguments)
{
    const Reply reply = commands.run(command, arguments);
    if (reply)
        return *reply;
    QTest::qFail(qPrintable(command + ": " + reply.error().message), __FILE__, __LINE__);
    return {};
}

QString EditRig::refusal(const QString& command, const QJsonObject& arguments)
{
    const Stamp before = document.scene().stamp();
    const Reply reply = commands.run(command, arguments);
    return reply || document.scene().stamp() != before ? QString() : reply.error().message;
}

void EditRig::add(const QString& shape, const QString& name, const Box& box, QJsonObject more)
{
    more["shape"] = shape;
    more["name"] = name;
    more["min"] = toJson(box.min);
    more["max"] = toJson(box.max);
    run("shape.add", more);
}

void EditRig::select(const QStringList& names)
{
    std::vector<EntityId> ids;
    for (const QString& name : names)
        ids.push_back(entity(name).id);
    document.select(Selection::ofEntities(ids));
}

void EditRig::select(ElementKind kind, const QString& name, std::vector<Index> ids)
{
    document.select({kind, {{entity(name).id, std::move(ids)}}});
}

void EditRig::selectVertices(const QStringList& names, const Box& within)
{
    std::vector<Selection::Item> items;
    for (const QString& name : names) {
        items.push_back({entity(name).id});
        for (VertexId id = 0; id < entity(name).mesh.vertexCount(); ++id)
            if (const Vec3 at = vertex(name, id); glm::clamp(at, within.min, within.max) == at)
                items.back().ids.push_back(id);
    }
    document.select({ElementKind::Vertex, std::move(items)});
}

void EditRig::selectFaces(const QString& name, const Vec3& normal, const Box& within)
{
    const Entity& whole = entity(name);
    std::vector<FaceId> faces;
    for (FaceId face = 0; face < whole.mesh.faceCount(); ++face)
        if (const Vec3 at = transformPoint(whole.transform, faceCentre(whole.mesh, face));
            glm::clamp(at, within.min, within.max) == at &&
            glm::dot(transformVector(whole.transform, faceNormal(whole.mesh, face)), normal) >
                0.999)
            faces.push_back(face);
    select(ElementKind::Face, name, std::move(faces));
}

QJsonObject EditRig::cut(const QString& name, const Vec3& from, const Vec3& to, const Vec3& normal,
                         QJsonObject more)
{
    more["name"] = name;
    more["from"] = toJson(from);
    more["to"] = toJson(to);
    more["normal"] = toJson(normal);
    return run("csg.opening", more);
}

QByteArray EditRig::openFixture(const QString& name)
{
    Progress progress;
    document.reset(*loadNative(fixturePath(name), progress));
    return *readFile(fixturePath(name));
}

void EditRig::reopen()
{
    Progress progress;
    const auto opened = sceneFromNative(bytes(), {}, progress);
    if (opened)
        document.reset(*opened);
    else
        QTest::qFail(qPrintable(opened.error().message), __FILE__, __LINE__);
}

void EditRig::move(const Vec3& by)
{
    run("transform.move", {{"by", toJson(by)}});
}

const Entity& EditRig::entity(const QString& name) const
{
    const Entity* found = document.scene().find(name);
    if (found == nullptr)
        qFatal("There is no entity %s", qPrintable(name));
    return *found;
}

Box EditRig::bounds(const QString& name) const
{
    return boundsOf(entity(name).mesh, entity(name).transform);
}

Vec3 EditRig::vertex(const QString& name, VertexId id) const
{
    return transformPoint(entity(name).transform, entity(name).mesh.position(id));
}

double EditRig::volume(const QString& name) const
{
    return volumeOf(entity(name).mesh, entity(name).transform);
}

QByteArray EditRig::bytes() const
{
    return nativeText(document.scene());
}

QString fixturePath(const QString& name)
{
    return qEnvironmentVariable("BW_SOURCE_DIR", ".") + "/tests/edits/fixtures/" + name;
}

} // namespace bw
