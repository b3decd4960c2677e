#pragma once

#include <jitlens/model/run.h>

namespace jitlens {

/// What the search box, the tier list and a dragged time range, or their command-line options, keep.
struct Filter {
    std::string methodText; ///< part of a method's name, in any case; "Class::name" works too
    std::optional<Tier> tier;
    bool hideJdk = false;
    std::optional<TimeRange> time;

    bool operator==(const Filter&) const = default;
};

/// A filter applied to one run, with each method's name matched once.
class FilterMatcher {
public:
    FilterMatcher(const Run& run, const Filter& filter);

    /// By name and "hide JDK classes".
    bool matches(MethodId method) const;
    /// By its method, its tier and any overlap with the time range.
    bool matches(const Compilation& compilation) const;
    /// By the code that trapped or the innermost frame, and by the moment that it fired.
    bool matches(const Trap& trap) const;
    /// A moment that was not recorded passes only where there is no time range.
    bool matches(MaybeMillis moment) const { return !m_filter.time || m_filter.time->contains(moment); }

private:
    const Run& m_run;
    Filter m_filter;
    std::vector<bool> m_methods; ///< empty if all pass
};

/// Where the code of a program is found.
struct CodePaths {
    std::vector<std::filesystem::path> classpath;
    std::vector<std::filesystem::path> sources;

    bool operator==(const CodePaths&) const = default;
};

enum class AssemblySyntax : std::uint8_t { Intel, Att };

/// All that a table or chart can be asked for. Each takes what applies to it.
struct Query {
    Filter filter;
    MethodId method;           ///< in the window: exactly this method of the run
    CompilationId compilation; ///< in the window: exactly this compilation of the run
    MaybeInt compileId;        ///< on the command line: the JVM's number, looked up in each run
    std::string metric;        ///< a metric, a total or a per-method figure, by name
    CodePaths codePaths;
    AssemblySyntax syntax = AssemblySyntax::Intel;
};

/// The compilations that a query names or lets pass, whatever their outcome, by compile id.
std::vector<CompilationId> selectCompilations(const Run& run, const Query& query);

/// The kind of question that a place answers, and so the page that shows it.
enum class Topic : std::uint8_t { Method, Code, Inlining, Deoptimisations, Timeline, Metrics, Gc, Overview };

/// Where a click on a row or a mark leads. With no run it leads nowhere.
struct Place {
    const Run* run = nullptr;
    MethodId method;
    CompilationId compilation;
    CallSiteId frame; ///< with `bci`: the inlined body that holds it; none for the compiled method
    MaybeInt bci;
    Topic topic = Topic::Method;

    static Place of(const Run& run, MethodId method) { return {.run = &run, .method = method}; }
    static Place of(const Run& run, CompilationId compilation);
    /// The call's bytecode in its caller.
    static Place of(const Run& run, CallSiteId site);
    /// The bytecode that trapped, in the compilation that it trapped in.
    static Place of(const Run& run, TrapId trap);

    explicit operator bool() const { return run != nullptr; }
    bool operator==(const Place&) const = default;
};

/// Stands in place of a table or chart whose data the logs lack.
struct NotRecorded {
    std::string sentence;
    std::string flags; ///< the JVM flags that would record it, ready to copy; may be empty
};

/// The flags that record a HotSpot compilation log.
inline constexpr std::string_view logCompilationFlags =
    "-XX:+UnlockDiagnosticVMOptions -XX:+LogCompilation -XX:LogFile=hotspot.log";

} // namespace jitlens
