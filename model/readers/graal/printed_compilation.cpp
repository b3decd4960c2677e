#include "readers/graal/printed_compilation.h"

#include "readers/input/text.h"

#include <jitlens/model/totals.h>

namespace jitlens::graal {
namespace {

/// "17924us 20B bytecodes 99B codesize 3075kB allocated start=0x...", or the same without the words.
bool readFigures(PrintedCompilation& printed, std::string_view text) {
    std::string_view word = takeWord(text);
    const MaybeLong time = takeInteger<std::int64_t>(word);
    const std::optional<Unit> unit = unitNamed(word);
    if (!time || !unit || unit == Unit::Count || unit == Unit::Bytes) {
        return false;
    }
    printed.duration = Millis(inCommonUnit(static_cast<double>(*time), *unit));
    int sizes = 0;
    for (word = takeWord(text); !word.empty(); word = takeWord(text)) {
        const MaybeInt number = takeInteger(word);
        // The first size is that of the bytecodes, which counts the compiled method twice.
        if (number && word == "B" && ++sizes == 2) {
            printed.codeBytes = number;
        } else if (number && word == "kB") {
            printed.memoryBytes = std::int64_t{*number} * 1024;
        }
    }
    return true;
}

/// "LShapes; spin (I)J (OSR@4)". Some JVM languages allow spaces in a method's name.
bool readPrintedMethod(PrintedCompilation& printed, std::string_view text) {
    std::string_view holder = takeWord(text);
    const std::size_t open = text.find(" (");
    if (open == std::string_view::npos) {
        return false;
    }
    printed.name = trimmed(text.substr(0, open));
    text.remove_prefix(open);
    printed.descriptor = takeWord(text);
    if (text = trimmedFront(text); takePrefix(text, "(OSR@")) {
        printed.identifier.osr = true;
        printed.identifier.osrBci = takeInteger(text);
    }
    const bool isClass = holder.ends_with(';') && takePrefix(holder, "L");
    printed.holder = holder.substr(0, holder.size() - (isClass ? 1 : 0));
    return !printed.name.empty() && (isClass || !printed.identifier.compileId);
}

} // namespace

std::optional<PrintedCompilation> PrintedCompilation::parse(std::string_view line) {
    // The program may have left its own last line unfinished.
    for (const std::string_view start : {"HotSpotCompilation-", "HotSpotOSRCompilation-"}) {
        if (const std::size_t at = line.find(start);
            at != std::string_view::npos && !line.substr(0, at).ends_with("Truffle")) {
            line.remove_prefix(at);
        }
    }
    const std::string_view first = takeWord(line);
    PrintedCompilation printed{.identifier = Identifier::parse(first)};
    const MaybeInt jdk9Id = parseInteger(first);
    if (jdk9Id && takeWord(line) == "JVMCI") {
        printed.identifier.compileId = jdk9Id;
    } else if (!printed.identifier.compileId && !first.starts_with("StubCompilation-")) {
        return {};
    }
    const std::size_t bar = line.rfind(" | ");
    const std::string_view method = trimmed(line.substr(0, bar));
    if (bar == std::string_view::npos ? !method.ends_with("...") : !readFigures(printed, line.substr(bar + 3))) {
        return {};
    }
    if (method.empty() ? !jdk9Id : !readPrintedMethod(printed, method)) {
        return {};
    }
    return printed;
}

} // namespace jitlens::graal
