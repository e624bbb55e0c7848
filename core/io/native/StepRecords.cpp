#include "core/io/native/StepRecords.h"

namespace bw {
namespace {

const char* keywordOf(const Step& step)
{
    if (step.as<Hollow>() != nullptr)
        return "  hollow";
    if (step.as<ClearSpace>() != nullptr)
        return "  space";
    return step.as<Opening>() != nullptr ? "  opening" : "  operand";
}

void writeCarving(RecordWriter& out, const Step& step, const QString& part)
{
    out.line(keywordOf(step), part);
    if (const auto* hollow = step.as<Hollow>()) {
        out.add("thickness");
        out.add(hollow->thickness);
        if (!hollow->ceiling)
            out.add("open");
        if (hollow->metric != Mat3(1)) {
            out.add("axes");
            for (int axis = 0; axis < 3; ++axis)
                out.add(hollow->metric[axis]);
        }
    }
    if (const auto* space = step.as<ClearSpace>()) {
        out.add("thickness");
        out.add(space->thickness);
        if (space->ceiling)
            out.add("ceiling");
        if (!space->join)
            out.add("apart");
    }
    if (step.acrossCopies) {
        out.add("copy");
        out.add(step.copy);
    }
    if (!step.enabled)
        out.add("off");
}

ClearSpace readSpace(RecordReader& in)
{
    ClearSpace space;
    in.expect("thickness");
    space.thickness = in.numberWithin(1e-9, MaxCoordinate);
    space.ceiling = in.takes("ceiling");
    space.join = !in.takes("apart");
    return space;
}

Hollow readHollow(RecordReader& in)
{
    Hollow hollow;
    in.expect("thickness");
    hollow.thickness = in.numberWithin(1e-9, MaxCoordinate);
    hollow.ceiling = !in.takes("open");
    if (in.takes("axes"))
        for (int axis = 0; axis < 3; ++axis)
            hollow.metric[axis] = in.point();
    if (!std::isnormal(glm::determinant(hollow.metric)))
        in.fail(failure("The axes of a hollow must not lie in one plane."));
    return hollow;
}

} // namespace

void writeBoolean(RecordWriter& out, const Scene& scene, const Entity& entity,
                  std::span<const EntityId> parts)
{
    std::unordered_map<Stamp, QString> names;
    for (const EntityId id : parts)
        names.try_emplace(scene.entity(id).part, scene.entity(id).name);

    const Boolean& boolean = *entity.boolean();
    out.line("  boolean", BooleanOperationNames[static_cast<std::size_t>(boolean.operation)]);
    if (names.contains(boolean.key))
        out.line("  base", names[boolean.key]);
    for (const Step& step : entity.recipe->steps)
        if (names.contains(step.key))
            writeCarving(out, step, names[step.key]);
    if (entity.recipe->late || entity.recipe->defect)
        out.line("  stale");
}

void writeModifiers(RecordWriter& out, const Entity& entity)
{
    if (!entity.repeats())
        return;
    for (const Step& step : entity.recipe->steps) {
        const auto* modifier = step.as<Modifier>();
        if (modifier == nullptr)
            continue;
        const Mat4 way = modifier->fixed.value_or(modifier->step);
        out.line("  modifier", nameOf(modifier->kind), "count", modifier->count, "axes",
                 Vec3(way[0]), Vec3(way[1]), Vec3(way[2]), "offset", Vec3(way[3]));
        if (modifier->fixed)
            out.add("fixed");
        if (modifier->gap) {
            out.add("gap");
            out.add(*modifier->gap);
        }
        if (!step.enabled)
            out.add("off");
    }
}

bool BooleanDraft::takeLine(RecordReader& in)
{
    const std::string_view keyword = in.keyword();
    if (keyword == "boolean") {
        operation = static_cast<BooleanOperation>(in.choice(BooleanOperationNames));
    } else if (keyword == "base") {
        base = in.name();
    } else if (keyword == "stale") {
        stale = true;
    } else if (keyword == "hollow" || keyword == "opening" || keyword == "operand" ||
               keyword == "space") {
        auto& [part, step] = steps.emplace_back(NamedStep{in.name(), {Operand()}});
        if (keyword == "hollow")
            step.action = readHollow(in);
        else if (keyword == "space")
            step.action = readSpace(in);
        else if (keyword == "opening")
            step.action = Opening();
        step.acrossCopies = in.takes("copy");
        step.copy = step.acrossCopies ? in.count() : 0;
        step.enabled = !in.takes("off");
    } else {
        return false;
    }
    return true;
}

void readModifier(RecordReader& in, std::vector<Step>& steps)
{
    Modifier modifier{static_cast<ModifierKind>(in.choice(ModifierKindNames))};
    in.expect("count");
    modifier.count = in.count();
    in.expect("axes");
    for (int axis = 0; axis < 3; ++axis)
        modifier.step[axis] = Vec4(in.point(), 0);
    in.expect("offset");
    modifier.step[3] = Vec4(in.point(), 1);
    if (in.takes("fixed"))
        modifier.fixed = modifier.step;
    if (modifier.kind == ModifierKind::Array && !modifier.fixed && in.takes("gap"))
        modifier.gap = in.numberWithin(-MaxCoordinate, MaxCoordinate);
    const bool enabled = !in.takes("off");
    if (const Status sound = checkModifier(modifier); !sound)
        in.fail(sound.error());
    if (steps.size() == ModifierStack::MaxModifiers)
        in.fail(failure("An entity has at most %1 modifiers.", ModifierStack::MaxModifiers));
    if (!in.problem())
        steps.push_back({.action = modifier, .enabled = enabled});
}

} // namespace bw
