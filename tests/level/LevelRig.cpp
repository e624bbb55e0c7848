#include "tests/level/LevelRig.h"

#include "core/level/Solids.h"

namespace bw {

QString spelled(const Vec3& point)
{
    return text("[%1, %2, %3]", point.x, point.y, point.z);
}

void LevelRig::addFloor()
{
    addBox("floor", {{-10, -0.5, -10}, {10, 0, 10}});
}

void LevelRig::addShape(const QString& shape, const QString& name, const Box& box,
                        const QString& more)
{
    run("shape.add", text("'shape': '%1', 'name': '%2', 'min': %3, 'max': %4%5", shape, name,
                          spelled(box.min), spelled(box.max), more.isEmpty() ? more : ", " + more));
}

void LevelRig::addMarker(const QString& kind, const Vec3& at)
{
    run("marker.add", text("'kind': '%1', 'at': %2", kind, spelled(at)));
}

void LevelRig::addWallWithDoor(double width, double height, double x)
{
    addBox("left", {{-10, 0, 0}, {x - width / 2, 3, 0.25}});
    addBox("right", {{x + width / 2, 0, 0}, {10, 3, 0.25}});
    addBox("lintel", {{x - width / 2, height, 0}, {x + width / 2, 3, 0.25}});
}

void LevelRig::turnAll(double degrees)
{
    if (degrees == 0)
        return;
    run("select.all");
    run("transform.rotate", text("'axis': [0, 1, 0], 'angle': %1, 'pivot': [0, 0, 0]", degrees));
}

void LevelRig::start(const Vec3& feet)
{
    run("walk.start", "'at': " + spelled(feet));
}

Vec3 LevelRig::walk(const Vec3& direction, double seconds, const QString& more)
{
    return pointFrom(run("walk.move", text("'direction': %1, 'seconds': %2%3", spelled(direction),
                                           seconds, more.isEmpty() ? more : ", " + more))["at"]);
}

Vec3 LevelRig::feet()
{
    return pointFrom(run("walk.get")["at"]);
}

QJsonObject LevelRig::path(const Vec3& from, const Vec3& to)
{
    return run("level.path", text("'from': %1, 'to': %2", spelled(from), spelled(to)));
}

bool LevelRig::follows(const QJsonArray& points)
{
    if (points.isEmpty())
        return false;
    start(pointFrom(points.first()));
    Vec3 at = feet();
    for (const auto& point : points) {
        const Vec3 goal = pointFrom(point);
        const auto left = [&] { return glm::distance(inPlan(at), inPlan(goal)); };
        for (int tries = 0; left() > 0.04; ++tries) {
            if (tries == 60)
                return false;
            at = walk(goal - at, glm::max(left() / 4.5 * 0.9, 1.0 / 120));
            while (!run("walk.get")["grounded"].toBool())
                at = walk(Vec3(0), 0.1);
        }
    }
    return std::abs(at.y - pointFrom(points.last()).y) < 0.2;
}

QString LevelRig::problemKinds()
{
    QStringList kinds;
    for (const auto& problem : run("level.check")["problems"].toArray())
        kinds.append(problem.toObject()["kind"].toString());
    return kinds.join(' ');
}

} // namespace bw
