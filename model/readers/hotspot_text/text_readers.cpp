#include "readers/formats.h"
#include "readers/hotspot_text/dialect.h"
#include "readers/hotspot_text/prepared_lines.h"
#include "readers/hotspot_text/torn_lines.h"
#include "readers/input/text.h"
#include "readers/lines/ring_name.h"

#include <hwy/cache_control.h>

namespace jitlens {
namespace {

constexpr std::string_view profileArrow = "\\-> TypeProfile";

/// Reads what HotSpot prints about its compilers, among whatever else the program prints.
class HotSpotTextReader : public LineReader, public LinePreparer {
public:
    std::span<const std::string_view> markers() const override {
        static constexpr std::string_view all[] = {"::", " inlined: ", profileArrow, CiTimeParser::marker};
        return all;
    }

    bool needsNextLine() const override { return m_inStretch || m_torn.waiting() || insideReport(); }

    void beginFile(const SourceInfo& source) override {
        const RingName name = ringNameOf(source.name);
        m_plain.beginFile(source, false);
        m_logged.beginFile(source, name.ring == m_lastRing && name.number != RingName::live);
        m_lastRing = name.ring;
        m_padsMillis = false;
    }

    bool read(const Line& line) override {
        beginLine(line.number);
        if (insideReport() && readReport(line)) {
            return true;
        }
        m_inStretch = readWhole(line) || readTorn(line.text, !line.cut);
        if (!m_inStretch && holdsCall(line.text)) {
            noteLostCall(m_line);
        }
        return m_inStretch;
    }

    void prepare(LineBlock& block) override {
        if (!block.notes.has_value()) {
            block.notes = PreparedLines();
        }
        std::any_cast<PreparedLines&>(block.notes).fill(block);
        m_backlog.work();
    }

    std::size_t readPrepared(const LineBlock& block, std::size_t first, std::int64_t linesBeforeBlock) override {
        const auto& prepared = std::any_cast<const PreparedLines&>(block.notes);
        constexpr std::size_t linesFetchedAhead = 8;
        std::size_t line = first;
        for (; line < block.lineCount(); ++line) {
            beginLine(linesBeforeBlock + static_cast<std::int64_t>(line) + 1);
            prefetch(prepared, block, line + linesFetchedAhead);
            if (!readNoted(prepared, block, line)) {
                break;
            }
            m_inStretch = true;
        }
        return line;
    }

    void endFile() override { giveUpTornBefore(m_line + 1); }

    std::vector<RunPart> finish() override {
        std::vector<RunPart> parts;
        m_plain.finish(parts);
        m_logged.finish(parts);
        return parts;
    }

private:
    bool insideReport() const { return m_plain.current() != nullptr && m_plain.current()->insideBlock(); }

    void beginLine(std::int64_t number) {
        // A thread that waits for a core may go on much later.
        constexpr std::int64_t longestTear = 5000;
        m_line = number;
        if (m_torn.waiting()) {
            giveUpTornBefore(number - longestTear);
        }
    }

    /// The block lies in another core's cache. Only a call that is known can be read without its text.
    void prefetch(const PreparedLines& prepared, const LineBlock& block, std::size_t line) const {
        if (line >= block.lineCount()) {
            return;
        }
        const auto [kind, index] = prepared.notes[line];
        if (kind == PreparedLines::Kind::Call) {
            const CallLine& call = prepared.calls[index];
            if (const PrintedProcess* process = treeProcess(call.decorated);
                process != nullptr && process->knows(call)) {
                return;
            }
        }
        constexpr std::uint32_t cacheLine = 64;
        for (std::uint32_t at = 0; at < 3 * cacheLine; at += cacheLine) {
            hwy::Prefetch(block.text.data() + std::min(block.startOf(line) + at, block.scan.lineFeeds[line]));
        }
    }

    bool readNoted(const PreparedLines& prepared, const LineBlock& block, std::size_t line) {
        const auto [kind, index] = prepared.notes[line];
        if (insideReport()) {
            return kind == PreparedLines::Kind::MemStatRow && m_plain.current()->add(prepared.memStatRows[index]);
        }
        if (kind == PreparedLines::Kind::Call) {
            return readKnownCall(prepared.calls[index]);
        }
        return kind == PreparedLines::Kind::Compilation &&
               readCompilation(prepared.compilations[index], block.offset + block.startOf(line));
    }

    bool readWhole(const Line& line) {
        CallLine call;
        CallLineParser parser;
        const bool isCall = !line.cut && parser.parse(line.text, call);
        if (isCall && (readKnownCall(call) || readNewCall(call, parser.call(), line.offset))) {
            return true;
        }
        if (const std::optional<CompilationLine> compilation = parseCompilationLine(line.text)) {
            return readCompilation(*compilation, line.offset);
        }
        return !isCall && readRareLine(line);
    }

