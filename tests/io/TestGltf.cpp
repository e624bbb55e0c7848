#include "core/document/Marker.h"
#include "core/mesh/Measures.h"
#include "tests/io/SampleModels.h"
#include "tests/support/Suite.h"

#include <QJsonDocument>

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

namespace bw {
namespace {

QJsonObject parsedObject(QByteArray json)
{
    return QJsonDocument::fromJson(json.replace('\'', '"')).object();
}

template <class T>
QByteArray packedNumbers(const std::vector<T>& numbers)
{
    return {reinterpret_cast<const char*>(numbers.data()),
            static_cast<qsizetype>(numbers.size() * sizeof(T))};
}

/// A file with one triangle, (0, 0, 0), (4, 0, 0), (0, 2, 0), whose parts a test may replace.
struct GltfSample {
    QJsonArray views;
    QJsonArray accessors;
    QByteArray buffer;
    QJsonObject attributes{{"POSITION", add<float>({0, 0, 0, 4, 0, 0, 0, 2, 0}, "VEC3", 5126)}};
    QJsonObject primitive{{"material", 0}};
    QJsonObject node{{"name", "t"}, {"mesh", 0}};
    QByteArray picture = "{'index': 0}";

    QJsonObject place(const QByteArray& bytes)
    {
        const QJsonObject view{
            {"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}};
        buffer.append(bytes).append(-bytes.size() & 3, '\0');
        return view;
    }

    qsizetype addAccessor(QJsonObject accessor, const QString& type, int componentType,
                          qsizetype count)
    {
        accessor["type"] = type;
        accessor["componentType"] = componentType;
        accessor["count"] = count;
        accessors.append(accessor);
        return accessors.size() - 1;
    }

    template <class T>
    qsizetype add(const std::vector<T>& numbers, const QString& type, int componentType,
                  QJsonObject accessor = {})
    {
        accessor["bufferView"] = views.size();
        views.append(place(packedNumbers(numbers)));
        return addAccessor(accessor, type, componentType,
                           std::ssize(numbers) / type.back().digitValue());
    }

    Result<LoadedScene> load(const QJsonObject& more = {})
    {
        sampleFile("sample.png", "x");
        QJsonObject gltf = parsedObject(
            "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'scene': 0,"
            "'images': [{'uri': 'sample.png'}], 'textures': [{'source': 0, 'sampler': 0}],"
            "'samplers': [{'wrapS': 33071, 'wrapT': 33648}],"
            "'materials': [{'name': 'm', 'pbrMetallicRoughness': {'baseColorTexture': " +
            picture + "}}]}");
        primitive["attributes"] = attributes;
        gltf["meshes"] = QJsonArray{QJsonObject{{"primitives", QJsonArray{primitive}}}};
        gltf["nodes"] = QJsonArray{node};
        gltf["accessors"] = accessors;
        gltf["bufferViews"] = views;
        gltf["buffers"] =
            QJsonArray{QJsonObject{{"byteLength", buffer.size()},
                                   {"uri", QString("data:application/octet-stream;base64," +
                                                   buffer.toBase64())}},
                       QJsonObject{{"byteLength", 1000}}};
        for (const QString& key : more.keys())
            gltf[key] = more[key];
        return loadSample("sample.gltf", asGltf(gltf));
    }
};

const QString WholeTriangle = "t 3v 3e 1f (0 0 0)-(4 2 0)";

/// Whether the corner at (4, 0, 0) has this UV, as glTF counts it.
bool cornerLiesAt(const Result<LoadedScene>& loaded, const Uv& expected)
{
    const Mesh& mesh = loaded->scene.find("t")->mesh;
    for (Index corner = 0; corner < 3 && mesh.hasCornerUvs(0); ++corner)
        if (mesh.position(mesh.loop(0)[corner]).x > 0)
            return glm::distance(mesh.cornerUv(0, corner), Uv(expected.x, 1 - expected.y)) < 1e-4F;
    return false;
}

QByteArray dracoTriangle()
{
    const std::array<float, 9> positions{0, 0, 0, 4, 0, 0, 0, 2, 0};
    const std::array<float, 6> uvs{0, 0, 0.5, 0.25, 0, 1};
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    builder.SetAttributeValuesForFace(
        builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32),
        draco::FaceIndex(0), positions.data(), &positions[3], &positions[6]);
    builder.SetAttributeValuesForFace(
        builder.AddAttribute(draco::GeometryAttribute::TEX_COORD, 2, draco::DT_FLOAT32),
        draco::FaceIndex(0), uvs.data(), &uvs[2], &uvs[4]);
    draco::EncoderBuffer packed;
    const bool done = draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok();
    return done ? QByteArray(packed.data(), packed.size()) : QByteArray();
}

} // namespace

class TestGltf : public QObject {
    Q_OBJECT
private slots:
    void aTextureTransformScalesThenTurnsThenMoves()
    {
        GltfSample sample;
        sample.attributes["TEXCOORD_0"] = sample.add<float>({0, 0, 1, 1, 0, 1}, "VEC2", 5126);
        sample.picture = "{'index': 0, 'extensions': {'KHR_texture_transform': "
                         "{'scale': [4, 2], 'rotation': 1.5707963268, 'offset': [0.5, 0.25]}}}";
        const auto loaded = sample.load();
        QCOMPARE(summaryOf(loaded), WholeTriangle);
        // With V downwards, a quarter turn counter-clockwise takes (4, 2) to (2, -4).
        QVERIFY(cornerLiesAt(loaded, {2.5, -3.75}));
        QCOMPARE(loaded->scene.materials()[1].wrap, Wraps({Wrap::Clamp, Wrap::Mirror}));
        QCOMPARE(loaded->warnings, QStringList());
    }

