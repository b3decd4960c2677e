#include "analysis/common/not_recorded.h"

#include <jitlens/model/compare.h>
#include <jitlens/model/error.h>
#include <jitlens/model/totals.h>

#include <absl/strings/str_format.h>
#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

namespace jitlens {
namespace {

void requireKnownTotal(std::string_view key) {
    const Run blank;
    const auto& totals = blank.index<Totals>();
    if (totals.find(key) == nullptr) {
        std::string message = absl::StrFormat("--limit: there is no total \"%s\"; choose from", key);
        for (const Total& total : totals.all()) {
            message.append(" ").append(total.key);
        }
        throw UsageError(message);
    }
}

/// Why the run's figure for a total is too low; empty if it is whole.
std::string_view gapInTotal(const Run& run, std::string_view total) {
    const std::string_view lost = run.messageAbout(Gap::LostPart);
    const bool needsCompilations = total != "traps" && !total.starts_with("gc_");
    return lost.empty() && needsCompilations ? run.messageAbout(Gap::HiddenCompilations) : lost;
}

void requireEvidence(const LabelledRun& each, const Gate& gate) {
    const Run& run = *each.run;
    if (const std::string_view lost = run.messageAbout(Gap::LostRun);
        !lost.empty() && (gate.failOnRegression || !gate.limits.empty())) {
        throw Error(
            absl::StrFormat("%s: the gate cannot judge its side, where a run may be lost: %s", each.label, lost));
    }
    const bool meantToHaveThem = gate.failOnRegression || (!gate.limits.empty() && run.records(Recorded::Compilations));
    if (meantToHaveThem && !recordsAny(run, &Compilation::began)) {
        throw Error(each.label + ": it holds no compilations, so the gate cannot judge it");
    }
    for (const Limit& limit : gate.limits) {
        if (!run.index<Totals>().find(limit.total)->value) {
            throw Error(absl::StrFormat("%s: it does not record %s, so the limit on that cannot be checked", each.label,
                                        limit.total));
        }
        if (const std::string_view gap = gapInTotal(run, limit.total); !gap.empty()) {
            throw Error(absl::StrFormat("%s: the limit on %s cannot be checked: %s", each.label, limit.total, gap));
        }
    }
}

LimitCheck checkLimit(const Comparison& comparison, const Limit& limit) {
    const ComparedTotal& total = *std::ranges::find(comparison.totals, limit.total, &ComparedTotal::key);
    const double base = *total.base.median;
    const double next = *total.next.median;
    const bool exceeded = limit.percent ? (next - base) * 100 > base * limit.rise : next - base > limit.rise;
    return {limit.total, exceeded,
            absl::StrFormat("%s went from %s to %s, %s its limit of +%g%s.", limit.total,
                            formatQuantity(base, total.unit), formatQuantity(next, total.unit),
                            exceeded ? "past" : "within", limit.rise, limit.percent ? "%" : "")};
}

} // namespace

Limit parseLimit(std::string_view text) {
    const std::size_t equals = text.find('=');
    std::string_view amount = equals == std::string_view::npos ? std::string_view() : text.substr(equals + 1);
    Limit limit{.total = std::string(text.substr(0, equals)), .percent = amount.ends_with('%')};
    // A bare number could be meant as a ceiling, a rise or a percentage.
    const bool isRise = amount.starts_with('+') || limit.percent;
    amount.remove_prefix(amount.starts_with('+') ? 1 : 0);
    amount.remove_suffix(limit.percent ? 1 : 0);
    const char* const end = amount.data() + amount.size();
    const auto parsed = fast_float::from_chars(amount.data(), end, limit.rise);
    if (!isRise || parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(limit.rise) || limit.rise < 0) {
        throw UsageError(absl::StrFormat("--limit: \"%s\" is not of the form TOTAL=+20%% or TOTAL=+500", text));
    }
    requireKnownTotal(limit.total);
    return limit;
}

GateResult applyGate(const Comparison& comparison, const Gate& gate) {
    for (const auto* side : {&comparison.base, &comparison.next}) {
        for (const LabelledRun& run : *side) {
            requireEvidence(run, gate);
        }
    }
    GateResult result{.failed = gate.failOnRegression && comparison.count(Direction::Worse) > 0};
    for (const Limit& limit : gate.limits) {
        result.limits.push_back(checkLimit(comparison, limit));
        result.failed = result.failed || result.limits.back().exceeded;
    }
    if (gate.failOnRegression && !result.failed && !comparison.blindSpot.empty()) {
        throw Error("the gate cannot judge these runs: " + comparison.blindSpot);
    }
    return result;
}

} // namespace jitlens
