#include "app/controls/ValueField.h"
#include "app/panels/properties/PropertySection.h"
#include "core/document/EntityKeys.h"
#include "core/document/Marker.h"
#include "core/document/SceneSettings.h"

#include <QFormLayout>
#include <QLabel>

namespace bw {
namespace {

/// The key that the editor itself reads. Its row is there before it has a value.
QString usualKeyOf(const Marker* marker)
{
    if (marker != nullptr && marker->kind == MarkerKind::Note)
        return "text";
    return marker != nullptr && marker->kind == MarkerKind::Start ? "team" : "";
}

/// What a game is told of a marker, a solid or a group: a row for each key, and an empty one for
/// the next.
class KeysSection : public PropertySection {
public:
    explicit KeysSection(Shell& owner) : PropertySection(owner, {})
    {
        m_class->setPlaceholderText(text("None"));
        m_class->setToolTip(text("What a game makes of it, such as func_door"));
        addRow(text("Class"), m_class);
    }

    bool needsSelection() const override { return false; }

    bool refresh() override
    {
        const Entity* entity = soleEntity();
        const bool ofMap = document().selection().empty();
        if (!ofMap &&
            (entity == nullptr || entity->image() != nullptr || entity->part != Stamp::None))
            return false;
        const Marker* marker = ofMap ? nullptr : entity->marker();
        heading().setText(ofMap               ? text("Map")
                          : marker != nullptr ? titleOf(marker->kind)
                                              : text("Game"));
        m_entity = ofMap ? QString() : entity->name;
        m_properties = ofMap ? document().scene().settings().keys.values
                             : keysOf(document().scene(), *entity).values;
        rows().setRowVisible(m_class, !ofMap);
        m_class->showValue(m_properties.take(ClassKey).toString());
        if (const QString key = usualKeyOf(marker); !key.isEmpty() && !m_properties.contains(key))
            m_properties[key] = "";

        const QStringList keys = m_properties.keys() << QString();
        while (std::ssize(m_rows) < keys.size())
            addPropertyRow();
        for (qsizetype at = 0; at < std::ssize(m_rows); ++at) {
            Row& row = m_rows[at];
            row.shownKey = keys.value(at);
            row.key->showValue(row.shownKey);
            row.value->showValue(propertyText(m_properties.value(row.shownKey).isUndefined()
                                                  ? ""
                                                  : m_properties.value(row.shownKey)));
            row.value->setReadOnly(row.shownKey.isEmpty());
            rows().setRowVisible(row.holder, at < keys.size());
        }
        return true;
    }

private:
    struct Row {
        ValueField* key;
        ValueField* value;
        QWidget* holder;
        QString shownKey;
    };

    void addPropertyRow()
    {
        const std::size_t at = m_rows.size();
        auto* key = new ValueField(text("Key"), [this, at](const QString& typed) {
            // A copy, since the change lays the rows out anew.
            rename(QString(m_rows[at].shownKey), typed.trimmed());
        });
        auto* value = new ValueField(text("Value"), [this, at](const QString& typed) {
            const QJsonValue parsed = propertyFromJson(typed);
            const bool words =
                parsed.isUndefined() || parsed.isNull() || m_rows[at].shownKey == "text";
            change({{m_rows[at].shownKey, words ? typed : parsed}});
        });
        key->setPlaceholderText(text("New key"));
        key->setToolTip(text("Clear the key to remove the property"));
        m_rows.push_back(
            {key, value, addRow(at == 0 ? text("Properties") : QString(), {key, value})});
        // A widget that is made late would come after all others.
        setTabOrder(at == 0 ? m_class : m_rows[at - 1].value, key);
        setTabOrder(key, value);
    }

    void rename(const QString& from, const QString& to)
    {
        if (m_properties.contains(to)) {
            shell().said.notify({text("There is a key \"%1\" already.", to), true});
            return;
        }
        QJsonObject changes;
        if (!from.isEmpty())
            changes[from] = QJsonValue::Null;
        if (!to.isEmpty())
            changes[to] = from.isEmpty() ? "" : m_properties.value(from);
        change(changes);
        // The rows are sorted by key, and its value is what is typed next.
        refresh();
        if (const auto row = std::ranges::find(m_rows, to, &Row::shownKey);
            from.isEmpty() && row != m_rows.end())
            QMetaObject::invokeMethod(row->value, qOverload<>(&QWidget::setFocus),
                                      Qt::QueuedConnection);
    }

    void change(const QJsonObject& properties)
    {
        QJsonObject arguments{{"properties", properties}};
        if (!m_entity.isEmpty())
            arguments.insert("entity", m_entity);
        run("keys.set", arguments);
    }

    ValueField* m_class = new ValueField(text("Class"), [this](const QString& typed) {
        run("keys.set", {{"entity", m_entity}, {"class", typed}});
    });
    std::vector<Row> m_rows;
    QString m_entity;
    QJsonObject m_properties;
};

} // namespace

PropertySection* newKeysSection(Shell& shell)
{
    return new KeysSection(shell);
}

} // namespace bw