    void aMaterialNamesItsUvsWhichMayBeIntegers()
    {
        GltfSample sample;
        sample.attributes["TEXCOORD_0"] =
            sample.add<quint8>({0, 0, 51, 255, 0, 0}, "VEC2", 5121, {{"normalized", true}});
        sample.attributes["TEXCOORD_1"] =
            sample.add<qint16>({0, 0, -32768, 32767, 0, 0}, "VEC2", 5122, {{"normalized", true}});
        QVERIFY(cornerLiesAt(sample.load(), {0.2, 1}));
        sample.picture = "{'index': 0, 'texCoord': 1}";
        QVERIFY(cornerLiesAt(sample.load(), {-1, 1}));
        sample.picture = "{'index': 0, 'extensions': {'KHR_texture_transform': {'texCoord': 1}}}";
        QVERIFY(cornerLiesAt(sample.load(), {-1, 1}));
    }

    void quantisedAndSparsePositionsOpen()
    {
        GltfSample sample;
        sample.views.append(sample.place(packedNumbers<quint8>({2})));
        sample.views.append(sample.place(packedNumbers<quint16>({0, 2000, 0})));
        sample.attributes["POSITION"] = sample.add<quint16>(
            {0, 0, 0, 4000, 0, 0, 9, 9, 9}, "VEC3", 5123,
            parsedObject("{'sparse': {'count': 1, 'values': {'bufferView': 2}, 'indices': "
                         "{'bufferView': 1, 'componentType': 5121}}}"));
        sample.node["scale"] = QJsonArray{0.001, 0.001, 0.001};
        QCOMPARE(
            summaryOf(sample.load({{"extensionsRequired", QJsonArray{"KHR_mesh_quantization"}}})),
            WholeTriangle);
        sample.attributes["POSITION"] = sample.addAccessor({{"bufferView", 2}}, "VEC3", 5123, 3);
        QVERIFY(outcomeOf(sample.load()).contains("reaches beyond"));
    }

    void meshoptCompressionOpens()
    {
        GltfSample sample;
        QByteArray packed(1000, '\0');
        auto* into = reinterpret_cast<unsigned char*>(packed.data());
        const auto addView = [&](std::size_t size, const char* mode, int stride) {
            QJsonObject how = sample.place(packed.first(size));
            how["mode"] = mode;
            how["byteStride"] = stride;
            how["count"] = 3;
            QJsonObject view{{"buffer", 1},
                             {"byteLength", 3 * stride},
                             {"extensions", QJsonObject{{"EXT_meshopt_compression", how}}}};
            if (stride > 2)
                view["byteStride"] = stride;
            sample.views.append(view);
            return QJsonObject{{"bufferView", sample.views.size() - 1}};
        };
        const std::array<unsigned, 3> indices{0, 1, 2};
        sample.primitive["indices"] = sample.addAccessor(
            addView(meshopt_encodeIndexBuffer(into, 1000, indices.data(), 3), "TRIANGLES", 2),
            "SCALAR", 5123, 3);
        const std::array<qint16, 12> positions{0, 0, 0, 7, 4, 0, 0, 7, 0, 2, 0, 7};
        const std::size_t size = meshopt_encodeVertexBuffer(into, 1000, positions.data(), 3, 8);
        sample.attributes["POSITION"] =
            sample.addAccessor(addView(size, "ATTRIBUTES", 8), "VEC3", 5122, 3);
        QCOMPARE(summaryOf(sample.load()), WholeTriangle);
        sample.attributes["POSITION"] =
            sample.addAccessor(addView(size - 1, "ATTRIBUTES", 8), "VEC3", 5122, 3);
        QVERIFY(outcomeOf(sample.load()).contains("meshopt"));
    }

