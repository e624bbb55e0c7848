#include "picking/gpu/Lens.h"

#include "picking/gpu/Program.h"

namespace bw {

Lens::Lens(const View& view, const Box& scene) : Projector(view), m_fromWorld(paneFrom(Mat4(1)))
{
    if (scene.empty())
        return;
    const PaneBox box = boxOf(scene);
    const double reach = box.reach.z + 0.01 * glm::length(scene.size()) + 1e-6;
    m_depthStart = perspective() ? 0 : box.centre.z - reach;
    m_depthEnd = perspective() ? glm::max(2 * (box.centre.z + reach), 1.0) : box.centre.z + reach;
}

void Lens::scissorTo(const Box& world) const
{
    const Vec2 size(pixels());
    Box covered;
    for (unsigned corner = 0; corner < 8; ++corner) {
        if (const auto pixel = project(world.corner(corner)))
            covered.add(Vec3(pixel->xy, 0));
        else
            covered.add(Box{Vec3(0), Vec3(size, 0)});
    }
    const glm::ivec2 low(glm::clamp(Vec2(covered.min) - Margin, Vec2(0), size));
    const glm::ivec2 high(glm::clamp(Vec2(covered.max) + Margin, Vec2(0), size));
    gl().glEnable(GL_SCISSOR_TEST);
    gl().glScissor(low.x, pixels().y - high.y, high.x - low.x, high.y - low.y);
}

void Lens::apply(const Program& program) const
{
    const Camera& camera = view().camera;
    const SplitPoint eye(camera.eye);
    const double halfHeight =
        perspective() ? std::tan(glm::radians(camera.fov) / 2) : camera.height / 2;
    program.use();
    program.set("eyeWhole", eye.whole);
    program.set("eyePart", eye.part);
    program.set("cameraAxes", glm::mat3(Mat3(camera.right(), camera.screenUp(), camera.forward())));
    program.set("halfView", glm::vec2(centre() * (halfHeight / centre().y)));
    program.set("perspective", perspective());
    program.set("nearPlane", camera.nearPlane());
    program.set("depthStart", m_depthStart);
    program.set("depthSpan", m_depthEnd - m_depthStart);
    program.set("section", glm::clamp(view().section - camera.eye.y, -1e12, 1e12));
    program.set("paneSize", glm::vec2(pixels()));
    program.set("displayScale", view().size.scale);
}

} // namespace bw
