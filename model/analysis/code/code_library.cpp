#include "class_shelf.h"
#include "source_shelf.h"

#include <jitlens/model/error.h>
#include <jitlens/model/method_names.h>
#include <jitlens/model/vm_flags.h>

#include <absl/strings/str_format.h>

#include <algorithm>
#include <mutex>

namespace jitlens {
namespace {

constexpr std::int32_t entryBci = -1;

/// The row for a bci, added in its place if there is none.
Bytecode& rowAt(std::vector<Bytecode>& rows, MaybeInt bci) {
    const auto found = std::ranges::lower_bound(rows, bci, {}, &Bytecode::bci);
    return found != rows.end() && found->bci == bci ? *found : *rows.insert(found, {bci});
}

/// The bytecodes of a frame that the machine code's comments name.
std::vector<Bytecode> bytecodesNamedIn(const MachineCode& machine, CallSiteId frame) {
    std::vector<Bytecode> rows;
    for (const Instruction& instruction : machine.instructions) {
        for (const NamedBytecode& origin : instruction.origins) {
            if (origin.position.frame != frame) {
                continue;
            }
            Bytecode& row = rowAt(rows, origin.position.bci);
            row.line = origin.line > MaybeInt(0) ? origin.line : row.line;
            if (!origin.opcode.empty() && origin.position.bci != MaybeInt(entryBci)) {
                row.instruction = origin.opcode;
            }
        }
    }
    return rows;
}

/// Why the listed method is not the one that ran; empty if nothing speaks against it.
std::string mismatchOf(const ListedMethod& listed, const Method& method, std::span<const CodeNote> notes) {
    if (method.bytecodeBytes && listed.size != *method.bytecodeBytes) {
        return absl::StrFormat("the method has %s there and %d in the log", formatCount(listed.size, "byte"),
                               *method.bytecodeBytes);
    }
    for (const CodeNote& note : notes) {
        if (note.bci <= MaybeInt(entryBci) || (note.kind != NoteKind::Inlined && note.kind != NoteKind::Refused)) {
            continue;
        }
        const auto found = std::ranges::lower_bound(listed.bytecodes, note.bci, {}, &Bytecode::bci);
        if (found == listed.bytecodes.end() || found->bci != note.bci || !found->instruction.starts_with("invoke")) {
            return absl::StrFormat("the log has a call at bci %d, and the class has none", *note.bci);
        }
    }
    return {};
}

/// Java's rule for a class whose own word on it is not at hand.
std::string likelySourceFile(std::string_view className) {
    className.remove_prefix(className.rfind('.') + 1);
    return std::string(className.substr(0, className.find('$', 1))) + ".java";
}

} // namespace

class CodeLibrary::Shelves {
public:
    Shelves(const Run& run, const CodePaths& paths)
        : m_run(run), m_jdkVersion(jdkFeatureVersion(run)), m_classes(paths.classpath, m_jdkVersion),
          m_sources(paths.sources, m_classes.classpath(), m_jdkVersion) {}

