#include "app/controls/ValueField.h"
#include "app/panels/properties/NameButton.h"
#include "app/panels/properties/PropertySection.h"
#include "core/document/Scene.h"

#include <QPushButton>

namespace bw {
namespace {

/// The row along a path that the first selected entity stands in.
class RowSection : public PropertySection {
public:
    explicit RowSection(Shell& owner)
        : PropertySection(owner, text("Along a Path")), m_path(new NameButton(owner))
    {
        auto* release = new QPushButton(text("Release from Path"));
        release->setFocusPolicy(Qt::TabFocus);
        connect(release, &QPushButton::clicked, this, [this] { run("row.release"); });
        addRow(text("Path"), m_path);
        addRow(text("Count"), m_count);
        addRow(text("Spacing"), m_spacing);
        addRow({}, release);
    }

    bool refresh() override
    {
        const Scene& scene = document().scene();
        const Selection& selection = document().selection();
        const Entity& copy = scene.entity(selection.items().front().entity);
        const Entity* path = scene.find(copy.along);
        if (selection.kind() != ElementKind::Entity || path == nullptr)
            return false;
        const bool spaced = copy.spread.spacing > 0;
        m_path->setName(path->name);
        m_count->showValue(spaced ? QString() : QString::number(copy.spread.count));
        m_spacing->showValue(spaced ? spell(copy.spread.spacing, Quantity::Length) : QString());
        return true;
    }

private:
    ValueField* rowField(const QString& title, const char* name, Quantity quantity)
    {
        auto* field = new ValueField(title, [this, name, quantity](const QString& typed) {
            if (const auto value = read(typed, quantity))
                run("row.set", {{name, *value}});
        });
        field->setPlaceholderText(text("as it fits"));
        return field;
    }

    NameButton* m_path;
    ValueField* m_count = rowField(text("Count"), "count", Quantity::Plain);
    ValueField* m_spacing = rowField(text("Spacing"), "spacing", Quantity::Length);
};

} // namespace

PropertySection* newRowSection(Shell& shell)
{
    return new RowSection(shell);
}

} // namespace bw
