#include "core/io/importer/ModelFiles.h"

#include "core/base/TextFile.h"
#include "core/io/importer/Limits.h"
#include "core/io/model/SideFile.h"

#include <assimp/MemoryIOWrapper.h>

namespace bw {

ModelFiles::ModelFiles(const QFileInfo& model, QByteArray contents)
    : m_folder(model.dir()), m_modelName("model." + model.suffix().toLower().toStdString())
{
    keep(m_modelName, std::move(contents));
}

void ModelFiles::keep(const std::string& name, QByteArray contents)
{
    m_bytes += contents.size();
    limitResources(m_bytes);
    m_files.emplace(name, std::move(contents));
}

bool ModelFiles::Exists(const char* name) const
{
    return m_files.contains(name) || QFileInfo::exists(sideFile(m_folder, name));
}

Assimp::IOStream* ModelFiles::Open(const char* name, const char* /*mode*/)
{
    if (!m_files.contains(name)) {
        auto contents = readFile(sideFile(m_folder, name));
        if (!contents) {
            m_problem = m_problem.value_or(contents.error());
            return nullptr;
        }
        keep(name, std::move(*contents));
    }
    const QByteArray& contents = m_files.at(name);
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(contents.constData()),
                                      contents.size());
}

void ModelFiles::Close(Assimp::IOStream* stream)
{
    delete stream;
}

} // namespace bw
