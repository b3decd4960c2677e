#include "readers/g1/gc_log.h"

#include <jitlens/model/gc_views.h>

namespace jitlens::g1 {
namespace {

constexpr std::string_view gcLogFormat = "GC log";

/// The moment on the log's clock from which the run counts; none if the clock is the uptime already.
MaybeMillis originOf(const GcLog& log) {
    // A JVM names its collector at once, so a small reading there cannot count from the start of the machine.
    const bool nanosAreUptime = log.collector != Collector::NotNamed && log.firstMoment < MaybeMillis(Millis(10'000));
    if (log.clock == Clock::Wall || (log.clock == Clock::Nanos && !nanosAreUptime)) {
        const MaybeMillis firstPause = log.pauses.empty() ? std::nullopt : log.pauses.front().start;
        return firstPause ? std::min(log.firstMoment, firstPause) : log.firstMoment;
    }
    return std::nullopt;
}

void setMoments(GcLog& log, Vm& vm) {
    const MaybeMillis origin = originOf(log);
    const Millis zero = std::chrono::floor<std::chrono::milliseconds>(origin.valueOr({}));
    const auto shift = [&](MaybeMillis& moment) {
        if (moment) {
            moment = roundedToMicros(std::max(*moment - zero, Millis::zero()).count());
        }
    };
    for (Refinement& refinement : log.refinements) {
        shift(refinement.at);
    }
    for (Pause& pause : log.pauses) {
        shift(pause.start);
    }
    vm.uptime = log.lastMoment;
    shift(vm.uptime);
    if (log.clockZeroUnixMs) {
        vm.startUnixMs = *log.clockZeroUnixMs + static_cast<std::int64_t>(zero.count());
    }
}

void addSweeps(const Sweeps& sweeps, RunBuilder& builder) {
    const auto add = [&](std::string_view name, Unit unit, double value) {
        builder.run().metricValues.push_back({.metric = builder.metric(name, unit), .value = value});
    };
    add("Refinement sweeps", Unit::Count, static_cast<double>(sweeps.count));
    for (std::size_t i = 0; i < sweepFields.size(); ++i) {
        if (sweeps.values[i]) {
            add(sweepFields[i].metric, sweepFields[i].unit, roundedToMicros(*sweeps.values[i]).count());
        }
    }
}

void explainGaps(const GcLog& log, SourceId source, RunBuilder& builder) {
    if (log.collector == Collector::NotNamed && log.firstProgress &&
        (log.firstProgress->gcId > 0 || log.firstProgress->step == Step::Concurrent)) {
        builder.diagnose(source, lostPart("The start of the run is not in the log, so the totals cover only the rest"));
    }
    if (!log.refinements.empty() || log.sweeps.count > 0) {
        return;
    }
    if (log.collector == Collector::Other) {
        builder.diagnose(source, "The collector is not G1, so there is no refinement", {},
                         "-XX:+UseG1GC " + std::string(refinementFlags));
    } else if (log.collector == Collector::G1 && log.pauses.empty()) {
        builder.diagnose(source, "No refinement statistics: G1 prints them in young pauses, and the log has none", {},
                         refinementFlags);
    } else {
        builder.diagnose(source, "No refinement statistics: they need JDK 17 or later and these flags", {},
                         refinementFlags);
    }
}

} // namespace

RunPart makeRunPart(GcLog log, std::span<const SourceInfo> files, const StringPool& strings) {
    RunBuilder builder;
    Run& run = builder.run();
    for (const std::size_t file : log.files) {
        builder.source(files[file], gcLogFormat);
    }
    for (const Damage& damage : log.damage) {
        builder.diagnose(builder.source(files[damage.file], gcLogFormat), damage.message, damage.firstLine, {},
                         damage.count);
    }
    explainGaps(log, builder.source(files[log.files.front()], gcLogFormat), builder);

    run.vm.version = builder.string(log.version);
    run.vm.processId = log.processId;
    setMoments(log, run.vm);
    // The collector is named under the same tag as the pauses.
    if (!log.pauses.empty() || (log.collector == Collector::G1 && log.refinements.empty())) {
        builder.setRecorded({Recorded::Pauses});
    }
    for (Pause& pause : log.pauses) {
        pause.kind = builder.string(strings[pause.kind]);
        pause.cause = builder.string(strings[pause.cause]);
    }
    run.pauses = std::move(log.pauses);
    run.refinements = std::move(log.refinements);
    if (log.sweeps.count > 0) {
        addSweeps(log.sweeps, builder);
    }
    return {.run = builder.take(),
            .kind = std::string(gcLogFormat),
            .detail = detail::compilationLog,
            .offset = log.offset};
}

} // namespace jitlens::g1
