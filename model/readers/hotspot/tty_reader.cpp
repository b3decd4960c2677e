#include "readers/hotspot/tty_reader.h"

#include "readers/graal/echoed_output.h"
#include "readers/limits.h"
#include "readers/lines/clean_line.h"

namespace jitlens::hotspot {
namespace {

std::int64_t threadOf(const TagScanner& tag) {
    return parseInteger<std::int64_t>(tag.text("thread")).valueOr(0);
}

} // namespace

bool TtyReader::knows(const TagScanner& tag) {
    return tag.is("writer") || tag.is("task_queued") || tag.is("nmethod") || tag.is("make_not_entrant") ||
           tag.is("jvms") || tag.is("uncommon_trap") || tag.is("/uncommon_trap") || tag.is("deoptimized") ||
           tag.is("dependency_failed") || tag.is("make_not_compilable") || tag.is("code_cache_full") ||
           tag.is("thread_logfile") || tag.is("print_nmethod") || tag.is("/print_nmethod");
}

void TtyReader::read(const TagScanner& tag, std::uint64_t blockOffset) {
    if (tag.is("writer")) {
        m_writer = &m_writers[threadOf(tag)];
        return;
    }
    if (tag.is("jvms")) {
        readTrapFrame(tag);
        return;
    }
    m_writer->openTrap = {};
    if (tag.is("task_queued")) {
        readQueued(tag);
    } else if (tag.is("nmethod")) {
        readNmethod(tag, blockOffset);
    } else if (tag.is("make_not_entrant")) {
        readInvalidation(tag);
    } else if (tag.is("uncommon_trap")) {
        readTrap(tag);
    } else if (tag.is("dependency_failed")) {
        readBrokenAssumption(tag);
    } else if (tag.is("make_not_compilable")) {
        m_log.run().barredMethods.push_back({.method = m_log.method(tag),
                                             .reason = m_log.builder.string(unescaped(tag.text("reason"))),
                                             .at = tag.stamp(),
                                             .tier = statedTier(tag),
                                             .osr = tag.text("osr") == "1"});
    } else if (tag.is("code_cache_full")) {
        m_log.run().codeCache.emplace_back(codeCacheReading(tag)).full = true;
    } else if (tag.is("thread_logfile")) {
        m_log.threadFiles[threadOf(tag)] = unescaped(tag.text("filename"));
    } else if (tag.is("print_nmethod")) {
        // JDK 11 does not say whose code it prints: that which the thread has just installed.
        const CompileRef named(tag);
        m_writer->printing = named.id ? codeOf(named) : m_writer->lastInstalled;
        m_writer->assemblyStart = blockOffset + tag.end();
    } else if (tag.is("/print_nmethod")) {
        endAssembly(std::exchange(m_writer->printing, {}), blockOffset + tag.start());
    }
}

CompilationId TtyReader::codeOf(const CompileRef& named) const {
    return named.id ? m_log.findCompilation(*named.id, named.isOsr()) : CompilationId();
}

CompilationId TtyReader::describe(const TagScanner& tag, const CompileRef& named) {
    const CompilationId id = m_log.compilation(*named.id, named.isOsr());
    if (MethodId& method = m_log.run().compilations[id].method; !method) {
        method = m_log.method(tag);
    }
    return id;
}

void TtyReader::readQueued(const TagScanner& tag) {
    const CompileRef named(tag);
    if (!named.id) {
        return;
    }
    const CompilationId id = describe(tag, named);
    Compilation& compilation = m_log.run().compilations[id];
    compilation.osrBci = compilation.osr ? tag.integer("osr_bci") : std::nullopt;
    m_log.seen[id.index()].queuedTier = statedTier(tag);
    compilation.blocking = tag.has("blocking");
    compilation.queued = tag.stamp();
    compilation.comment = m_log.builder.string(tag.text("comment"));
}

void TtyReader::readNmethod(const TagScanner& tag, std::uint64_t blockOffset) {
    const CompileRef named(tag);
    if (!named.id) {
        return;
    }
    const CompilationId id = describe(tag, named);
    Compilation& compilation = m_log.run().compilations[id];
    ProcessLog::Seen& seen = m_log.seen[id.index()];
    seen.nmethod = true;
    if (!named.kind.empty() && !named.isOsr()) {
        compilation.outcome = Outcome::Wrapper;
    } else {
        compilation.outcome = seen.task ? compilation.outcome : Outcome::Installed;
        compilation.compiler = compilerNamed(tag.text("compiler"));
        const Tier tier = statedTier(tag);
        compilation.tier = tier != Tier::Unknown ? tier : compilation.tier;
    }
    compilation.blobBytes = tag.integer("size");
    std::string_view address = tag.text("address");
    takePrefix(address, "0x");
    compilation.address = parseInteger<std::int64_t>(address, 16);
    compilation.installed = tag.stamp();
    m_writer->lastInstalled = id;
    // JDK 8 prints the code first, with no element around it.
    if (!m_writer->printing) {
        endAssembly(id, blockOffset + tag.start());
    }
}

void TtyReader::endAssembly(CompilationId compilation, std::uint64_t end) {
    const std::optional<std::uint64_t> start = std::exchange(m_writer->assemblyStart, std::nullopt);
    if (compilation && start && end - *start <= limits::recordBytes) {
        m_log.run().compilations[compilation].assembly = {m_source, static_cast<std::uint32_t>(end - *start), *start};
    }
}

void TtyReader::readTrap(const TagScanner& tag) {
    // Without a thread it is a planted trap, of a task whose start is lost.
    if (!tag.has("thread")) {
        return;
    }
    const CompileRef named(tag);
    m_writer->lastTrap = m_log.run().traps.add({.compileId = named.id,
                                                .compilation = codeOf(named),
                                                .at = tag.stamp(),
                                                .reason = m_log.builder.string(tag.text("reason")),
                                                .action = m_log.builder.string(tag.text("action"))});
    m_writer->openTrap = m_writer->lastTrap;
}

void TtyReader::readTrapFrame(const TagScanner& tag) {
    if (!m_writer->openTrap) {
        return;
    }
    const TrapFrame frame{m_writer->openTrap, m_log.method(tag), tag.integer("bci")};
    m_log.run().trapFrames.push_back(frame);
    if (Trap& trap = m_log.run().traps[frame.trap]; !trap.method) {
        trap.method = frame.method;
        trap.bci = frame.bci;
    }
}

void TtyReader::readBrokenAssumption(const TagScanner& tag) {
    std::string_view witness = tag.text("witness");
    const bool callSite = tag.text("type") == "call_site_target_value";
    m_broken = {tag.stamp(),
                m_log.builder.string(callSite ? "a call site's target changed" : decodeClassName(takeWord(witness))),
                callSite ? RetireCause::Other : RetireCause::ClassLoading};
}

void TtyReader::readInvalidation(const TagScanner& tag) {
    if (tag.has("zombie")) {
        return;
    }
    Run& run = m_log.run();
    const CompileRef named(tag);
    Invalidation invalidation{.compileId = named.id, .compilation = codeOf(named), .at = tag.stamp()};
    const std::string_view reason = tag.text("reason");
    const TrapId trap = std::exchange(m_writer->lastTrap, {});
    const bool afterTrap = trap && run.traps[trap].compileId == invalidation.compileId &&
                           run.traps[trap].compilation == invalidation.compilation &&
                           run.strings[run.traps[trap].action] != "none";
    // The victims of a broken assumption follow it in one burst.
    constexpr Millis burst(250);
    const MaybeMillis sinceBroken = invalidation.at - m_broken.at;
    const bool afterBroken = sinceBroken && *sinceBroken <= burst;

    if (reason == "uncommon trap" || (reason.empty() && afterTrap)) {
        invalidation.cause = RetireCause::Trap;
        invalidation.trap = afterTrap ? trap : TrapId();
        invalidation.inferred = reason.empty();
    } else if (reason == "not used" || reason == "OSR invalidation of lower level") {
        invalidation.cause = RetireCause::Replaced;
    } else if (afterBroken && (reason.empty() || reason == "marked for deoptimization")) {
        invalidation.cause = m_broken.cause;
        invalidation.detail = m_broken.detail;
        invalidation.inferred = true;
    } else if (!reason.empty()) {
        invalidation.cause = RetireCause::Other;
        invalidation.detail = m_log.builder.string(unescaped(reason));
    }
    const InvalidationId id = run.invalidations.add(invalidation);
    if (reason.empty() && !afterTrap) {
        m_log.unexplained.push_back({id, m_log.threadFiles.contains(threadOf(tag))});
    }
}

void TtyReader::readText(std::string_view text, std::uint64_t offset) {
    if (!m_writer->assemblyStart) {
        if (const std::size_t found = text.find("Decoding compiled method"); found != std::string_view::npos) {
            m_writer->assemblyStart = offset + found;
        }
    }
    if (m_writer->printing) {
        return;
    }
    if (!m_keepsText) {
        m_keepsText = graal::mayPrint(m_log.run());
    }
    if (!*m_keepsText && !m_writer->memStat.insideBlock() && m_writer->unfinishedLine.empty() &&
        !contains(text, MemStatParser::marker.substr(2))) {
        text.remove_prefix(text.rfind('\n') + 1);
    }
    while (!text.empty()) {
        const bool whole = contains(text, "\n");
        readLine(takeUntil(text, '\n'), whole);
    }
}

void TtyReader::readLine(std::string_view line, bool whole) {
    std::string scratch;
    line = cleanLine(line, scratch);
    std::string& joined = m_writer->unfinishedLine;
    // What stands before a tag on its line is an indent or a CI system's timestamp, unless it has more to it.
    if (trimmed(line).empty() && (!whole || joined.empty())) {
        return;
    }
    joined += unescaped(line);
    constexpr std::size_t longestReportLine = 64 << 10U;
    // The JVM ends a line itself before it lets another thread write, so only its shape shows that a row was cut.
    if (joined.size() > longestReportLine ||
        (whole && !(m_writer->memStat.insideBlock() && MemStatParser::isCutRow(joined)))) {
        // A stub has no id by which to tell that the captured output lists it too.
        if (!m_writer->memStat.read(joined, m_log.builder) && *m_keepsText && !joined.starts_with("StubCompilation-")) {
            m_log.graalOutput.append(joined).push_back('\n');
        }
        joined.clear();
    }
}

} // namespace jitlens::hotspot
