#pragma once

#include <jitlens/model/run.h>

#include <tuple>

// The stored fields of every row, listed once for joining, reordering, comparing and saving runs. What `finishRun`
// derives is left out. Snapshots find fields by these names, so a name never changes its meaning.
namespace jitlens::schema {

template <class... Members>
struct Field {
    std::string_view name;
    std::tuple<Members...> path;

    template <class Row>
    constexpr auto& of(Row& row) const {
        return std::apply(
            [&row](auto... members) -> auto& { return (row.*....*members); }, path);
    }
};

template <class... Members>
constexpr Field<Members...> field(std::string_view name, Members... members) {
    return {name, {members...}};
}

template <class Row>
inline constexpr auto fields = nullptr;

// clang-format off
template <> inline constexpr auto fields<Vm> = std::tuple{
    field("name", &Vm::name), field("version", &Vm::version), field("main_class", &Vm::mainClass),
    field("architecture", &Vm::architecture), field("process_id", &Vm::processId),
    field("start_unix_ms", &Vm::startUnixMs), field("uptime", &Vm::uptime), field("recorded", &Vm::recorded)};
template <> inline constexpr auto fields<VmFlag> = std::tuple{field("text", &VmFlag::text)};
template <> inline constexpr auto fields<Source> = std::tuple{
    field("name", &Source::name), field("format", &Source::format)};
template <> inline constexpr auto fields<Diagnostic> = std::tuple{
    field("source", &Diagnostic::source), field("message", &Diagnostic::message), field("flags", &Diagnostic::flags),
    field("first_line", &Diagnostic::firstLine), field("count", &Diagnostic::count),
    field("gap", &Diagnostic::gap)};
template <> inline constexpr auto fields<Method> = std::tuple{
    field("holder", &Method::holder), field("name", &Method::name), field("descriptor", &Method::descriptor),
    field("parameters", &Method::parameters), field("bytecode_bytes", &Method::bytecodeBytes),
    field("samples", &Method::samples)};
template <> inline constexpr auto fields<Compilation> = std::tuple{
    field("compile_id", &Compilation::compileId), field("method", &Compilation::method),
    field("compiler", &Compilation::compiler), field("tier", &Compilation::tier),
    field("outcome", &Compilation::outcome), field("phase_source", &Compilation::phaseSource),
    field("osr", &Compilation::osr), field("blocking", &Compilation::blocking),
    field("tree_owner_guessed", &Compilation::treeOwnerGuessed), field("osr_bci", &Compilation::osrBci),
    field("thread", &Compilation::thread), field("comment", &Compilation::comment),
    field("failure", &Compilation::failure), field("queued", &Compilation::queued),
    field("start", &Compilation::start), field("duration", &Compilation::duration),
    field("installed", &Compilation::installed), field("retries", &Compilation::retries),
    field("invocations", &Compilation::invocations), field("backedges", &Compilation::backedges),
    field("code_bytes", &Compilation::codeBytes), field("blob_bytes", &Compilation::blobBytes),
    field("inlined_bytes", &Compilation::inlinedBytes), field("address", &Compilation::address),
    field("memory_bytes", &Compilation::memoryBytes),
    field("log_source", &Compilation::log, &SourceSpan::source),
    field("log_length", &Compilation::log, &SourceSpan::length),
    field("log_offset", &Compilation::log, &SourceSpan::offset),
    field("assembly_source", &Compilation::assembly, &SourceSpan::source),
    field("assembly_length", &Compilation::assembly, &SourceSpan::length),
    field("assembly_offset", &Compilation::assembly, &SourceSpan::offset)};
template <> inline constexpr auto fields<Phase> = std::tuple{
    field("compilation", &Phase::compilation), field("name", &Phase::name), field("start", &Phase::start),
    field("duration", &Phase::duration), field("start_nodes", &Phase::startNodes),
    field("end_nodes", &Phase::endNodes), field("start_live", &Phase::startLive), field("end_live", &Phase::endLive),
    field("depth", &Phase::depth)};
template <> inline constexpr auto fields<CallSite> = std::tuple{
    field("compilation", &CallSite::compilation), field("parent", &CallSite::parent),
    field("caller", &CallSite::caller), field("callee", &CallSite::callee), field("declared", &CallSite::declared),
    field("reason", &CallSite::reason), field("bci", &CallSite::bci), field("count", &CallSite::count),
    field("callee_bytes", &CallSite::calleeBytes), field("nodes_added", &CallSite::nodesAdded),
    field("profile", &CallSite::profile), field("depth", &CallSite::depth), field("verdict", &CallSite::verdict),
    field("late", &CallSite::late)};
template <> inline constexpr auto fields<ReceiverProfile> = std::tuple{
    field("count", &ReceiverProfile::count), field("first", &ReceiverProfile::first),
    field("first_count", &ReceiverProfile::firstCount), field("second", &ReceiverProfile::second),
    field("second_count", &ReceiverProfile::secondCount)};
template <> inline constexpr auto fields<Annotation> = std::tuple{
    field("compilation", &Annotation::compilation), field("frame", &Annotation::frame),
    field("method", &Annotation::method), field("bci", &Annotation::bci), field("text", &Annotation::text),
    field("detail", &Annotation::detail), field("taken", &Annotation::taken),
    field("not_taken", &Annotation::notTaken), field("kind", &Annotation::kind)};
template <> inline constexpr auto fields<Trap> = std::tuple{
    field("compile_id", &Trap::compileId), field("compilation", &Trap::compilation), field("at", &Trap::at),
    field("reason", &Trap::reason), field("action", &Trap::action), field("method", &Trap::method),
    field("bci", &Trap::bci)};
template <> inline constexpr auto fields<TrapFrame> = std::tuple{
    field("trap", &TrapFrame::trap), field("method", &TrapFrame::method), field("bci", &TrapFrame::bci)};
template <> inline constexpr auto fields<Invalidation> = std::tuple{
    field("compile_id", &Invalidation::compileId), field("compilation", &Invalidation::compilation),
    field("at", &Invalidation::at), field("trap", &Invalidation::trap), field("detail", &Invalidation::detail),
    field("cause", &Invalidation::cause), field("inferred", &Invalidation::inferred)};
template <> inline constexpr auto fields<BarredMethod> = std::tuple{
    field("method", &BarredMethod::method), field("reason", &BarredMethod::reason), field("at", &BarredMethod::at),
    field("tier", &BarredMethod::tier), field("osr", &BarredMethod::osr)};
template <> inline constexpr auto fields<CodeCacheReading> = std::tuple{
    field("at", &CodeCacheReading::at), field("free_bytes", &CodeCacheReading::freeBytes),
    field("nmethods", &CodeCacheReading::nmethods), field("full", &CodeCacheReading::full)};
template <> inline constexpr auto fields<Scope> = std::tuple{
    field("parent", &Scope::parent), field("name", &Scope::name)};
template <> inline constexpr auto fields<Metric> = std::tuple{
    field("name", &Metric::name), field("unit", &Metric::unit)};
template <> inline constexpr auto fields<MetricValue> = std::tuple{
    field("compilation", &MetricValue::compilation), field("scope", &MetricValue::scope),
    field("metric", &MetricValue::metric), field("text", &MetricValue::text), field("value", &MetricValue::value)};
template <> inline constexpr auto fields<ScopeMessage> = std::tuple{
    field("scope", &ScopeMessage::scope), field("compilation", &ScopeMessage::compilation),
    field("text", &ScopeMessage::text)};
template <> inline constexpr auto fields<Refinement> = std::tuple{
    field("gc_id", &Refinement::gcId), field("threads", &Refinement::threads), field("at", &Refinement::at),
    field("time", &Refinement::stats, &RefinementStats::time),
    field("refined", &Refinement::stats, &RefinementStats::refined),
    field("precleaned", &Refinement::stats, &RefinementStats::precleaned),
    field("dirtied", &Refinement::stats, &RefinementStats::dirtied),
    field("rounding", &Refinement::rounding)};
template <> inline constexpr auto fields<Pause> = std::tuple{
    field("gc_id", &Pause::gcId), field("kind", &Pause::kind), field("cause", &Pause::cause),
    field("start", &Pause::start), field("duration", &Pause::duration),
    field("heap_before_bytes", &Pause::heapBeforeBytes), field("heap_after_bytes", &Pause::heapAfterBytes)};

/// Every table of a run; `Run::strings` and `Run::vm` are the rest of it.
inline constexpr auto tables = std::tuple{
    field("flags", &Run::flags), field("sources", &Run::sources), field("diagnostics", &Run::diagnostics),
    field("methods", &Run::methods), field("compilations", &Run::compilations), field("phases", &Run::phases),
    field("call_sites", &Run::callSites), field("profiles", &Run::profiles), field("annotations", &Run::annotations),
    field("traps", &Run::traps), field("trap_frames", &Run::trapFrames), field("invalidations", &Run::invalidations),
    field("barred_methods", &Run::barredMethods), field("code_cache", &Run::codeCache),
    field("scopes", &Run::scopes), field("metrics", &Run::metrics), field("metric_values", &Run::metricValues),
    field("scope_messages", &Run::scopeMessages), field("refinements", &Run::refinements),
    field("pauses", &Run::pauses)};
// clang-format on

/// Calls `visit(field)` for each entry of `fields<Row>` or `tables`.
template <class Fields, class Visit>
constexpr void forEach(const Fields& list, Visit&& visit) {
    std::apply([&visit](const auto&... each) { (visit(each), ...); }, list);
}

/// Calls `visit(value)` for each field of a row that has the type `Value`.
template <class Value, class Row, class Visit>
constexpr void forEachOfType(Row& row, Visit&& visit) {
    forEach(fields<std::remove_const_t<Row>>, [&](const auto& each) {
        if constexpr (std::is_same_v<std::remove_cvref_t<decltype(each.of(row))>, Value>) {
            visit(each.of(row));
        }
    });
}

} // namespace jitlens::schema
