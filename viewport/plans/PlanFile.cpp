#include "viewport/plans/PlanFile.h"

#include "core/base/SafeFile.h"

#include <QBuffer>
#include <QFileInfo>
#include <QGuiApplication>
#include <QImage>
#include <QPainter>
#include <QPdfWriter>
#ifdef QT_SVG_LIB
#include <QSvgGenerator>
#endif

#include <functional>

namespace bw {
namespace {

using PaintOn = std::function<void(QPaintDevice&)>;

#ifdef QT_SVG_LIB
void writeSvgPlan(QBuffer& out, const QSize& size, const PaintOn& paint)
{
    QSvgGenerator svg;
    svg.setOutputDevice(&out);
    svg.setResolution(PlanSheet::DotsInInch);
    svg.setSize(size);
    svg.setViewBox(QRect({}, size));
    // Qt writes these two as they are, so neither may hold the user's words.
    svg.setTitle("Plan");
    svg.setDescription("Blockwright");
    paint(svg);
}
#endif

void writePdfPlan(QBuffer& out, const QSize& size, const PaintOn& paint)
{
    QPdfWriter pdf(&out);
    pdf.setCreator("Blockwright");
    pdf.setResolution(PlanSheet::DotsInInch);
    pdf.setPageSize(QPageSize(QSizeF(size) / PlanSheet::DotsInInch, QPageSize::Inch, {},
                              QPageSize::ExactMatch));
    pdf.setPageMargins({});
    paint(pdf);
}

void writePngPlan(QBuffer& out, const QSize& size, const PaintOn& paint)
{
    constexpr int PixelsInDot = 2;
    QImage image(size * PixelsInDot, QImage::Format_RGB32);
    image.setDevicePixelRatio(PixelsInDot);
    paint(image);
    const int pixelsInMetre = qRound(PixelsInDot * PlanSheet::DotsInInch / 0.0254);
    image.setDotsPerMeterX(pixelsInMetre);
    image.setDotsPerMeterY(pixelsInMetre);
    image.save(&out, "PNG");
}

auto writerOfPlan(const QString& path)
{
    const QString extension = QFileInfo(path).suffix().toLower();
#ifdef QT_SVG_LIB
    if (extension == "svg")
        return &writeSvgPlan;
#endif
    if (extension == "pdf")
        return &writePdfPlan;
    return extension == "png" ? &writePngPlan : nullptr;
}

} // namespace

QStringList planExtensions()
{
    QStringList extensions{"svg", "pdf", "png"};
    extensions.removeIf([](const QString& one) { return writerOfPlan("plan." + one) == nullptr; });
    return extensions;
}

Status checkPlanPath(const QString& path)
{
    if (writerOfPlan(path) != nullptr)
        return {};
    if (path.endsWith(".svg", Qt::CaseInsensitive))
        return failure("This build of Blockwright has no Qt SVG, so it cannot write %1. End the "
                       "name in .pdf or .png.",
                       path);
    return failure("A plan cannot be exported as %1. End the name in .svg, .pdf or .png.", path);
}

Status writePlan(const Storey& storey, const PlanCaption& caption, const QString& path)
{
    if (Status known = checkPlanPath(path); !known)
        return known;
    if (qobject_cast<QGuiApplication*>(QCoreApplication::instance()) == nullptr)
        return failure("There are no fonts here to draw a plan with. Use \"blockwright run\".");
    const PlanSheet sheet(storey);
    QBuffer out;
    out.open(QIODevice::WriteOnly);
    writerOfPlan(path)(out, sheet.size(), [&](QPaintDevice& device) {
        QPainter painter(&device);
        paintPlan(painter, storey, sheet, caption);
    });
    if (out.data().isEmpty())
        return failure("There is not enough memory to draw %1.", path);
    return writeAtomically(path, out.data());
}

} // namespace bw
