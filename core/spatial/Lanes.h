#pragma once

#include <array>
#include <bit>
#include <cstring>

#ifdef __x86_64__
#include <emmintrin.h>
#endif

namespace bw {

// Compiler vectors: SSE2 or AVX2 on x86-64, NEON on ARM64, from the same source.
using Lanes = float __attribute__((vector_size(32)));
using LaneMask = int __attribute__((vector_size(32)));
using Float4 = float __attribute__((vector_size(16)));
using Int4 = int __attribute__((vector_size(16)));
using Double2 = double __attribute__((vector_size(16)));
using Double4 = double __attribute__((vector_size(32)));

inline constexpr unsigned LaneCount = 8;

template <class Vector>
[[gnu::always_inline]] inline Vector lanewiseMin(const Vector& a, const Vector& b)
{
    return a < b ? a : b;
}

template <class Vector>
[[gnu::always_inline]] inline Vector lanewiseMax(const Vector& a, const Vector& b)
{
    return a > b ? a : b;
}

[[gnu::always_inline]] inline Lanes lanewiseAbs(const Lanes& a)
{
    return std::bit_cast<Lanes>(std::bit_cast<LaneMask>(a) & 0x7FFFFFFF);
}

/// Bit `i` is set where lane `i` is true.
[[gnu::always_inline]] inline unsigned bitsOf(const LaneMask& mask)
{
#ifdef __x86_64__
    // NOLINTBEGIN(portability-simd-intrinsics): other processors take the loop below
    const auto low = std::bit_cast<Float4>(__builtin_shufflevector(mask, mask, 0, 1, 2, 3));
    const auto high = std::bit_cast<Float4>(__builtin_shufflevector(mask, mask, 4, 5, 6, 7));
    return static_cast<unsigned>(_mm_movemask_ps(low) | _mm_movemask_ps(high) << 4);
    // NOLINTEND(portability-simd-intrinsics)
#else
    const LaneMask weighted = mask & LaneMask{1, 2, 4, 8, 16, 32, 64, 128};
    int bits = 0;
    for (unsigned lane = 0; lane < LaneCount; ++lane)
        bits |= weighted[lane];
    return static_cast<unsigned>(bits);
#endif
}

[[gnu::always_inline]] inline unsigned bitsOf(const decltype(Double2{} < 0) & mask)
{
#ifdef __x86_64__
    // NOLINTNEXTLINE(portability-simd-intrinsics): other processors take the line below
    return static_cast<unsigned>(_mm_movemask_pd(std::bit_cast<Double2>(mask)));
#else
    return static_cast<unsigned>((mask[0] & 1) | (mask[1] & 2));
#endif
}

/// The reverse of `bitsOf`.
inline LaneMask lanesOf(unsigned bits)
{
    return (LaneMask{1, 2, 4, 8, 16, 32, 64, 128} & static_cast<int>(bits)) != 0;
}

/// Eight vectors of four, as four of eight.
inline std::array<Lanes, 4> transposed(const std::array<Float4, LaneCount>& rows)
{
    std::array<Lanes, 4> pairs;
#pragma GCC unroll 4
    for (unsigned at = 0; at < 4; ++at)
        pairs[at] = __builtin_shufflevector(rows[at], rows[at + 4], 0, 1, 2, 3, 4, 5, 6, 7);
    const Lanes xy0 = __builtin_shufflevector(pairs[0], pairs[1], 0, 8, 1, 9, 4, 12, 5, 13);
    const Lanes zw0 = __builtin_shufflevector(pairs[0], pairs[1], 2, 10, 3, 11, 6, 14, 7, 15);
    const Lanes xy1 = __builtin_shufflevector(pairs[2], pairs[3], 0, 8, 1, 9, 4, 12, 5, 13);
    const Lanes zw1 = __builtin_shufflevector(pairs[2], pairs[3], 2, 10, 3, 11, 6, 14, 7, 15);
    return {__builtin_shufflevector(xy0, xy1, 0, 1, 8, 9, 4, 5, 12, 13),
            __builtin_shufflevector(xy0, xy1, 2, 3, 10, 11, 6, 7, 14, 15),
            __builtin_shufflevector(zw0, zw1, 0, 1, 8, 9, 4, 5, 12, 13),
            __builtin_shufflevector(zw0, zw1, 2, 3, 10, 11, 6, 7, 14, 15)};
}

/// The least number in each of eight vectors.
inline Lanes leastOfEach(const std::array<Lanes, LaneCount>& rows)
{
    const auto ofTwo = [](const Lanes& a, const Lanes& b) {
        return lanewiseMin(__builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13),
                           __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15));
    };
    const auto ofFour = [&](unsigned first) {
        const Lanes a = ofTwo(rows[first], rows[first + 1]);
        const Lanes b = ofTwo(rows[first + 2], rows[first + 3]);
        return lanewiseMin(__builtin_shufflevector(a, b, 0, 1, 8, 9, 4, 5, 12, 13),
                           __builtin_shufflevector(a, b, 2, 3, 10, 11, 6, 7, 14, 15));
    };
    const Lanes a = ofFour(0);
    const Lanes b = ofFour(4);
    return lanewiseMin(__builtin_shufflevector(a, b, 0, 1, 2, 3, 8, 9, 10, 11),
                       __builtin_shufflevector(a, b, 4, 5, 6, 7, 12, 13, 14, 15));
}

