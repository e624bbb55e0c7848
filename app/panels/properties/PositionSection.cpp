#include "app/controls/ValueField.h"
#include "app/panels/properties/PropertySection.h"
#include "core/commands/registry/Json.h"
#include "core/transform/Extent.h"
#include "core/transform/MoveElements.h"

#include <QLabel>

#include <array>

namespace bw {
namespace {

/// Where the selected vertex lies in the world, or the middle of any selected elements.
class PositionSection : public PropertySection {
public:
    explicit PositionSection(Shell& owner) : PropertySection(owner, text("Vertex"))
    {
        for (int axis = 0; axis < 3; ++axis) {
            m_fields.at(axis) =
                new ValueField(text("Coordinate %1", QString("XYZ").mid(axis, 1)),
                               [this, axis](const QString& typed) { set(axis, typed); });
            m_fields.at(axis)->setToolTip(m_fields.at(axis)->objectName());
        }
        addRow(text("Position"), {m_fields[0], m_fields[1], m_fields[2]});
    }

    bool refresh() override
    {
        const Selection& selection = document().selection();
        if (selection.kind() == ElementKind::Entity)
            return false;
        const bool lone = selection.kind() == ElementKind::Vertex && selection.count() == 1;
        heading().setText(lone ? text("Vertex") : text("Middle of the Selection"));
        const Vec3 now = middle();
        for (int axis = 0; axis < 3; ++axis)
            m_fields.at(axis)->showValue(spell(now[axis], Quantity::Length));
        return true;
    }

private:
    Vec3 middle() const
    {
        return middleOf(elementBounds(document().scene(), document().selection()));
    }

    void set(int axis, const QString& typed) const
    {
        const Selection& selection = document().selection();
        const auto value = read(typed, Quantity::Length);
        if (!value || selection.empty() || selection.kind() == ElementKind::Entity)
            return;
        const Vec3 from = middle();
        Vec3 to = from;
        to[axis] = *value;
        run("transform.move", {{"from", toJson(from)}, {"to", toJson(to)}});
    }

    std::array<ValueField*, 3> m_fields{};
};

} // namespace

PropertySection* newPositionSection(Shell& shell)
{
    return new PositionSection(shell);
}

} // namespace bw