    /// `code` comes with the bytecodes that the log names, which stay if the class is of no use.
    void complete(MethodCode& code, std::span<const CodeNote> notes, const std::stop_token& stop) {
        const std::scoped_lock lock(m_mutex);
        if (stop.stop_requested()) {
            throw Cancelled();
        }
        const Method& method = m_run.methods[code.method];
        const std::string holder(m_run.strings[method.holder]);
        const bool inJdk = m_run.index<MethodNames>().isJdk(code.method);
        const ClassShelf::Entry& found = m_classes.get(holder, inJdk, stop);
        code.bytecodeProblem = found.problem.empty() ? takeBytecodes(code, found, notes) : found.problem;

        if (found.problem.empty() && !code.bytecodeProblem.empty()) {
            code.sourceProblem = "The source's lines cannot be matched without the bytecode that ran.";
        } else if (std::ranges::none_of(code.bytecodes, [](const Bytecode& row) { return bool(row.line); })) {
            code.sourceProblem = found.problem.empty() ? "The class was compiled without line numbers."
                                                       : "Source lines are found through the class, which is missing.";
        } else {
            const std::string& named = found.listing.sourceFile;
            const std::string package(m_run.index<MethodNames>().package(code.method));
            takeSource(code, m_sources.get(package, named.empty() ? likelySourceFile(holder) : named, inJdk, stop));
        }
    }

private:
    /// Returns why it cannot.
    std::string takeBytecodes(MethodCode& code, const ClassShelf::Entry& found, std::span<const CodeNote> notes) const {
        const Method& method = m_run.methods[code.method];
        const std::vector<const ListedMethod*> listed = findListed(found.listing, m_run, method);
        if (listed.size() > 1) {
            return "The log does not say which of this method's overloads it means.";
        }
        if (!listed.empty() && listed.front()->bytecodes.empty()) {
            return "The method is native or abstract, so it has no bytecode.";
        }
        const std::string mismatch =
            listed.empty() ? "it has no such method" : mismatchOf(*listed.front(), method, notes);
        if (mismatch.empty()) {
            code.bytecodes = listed.front()->bytecodes;
            return {};
        }
        const std::string remedy = found.fromJdk && m_jdkVersion
                                       ? absl::StrFormat("; set JAVA_HOME to the JDK %d that ran", *m_jdkVersion)
                                       : "";
        return absl::StrFormat("%s %s is a different build: %s%s.", found.listing.name,
                               found.fromJdk ? "in the installed JDK" : "on the class path", mismatch, remedy);
    }

    static void takeSource(MethodCode& code, const SourceShelf::Entry& found) {
        code.sourceProblem = found.problem;
        if (!found.file) {
            return;
        }
        // Kotlin numbers the lines of inline functions on from the file's end, so only some lines need to fit.
        const auto fits = [&](const Bytecode& row) {
            return row.line && std::cmp_less_equal(*row.line, found.file->lines.size());
        };
        if (std::ranges::any_of(code.bytecodes, fits)) {
            code.source = found.file;
        } else {
            code.sourceProblem = found.file->name + " is another version: it ends before this method's first line.";
        }
    }

    const Run& m_run;
    MaybeInt m_jdkVersion;
    std::mutex m_mutex;
    ClassShelf m_classes;
    SourceShelf m_sources;
};

CodeLibrary::CodeLibrary(const Run& run, const CodePaths& paths)
    : m_run(run), m_shelves(std::make_unique<Shelves>(run, paths)) {}

CodeLibrary::~CodeLibrary() = default;

MethodCode CodeLibrary::read(const Place& place, const MachineCode& machine, const std::stop_token& stop) {
    MethodCode code{.method = place.method};
    std::vector<CodeNote> notes;
    if (place.compilation) {
        const InlinedFrames frames(m_run, place.compilation);
        const CallSiteId frame = frames.frameOf(place.frame);
        code.method = frames.methodOf(frame);
        code.bytecodes = bytecodesNamedIn(machine, frame);
        notes = notesOn(m_run, place.compilation, frames, frame);
    }
    if (code.method) {
        // Calls that may belong to another compilation are no evidence against the class.
        const bool guessed = place.compilation && m_run.compilations[place.compilation].treeOwnerGuessed;
        m_shelves->complete(code, guessed ? std::span<const CodeNote>() : notes, stop);
    } else {
        code.bytecodeProblem = "This code was not compiled from a method, so it has no bytecode.";
        code.sourceProblem = "This code was not compiled from a method, so it has no source.";
    }
    const auto isCall = [](const Bytecode& row) { return row.instruction.starts_with("invoke"); };
    if (place.compilation && m_run.compilations[place.compilation].callSites.empty() &&
        std::ranges::any_of(code.bytecodes, isCall)) {
        code.notesProblem = "The logs hold no inlining decisions for this compilation.";
    }
    for (CodeNote& note : notes) {
        const bool atInstruction = std::ranges::binary_search(code.bytecodes, note.bci, {}, &Bytecode::bci);
        if (code.bytecodeProblem.empty() && note.bci > MaybeInt(entryBci) && !atInstruction) {
            note.text += absl::StrFormat(" (logged at bci %d)", *std::exchange(note.bci, {}));
        }
        rowAt(code.bytecodes, note.bci).notes.push_back(std::move(note));
    }
    std::stable_partition(code.bytecodes.begin(), code.bytecodes.end(),
                          [](const Bytecode& row) { return bool(row.bci); });
    return code;
}

} // namespace jitlens
