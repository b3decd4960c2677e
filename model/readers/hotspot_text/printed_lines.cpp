#include "readers/hotspot_text/printed_lines.h"

#include "readers/input/text.h"

#include <cstring>

namespace jitlens {
namespace {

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

/// Where the word around `at` begins. Class names are long, so it goes back eight bytes at a time.
std::size_t wordStart(std::string_view text, std::size_t at) {
    constexpr std::uint64_t eachByte = 0x0101'0101'0101'0101U;
    for (std::uint64_t word = 0; at >= sizeof word; at -= sizeof word) {
        std::memcpy(&word, text.data() + at - sizeof word, sizeof word);
        word ^= eachByte * ' ';
        if (((word - eachByte) & ~word & (eachByte << 7U)) != 0) {
            break;
        }
    }
    return text.substr(0, at).rfind(' ') + 1;
}

bool needsDecoding(std::string_view name) {
    std::uint64_t bits = 0;
    std::string_view rest = name;
    for (std::uint64_t word = 0; rest.size() >= sizeof word; rest.remove_prefix(sizeof word)) {
        std::memcpy(&word, rest.data(), sizeof word);
        bits |= word;
    }
    for (const char c : rest) {
        bits |= static_cast<unsigned char>(c);
    }
    return (bits & 0x8080'8080'8080'8080U) != 0 || contains(name, "\\");
}

} // namespace

std::optional<PrintedMethod> takePrintedMethod(std::string_view& text) {
    const std::size_t colons = text.find("::");
    for (std::size_t open = text.find(" (", colons); open != nowhere; open = text.find(" (", open + 1)) {
        PrintedMethod method{.name = trimmedFront(text.substr(0, open))};
        std::string_view rest = text.substr(open + 2);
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

MethodId PrintedMethods::idOf(const PrintedMethod& printed, RunBuilder& builder) {
    std::string decoded;
    std::string_view name = printed.name;
    if (needsDecoding(name)) {
        name = decoded = decodeJvmName(name);
    }
    const std::size_t colons = name.find("::");
    if (colons == nowhere) {
        return {};
    }
    const std::string_view holder = name.substr(0, colons);
    name.remove_prefix(colons + 2);
    if (holder.ends_with("invoke.MethodHandle")) { // "linkToStatic(LL)I" has a signature of its own kind
        name = name.substr(0, name.find('('));
    }
    // Only a class that is not loaded, or a hidden one, has a slash in its name.
    const StringId holderId = contains(holder, "/") ? builder.string(dottedClassName(holder)) : builder.string(holder);
    const MethodId first = builder.method({.holder = holderId, .name = builder.string(name)});
    Rows<Method>& methods = builder.run().methods;
    if (!methods[first].bytecodeBytes) {
        methods[first].bytecodeBytes = printed.bytes;
    }
    if (!printed.bytes || printed.bytes == methods[first].bytecodeBytes) {
        return first;
    }
    MethodId& overload = m_overloads[{first, *printed.bytes}];
    if (!overload) {
        overload =
            methods.add({.holder = methods[first].holder, .name = methods[first].name, .bytecodeBytes = printed.bytes});
    }
    return overload;
}

std::optional<CompilationLine> parseCompilationLine(std::string_view text) {
    constexpr int mostMethodsInLine = 8;
    std::size_t colons = text.find("::");
    for (int i = 0; i < mostMethodsInLine && colons != nowhere; ++i, colons = text.find("::", colons + 2)) {
        const std::size_t start = wordStart(text, colons);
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
        line.method = method->name;
        line.bytes = method->bytes;
        line.native = method->native;
        line.message = trimmed(rest);
        if (const std::size_t at = line.osr ? line.method.rfind(" @ ") : nowhere; at != nowhere) {
            line.osrBci = parseInteger(line.method.substr(at + 3));
            line.method = line.method.substr(0, at);
        }
        return line;
    }
    return std::nullopt;
}

std::optional<SizeLine> parseSizeLine(std::string_view text) {
    const std::size_t time = text.find(" time: ");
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

bool readBarredLine(std::string_view text, MaybeMillis at, PrintedMethods& methods, RunBuilder& builder) {
    const std::size_t start = text.find("made not ");
    text.remove_prefix(std::min(start, text.size()));
    takePrefix(text, "made not ");
    const bool osr = takePrefix(text, "OSR ");
    if (!takePrefix(text, "compilable on ")) {
        return false;
    }
    const std::size_t name = text.rfind(' ', text.find("::")) + 1;
    std::string_view levels = text.substr(0, name);
    const MaybeInt level = takePrefix(levels, "level ") ? takeInteger(levels) : std::nullopt;
    text.remove_prefix(name);
    const std::optional<PrintedMethod> method = takePrintedMethod(text);
    if (!method) {
        return false;
    }
    const BarredMethod barred{methods.idOf(*method, builder), builder.string(trimmed(text)), at,
                              level >= 1 && level <= 4 ? static_cast<Tier>(*level) : Tier::Unknown, osr};
    builder.run().barredMethods.add(barred);
    return true;
}

std::optional<CallLine> parseCallLine(std::string_view text, std::size_t at) {
    std::string_view rest = text.substr(at + 1);
    constexpr std::int32_t pastLastBci = 1 << 16;
    std::int32_t bci = 0;
    std::size_t end = 1;
    for (; end < rest.size() && isDigit(rest[end]) && bci < pastLastBci; ++end) {
        bci = bci * 10 + (rest[end] - '0');
    }
    if (end == 1 || rest.front() != ' ' || !rest.substr(end).starts_with("  ")) {
        return std::nullopt;
    }
    std::string_view front = text.substr(0, at);
    while (front.ends_with("        ")) {
        front.remove_suffix(8);
    }
    takeBack(front, [](char c) { return c == ' ' || c == 's' || c == '!' || c == 'm'; });
    // Flags stand apart; these letters end a word.
    while (!front.empty() && front.size() < at && text[front.size()] != ' ') {
        front = text.substr(0, front.size() + 1);
    }
    return CallLine{at - front.size(), bci, trimmed(rest.substr(end))};
}

LogDecorations parseLogDecorations(std::string_view line) {
    // Milliseconds and nanoseconds are also used for clocks that do not start with the JVM. Uptime comes last.
    constexpr double longestUptimeMs = 1e11;
    LogDecorations result;
    bool inSeconds = false;
    while (takePrefix(line, "[")) {
        std::string_view item = trimmed(takeUntil(line, ']'));
        if (item.empty() || !isDigit(item.front())) {
            continue;
        }
        if (const MaybeLong id = parseInteger<std::int64_t>(item)) {
            result.processId = std::exchange(result.lastId, id);
            continue;
        }
        const double value = takeReal(item).valueOr(0);
        if (item == "s") {
            result.uptime = Millis(std::round(value * 1000));
            inSeconds = true;
        } else if (!inSeconds && item == "ms" && value < longestUptimeMs) {
            result.uptime = Millis(value);
        } else if (!inSeconds && item == "ns") {
            result.uptime = Millis(value / 1e6);
        }
    }
    return result;
}

} // namespace jitlens
