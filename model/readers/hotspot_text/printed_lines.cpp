#include "readers/hotspot_text/printed_lines.h"

#include "readers/input/leading_digits.h"
#include "readers/lines/decorators.h"
#include "readers/lines/quick_text.h"

#include <cstring>

namespace jitlens {
namespace {

// The parsers of common lines are flattened: a view that goes through memory to a small helper stalls the processor.

constexpr std::size_t nowhere = std::string_view::npos;

template <class Predicate>
std::string_view takeBack(std::string_view& text, Predicate matches) {
    std::size_t start = text.size();
    while (start > 0 && matches(text[start - 1])) {
        --start;
    }
    const std::string_view taken = text.substr(start);
    text = text.substr(0, start);
    return taken;
}

constexpr auto isSpace = [](char c) { return c == ' '; };
constexpr auto isDigitCharacter = [](char c) { return isDigit(c); };

/// Reads the columns before the method from right to left, since anything may stand before them and their widths
/// differ between JDKs.
bool parseColumns(std::string_view text, CompilationLine& line) {
    const auto isFlag = [](char c) { return c == ' ' || c == '%' || c == 's' || c == '!' || c == 'b' || c == 'n'; };
    constexpr std::size_t gapAfterLevel = 8;
    std::string_view flags = takeBack(text, isFlag);
    const bool mayHaveLevel = flags.size() <= gapAfterLevel && flags.find_first_not_of(' ') == nowhere &&
                              text.size() > 2 && text[text.size() - 2] == ' ';
    if (mayHaveLevel && (text.back() == '-' || (text.back() >= '0' && text.back() <= '4'))) {
        line.level = parseInteger(text.substr(text.size() - 1));
        text.remove_suffix(1);
        flags = takeBack(text, isFlag);
    }
    const MaybeInt compileId = parseInteger(takeBack(text, isDigitCharacter));
    if (!compileId || flags.empty()) {
        return false;
    }
    line.compileId = *compileId;
    for (const char flag : flags) {
        line.osr |= flag == '%';
        line.blocking |= flag == 'b';
    }
    line.before = text;
    takeBack(text, isSpace);
    if (text.ends_with(':')) { // -XX:+CIPrintCompilerName
        line.jvmci = takeBack(text, [](char c) { return c != ' '; }) == "JVMCI:";
        takeBack(text, isSpace);
    }
    line.millis = takeBack(text, isDigitCharacter);
    line.before = line.millis.empty() ? line.before : text;
    // Without a time, only the width of the flags tells this from the rest of a torn line of a tree.
    constexpr std::size_t flagsWidth = 7;
    return !line.millis.empty() || flags.size() >= flagsWidth;
}

void readDecorators(CompilationLine& line) {
    const Decorators decorators = parseDecorators(line.before);
    line.uptime = decorators.clock == Clock::Wall ? std::nullopt : decorators.moment;
    line.processId = decorators.idIsProcess ? decorators.id : std::nullopt;
    line.thread = decorators.lastId;
}

} // namespace

[[gnu::flatten]] std::optional<PrintedMethod> takePrintedMethod(std::string_view& text) {
    const std::size_t colons = text.find("::");
    for (std::size_t open = text.find('(', colons); open != nowhere; open = text.find('(', open + 1)) {
        if (text[open - 1] != ' ') {
            continue;
        }
        PrintedMethod method{.name = trimmedFront(text.substr(0, open - 1))};
        std::string_view rest = text.substr(open + 1);
        method.bytes = takeInteger(rest);
        method.native = !method.bytes && takePrefix(rest, "native)");
        const bool closed =
            method.bytes ? takePrefix(rest, " bytes)") : method.native || takePrefix(rest, "not loaded)");
        // A name may itself hold what looks like a size.
        if (closed && !rest.starts_with(" (") && !rest.starts_with(" @ ")) {
            text = rest;
            return method;
        }
    }
    return std::nullopt;
}

[[gnu::flatten]] std::optional<CompilationLine> parseCompilationLine(std::string_view text) {
    constexpr int mostMethodsInLine = 8;
    std::size_t colons = text.find("::");
    for (int i = 0; i < mostMethodsInLine && colons != nowhere; ++i, colons = text.find("::", colons + 2)) {
        const std::size_t start = findLast(text.substr(0, colons), ' ') + 1;
        std::string_view front = text.substr(0, start);
        std::string_view rest = text.substr(start);
        CompilationLine line;
        if (!parseColumns(front, line)) {
            continue;
        }
        takeBack(front = line.before, isSpace);
        const std::optional<PrintedMethod> method = takePrintedMethod(rest);
        const bool isCall = front.ends_with('@') && line.millis.empty();
        if (!method || isCall || !(method->bytes || method->native)) {
            continue;
        }
        line.method = *method;
        line.message = trimmed(rest);
        if (const std::size_t at = line.osr ? method->name.rfind(" @ ") : nowhere; at != nowhere) {
            line.osrBci = parseInteger(method->name.substr(at + 3));
            line.method.name = method->name.substr(0, at);
        }
        if (line.millis.empty()) {
            readDecorators(line);
        }
        return line;
    }
    return std::nullopt;
}

std::optional<SizeLine> parseSizeLine(std::string_view text) {
    const std::size_t time = trimmed(text).ends_with("bytes") ? text.find(" time: ") : nowhere;
    if (time == nowhere) {
        return std::nullopt;
    }
    SizeLine line;
    std::string_view front = text.substr(0, time);
    if (const std::size_t size = front.rfind(" size: "); size != nowhere) {
        std::string_view sizes = front.substr(size);
        takeUntil(sizes, '(');
        line.codeBytes = takeInteger(sizes);
        front = front.substr(0, size);
    }
    takeBack(front, [](char c) { return c == ' ' || c == '%'; });
    const MaybeInt compileId = parseInteger(takeBack(front, isDigitCharacter));
    std::string_view rest = text.substr(time);
    takePrefix(rest, " time: ");
    line.milliseconds = takeInteger(rest);
    line.inlinedBytes = takePrefix(rest, " inlined: ") ? takeInteger(rest) : std::nullopt;
    if (!compileId || !line.milliseconds || !line.inlinedBytes || trimmed(rest) != "bytes") {
        return std::nullopt;
    }
    line.compileId = *compileId;
    return line;
}

std::optional<BarredLine> parseBarredLine(std::string_view text) {
    text.remove_prefix(std::min(text.find("made not "), text.size()));
    takePrefix(text, "made not ");
    const bool osr = takePrefix(text, "OSR ");
    if (!takePrefix(text, "compilable on ")) {
        return std::nullopt;
    }
    const std::size_t name = text.rfind(' ', text.find("::")) + 1;
    std::string_view levels = text.substr(0, name);
    const MaybeInt level = takePrefix(levels, "level ") ? takeInteger(levels) : std::nullopt;
    text.remove_prefix(name);
    const std::optional<PrintedMethod> method = takePrintedMethod(text);
    return method ? std::optional(BarredLine{*method, trimmed(text), level, osr}) : std::nullopt;
}

MaybeInt takeBci(std::string_view& text) {
    if (!text.starts_with("@ ")) {
        return std::nullopt;
    }
    std::array<char, 8> start{};
    if (text.size() >= 2 + start.size()) { // a copy of a fixed length is one load
        std::memcpy(start.data(), text.data() + 2, start.size());
    } else {
        text.copy(start.data(), start.size(), 2);
    }
    constexpr std::size_t mostDigits = 5;
    const auto [bci, end] = digitsAt(start.data());
    const auto digits = static_cast<std::size_t>(end - start.data());
    if (digits == 0 || digits > mostDigits || !text.substr(2 + digits).starts_with("  ") ||
        bci > std::numeric_limits<std::uint16_t>::max()) {
        return std::nullopt;
    }
    text.remove_prefix(2 + digits + 2);
    return bci;
}

std::size_t indentAtEnd(std::string_view text) {
    // Most are all blanks, which two comparisons of a fixed length show.
    constexpr std::string_view blanks = "                            ";
    if (text.size() <= 2 * blanks.size() && text.starts_with(blanks) && text.ends_with(blanks)) {
        return text.size();
    }
    std::string_view front = withoutLastBlanks(text);
    takeBack(front, [](char c) { return c == ' ' || c == 's' || c == '!' || c == 'm'; });
    // Flags stand apart; these letters end a word.
    std::size_t start = front.size();
    while (start > 0 && start < text.size() && text[start] != ' ') {
        ++start;
    }
    return text.size() - start;
}

[[gnu::flatten]] bool CallLineParser::parse(std::string_view line, CallLine& result) {
    const std::size_t at = line.find('@');
    std::string_view rest = line.substr(std::min(at, line.size()));
    const MaybeInt bci = takeBci(rest);
    if (!bci) {
        return false;
    }
    const std::string_view front = line.substr(0, at);
    const std::size_t column = indentAtEnd(front);
    if (const std::string_view decorators = front.substr(0, at - column); decorators != m_decorators) {
        m_decorators = decorators;
        m_thread = parseDecorators(decorators).lastId;
    }
    m_call = trimmed(rest);
    constexpr std::size_t lastColumn = 0x7FFF;
    result.call = fingerprintOf(m_call);
    result.thread = m_thread;
    result.bci = static_cast<std::uint16_t>(*bci);
    result.column = std::min(column, lastColumn) & lastColumn;
    result.decorated = line.starts_with('[');
    return true;
}

} // namespace jitlens