inline constexpr unsigned ByteLaneCount = 32;

/// Bit `i` is set where byte `i` of the next 32 equals `value`.
[[gnu::always_inline]] inline unsigned bitsOfEqualBytes(const void* bytes, char value)
{
    using Half = char __attribute__((vector_size(16)));
    unsigned bits = 0;
    for (unsigned first = 0; first < ByteLaneCount; first += sizeof(Half)) {
        Half half;
        std::memcpy(&half, static_cast<const char*>(bytes) + first, sizeof(Half));
#ifdef __x86_64__
        // NOLINTNEXTLINE(portability-simd-intrinsics): other processors take the loop below
        const int equal = _mm_movemask_epi8(std::bit_cast<__m128i>(half == value));
        bits |= static_cast<unsigned>(equal) << first;
#else
        for (unsigned lane = 0; lane < sizeof(Half); ++lane)
            bits |= half[lane] == value ? 1U << (first + lane) : 0;
#endif
    }
    return bits;
}

/// Clears the lowest set bit and returns its place.
template <class Word>
[[gnu::always_inline]] inline unsigned takeLowestBit(Word& bits)
{
    const auto place = static_cast<unsigned>(std::countr_zero(bits));
    bits &= bits - 1;
    return place;
}

/// Asks the processor for memory that will be read soon; it need not all be there. This and its
/// callers are inlined by force, since GCC drops a call that changes nothing.
template <std::size_t Count>
[[gnu::always_inline]] inline void prefetchBytes(const void* first)
{
    constexpr std::size_t CacheLine = 64;
#pragma GCC unroll 4
    for (std::size_t at = 0; at < Count; at += CacheLine)
        __builtin_prefetch(static_cast<const char*>(first) + at);
}

namespace detail {

/// False on a processor without AVX2, and when the variable BLOCKWRIGHT_NO_AVX2 is set.
extern const bool useAvx2;

#ifdef __x86_64__
template <class Work>
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] auto withAvx2(const Work& work)
{
    return work();
}
#endif

} // namespace detail

/// Runs `work`, and all that can be inlined into it, with the widest vectors that this processor
/// has. One binary then runs anywhere, and gives the same answers to the bit.
template <class Work>
auto vectorised(const Work& work)
{
#ifdef __x86_64__
    if (detail::useAvx2)
        return detail::withAvx2(work);
#endif
    return work();
}

} // namespace bw
