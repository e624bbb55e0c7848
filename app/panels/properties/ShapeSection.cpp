#include "app/controls/ValueField.h"
#include "app/controls/WheelProofComboBox.h"
#include "app/panels/properties/PropertySection.h"
#include "core/commands/entities/ShapeArguments.h"
#include "core/commands/registry/Json.h"
#include "core/document/Parts.h"
#include "core/math/Rounding.h"
#include "core/shapes/ShapeKinds.h"
#include "core/transform/Reshape.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>

namespace bw {
namespace {

bool isRound(const ShapeRecipe& shape)
{
    return QStringList{"cylinder", "cone", "sphere", "capsule", "torus", "pipe", "lathe"}.contains(
        shape.kind);
}

/// The size and the settings of one parametric shape.
class ShapeSection : public PropertySection {
public:
    explicit ShapeSection(Shell& owner) : PropertySection(owner, {}) {}

    bool refresh() override
    {
        const auto entity = soleShape();
        if (!entity)
            return false;
        const ShapeRecipe& shape = *entity->shape();
        const ShapeKind* kind = findShapeKind(shape.kind);
        // The points of a level path are a matter of the plan, where handles serve better.
        const std::array counts{kind->rises ? shape.path.size() : 0, shape.profile.size()};
        if (kind != m_kind || counts != m_pointCounts) {
            m_pointCounts = counts;
            layOut(*kind);
        }
        for (const auto& showValue : m_showValues)
            showValue(shape);
        return true;
    }

private:
    std::optional<Entity> soleShape() const
    {
        const Entity* entity = soleEntity();
        // A plain door has a section of its own, and its wall decides its depth.
        const Step* step = entity != nullptr ? stepOf(document().scene(), *entity) : nullptr;
        if (step != nullptr && step->as<Opening>() != nullptr && entity->shape() != nullptr &&
            entity->shape()->kind == "box")
            return std::nullopt;
        return entity != nullptr ? shapeBehind(*entity) : std::nullopt;
    }

    void layOut(const ShapeKind& kind)
    {
        m_kind = &kind;
        m_showValues.clear();
        while (rows().rowCount() > 0)
            rows().removeRow(0);
        heading().setText(text(kind.title));
        addRow(text("Size"), {sizeField(0), sizeField(1), sizeField(2)});
        for (const ShapeParameter& parameter : kind.parameters)
            addRow(text(parameter.title), parameter.type == ParameterType::Switch
                                              ? switchField(parameter)
                                              : numberField(parameter));
        addRow(text("Up, Forward"),
               {directionField("up", text("Up"), &ShapeRecipe::up),
                directionField("forward", text("Forward"), &ShapeRecipe::forward)});
        constexpr std::size_t MostRows = 32;
        for (std::size_t at = 0; at < std::min(m_pointCounts[0], MostRows); ++at) {
            const QString title = text("Point %1", at + 1);
            const auto field = [&](int axis) {
                return pointField(title, "points", &ShapeRecipe::path, at, axis);
            };
            addRow(title, {field(0), field(1), field(2)});
        }
        for (std::size_t at = 0; at < std::min(m_pointCounts[1], MostRows); ++at) {
            const QString title = text("Profile %1", at + 1);
            const auto field = [&](int axis) {
                return pointField(title, "profile", &ShapeRecipe::profile, at, axis);
            };
            addRow(title, {field(0), field(1)});
        }
    }

    /// One coordinate of a point of the path or the profile, which the argument `name` sets.
    template <class Point>
    QWidget* pointField(const QString& title, const char* name,
                        std::vector<Point> ShapeRecipe::*list, std::size_t at, int axis)
    {
        auto* field = new ValueField(
            title + ' ' + "XYZ"[axis], [this, name, list, at, axis](const QString& typed) {
                const auto entity = soleShape();
                const auto length = read(typed, Quantity::Length);
                std::vector<Point> points = entity ? entity->shape()->*list : std::vector<Point>();
                if (!length || at >= points.size())
                    return;
                points[at][axis] = *length;
                set(name, pointsToJson(points));
            });
        field->setToolTip(field->objectName());
        m_showValues.emplace_back([this, field, list, at, axis](const ShapeRecipe& shape) {
            field->showValue(spell((shape.*list)[at][axis], Quantity::Length));
        });
        return field;
    }

    /// The shape grows from its low corner, so that it stays on its floor and on the grid. A round
    /// one keeps its axis instead.
    QWidget* sizeField(int axis)
    {
        auto* field =
            new ValueField(text("Size") + ' ' + "XYZ"[axis], [this, axis](const QString& typed) {
                const auto entity = soleShape();
                const auto length = read(typed, Quantity::Length);
                if (!length || !entity)
                    return;
                const ShapeRecipe& shape = *entity->shape();
                Box box = shape.box;
                if (isRound(shape) && axis != axisOf(shape.up))
                    box.min[axis] =
                        tidySum(between(box.min[axis], box.max[axis], 0.5), -*length / 2);
                box.max[axis] = tidySum(box.min[axis], *length);
                set({{"min", toJson(box.min)}, {"max", toJson(box.max)}});
            });
        field->setToolTip(field->objectName());
        m_showValues.emplace_back([this, field, axis](const ShapeRecipe& shape) {
            field->showValue(spell(shape.box.size()[axis], Quantity::Length));
        });
        return field;
    }

    QWidget* numberField(const ShapeParameter& parameter)
    {
        const char* name = parameter.name;
        const Quantity quantity = argumentFor(parameter).quantity;
        auto* field =
            new ValueField(text(parameter.title), [this, name, quantity](const QString& typed) {
                if (const auto value = read(typed, quantity))
                    set(name, *value);
            });
        m_showValues.emplace_back([this, field, name, quantity](const ShapeRecipe& shape) {
            field->showValue(spell(shape.value(name), quantity));
        });
        return field;
    }

    QWidget* switchField(const ShapeParameter& parameter)
    {
        const char* name = parameter.name;
        auto* box = new QCheckBox;
        box->setAccessibleName(text(parameter.title));
        connect(box, &QCheckBox::clicked, this, [this, name](bool on) {
            set(name, on);
            refresh();
        });
        m_showValues.emplace_back(
            [box, name](const ShapeRecipe& shape) { box->setChecked(shape.value(name) != 0); });
        return box;
    }

    QWidget* directionField(const char* name, const QString& title, Direction ShapeRecipe::*field)
    {
        auto* list = new WheelProofComboBox;
        list->setAccessibleName(title);
        for (const QString direction : DirectionNames)
            list->addItem(direction.toUpper());
        connect(list, &QComboBox::textActivated, this, [this, name](const QString& direction) {
            set(name, direction.toLower());
            refresh();
        });
        m_showValues.emplace_back([list, field](const ShapeRecipe& shape) {
            list->setCurrentIndex(static_cast<int>(shape.*field));
        });
        return list;
    }

    void set(const QString& name, const QJsonValue& value) const { set({{name, value}}); }

    void set(QJsonObject arguments) const
    {
        if (const Entity* entity = soleEntity()) {
            arguments.insert("entity", entity->name);
            arguments.insert("space", "local");
            run("shape.set", arguments);
        }
    }

    const ShapeKind* m_kind = nullptr;
    /// Of the path and of the profile, as they are laid out.
    std::array<std::size_t, 2> m_pointCounts{};
    std::vector<std::function<void(const ShapeRecipe&)>> m_showValues;
};

} // namespace

PropertySection* newShapeSection(Shell& shell)
{
    return new ShapeSection(shell);
}

} // namespace bw
