#pragma once

#include <jitlens/model/query.h>

namespace jitlens {

struct Total {
    std::string_view key; ///< the public name
    std::string_view title;
    std::string_view help;
    Unit unit = Unit::Count;
    Maybe<double> value;
    std::optional<Topic> topic; ///< where the run has more about it, if it has
};

/// The headline figures of a run: the same keys in the same order for every run. Get them with `run.index<Totals>()`.
class Totals {
public:
    explicit Totals(const Run& run);

    std::span<const Total> all() const { return m_totals; }
    /// Null for an unknown key.
    const Total* find(std::string_view key) const;

private:
    std::vector<Total> m_totals;
};

/// A metric over the whole run, with times in milliseconds. Where a run-wide value and the sum over compilations
/// differ, it is the larger: each can miss something that the other has.
Maybe<double> metricTotal(const Run& run, std::string_view name);

/// The value in milliseconds if its unit is a time, else as it is.
double inCommonUnit(double value, Unit unit);

} // namespace jitlens
