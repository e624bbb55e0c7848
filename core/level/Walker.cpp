#include "core/level/Walker.h"

#include "core/document/SceneSettings.h"

namespace bw {
namespace {

constexpr double FastestFall = 55;
/// How far below everything the player has left the level, in their own heights.
constexpr double LostDepth = 3;

int stridesIn(double distance, const Body& body)
{
    return static_cast<int>(std::ceil(std::abs(distance) / body.stride()));
}

} // namespace

Walker::Walker(std::shared_ptr<const SceneIndex> index)
    : m_index(std::move(index)), m_body(*m_index, player())
{}

Result<Walker> Walker::start(std::shared_ptr<const SceneIndex> index, const Vec3& feet)
{
    Walker walker(std::move(index));
    if (!walker.m_body.place(feet))
        return failure("The player has no room at (%1, %2, %3). Start in a more open place.",
                       feet.x, feet.y, feet.z);
    if (!walker.hasFloorBelow())
        return failure("There is no floor under (%1, %2, %3). Start above one, or draw one first.",
                       feet.x, feet.y, feet.z);
    walker.m_start = walker.feet();
    return walker;
}

const Player& Walker::player() const
{
    return m_index->scene().settings().player;
}

void Walker::follow(std::shared_ptr<const SceneIndex> index)
{
    if (index == m_index)
        return;
    m_index = std::move(index);
    const Body earlier = std::exchange(m_body, Body(*m_index, player()));
    m_body.takeOver(earlier);
    m_stranded = false;
}

void Walker::tick(const Steering& steering)
{
    m_body.setCrouched(steering.crouch);
    if (grounded()) {
        m_climb = steering.jump ? std::sqrt(2 * Gravity * player().jump) : 0;
        if (m_climb > 0)
            m_body.leaveGround();
    }
    const double pace = crouched() ? CrouchPace : (steering.sprint ? SprintPace : 1);
    const Vec2 way = steering.direction / glm::max(glm::length(steering.direction), 1.0) *
                     (player().speed * pace * TickSeconds);
    const int strides = stridesIn(glm::length(way), m_body);
    for (int stride = 0; stride < strides; ++stride)
        m_body.advance(way / static_cast<double>(strides));
    m_stranded = m_stranded && strides == 0;
    // A jump that brushes a slope or an edge goes on.
    if (m_climb > 0)
        m_body.leaveGround();
    if (!atRest())
        fly();
}

bool Walker::hasFloorBelow() const
{
    return grounded() || firstSolid(*m_index, feet() + Upward * player().radius, -Upward);
}

void Walker::fly()
{
    const double before =
        std::exchange(m_climb, glm::max(m_climb - Gravity * TickSeconds, -FastestFall));
    const double way = (before + m_climb) / 2 * TickSeconds;
    const int strides = stridesIn(way, m_body);
    for (int stride = 0; stride < strides; ++stride) {
        if (!m_body.lift(way / strides)) {
            m_climb = 0;
            break;
        }
    }
    if (feet().y < glm::min(m_index->bounds().min.y, m_start.y) - LostDepth * player().height) {
        ++m_falls;
        m_climb = 0;
        m_stranded = !m_body.place(m_start) || !hasFloorBelow();
    }
}

} // namespace bw
