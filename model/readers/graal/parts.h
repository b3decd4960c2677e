#pragma once

#include "readers/reader.h"

#include <deque>

namespace jitlens::graal {

/// One of Graal's outputs. See `RunPart` for the fields.
struct Format {
    std::string_view title;
    std::string_view kind;
    int detail = 0;
    bool manyFiles = false;
};

namespace formats {
inline constexpr Format aggregatedText{"Graal aggregated metrics", "graal-totals", 10};
inline constexpr Format aggregatedCsv{"Graal aggregated metrics", "graal-totals", 11};
inline constexpr Format debugValues{"Graal DebugValues", "graal-totals", 12};
inline constexpr Format methodMetricsText{"Graal method metrics", "graal-method-metrics-text", 20};
inline constexpr Format methodMetricsCsv{"Graal method metrics", "graal-metrics", 30};
inline constexpr Format metricsFile{"Graal MetricsFile", "graal-metrics", 31};
inline constexpr Format graphs{"Graal graph dump", "graal-graphs", 40, true};
inline constexpr Format console{"Graal compiler output", "graal-console", detail::printedLines + 10};
inline constexpr Format optimizationLog{"Graal optimization log", "graal-optimizations", detail::printedLines + 20,
                                        true};
} // namespace formats

inline constexpr Remark cutRowMessage = lostPart("The last row of metrics has no line end and may be cut off; skipped");
inline constexpr Remark damagedRowMessage = "A row of metrics is damaged; skipped";

/// What one format says about one process, while it is being read.
struct Part {
    const Format* format = nullptr;
    std::uint64_t offset = 0;
    RunBuilder builder;
    SourceId source; ///< the file being read
    /// Where each run-wide value is, so that further isolates add to it.
    absl::flat_hash_map<std::pair<ScopeId, MetricId>, Id<MetricValue>> totals;

    Run& run() { return builder.run(); }
    void readFrom(const SourceInfo& file) { source = builder.source(file, format->title); }
    void diagnose(Remark remark, MaybeLong line = {}, std::string_view flags = {}) {
        builder.diagnose(source, remark, line, flags);
    }
    /// Under its compile id, if it has one.
    CompilationId add(const Compilation& compilation);
    void addTotal(ScopeId scope, std::string_view metric, double value, Unit unit);
    /// The scope with this dotted path, and its ancestors. Throws Error past the nesting limit.
    ScopeId scopeAt(std::string_view path);
    /// Throws Error if the depth is past the nesting limit.
    void checkDepth(std::size_t depth);
};

/// The parts of all of Graal's readers, which complete each other before they are handed over.
class Parts {
public:
    /// References to parts stay valid until `finish`. Throws Error past the limit on runs.
    Part& add(const Format& format, const SourceInfo& source, std::uint64_t offset = 0);
    /// Each isolate of a process writes "NAME@N.csv": such a file goes on with the part of the others.
    Part& addOrJoinIsolates(const Format& format, const SourceInfo& source, std::uint64_t offset = 0);
    /// For a format with a file for each compilation or thread: the first part of the process that lacks the compile
    /// id.
    Part& without(MaybeInt compileId, const Format& format, const SourceInfo& source, std::string_view process = {});

    /// Gives everything on the first call, and nothing on later ones.
    std::vector<RunPart> finish();

private:
    struct Series {
        std::vector<Part*> parts;
        absl::flat_hash_map<std::int32_t, std::size_t> timesSeen;
    };

    std::deque<Part> m_parts;
    absl::flat_hash_map<std::string_view, std::size_t> m_partsOfKind;
    absl::flat_hash_map<std::pair<const Format*, std::string>, Part*> m_isolates;
    absl::flat_hash_map<std::pair<const Format*, std::string>, Series> m_series;
};

/// A FileReader or LineReader that keeps what it finds in the shared parts.
template <class Base>
class PartReader : public Base {
public:
    explicit PartReader(std::shared_ptr<Parts> parts) : m_parts(std::move(parts)) {}

    std::vector<RunPart> finish() final { return m_parts->finish(); }

protected:
    Parts& parts() { return *m_parts; }

private:
    std::shared_ptr<Parts> m_parts;
};

std::unique_ptr<FileReader> makeCsvReader(std::shared_ptr<Parts> parts);
std::unique_ptr<FileReader> makeGraphReader(std::shared_ptr<Parts> parts);
std::unique_ptr<LineReader> makeMetricsTextReader(std::shared_ptr<Parts> parts);
std::unique_ptr<LineReader> makeTotalsTextReader(std::shared_ptr<Parts> parts);
std::unique_ptr<LineReader> makeConsoleReader(std::shared_ptr<Parts> parts);
std::unique_ptr<LineReader> makeOptimizationLogReader(std::shared_ptr<Parts> parts);

} // namespace jitlens::graal
