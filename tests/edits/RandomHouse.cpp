#include "tests/edits/RandomHouse.h"

#include "core/document/EntityKeys.h"
#include "core/document/Roles.h"
#include "core/math/Rounding.h"
#include "core/mesh/Measures.h"
#include "core/mesh/Topology.h"
#include "core/recipe/Recipe.h"
#include "tests/edits/SolidProbe.h"

namespace bw {
namespace {

constexpr double Skin = 0.25;

/// Covers the open edges that lie at the height `ground`, and no others.
Mesh withUnderside(const Entity& house, double ground)
{
    const auto topology = house.mesh.topology();
    const auto onGround = [&](VertexId vertex) {
        return std::abs(transformPoint(house.transform, house.mesh.position(vertex)).y - ground) <
               1e-6;
    };
    MeshData data = house.mesh.data();
    VertexId hub = NoIndex;
    for (FaceId face = 0; face < house.mesh.faceCount(); ++face) {
        const FaceLoop loop = house.mesh.loop(face);
        for (Index at = 0; at < loop.size(); ++at)
            if (const VertexId from = loop[at], to = loop[(at + 1) % loop.size()];
                topology->facesOfEdge(topology->edgesOfFace(face)[at]).size() == 1 &&
                onGround(from) && onGround(to)) {
                hub = hub == NoIndex ? data.addVertex(house.mesh.position(from)) : hub;
                data.addFace({to, from, hub});
            }
    }
    return Mesh(std::move(data));
}

} // namespace

RandomHouse::RandomHouse(unsigned seed, Base base) : m_random(seed)
{
    addSource();
    if (base == Base::Open)
        removeUnderside();
    // By the seed, so that the edits are the same with a class and a role as without.
    m_role = roleNames()[seed % RoleNames.size()];
    m_isDoor = seed % 2 == 0;
    m_inPrefab = seed % 3 == 0;
    run("entity.set", {{"entity", "house"}, {"role", m_role}});
    if (m_isDoor)
        run("keys.set", {{"entity", "house"},
                         {"class", "func_door"},
                         {"properties", QJsonObject{{"angle", 90}}}});
    placeAtRandom();
}

void RandomHouse::run(const QString& command, const QJsonObject& arguments)
{
    m_story << command;
    m_warnings << m_rig.run(command, arguments)["warnings"].toVariant().toStringList();
    // That instances change too is no loss.
    m_warnings.removeIf([](const QString& warning) { return warning.contains("changed too"); });
}

void RandomHouse::addSource()
{
    const int kind = upTo(9);
    m_story << QString("source %1").arg(kind);
    const Box box{Vec3(0), m_size};
    if (kind == 0) {
        m_rig.add("room", "house", box, {{"ceiling", true}});
        return;
    }
    if (kind == 1) {
        m_rig.add("box", "house", box);
    } else if (kind == 2) {
        m_rig.run("shape.add",
                  {{"shape", "outline"},
                   {"name", "house"},
                   {"height", 3},
                   {"points", QJsonArray{xyz(0, 0, 0), xyz(8, 0, 0), xyz(8, 0, 8), xyz(0, 0, 8)}}});
    } else if (kind > 4) {
        addPathOrPiece(kind - 5);
    } else if (kind == 3) {
        m_rig.add("box", "house", box);
        m_rig.run("mesh.subdivide");
        m_rig.select({"house"});
    } else {
        m_rig.add("box", "left", {Vec3(0), {5, 3, 8}});
        m_rig.add("box", "right", {{3, 0, 0}, m_size});
        m_rig.run("csg.union", {{"entities", QJsonArray{"left", "right"}}, {"name", "house"}});
    }
    m_shape = kind < 3 || kind == 5;
    m_rig.run("csg.hollow");
}

/// A straight path has no width for a box to stretch, so those on one are grown by their vertices.
void RandomHouse::addPathOrPiece(int kind)
{
    const QJsonArray middle{xyz(4, 0, 0), xyz(4, 0, 8)};
    if (kind == 0) {
        m_rig.add("cover", "house", {Vec3(0), m_size});
    } else if (kind == 1) {
        m_rig.run("shape.add",
                  {{"shape", "corridor"}, {"name", "house"}, {"points", middle}, {"width", 8}});
    } else {
        const QJsonArray profile{QJsonArray{-4, 0}, QJsonArray{4, 0}, QJsonArray{4, 3},
                                 QJsonArray{-4, 3}};
        m_rig.run("shape.add", {{"shape", "sweep"},
                                {"name", "house"},
                                {"points", middle},
                                {"profile", profile},
                                {"upright", kind == 2}});
    }
}

void RandomHouse::removeUnderside()
{
    if (m_rig.entity("house").boolean() != nullptr)
        m_rig.run("csg.apply", {{"entity", "house"}});
    m_rig.selectFaces("house", {0, -1, 0}, {Vec3(-1), {9, 0.1, 9}});
    m_rig.run("mesh.delete");
    m_shape = false;
    m_open = true;
}

void RandomHouse::placeAtRandom()
{
    m_rig.select({"house"});
    if (upTo(2) == 0)
        run("transform.flip", {{"axis", upTo(2) == 0 ? "x" : "z"}});
    if (upTo(3) > 0)
        run("transform.rotate", {{"angle", upTo(2) == 0 ? 90 : 1 + upTo(358)}});
    if (upTo(2) == 0)
        run("transform.move", {{"by", xyz(20'000.1, 300, -7000)}});
    m_frames = {m_rig.entity("house").transform};
}

Mat4 RandomHouse::frameOf(qsizetype instance, std::size_t copy) const
{
    return m_frames[instance] * m_copies[copy];
}

Vec3 RandomHouse::inWall(const Hole& hole, const Vec2& place, double depth) const
{
    if (hole.wall == 0)
        return {m_size.x - depth, place.y, place.x};
    return {place.x, place.y, hole.wall == 2 ? m_size.z - depth : depth};
}

void RandomHouse::cutHole()
{
    // Two places in each of three walls, all in the half that never moves along the wall.
    const int slot = static_cast<int>(m_holes.size());
    if (slot == 6)
        return;
    const int kind = upTo(3);
    const double along = slot < 3 ? 0.5 : 2.25;
    Hole hole{std::array{2, 0, -1}[slot % 3],
              {along, kind == 0 ? Skin : 0.5},
              {along + 1, kind == 0 ? 1.25 : 1.0},
              kind == 0 ? 1 : 0.5};
    const qsizetype instance = upTo(static_cast<int>(m_names.size()));
    const Mat4 frame = frameOf(instance, upTo(static_cast<int>(m_copies.size())));
    const Vec3 outward = inWall(hole, {}, 0) - inWall(hole, {}, 1);

    if (kind < 2) {
        const bool fromInside = upTo(2) == 0;
        const double depth = fromInside ? Skin : 0;
        run("csg.opening",
            {{"from", toJson(transformPoint(frame, inWall(hole, hole.low, depth)))},
             {"to", toJson(transformPoint(frame, inWall(hole, hole.high, depth)))},
             {"normal", toJson(transformVector(frame, fromInside ? -outward : outward))}});
    } else {
        // A cutter of four sides that stands on a corner, and sticks out at both ends.
        const Vec3 normal = transformVector(frame, outward);
        const Vec3 middle = transformPoint(frame, inWall(hole, (hole.low + hole.high) / 2.0));
        run("shape.add", {{"shape", "cylinder"},
                          {"sides", 4},
                          {"up", "+z"},
                          {"min", xyz(-0.5, -0.25, -0.4)},
                          {"max", xyz(0.5, 0.25, 0.15)},
                          {"origin", toJson(middle)},
                          {"rotation", xyz(0, glm::degrees(std::atan2(normal.x, normal.z)), 0)}});
        const Entity& cutter =
            m_rig.document.scene().entity(m_rig.document.selection().entities()[0]);
        hole.area = volumeOf(cutter.mesh) / 0.55;
        run("csg.subtract");
    }
    m_holes.push_back(hole);
}

void RandomHouse::growByVertices(int axis, double by)
{
    const qsizetype instance = upTo(static_cast<int>(m_names.size()));
    const Mat4 frame = frameOf(instance, upTo(static_cast<int>(m_copies.size())));
    const Entity& house = m_rig.entity(m_names[instance]);
    std::vector<VertexId> vertices;
    for (VertexId vertex = 0; vertex < house.mesh.vertexCount(); ++vertex) {
        const Vec3 own = transformPoint(glm::inverse(frame), m_rig.vertex(house.name, vertex));
        if (glm::distance(glm::clamp(own, Vec3(0), m_size), own) < 1e-3 &&
            own[axis] > m_size[axis] - 0.3)
            vertices.push_back(vertex);
    }
    m_rig.select(ElementKind::Vertex, house.name, vertices);
    run("transform.move", {{"by", toJson(Vec3(frame[axis]) * by)}});
}

void RandomHouse::grow()
{
    const int axis = upTo(3);
    const double by = 0.5 * (1 + upTo(3));
    const int way = upTo(3);
    m_story << QString("along %1").arg(axis);
    Vec3 size = m_size;
    size[axis] += by;
    if (way == 0 && m_shape) {
        run("shape.set", {{"entity", m_names[upTo(static_cast<int>(m_names.size()))]},
                          {"space", "local"},
                          {"max", toJson(size)}});
    } else if (way == 1 && m_copies.size() == 1 && m_shape && !mirrors(m_frames[0])) {
        m_rig.select({"house"});
        // A boolean that is made from a shape at a quarter turn has the world's axes.
        const Vec3 outward = Vec3(m_frames[0][axis]) * Mat3(m_rig.entity("house").transform);
        const int own = largestAxisOf(outward);
        run("transform.resize",
            {{"side", QString(outward[own] > 0 ? "+" : "-") + "xyz"[own]}, {"by", by}});
    } else {
        growByVertices(axis, by);
    }
    m_size = size;
}

void RandomHouse::repeat()
{
    const bool mirror = !m_mirrored && (m_arrayed || upTo(2) == 0);
    if (!mirror && m_arrayed)
        return;
    const Mat4& frame = m_frames[0];
    m_rig.select({"house"});
    const Mat4 step =
        mirror ? affine(scaling({-1, 1, 1}), {-4, 0, 0}) : affine(Mat3(1), {0, 0, 60});
    if (mirror)
        run("entity.mirror", {{"point", toJson(transformPoint(frame, {-2, 0, 0}))},
                              {"normal", toJson(Vec3(frame[0]))}});
    else
        run("entity.array", {{"count", 2}, {"by", toJson(transformVector(frame, step[3]))}});
    (mirror ? m_mirrored : m_arrayed) = true;
    for (const Mat4& earlier : std::vector(m_copies))
        m_copies.push_back(step * earlier);
}

void RandomHouse::link()
{
    if (m_names.size() == 3)
        return;
    if (m_inPrefab)
        return placeAsPrefab();
    m_rig.select({m_names.back()});
    run("entity.duplicate", {{"linked", true}, {"by", xyz(0, 60, 0)}});
    m_names << m_rig.document.scene().entity(m_rig.document.selection().entities()[0]).name;
    m_frames.push_back(affine(Mat3(1), {0, 60, 0}) * m_frames.back());
}

void RandomHouse::placeAsPrefab()
{
    if (m_names.size() == 1)
        run("prefab.make", {{"entities", QJsonArray{"house"}}, {"name", "estate"}});
    const Mat4 first = m_rig.entity("estate").transform;
    const Vec3 at = Vec3(first[3]) + Vec3(0, 60 * m_names.size(), 0);
    const double heading = m_names.size() == 1 ? 90 : 37;
    run("prefab.place", {{"prefab", "estate"}, {"at", toJson(at)}, {"heading", heading}});
    const Scene& scene = m_rig.document.scene();
    m_names << scene.entity(scene.childrenOf(m_rig.document.selection().entities()[0])[0]).name;
    m_frames.push_back(affine(rotationAbout({0, 1, 0}, heading), at) * glm::inverse(first) *
                       m_frames[0]);
}

void RandomHouse::moveWhole()
{
    const qsizetype instance = upTo(static_cast<int>(m_names.size()));
    m_rig.select({m_names[instance]});
    if (const int way = upTo(4); way < 3) {
        m_rig.run("select.convert", {{"kind", std::array{"vertex", "edge", "face"}[way]}});
        m_story << "as elements";
    }
    const Vec3 pivot = m_frames[instance][3];
    const double angle = upTo(360);
    run("transform.rotate", {{"angle", angle}, {"pivot", toJson(pivot)}});
    run("transform.move", {{"by", xyz(1.5, 0.5, -2)}});
    const Mat3 turn = rotationAbout({0, 1, 0}, angle);
    m_frames[instance] = affine(turn * Mat3(m_frames[instance]), pivot + Vec3(1.5, 0.5, -2));
}

void RandomHouse::edit()
{
    const int choice = upTo(10);
    if (choice < 3) {
        cutHole();
    } else if (choice < 6) {
        grow();
    } else if (choice == 6) {
        repeat();
    } else if (choice == 7) {
        link();
    } else if (choice == 8) {
        moveWhole();
    } else {
        m_story << "reopen";
        m_rig.reopen();
    }
}

QString RandomHouse::faultInMeaning(qsizetype instance) const
{
    const Entity& house = m_rig.entity(m_names[instance]);
    const Keys keys = keysOf(m_rig.document.scene(), house);
    if (nameOf(house.role) != m_role || keys.className() != (m_isDoor ? "func_door" : ""))
        return house.name + " has lost its role or its class";
    // It was given its own +X, and an angle counts from +Z towards +X.
    const Vec2 heading = unitAt(keys.values["angle"].toDouble());
    if (m_isDoor &&
        glm::distance(Vec3(heading.y, 0, heading.x), Vec3(m_frames[instance][0])) > 1e-6)
        return house.name + " opens another way";
    return {};
}

QString RandomHouse::fault() const
{
    if (!m_warnings.isEmpty())
        return m_warnings.first();
    const Vec3 inner = m_size - 2 * Skin;
    double volume = m_size.x * m_size.y * m_size.z - inner.x * inner.y * inner.z;
    for (const Hole& hole : m_holes)
        volume -= hole.area * Skin;

    for (qsizetype instance = 0; instance < m_names.size(); ++instance) {
        const Entity& house = m_rig.entity(m_names[instance]);
        const Mesh solid = m_open ? withUnderside(house, m_frames[instance][3].y) : house.mesh;
        const double got = volumeOf(solid, house.transform) / static_cast<double>(m_copies.size());
        if (!isClosed(solid) || std::abs(got - volume) > 1e-5)
            return QString("%1 has a volume of %2, not %3").arg(house.name).arg(got).arg(volume);
        if (QString lost = faultInMeaning(instance); !lost.isEmpty())
            return lost;
        if (m_shape && !shapeBehind(house.recipe.get()))
            return house.name + " is no longer a shape";
        for (std::size_t copy = 0; copy < m_copies.size(); ++copy)
            for (const Hole& hole : m_holes) {
                const auto isWallAt = [&](const Vec2& place) {
                    return isInside(house, transformPoint(frameOf(instance, copy),
                                                          inWall(hole, place, Skin / 2)));
                };
                const Vec2 middle = (hole.low + hole.high) / 2.0;
                if (isWallAt({hole.low.x + 0.05, middle.y}) ||
                    isWallAt({middle.x, hole.low.y + 0.05}) ||
                    !isWallAt({hole.low.x - 0.05, middle.y}) ||
                    !isWallAt({middle.x, hole.low.y - 0.05}))
                    return QString("a hole in wall %1 of %2 has moved")
                        .arg(hole.wall)
                        .arg(house.name);
            }
    }
    return {};
}

} // namespace bw
