#include "core/io/model/MtlReader.h"

#include "core/base/TextFile.h"
#include "core/io/model/SideFile.h"
#include "core/io/model/TextScanner.h"

#include <QHash>
#include <QRegularExpression>

namespace bw {
namespace {

/// One number stands for a grey.
Result<Vec3> readMtlColour(TextScanner& scanner)
{
    TextScanner ahead = scanner;
    if (const auto grey = ahead.number(); grey && ahead.word().empty())
        return Vec3(*grey);
    return scanner.point();
}

/// The path follows any options, such as "-s 2 2 1".
QString readMtlPicture(TextScanner& scanner)
{
    static const QRegularExpression options(
        R"(^(-(imfchan|type)\s+\S+\s+|-\w+\s+((on|off|[-+.\d]+)\s+)+)*)");
    return scanner.rest().remove(options).remove('"');
}

Status readMtlLooks(const QString& path, QHash<QString, ModelMaterial>& looks)
{
    constexpr qint64 MaxLibraryBytes = 64 << 20;
    auto contents = readTextFile(path, MaxLibraryBytes);
    if (!contents)
        return contents.error();
    TextScanner scanner(std::move(*contents), QFileInfo(path).fileName());
    QString name;
    for (auto keyword = scanner.nextLine(); !keyword.empty(); keyword = scanner.nextLine()) {
        if (isKeyword(keyword, "newmtl")) {
            name = scanner.rest();
        } else if (isKeyword(keyword, "Kd")) {
            const auto colour = readMtlColour(scanner);
            if (!colour)
                return colour.error();
            looks[name].colour = *colour;
        } else if (isKeyword(keyword, "map_Kd")) {
            looks[name].image = sideFile(QFileInfo(path).absoluteDir(), readMtlPicture(scanner));
        }
    }
    return {};
}

} // namespace

void applyMaterialLibrary(const QDir& folder, const QString& names, Model& model)
{
    // The format lists files with spaces between them, but programs also write one with spaces.
    QStringList files = names.split(' ', Qt::SkipEmptyParts);
    if (!std::ranges::all_of(
            files, [](const QString& file) { return file.endsWith(".mtl", Qt::CaseInsensitive); }))
        files = {QString(names).remove('"')};

    QHash<QString, ModelMaterial> looks;
    for (const QString& file : files)
        if (const Status read = readMtlLooks(sideFile(folder, file), looks); !read)
            model.warnings << text("Some materials have no colour: %1", read.error().message);
    for (ModelMaterial& material : model.materials)
        if (const auto found = looks.constFind(material.name); found != looks.cend())
            material = {material.name, found->colour, found->image};
}

} // namespace bw
