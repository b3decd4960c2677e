#include "readers/hotspot/task_merger.h"

namespace jitlens::hotspot {

void TaskMerger::beginBlock(const Block& block) {
    m_workers.resize(std::max(m_workers.size(), block.worker + 1));
    m_block = &block;
    m_names = &m_workers[block.worker];
    m_names->strings.insert(m_names->strings.end(), block.newStrings.begin(), block.newStrings.end());
    m_names->methods.insert(m_names->methods.end(), block.newMethods.begin(), block.newMethods.end());
    m_names->stringIds.resize(m_names->strings.size());
    m_names->methodIds.resize(m_names->methods.size());
}

inline StringId TaskMerger::inRun(StringId id) {
    if (!id) {
        return id;
    }
    StringId& known = m_names->stringIds[id.index()];
    return known ? known : known = m_log->builder.string(m_names->strings[id.index()]);
}

inline MethodId TaskMerger::inRun(MethodId id) {
    if (!id) {
        return id;
    }
    MethodId& known = m_names->methodIds[id.index()].id;
    return known ? known : known = addMethod(id);
}

MethodId TaskMerger::addMethod(MethodId id) {
    const MethodText& text = m_names->methods[id.index()];
    RunBuilder& builder = m_log->builder;
    return builder.method({.holder = inRun(text.holder),
                           .name = builder.string(text.nameAndDescriptor.substr(0, text.nameLength)),
                           .descriptor = builder.string(text.nameAndDescriptor.substr(text.nameLength))});
}

bool TaskMerger::merge(const ParsedTask& task, ProcessLog& log, const Thread& thread, const SourceSpan& span) {
    if (std::exchange(m_log, &log) != &log) {
        for (WorkerNames& names : m_workers) {
            std::ranges::fill(names.stringIds, StringId());
            std::ranges::fill(names.methodIds, KnownMethod());
        }
    }
    const Compilation& parsed = task.compilation;
    if (!parsed.compileId) {
        return true;
    }
    Run& run = log.run();
    const CompilationId id = log.compilation(*parsed.compileId, parsed.osr);
    ProcessLog::Seen& seen = log.seen[id.index()];
    Compilation& compilation = run.compilations[id];
    if (seen.task) { // a thread file left over beside a log that holds its content
        return true;
    }
    // Only the task's own definition shows where a class name with a space ends.
    const MethodId method = parsed.method ? inRun(parsed.method) : log.method(task.methodText, {});
    if (method && compilation.method && run.methods[method].descriptor != run.methods[compilation.method].descriptor &&
        span.source != log.mainLog) {
        return false;
    }
    seen.task = log.hasTasks = true;
    compilation.method = method ? method : compilation.method;
    if (method && !run.methods[method].bytecodeBytes) {
        run.methods[method].bytecodeBytes = task.bytecodeBytes;
    }
    if (compilation.compiler == Compiler::Unknown) {
        compilation.compiler = thread.compiler;
    }
    compilation.tier = compilation.tier == Tier::Unknown ? parsed.tier : compilation.tier;
    compilation.phaseSource = std::max(compilation.phaseSource, parsed.phaseSource);
    compilation.thread = thread.name;
    compilation.failure = inRun(parsed.failure);
    compilation.log = span;
    const auto copy = [&](auto... fields) { ((compilation.*fields = parsed.*fields), ...); };
    copy(&Compilation::outcome, &Compilation::blocking, &Compilation::osrBci, &Compilation::start,
         &Compilation::duration, &Compilation::retries, &Compilation::invocations, &Compilation::backedges,
         &Compilation::codeBytes, &Compilation::inlinedBytes);
    mergeRows(task, id);
    return true;
}

void TaskMerger::mergeRows(const ParsedTask& task, CompilationId id) {
    Run& run = m_log->run();
    const auto shifted = [](auto row, std::size_t first) { return row ? decltype(row)(first + row.index()) : row; };
    const std::size_t firstSite = run.callSites.size();
    const std::size_t firstProfile = run.profiles.size();
    for (const PhaseId each : task.compilation.phases) {
        Phase& phase = run.phases.emplace_back(m_block->phases[each]);
        phase.compilation = id;
        phase.name = inRun(phase.name);
    }
    if (task.parseOnly && task.compilation.phases.empty()) {
        Phase& phase = m_log->parseOnlyPhases.emplace_back(*task.parseOnly);
        phase.compilation = id;
        phase.name = inRun(phase.name);
    }
    for (const CallSiteId each : task.compilation.callSites) {
        CallSite& site = run.callSites.emplace_back(m_block->callSites[each]);
        site.compilation = id;
        site.parent = shifted(site.parent, firstSite);
        site.profile = shifted(site.profile, firstProfile);
        site.caller = inRun(site.caller);
        site.declared = inRun(site.declared);
        const MethodId callee = std::exchange(site.callee, inRun(site.callee));
        site.reason = inRun(site.reason);
        if (callee && site.calleeBytes && !std::exchange(m_names->methodIds[callee.index()].sized, true)) {
            MaybeInt& bytes = run.methods[site.callee].bytecodeBytes;
            bytes = bytes ? bytes : site.calleeBytes;
        }
    }
    for (const ProfileId each : task.profiles) {
        ReceiverProfile& profile = run.profiles.emplace_back(m_block->profiles[each]);
        profile.first = inRun(profile.first);
        profile.second = inRun(profile.second);
    }
    for (const AnnotationId each : task.compilation.annotations) {
        Annotation& annotation = run.annotations.emplace_back(m_block->annotations[each]);
        annotation.compilation = id;
        annotation.frame = shifted(annotation.frame, firstSite);
        annotation.method = inRun(annotation.method);
        annotation.text = inRun(annotation.text);
        annotation.detail = inRun(annotation.detail);
    }
    if (task.codeCache && task.codeCache->at) {
        run.codeCache.push_back(*task.codeCache);
    }
}

} // namespace jitlens::hotspot
