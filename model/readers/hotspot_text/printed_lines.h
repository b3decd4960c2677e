#pragma once

#include "core/run_builder.h"

// The lines of -XX:+PrintCompilation, -XX:+PrintInlining and their -Xlog forms, taken apart.
namespace jitlens {

/// "    620   82 %     3       Tour::run @ 50 (140 bytes)   made not entrant"
struct CompilationLine {
    std::string_view before; ///< -Xlog's decorations, or what another thread had begun to print
    std::string_view millis; ///< its digits; empty under -Xlog
    std::int32_t compileId = 0;
    MaybeInt level;
    bool osr = false;
    bool blocking = false;
    bool native = false;
    bool jvmci = false;
    std::string_view method; ///< "Tour::run"
    MaybeInt osrBci;
    MaybeInt bytes;
    std::string_view message;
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

class PrintedMethods;

/// "made not compilable on level 4  Tour::sum (40 bytes)   out of nodes". True if the line is one.
bool readBarredLine(std::string_view line, MaybeMillis at, PrintedMethods& methods, RunBuilder& builder);

/// "          !     @ 28   java.lang.Integer::<init> (10 bytes)   inline"
struct CallLine {
    std::size_t column = 0; ///< of the "@", from the end of any other text
    std::int32_t bci = 0;
    std::string_view call;         ///< from the callee on
    Id<struct CallText> text = {}; ///< the same for each line with this `call`; none if it was not looked up
};
/// `at` is the position of the "@".
std::optional<CallLine> parseCallLine(std::string_view line, std::size_t at);

/// "java.lang.Integer::<init> (10 bytes)"
struct PrintedMethod {
    std::string_view name;
    MaybeInt bytes;
    bool native = false;
};
/// Takes a method and its size from the front of the text.
std::optional<PrintedMethod> takePrintedMethod(std::string_view& text);

/// The methods of one process. Text gives no parameters, so only their sizes tell overloads apart.
class PrintedMethods {
public:
    MethodId idOf(const PrintedMethod& method, RunBuilder& builder);

private:
    absl::flat_hash_map<std::pair<MethodId, std::int32_t>, MethodId> m_overloads; ///< by the first one seen, and size
};

/// What -Xlog puts before a line: "[0.480s][4711][4720][debug][jit,inlining   ]".
struct LogDecorations {
    MaybeMillis uptime;
    MaybeLong processId; ///< only beside a thread id: a lone number may be either
    MaybeLong lastId;    ///< of the thread, or else of the process
};
LogDecorations parseLogDecorations(std::string_view line);

} // namespace jitlens
