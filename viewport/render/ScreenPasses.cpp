#include "viewport/render/ScreenPasses.h"
#include "core/document/SceneIndex.h"
#include "core/document/SceneSettings.h"

namespace bw {
namespace {

/// The axis that an orthographic pane looks along, if it does.
std::optional<int> axisFaced(const Camera& camera)
{
    for (int axis = 0; axis < 3; ++axis)
        if (camera.orthographic && std::abs(camera.forward()[axis]) > 0.9999)
            return axis;
    return std::nullopt;
}

glm::vec4 withOpacity(Ink ink, float opacity)
{
    return {glm::vec3(colourOf(ink)), opacity};
}

void applyGrid(const Program& program, const Camera& camera, const GridPlane& plane, bool shown)
{
    constexpr std::array AxisInks{Ink::AxisX, Ink::AxisY, Ink::AxisZ};
    const std::optional<int> faced = axisFaced(camera);
    const int normal = faced.value_or(plane.axis);
    // A pane that looks along an axis sees a turned grid only if it faces that.
    const bool turned = !faced || plane.frame.axes[plane.axis] == Mat3(1)[normal] ||
                        plane.frame.axes[plane.axis] == -Mat3(1)[normal];
    const GridFrame frame = turned ? plane.frame : GridFrame();
    const int up = turned ? plane.axis : normal;
    const int first = (up + 1) % 3;
    const int second = (up + 2) % 3;
    const Vec3 eyeInFrame = (camera.eye - frame.origin) * frame.axes;
    const Vec2 eye(eyeInFrame[first], eyeInFrame[second]);
    const double height = faced ? 0 : eyeInFrame[up] - plane.offset;

    const double step = plane.step > 0 ? plane.step : 1;
    const double reach = camera.orthographic ? 4 * camera.height : 64 * std::abs(height);
    const double widestCell =
        step * std::pow(4, std::max(3.0, std::ceil(std::log2(reach / step) / 2)));

    program.set("gridAxes", glm::mat3(Mat3(frame.axes[first], frame.axes[second], frame.axes[up])));
    program.set("eyeOnGrid", glm::vec3(eye - glm::round(eye / widestCell) * widestCell, height));
    program.set("eyeFromOrigin", glm::vec2(eye));
    program.set("gridStep", step);
    program.set("widestCell", widestCell * 1.01);
    program.set("gridBehind", faced.has_value());
    program.set("gridInk", withOpacity(Ink::Grid, shown ? 1 : 0));
    program.set("firstAxisInk", colourOf(AxisInks[first]));
    program.set("secondAxisInk", colourOf(AxisInks[second]));
}

/// What helps to read floors, in a pane that shades them.
void applyFloorAids(const Program& program, const View& view, const Frame& frame)
{
    const DisplayOptions& display = frame.display;
    const GridPlane& plane = frame.grid;
    const Vec3 normal = plane.frame.axes[plane.axis];
    const bool level = std::abs(normal.y) > 0.9999;
    const std::optional<int> faced = axisFaced(view.camera);
    const bool fromAbove = faced == 1 && view.camera.forward().y < 0;
    const double elevation = level ? plane.frame.origin.y + normal.y * plane.offset : 0;
    program.set("tintHeights", display.heights && fromAbove);
    // Just over the limit, so that a ramp that was built to it does not flicker.
    const double steepest = glm::radians(frame.index->scene().settings().player.slope + 0.05);
    program.set("steepestFloor", display.slopes ? std::cos(steepest) : 0.0);
    program.set("contours", display.contours);
    program.set("eyeOverPlane", view.camera.eye.y - elevation);
    program.set("floorGrid", display.floorGrid && display.grid && !display.wireframe &&
                                 !view.xray && (faced ? fromAbove : level));
}

struct Tint {
    double fill;
    double denseFill;
    double edges;
    double outline;
};

/// By `ElementKind`. Vertices and edges tint only where they are too dense for dots and lines.
constexpr std::array<Tint, 4> Tints{
    {{0, 0.65, 0, 0}, {0, 0.65, 0, 0}, {0.42, 0.6, 0.9, 1}, {0.16, 0.26, 0.75, 1}}};

} // namespace

bool isSunlit(const View& view, const Frame& frame)
{
    const DisplayOptions& display = frame.display;
    return display.sun && !display.wireframe && !display.ids && !view.xray &&
           !axisFaced(view.camera) && !frame.index->bounds().empty();
}

ScreenPasses::ScreenPasses(Status& status)
    : m_occlusion(status, "screen.vert", "occlusion.frag"),
      m_smooth(status, "screen.vert", "smooth.frag"), m_scene(status, "screen.vert", "scene.frag"),
      m_ids(status, "screen.vert", "ids.frag"), m_entityMask(status, "screen.vert", "mask.frag"),
      m_faceMask(status, "screen.vert", "mask.frag", "FACES"),
      m_wash(status, "screen.vert", "wash.frag", "FACES"),
      m_highlight(status, "screen.vert", "highlight.frag"),
      m_veil(status, "screen.vert", "veil.frag")
{}

void ScreenPasses::coverTarget() const
{
    gl().glBindVertexArray(m_noVertices.name());
    gl().glDrawArrays(GL_TRIANGLES, 0, 3);
}

void ScreenPasses::drawOcclusion(PanePictures& pane, const Lens& lens, bool wanted)
{
    const glm::ivec2 size = wanted ? (lens.pixels() + 1) / 2 : glm::ivec2(1);
    pane.occlusion.target.bind(size);
    lens.apply(m_occlusion);
    m_occlusion.sample("depths", pane.buffer.depths());
    m_occlusion.set("strength", wanted ? 1.0 : 0.0);
    coverTarget();

    lens.apply(m_smooth);
    const auto smooth = [&](const Picture& from, Picture& into, const glm::vec2& way) {
        into.target.bind(size);
        m_smooth.sample("depths", pane.buffer.depths());
        m_smooth.sample("occlusions", from.texture);
        m_smooth.set("way", way);
        coverTarget();
    };
    smooth(pane.occlusion, pane.halfSmoothed, {1, 0});
    smooth(pane.halfSmoothed, pane.occlusion, {0, 1});
}

void ScreenPasses::drawScene(PanePictures& pane, const Lens& lens, const Frame& frame)
{
    gl().glDisable(GL_BLEND);
    drawOcclusion(pane, lens,
                  frame.display.shadows && !frame.display.wireframe && !lens.view().xray);
    pane.sceneAndBlends.bind(lens.pixels());
    if (frame.display.ids) {
        m_ids.use();
        m_ids.sample("ids", pane.buffer.ids());
    } else {
        const bool xray = lens.view().xray;
        lens.apply(m_scene);
        applyGrid(m_scene, lens.view().camera, frame.grid, frame.display.grid);
        applyFloorAids(m_scene, lens.view(), frame);
        pane.sun.apply(m_scene, lens.view().camera, isSunlit(lens.view(), frame));
        m_scene.sample("shades", pane.buffer.shades());
        m_scene.sample("edges", pane.buffer.edges());
        m_scene.sample("depths", pane.buffer.depths());
        m_scene.sample("occlusions", pane.occlusion.texture);
        m_scene.set("skyInk", colourOf(Ink::Sky));
        m_scene.set("groundInk", colourOf(Ink::Ground));
        const bool wires = frame.display.wireframe;
        m_scene.set("edgeInk",
                    wires ? withOpacity(Ink::Wire, xray ? 0 : 1)
                          : withOpacity(Ink::Edge, frame.display.edges && !xray ? 0.62F : 0));
        m_scene.set("surfaceOpacity", xray ? 0.28 : 1.0);
        m_scene.set("shading", wires ? 0.0 : 1.0);
    }
    coverTarget();
    pane.scene.target.bind(lens.pixels());
}

/// It leaves the scissor round what the table holds.
void ScreenPasses::drawMask(PanePictures& pane, const Lens& lens, Program& mask,
                            const HighlightTable& table)
{
    pane.mask.target.bind(lens.pixels());
    constexpr std::array<GLfloat, 4> Uncovered{};
    gl().glClearBufferfv(GL_COLOR, 0, Uncovered.data());
    if (table.bounds().empty() || !lens.sees(lens.boxOf(table.bounds())))
        return;
    gl().glDisable(GL_BLEND);
    drawCovered(pane, lens, mask, table);
}

void ScreenPasses::drawCovered(const PanePictures& pane, const Lens& lens, Program& program,
                               const HighlightTable& table)
{
    lens.scissorTo(table.bounds());
    program.use();
    program.sample("ids", pane.buffer.ids());
    program.sample("faces", pane.buffer.faces());
    program.sample("blends", pane.blends);
    table.apply(program);
    coverTarget();
}

void ScreenPasses::dimAllBut(PanePictures& pane, GlTarget& target, const Lens& lens,
                             const HighlightTable& table)
{
    drawMask(pane, lens, m_entityMask, table);
    gl().glDisable(GL_SCISSOR_TEST);
    target.bind(lens.pixels());
    m_veil.use();
    m_veil.sample("masks", pane.mask.texture);
    m_veil.set("ink", withOpacity(Ink::Ground, 0.62F));
    gl().glEnable(GL_BLEND);
    coverTarget();
}

void ScreenPasses::tint(PanePictures& pane, GlTarget& target, const Lens& lens,
                        const Highlight& highlight, const HighlightTable& table)
{
    if (table.bounds().empty() || !lens.sees(lens.boxOf(table.bounds())))
        return;
    const ElementKind kind = highlight.set.kind();
    const Tint& strength = Tints[static_cast<std::size_t>(kind)];
    const bool outlined = kind == ElementKind::Entity || !highlight.fleeting || !highlight.large();
    if (outlined) {
        drawMask(pane, lens, kind == ElementKind::Entity ? m_entityMask : m_faceMask, table);
        target.bind(lens.pixels());
    }
    Program& program = outlined ? m_highlight : m_wash;
    lens.apply(program);
    program.set("ink", highlight.colour);
    program.set("fill", highlight.fills ? highlight.strength * strength.fill : 0.0);
    program.set("denseFill", highlight.fills ? highlight.strength * strength.denseFill : 0.0);
    program.set("edgeOpacity", highlight.strength * strength.edges);
    gl().glEnable(GL_BLEND);
    if (outlined) {
        program.sample("masks", pane.mask.texture);
        program.sample("depths", pane.buffer.depths());
        program.set("outlineOpacity", strength.outline);
        coverTarget();
    } else {
        drawCovered(pane, lens, program, table);
    }
    gl().glDisable(GL_SCISSOR_TEST);
}

} // namespace bw
