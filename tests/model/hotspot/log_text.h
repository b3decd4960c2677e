#pragma once

#include "support/support.h"

#include <jitlens/model/views.h>

#include <gmock/gmock.h>

namespace jitlens::test {

/// A whole log around these events and these tasks of one C2 thread.
inline std::string logWith(std::string_view tty, std::string_view tasks) {
    return "<hotspot_log version='160 1' process='7' time_ms='1000'>\n<tty>\n" + std::string(tty) +
           "<tty_done stamp='9.000'/>\n</tty>\n<compilation_log thread='8'>\n"
           "<start_compile_thread name='C2 CompilerThread0' thread='8' process='7' stamp='0.100'/>\n" +
           std::string(tasks) + "</compilation_log>\n<hotspot_log_done stamp='9.000'/>\n</hotspot_log>\n";
}

/// A successful task of A.root(), in which methods 11 to 14 are A.a() to A.d().
inline std::string taskWith(std::string_view body) {
    std::string text = "<task compile_id='1' method='A root ()V' bytes='50' stamp='1.000'>\n"
                       "<type id='1' name='void'/>\n<klass id='2' name='A' flags='1'/>\n";
    int id = 10;
    for (const char* name : {"root", "a", "b", "c", "d"}) {
        text += "<method id='" + std::to_string(id++) + "' holder='2' name='" + name +
                "' return='1' flags='1' bytes='50'/>\n";
    }
    return text + std::string(body) + "<task_done success='1' nmsize='64' stamp='1.020'/>\n</task>\n";
}

inline std::vector<std::string> tableRows(std::string_view name, const jitlens::Run& run, MaybeInt compileId,
                                          const std::vector<std::string_view>& keys) {
    return viewRows(name, run, keys, {.compileId = compileId});
}

/// The rows of the plain tables, which two readings of one log must agree on though their offsets differ.
inline std::vector<std::string> allRows(const jitlens::Run& run) {
    std::vector<std::string> rows;
    for (const char* name : {"methods", "compilations", "phases", "inlining", "deopts"}) {
        std::ranges::copy(tableRows(name, run, {}, {}), std::back_inserter(rows));
    }
    return rows;
}

inline std::size_t occurrences(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

} // namespace jitlens::test
