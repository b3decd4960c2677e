#include "readers/formats.h"
#include "readers/hotspot_text/call_lines.h"
#include "readers/hotspot_text/printed_process.h"
#include "readers/input/text.h"
#include "readers/limits.h"

#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

/// A tree's lines are indented by 28 columns or more. One with less is the rest of a line that was torn.
constexpr std::size_t leastCallColumn = 24;
constexpr std::string_view profileArrow = "\\-> TypeProfile";

/// "jit.log" for "jit.log.3", one of the files that -Xlog rotates through.
std::string_view unrotatedName(std::string_view name) {
    const std::size_t dot = name.find_last_not_of("0123456789");
    return dot != std::string_view::npos && name[dot] == '.' ? name.substr(0, dot) : name;
}

/// Whether the text is the start of a line of an inlining tree.
bool startsCallLine(std::string_view text) {
    const std::size_t end = text.find_first_not_of(" s!m");
    return end == std::string_view::npos ? !text.empty() : end >= leastCallColumn && text[end] == '@';
}

/// The processes that printed in one dialect, one after another.
class Dialect {
public:
    explicit Dialect(std::string_view kind) : m_kind(kind) {}

    /// Null until the file has shown a line of this dialect.
    PrintedProcess* current() const { return m_current; }

    void beginFile(const SourceInfo& source, bool continuesLastFile) {
        m_source = &source;
        m_continued = continuesLastFile && !m_processes.empty();
        m_current = nullptr;
    }

    /// The process that a line belongs to: a new one if the line repeats what the current one has printed.
    template <class Repeats>
    PrintedProcess& processFor(const Line& line, const Repeats& repeats) {
        if (m_current == nullptr && m_continued && !repeats(*m_processes.back())) {
            return use(*m_processes.back());
        }
        if (m_current != nullptr && !repeats(*m_current)) {
            return *m_current;
        }
        if (m_processes.size() == limits::runsPerInput) {
            throw Error(absl::StrFormat("%s: the number of runs is past the limit of %d", m_source->name,
                                        limits::runsPerInput));
        }
        return use(*m_processes.emplace_back(std::make_unique<PrintedProcess>(m_kind, line.offset)));
    }

    void finish(std::vector<RunPart>& parts) {
        for (const std::unique_ptr<PrintedProcess>& process : m_processes) {
            parts.push_back(process->finish());
        }
    }

private:
    PrintedProcess& use(PrintedProcess& process) {
        process.setSource(*m_source);
        m_current = &process;
        return process;
    }

    std::string_view m_kind;
    const SourceInfo* m_source = nullptr;
    bool m_continued = false;
    std::vector<std::unique_ptr<PrintedProcess>> m_processes;
    PrintedProcess* m_current = nullptr;
};

/// Reads what HotSpot prints about its compilers, among whatever else the program prints.
class HotSpotTextReader : public LineReader, public PreparedCallLines {
public:
    std::span<const std::string_view> markers() const override {
        static constexpr std::string_view all[] = {"::", " inlined: ", profileArrow, CiTimeParser::marker};
        return all;
    }

    bool needsNextLine() const override { return m_inStretch || !m_torn.empty() || insideReport(); }

    void beginFile(const SourceInfo& source) override {
        const std::string_view name = unrotatedName(source.name);
        m_plain.beginFile(source, false);
        m_logged.beginFile(source, name == m_lastName && name != source.name);
        m_lastName = name;
        m_torn.clear();
        m_padsMillis = false;
    }

    bool read(const Line& line) override {
        if (insideReport() && readReport(line)) {
            return true;
        }
        m_inStretch = readWhole(line) || (!m_torn.empty() && readRestOfTorn(line));
        if (!m_inStretch) {
            noteLostCall(line);
        }
        return m_inStretch;
    }

    std::vector<RunPart> finish() override {
        std::vector<RunPart> parts;
        m_plain.finish(parts);
        m_logged.finish(parts);
        return parts;
    }

private:
    bool insideReport() const { return m_plain.current() != nullptr && m_plain.current()->insideBlock(); }

    bool readWhole(const Line& line) {
        const std::string_view text = line.text;
        std::optional<CallLine> unprepared;
        const CallLine* call = preparedAt(line.offset);
        if (const std::size_t at = call == nullptr ? text.find('@') : std::string_view::npos;
            at != std::string_view::npos) {
            unprepared = parseCallLine(text, at);
            call = unprepared ? &*unprepared : nullptr;
        }
        call = call != nullptr && call->column >= leastCallColumn && !line.cut ? call : nullptr;
        if (PrintedProcess* const process = treeProcess(text); call != nullptr && process != nullptr) {
            if (!m_torn.empty() && process->leftOfMargin(*call)) {
                call = nullptr;
            } else if (process->addKnown(*call, text)) {
                return true;
            }
        }
        if (const std::optional<CompilationLine> compilation = parseCompilationLine(text)) {
            return readCompilation(*compilation, line);
        }
        return call != nullptr ? readNewCall(*call, line) : readRareLine(line);
    }

