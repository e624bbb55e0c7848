#pragma once

#include <atomic>

namespace bw {

/// Shared between a long job and the thread that watches it.
class Progress {
public:
    /// How much is done, from 0 to 1.
    void report(double fraction) { m_fraction.store(fraction, std::memory_order_relaxed); }
    double fraction() const { return m_fraction; }

    void cancel() { m_cancelled = true; }
    bool cancelled() const { return m_cancelled; }

private:
    std::atomic<double> m_fraction{0};
    std::atomic<bool> m_cancelled{false};
};

} // namespace bw
