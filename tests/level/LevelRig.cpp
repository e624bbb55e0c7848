#include "tests/level/LevelRig.h"

#include "core/commands/registry/Json.h"
#include "core/level/Solids.h"

#include <QJsonDocument>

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

QJsonObject LevelRig::tick(const Vec3& direction, const QString& more)
{
    return run("walk.move",
               text("'direction': %1, 'seconds': 0.008333%2", spelled(direction), more));
}

bool LevelRig::headsFor(const Vec3& goal, const QJsonObject& leg)
{
    const QString move = leg["move"].toString();
    const bool crouch = leg["crouch"].toBool();
    const double step = 4.5 / 120 * (leg["run"].toBool() ? 1.7 : 1);
    QJsonObject now = run("walk.get");
    for (int ticks = 0; ticks < 3000; ++ticks) {
        const Vec3 left = goal - pointFrom(now["at"]);
        const double across = glm::length(inPlan(left));
        const bool carried = now["grounded"].toBool() || now["swimming"].toBool();
        if (across < 0.02 && (move == "walk" || (carried && std::abs(left.y) < 0.2)))
            return true;
        const double rise =
            move == "swim" || now["swimming"].toBool() ? glm::clamp(left.y * 40, -1.0, 1.0) : 0;
        const QJsonObject before = std::exchange(
            now, tick(left, text(", 'pace': %1, 'rise': %2, 'jump': %3, 'sprint': %4, 'crouch': %5",
                                 glm::min(across / step, 1.0), rise,
                                 QString(move == "jump" && ticks == 0 ? "true" : "false"),
                                 QString(leg["run"].toBool() ? "true" : "false"),
                                 QString(crouch ? "true" : "false"))));
        // Taken by a teleport or a pad just before the point.
        if (move == "walk" && across < 0.1 &&
            glm::length(inPlan(pointFrom(now["at"]) - goal)) > across + 0.01)
            return true;
        if (now == before)
            break;
    }
    return false;
}

bool LevelRig::takesLeg(const QJsonObject& leg)
{
    const QString move = leg["move"].toString();
    const Vec3 goal = pointFrom(leg["to"]);
    const auto wait = [&](const Vec3& direction,
                          const std::function<bool(const QJsonObject&)>& until) {
        for (int ticks = 0; ticks < 3000 && !until(run("walk.get")); ++ticks)
            tick(direction, leg["crouch"].toBool() ? ", 'crouch': true, 'rise': 0" : "");
    };
    const auto landed = [](const QJsonObject& now) {
        return now["grounded"].toBool() || now["swimming"].toBool();
    };
    const Vec3 from = feet();
    if (move == "climb") {
        wait(pointFrom(leg["aim"]), [&](const QJsonObject& now) {
            return now["at"][1].toDouble() >= goal.y - 1e-3 ||
                   (now["at"][1].toDouble() > from.y + 0.5 && !now["climbing"].toBool());
        });
    } else if (move == "lift") {
        wait(Vec3(0), [&](const QJsonObject& now) {
            return std::abs(now["at"][1].toDouble() - goal.y) < 0.01 && !now["riding"].toBool();
        });
    } else if (move == "teleport") {
        wait(pointFrom(leg["aim"]), [&](const QJsonObject& now) {
            return glm::length(inPlan(pointFrom(now["at"]) - goal)) < 0.5;
        });
    } else if (move == "pad") {
        wait(pointFrom(leg["aim"]), std::not_fn(landed));
        double top = -Infinity;
        wait(Vec3(0), [&](const QJsonObject& now) {
            return std::exchange(top, now["at"][1].toDouble()) > now["at"][1].toDouble();
        });
        const Vec3 steer = pointFrom(leg["steer"]);
        for (int ticks = 0;
             ticks < 3000 &&
             !landed(tick(steer, text(", 'pace': %1", glm::min(glm::length(steer), 1.0))));
             ++ticks) {
        }
    }
    if (move == "drop" || move == "teleport")
        wait(Vec3(0), landed);
    return headsFor(goal, leg);
}

bool LevelRig::takes(const QJsonObject& path)
{
    const QJsonArray points = path["points"].toArray();
    if (points.isEmpty())
        return false;
    start(pointFrom(points.first()));
    const QJsonArray legs = path["legs"].toArray();
    const bool taken = std::all_of(legs.begin(), legs.end(), [this](const QJsonValue& leg) {
        const bool made = takesLeg(leg.toObject());
        if (!made)
            qWarning("Stopped at %s, on the way to %s", qPrintable(spelled(feet())),
                     qPrintable(spelled(pointFrom(leg["to"]))));
        return made;
    });
    const QJsonObject end = run("walk.stop");
    return taken && end["falls"] == 0 && end["deaths"] == 0 &&
           glm::distance(pointFrom(end["at"]), pointFrom(points.last())) < 0.25;
}

QString LevelRig::movesBetween(const Vec3& from, const Vec3& to)
{
    const QJsonObject found = path(from, to);
    if (!found["reachable"].toBool())
        return "none";
    return takes(found)
               ? found["moves"].toVariant().toStringList().join(' ')
               : "stuck on " +
                     QString(QJsonDocument(found["legs"].toArray()).toJson(QJsonDocument::Compact));
}

void LevelRig::allowAll()
{
    run("level.rules",
        "'moves': ['jump', 'crouch', 'climb', 'link'], 'checks': ['leak', 'trap', 'sealed']");
}

void LevelRig::addWalls(const QString& name, const Box& inside)
{
    const Vec3& low = inside.min;
    const Vec3& high = inside.max;
    addBox(name + " west", {{low.x - 0.25, low.y, low.z - 0.25}, {low.x, high.y, high.z + 0.25}});
    addBox(name + " east", {{high.x, low.y, low.z - 0.25}, {high.x + 0.25, high.y, high.z + 0.25}});
    addBox(name + " north", {{low.x, low.y, low.z - 0.25}, {high.x, high.y, low.z}});
    addBox(name + " south", {{low.x, low.y, high.z}, {high.x, high.y, high.z + 0.25}});
}

void LevelRig::addYard()
{
    addFloor();
    addWalls("yard", {{-10, 0, -10}, {10, 4, 10}});
    addMarker("start", {-8, 0, -8});
}

void LevelRig::addWithRole(const QString& name, const Box& box, const QString& role)
{
    addBox(name, box);
    run("entity.set", text("'entity': '%1', 'role': '%2'", name, role));
}

QString LevelRig::problemKinds()
{
    QStringList kinds;
    for (const auto& problem : run("level.check")["problems"].toArray())
        kinds.append(problem.toObject()["kind"].toString());
    return kinds.join(' ');
}

} // namespace bw
