#include "core/io/importer/Conversion.h"

#include "core/io/importer/Matrices.h"

#include <QRegularExpression>

#include <assimp/ColladaMetaData.h>
#include <assimp/scene.h>
#include <glm/gtc/color_space.hpp>

#include <map>

namespace bw {
namespace {

QString decodedName(const aiString& name)
{
    return QString::fromUtf8(name.C_Str());
}

/// Assimp makes up names such as "nodes[3]" where a file has none.
bool isMadeUp(const QString& name)
{
    static const QRegularExpression madeUp(R"(^(\$ColladaAutoName|(nodes|meshes)\[\d+\]))");
    return madeUp.match(name).hasMatch();
}

/// A node with no name takes its COLLADA id, or else its mesh's name.
QString nameOfNode(const aiNode& node, const aiScene& scene)
{
    if (QString own = decodedName(node.mName); !isMadeUp(own))
        return own;
    if (aiString id; node.mMetaData != nullptr && node.mMetaData->Get(AI_METADATA_COLLADA_ID, id))
        return decodedName(id);
    QString name =
        node.mNumMeshes == 0 ? QString() : decodedName(scene.mMeshes[node.mMeshes[0]]->mName);
    // Assimp numbers the primitives of a glTF mesh.
    if (node.mNumMeshes > 1 && name.endsWith("-0"))
        name.chop(2);
    return isMadeUp(name) ? QString() : name;
}

class SceneConverter {
public:
    SceneConverter(const aiScene& scene, ExchangeFormat format) : m_scene(scene), m_format(format)
    {}

    Model convert()
    {
        for (Index at = 0; at < m_scene.mNumMaterials; ++at)
            m_materials.push_back(addMaterial(at));
        addNode(*m_scene.mRootNode, NoIndex,
                m_format == ExchangeFormat::Fbx ? fbxToWorld(m_scene) : Mat4(1));
        return std::move(m_model);
    }

private:
    Index addMaterial(Index at)
    {
        const aiMaterial& source = *m_scene.mMaterials[at];
        const bool gltf = m_format == ExchangeFormat::Gltf;
        ModelMaterial material{decodedName(source.GetName())};
        // Assimp adds one for faces that have none.
        if (gltf ? at + 1 == m_scene.mNumMaterials : material.name == AI_DEFAULT_MATERIAL_NAME)
            return 0;
        if (aiColor4D given; source.Get(AI_MATKEY_COLOR_DIFFUSE, given) == AI_SUCCESS) {
            const Vec3 colour(given.r, given.g, given.b);
            material.colour = gltf ? glm::convertLinearToSRGB(colour, 2.4) : colour;
        }
        addPicture(source, material);
        m_model.materials.push_back(material);
        return static_cast<Index>(m_model.materials.size() - 1);
    }

    void addPicture(const aiMaterial& source, ModelMaterial& material) const
    {
        aiString path;
        if (source.GetTexture(aiTextureType_DIFFUSE, 0, &path) != AI_SUCCESS)
            return;
        material.image = decodedName(path);
        // A height of zero marks the bytes of a file.
        if (const aiTexture* own = m_scene.GetEmbeddedTexture(path.C_Str());
            own != nullptr && own->mHeight == 0)
            material.embedded = {reinterpret_cast<const char*>(own->pcData), own->mWidth};
        if (m_format == ExchangeFormat::Collada)
            material.colour.reset();
    }

    /// Assimp adds a root, and a chain of nodes for each FBX pivot.
    bool madeByAssimp(const aiNode& node) const
    {
        const QString name = decodedName(node.mName);
        const bool root =
            &node == m_scene.mRootNode &&
            (m_format != ExchangeFormat::Gltf || (name == "ROOT" && node.mNumChildren != 1));
        return node.mNumMeshes == 0 && (root || name.contains("$AssimpFbx$"));
    }

    void addNode(const aiNode& node, Index parent, const Mat4& parentToWorld)
    {
        const Mat4 toWorld = parentToWorld * localTransform(node);
        if (!madeByAssimp(node)) {
            m_model.nodes.push_back({nameOfNode(node, m_scene), meshOf(node), parent, toWorld});
            parent = static_cast<Index>(m_model.nodes.size() - 1);
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            addNode(*child, parent, toWorld);
    }

    Index meshOf(const aiNode& node)
    {
        if (node.mNumMeshes == 0)
            return NoIndex;
        const std::vector<Index> primitives(node.mMeshes, node.mMeshes + node.mNumMeshes);
        const auto [known, isNew] = m_meshes.emplace(primitives, m_model.meshes.size());
        if (isNew) {
            RawMesh& mesh = m_model.meshes.emplace_back();
            for (const Index primitive : primitives)
                addPrimitive(*m_scene.mMeshes[primitive], mesh);
        }
        return known->second;
    }

    /// Takes only the vertices in use, since primitives may share one list.
    void addPrimitive(const aiMesh& source, RawMesh& mesh) const
    {
        std::vector<VertexId> ids(source.mNumVertices, NoIndex);
        const auto idOf = [&](Index vertex) {
            if (ids.at(vertex) == NoIndex) {
                const aiVector3D& position = source.mVertices[vertex];
                ids[vertex] = mesh.vertexCount();
                mesh.positions.emplace_back(position.x, position.y, position.z);
            }
            return ids[vertex];
        };
        for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
            const std::span vertices(face.mIndices, face.mNumIndices);
            if (vertices.size() == 1) {
                idOf(vertices[0]);
            } else if (vertices.size() == 2) {
                mesh.edges.push_back({idOf(vertices[0]), idOf(vertices[1])});
            } else {
                for (const Index vertex : vertices) {
                    mesh.corners.push_back(idOf(vertex));
                    if (const aiVector3D* uvs = source.mTextureCoords[0])
                        mesh.setLastUv({uvs[vertex].x, uvs[vertex].y});
                }
                mesh.endFace(m_materials.at(source.mMaterialIndex));
            }
        }
    }

    const aiScene& m_scene;
    ExchangeFormat m_format;
    Model m_model;
    std::vector<Index> m_materials;
    std::map<std::vector<Index>, Index> m_meshes;
};

} // namespace

Model modelFrom(const aiScene& scene, ExchangeFormat format)
{
    return SceneConverter(scene, format).convert();
}

} // namespace bw
