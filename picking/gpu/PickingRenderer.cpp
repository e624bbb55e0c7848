#include "picking/gpu/PickingRenderer.h"

namespace bw {
namespace {

/// For each step, whether it is too costly to draw twice.
std::vector<bool> heavySteps(std::span<const DrawStep> steps)
{
    constexpr std::size_t LeastPatches = 8192;
    // Each one pulls what follows it a little further forward.
    constexpr std::size_t MostHeavy = 4;

    std::vector<std::size_t> candidates;
    for (std::size_t at = 0; at < steps.size(); ++at)
        if (steps[at].entity != EntityId::None && steps[at].patches >= LeastPatches)
            candidates.push_back(at);
    std::ranges::stable_sort(candidates, std::greater{},
                             [&](std::size_t at) { return steps[at].patches; });
    candidates.resize(std::min(candidates.size(), MostHeavy));
    std::vector<bool> heavy(steps.size());
    for (const std::size_t at : candidates)
        heavy[at] = true;
    return heavy;
}

} // namespace

PickingRenderer::PickingRenderer(Status& status)
    : m_depth(status, "surface.vert", "depth.frag"),
      m_surface(status, "surface.vert", "surface.frag"),
      m_checkeredSurface(status, "surface.vert", "surface.frag", "CHECKER"),
      m_through(status, "surface.vert", "through.frag"),
      m_glass(status, "surface.vert", "through.frag", "OCCLUDED")
{}

void PickingRenderer::setScene(const SceneIndex& index, const Selection& selection)
{
    m_index = &index;
    const bool sameScene = index.scene().stamp() == m_sceneStamp;
    if (sameScene && selection.stamp() == m_selectionStamp)
        return;
    m_scene.update(index);
    std::vector<EntityId> order = drawOrder(index, selection);
    const auto clips = std::ranges::stable_partition(
        order, [&](EntityId id) { return index.scene().entity(id).role != Role::Clip; });
    m_clips.assign(clips.begin(), clips.end());
    order.erase(clips.begin(), clips.end());
    if (!sameScene || order != m_order)
        m_stamp = newStamp();
    m_order = std::move(order);
    m_sceneStamp = index.scene().stamp();
    m_selectionStamp = selection.stamp();
}

void PickingRenderer::prepare(Program& program, const Lens& lens)
{
    lens.apply(program);
    program.set("cull", lens.view().cull);
    program.sample("placements", m_scene.placements());
}

void PickingRenderer::drawStep(const Program& program, const DrawStep& step)
{
    program.set("entity", indexOf(step.entity));
    step.buffer->draw(step.ranges);
    ++m_drawCalls;
    m_triangles += 2 * step.patches;
}

// Depth values cannot tell which of two coinciding surfaces is nearer. So a first pass finds the
// nearest depth, and a second draws all that lies within rounding of it, winners last. A heavy
// mesh skips the first pass and writes its own depth, which the steps after it must then beat.
void PickingRenderer::draw(PickingBuffer& buffer, const View& view, bool checker)
{
    const Lens lens(view, m_index->bounds());
    const DrawList list(m_scene, *m_index, m_order, lens);
    const std::vector<bool> heavy = heavySteps(list.steps);
    gl().glDisable(GL_BLEND);
    gl().glEnable(GL_DEPTH_TEST);
    gl().glDepthFunc(GL_LEQUAL);
    gl().glDepthMask(GL_TRUE);
    buffer.begin(m_sceneStamp, view);

    buffer.m_depthTarget.bind(lens.pixels());
    prepare(m_depth, lens);
    for (std::size_t at = 0; at < list.steps.size(); ++at)
        if (!heavy[at])
            drawStep(m_depth, list.steps[at]);

    Program& surface = checker ? m_checkeredSurface : m_surface;
    buffer.m_target.bind(lens.pixels());
    prepare(surface, lens);
    surface.set("clay", m_clay);
    surface.set("largestSize", list.largestSize);
    surface.set("eyeInChecker", glm::vec3(glm::mod(view.camera.eye, 2.0)));
    double pull = 1;
    for (std::size_t at = 0; at < list.steps.size(); ++at) {
        surface.set("pull", pull);
        gl().glDepthMask(heavy[at] ? GL_TRUE : GL_FALSE);
        drawStep(surface, list.steps[at]);
        pull += heavy[at] ? 1 : 0;
    }
    gl().glDepthMask(GL_TRUE);
    gl().glDisable(GL_DEPTH_TEST);
}

void PickingRenderer::drawAll(const Program& program, const Lens& lens,
                              std::span<const EntityId> entities)
{
    const DrawList list(m_scene, *m_index, entities, lens);
    for (const DrawStep& step : list.steps)
        drawStep(program, step);
}

void PickingRenderer::drawThrough(const View& view, const glm::vec4& colour)
{
    const Lens lens(view, m_index->bounds());
    prepare(m_through, lens);
    m_through.set("ink", colour);
    drawAll(m_through, lens, m_order);
}

void PickingRenderer::drawClips(const View& view, const glm::vec4& colour, const GlTexture& depths)
{
    const Lens lens(view, m_index->bounds());
    prepare(m_glass, lens);
    m_glass.set("ink", colour);
    m_glass.sample("depths", depths);
    drawAll(m_glass, lens, m_clips);
}

void PickingRenderer::drawDepths(const Lens& lens)
{
    constexpr GLfloat Farthest = 1;
    gl().glEnable(GL_DEPTH_TEST);
    gl().glDepthFunc(GL_LEQUAL);
    gl().glDepthMask(GL_TRUE);
    gl().glClearBufferfv(GL_DEPTH, 0, &Farthest);
    prepare(m_depth, lens);
    drawAll(m_depth, lens, m_order);
    gl().glDisable(GL_DEPTH_TEST);
}

} // namespace bw
