#include "core/io/importer/PlainGltf.h"

#include "core/io/importer/GltfLooks.h"

#include <QJsonDocument>

namespace bw {
namespace {

constexpr auto Draco = "KHR_draco_mesh_compression";

QJsonObject onlyKeys(const QJsonObject& from, std::initializer_list<const char*> keys)
{
    QJsonObject kept;
    for (const char* key : keys)
        if (from.contains(key))
            kept.insert(key, from[key]);
    return kept;
}

QJsonObject plainAttributes(const QJsonValue& given, int uvSet)
{
    QJsonObject kept;
    // Inserting what is undefined inserts nothing.
    kept.insert("POSITION", given["POSITION"]);
    kept.insert("TEXCOORD_0", given["TEXCOORD_" + QString::number(uvSet)]);
    return kept;
}

QJsonArray namedByIndex(const QJsonArray& items, std::initializer_list<const char*> keys)
{
    QJsonArray named;
    for (const QJsonValue item : items) {
        QJsonObject kept = onlyKeys(item.toObject(), keys);
        kept.insert("name", QString::number(named.size()));
        named.append(kept);
    }
    return named;
}

class GltfSimplifier {
public:
    GltfSimplifier(GltfData& data, ModelFiles& files) : m_data(data), m_files(files) {}

    QJsonObject simplified()
    {
        if (!m_buffers.isEmpty() && !m_buffers.at(0).toObject().contains("uri"))
            m_buffers.replace(0, provided(m_data.chunk()));

        QJsonArray meshes;
        for (const QJsonValue mesh : m_data.list("meshes")) {
            QJsonArray primitives;
            for (const QJsonValue primitive : mesh["primitives"].toArray())
                primitives.append(plainPrimitive(primitive.toObject()));
            meshes.append(QJsonObject{{"primitives", primitives}});
        }
        QJsonObject root = onlyKeys(m_data.json(), {"asset", "scene", "scenes", "extensionsUsed"});
        // So that an Assimp that was built without it says so.
        if (m_data.list("extensionsRequired").contains(Draco))
            root.insert("extensionsRequired", QJsonArray{Draco});
        root.insert("nodes",
                    namedByIndex(m_data.list("nodes"), {"mesh", "children", "matrix", "translation",
                                                        "rotation", "scale"}));
        root.insert("materials", namedByIndex(m_data.list("materials"), {}));
        root.insert("meshes", meshes);
        root.insert("accessors", m_accessors);
        root.insert("bufferViews", m_views);
        root.insert("buffers", m_buffers);
        return root;
    }

private:
    QJsonObject provided(const QByteArray& bytes)
    {
        return {{"uri", QString::fromStdString(m_files.provide(bytes, ".bin"))},
                {"byteLength", bytes.size()}};
    }

    /// `view`, with these bytes in a buffer of their own.
    QJsonObject viewOf(const QByteArray& bytes, QJsonObject view = {})
    {
        view.insert("buffer", m_buffers.size());
        view.insert("byteLength", bytes.size());
        m_buffers.append(provided(bytes));
        return view;
    }

    void unpackView(const QJsonValue& index)
    {
        const QJsonObject view = m_views.at(index.toInt(-1)).toObject();
        if (!meshoptOf(view).isEmpty())
            m_views.replace(index.toInt(),
                            viewOf(m_data.view(index), onlyKeys(view, {"byteStride"})));
    }

    /// Assimp would take the bytes of integers for floats.
    void makeFloats(const QJsonValue& index)
    {
        const QJsonObject given = m_accessors.at(index.toInt(-1)).toObject();
        if (given["componentType"] == GltfFloatType && !given.contains("sparse")) {
            unpackView(given["bufferView"]);
            return;
        }
        QJsonObject accessor = onlyKeys(m_data.item("accessors", index), {"count", "type"});
        accessor.insert("componentType", GltfFloatType);
        // Draco has the bytes of one with neither, and converts them itself.
        if (given.contains("bufferView") || given.contains("sparse")) {
            const std::vector<double> numbers = m_data.numbers(index);
            const std::vector<float> floats(numbers.begin(), numbers.end());
            accessor.insert("bufferView", m_views.size());
            m_views.append(viewOf(QByteArray(reinterpret_cast<const char*>(floats.data()),
                                             floats.size() * sizeof(float))));
        }
        m_accessors.replace(index.toInt(), accessor);
    }

    QJsonObject plainPrimitive(const QJsonObject& given)
    {
        const int uvSet =
            gltfUvSet(m_data.json()["materials"][given["material"].toInt(-1)].toObject());
        const QJsonObject attributes = plainAttributes(given["attributes"], uvSet);
        for (const QJsonValue accessor : attributes)
            makeFloats(accessor);
        if (given.contains("indices"))
            unpackView(m_data.item("accessors", given["indices"]).value("bufferView"));

        QJsonObject primitive = onlyKeys(given, {"indices", "material", "mode"});
        primitive.insert("attributes", attributes);
        if (const QJsonValue draco = given["extensions"][Draco]; draco.isObject()) {
            const QJsonObject plain{{"bufferView", draco["bufferView"]},
                                    {"attributes", plainAttributes(draco["attributes"], uvSet)}};
            primitive.insert("extensions", QJsonObject{{Draco, plain}});
        }
        return primitive;
    }

    GltfData& m_data;
    ModelFiles& m_files;
    QJsonArray m_buffers = m_data.list("buffers");
    QJsonArray m_views = m_data.list("bufferViews");
    QJsonArray m_accessors = m_data.list("accessors");
};

} // namespace

std::string providePlainGltf(GltfData& data, ModelFiles& files)
{
    const QJsonDocument plain(GltfSimplifier(data, files).simplified());
    return files.provide(plain.toJson(QJsonDocument::Compact), ".gltf");
}

} // namespace bw
