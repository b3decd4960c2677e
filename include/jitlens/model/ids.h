#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace jitlens {

/// The index of a row in one table of one run. A default id names no row and is false.
template <class Row>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::size_t index) : m_index(static_cast<std::uint32_t>(index)) {}

    constexpr std::uint32_t index() const { return m_index; }
    constexpr explicit operator bool() const { return m_index != none; }
    constexpr auto operator<=>(const Id&) const = default;

    template <class Hash>
    friend Hash AbslHashValue(Hash hash, Id id) { // NOLINT(readability-identifier-naming): Abseil's name
        return Hash::combine(std::move(hash), id.m_index);
    }

private:
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
    std::uint32_t m_index = none;
};

/// Neighbouring rows of one table; iterates over their ids.
template <class Row>
struct IdRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    struct Iterator {
        using value_type = Id<Row>;
        using difference_type = std::ptrdiff_t;
        std::uint32_t index = 0;

        Id<Row> operator*() const { return Id<Row>(index); }
        Iterator& operator++() {
            ++index;
            return *this;
        }
        Iterator operator++(int) { return {index++}; }
        bool operator==(const Iterator&) const = default;
    };

    Iterator begin() const { return {first}; }
    Iterator end() const { return {first + count}; }
    bool empty() const { return count == 0; }
    std::size_t size() const { return count; }
    bool operator==(const IdRange&) const = default;
};

/// A flat table: a vector that is also indexed by the id of its row type.
template <class Row>
class Rows : public std::vector<Row> {
public:
    using std::vector<Row>::vector;
    using std::vector<Row>::operator[];

    Row& operator[](Id<Row> id) { return (*this)[id.index()]; }
    const Row& operator[](Id<Row> id) const { return (*this)[id.index()]; }

    Id<Row> add(const Row& row) {
        this->push_back(row);
        return Id<Row>(this->size() - 1);
    }
    IdRange<Row> ids() const { return {0, static_cast<std::uint32_t>(this->size())}; }
};

using StringId = Id<struct PooledString>;
using SourceId = Id<struct Source>;
using MethodId = Id<struct Method>;
using CompilationId = Id<struct Compilation>;
using PhaseId = Id<struct Phase>;
using CallSiteId = Id<struct CallSite>;
using ProfileId = Id<struct ReceiverProfile>;
using AnnotationId = Id<struct Annotation>;
using TrapId = Id<struct Trap>;
using InvalidationId = Id<struct Invalidation>;
using ScopeId = Id<struct Scope>;
using MetricId = Id<struct Metric>;

} // namespace jitlens
