#pragma once

#include <jitlens/model/output.h>

namespace jitlens {

/// Writes the events of the Trace Event format, a block at a time.
class TraceEvents {
public:
    using Arguments = std::initializer_list<std::pair<std::string_view, Cell>>;
    using Micros = std::int64_t;

    explicit TraceEvents(const TextSink& sink) : m_sink(sink) {}

    static Micros microsOf(Millis time);

    /// The events that follow belong to this one.
    void beginProcess(std::string_view name);
    /// Tracks are shown in the order in which they are added.
    int addTrack(std::string_view name);

    /// Arguments that were not recorded are left out.
    void slice(int track, std::string_view category, std::string_view name, Micros from, Micros to,
               Arguments arguments);
    void instant(int track, std::string_view category, std::string_view name, Millis at, Arguments arguments);
    void counter(std::string_view name, Millis at, double value);

    bool hasTimedEvents() const { return m_timed; }
    void finish();

private:
    void open(char phase, int track, std::string_view name);
    void appendTime(std::string_view category, Micros at);
    void close(Arguments arguments);

    const TextSink& m_sink;
    std::string m_text = R"({"displayTimeUnit":"ms","traceEvents":[)";
    bool m_first = true;
    bool m_timed = false;
    int m_process = 0;
    int m_lastId = 0; ///< processes and threads are numbered together, as in an operating system
};

} // namespace jitlens
