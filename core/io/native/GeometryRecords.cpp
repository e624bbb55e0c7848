#include "core/io/native/GeometryRecords.h"

#include "core/mesh/Measures.h"
#include "core/mesh/Ties.h"
#include "core/shapes/BuildShape.h"

namespace bw {
namespace {

void writeRecipe(RecordWriter& out, const ShapeRecipe& recipe)
{
    const ShapeRecipe usual;
    out.line("  shape", qPrintable(recipe.kind));
    out.line("  box", recipe.box.min, recipe.box.max);
    if (recipe.up != usual.up || recipe.forward != usual.forward)
        out.line("  stand", DirectionNames[static_cast<std::size_t>(recipe.up)],
                 DirectionNames[static_cast<std::size_t>(recipe.forward)]);
    for (const auto& [name, value] : recipe.values)
        out.line("  set", qPrintable(name), value);
    for (const Vec3& point : recipe.path)
        out.line("  point", point);
    for (const Vec2& place : recipe.profile)
        out.line("  profile", place.x, place.y);
}

void writeElements(RecordWriter& out, const Mesh& mesh)
{
    for (const Vec3& position : mesh.data().positions)
        out.line("  v", position);
    for (FaceId face = 0; face < mesh.faceCount(); ++face) {
        out.line("  f");
        for (const VertexId vertex : mesh.loop(face))
            out.add(vertex);
    }
    for (const auto& [from, to] : mesh.data().looseEdges)
        out.line("  e", from, to);
    forEachListedTie(mesh, [&](VertexId from, VertexId to) { out.line("  tie", from, to); });
}

/// Calls `write(first, count, value)` for each run of faces with the same value other than 0.
template <class T, class Write>
void forEachRun(const SharedArray<T>& values, Index faceCount, Write write)
{
    const Index size = std::min(values.size(), faceCount);
    for (Index first = 0, end = 0; first < size; first = end) {
        while (end < size && values[end] == values[first])
            ++end;
        if (values[first] != 0)
            write(first, end - first, values[first]);
    }
}

template <class T, class Runs>
Status fillRuns(SharedArray<T>& values, const Runs& runs, Index faceCount)
{
    for (const auto& run : runs) {
        if (run.first > faceCount || run.count > faceCount - run.first)
            return failure("It paints or hides %1 faces from face %2 on, but has only %3.",
                           run.count, run.first, faceCount);
        if (run.first < values.size())
            return failure("It paints or hides face %1 twice, or out of order.", run.first);
        values.growTo(run.first, 0);
        values.growTo(run.first + run.count, static_cast<T>(run.value));
    }
    return {};
}

} // namespace

void writeGeometry(RecordWriter& out, const Scene& scene, const Entity& entity,
                   const NativePlace& place)
{
    writeModifiers(out, entity);
    const Mesh& mesh = entity.recipe ? entity.recipe->mesh : entity.mesh;
    if (entity.shape()) {
        writeRecipe(out, *entity.shape());
    } else if (const auto key = place.storeMesh ? place.storeMesh(mesh) : std::nullopt) {
        out.line("  stored", static_cast<double>(*key));
        return;
    } else {
        writeElements(out, mesh);
    }
    forEachRun(mesh.data().materials, mesh.faceCount(), [&](Index first, Index count, Index value) {
        out.line("  paint", first, count, scene.materials()[value].name);
    });
    forEachRun(mesh.data().hiddenFaces, mesh.faceCount(),
               [&](Index first, Index count, Index) { out.line("  hide", first, count); });
    writeUvRecords(out, mesh);
}

bool GeometryReader::takeLine()
{
    const bool took = takeElement() || takeRecipeLine() || takeAttribute() || m_uvs.takeLine(m_in);
    m_tookAny = m_tookAny || took;
    return took;
}

VertexId GeometryReader::vertex()
{
    const VertexId id = m_in.count();
    if (id >= m_data.positions.size())
        m_in.fail(failure("The line uses vertex %1, but the entity has %2, counted from 0.", id,
                          m_data.positions.size()));
    return id;
}

void GeometryReader::readFace()
{
    m_loop.clear();
    while (!m_in.atLineEnd())
        m_loop.push_back(vertex());
    if (m_loop.size() < 3)
        m_in.fail(failure("A face needs three corners or more."));
    else if (m_loop.front() == m_loop.back() || std::ranges::adjacent_find(m_loop) != m_loop.end())
        m_in.fail(failure("The face has the same corner twice in a row."));
    m_data.addFace(m_loop);
}

bool GeometryReader::takeElement()
{
    const std::string_view keyword = m_in.keyword();
    if (keyword == "v") {
        m_data.addVertex(m_in.point());
    } else if (keyword == "f") {
        readFace();
    } else if (keyword == "e") {
        m_data.looseEdges.append({vertex(), vertex()});
        if (m_data.looseEdges.back()[0] == m_data.looseEdges.back()[1])
            m_in.fail(failure("An edge needs two different ends."));
    } else if (keyword == "tie") {
        m_data.ties.append({vertex(), vertex()});
    } else if (keyword == "modifier") {
        readModifier(m_in, m_modifiers);
    } else if (keyword == "stored" && m_place.fetchMesh) {
        m_storedKey = static_cast<qint64>(m_in.numberWithin(0, 0x1p53));
    } else {
        return false;
    }
    return true;
}

bool GeometryReader::takeRecipeLine()
{
    const std::string_view keyword = m_in.keyword();
    if (keyword == "shape" || keyword == "box" || keyword == "stand")
        m_in.once();
    if (!m_recipe) {
        if (keyword == "shape")
            m_recipe = ShapeRecipe{m_in.word(), {Vec3(0), Vec3(0)}};
        return m_recipe.has_value();
    }
    if (keyword == "box") {
        m_recipe->box = {m_in.point(), m_in.point()};
    } else if (keyword == "stand") {
        m_recipe->up = static_cast<Direction>(m_in.choice(DirectionNames));
        m_recipe->forward = static_cast<Direction>(m_in.choice(DirectionNames));
    } else if (keyword == "set") {
        const QString name = m_in.word();
        if (!m_recipe->values.try_emplace(name, m_in.number()).second)
            m_in.fail(failure("\"%1\" is set twice.", name));
    } else if (keyword == "point") {
        m_recipe->path.push_back(m_in.point());
    } else if (keyword == "profile") {
        const double sideways = m_in.numberWithin(-MaxCoordinate, MaxCoordinate);
        m_recipe->profile.emplace_back(sideways, m_in.numberWithin(-MaxCoordinate, MaxCoordinate));
    } else {
        return false;
    }
    return true;
}

bool GeometryReader::takeAttribute()
{
    if (m_in.keyword() == "hide") {
        m_hidden.push_back({m_in.count(), m_in.count(), 1});
        return true;
    }
    if (m_in.keyword() != "paint")
        return false;
    Run run{m_in.count(), m_in.count(), 0};
    const QString material = m_in.name();
    run.value = m_materials.value(material, NoIndex);
    if (run.value == NoIndex)
        m_in.fail(failure("There is no material \"%1\".", shortened(material)));
    m_painted.push_back(run);
    return true;
}

Result<Recipe> GeometryReader::finish()
{
    if (m_recipe && !m_data.positions.empty())
        return failure("It has both a shape and vertices.");
    // A kind may have gained a switch since the file was saved.
    if (const ShapeKind* kind = m_recipe ? findShapeKind(m_recipe->kind) : nullptr)
        for (const ShapeParameter& parameter : kind->parameters)
            if (parameter.type == ParameterType::Switch)
                m_recipe->values.try_emplace(parameter.name, 0);
    if (m_recipe || m_storedKey) {
        const auto made = m_recipe ? buildShape(*m_recipe) : m_place.fetchMesh(*m_storedKey);
        if (!made)
            return made.error();
        m_data = made->data();
        // A merge may take the path from one side and the width from the other.
        if (m_recipe && findShapeKind(m_recipe->kind)->rises)
            m_recipe->box = boundsOf(*made);
    }
    const Index faceCount = m_data.faceStarts.size() - 1;
    if (Status filled = fillRuns(m_data.materials, m_painted, faceCount); !filled)
        return filled.error();
    if (Status filled = fillRuns(m_data.hiddenFaces, m_hidden, faceCount); !filled)
        return filled.error();
    if (Status mapped = m_uvs.finish(m_data); !mapped)
        return mapped.error();
    if (std::ranges::any_of(m_data.materials, [&](Index at) { return at >= m_materials.size(); }))
        return failure("It uses a material that the file lacks.");
    return Recipe{m_recipe ? Source(*m_recipe) : PlainMesh(), Mesh(std::move(m_data)),
                  std::move(m_modifiers)};
}

} // namespace bw
