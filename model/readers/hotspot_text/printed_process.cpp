#include "readers/hotspot_text/printed_process.h"

#include "readers/hotspot_text/call_sites.h"
#include "readers/input/text.h"
#include "readers/limits.h"

namespace jitlens {
namespace {

bool beginsCompilation(const CompilationLine& line) {
    return line.message.empty() || line.message == "(static)";
}

RetireCause causeOf(std::string_view reason) {
    if (reason.empty()) {
        return RetireCause::Unknown;
    }
    if (reason == "not used" || reason == "OSR invalidation of lower level") {
        return RetireCause::Replaced;
    }
    return reason == "uncommon trap" ? RetireCause::Trap : RetireCause::Other;
}

} // namespace

void PrintedProcess::setSource(const SourceInfo& source) {
    m_source = m_builder.source(source, "HotSpot text");
}

bool PrintedProcess::repeats(const CompilationLine& line, MaybeMillis at) const {
    const Run& run = m_builder.run();
    if (m_ciTime.done() && line.compileId == 1) {
        return true;
    }
    if (line.processId && run.vm.processId && line.processId != run.vm.processId) {
        return true;
    }
    const CompilationId known = beginsCompilation(line) ? m_builder.findCompilation(line.compileId) : CompilationId();
    // JDK 7 numbers its OSR compilations apart.
    return known && (run.compilations[known].osr == line.osr || run.vm.uptime > at);
}

bool PrintedProcess::repeatsReport(std::string_view line) const {
    if (const MaybeInt compileId = MemStatParser::compileIdOf(line)) {
        const CompilationId known = m_builder.findCompilation(*compileId);
        return known && m_builder.run().compilations[known].memoryBytes;
    }
    return m_ciTime.done() && CiTimeParser::isHeading(line);
}

void PrintedProcess::add(const CompilationLine& line, MaybeMillis at) {
    Run& run = m_builder.run();
    m_trees.endBlock();
    run.vm.uptime = std::max(run.vm.uptime, at);
    run.vm.processId = run.vm.processId ? run.vm.processId : line.processId;
    m_builder.setRecorded({Recorded::Compilations, Recorded::Failures, Recorded::Invalidations});

    std::string_view message = line.message;
    if (beginsCompilation(line)) {
        const CompilationId id = begin(line, at);
        if (!line.method.native) {
            m_trees.begin(id, line.method.bytes.valueOr(0), line.thread);
        }
    } else if (message.starts_with("made not entrant")) {
        retire(line, at);
    } else if (takePrefix(message, "COMPILE SKIPPED")) {
        const CompilationId known = m_builder.findCompilation(line.compileId);
        Compilation& compilation = run.compilations[known ? known : begin(line, {})];
        takePrefix(message, ": ");
        for (const std::string_view advice : {" (retry at different tier)", " (not retryable)"}) {
            message.remove_suffix(message.ends_with(advice) ? advice.size() : 0);
        }
        compilation.outcome = Outcome::Failed;
        compilation.failure = m_builder.string(message);
    }
}

CompilationId PrintedProcess::begin(const CompilationLine& line, MaybeMillis at) {
    Rows<Compilation>& compilations = m_builder.run().compilations;
    growLargeTable(compilations);
    const std::size_t before = compilations.size();
    CompilationId id = m_builder.compilation(line.compileId);
    id = compilations.size() > before ? id : compilations.add({});
    Compilation& compilation = compilations[id];
    compilation.method = m_methods.idOf(line.method, m_builder);
    compilation.osr = line.osr;
    compilation.osrBci = line.osrBci >= 0 ? line.osrBci : std::nullopt;
    compilation.blocking = line.blocking;
    if (line.method.native) {
        compilation.outcome = Outcome::Wrapper;
        compilation.installed = at;
        return id;
    }
    // Without tiered compilation there is no level, and only the optimising compiler.
    compilation.tier = line.level > 0 ? static_cast<Tier>(*line.level) : Tier::Optimised;
    compilation.compiler = line.jvmci                            ? Compiler::Graal
                           : compilation.tier == Tier::Optimised ? Compiler::C2
                                                                 : Compiler::C1;
    compilation.start = at;
    return id;
}

void PrintedProcess::retire(const CompilationLine& line, MaybeMillis at) {
    std::string_view reason = line.message;
    takeUntil(reason, ':');
    reason = trimmed(reason);
    Invalidation invalidation{.compileId = line.compileId, .at = at, .cause = causeOf(reason)};
    invalidation.detail = invalidation.cause == RetireCause::Other ? m_builder.string(reason) : StringId();
    m_builder.run().invalidations.add(invalidation);
}

void PrintedProcess::add(const SizeLine& line) {
    m_trees.endBlock();
    if (const CompilationId id = m_builder.findCompilation(line.compileId)) {
        Compilation& compilation = m_builder.run().compilations[id];
        compilation.duration = Millis(*line.milliseconds);
        if (line.codeBytes) {
            compilation.codeBytes = line.codeBytes;
            compilation.inlinedBytes = line.inlinedBytes;
            compilation.installed = compilation.end();
        }
    }
}

void PrintedProcess::add(const BarredLine& line) {
    const Tier tier = line.level >= 1 && line.level <= 4 ? static_cast<Tier>(*line.level) : Tier::Unknown;
    m_builder.run().barredMethods.add(
        {m_methods.idOf(line.method, m_builder), m_builder.string(line.reason), lastMoment(), tier, line.osr});
}

bool PrintedProcess::add(const CallLine& line, std::string_view text) {
    const std::optional<IdRange<PrintedCall>> calls = m_calls.parse(text, line.call, m_methods, m_builder);
    if (calls) {
        addCalls(line, *calls);
    }
    return calls.has_value();
}

void PrintedProcess::addCalls(const CallLine& line, IdRange<PrintedCall> calls) {
    // With both -XX:+PrintInlining and -Xlog:jit+inlining every line comes twice.
    const bool decorated = line.decorated != 0;
    m_callsDecorated = m_callsDecorated.value_or(decorated);
    if (decorated != m_callsDecorated || calls.empty()) {
        return;
    }
    // The first line sets the margin. It was inside a tree if many others stand left of it; a few are torn ones.
    constexpr std::int64_t linesForEachTorn = 10;
    if (++m_callLines == 1 || (line.column < m_margin && line.column >= CallLine::leastColumn &&
                               ++m_linesLeftOfMargin * linesForEachTorn > m_callLines)) {
        m_margin = line.column;
    }
    m_trees.add(levelOf(line.column), line.bci, calls, line.thread);
}

std::uint16_t PrintedProcess::levelOf(std::size_t column) const {
    if (column < m_margin || (column - m_margin) % 2 != 0) {
        return PrintedSite::unknownLevel;
    }
    return static_cast<std::uint16_t>(std::min((column - m_margin) / 2, limits::nestingDepth - 1));
}

bool PrintedProcess::addProfile(std::string_view text, std::size_t at) {
    // The arrow stands one column to the right of its call's "@".
    const std::size_t column = indentAtEnd(text.substr(0, at));
    ProfileId* const profile = column > 0 ? m_trees.profileAt(levelOf(column - 1)) : nullptr;
    return profile != nullptr && addReceiver(text.substr(at), *profile, m_builder);
}

bool PrintedProcess::addReport(std::string_view text) {
    if (m_memStat.read(text, m_builder)) {
        m_builder.setRecorded({Recorded::Compilations});
        return true;
    }
    return m_ciTime.read(text, m_builder);
}

RunPart PrintedProcess::finish() {
    Run& run = m_builder.run();
    const std::int64_t ownerless = m_trees.finish();
    if (ownerless > 0) {
        m_builder.diagnose(m_source, "an inlining decision follows no compilation's line and is left out", {},
                           "-XX:+PrintCompilation", ownerless);
    }
    // Hundreds of runs may be open, and a small one should not keep the room of a large one.
    const auto giveBackRoom = [](auto& rows) {
        constexpr std::size_t smallBytes = 1U << 20U;
        if (rows.size() * sizeof(rows[0]) < smallBytes) {
            rows.shrink_to_fit();
        }
    };
    giveBackRoom(run.compilations);
    giveBackRoom(run.callSites);
    giveBackRoom(run.methods);
    if (!run.callSites.empty()) {
        m_builder.setRecorded({Recorded::Inlining});
    }
    return {.run = m_builder.take(), .kind = std::string(m_kind), .detail = detail::printedLines, .offset = m_offset};
}

} // namespace jitlens
