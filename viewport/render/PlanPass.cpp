#include "viewport/render/PlanPass.h"

#include "core/document/ReferenceImage.h"
#include "core/document/SceneIndex.h"

#include <QFileInfo>
#include <QImageReader>

#include <set>

namespace bw {
namespace {

constexpr int LargestPlanSide = 4096;

/// A picture that has gone missing leaves a red patch, so that its place still shows.
QImage readPlan(const QString& path)
{
    QImageReader reader(path);
    reader.setAutoTransform(true);
    QImage image = QFileInfo(path).isFile() ? reader.read() : QImage();
    if (image.isNull()) {
        image = QImage(1, 1, QImage::Format_ARGB32);
        image.fill(QColor(255, 82, 82, 110));
    }
    if (std::max(image.width(), image.height()) > LargestPlanSide)
        image = image.scaled(image.size().boundedTo({LargestPlanSide, LargestPlanSide}),
                             Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    return image.convertToFormat(QImage::Format_RGBA8888_Premultiplied);
}

} // namespace

PlanPass::PlanPass(Status& status) : m_program(status, "screen.vert", "plan.frag") {}

const GlTexture& PlanPass::textureOf(const QString& path)
{
    Loaded& loaded = m_pictures[path];
    const QDateTime written = QFileInfo(path).lastModified();
    if (std::exchange(loaded.written, written) == written)
        return loaded.texture;
    const QImage image = readPlan(path);
    loaded.texture.resize({image.width(), image.height()});
    loaded.texture.bind();
    gl().glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image.width(), image.height(), GL_RGBA,
                         GL_UNSIGNED_BYTE, image.constBits());
    gl().glGenerateMipmap(GL_TEXTURE_2D);
    gl().glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return loaded.texture;
}

void PlanPass::draw(const SceneIndex& index, const Lens& lens, const GlTexture& depths)
{
    std::set<QString> inUse;
    for (const PlacedEntity& placed : index.entities()) {
        const Entity& entity = index.scene().entity(placed.id);
        if (!entity.image)
            continue;
        inUse.insert(entity.image->path);
        const auto sheet = sheetOf(entity);
        if (!sheet || !placed.shown || !lens.sees(lens.boxOf(placed.placed.bounds())))
            continue;
        const GlTexture& picture = textureOf(entity.image->path);
        lens.apply(m_program);
        m_program.sample("picture", picture);
        m_program.sample("depths", depths);
        m_program.set("toPlan", glm::mat3(sheet->fromWorld));
        m_program.set("eyeOnPlan", glm::vec3(sheet->placeOf(lens.view().camera.eye)));
        m_program.set("opacity", entity.image->opacity);
        // Seen from straight above, a plan must show through the floors that are traced over it.
        m_program.set("hiddenOpacity", lens.view().xray || !lens.perspective() ? 0.5 : 0.0);
        lens.scissorTo(placed.placed.bounds());
        gl().glEnable(GL_BLEND);
        gl().glBindVertexArray(m_noVertices.name());
        gl().glDrawArrays(GL_TRIANGLES, 0, 3);
        gl().glDisable(GL_SCISSOR_TEST);
    }
    std::erase_if(m_pictures, [&](const auto& entry) { return !inUse.contains(entry.first); });
}

} // namespace bw
