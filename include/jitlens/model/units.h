#pragma once

#include <chrono>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace jitlens {

/// A duration, or a moment counted from the start of the JVM.
using Millis = std::chrono::duration<double, std::milli>;

/// A number that a log may not have recorded. It is no larger than the number: the lowest value stands for "none".
template <class T>
class Maybe {
public:
    constexpr Maybe() = default;
    constexpr Maybe(std::nullopt_t /*none*/) {}
    constexpr Maybe(T value) : m_value(value) {}

    constexpr explicit operator bool() const { return m_value != none(); }
    constexpr T operator*() const { return m_value; }
    constexpr T valueOr(T fallback) const { return *this ? m_value : fallback; }
    /// "Not recorded" sorts before every value.
    constexpr auto operator<=>(const Maybe&) const = default;

    /// Sums what was recorded: the total stays unrecorded only while every part is.
    constexpr Maybe& operator+=(Maybe other) {
        if (other) {
            m_value = *this ? static_cast<T>(m_value + other.m_value) : other.m_value;
        }
        return *this;
    }
    /// A difference needs both sides.
    friend constexpr Maybe operator-(Maybe left, Maybe right) {
        return left && right ? Maybe(static_cast<T>(*left - *right)) : Maybe();
    }

private:
    static constexpr T none() {
        if constexpr (std::is_same_v<T, Millis>) {
            return Millis::min();
        } else {
            return std::numeric_limits<T>::lowest();
        }
    }
    T m_value = none();
};

/// Counts, sizes and bytecode indices that the JVM keeps in 32 bits.
using MaybeInt = Maybe<std::int32_t>;
using MaybeLong = Maybe<std::int64_t>;
using MaybeMillis = Maybe<Millis>;

struct TimeRange {
    Millis from{};
    Millis to{};

    bool contains(MaybeMillis moment) const { return moment && from <= *moment && *moment <= to; }
    bool operator==(const TimeRange&) const = default;
};

/// What a number measures. Snapshots store these values: add new ones at the end.
enum class Unit : std::uint8_t {
    None, ///< an id, a tier or a bci: shown without grouping, never summed
    Count,
    Milliseconds,
    Bytes,
    Nodes,
    Cards,
    CardsPerMs,
    Percent,
    Microseconds,
    Nanoseconds,
    Seconds,
};

/// "ms", "bytes", "nodes"; empty for None and Count.
std::string_view unitSymbol(Unit unit);

/// For people: "12,345", "41 ms", "2.35 s", "1.2 MB".
std::string formatQuantity(double value, Unit unit);

/// "1 trap", "1,204 traps". The plural is the singular with an "s" unless given.
std::string formatCount(std::int64_t count, std::string_view singular, std::string_view plural = {});

} // namespace jitlens
