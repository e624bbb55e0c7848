// Usage: blockwright-import FILE. The editor starts this to read glTF, FBX and COLLADA. It writes
// the model to standard output, or the reason for a failure to standard error.

#include "core/base/System.h"
#include "core/base/TextFile.h"
#include "core/io/importer/Conversion.h"
#include "core/io/importer/GltfScene.h"
#include "core/io/importer/PlainGltf.h"
#include "core/io/model/ModelStream.h"

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/scene.h>

#include <cstdio>
#include <stdexcept>

namespace bw {
namespace {

/// Keeps those of Assimp's many remarks which mean that geometry was lost.
class LossLog : public Assimp::LogStream {
public:
    explicit LossLog(QStringList& losses) : m_losses(losses) {}

    void write(const char* message) override
    {
        const QString remark = QString::fromUtf8(message).section(": ", 1).trimmed();
        for (const char* sign :
             {"were dropped", "Unable to find geometry", "instanced node",
              "ignoring unrecognized geometry", "failed to convert source object"})
            if (remark.contains(sign) && m_losses.size() < MaxLosses && !m_losses.contains(remark))
                m_losses << remark;
    }

private:
    static constexpr qsizetype MaxLosses = 10;
    QStringList& m_losses;
};

ExchangeFormat formatOf(const QFileInfo& file)
{
    const QString extension = file.suffix().toLower();
    if (extension == "fbx")
        return ExchangeFormat::Fbx;
    return extension == "dae" ? ExchangeFormat::Collada : ExchangeFormat::Gltf;
}

void readOnlyGeometry(Assimp::Importer& importer)
{
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    for (const char* unused :
         {AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
          AI_CONFIG_IMPORT_FBX_READ_LIGHTS, AI_CONFIG_IMPORT_FBX_READ_WEIGHTS})
        importer.SetPropertyBool(unused, false);
}

Error unreadableModel(const QString& fileName, const QString& cause)
{
    if (cause.contains("bad_alloc"))
        return failure(
            "%1 is probably damaged: reading it took far too much memory. Export it again.",
            fileName);
    if (cause.contains("Draco mesh compression not supported"))
        return failure("%1 is compressed with Draco, which this system's Assimp lacks. Export it "
                       "without compression.",
                       fileName);
    return failure("%1 is damaged, truncated or of an unsupported version (%2). Export it again.",
                   fileName, cause.simplified().left(300));
}

Model assimpModel(Assimp::Importer& importer, const std::string& name, ExchangeFormat format)
{
    const aiScene* scene = importer.ReadFile(name, 0);
    if (scene == nullptr)
        throw std::runtime_error(importer.GetErrorString());
    return modelFrom(*scene, format);
}

Result<Model> gltfModel(Assimp::Importer& importer, ModelFiles& files, Result<GltfParts> parts)
{
    if (!parts)
        return parts.error();
    GltfData data(std::move(*parts), files);
    Model model = assimpModel(importer, providePlainGltf(data, files), ExchangeFormat::Gltf);
    completeGltf(model, data);
    return model;
}

Result<Model> parseModel(const QFileInfo& file, const QByteArray& contents)
{
    Assimp::Importer importer;
    auto* files = new ModelFiles(file, contents); // The importer deletes it.
    importer.SetIOHandler(files);
    readOnlyGeometry(importer);
    const ExchangeFormat format = formatOf(file);
    QString cause;
    try {
        if (format == ExchangeFormat::Gltf)
            return gltfModel(importer, *files, splitGltf(contents, file.fileName()));
        Model model = assimpModel(importer, files->modelName(), format);
        // Assimp is told not to read these from FBX, so only their class names show them.
        if (contents.contains("AnimCurveNode"))
            model.skip(text("animation"));
        if (contents.contains("SubDeformer"))
            model.skip(text("skinning"));
        return model;
    } catch (const std::exception& error) {
        cause = error.what();
    }
    if (files->problem())
        return failure("%1 needs another file: %2", file.fileName(), files->problem()->message);
    if (format == ExchangeFormat::Collada)
        if (const Status sound = checkXml(contents, file.fileName()); !sound)
            return sound.error();
    return unreadableModel(file.fileName(), cause);
}

Result<Model> importModel(const QFileInfo& file)
try {
    auto contents = readFile(file.filePath());
    if (!contents)
        return contents.error();
    const bool binary = contents->startsWith("glTF") || contents->startsWith("Kaydara");

    QStringList losses;
    Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)
        ->attachStream(new LossLog(losses), Assimp::Logger::Warn | Assimp::Logger::Err);
    auto model = parseModel(file, binary ? *contents : decodedText(*contents));
    Assimp::DefaultLogger::kill();
    if (model)
        for (const QString& loss : losses)
            model->warnings << text("Part of the model is missing: %1", loss);
    return model;
} catch (const std::exception& error) {
    return unreadableModel(file.fileName(), error.what());
}

} // namespace
} // namespace bw

int main(int argc, char** argv)
{
    const QStringList arguments = bw::startProcess(argc, argv);
    const bw::Result<bw::Model> model =
        arguments.size() == 1
            ? bw::importModel(QFileInfo(arguments[0]))
            : bw::failure("This program is part of Blockwright. Run blockwright instead.");
    if (!model) {
        std::fprintf(stderr, "%s\n", qUtf8Printable(model.error().message));
        return 1;
    }
    QFile output;
    if (!output.open(stdout, QIODevice::WriteOnly))
        return 1;
    bw::writeModel(*model, output);
    return 0;
}
