#pragma once

#include "core/base/Index.h"

#include <numeric>
#include <span>
#include <vector>

namespace bw {

/// A list of values for each key from 0 up, in two flat arrays.
template <class T>
class Buckets {
public:
    Buckets() = default;

    /// `produce(add)` calls `add(key, value)` for every value. It runs twice, first to count.
    template <class Produce>
    Buckets(Index keyCount, Produce produce) : m_starts(keyCount + std::size_t{2}, 0)
    {
        produce([&](Index key, const T&) { ++m_starts[key + 2]; });
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        m_values.resize(m_starts.back());
        produce([&](Index key, const T& value) { m_values[m_starts[key + 1]++] = value; });
    }

    std::span<const T> operator[](Index key) const
    {
        return {m_values.data() + m_starts[key], m_values.data() + m_starts[key + 1]};
    }

    std::span<T> operator[](Index key)
    {
        return {m_values.data() + m_starts[key], m_values.data() + m_starts[key + 1]};
    }

private:
    std::vector<Index> m_starts;
    std::vector<T> m_values;
};

} // namespace bw