    /// One that stands further left than those of a compiled method do may be the rest of a torn line.
    bool isWhole(const CallLine& call, const PrintedProcess* process) const {
        return call.column >= CallLine::leastColumn &&
               !(process != nullptr && process->leftOfMargin(call) && m_torn.waiting());
    }

    bool readKnownCall(const CallLine& call) {
        PrintedProcess* const process = treeProcess(call.decorated);
        return process != nullptr && isWhole(call, process) && process->addKnown(call);
    }

    bool readNewCall(const CallLine& call, std::string_view text, std::uint64_t offset) {
        PrintedProcess* process = treeProcess(call.decorated);
        if (!isWhole(call, process)) {
            return false;
        }
        if (std::string_view rest = text; process == nullptr && takePrintedMethod(rest)) {
            process = &m_plain.processFor(offset, [](const PrintedProcess&) { return false; });
        }
        return process != nullptr && process->add(call, text);
    }

    bool readCompilation(const CompilationLine& compilation, std::uint64_t offset) {
        const bool logged = compilation.millis.empty();
        Dialect& dialect = logged ? m_logged : m_plain;
        const std::string_view before = trimmed(compilation.before);
        const bool standsAlone = before.empty() || before.ends_with(']') || before.ends_with('|');
        if (!standsAlone && (logged || dialect.current() == nullptr)) {
            return false;
        }
        const MaybeMillis at = logged ? compilation.uptime : readMillis(compilation, standsAlone);
        dialect.processFor(offset, [&](const PrintedProcess& each) { return each.repeats(compilation, at); })
            .add(compilation, at);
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
        if (before.size() > 1) {
            readTorn(before, false);
        }
        const MaybeLong millis = parseInteger<std::int64_t>(digits);
        return millis ? MaybeMillis(Millis(static_cast<double>(*millis))) : std::nullopt;
    }

    bool readTorn(std::string_view text, bool endsLine) {
        PrintedProcess* const process = treeProcess(false);
        if (process == nullptr || !process->hasCalls() || !(m_torn.waiting() || !endsLine || contains(text, "@"))) {
            return false;
        }
        const TornLines::Result result = m_torn.read(text, endsLine, m_line);
        for (const std::string& mended : result.mended) {
            CallLine call;
            CallLineParser parser;
            if (!parser.parse(mended, call) || !(process->addKnown(call) || process->add(call, parser.call()))) {
                noteLostCall(m_line);
            }
        }
        return result.taken;
    }

    static bool holdsCall(std::string_view text) { return takePrintedMethod(text) && text.starts_with("   "); }

    void giveUpTornBefore(std::int64_t line) {
        for (const std::int64_t began : m_torn.dropBefore(line)) {
            noteLostCall(began);
        }
    }

    void noteLostCall(std::int64_t line) {
        if (PrintedProcess* const process = treeProcess(false); process != nullptr && process->hasCalls()) {
            process->diagnose("an inlining decision is mixed up with other output and is left out", line);
        }
    }

    bool readRareLine(const Line& line) {
        const std::string_view text = line.text;
        if (const std::size_t arrow = text.find(profileArrow); arrow != std::string_view::npos) {
            PrintedProcess* const process = treeProcess(text.starts_with('['));
            return process != nullptr && process->addProfile(text, arrow);
        }
        if (PrintedProcess* const process = m_plain.current()) {
            if (const std::optional<SizeLine> size = parseSizeLine(text)) {
                process->add(*size);
                return true;
            }
            if (const std::optional<BarredLine> barred = parseBarredLine(text)) {
                process->add(*barred);
                return true;
            }
        }
        return !insideReport() && (MemStatParser::compileIdOf(text) || CiTimeParser::isHeading(text)) &&
               readReport(line);
    }

    bool readReport(const Line& line) {
        return m_plain
            .processFor(line.offset, [&](const PrintedProcess& each) { return each.repeatsReport(line.text); })
            .addReport(line.text);
    }

    /// A tree goes with the compilations in its own dialect, if there are any.
    PrintedProcess* treeProcess(bool logged) const {
        PrintedProcess* const own = (logged ? m_logged : m_plain).current();
        PrintedProcess* const other = (logged ? m_plain : m_logged).current();
        return other == nullptr || (own != nullptr && own->hasCompilations()) ? own : other;
    }

    Backlog m_backlog;
    Dialect m_plain{"HotSpot output", m_backlog};
    Dialect m_logged{"HotSpot -Xlog:jit", m_backlog};
    std::string m_lastRing;
    TornLines m_torn;
    std::int64_t m_line = 0;
    bool m_padsMillis = false;
    /// The last line was ours, so the next probably is: asking for it spares the other readers.
    bool m_inStretch = false;
};

} // namespace

void addHotSpotTextReaders(Readers& readers) {
    readers.lines.push_back(std::make_unique<HotSpotTextReader>());
}

} // namespace jitlens
