#pragma once

#include "core/run_builder.h"
#include "readers/input/fingerprint.h"

// The lines of -XX:+PrintCompilation, -XX:+PrintInlining and their -Xlog forms, taken apart.
namespace jitlens {

/// "java.lang.Integer::<init> (10 bytes)"
struct PrintedMethod {
    std::string_view name;
    MaybeInt bytes;
    bool native = false;
};
/// Takes a method and its size from the front of the text.
std::optional<PrintedMethod> takePrintedMethod(std::string_view& text);

/// "    620   82 %     3       Tour::run @ 50 (140 bytes)   made not entrant"
struct CompilationLine {
    std::string_view before; ///< -Xlog's decorators, or what another thread had begun to print
    std::string_view millis; ///< its digits; empty under -Xlog
    std::int32_t compileId = 0;
    MaybeInt level;
    bool osr = false;
    bool blocking = false;
    bool jvmci = false;
    MaybeInt osrBci;
    PrintedMethod method;
    std::string_view message;
    MaybeMillis uptime; ///< by -Xlog's decorators, as are the ids
    MaybeLong processId;
    MaybeInt thread; ///< may also be the process
};
std::optional<CompilationLine> parseCompilationLine(std::string_view line);

/// "    924    9 % size: 1152(800) time: 38 inlined: 0 bytes"
struct SizeLine {
    std::int32_t compileId = 0;
    MaybeInt codeBytes;
    MaybeInt milliseconds;
    MaybeInt inlinedBytes;
};
std::optional<SizeLine> parseSizeLine(std::string_view line);

/// "made not compilable on level 4  Tour::sum (40 bytes)   out of nodes"
struct BarredLine {
    PrintedMethod method;
    std::string_view reason;
    MaybeInt level;
    bool osr = false;
};
std::optional<BarredLine> parseBarredLine(std::string_view line);

/// "          !     @ 28   java.lang.Integer::<init> (10 bytes)   inline", without its text. It is kept small, as it is
/// passed between threads for each line.
struct CallLine {
    /// A tree's lines are indented by 28 columns or more. One with less is the rest of a line that was torn.
    static constexpr std::size_t leastColumn = 24;

    Fingerprint call{}; ///< from the callee on
    MaybeInt thread;    ///< may also be the process
    std::uint16_t bci = 0;
    std::uint16_t column : 15 = 0; ///< of the "@", from the end of any other text
    std::uint16_t decorated : 1 = 0;
};

/// Takes lines of inlining trees apart.
class CallLineParser {
public:
    /// False if the line is none. The line must last until the next call.
    bool parse(std::string_view line, CallLine& result);
    /// The last line's text from the callee on.
    std::string_view call() const { return m_call; }

private:
    std::string_view m_call;
    std::string_view m_decorators; ///< neighbouring lines mostly have the same
    MaybeInt m_thread;
};

/// Takes "@ 28  " from the front of the text.
MaybeInt takeBci(std::string_view& text);
/// The length of the blanks and flags with which the text ends.
std::size_t indentAtEnd(std::string_view text);

} // namespace jitlens
