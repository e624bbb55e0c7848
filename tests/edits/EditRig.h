#pragma once

#include "core/commands/registry/CommandRegistry.h"
#include "core/commands/registry/Json.h"
#include "core/document/Document.h"
#include "core/math/Box.h"

namespace bw {

/// A document with its commands.
struct EditRig {
    Document document;
    CommandRegistry commands{document};

    EditRig();

    /// Fails the test if the command fails.
    QJsonObject run(const QString& command, const QJsonObject& arguments = {});
    /// The message of a command that must fail and change nothing.
    QString refusal(const QString& command, const QJsonObject& arguments = {});

    void add(const QString& shape, const QString& name, const Box& box, QJsonObject more = {});
    void select(const QStringList& names);
    void select(ElementKind kind, const QString& name, std::vector<Index> ids);
    /// The vertices of some entities that lie in a box of the world.
    void selectVertices(const QStringList& names,
                        const Box& within = {Vec3(-Infinity), Vec3(Infinity)});
    /// The faces of an entity that face along `normal` and have their centre in a box of the world.
    void selectFaces(const QString& name, const Vec3& normal, const Box& within);
    void move(const Vec3& by);
    /// Returns the reply of csg.opening.
    QJsonObject cut(const QString& name, const Vec3& from, const Vec3& to, const Vec3& normal,
                    QJsonObject more = {});
    /// Opens a file in `tests/edits/fixtures`, and returns its bytes.
    QByteArray openFixture(const QString& name);
    /// Saves the scene and opens it again.
    void reopen();

    const Entity& entity(const QString& name) const;
    Box bounds(const QString& name) const;
    Vec3 vertex(const QString& name, VertexId id) const;
    double volume(const QString& name) const;
    /// The file that saving would write.
    QByteArray bytes() const;
};

inline const Box UnitBox{Vec3(0), Vec3(1)};

[[nodiscard]] inline QJsonArray xyz(double x, double y, double z)
{
    return {x, y, z};
}

/// A file in `tests/edits/fixtures`.
[[nodiscard]] QString fixturePath(const QString& name);

} // namespace bw
