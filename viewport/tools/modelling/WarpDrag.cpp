#include "core/base/TypedValue.h"
#include "viewport/tools/modelling/MeshDrag.h"

#include <cmath>
#include <memory>

namespace bw {
namespace {

/// X, Y or Z chooses the way that a bend or a shear goes, or the axis of a taper.
class WarpDrag : public MeshDrag {
public:
    WarpDrag(const ToolContext& owner, const DragRequest& wanted) : MeshDrag(owner, wanted)
    {
        nextStage(Ends::OnClick, tapers() ? Quantity::Plain : Quantity::Angle);
        if (bends())
            request().arguments = owner.commands.check(wanted.command, wanted.arguments)->json();
        request().arguments.remove("angle");
    }

    void act(const Action& action) override
    {
        if (action.begins(action::Count))
            turnCount("segments", action, 256);
        MeshDrag::act(action);
    }

    void move(const Pointer& pointer) override
    {
        m_start = m_start.value_or(pointer.at.xy.x);
        MeshDrag::move(pointer);
    }

    bool type(const QString& character) override
    {
        const QString axis = character.toLower();
        if (!QStringList{"x", "y", "z"}.contains(axis))
            return MeshDrag::type(character);
        if (tapers())
            request().arguments["axis"] =
                (request().arguments["axis"] == '+' + axis ? '-' : '+') + axis;
        else
            request().arguments["towards"] = axis;
        update();
        return true;
    }

    const char* keymapContext() const override { return bends() ? context::Counting : ""; }

    Hints hints() const override
    {
        Hints all = MeshDrag::hints();
        if (bends())
            all.push_back({action::Count, text("segments")});
        return all;
    }

    QString progress() override
    {
        return text("%1 (X, Y or Z for an axis)",
                    dragged() ? MeshDrag::progress() : text("Move the pointer sideways"));
    }

private:
    bool bends() const { return request().command == "mesh.bend"; }
    bool tapers() const { return request().command == "mesh.taper"; }

    std::optional<Edit> edit(const Pointer& pointer) override
    {
        constexpr double PixelsToDouble = 200;
        const double travel = pointer.at.xy.x - m_start.value_or(pointer.at.xy.x);
        if (tapers()) {
            const double pointed = std::exp2(std::clamp(travel / PixelsToDouble, -4.0, 4.0));
            const double scale = typed().value_or(std::round(pointed * 20) / 20);
            return editWith({{"scale", scale}}, text("× %1", formatNumber(scale, 3)));
        }
        const double most = bends() ? 360 : 85;
        const double pointed = context().snapping.angle(std::round(travel / (bends() ? 2 : 5)));
        const double angle = typed().value_or(std::clamp(pointed, -most, most));
        return editWith({{"angle", angle}}, formatAngle(angle));
    }

    std::optional<double> m_start;
};

} // namespace

void beginWarp(const ToolContext& context, const DragRequest& request)
{
    context.tools.begin(std::make_unique<WarpDrag>(context, request));
}

} // namespace bw
