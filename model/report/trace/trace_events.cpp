#include "report/trace/trace_events.h"

#include <absl/strings/str_cat.h>

namespace jitlens {

TraceEvents::Micros TraceEvents::microsOf(Millis time) {
    return std::llround(std::clamp(time.count() * 1000, 0.0, 1e15));
}

void TraceEvents::open(char phase, int track, std::string_view name) {
    m_text += std::exchange(m_first, false) ? "\n{\"ph\":\"" : ",\n{\"ph\":\"";
    m_text += phase;
    absl::StrAppend(&m_text, R"(","pid":)", m_process, R"(,"tid":)", track, R"(,"name":)");
    appendJsonString(m_text, name);
}

void TraceEvents::appendTime(std::string_view category, Micros at) {
    m_timed = true;
    m_text += R"(,"cat":)";
    appendJsonString(m_text, category);
    absl::StrAppend(&m_text, R"(,"ts":)", at);
}

void TraceEvents::close(Arguments arguments) {
    constexpr std::size_t blockBytes = 256 << 10U;
    bool any = false;
    for (const auto& [key, value] : arguments) {
        if (value.recorded()) {
            m_text += std::exchange(any, true) ? "," : R"(,"args":{)";
            appendJsonString(m_text, key);
            m_text += ':';
            appendJson(m_text, value);
        }
    }
    m_text += any ? "}}" : "}";
    if (m_text.size() >= blockBytes) {
        m_sink(m_text);
        m_text.clear();
    }
}

void TraceEvents::beginProcess(std::string_view name) {
    m_process = ++m_lastId;
    open('M', m_process, "process_name");
    close({{"name", name}});
}

int TraceEvents::addTrack(std::string_view name) {
    const int track = ++m_lastId;
    open('M', track, "thread_name");
    close({{"name", name}});
    open('M', track, "thread_sort_index");
    close({{"sort_index", track}});
    return track;
}

void TraceEvents::slice(int track, std::string_view category, std::string_view name, Micros from, Micros to,
                        Arguments arguments) {
    open('X', track, name);
    appendTime(category, from);
    absl::StrAppend(&m_text, R"(,"dur":)", to - from);
    close(arguments);
}

void TraceEvents::instant(int track, std::string_view category, std::string_view name, Millis at, Arguments arguments) {
    open('i', track, name);
    appendTime(category, microsOf(at));
    m_text += R"(,"s":"t")";
    close(arguments);
}

void TraceEvents::counter(std::string_view name, Millis at, double value) {
    open('C', m_process, name);
    appendTime("counter", microsOf(at));
    close({{"value", value}});
}

void TraceEvents::finish() {
    m_sink(m_text + "\n]}\n");
}

} // namespace jitlens
