#include "app/panels/MaterialsPanel.h"

#include "app/controls/PanelButton.h"
#include "app/dialogs/FileKinds.h"
#include "app/look/Theme.h"
#include "core/document/Greybox.h"
#include "viewport/pictures/PictureFile.h"
#include "viewport/shell/Shell.h"
#include "viewport/tools/Tools.h"
#include "viewport/tools/paint/PaintTool.h"

#include <QBoxLayout>
#include <QColorDialog>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPixmapCache>
#include <QToolButton>

namespace bw {
namespace {

constexpr int SwatchSide = 40;

QColor swatchColour(const Material& material)
{
    const glm::vec3 colour = glm::clamp(material.colour, 0.0, 1.0);
    return QColor::fromRgbF(colour.r, colour.g, colour.b);
}

QPixmap thumbnailOf(const QString& path)
{
    QPixmap thumbnail;
    if (QFileInfo(path).isFile() && !QPixmapCache::find(path, &thumbnail)) {
        if (const QImage whole = readPicture(path); !whole.isNull())
            thumbnail = QPixmap::fromImage(whole.scaled(
                2 * SwatchSide, 2 * SwatchSide, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        QPixmapCache::insert(path, thumbnail);
    }
    return thumbnail;
}

QIcon swatchOf(const Material& material)
{
    constexpr int Side = 2 * SwatchSide;
    QPixmap swatch(Side, Side);
    swatch.fill(swatchColour(material));
    QPainter painter(&swatch);
    if (!material.image.isEmpty()) {
        painter.setCompositionMode(QPainter::CompositionMode_Multiply);
        if (const QPixmap picture = thumbnailOf(material.image); picture.isNull())
            painter.fillRect(swatch.rect(), QBrush(Qt::magenta, Qt::Dense3Pattern));
        else
            painter.drawPixmap(swatch.rect(), picture);
    } else if (material.grid) {
        painter.setPen({QColor(0, 0, 0, 70), 2});
        for (int at = Side / 4; at < Side; at += Side / 4) {
            painter.drawLine(at, 0, at, Side);
            painter.drawLine(0, at, Side, at);
        }
    }
    painter.end();
    QIcon result(swatch);
    result.addPixmap(swatch, QIcon::Selected);
    return result;
}

} // namespace

MaterialsPanel::MaterialsPanel(Shell& shell, Tools& tools)
    : m_shell(shell), m_tools(tools), m_swatches(new QListWidget),
      m_caption(plainLabel({}, Tone::Muted)),
      m_refresher(*this, shell.changed, [this] { refresh(); })
{
    m_swatches->setAccessibleName(text("Materials"));
    m_swatches->setViewMode(QListView::IconMode);
    m_swatches->setMovement(QListView::Static);
    m_swatches->setResizeMode(QListView::Adjust);
    m_swatches->setIconSize({SwatchSide, SwatchSide});
    m_swatches->setGridSize({SwatchSide + 10, SwatchSide + 10});
    m_swatches->setFocusPolicy(Qt::TabFocus);
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(m_swatches, signal, this, [this] { choose(current()); });
    connect(m_swatches, &QListWidget::currentRowChanged, this,
            [this] { m_caption->setText(current()); });

    auto* buttons = new QHBoxLayout;
    m_caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    buttons->setContentsMargins(8, 0, 2, 2);
    buttons->addWidget(m_caption, 1);
    buttons->addWidget(panelButton("add", text("New colour…"),
                                   [this] { askForColour(freeName("colour"), true); }));
    buttons->addWidget(
        panelButton("picture", text("New from a picture…"), [this] { askForPicture(); }));
    buttons->addWidget(panelButton("paint", text("Change this material's colour…"),
                                   [this] { askForColour(current(), false); }));
    buttons->addWidget(panelButton("eyedropper", text("Pick up a material from the scene"), [this] {
        std::ignore = m_shell.run(
            "tool.set", {{"tool", "paint"}, {"options", QJsonObject{{"eyedropper", true}}}});
    }));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(m_swatches);
    column->addLayout(buttons);
}

void MaterialsPanel::refresh()
{
    const Scene& scene = m_shell.document().scene();
    const QString painting = paintMaterial(m_tools);
    if (m_shown == scene.materials() && m_painting == painting)
        return;
    const QString highlighted =
        std::exchange(m_painting, painting) == painting ? current() : painting;
    m_shown = scene.materials();
    m_swatches->clear();
    for (const QString& name : materialChoices(m_shell.document().scene())) {
        auto* item = new QListWidgetItem(m_swatches);
        item->setIcon(swatchOf(materialNamed(scene, name)));
        item->setData(Qt::AccessibleTextRole, name);
        item->setToolTip("<qt>" + name.toHtmlEscaped() + "</qt>");
        if (name == highlighted)
            m_swatches->setCurrentItem(item);
    }
}

QString MaterialsPanel::current() const
{
    const QListWidgetItem* item = m_swatches->currentItem();
    return item == nullptr ? m_painting : item->data(Qt::AccessibleTextRole).toString();
}

void MaterialsPanel::choose(const QString& name)
{
    const QJsonObject material{{"material", name}};
    if (m_tools.name() == "paint" || m_shell.document().selection().empty())
        std::ignore = m_shell.run("tool.set", {{"tool", "paint"}, {"options", material}});
    else
        std::ignore = m_shell.run("material.assign", material);
}

void MaterialsPanel::define(const QJsonObject& looks, bool isNew)
{
    const bool assigns =
        isNew && !m_shell.document().selection().empty() && m_tools.name() != "paint";
    if (assigns && m_shell.run("material.assign", looks))
        return;
    if (m_shell.run("material.set", looks) && isNew && !assigns)
        choose(looks["material"].toString());
}

QString MaterialsPanel::freeName(const QString& wanted) const
{
    const QStringList taken = materialChoices(m_shell.document().scene());
    QString name = wanted;
    for (int number = 2; taken.contains(name); ++number)
        name = wanted + '_' + QString::number(number);
    return name;
}

void MaterialsPanel::askForColour(const QString& name, bool isNew)
{
    auto* dialog =
        new QColorDialog(swatchColour(materialNamed(m_shell.document().scene(), name)), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::colorSelected, this, [this, name, isNew](const QColor& colour) {
        const QJsonArray rgb{colour.red() / 255.0, colour.green() / 255.0, colour.blue() / 255.0};
        define({{"material", name}, {"color", rgb}}, isNew);
    });
    dialog->open();
}

void MaterialsPanel::askForPicture()
{
    auto* dialog =
        new QFileDialog(this, text("New Material"), QFileInfo(m_shell.document().path()).path(),
                        fileKindFor("image.add")->filters);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        define({{"material", freeName(QFileInfo(path).completeBaseName())}, {"image", path}}, true);
    });
    dialog->open();
}

} // namespace bw
