#include "readers/jfr/recording.h"

#include "readers/input/text.h"
#include "readers/limits.h"

namespace jitlens::jfr {
namespace {

constexpr std::string_view formatName = "JFR";
constexpr std::string_view settingsFlag = "-XX:StartFlightRecording=settings=jitlens.jfc,filename=run.jfr";

Compiler compilerOf(std::string_view name, Tier tier) {
    if (name == "jvmci") {
        return Compiler::Graal;
    }
    // Before JDK 14 the event names no compiler.
    return tier == Tier::Optimised ? Compiler::C2 : tier == Tier::Unknown ? Compiler::Unknown : Compiler::C1;
}

/// From "OpenJDK 64-Bit Server VM (17.0.15+6) for linux-amd64 ...". Other profilers write the release alone.
std::string_view releaseIn(std::string_view info) {
    const std::size_t start = info.find(" (");
    const std::size_t end = info.find(") for ", start);
    if (end == std::string_view::npos) {
        return contains(info, " ") ? "" : info;
    }
    return info.substr(start + 2, end - start - 2);
}

} // namespace

Recording::Recording(const ProcessIdentity& identity) : m_identity(identity) {
    m_builder.run().vm.processId = identity.processId;
    if (identity.origin > Millis::zero() && identity.origin < Millis(std::chrono::years(10'000))) {
        m_builder.run().vm.startUnixMs = std::llround(identity.origin.count());
    }
}

std::span<const Recording::Handler> Recording::handlers() {
    static constexpr Handler all[] = {
        {"jdk.CompilerInlining", &Recording::readInlining},
        {"jdk.CompilerPhase", &Recording::readPhase},
        {"jdk.ExecutionSample", &Recording::readSample},
        {"jdk.Compilation", &Recording::readCompilation},
        {"jdk.CompilationFailure", &Recording::readFailure},
        {"jdk.Deoptimization", &Recording::readTrap},
        {"jdk.CompilerStatistics", &Recording::readStatistics},
        {"jdk.CodeCacheStatistics", &Recording::readCodeCache},
        {"jdk.CodeCacheFull", &Recording::readCodeCacheFull},
        {"jdk.GarbageCollection", &Recording::readCollection},
        {"jdk.GCPhasePause", &Recording::readPause},
        {"jdk.GCHeapSummary", &Recording::readHeap},
        {"jdk.JVMInformation", &Recording::readVm},
        {"jdk.InitialSystemProperty", &Recording::readProperty},
        {"jdk.ActiveSetting", &Recording::readSetting},
        {"jdk.DataLoss", &Recording::readDataLoss},
    };
    return all;
}

void Recording::read(Chunk& chunk, const SourceInfo& source) {
    m_source = m_builder.source(source, formatName);
    // Two dumps of one recording share chunks.
    if (!m_chunksRead.insert(chunk.header().startUnixNanos).second) {
        return;
    }
    m_chunk = &chunk;
    m_methods.beginChunk();
    m_heapsInReading.clear();
    const std::span<const Handler> all = handlers();
    std::vector<bool> occurs(all.size());
    chunk.forEachEvent([&](const Value& event) {
        const auto handler = std::ranges::find(all, event.typeName(), &Handler::event);
        if (handler != all.end()) {
            (this->*handler->read)(event);
            occurs[handler - all.begin()] = true;
        }
    });
    Vm& vm = m_builder.run().vm;
    if (!vm.name && !m_vm.name.empty()) {
        vm.version = m_builder.string(releaseIn(m_vm.info));
        describeVm(m_builder, m_vm);
    }
    m_vm = {};
    for (std::size_t i = 0; i < all.size(); ++i) {
        m_settings[all[i].event].enabled |= occurs[i];
    }
    const Millis start = std::chrono::nanoseconds(chunk.header().startUnixNanos);
    vm.uptime = std::max(vm.uptime, MaybeMillis(start - m_identity.origin + chunk.header().duration));
}

void Recording::diagnose(const SourceInfo& source, Remark remark) {
    m_builder.diagnose(m_builder.source(source, formatName), remark);
}

MaybeMillis Recording::startOf(const Value& event) const {
    const MaybeLong ticks = event["startTime"].integer();
    if (!ticks) {
        return {};
    }
    const ChunkHeader& header = m_chunk->header();
    const Millis chunkStart = std::chrono::nanoseconds(header.startUnixNanos);
    return chunkStart - m_identity.origin +
           Millis((static_cast<double>(*ticks) - header.startTicks) / header.ticksPerMs);
}

MaybeMillis Recording::durationOf(const Value& event) const {
    const MaybeLong ticks = event["duration"].integer();
    return ticks >= 0 ? MaybeMillis(Millis(static_cast<double>(*ticks) / m_chunk->header().ticksPerMs)) : std::nullopt;
}

StringId Recording::string(const Value& value) {
    return m_builder.string(value.text(m_scratch[0]));
}

void Recording::readCompilation(const Value& event) {
    Compilation row;
    row.compileId = event["compileId"].int32();
    row.method = m_methods.method(event["method"]);
    const MaybeInt level = event["compileLevel"].int32();
    row.tier = level >= 1 && level <= 4 ? static_cast<Tier>(*level) : Tier::Unknown;
    row.compiler = compilerOf(event["compiler"].text(m_scratch[0]), row.tier);
    const bool succeeded = event["succeded"].isTrue() || event["succeeded"].isTrue();
    row.outcome = succeeded ? Outcome::Installed : Outcome::Failed;
    row.osr = event["isOsr"].isTrue();
    row.thread = string(event["eventThread"]["osName"]);
    row.start = startOf(event);
    row.duration = durationOf(event);
    if (succeeded) {
        row.installed = row.end();
        row.codeBytes = event["codeSize"].int32();
        row.inlinedBytes = event["inlinedBytes"].int32();
    }
    // The JVM writes 0 unless MemStat is on.
    if (const MaybeLong arena = event["arenaBytes"].integer(); arena > 0) {
        row.memoryBytes = arena;
    }
    if (!row.compileId) {
        throw Damaged();
    }
    const CompilationId id = m_builder.compilation(*row.compileId);
    m_builder.run().compilations[id] = row;
}

void Recording::readPhase(const Value& event) {
    m_events.phases.push_back({event["compileId"].int32(), startOf(event), durationOf(event), string(event["phase"])});
}

void Recording::readInlining(const Value& event) {
    m_events.calls.push_back({event["compileId"].int32(), startOf(event), m_methods.method(event["caller"]),
                              m_methods.callee(event["callee"]), string(event["message"]), event["bci"].int32(),
                              event["succeeded"].isTrue()});
}

void Recording::readFailure(const Value& event) {
    m_events.failures.push_back({event["compileId"].int32(), startOf(event), string(event["failureMessage"])});
}

void Recording::readTrap(const Value& event) {
    Trap trap;
    trap.compileId = event["compileId"].int32();
    trap.at = startOf(event);
    trap.reason = string(event["reason"]);
    trap.action = string(event["action"]);
    trap.method = m_methods.method(event["method"]);
    trap.bci = event["bci"].int32();
    Run& run = m_builder.run();
    const TrapId id = run.traps.add(trap);
    run.trapFrames.add({id, trap.method, trap.bci});

    // The stack goes on into the callers of the compiled code, whose own frame is the first that is not inlined.
    std::size_t depth = 0;
    event["stackTrace"].forEach("frames", [&](const Value& frame) {
        const MethodId framed = m_methods.method(frame["method"]);
        if (depth++ > 0) {
            run.trapFrames.add({id, framed, frame["bytecodeIndex"].int32()});
        } else if (framed != trap.method) {
            return false;
        }
        return depth < limits::nestingDepth && frame["type"].text(m_scratch[0]) == "Inlined";
    });
}

void Recording::readSample(const Value& event) {
    event["stackTrace"].forEach("frames", [&](const Value& frame) {
        if (const MethodId top = m_methods.method(frame["method"])) {
            m_builder.run().methods[top].samples += 1;
        }
        return false;
    });
}

void Recording::readStatistics(const Value& event) {
    const Statistics now{startOf(event), event["compileCount"].integer(), event["bailoutCount"].integer(),
                         event["totalTimeSpent"].integer()};
    if (now.compilations < 0) {
        throw Damaged();
    }
    if (!m_firstStatistics.at || now.at < m_firstStatistics.at) {
        m_firstStatistics = now;
    }
    if (now.at >= m_lastStatistics.at) {
        m_lastStatistics = now;
    }
}

/// Each heap of the cache has an event of its own; a reading is their sum.
void Recording::readCodeCache(const Value& event) {
    constexpr std::size_t mostHeaps = 16;
    constexpr std::int32_t mostMethods = std::numeric_limits<std::int32_t>::max() / mostHeaps;
    const StringId heap = string(event["codeBlobType"]);
    const MaybeLong freeBytes = event["unallocatedCapacity"].integer();
    const MaybeInt nmethods = event["methodCount"].int32();
    if (freeBytes < 0 || freeBytes > std::int64_t{1} << 48U || nmethods < 0 || nmethods > mostMethods) {
        throw Damaged();
    }
    Rows<CodeCacheReading>& readings = m_builder.run().codeCache;
    if (m_heapsInReading.empty() || m_heapsInReading.size() == mostHeaps ||
        std::ranges::count(m_heapsInReading, heap) > 0) {
        m_reading = readings.add({.at = startOf(event)});
        m_heapsInReading.clear();
    }
    m_heapsInReading.push_back(heap);
    readings[m_reading].freeBytes += freeBytes;
    readings[m_reading].nmethods += nmethods;
}

void Recording::readCodeCacheFull(const Value& event) {
    m_builder.run().codeCache.add({.at = startOf(event), .full = true});
}

void Recording::readVm(const Value& event) {
    m_vm.name = event["jvmName"].text(m_scratch[0]);
    m_vm.info = event["jvmVersion"].text(m_scratch[0]);
    m_vm.command = event["javaArguments"].text(m_scratch[0]);
    m_vm.arguments = event["jvmArguments"].text(m_scratch[0]);
}

void Recording::readProperty(const Value& event) {
    m_vm.properties.append(event["key"].text(m_scratch[0]))
        .append("=")
        .append(event["value"].text(m_scratch[1]))
        .append("\n");
}

void Recording::readSetting(const Value& event) {
    const std::string_view subject = m_chunk->typeName(static_cast<std::uint64_t>(event["id"].integer().valueOr(0)));
    const std::span<const Handler> all = handlers();
    const auto handler = std::ranges::find(all, subject, &Handler::event);
    if (handler == all.end()) {
        return;
    }
    Setting& setting = m_settings[handler->event];
    const std::string_view name = event["name"].text(m_scratch[0]);
    std::string_view value = event["value"].text(m_scratch[1]);
    if (name == "enabled") {
        setting.enabled |= value == "true";
    } else if (name == "threshold") {
        setting.statesThreshold = true;
        setting.hasThreshold |= takeInteger<std::int64_t>(value) != 0;
    }
}

void Recording::readDataLoss(const Value& /*event*/) {
    m_builder.diagnose(m_source, lostPart("the JVM dropped events because its buffers were full"), {},
                       "-XX:FlightRecorderOptions=memorysize=64m");
}

/// The JVM's own count decides where there is one, since a threshold may be low enough to hide little.
bool Recording::hidesCompilations() const {
    const Setting& setting = m_settings.at("jdk.Compilation");
    if (!setting.enabled) {
        return true;
    }
    if (setting.statesThreshold && !setting.hasThreshold) {
        return false;
    }
    constexpr std::int64_t fewestToJudgeBy = 20;
    const Rows<Compilation>& seen = m_builder.run().compilations;
    const MaybeLong counted = m_lastStatistics.compilations - m_firstStatistics.compilations;
    if (counted < fewestToJudgeBy) {
        return setting.hasThreshold;
    }
    return std::ssize(seen) * 2 < *counted;
}

/// These count from the JVM's start and ignore thresholds.
void Recording::finishStatistics() {
    const auto add = [&](std::string_view name, Unit unit, MaybeLong value) {
        if (value) {
            const MetricId metric = m_builder.metric(name, unit);
            m_builder.run().metricValues.add({.metric = metric, .value = static_cast<double>(*value)});
        }
    };
    add("Compilations since JVM start", Unit::Count, m_lastStatistics.compilations);
    add("Bailouts since JVM start", Unit::Count, m_lastStatistics.failures);
    add("Compile time since JVM start", Unit::Milliseconds, m_lastStatistics.milliseconds);
}

void Recording::finishRecorded(bool compilationsHidden) {
    const Run& run = m_builder.run();
    const auto recordIf = [&](Recorded what, bool recorded) {
        if (recorded) {
            m_builder.setRecorded({what});
        }
    };
    const auto enabled = [&](std::string_view event) { return m_settings[event].enabled; };
    recordIf(Recorded::Compilations, !compilationsHidden || !run.compilations.empty());
    recordIf(Recorded::Failures, !compilationsHidden || enabled("jdk.CompilationFailure"));
    recordIf(Recorded::Inlining, enabled("jdk.CompilerInlining"));
    recordIf(Recorded::Traps, enabled("jdk.Deoptimization"));
    recordIf(Recorded::Pauses, enabled("jdk.GCPhasePause"));
    recordIf(Recorded::Samples, std::ranges::any_of(run.methods, [](const Method& each) { return each.samples > 0; }));
}

RunPart Recording::finish() {
    const bool hidden = !m_chunksRead.empty() && hidesCompilations();
    if (hidden) {
        const bool off = !m_settings["jdk.Compilation"].enabled && !m_settings["jdk.Compilation"].hasThreshold;
        const Remark none = "the recording holds no compilations: the event was off, or its threshold hid them";
        const Remark few("the recording's threshold hid most compilations: only the slowest are shown",
                         Gap::HiddenCompilations);
        m_builder.diagnose(m_source, off ? none : few, {}, settingsFlag);
    }
    attachCompilerEvents(std::move(m_events), m_methods, hidden, m_builder);
    finishPauses();
    finishStatistics();
    if (!m_chunksRead.empty()) {
        finishRecorded(hidden);
    }
    return {.run = m_builder.take(), .kind = std::string(formatName), .detail = detail::flightRecording};
}

} // namespace jitlens::jfr