    bool readCompilation(const CompilationLine& compilation, const Line& line) {
        const bool logged = compilation.millis.empty();
        Dialect& dialect = logged ? m_logged : m_plain;
        const std::string_view before = trimmed(compilation.before);
        const bool standsAlone = before.empty() || before.ends_with(']') || before.ends_with('|');
        if (!standsAlone && (logged || dialect.current() == nullptr)) {
            return false;
        }
        LogDecorations decorations;
        if (logged) {
            decorations = parseLogDecorations(before);
        } else {
            decorations.uptime = readMillis(compilation, standsAlone);
        }
        dialect.processFor(line, [&](const PrintedProcess& each) { return each.repeats(compilation, decorations); })
            .add(compilation, decorations);
        return true;
    }

    /// Also keeps the start of a tree's line that this line was printed into.
    MaybeMillis readMillis(const CompilationLine& compilation, bool standsAlone) {
        constexpr std::size_t paddedWidth = 7;
        std::string_view digits = compilation.millis;
        std::string_view before = compilation.before;
        if (m_plain.current() == nullptr) {
            m_padsMillis = before.ends_with(' ');
        }
        if (m_padsMillis && digits.size() < paddedWidth) {
            before.remove_suffix(std::min(before.size(), paddedWidth - digits.size()));
        }
        const MaybeMillis last = m_plain.current() != nullptr ? m_plain.current()->lastMoment() : std::nullopt;
        // Since JDK 21 nothing parts the time from a word before it, which may end in digits of its own.
        if (last && !standsAlone && !m_padsMillis) {
            while (digits.size() > 1 && parseReal(digits.substr(1)) >= (*last).count()) {
                digits.remove_prefix(1);
                before = {before.data(), before.size() + 1};
            }
        }
        if (startsCallLine(before) && before.size() > 1) {
            m_torn += before;
        }
        const MaybeLong millis = parseInteger<std::int64_t>(digits);
        return millis ? MaybeMillis(Millis(static_cast<double>(*millis))) : std::nullopt;
    }

    bool readNewCall(const CallLine& call, const Line& line) {
        // C2 prints a whole tree at once, perhaps into the middle of one of C1's lines.
        const std::size_t next = call.call.find("        @ ");
        if (next != std::string_view::npos) {
            const std::size_t end = call.call.find_last_not_of(' ', next) + 1;
            const auto split = static_cast<std::size_t>(call.call.data() - line.text.data()) + end;
            m_torn = line.text.substr(0, split);
            const std::string_view inner = line.text.substr(split);
            const std::optional<CallLine> innerCall = parseCallLine(inner, inner.find('@'));
            return innerCall && innerCall->column >= leastCallColumn && addCall(*innerCall, inner, line);
        }
        return addCall(call, line.text, line);
    }

    bool addCall(const CallLine& call, std::string_view text, const Line& line) {
        PrintedProcess* process = treeProcess(text);
        if (std::string_view rest = call.call; process == nullptr && takePrintedMethod(rest)) {
            process = &m_plain.processFor(line, [](const PrintedProcess&) { return false; });
        }
        return process != nullptr && process->add(call, text);
    }

    bool readRestOfTorn(const Line& line) {
        const std::string whole = std::exchange(m_torn, {}) + std::string(line.text);
        const std::size_t at = whole.find('@');
        const std::optional<CallLine> call = at == std::string::npos ? std::nullopt : parseCallLine(whole, at);
        return call && call->column >= leastCallColumn && addCall(*call, whole, line);
    }

    void noteLostCall(const Line& line) {
        PrintedProcess* const process = treeProcess(line.text);
        std::string_view rest = line.text;
        if (process != nullptr && process->hasCalls() && takePrintedMethod(rest) && rest.starts_with("   ")) {
            process->diagnose("an inlining decision is mixed up with other output and is left out", line.number);
        }
    }

    bool readRareLine(const Line& line) {
        const std::string_view text = line.text;
        if (const std::size_t arrow = text.find(profileArrow); arrow != std::string_view::npos) {
            PrintedProcess* const process = treeProcess(text);
            return process != nullptr && process->addProfile(text, arrow);
        }
        if (PrintedProcess* const process = m_plain.current()) {
            if (const std::optional<SizeLine> size = parseSizeLine(text)) {
                process->add(*size);
                return true;
            }
            if (process->addBarred(text)) {
                return true;
            }
        }
        return !insideReport() && (MemStatParser::compileIdOf(text) || CiTimeParser::isHeading(text)) &&
               readReport(line);
    }

    bool readReport(const Line& line) {
        return m_plain.processFor(line, [&](const PrintedProcess& each) { return each.repeatsReport(line.text); })
            .addReport(line.text);
    }

    /// A tree goes with the compilations in its own dialect, if there are any.
    PrintedProcess* treeProcess(std::string_view text) const {
        const bool logged = text.starts_with('[');
        PrintedProcess* const own = (logged ? m_logged : m_plain).current();
        PrintedProcess* const other = (logged ? m_plain : m_logged).current();
        return other == nullptr || (own != nullptr && own->hasCompilations()) ? own : other;
    }

    Dialect m_plain{"HotSpot output"};
    Dialect m_logged{"HotSpot -Xlog:jit"};
    std::string m_lastName;
    std::string m_torn; ///< the start of a tree's line, whose rest comes after other threads' lines
    bool m_padsMillis = false;
    bool m_inStretch =
        false; ///< the last line was ours, so the next probably is: asking for it spares the other readers
};

} // namespace

void addHotSpotTextReaders(Readers& readers) {
    readers.lines.push_back(std::make_unique<HotSpotTextReader>());
}

} // namespace jitlens
