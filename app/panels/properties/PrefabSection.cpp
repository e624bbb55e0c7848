#include "app/controls/ValueField.h"
#include "app/look/Theme.h"
#include "app/panels/properties/PropertySection.h"
#include "core/document/Overrides.h"
#include "core/document/Prefabs.h"
#include "core/recipe/Marker.h"
#include "viewport/tools/paint/PaintTool.h"

#include <QComboBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

#include <functional>

namespace bw {
namespace {

QString wordsForOverrides(const Overrides& overrides)
{
    QStringList words;
    for (const auto& [usual, instead] : overrides.materials)
        words << (usual.isEmpty() ? instead : text("%1 for %2", instead, usual));
    return (words + overrides.inherited.keys()).join(", ");
}

/// Of a copy of a prefab, or of a member of one: what it belongs to, and what it has of its own.
class PrefabSection : public PropertySection {
public:
    explicit PrefabSection(Shell& owner) : PropertySection(owner, text("Prefab"))
    {
        for (QLabel* label : {m_file, m_own})
            label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_material->setAccessibleName(text("Material of this copy"));
        m_material->setFocusPolicy(Qt::TabFocus);
        m_material->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        m_material->setPlaceholderText(text("As in the prefab"));
        connect(m_material, &QComboBox::textActivated, this, [this](const QString& name) {
            run("prefab.override", {{"material", name}});
        });
        m_property->setPlaceholderText(text("key = value"));
        m_property->setToolTip(text("Gives a key a value in this copy alone"));

        m_name->setToolTip(text("Renames the prefab"));
        addRow(text("Copy of"), {m_name, m_count});
        addRow(text("File"), m_file);
        addRow({}, {button(text("Enter"),
                           [this] {
                               run("group.enter", {{"entity", m_copy}});
                           }),
                    button(text("Copies"), [this] { run("prefab.select"); }),
                    button(text("Unpack"), [this] { run("prefab.unpack"); })});
        addRow(text("Own paint"), m_material);
        addRow(text("Own key"), m_property);
        m_overrides = addRow(text("Overrides"),
                             {m_own, button(text("Revert"), [this] { run("prefab.revert"); })});
    }

    bool refresh() override
    {
        const Scene& scene = document().scene();
        const Entity* entity = soleEntity();
        const Entity* copy = entity != nullptr ? copyAround(scene, *entity) : nullptr;
        if (copy == nullptr)
            return false;
        m_copy = copy->name;
        m_name->showValue(copy->prefab);
        m_count->setText(text("%1 in all", scene.copiesOfPrefab(copy->prefab).size()));
        showFile(prefabRecordOf(scene, copy->prefab));

        const Overrides overrides = overridesOf(*entity);
        const auto whole = overrides.materials.find({});
        m_material->clear();
        m_material->addItems(materialChoices(scene));
        m_material->setCurrentIndex(
            whole != overrides.materials.end() ? m_material->findText(whole->second) : -1);
        m_property->showValue({});
        m_own->setText(wordsForOverrides(overrides));
        m_own->setToolTip(plainToolTip(m_own->text()));
        rows().setRowVisible(m_overrides, entity->overrides != nullptr);
        return true;
    }

private:
    QPushButton* button(const QString& title, const std::function<void()>& clicked) const
    {
        auto* made = new QPushButton(title);
        made->setFocusPolicy(Qt::TabFocus);
        made->setMinimumWidth(1);
        connect(made, &QPushButton::clicked, this, clicked);
        return made;
    }

    void showFile(const PrefabRecord& record)
    {
        const QFileInfo file(record.file);
        QString words = file.fileName();
        if (!file.isFile())
            words = text("%1 is missing", words);
        else if (record.edited)
            words = text("%1, edited here", words);
        m_file->setText(words);
        m_file->setToolTip(plainToolTip(record.file));
        setTone(*m_file, file.isFile() ? Tone::Plain : Tone::Warning);
        rows().setRowVisible(m_file, !record.file.isEmpty());
    }

    void overrideKey(const QString& typed) const
    {
        if (!typed.contains('='))
            return shell().said.notify({text("Type a key, \"=\" and its value."), true});
        const QString value = typed.section('=', 1).trimmed();
        const QJsonValue parsed = propertyFromJson(value);
        run("prefab.override",
            {{"properties", QJsonObject{{typed.section('=', 0, 0).trimmed(),
                                         parsed.isUndefined() ? QJsonValue(value) : parsed}}}});
    }

    QString m_copy;
    ValueField* m_name = new ValueField(text("Prefab"), [this](const QString& typed) {
        run("prefab.rename", {{"name", typed}});
    });
    QLabel* m_count = plainLabel();
    QLabel* m_file = plainLabel();
    QLabel* m_own = plainLabel();
    QComboBox* m_material = new QComboBox;
    ValueField* m_property =
        new ValueField(text("Own key"), [this](const QString& typed) { overrideKey(typed); });
    QWidget* m_overrides = nullptr;
};

} // namespace

PropertySection* newPrefabSection(Shell& shell)
{
    return new PrefabSection(shell);
}

} // namespace bw
