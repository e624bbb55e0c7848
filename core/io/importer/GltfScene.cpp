#include "core/io/importer/GltfScene.h"

#include "core/base/NameList.h"
#include "core/io/importer/GltfLooks.h"

#include <QJsonDocument>

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <set>
#include <stdexcept>

namespace bw {
namespace {

constexpr auto GltfLightsKey = "KHR_lights_punctual";

/// From each instance to its node. None if the node has no instances.
std::vector<Mat4> gltfInstances(GltfData& data, const QJsonObject& node)
{
    const QJsonValue given = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    std::vector<Mat4> instances;
    const auto apply = [&](const char* attribute, std::size_t width, auto step) {
        if (given[attribute].isUndefined())
            return;
        const std::vector<double> numbers = data.numbers(given[attribute]);
        if (instances.empty())
            instances.resize(numbers.size() / width, Mat4(1));
        if (numbers.size() != instances.size() * width)
            throw std::runtime_error("the attributes of its instances differ in length");
        for (std::size_t at = 0; at < instances.size(); ++at)
            instances[at] *= step(&numbers[at * width]);
    };
    apply("TRANSLATION", 3,
          [](const double* by) { return glm::translate(Mat4(1), Vec3(by[0], by[1], by[2])); });
    apply("ROTATION", 4, [](const double* by) {
        return glm::mat4_cast(glm::normalize(glm::dquat(by[3], by[0], by[1], by[2])));
    });
    apply("SCALE", 3,
          [](const double* by) { return glm::scale(Mat4(1), Vec3(by[0], by[1], by[2])); });
    return instances;
}

/// A point light of another program's, in the fields that our own exports have.
QJsonObject gltfLightFields(const QJsonValue& light)
{
    const QJsonValue given = light["color"];
    const Vec3 colour = glm::convertLinearToSRGB(
        Vec3(given[0].toDouble(1), given[1].toDouble(1), given[2].toDouble(1)), 2.4);
    QJsonObject fields{{"marker", "light"},
                       {"color", QJsonArray{colour.r, colour.g, colour.b}},
                       {"intensity", light["intensity"].toDouble(1)}};
    fields.insert("range", light["range"]);
    return fields;
}

bool isGltfMarker(const QJsonObject& node)
{
    return node["extras"].toObject().contains("marker") && !node.contains("mesh");
}

/// Empty unless the node is a marker or a light.
QJsonObject gltfMarkerFields(const GltfData& data, const QJsonObject& node, Model& model)
{
    if (isGltfMarker(node))
        return node["extras"].toObject();
    const int index = node["extensions"][GltfLightsKey]["light"].toInt(-1);
    const QJsonValue light = data.json()["extensions"][GltfLightsKey]["lights"][index];
    if (light["type"] == "point" && !node.contains("mesh"))
        return gltfLightFields(light);
    if (light.isObject())
        model.skip(text("lights other than plain point lights"));
    return {};
}

void completeGltfNode(Model& model, Index at, GltfData& data)
{
    ModelNode& node = model.nodes[at];
    const QJsonObject given = data.item("nodes", node.name.toInt());
    node.name = given["name"].toString();
    if (node.name.isEmpty())
        node.name = data.json()["meshes"][given["mesh"].toInt(-1)]["name"].toString();
    if (const QJsonObject fields = gltfMarkerFields(data, given, model); !fields.isEmpty())
        node.marker = QJsonDocument(fields).toJson(QJsonDocument::Compact);

    const std::vector<Mat4> instances = gltfInstances(data, given);
    if (instances.empty())
        return;
    // The node becomes the group of its instances.
    const ModelNode whole = node;
    node.mesh = NoIndex;
    for (const Mat4& instance : instances)
        model.nodes.push_back({whole.name, whole.mesh, at, whole.toWorld * instance});
}

void noteUnreadGltf(Model& model, const GltfData& data)
{
    for (const auto& [list, what] : {std::pair{"animations", text("animation")},
                                     {"skins", text("skinning")},
                                     {"cameras", text("cameras")}})
        if (!data.list(list).isEmpty())
            model.skip(what);
    std::set<QString> properties;
    for (const QJsonValue node : data.list("nodes"))
        if (!isGltfMarker(node.toObject()))
            for (const QString& key : node["extras"].toObject().keys())
                properties.insert(key);
    if (!properties.empty())
        model.skip(
            text("custom properties (%1)", listOfNames({properties.begin(), properties.end()})));
    if (data.list("scenes").size() > 1)
        model.skip(text("scenes other than the main one"));
    for (const QJsonValue mesh : data.list("meshes"))
        for (const QJsonValue primitive : mesh["primitives"].toArray())
            for (const auto& [given, what] :
                 {std::pair{primitive["attributes"]["COLOR_0"], QT_TR_NOOP("vertex colours")},
                  {primitive["attributes"]["TEXCOORD_1"], QT_TR_NOOP("further sets of UVs")},
                  {primitive["targets"], QT_TR_NOOP("morph targets")}})
                if (!given.isUndefined())
                    model.skip(text(what));
}

} // namespace

void completeGltf(Model& model, GltfData& data)
{
    for (ModelMaterial& material : std::span(model.materials).subspan(1))
        material = gltfMaterial(data, data.item("materials", material.name.toInt()), model);
    const auto count = static_cast<Index>(model.nodes.size());
    for (Index at = 0; at < count; ++at)
        completeGltfNode(model, at, data);
    noteUnreadGltf(model, data);
}

} // namespace bw
