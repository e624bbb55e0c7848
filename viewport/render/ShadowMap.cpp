#include "viewport/render/ShadowMap.h"

#include <cmath>

namespace bw {
namespace {

/// As in `light.glsl`.
constexpr Vec3 TowardsSun{-0.36, 0.72, 0.59};

/// Its size and its place go in steps, so that shadows do not crawl as the camera or a thing moves.
View viewOfSun(const View& view, const Box& scene)
{
    constexpr double LeastRadius = 24;
    constexpr double TexelStep = 512;
    const auto steppedUp = [](double radius) {
        return std::exp2(std::ceil(2 * std::log2(radius)) / 2);
    };
    const Camera& camera = view.camera;
    const double looked = 1.5 * (camera.orthographic ? camera.height : camera.distance());
    const double seen = steppedUp(glm::max(looked, LeastRadius));
    const double whole = steppedUp(0.58 * glm::length(scene.size()) + 1e-3);
    const double radius = glm::min(seen, whole);
    const double step = radius / (whole <= seen ? 16 : 4);
    const Vec3 middle = glm::round((whole <= seen ? scene.centre() : camera.target) / step) * step;
    const Vec2 pane = view.size.render();
    const double texels =
        glm::clamp(std::ceil(glm::max(pane.x, pane.y) / TexelStep), 2.0, 8.0) * TexelStep;
    return {.camera = {.eye = middle + TowardsSun * radius,
                       .target = middle,
                       .orthographic = true,
                       .height = 2 * radius},
            .size = {Vec2(texels)},
            .cull = view.cull,
            .section = view.section};
}

} // namespace

ShadowMap::ShadowMap()
{
    m_depths.bind();
    gl().glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    m_depths.resize({1, 1});
}

void ShadowMap::update(PickingRenderer& picking, const View& view, const Box& scene)
{
    const View sun = viewOfSun(view, scene);
    if (!m_drawnFor.update(picking.stamp(), sun))
        return;
    m_lens.emplace(sun, scene);
    m_target.bind(m_lens->pixels());
    picking.drawDepths(*m_lens);
}

void ShadowMap::apply(Program& program, const Camera& camera, bool lit) const
{
    program.sample("sunDepths", m_depths);
    program.set("sunlit", lit);
    if (!lit || !m_lens)
        return;
    const Camera& sun = m_lens->view().camera;
    const double nearest = m_lens->storedDepth(0);
    const Mat3 toMap = glm::transpose(Mat3(sun.right() / sun.height, sun.screenUp() / sun.height,
                                           sun.forward() * (m_lens->storedDepth(1) - nearest)));
    program.set("toSunMap", glm::mat3(toMap));
    program.set("eyeInSunMap", glm::vec3(toMap * (camera.eye - sun.eye) + Vec3(0.5, 0.5, nearest)));
    program.set("sunTexel", sun.height / m_lens->pixels().x);
}

} // namespace bw
