#pragma once

#include "core/commands/registry/Json.h"
#include "tests/viewport/EditorRig.h"

namespace bw {

/// An editor with the words for building a level and walking it.
class LevelRig : public EditorRig {
public:
    /// 20 m square round the origin, with its top at 0.
    void addFloor();
    void addShape(const QString& shape, const QString& name, const Box& box,
                  const QString& more = {});
    void addMarker(const QString& kind, const Vec3& at);
    /// Across the floor at z = 0, with a door whose middle is at `x`.
    void addWallWithDoor(double width, double height, double x = 0);
    /// Turns all that has been built about the upright through the origin.
    void turnAll(double degrees);

    void start(const Vec3& feet);
    /// Where the feet end.
    Vec3 walk(const Vec3& direction, double seconds, const QString& more = {});
    Vec3 feet();
    QJsonObject path(const Vec3& from, const Vec3& to);
    /// Whether `walk.move` gets the player from each point to the next.
    bool follows(const QJsonArray& points);
    /// The same for a path of any moves, each made as the manual says.
    bool takes(const QJsonObject& path);
    /// The moves of a path that the walker takes, joined by spaces; "none" if there is no path, and
    /// "stuck" if the walker does not get along it.
    QString movesBetween(const Vec3& from, const Vec3& to);
    /// Turns on every move and check.
    void allowAll();
    /// A floor at height 0 in walls of 4 m, and a start near its corner (-10, -10).
    void addYard();
    void addWalls(const QString& name, const Box& inside);
    void addWithRole(const QString& name, const Box& box, const QString& role);
    /// The kinds of the problems, joined by spaces.
    QString problemKinds();

private:
    bool takesLeg(const QJsonObject& leg);
    bool headsFor(const Vec3& goal, const QJsonObject& leg);
    QJsonObject tick(const Vec3& direction, const QString& more = {});
};

[[nodiscard]] QString spelled(const Vec3& point);

} // namespace bw
