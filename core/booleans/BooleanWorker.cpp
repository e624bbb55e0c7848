#include "core/booleans/BooleanWorker.h"

#include <unordered_map>

namespace bw {
namespace {

using namespace std::chrono_literals;

BooleanJob workedOut(BooleanJob job)
{
    std::vector<Solid> solids;
    for (BooleanJob::Operand& operand : job.operands) {
        if (!operand.solid)
            operand.solid.emplace(operand.mesh, operand.placing);
        if (!operand.sound)
            job.defect = operand.solid->findDefect();
        if (job.defect) {
            job.defective = solids.size();
            return job;
        }
        operand.sound = true;
        solids.push_back(*operand.solid);
    }
    job.mesh = combine(job.operation, solids);
    return job;
}

bool sameQuestion(const BooleanJob& one, const BooleanJob& other)
{
    return one.operation == other.operation &&
           std::ranges::equal(one.operands, other.operands, [](const auto& a, const auto& b) {
               return a.mesh.stamp() == b.mesh.stamp() && a.placing == b.placing;
           });
}

/// Over before a thread would be worth starting.
bool isTrifle(const BooleanJob& job)
{
    std::size_t corners = 0;
    for (const BooleanJob::Operand& operand : job.operands)
        corners += operand.mesh.data().corners.size();
    return corners < 500;
}

} // namespace

const BooleanJob* BooleanWorker::answer(BooleanJob job, bool mayBeLate)
{
    if (m_running.valid() && !busy())
        remember(m_running.get());
    if (const BooleanJob* known = latest(job.result); known != nullptr && sameQuestion(*known, job))
        return known;
    borrowPreparedOperands(job);
    if (!m_runLong || isTrifle(job))
        return &remember(workedOut(std::move(job)));
    if (!mayBeLate) {
        m_runLong([&] { job = workedOut(std::move(job)); });
        return &remember(std::move(job));
    }
    if (m_running.valid())
        return nullptr;
    m_running = std::async(std::launch::async, workedOut, std::move(job));
    return m_running.wait_for(16ms) == std::future_status::ready ? &remember(m_running.get())
                                                                 : nullptr;
}

const BooleanJob* BooleanWorker::latest(EntityId result) const
{
    const auto found = std::ranges::find(m_done, result, &BooleanJob::result);
    return found == m_done.end() ? nullptr : &*found;
}

bool BooleanWorker::busy() const
{
    return m_running.valid() && m_running.wait_for(0ms) != std::future_status::ready;
}

void BooleanWorker::borrowPreparedOperands(BooleanJob& job) const
{
    const BooleanJob* known = latest(job.result);
    if (known == nullptr)
        return;
    std::unordered_map<EntityId, const BooleanJob::Operand*> byId;
    for (const BooleanJob::Operand& operand : known->operands)
        byId[operand.id] = &operand;
    for (BooleanJob::Operand& operand : job.operands) {
        const BooleanJob::Operand* old = byId[operand.id];
        if (old == nullptr || old->mesh.stamp() != operand.mesh.stamp())
            continue;
        operand.sound = operand.sound || old->sound;
        if (old->placing == operand.placing)
            operand.solid = old->solid;
    }
}

const BooleanJob& BooleanWorker::remember(BooleanJob done)
{
    constexpr std::size_t MostRemembered = 8;
    std::erase_if(m_done, [&](const BooleanJob& old) { return old.result == done.result; });
    if (m_done.size() == MostRemembered)
        m_done.pop_back();
    return m_done.emplace_front(std::move(done));
}

} // namespace bw
