#pragma once

#include "core/document/ReferenceImage.h"
#include "viewport/tools/EditGesture.h"

namespace bw {

/// Scales a reference picture: a click on each end of something whose length is known, and that
/// length. The first point lands on the grid, so that its walls can be traced on it.
class PictureScaleGesture : public EditGesture {
public:
    PictureScaleGesture(const ToolContext& context, QString entity, PictureFrame picture);

    void act(const Action& action) override;
    void move(const Pointer& pointer) override;
    void draw(Overlay& overlay, std::size_t pane) override;
    Hints hints() const override;

protected:
    std::optional<Edit> edit(const Pointer& pointer) override;
    void confirm() override;

private:
    Vec3 landing() const;

    QString m_entity;
    PictureFrame m_picture;
    std::vector<Vec3> m_points;
    std::optional<Vec3> m_pointed;
    LogicalPoint m_pressedAt;
};

} // namespace bw
