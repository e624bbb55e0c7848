#include "app/controls/ValueField.h"
#include "app/look/Theme.h"
#include "app/panels/properties/PropertySection.h"
#include "core/base/TypedValue.h"
#include "core/document/ReferenceImage.h"

#include <QFileInfo>
#include <QLabel>
#include <QPushButton>

namespace bw {
namespace {

/// The file of one reference picture, and how strongly it shows.
class PictureSection : public PropertySection {
public:
    explicit PictureSection(Shell& owner) : PropertySection(owner, text("Reference Picture"))
    {
        auto* scale = new QPushButton(text("Scale by Two Points"));
        scale->setFocusPolicy(Qt::TabFocus);
        connect(scale, &QPushButton::clicked, this, [this] { run("image.calibrate"); });
        addRow(text("File"), m_path);
        addRow(text("Opacity"), m_opacity);
        addRow({}, scale);
    }

    bool refresh() override
    {
        const Entity* entity = soleEntity();
        if (entity == nullptr || !entity->image())
            return false;
        const QString& path = entity->image()->path;
        heading().setText(QFileInfo(path).isFile()
                              ? text("Reference Picture")
                              : text("Reference Picture: its file is missing"));
        m_path->showValue(path);
        m_path->setToolTip(plainToolTip(path));
        m_opacity->showValue(formatNumber(100 * entity->image()->opacity) + '%');
        return true;
    }

private:
    void setOpacity(const QString& typed) const
    {
        if (const auto value = read(typed, Quantity::Plain))
            run("image.set", {{"opacity", *value > 1 ? *value / 100 : *value}});
    }

    ValueField* m_path = new ValueField(text("File"), [this](const QString& path) {
        run("image.set", {{"path", path}});
    });
    ValueField* m_opacity =
        new ValueField(text("Opacity"), [this](const QString& typed) { setOpacity(typed); });
};

} // namespace

PropertySection* newPictureSection(Shell& shell)
{
    return new PictureSection(shell);
}

} // namespace bw
