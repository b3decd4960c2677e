#include "readers/hotspot_text/printed_process.h"

#include "readers/hotspot_text/call_sites.h"
#include "readers/input/text.h"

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

bool PrintedProcess::repeats(const CompilationLine& line, const LogDecorations& decorations) const {
    const Run& run = m_builder.run();
    if (m_ciTime.done() && line.compileId == 1) {
        return true;
    }
    if (decorations.processId && run.vm.processId && decorations.processId != run.vm.processId) {
        return true;
    }
    const CompilationId known = beginsCompilation(line) ? m_builder.findCompilation(line.compileId) : CompilationId();
    // JDK 7 numbers its OSR compilations apart.
    return known && (run.compilations[known].osr == line.osr || run.vm.uptime > decorations.uptime);
}

bool PrintedProcess::repeatsReport(std::string_view line) const {
    if (const MaybeInt compileId = MemStatParser::compileIdOf(line)) {
        const CompilationId known = m_builder.findCompilation(*compileId);
        return known && m_builder.run().compilations[known].memoryBytes;
    }
    return m_ciTime.done() && CiTimeParser::isHeading(line);
}

void PrintedProcess::add(const CompilationLine& line, const LogDecorations& decorations) {
    Run& run = m_builder.run();
    m_trees.endBlock();
    const MaybeMillis at = decorations.uptime;
    run.vm.uptime = std::max(run.vm.uptime, at);
    run.vm.processId = run.vm.processId ? run.vm.processId : decorations.processId;
    m_hasThreads = bool(decorations.lastId);
    m_builder.setRecorded({Recorded::Compilations, Recorded::Failures, Recorded::Invalidations});

    std::string_view message = line.message;
    if (beginsCompilation(line)) {
        const CompilationId id = begin(line, at);
        if (!line.native) {
            m_trees.begin(id, line.bytes, decorations.lastId);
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
    compilation.method = m_methods.idOf({line.method, line.bytes}, m_builder);
    compilation.osr = line.osr;
    compilation.osrBci = line.osrBci >= 0 ? line.osrBci : std::nullopt;
    compilation.blocking = line.blocking;
    if (line.native) {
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

bool PrintedProcess::addKnown(const CallLine& line, std::string_view text) {
    return addCalls(line, m_calls.known(line), text);
}

bool PrintedProcess::add(const CallLine& line, std::string_view text) {
    return addKnown(line, text) || addCalls(line, m_calls.parse(line, m_methods, m_builder), text);
}

bool PrintedProcess::addCalls(const CallLine& line, IdRange<PrintedCall> calls, std::string_view text) {
    if (calls.empty()) {
        return false;
    }
    // With both -XX:+PrintInlining and -Xlog:jit+inlining every line comes twice.
    const bool decorated = text.starts_with('[');
    m_callsDecorated = m_callsDecorated.value_or(decorated);
    // An intrinsic that was not used is followed by the decision on the ordinary call.
    if (decorated == m_callsDecorated && !line.call.ends_with("failed to inline (intrinsic)")) {
        // The first line sets the margin. It was inside a tree if many others stand left of it; a few are torn ones.
        constexpr std::int64_t linesForEachTorn = 10;
        if (++m_callLines == 1 || (line.column < m_margin && ++m_linesLeftOfMargin * linesForEachTorn > m_callLines)) {
            m_margin = line.column;
        }
        const MaybeLong thread = m_hasThreads ? parseLogDecorations(text).lastId : std::nullopt;
        m_trees.add(levelOf(line.column), line.bci, calls, thread);
    }
    return true;
}

bool PrintedProcess::addProfile(std::string_view text, std::size_t at) {
    // The arrow stands one column to the right of its call's "@".
    const std::size_t column = at - (text.find_last_not_of(' ', at - 1) + 1);
    ProfileId* const profile = at > 0 ? m_trees.profileAt(levelOf(column)) : nullptr;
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
    if (run.compilations.size() < run.compilations.capacity() / 8) {
        run.compilations.shrink_to_fit();
    }
    if (!run.callSites.empty()) {
        m_builder.setRecorded({Recorded::Inlining});
    }
    return {.run = m_builder.take(), .kind = std::string(m_kind), .detail = detail::printedLines, .offset = m_offset};
}

} // namespace jitlens
