#include "analysis/areas.h"
#include "disassembler.h"
#include "readers/input/text.h"

#include <jitlens/model/method_code.h>
#include <jitlens/model/method_names.h>

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <algorithm>

namespace jitlens {
namespace {

/// The sentences to show with a table, each once.
class Caveats {
public:
    void add(const std::string& sentence) {
        if (!sentence.empty() && std::ranges::count(m_sentences, sentence) == 0) {
            m_sentences.push_back(sentence);
        }
    }
    std::string text() const { return absl::StrJoin(m_sentences, " "); }

private:
    std::vector<std::string> m_sentences;
};

/// Listing the code of a whole run would start javap for each of its classes, so something must be chosen.
std::vector<CompilationId> chosenCompilations(const Run& run, Query query, Caveats& caveats) {
    const bool named = query.compileId || query.compilation;
    if (!named && !query.method && query.filter.methodText.empty()) {
        caveats.add("Choose a compilation with --id N, or methods with --method TEXT.");
        return {};
    }
    if (named) {
        query.filter = {};
    }
    std::vector<CompilationId> chosen = selectCompilations(run, query);
    std::erase_if(chosen, [&](CompilationId id) { return !named && !run.compilations[id].began(); });
    return chosen;
}

/// The compiled method; or, if the query's text names something else, the matching bodies inlined into it.
std::vector<CallSiteId> chosenFrames(const Run& run, CompilationId compilation, const FilterMatcher& matcher) {
    const InlinedFrames frames(run, compilation);
    if (!frames.methodOf({}) || matcher.matches(frames.methodOf({}))) {
        return {CallSiteId()};
    }
    std::vector<CallSiteId> chosen;
    for (const CallSiteId site : run.compilations[compilation].callSites) {
        if (frames.frameOf(site) == site && matcher.matches(frames.methodOf(site))) {
            chosen.push_back(site);
        }
    }
    return chosen;
}

struct BytecodeRow {
    Place place;
    MethodId method;
    Bytecode bytecode;
    std::string source; ///< on the first of a line's instructions
};

void addBytecodeRows(std::vector<BytecodeRow>& rows, Place place, const MethodCode& code) {
    MaybeInt previousLine;
    for (const Bytecode& bytecode : code.bytecodes) {
        place.bci = bytecode.bci;
        rows.push_back({place, code.method, bytecode});
        const auto line = static_cast<std::size_t>(bytecode.line.valueOr(0));
        if (std::exchange(previousLine, bytecode.line) != bytecode.line && code.source && line > 0 &&
            line <= code.source->lines.size()) {
            rows.back().source = trimmed(code.source->lines[line - 1]);
        }
    }
}

Table bytecodeTable(const Run& run, const Query& query) {
    Caveats caveats;
    CodeLibrary library(run, query.codePaths);
    const FilterMatcher matcher(run, {.methodText = query.filter.methodText});
    std::vector<BytecodeRow> rows;
    for (const CompilationId compilation : chosenCompilations(run, query, caveats)) {
        const MachineCode machine = readMachineCode(run, compilation, query.syntax);
        const std::vector<CallSiteId> frames = chosenFrames(run, compilation, matcher);
        caveats.add(frames.empty() ? "Neither the compiled method nor one inlined into it matches." : "");
        for (const CallSiteId frame : frames) {
            const Place place{&run, run.compilations[compilation].method, compilation, frame, {}, Topic::Code};
            const MethodCode code = library.read(place, machine);
            caveats.add(code.bytecodeProblem);
            caveats.add(code.notesProblem);
            caveats.add(query.codePaths.sources.empty() ? "" : code.sourceProblem);
            addBytecodeRows(rows, place, code);
        }
    }
    using Row = const BytecodeRow&;
    const MethodNames& names = run.index<MethodNames>();
    Table table =
        TableBuilder("Bytecode", std::move(rows))
            .column("compile_id", "Id", [&run](Row row) { return run.compilations[row.place.compilation].compileId; })
            .column(
                "method", "Method", [&names](Row row) { return names.full(row.method); }, Unit::None,
                ColumnStyle::Method)
            .column("bci", "Bci", [](Row row) { return row.bytecode.bci; })
            .help("The instruction's offset in the method's bytecode; -1 is the method's entry.")
            .column("instruction", "Instruction", [](Row row) { return row.bytecode.instruction; })
            .column("line", "Line", [](Row row) { return row.bytecode.line; })
            .column("note", "Note", [](Row row) { return joinNotes(row.bytecode.notes); })
            .column("source", "Source", &BytecodeRow::source)
            .place(&BytecodeRow::place)
            .build();
    table.note = caveats.text();
    return table;
}

struct AssemblyRow {
    Place place;
    MaybeInt bci; ///< in the compiled method
    std::string section;
    Instruction instruction;
};

void addAssemblyRows(std::vector<AssemblyRow>& rows, const Run& run, CompilationId compilation, MachineCode code) {
    const InlinedFrames frames(run, compilation);
    std::string section;
    for (Instruction& instruction : code.instructions) {
        const CodePosition position = instruction.position.value_or(CodePosition());
        section = instruction.section.empty() ? section : instruction.section;
        rows.push_back({{&run, frames.methodOf({}), compilation, position.frame, position.bci, Topic::Code},
                        frames.bciIn({}, position),
                        section,
                        std::move(instruction)});
    }
}

std::string commentOf(const Instruction& instruction) {
    std::vector<std::string> lines = instruction.remarks;
    lines.insert(lines.end(), instruction.comments.begin(), instruction.comments.end());
    return absl::StrJoin(lines, "; ");
}

Table assemblyTable(const Run& run, const Query& query) {
    Caveats caveats;
    std::optional<NotRecorded> missing;
    std::vector<AssemblyRow> rows;
    for (const CompilationId compilation : chosenCompilations(run, query, caveats)) {
        MachineCode code = readMachineCode(run, compilation, query.syntax);
        missing = code.missing ? code.missing : missing;
        caveats.add(code.caveat);
        addAssemblyRows(rows, run, compilation, std::move(code));
    }
    const bool recorded = !rows.empty() || !missing;
    using Row = const AssemblyRow&;
    Table table =
        TableBuilder("Machine code", std::move(rows))
            .column("compile_id", "Id", [&run](Row row) { return run.compilations[row.place.compilation].compileId; })
            .column("section", "Section", &AssemblyRow::section)
            .column("address", "Address", [](Row row) { return absl::StrFormat("0x%016x", row.instruction.address); })
            .column("bytes", "Bytes", [](Row row) { return hexOf(row.instruction.bytes); })
            .column("instruction", "Instruction", [](Row row) { return row.instruction.text; })
            .column("inferred_bci", "Inferred bci", &AssemblyRow::bci)
            .help("The compiled method's bytecode that the next of the JVM's comments names.")
            .column("comment", "Comment", [](Row row) { return commentOf(row.instruction); })
            .place(&AssemblyRow::place)
            .notRecordedUnless(recorded, missing.value_or(NotRecorded()))
            .build();
    table.note = caveats.text();
    return table;
}

} // namespace

void addCodeViews(Views& views) {
    views.tables.push_back(
        {"bytecode", "One compilation's bytecode, with what the compiler did at each instruction", bytecodeTable});
    views.tables.push_back({"assembly", "One compilation's machine code, with the JVM's comments", assemblyTable});
}

} // namespace jitlens
