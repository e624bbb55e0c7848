#pragma once

#include "core/booleans/BooleanRecipe.h"

#include <deque>
#include <functional>
#include <future>

namespace bw {

/// One boolean to work out, and then its answer.
struct BooleanJob {
    struct Operand {
        EntityId id = EntityId::None;
        Mesh mesh;
        Mat4 placing{1};
        /// It is known to have no defect.
        bool sound = false;
        std::optional<Solid> solid;
    };

    EntityId result = EntityId::None;
    BooleanOperation operation = BooleanOperation::Union;
    std::vector<Operand> operands;

    Mesh mesh;
    /// Set in place of `mesh`.
    std::optional<SolidDefect> defect;
    std::size_t defective = 0;
};

/// Works out booleans, and remembers the last few, so that a drag prepares and checks only the
/// operand that it changes. Use it from one thread.
class BooleanWorker {
public:
    /// Runs a job to its end while a window stays alive.
    using LongRunner = std::function<void(const std::function<void()>&)>;

    /// Without one, every job is done at once on this thread.
    void setLongRunner(LongRunner runner) { m_runLong = std::move(runner); }

    /// The answer lasts until the next call. With `mayBeLate`, a job that takes more than a frame
    /// goes on in the background, or is dropped if another does, and the answer is null.
    const BooleanJob* answer(BooleanJob job, bool mayBeLate);
    /// The newest answer for a result, or null.
    const BooleanJob* latest(EntityId result) const;
    bool busy() const;

private:
    void borrowPreparedOperands(BooleanJob& job) const;
    const BooleanJob& remember(BooleanJob done);

    LongRunner m_runLong;
    std::future<BooleanJob> m_running;
    /// Newest first, and one for a result.
    std::deque<BooleanJob> m_done;
};

} // namespace bw
