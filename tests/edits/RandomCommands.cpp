#include "tests/edits/RandomCommands.h"

#include "core/commands/entities/ShapeArguments.h"
#include "core/document/Rows.h"
#include "core/mesh/Measures.h"

namespace bw {
namespace {

/// Values for arguments.
struct Dice {
    const Scene& scene;
    std::mt19937& random;

    int upTo(int most) const
    {
        return 1 + static_cast<int>(random() % static_cast<unsigned>(most));
    }
    bool flag() const { return upTo(2) == 1; }
    /// Now a round number, now one with all its digits.
    double number(double least, double most) const
    {
        const double value = std::uniform_real_distribution(least, most)(random);
        return flag() ? value : std::ceil(value * 10) / 10;
    }
    QJsonArray point(double least = -5, double most = 5) const
    {
        return {number(least, most), number(least, most), number(least, most)};
    }
    QString oneOf(const QStringList& words) const
    {
        return words[upTo(static_cast<int>(words.size())) - 1];
    }
    QString axis() const { return oneOf({"x", "y", "z"}); }
    QString space() const { return oneOf({"world", "local", "normal"}); }
    QString entity() const
    {
        QStringList names{"nothing"};
        for (const Entity* entity : scene.entities())
            names.append(entity->name);
        return oneOf(names);
    }
    QString group() const
    {
        QStringList names{"nothing"};
        for (const Entity* entity : scene.entities())
            if (entity->mesh.empty() && !entity->recipe)
                names.append(entity->name);
        return oneOf(names);
    }
    QString path() const
    {
        QStringList names{"nothing"};
        for (const Entity* entity : scene.entities())
            if (hasPath(*entity))
                names.append(entity->name);
        return oneOf(names);
    }
    /// There are many, since one that held every space would be slow to work out.
    QString shell() const
    {
        return QString("shell %1").arg(upTo(1 + static_cast<int>(scene.entityCount()) / 20));
    }
    QJsonArray entities() const { return {entity(), entity(), entity()}; }
    /// On the side of something's bounds, where there often is a wall.
    QJsonObject opening() const
    {
        const Entity* wall = scene.find(entity());
        const Box box = wall != nullptr && !wall->mesh.empty()
                            ? boundsOf(wall->mesh, wall->transform)
                            : UnitBox;
        const Vec3 middle(box.centre().x, box.centre().y, box.max.z);
        const Vec3 half(number(0.1, 0.5), number(0.1, 0.5), 0);
        return {{"from", toJson(middle - half)},
                {"to", toJson(middle + half)},
                {"normal", xyz(0, 0, 1)},
                {"this_copy", upTo(4) == 1}};
    }
    QJsonObject elements() const { return {{entity(), QJsonArray{upTo(5), upTo(5) - 1}}}; }
    QJsonObject set(const char* kind) const
    {
        return {{"kind", kind}, {"items", QJsonObject{{entity(), QJsonArray{upTo(5)}}}}};
    }
};

/// Each family of commands adds its lines here. Selecting is frequent, so that edits have targets.
std::vector<RandomCommand> shapingCommands(const Dice& d)
{
    return {
        {"select.set", {{"kind", "entity"}, {"items", QJsonObject{{d.entity(), QJsonArray()}}}}},
        {"select.set", {{"kind", "entity"}, {"items", QJsonObject{{d.entity(), QJsonArray()}}}}},
        {"select.set", {{"kind", "face"}, {"items", d.elements()}}},
        {"select.set", {{"kind", d.oneOf({"vertex", "edge"})}, {"items", d.elements()}}},
        {d.oneOf({"select.grow", "select.linked", "select.loop", "select.ring"})},
        {d.oneOf({"edit.undo", "edit.redo"})},
        {"edit.jump", {{"by", d.upTo(5) - 3}}},

        {"shape.add",
         {{"shape", d.oneOf(shapeNames())}, {"min", d.point(-5, 0)}, {"max", d.point(1, 5)}}},
        {"shape.add",
         {{"shape", d.oneOf({"wall", "outline"})},
          {"points", QJsonArray{d.point(), d.point(), d.point()}},
          {"rotation", d.point(0, 90)}}},
        {"shape.set",
         {{"entity", d.entity()}, {"max", d.point(0, 9)}, {"space", d.oneOf({"world", "local"})}}},
        {"shape.set",
         {{"entity", d.entity()}, {d.oneOf({"sides", "steps", "thickness"}), d.upTo(9)}}},

        {"transform.move", {{"by", d.point()}, {"space", d.space()}}},
        {"transform.move", {{"from", d.point()}, {"to", d.point()}}},
        {"transform.rotate",
         {{"axis", d.point()}, {"angle", 15 * d.upTo(24)}, {"space", d.space()}}},
        {"transform.scale", {{"by", d.point(0.5, 1.5)}, {"space", d.space()}}},
        {"transform.flip", {{"axis", d.axis()}}},
        {"transform.set", {{d.oneOf({"position", "rotation", "scale", "size"}), d.point(0.5, 2)}}},
        {d.oneOf({"transform.align", "transform.distribute"}),
         {{"axis", d.axis()}, {"entities", d.entities()}}},
        {"transform.drop"},
        {d.oneOf({"mesh.extrude", "mesh.push_pull", "mesh.inset", "mesh.slide"}),
         {{"distance", d.number(0.1, 1)}}},
        // The selection is seldom of the kind that these need.
        {d.oneOf({"mesh.extrude", "mesh.push_pull", "mesh.inset"}),
         {{"distance", d.number(0.01, 0.1)}, {"on", d.set("face")}}},
        {"mesh.slide", {{"distance", d.number(0.01, 0.1)}, {"on", d.set("edge")}}},
        {d.oneOf({"mesh.bevel", "mesh.loop_cut", "mesh.split", "mesh.dissolve"}),
         {{"on", d.set("edge")}}},
        {d.oneOf({"mesh.bevel", "mesh.loop_cut", "mesh.split", "mesh.dissolve", "mesh.delete",
                  "mesh.flip", "mesh.weld", "mesh.detach", "mesh.repair", "mesh.resolve"})},
        {d.oneOf({"entity.mirror", "entity.array", "entity.remove_modifiers", "entity.set_pivot"})},
        {"entity.mirror", {{"point", d.point()}, {"fixed", true}}},
        {"entity.radial_array", {{"count", 2}, {"axis", d.point()}}},
        {"transform.resize", {{"side", d.oneOf({"+", "-"}) + d.axis()}, {"by", d.number(-1, 1)}}},
        {"transform.move", {{"by", d.point()}, {"copy", d.oneOf({"plain", "linked"})}}},

        {d.oneOf({"csg.union", "csg.subtract", "csg.intersect"}),
         {{"entities", QJsonArray{d.entity(), d.entity()}}}},
        {d.oneOf({"csg.apply", "csg.release", "csg.hollow"})},
        {"step.set", {{"entity", d.entity()}, {"number", 1}, {"enabled", d.flag()}}},
        {"step.remove", {{"entity", d.entity()}, {"number", 1}}},
        {"mesh.symmetrise", {{"normal", d.point()}}},
        {"entity.mirror", {{"bisect", true}, {"markers", d.flag()}}},
        {"csg.opening", d.opening()},
        {"space.add",
         {{"min", d.point(-5, 0)},
          {"max", d.point(1, 5)},
          {"join", d.upTo(4) > 1},
          {"shell", d.shell()}}},
        {"space.add",
         {{d.oneOf({"outline", "path"}), QJsonArray{d.point(), d.point(), d.point()}},
          {"shell", d.shell()}}},
        {"space.set", {{"entity", d.entity()}, {"ceiling", d.flag()}, {"shell", d.shell()}}},
        {"space.make", {{"shell", d.shell()}}},
        {"transform.rotate", {{"angle", d.upTo(360)}, {"pivot", d.point()}, {"contents", true}}},
        {d.oneOf({"entity.duplicate", "prefab.make"}), {{"contents", true}}},
        {"entity.group", {{"entities", d.entities()}}},
        {"prefab.rename", {{"name", "kit " + d.axis()}}},
        {d.oneOf({"shape.railing", "shape.drape", "mesh.detach"})},
        {"transform.stretch",
         {{"point", d.point(-1, 1)}, {"normal", d.point()}, {"distance", d.number(-1, 2)}}},
        {"guide.add", {{"point", d.point()}, {"direction", d.point()}}},
        {"transform.meet",
         {{"from", d.point()}, {"facing", d.point()}, {"to", d.point()}, {"normal", d.point()}}},
        {"mesh.plane_cut", {{"point", d.point(-1, 1)}, {"normal", d.point()}, {"keep", "front"}}},
        {"csg.block",
         {{"from", d.point()},
          {"to", d.point()},
          {"normal", d.point()},
          {"distance", d.number(-1, 1)}}},
    };
}

std::vector<RandomCommand> sculptingCommands(const Dice& d)
{
    return {
        {"transform.move",
         {{"by", d.point(-0.2, 0.2)}, {"soft", d.number(0.5, 4)}, {"along_surface", d.flag()}}},
        {"transform.scale", {{"by", d.point(0.8, 1.2)}, {"individual", true}}},
        {d.oneOf({"mesh.smooth", "mesh.relax", "mesh.randomise", "mesh.to_circle", "mesh.flatten"}),
         {{"on", d.set("face")}}},
        {d.oneOf({"mesh.bend", "mesh.shear"}), {{"angle", d.number(-30, 30)}}},
        {"mesh.taper", {{"scale", d.number(0.5, 1.5)}}},
        {"mesh.trace", {{"points", QJsonArray{d.point(), d.point()}}}},
        {"terrain.add", {{"width", 6}, {"depth", 4}, {"cell", 1}, {"at", d.point()}}},
        {"terrain.stroke",
         {{"mode", d.oneOf({"raise", "lower", "smooth", "flatten", "ramp"})},
          {"points", QJsonArray{d.point(), d.point()}},
          {"strength", d.number(0, 0.2)}}},
        {"entity.array", {{"count", 2}, {"by", d.point()}, {"gap", d.number(0, 1)}}},
        {"entity.repeat_along",
         {{"entities", QJsonArray{d.entity()}},
          {"along", d.path()},
          {"count", 2},
          {"spacing", d.flag() ? 0 : 6}}},
    };
}

std::vector<RandomCommand> organisingCommands(const Dice& d)
{
    return {
        {"entity.duplicate", {{"linked", d.flag()}, {"by", d.point()}}},
        {d.oneOf({"entity.make_unique", "edit.copy", "edit.cut", "edit.paste"})},
        {"prefab.make", {{"entities", QJsonArray{d.entity()}}, {"name", "kit " + d.axis()}}},
        {"prefab.place",
         {{"prefab", "kit " + d.axis()}, {"at", d.point()}, {"heading", d.upTo(360)}}},
        {"entity.replace", {{"with", "kit " + d.axis()}, {"fit", d.flag()}}},
        {"prefab.override",
         {{"material", "grid_sky"}, {"properties", QJsonObject{{d.axis(), d.flag()}}}}},
        {d.oneOf({"prefab.unpack", "prefab.revert"}), {{"entities", d.entities()}}},
        {"marker.add",
         {{"kind", d.oneOf({"start", "light", "trigger", "note", "switch"})},
          {"at", d.point()},
          {"properties", QJsonObject{{"text", "a \"b\"\n"}, {d.axis(), d.point()}}}}},
        {"marker.set", {{"entity", d.entity()}, {"properties", QJsonObject{{d.axis(), d.flag()}}}}},
        {"keys.set",
         {{"entity", d.entity()},
          {"class", d.oneOf({"func_door", "func_illusionary", ""})},
          {"properties", QJsonObject{{d.oneOf({"angle", "speed"}), d.number(0, 360)}}}}},
        {"role.set", {{"role", d.oneOf({"solid", "clip", "water", "ladder", "reference"})}}},
        {"level.rules", {{"toggle", d.oneOf({"jump", "link", "leak"})}}},
        {"route.add", {{"from", d.point()}, {"to", d.point()}, {"most", d.number(1, 9)}}},
        {"link.add",
         {{"kind", d.oneOf({"teleport", "pad", "lift"})}, {"from", d.point()}, {"to", d.point()}}},
        {"link.door", {}},
        {"player.set", {{d.oneOf({"height", "radius", "step", "speed"}), d.number(0.2, 2)}}},
        {"material.assign",
         {{"material", d.oneOf({"grid_red", "a \"b\""})},
          {"color", d.point(0, 1)},
          {"wrap_u", d.oneOf({"repeat", "clamp", "mirror"})}}},
        {"uv.set",
         {{d.oneOf({"offset_u", "scale_v", "rotation"}), d.number(0.1, 9)}, {"lock", d.flag()}}},
        {d.oneOf({"uv.fit", "uv.reset", "shading.set"})},
        {"collision.set", {{"kind", d.oneOf({"none", "box", "convex"})}}},
        {"export.set", {{"preset", d.oneOf({"godot", "unreal"})}, {"map_scale", d.upTo(64)}}},
        {"scene.units", {{"units", d.oneOf({"m", "cm", "ft"})}}},

        {d.oneOf(
            {"entity.group", "entity.ungroup", "entity.hide", "entity.unhide", "entity.unlock"})},
        {"entity.ungroup", {{"entities", QJsonArray{d.group()}}}},
        {"entity.delete", {{"entities", d.entities()}}},
        {"entity.set", {{"entity", d.entity()}, {"name", d.oneOf({"a \"b\"", "#", "ü\\"})}}},
        {"entity.set", {{"entity", d.entity()}, {"layer", d.axis()}, {"locked", d.upTo(4) == 1}}},
        {"layer.set", {{"layer", d.axis()}, {"order", d.upTo(9)}}},
    };
}

} // namespace

RandomCommand randomCommand(const EditRig& rig, std::mt19937& random)
{
    const Dice dice{rig.document.scene(), random};
    auto all = shapingCommands(dice);
    std::ranges::copy(organisingCommands(dice), std::back_inserter(all));
    return all[random() % all.size()];
}

RandomCommand randomSculptingCommand(const EditRig& rig, std::mt19937& random)
{
    const auto all = sculptingCommands({rig.document.scene(), random});
    return all[random() % all.size()];
}

} // namespace bw
