#include "readers/graal/inlining_trace.h"
#include "readers/graal/logged_decisions.h"
#include "readers/graal/printed_compilation.h"
#include "readers/input/text.h"

#include <array>
#include <map>

namespace jitlens::graal {
namespace {

/// What Log and TraceInlining printed about one compilation. Neither names its compile id.
struct Printout {
    std::string method;
    std::string graph; ///< Log's name for the compilation's graph
    std::optional<InliningTree> trace;
    LoggedDecisions decisions;
    std::vector<Id<ScopeMessage>> messages;
};

/// Reads what Graal prints while it compiles: PrintCompilation, TraceInlining and Log.
class ConsoleReader final : public PartReader<LineReader> {
public:
    using PartReader::PartReader;

    std::span<const std::string_view> markers() const override {
        static constexpr std::array<std::string_view, 4> texts{"Compilation-", " JVMCI ", "compilation of ",
                                                               "] scope: "};
        return texts;
    }
    bool needsNextLine() const override { return m_patience > 0; }
    void beginFile(const SourceInfo& source) override { m_source = &source; }
    void endFile() override { endProcess(); }

    bool read(const Line& line) override {
        const bool inBlock = m_patience > 0;
        if (readScopeHeader(line) || readTraceTitle(line) || (inBlock && (readInTrace(line) || readMessage(line)))) {
            m_patience = foreignLinesInBlock;
            return true;
        }
        m_patience -= inBlock ? 1 : 0;
        const std::optional<PrintedCompilation> printed = PrintedCompilation::parse(line.text);
        if (printed) {
            add(*printed, line);
        }
        return printed.has_value();
    }

private:
    /// How much of the program's own output may come between two lines of a tree or a scope.
    static constexpr int foreignLinesInBlock = 16;

    Part& part(const Line& line) {
        if (m_part == nullptr) {
            m_part = &parts().add(formats::console, *m_source, line.offset);
        }
        return *m_part;
    }

    std::size_t open(std::string_view method) {
        m_printouts[m_nextPrintout].method = method;
        m_waiting[SourceName::parse(method).key()].push_back(m_nextPrintout);
        return m_nextPrintout++;
    }

    Printout* find(std::optional<std::size_t> number) {
        const auto found = number ? m_printouts.find(*number) : m_printouts.end();
        return found == m_printouts.end() ? nullptr : &found->second;
    }

    bool readTraceTitle(const Line& line) {
        const std::string_view method = tracedMethod(line.text);
        if (method.empty()) {
            return false;
        }
        part(line);
        const std::vector<std::size_t>& waiting = m_waiting[SourceName::parse(method).key()];
        const bool logged = !waiting.empty() && !m_printouts[waiting.back()].trace;
        m_traced = logged ? waiting.back() : open(method);
        m_printouts[*m_traced].method = method; // Log leaves out the package
        m_printouts[*m_traced].trace.emplace();
        return true;
    }

    bool readInTrace(const Line& line) {
        Printout* printout = find(m_traced);
        if (printout == nullptr || !printout->trace) {
            return false;
        }
        if (line.cut && !trimmed(line.text).empty()) {
            m_part->diagnose(lostPart("The output ends inside an inlining tree"), line.number);
            return true;
        }
        return readTraceLine(*printout->trace, line.text);
    }

    /// "[thread:4] scope: JVMCI CompilerThread0.Compiling.GraalCompiler"
    bool readScopeHeader(const Line& line) {
        std::string_view text = trimmed(line.text);
        if (!takePrefix(text, "[thread:") || !takeInteger<std::int64_t>(text) || !takePrefix(text, "] scope: ")) {
            return false;
        }
        m_scope = part(line).scopeAt(text);
        m_indent = line.text.find('[');
        m_atCompilation = text.ends_with(".GraalCompiler");
        m_thread = takeUntil(text, '.');
        m_traced.reset();
        return true;
    }

    /// A message is indented like its header, which tells it from the program's own output.
    bool readMessage(const Line& line) {
        const std::size_t indent = line.text.find_first_not_of(' ');
        if (!m_scope || m_indent == 0 || indent < m_indent || trimmed(line.text).empty()) {
            return false;
        }
        const std::string_view text = trimmed(line.text);
        if (m_atCompilation) {
            readContext(text);
        }
        const auto message = m_part->run().scopeMessages.add({.scope = m_scope, .text = m_part->builder.string(text)});
        if (Printout* printout = find(m_logging[m_thread])) {
            printout->messages.push_back(message);
            if (!line.cut) {
                printout->decisions.read(text);
            }
        }
        return true;
    }

