#include "readers/hotspot/task_parser.h"

#include "readers/hotspot/common_attributes.h"
#include "readers/limits.h"
#include "readers/lines/clean_line.h"

namespace jitlens::hotspot {

namespace {

/// A program's own "<task>" in the text between events starts none.
bool startsTask(const TagScanner& tag) {
    return tag.startsWith("task compile_id=");
}

} // namespace

void TaskParser::parse(Block& block) {
    m_block = &block;
    m_names.beginBlock(block);
    const auto clearAll = [](auto&... lists) { (lists.clear(), ...); };
    clearAll(block.newStrings, block.newMethods, block.tasks, block.phases, block.callSites, block.profiles,
             block.annotations);
    block.text.index();
    TagScanner tag(block.text);
    while (tag.next() && (!startsTask(tag) || parseTask(tag))) {
    }
}

bool TaskParser::parseTask(TagScanner& tag) {
    m_task = &m_block->tasks.emplace_back();
    m_task->firstMark = tag.position();
    m_task->begin = tag.start();
    m_task->compilation.outcome = Outcome::Unfinished;
    m_task->compilation.phases.first = static_cast<std::uint32_t>(m_block->phases.size());
    m_names.beginTask();
    m_tree.clear();
    m_openPhases.clear();
    m_attemptFailed = false;
    m_failure = {};
    m_chainKind = Chain::None;
    m_ranOn = false;
    if (tag.parse()) {
        readHeader(tag);
    } else {
        noteDamage(Damage::TornTag, tag.start());
    }

    bool more = false;
    std::size_t lastTag = tag.start();
    while ((more = tag.next())) {
        if (tag.passedText()) {
            checkGap(tag.start());
        }
        if (m_task->compilation.outcome != Outcome::Unfinished || !readElement(tag)) { // nothing follows task_done
            break;
        }
        lastTag = tag.start();
    }

    const bool closed = more && tag.is("/task");
    m_task->markAfter = tag.position();
    m_task->end = closed ? tag.start() + std::string_view("</task>").size() : tag.start();
    m_task->end = std::min(m_task->end, m_block->text.text().size());
    tag.moveTo(tag.position());
    Compilation& compilation = m_task->compilation;
    DamageCount& torn = m_task->damage.at(static_cast<std::size_t>(Damage::TornTag));
    if (!closed && torn.count > 0 && m_lastTornTag == lastTag) {
        --torn.count; // where a compiler was stopped, its last tag may be too
    }
    if (m_ranOn || (closed && (m_tree.insideBody() || compilation.outcome == Outcome::Unfinished))) {
        noteDamage(Damage::Unbalanced, m_task->begin);
    }
    if (m_tree.guessedNesting()) {
        noteDamage(Damage::UnmarkedBodies, m_task->begin);
    }
    if (compilation.outcome == Outcome::Unfinished) {
        m_tree.cutOff(m_names.string("the log ends before the verdict"));
    }
    compilation.method = m_tree.root();
    compilation.failure = m_names.string(m_failure);
    compilation.phases.count = static_cast<std::uint32_t>(m_block->phases.size()) - compilation.phases.first;
    m_tree.moveTo(*m_block, *m_task);
    return more;
}

void TaskParser::readHeader(const TagScanner& tag) {
    Compilation& compilation = m_task->compilation;
    const CompileRef named(tag);
    compilation.compileId = named.id;
    compilation.osr = named.isOsr();
    m_task->methodText = tag.text("method");
    m_task->bytecodeBytes = tag.integer("bytes");
    compilation.invocations = tag.integer("count");
    compilation.backedges = tag.integer("backedge_count").valueOr(0); // the JVM leaves out a zero
    compilation.osrBci = compilation.osr ? tag.integer("osr_bci") : std::nullopt;
    compilation.tier = statedTier(tag);
    compilation.blocking = tag.has("blocking");
    compilation.start = tag.stamp();
    compilation.retries = 0;
}

/// Each line of a task is a tag, so a line that is neither that nor blank is damage.
void TaskParser::checkGap(std::size_t tagStart) {
    const std::string_view text = m_block->text.text();
    std::size_t end = text.rfind('\n', std::min(tagStart, text.size()));
    std::size_t firstOffset = 0;
    std::int64_t count = 0;
    std::string scratch;
    while (end != std::string_view::npos && end > m_task->begin) {
        const std::size_t start = text.rfind('\n', end - 1) + 1;
        const std::string_view line = text.substr(start, end - start);
        if (contains(line, "<")) {
            break;
        }
        if (const std::string_view content = trimmed(cleanLine(line, scratch));
            !content.empty() && !content.ends_with("]]>")) {
            firstOffset = start;
            ++count;
        }
        end = start - 1;
    }
    for (; count > 0; --count) {
        noteDamage(Damage::StrayText, firstOffset);
    }
}

// A large log has millions of elements: the common ones are told apart by their first letter, and inlined here.
[[gnu::always_inline]] inline bool TaskParser::readElement(TagScanner& tag) {
    const auto read = [&](auto handle) __attribute__((always_inline)) {
        if (tag.parse()) {
            handle();
        } else {
            noteDamage(Damage::TornTag, m_lastTornTag = tag.start());
        }
        return true;
    };
    switch (tag.initial()) {
    case '/': return readEndTag(tag);
    case 'b':
        if (tag.is("bc")) {
            return read([&] {
                tag.skip("code");
                m_tree.setBci(tag.integer("bci"));
                requireShallow(m_tree.depth());
            });
        }
        if (tag.is("branch")) {
            return read([&] {
                tag.skip("target_bci");
                m_tree.annotate({.taken = tag.integer("taken"),
                                 .notTaken = tag.integer("not_taken"),
                                 .kind = AnnotationKind::Branch});
            });
        }
        break;
    case 'c':
        if (tag.is("call")) {
            return read([&] { readCall(tag); });
        }
        break;
    case 'd':
        if (tag.is("dependency")) {
            return true;
        }
        break;
    case 'i':
        if (tag.is("inline_success")) {
            return read([&] {
                const std::string_view reason = tag.text("reason");
                m_tree.accept(m_names.string(reason), reason == "intrinsic");
            });
        }
        if (tag.is("inline_fail")) {
            return read([&] {
                const std::string_view reason = tag.text("reason");
                m_tree.refuse(m_names.string(reason), reason == "virtual call");
            });
        }
        break;
    case 'k':
        if (tag.is("klass")) {
            return read([&] { m_ranOn = !m_names.defineClass(tag, false); }) && !m_ranOn;
        }
        break;
    case 'l':
        if (tag.is("loop")) {
            return true;
        }
        break;
    case 'm':
        if (tag.is("method")) {
            return read([&] { m_names.defineMethod(tag) ? void() : noteDamage(Damage::UndefinedId, tag.start()); });
        }
        break;
    case 'p':
        if (tag.is("parse")) {
            return read([&] { readParse(tag); });
        }
        if (tag.startsWith("parse_done stamp=") || tag.is("predicted_call")) { // the first counts no nodes
            return true;
        }
        if (tag.is("parse_done")) {
            return read([&] { readParseDone(tag); });
        }
        if (tag.is("phase")) {
            return read([&] { readPhase(tag); });
        }
        if (tag.is("phase_done")) {
            return read([&] { readPhaseDone(tag); });
        }
        break;
    case 't':
        if (tag.is("type")) {
            return read([&] { m_ranOn = !m_names.defineClass(tag, true); }) && !m_ranOn;
        }
        break;
    case 'u':
        if (tag.is("uncommon_trap")) {
            return read([&] { readPlantedTrap(tag); });
        }
        break;
    default: break;
    }
    return readRareElement(tag);
}

bool TaskParser::readEndTag(TagScanner& tag) {
    if (tag.is("/parse")) {
        if (!m_tree.leaveBody()) {
            noteDamage(Damage::Unbalanced, tag.start());
        }
    } else if (tag.is("/phase")) {
        if (!m_openPhases.empty()) {
            m_openPhases.pop_back();
        }
    } else if (tag.is("/late_inline") || tag.is("/eliminate_allocation") || tag.is("/eliminate_lock")) {
        endChain();
    } else {
        return !tag.is("/task") && !tag.is("/fragment") && !tag.is("/compilation_log");
    }
    return true;
}

bool TaskParser::readRareElement(TagScanner& tag) {
    if (startsTask(tag) || tag.is("start_compile_thread") || tag.is("compilation_log") || tag.is("hotspot_log")) {
        return false;
    }
    if (tag.is("observe") || tag.initial() == '!') {
        return true;
    }
    if (!tag.parse()) {
        noteDamage(Damage::TornTag, m_lastTornTag = tag.start());
    } else if (tag.is("task_done")) {
        readDone(tag);
    } else if (tag.is("code_cache")) {
        m_task->codeCache = codeCacheReading(tag);
    } else if (tag.is("direct_call") || tag.is("virtual_call")) {
        m_tree.emitCall(tag.initial() == 'v');
    } else if (tag.is("intrinsic")) {
        m_tree.intrinsic(m_names.string(tag.text("id")), tag.integer("nodes"));
    } else if (tag.is("inline_id")) {
        m_tree.postpone(parseInteger<std::int64_t>(tag.text("id")).valueOr(0));
    } else if (tag.is("jvms")) {
        if (m_chainKind != Chain::None) {
            m_chain.push_back({callee(tag).method, tag.integer("bci")});
            requireShallow(m_chain.size());
        }
    } else if (tag.is("late_inline")) {
        m_lateCallee = callee(tag);
        m_lateId = parseInteger<std::int64_t>(tag.text("inline_id"));
        beginChain(tag, Chain::LateInline);
    } else if (tag.is("eliminate_allocation")) {
        m_elimination = {.text = m_names.className(tag.integer("type")), .kind = AnnotationKind::EliminatedAllocation};
        beginChain(tag, Chain::Elimination);
    } else if (tag.is("eliminate_lock")) {
        const bool unlock =
            tag.text("class") == "unlock" || tag.text("class_id") == "unlock" || tag.text("lock") == "0";
        m_elimination = {.text = m_names.string(tag.text("kind")),
                         .detail = m_names.string(unlock ? "unlock" : "lock"),
                         .kind = AnnotationKind::EliminatedLock};
        beginChain(tag, Chain::Elimination);
    } else if (tag.is("hot_throw")) {
        m_tree.annotate({.text = m_names.string(tag.text("reason")),
                         .detail = m_names.string(tag.text("preallocated") == "1" ? "preallocated" : ""),
                         .kind = AnnotationKind::HotThrow});
    } else if (tag.is("failure")) {
        m_failure = tag.text("reason");
        m_attemptFailed = true;
        m_tree.endLate();
    } else if (tag.is("loop_tree") || tag.is("regalloc")) {
        m_tree.endLate();
    }
    return true;
}

TaskNames::Callee TaskParser::callee(const TagScanner& tag) {
    const TaskNames::Callee found = m_names.method(tag.integer("method"));
    if (!found.method) {
        noteDamage(Damage::UndefinedId, tag.start());
    }
    return found;
}

void TaskParser::readCall(const TagScanner& tag) {
    const TaskNames::Callee called = callee(tag);
    const MaybeInt count = tag.isNext("instr") ? std::nullopt : tag.integer("count");
    if (!count) { // C1 knows no more
        m_tree.call(called, {}, false, {});
        return;
    }
    tag.skip("prof_factor");
    const bool dispatches = tag.isNext("virtual");
    tag.skip("virtual");
    tag.skip("inline");
    std::optional<ReceiverProfile> profile;
    if (const MaybeInt receiver = tag.isExhausted() ? std::nullopt : tag.integer("receiver")) {
        profile = {count, m_names.className(receiver), tag.integer("receiver_count"),
                   m_names.className(tag.integer("receiver2")), tag.integer("receiver2_count")};
    }
    m_tree.call(called, count, dispatches, profile);
}

void TaskParser::readPlantedTrap(const TagScanner& tag) {
    // With a method it comes from the analysis of a callee, and is logged again if that code is parsed.
    if (!tag.isNext("method")) {
        m_tree.annotate({.bci = tag.integer("bci"),
                         .text = m_names.string(tag.text("reason")),
                         .detail = m_names.string(tag.text("action")),
                         .kind = AnnotationKind::PlantedTrap});
    }
}

void TaskParser::readParse(const TagScanner& tag) {
    if (!m_tree.insideBody()) {
        if (m_attemptFailed && !m_tree.expectsLateBody()) {
            m_attemptFailed = false;
            m_task->compilation.retries += 1;
            m_task->parseOnly.reset();
            m_tree.clear();
        }
        m_parseStart = m_tree.root() ? std::nullopt : tag.stamp();
    }
    m_tree.enterBody(callee(tag));
    requireShallow(m_tree.depth());
}

void TaskParser::readParseDone(const TagScanner& tag) {
    const MaybeInt nodes = tag.integer("nodes");
    if (!nodes) {
        return;
    }
    m_tree.noteNodes(nodes, true);
    if (m_tree.depth() == 2 && m_parseStart) {
        m_task->parseOnly = {.name = m_names.string("parse"),
                             .start = m_parseStart,
                             .duration = tag.stamp() - m_parseStart,
                             .endNodes = nodes,
                             .endLive = tag.integer("live")};
    }
}

void TaskParser::readPhase(const TagScanner& tag) {
    const PhaseId id(m_block->phases.size());
    Phase& phase = m_block->phases.emplace_back();
    phase.name = m_names.string(tag.text("name"));
    phase.startNodes = tag.isNext("stamp") ? std::nullopt : tag.integer("nodes");
    phase.start = tag.stamp();
    phase.depth = static_cast<std::uint16_t>(m_openPhases.size());
    PhaseSource& source = m_task->compilation.phaseSource;
    source = std::max(source, phase.startNodes ? PhaseSource::Nodes : PhaseSource::Times);
    if (phase.startNodes) {
        phase.startLive = tag.integer("live");
        m_tree.noteNodes(phase.startNodes, false);
    }
    m_openPhases.push_back(id);
    requireShallow(m_openPhases.size());
}

void TaskParser::readPhaseDone(const TagScanner& tag) {
    if (m_openPhases.empty()) {
        noteDamage(Damage::Unbalanced, tag.start());
        return;
    }
    Phase& phase = m_block->phases[m_openPhases.back()];
    phase.duration = tag.stamp() - phase.start;
    if (phase.startNodes) {
        phase.endNodes = tag.integer("nodes");
        phase.endLive = tag.integer("live");
        m_tree.noteNodes(phase.endNodes, false);
        m_tree.endLate();
    }
}

void TaskParser::readDone(const TagScanner& tag) {
    Compilation& compilation = m_task->compilation;
    const MaybeMillis end = tag.stamp();
    compilation.duration = end >= compilation.start ? end - compilation.start : std::nullopt;
    if (tag.text("success") == "1") {
        compilation.outcome = Outcome::Installed;
        compilation.codeBytes = tag.integer("nmsize");
        compilation.inlinedBytes = tag.integer("inlined_bytes").valueOr(0); // the JVM leaves out a zero
    } else {
        // JDK 7 and early 8 write "stale_task".
        const bool stale = m_failure.starts_with("stale");
        compilation.outcome = stale ? Outcome::Stale : Outcome::Failed;
        m_failure = stale ? std::string_view() : m_failure;
    }
    if (m_task->codeCache) {
        m_task->codeCache->at = end;
    }
}

void TaskParser::beginChain(const TagScanner& tag, Chain kind) {
    m_chainKind = kind;
    m_chain.clear();
    if (tag.isEmptyElement()) {
        endChain();
    }
}

void TaskParser::endChain() {
    if (m_chainKind == Chain::LateInline) {
        m_tree.beginLate(m_lateCallee, m_lateId, m_chain);
    } else if (m_chainKind == Chain::Elimination) {
        m_tree.annotateAt(m_elimination, m_chain);
    }
    m_chainKind = Chain::None;
}

void TaskParser::noteDamage(Damage kind, std::size_t offset) {
    DamageCount& damage = m_task->damage.at(static_cast<std::size_t>(kind));
    damage.firstOffset = damage.count++ == 0 ? offset : damage.firstOffset;
}

void TaskParser::requireShallow(std::size_t depth) {
    if (depth > limits::nestingDepth) {
        throw PastLimit("a compilation is nested more than " + std::to_string(limits::nestingDepth) +
                        " deep, which is the limit");
    }
}

} // namespace jitlens::hotspot
