#include "viewport/tools/select/SelectGesture.h"

#include "core/commands/registry/Json.h"
#include "core/commands/registry/SceneJson.h"
#include "core/document/Hierarchy.h"
#include "core/select/Similar.h"
#include "viewport/pointing/HitWords.h"

namespace bw {
namespace {

template <class Choice>
QString wordFor(const QStringList& names, Choice choice)
{
    return names.at(static_cast<int>(choice));
}

QString countOf(const SceneIndex& index, const Selection& selection)
{
    constexpr std::array One{QT_TR_NOOP("1 vertex"), QT_TR_NOOP("1 edge"), QT_TR_NOOP("1 face"),
                             QT_TR_NOOP("1 entity")};
    constexpr std::array Many{QT_TR_NOOP("%1 vertices"), QT_TR_NOOP("%1 edges"),
                              QT_TR_NOOP("%1 faces"), QT_TR_NOOP("%1 entities")};
    const auto kind = static_cast<std::size_t>(selection.kind());
    const std::size_t count = countOfWholes(index, selection);
    return count == 1 ? text(One.at(kind)) : text(Many.at(kind), count);
}

} // namespace

Hint regionRuleHint(const ToolContext& context)
{
    const bool touches = context.pointing.options().region == RegionRule::Touch;
    return {"view.toggle",
            touches ? text("take only what is enclosed") : text("take all that is touched"),
            {{"what", "touch"}}};
}

SelectGesture::SelectGesture(const ToolContext& context, DrawnRegion region, int clicks)
    : m_context(context), m_region(std::move(region)), m_clicks(clicks),
      m_pressed(context.pointing.hover()), m_pressedScene(context.document.scene().stamp())
{
    readModifiers();
}

void SelectGesture::act(const Action& action)
{
    if (!action.ends(action::Use))
        return;
    finish();
    if (!isClick())
        (void)m_context.shell.run("pick.select_within", regionArguments());
    else if (m_pressedScene == m_context.document.scene().stamp() && !changeGroup())
        (void)m_context.shell.run("pick.select", clickArguments());
}

/// A double click on a group enters it and takes what is then under the pointer, and one on
/// nothing leaves it.
bool SelectGesture::changeGroup()
{
    const Document& document = m_context.document;
    if (m_clicks < 2 || m_adds || m_removes)
        return false;
    if (!m_pressed)
        return document.enteredGroup() != EntityId::None && m_context.shell.run("group.leave");
    if (const Entity* group = document.scene().find(m_pressed->entity);
        group != nullptr && isGroup(*group) &&
        m_context.shell.run("group.enter", {{"entity", group->name}}))
        m_pressed = m_context.pointing.hover();
    return false;
}

void SelectGesture::move(const Pointer& pointer)
{
    readModifiers();
    std::vector<LogicalPoint>& path = m_region.path;
    // It stops at the pane's border, beyond which it would take what cannot be seen.
    const Vec2& start = path.front().xy;
    const LogicalPoint at{glm::clamp(pointer.at.xy, glm::min(start, 0.0),
                                     glm::max(start, m_context.panes.activeView().size.logical))};
    if (at == path.back())
        return;
    m_strayed = m_strayed || !withinClick(start, at.xy);
    // The last point follows the pointer until it is far enough from the one before to stay.
    const bool replaces =
        path.size() > 1 &&
        (m_region.shape == RegionShape::Box || path.size() == DrawnRegion::MostPoints ||
         withinClick(path[path.size() - 2].xy, path.back().xy));
    if (replaces)
        path.pop_back();
    path.push_back(at);
    m_previewed.reset();
}

void SelectGesture::draw(Overlay& overlay, std::size_t pane)
{
    if (pane != m_context.panes.active() || isClick() || m_region.shape == RegionShape::Brush)
        return;
    std::vector<LogicalPoint> outline = m_region.path;
    if (m_region.shape == RegionShape::Box) {
        const Vec2 from = outline.front().xy;
        const Vec2 to = outline.back().xy;
        outline = {{from}, {{to.x, from.y}}, {to}, {{from.x, to.y}}};
        overlay.fill(outline, {.ink = Ink::Marquee, .opacity = 0.1});
    }
    const bool touches = m_context.pointing.options().region == RegionRule::Touch;
    overlay.loop(outline, {.ink = Ink::Marquee, .size = 1.25, .dashed = touches});
}

Selection SelectGesture::preview()
{
    if (isClick())
        return {};
    // Worked out when it is drawn, so that moves that come faster than frames cost nothing.
    const Conditions now{m_context.panes.activeView(), m_context.document.scene().stamp(),
                         m_context.document.mode(), m_context.pointing.options().region};
    if (std::exchange(m_previewed, now) != now)
        m_preview =
            takenWithin(m_context.document, m_context.pointing, m_context.panes.active(), m_region);
    return m_preview;
}

Hints SelectGesture::hints() const
{
    return {
        {action::Add, text("add")}, {action::Remove, text("remove")}, regionRuleHint(m_context)};
}

std::optional<Hit> SelectGesture::lit() const
{
    return isClick() && m_pressedScene == m_context.document.scene().stamp() ? m_pressed
                                                                             : std::nullopt;
}

QString SelectGesture::progress()
{
    if (!isClick())
        return countOf(m_context.document.index(), preview());
    const auto hit = lit();
    return hit ? nameOf(m_context.document.scene(), *hit) : QString();
}

bool SelectGesture::isClick() const
{
    if (m_region.shape == RegionShape::Box)
        return withinClick(m_region.path.front().xy, m_region.path.back().xy);
    return m_region.shape == RegionShape::Lasso && !m_strayed;
}

/// The last ones that were held count, since people let go of them a moment before the button.
void SelectGesture::readModifiers()
{
    const bool adds = m_context.input.holds(action::Add);
    const bool removes = m_context.input.holds(action::Remove);
    if (adds || removes) {
        m_adds = adds;
        m_removes = removes;
    }
    m_paths = m_paths || m_context.input.holds(action::Path);
    m_loops = m_loops || m_context.input.holds(action::Loop);
}

QJsonObject SelectGesture::clickArguments() const
{
    ClickReach reach = m_clicks > 1 ? ClickReach::Run : ClickReach::One;
    Combine how = m_removes ? Combine::Remove : Combine::Replace;
    const bool element = m_pressed && m_pressed->kind != ElementKind::Entity;
    const bool path = (m_adds && m_removes) || (element && m_paths);
    if (path)
        reach = ClickReach::Path;
    else if (m_clicks > 1 && m_loops)
        reach = ClickReach::Loop;
    if (m_adds || path)
        how = reach == ClickReach::One ? Combine::Toggle : Combine::Add;

    QJsonObject arguments;
    if (m_pressed && m_pressed->inScene())
        arguments = hitToJson(m_context.document.scene(), *m_pressed);
    arguments.insert("combine", wordFor(combineNames(), how));
    arguments.insert("reach", wordFor(clickReachNames(), reach));
    return arguments;
}

QJsonObject SelectGesture::regionArguments() const
{
    QJsonArray points;
    for (const LogicalPoint& point : m_region.path)
        points.append(toJson(point.xy));
    const Combine unlessAdding = m_removes ? Combine::Remove : Combine::Replace;
    return {{"shape", wordFor(regionShapeNames(), m_region.shape)},
            {"points", points},
            {"radius", m_region.radius},
            {"combine", wordFor(combineNames(), m_adds ? Combine::Add : unlessAdding)}};
}

} // namespace bw