    /// "Context: StructuredGraph:5{HotSpotMethod<Shapes.total(Shapes$Shape[], String)>}"
    void readContext(std::string_view text) {
        constexpr std::string_view start = "HotSpotMethod<";
        const std::size_t at = text.find(start);
        const std::size_t end = text.find(")>", at);
        if (!text.starts_with("Context: StructuredGraph:") || end == std::string_view::npos) {
            return;
        }
        std::optional<std::size_t>& current = m_logging[m_thread];
        if (const Printout* printout = find(current); printout == nullptr || printout->graph != text) {
            current = open(text.substr(at + start.size(), end + 1 - at - start.size()));
            m_printouts[*current].graph = text;
        }
    }

    void add(const PrintedCompilation& printed, const Line& line) {
        const MaybeInt compileId = printed.identifier.compileId;
        if (!compileId) {
            part(line).add(stubCompilation(part(line).builder, printed.name));
            return;
        }
        CompilationId id = part(line).builder.findCompilation(*compileId);
        if (!printed.name.empty()) {
            if (id && m_part->run().compilations[id].outcome != Outcome::Failed) {
                beginNextProcess();
            }
            const MethodId method =
                part(line).builder.method(holderName(printed.holder), printed.name, printed.descriptor);
            id = m_part->add(methodCompilation(method, printed.identifier));
        }
        if (!id) {
            return;
        }
        Compilation& compilation = m_part->run().compilations[id];
        if (!printed.duration) {
            compilation.outcome = Outcome::Unfinished;
            return;
        }
        const bool failed = printed.codeBytes && *printed.codeBytes < 0;
        compilation.outcome = failed ? Outcome::Failed : Outcome::Installed;
        compilation.duration = printed.duration;
        compilation.codeBytes = failed ? std::nullopt : printed.codeBytes;
        compilation.memoryBytes = printed.memoryBytes;
        m_firstSinceLine = m_nextPrintout;
        if (failed) {
            m_part->builder.setRecorded({Recorded::Failures});
        }
        claimPrintout(id);
    }

    /// A compilation's line follows what it printed. Only if the method was being compiled twice is that a guess.
    void claimPrintout(CompilationId id) {
        if (m_printouts.empty()) {
            return;
        }
        Compilation& compilation = m_part->run().compilations[id];
        std::vector<std::size_t>& waiting = m_waiting[methodKey(m_part->run(), compilation.method)];
        if (!waiting.empty()) {
            compilation.treeOwnerGuessed = waiting.size() > 1;
            attach(m_printouts[waiting.back()], id);
            m_printouts.erase(waiting.back());
            waiting.pop_back();
        }
    }

    void attach(Printout& printout, CompilationId id) {
        for (const Id<ScopeMessage> message : printout.messages) {
            m_part->run().scopeMessages[message].compilation = id;
        }
        const InliningTree logged = printout.decisions.tree(printout.method);
        if (printout.trace) {
            addRefusalReasons(*printout.trace, logged);
            addInliningTree(*m_part, id, *printout.trace);
        } else if (!logged.empty()) {
            addInliningTree(*m_part, id, logged);
        }
    }

    /// What was printed since the last compilation's line is already the next process's.
    void beginNextProcess() {
        std::vector<Printout> fresh;
        for (auto each = m_printouts.lower_bound(m_firstSinceLine); each != m_printouts.end();
             each = m_printouts.erase(each)) {
            fresh.push_back(std::move(each->second));
        }
        endProcess();
        for (Printout& printout : fresh) {
            printout.messages.clear();
            const std::size_t number = open(printout.method);
            m_printouts[number] = std::move(printout);
        }
    }

    void endProcess() {
        for (auto& [number, printout] : m_printouts) {
            attach(printout, m_part->add(methodCompilation(
                                 addMethod(m_part->builder, printout.decisions.withPackage(printout.method)), {})));
        }
        if (!m_printouts.empty()) {
            m_part->diagnose(
                "Graal's inlining trees and Log messages name no compile id without its PrintCompilation line", {},
                "-Dgraal.PrintCompilation=true");
        }
        m_printouts.clear();
        m_waiting.clear();
        m_logging.clear();
        m_part = nullptr;
        m_scope = {};
        m_patience = 0;
    }

    const SourceInfo* m_source = nullptr;
    Part* m_part = nullptr;
    int m_patience = 0;

    std::map<std::size_t, Printout> m_printouts; ///< those without a compilation, numbered in order of their start
    std::size_t m_nextPrintout = 0;
    std::size_t m_firstSinceLine = 0;
    absl::flat_hash_map<std::string, std::vector<std::size_t>> m_waiting; ///< their numbers, by method
    std::optional<std::size_t> m_traced;
    absl::flat_hash_map<std::string, std::optional<std::size_t>> m_logging; ///< by thread

    ScopeId m_scope;
    std::string m_thread;
    std::size_t m_indent = 0;
    bool m_atCompilation = false;
};

} // namespace

std::unique_ptr<LineReader> makeConsoleReader(std::shared_ptr<Parts> parts) {
    return std::make_unique<ConsoleReader>(std::move(parts));
}

} // namespace jitlens::graal
