#pragma once

#include <jitlens/model/run.h>

#include <absl/container/flat_hash_map.h>

namespace jitlens {

/// A file that a reader is given, as a run will remember it.
struct SourceInfo {
    std::string name;
    SourceLocation location;
};

/// What a diagnostic says. Plain text converts to one that marks no gap.
struct Remark {
    template <std::convertible_to<std::string_view> Text>
    constexpr Remark(const Text& text, Gap gap = Gap::None) : text(text), gap(gap) {}

    std::string_view text;
    Gap gap;
};

constexpr Remark lostPart(std::string_view text) {
    return {text, Gap::LostPart};
}

/// Abseil's own hash: for a std::string_view it would fall back on the slower std::hash.
struct TextHash {
    std::size_t operator()(std::string_view text) const {
        return absl::HashOf(absl::string_view(text.data(), text.size()));
    }
};

/// A run being filled. Readers add rows to `run()` directly, and come here for what must exist only once.
class RunBuilder {
public:
    RunBuilder() = default;
    /// Goes on from a run that another builder made.
    explicit RunBuilder(Run run);

    Run& run() { return m_run; }
    const Run& run() const { return m_run; }
    Run take() { return std::move(m_run); }

    /// Empty text gives the id of no string. Bytes that are not UTF-8 are replaced.
    StringId string(std::string_view text);
    /// The method with this holder, name, descriptor and parameters. A size is kept once it is known.
    MethodId method(const Method& method);
    /// By a class name with dots or slashes, and a JVM descriptor, which may be empty.
    MethodId method(std::string_view holder, std::string_view name, std::string_view descriptor);
    /// The compilation with this compile id, added if it is new. Check `run().compilations.size()` to tell which.
    CompilationId compilation(std::int32_t compileId);
    /// None if there is no such compilation yet.
    CompilationId findCompilation(std::int32_t compileId) const;
    ScopeId scope(ScopeId parent, std::string_view name);
    MetricId metric(std::string_view name, Unit unit);
    /// A file is one source however often it is named.
    SourceId source(const SourceInfo& info, std::string_view format);

    /// Counts one more of this message for the source, keeping the first line. So that they group, messages hold no
    /// figures of one occurrence; so that they can be shared, no text of the program and no folder.
    void diagnose(SourceId source, Remark remark, MaybeLong line = {}, std::string_view flags = {},
                  std::int64_t count = 1);
    void setRecorded(std::initializer_list<Recorded> kinds);
    /// Keeps the tuning flags of a JVM's command line.
    void setJvmArguments(std::string_view arguments);

private:
    using MethodKey = std::tuple<StringId, StringId, StringId, StringId>;
    static constexpr std::uint32_t idsPerPage = 32;

    CompilationId& entryOf(std::int32_t compileId);

    Run m_run;
    absl::flat_hash_map<std::string_view, StringId, TextHash> m_strings;
    absl::flat_hash_map<MethodKey, MethodId> m_methods;
    /// In pages of neighbouring compile ids: a log names them almost in order, so the page is in the cache.
    absl::flat_hash_map<std::uint32_t, std::array<CompilationId, idsPerPage>> m_compilations;
    absl::flat_hash_map<std::pair<ScopeId, StringId>, ScopeId> m_scopes;
    absl::flat_hash_map<std::pair<StringId, Unit>, MetricId> m_metrics;
    absl::flat_hash_map<std::pair<std::string, std::string>, SourceId> m_sources;
    absl::flat_hash_map<std::pair<SourceId, StringId>, Id<Diagnostic>> m_diagnostics;
};

/// A class name with dots between its packages. The slash before a hidden class's address stays.
std::string dottedClassName(std::string_view name);

/// Puts the rows in the order that `Run` promises and fills in what is derived from them. Readers may add rows in any
/// order, as long as the phases and the call sites of each compilation keep theirs.
void finishRun(Run& run);

} // namespace jitlens