    void dracoCompressionOpens()
    {
        GltfSample sample;
        sample.views.append(sample.place(dracoTriangle()));
        sample.attributes = {{"POSITION", sample.addAccessor({}, "VEC3", 5126, 3)},
                             {"TEXCOORD_0", sample.addAccessor({}, "VEC2", 5126, 3)}};
        sample.primitive["indices"] = sample.addAccessor({}, "SCALAR", 5123, 3);
        sample.primitive["extensions"] =
            parsedObject("{'KHR_draco_mesh_compression': {'bufferView': 1, 'attributes': "
                         "{'POSITION': 0, 'TEXCOORD_0': 1}}}");
        const QJsonArray used{"KHR_draco_mesh_compression"};
        const auto loaded = sample.load({{"extensionsUsed", used}, {"extensionsRequired", used}});
        if (qEnvironmentVariableIsSet("BW_NO_DRACO")) {
            QVERIFY(summaryOf(loaded).contains("compressed with Draco, which this system's"));
            return;
        }
        QCOMPARE(summaryOf(loaded), WholeTriangle);
        QVERIFY(cornerLiesAt(loaded, {0.5, 0.25}));
    }

    void gpuInstancesBecomeLinkedInstances()
    {
        GltfSample sample;
        const QJsonObject each{
            {"TRANSLATION", sample.add<float>({0, 0, 0, 10, 0, 0}, "VEC3", 5126)},
            {"ROTATION",
             sample.add<qint8>({0, 0, 0, 127, 0, 127, 0, 0}, "VEC4", 5120, {{"normalized", true}})},
            {"SCALE", sample.add<float>({1, 1, 1, 2, 1, 1}, "VEC3", 5126)}};
        sample.node["extensions"] =
            QJsonObject{{"EXT_mesh_gpu_instancing", QJsonObject{{"attributes", each}}}};
        sample.node["translation"] = QJsonArray{0, 0, 5};
        const auto loaded = sample.load();
        QCOMPARE(summaryOf(loaded),
                 "t.002\nt<t.002 3v 3e 1f (0 0 5)-(4 2 5)\nt.001<t.002 3v 3e 1f (2 0 5)-(10 2 5)");
        const Stamp link = loaded->scene.find("t")->link;
        QVERIFY(link != Stamp::None && link == loaded->scene.find("t.001")->link);
    }

    void aWebpPictureIsFoundInItsExtension()
    {
        const auto loaded = GltfSample().load(
            parsedObject("{'textures': [{'extensions': {'EXT_texture_webp': {'source': 0}}}],"
                         "'images': [{'uri': 'data:image/webp;base64,UklGRg=='}]}"));
        QVERIFY(loaded->scene.materials()[1].image.endsWith(".webp"));
    }

    void aPointLightBecomesAMarker()
    {
        GltfSample sample;
        sample.node =
            parsedObject("{'name': 'lamp', 'extensions': {'KHR_lights_punctual': {'light': 0}}}");
        const auto loaded =
            sample.load(parsedObject("{'extensions': {'KHR_lights_punctual': {'lights': [{'type': "
                                     "'point', 'range': 7}]}}}"));
        QCOMPARE(outcomeOf(loaded), "loaded");
        QCOMPARE(loaded->scene.find("lamp")->marker()->kind, MarkerKind::Light);
        QCOMPARE(loaded->scene.find("lamp")->marker()->properties["range"], QJsonValue(7));
    }

    void whatIsLeftOutIsNamed()
    {
        GltfSample sample;
        sample.attributes["COLOR_0"] = 0;
        sample.node["extras"] = QJsonObject{{"health", 3}};
        const QString said =
            sample.load(parsedObject("{'animations': [{}], 'textures': [{}]}"))->warnings.join(' ');
        for (const char* what :
             {"animation", "vertex colours", "custom properties", "health", "KTX2"})
            QVERIFY2(said.contains(what), what);
    }
};

BW_SUITE(TestGltf);

} // namespace bw

#include "TestGltf.moc"
