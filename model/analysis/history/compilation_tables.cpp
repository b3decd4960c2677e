#include "analysis/common/not_recorded.h"
#include "analysis/common/selection.h"
#include "analysis/history/history_tables.h"

#include <jitlens/model/method_index.h>
#include <jitlens/model/method_names.h>

namespace jitlens {
namespace {

constexpr std::string_view tierHelp = "1: C1. 2: C1 with counters. 3: C1 with a full profile. 4: C2 or Graal";
constexpr std::string_view recompileHelp = "Compiled although it already had code of the same or a higher rank";

Maybe<double> sampleShare(const Run& run, MethodId method, double allSamples) {
    const bool sampled = run.records(Recorded::Samples) && allSamples > 0;
    return sampled ? Maybe<double>(100.0 * run.methods[method].samples.valueOr(0) / allSamples) : std::nullopt;
}

/// A method can be hot without a compilation in the logs: it was interpreted, or compiled before they began.
void addSampledMethods(std::vector<MethodCost>& costs, const Run& run, const Filter& filter) {
    if (!run.records(Recorded::Samples) || filter.tier || filter.time) {
        return;
    }
    const FilterMatcher matcher(run, filter);
    std::vector<bool> listed(run.methods.size());
    for (const MethodCost& cost : costs) {
        listed[cost.method.index()] = true;
    }
    const auto compiled = static_cast<std::ptrdiff_t>(costs.size());
    for (const MethodId method : run.methods.ids()) {
        if (run.methods[method].samples > 0 && !listed[method.index()] && matcher.matches(method)) {
            costs.push_back({.method = method});
        }
    }
    std::ranges::stable_sort(costs.begin() + compiled, costs.end(), std::greater(),
                             [&run](const MethodCost& cost) { return *run.methods[cost.method].samples; });
}

} // namespace

Table methodsTable(const Run& run, const Query& query) {
    std::vector<MethodCost> costs = methodCosts(run, query.filter);
    addSampledMethods(costs, run, query.filter);
    if (query.method || query.compilation || query.compileId) {
        const std::vector<CompilationId> chosen = selectCompilations(run, query);
        std::erase_if(costs, [&](const MethodCost& cost) {
            return std::ranges::none_of(chosen,
                                        [&](CompilationId id) { return run.compilations[id].method == cost.method; });
        });
    }
    double allSamples = 0;
    for (const Method& method : run.methods) {
        allSamples += method.samples.valueOr(0);
    }
    const auto& names = run.index<MethodNames>();
    const auto ifRecorded = [](bool recorded, std::int32_t MethodCost::*count) {
        return [recorded, count](const MethodCost& cost) { return recorded ? Cell(cost.*count) : Cell(); };
    };
    return TableBuilder<MethodCost>("Methods", std::move(costs))
        .column(
            "method", "Method", [&names](const MethodCost& cost) { return names.full(cost.method); }, Unit::None,
            ColumnStyle::Method)
        .column("compilations", "Compilations",
                ifRecorded(run.records(Recorded::Compilations), &MethodCost::compilations), Unit::Count)
        .column("recompiles", "Recompiles",
                ifRecorded(run.records(Recorded::Compilations) && recordsRecompiles(run), &MethodCost::recompiles),
                Unit::Count)
        .help(std::string(recompileHelp))
        .column("compile_ms", "Compile time", &MethodCost::compileTime, Unit::Milliseconds, ColumnStyle::Cost)
        .column("traps", "Traps", ifRecorded(run.records(Recorded::Traps), &MethodCost::traps), Unit::Count)
        .help("Uncommon traps that fired in its code, inlined callees included")
        .column("recompile_ms", "Recompile time", &MethodCost::recompileTime, Unit::Milliseconds)
        .column("invalidations", "Invalidations",
                ifRecorded(run.records(Recorded::Invalidations), &MethodCost::invalidations), Unit::Count)
        .help("Times that its code was made not entrant, promotion to a higher tier included")
        .column("failed", "Failed", ifRecorded(run.records(Recorded::Failures), &MethodCost::failures), Unit::Count)
        .column("top_tier", "Top tier", &MethodCost::topTier, Unit::None, ColumnStyle::Tier)
        .help(std::string(tierHelp))
        .column(
            "bytecode_bytes", "Bytecode",
            [&run](const MethodCost& cost) { return run.methods[cost.method].bytecodeBytes; }, Unit::Bytes)
        .column("code_bytes", "Code", &MethodCost::codeBytes, Unit::Bytes)
        .help("Its newest machine code at its top tier")
        .column("peak_nodes", "Peak nodes", &MethodCost::peakNodes, Unit::Nodes)
        .help("Most live nodes in any of its graphs")
        .column(
            "sample_percent", "Samples",
            [&run, allSamples](const MethodCost& cost) { return sampleShare(run, cost.method, allSamples); },
            Unit::Percent, run.records(Recorded::Samples) ? ColumnStyle::Plain : ColumnStyle::Hidden)
        .help("Its share of the execution samples")
        .place([&run](const MethodCost& cost) { return Place::of(run, cost.method); })
        .notRecordedUnless(run.records(Recorded::Compilations) || run.records(Recorded::Samples),
                           logsLack("compilations"))
        .build();
}

Table compilationsTable(const Run& run, const Query& query) {
    const auto& names = run.index<MethodNames>();
    const auto read = [&run](auto field) {
        return [&run, field](CompilationId id) { return std::invoke(field, run.compilations[id]); };
    };
    const auto text = [&](StringId Compilation::*field) {
        return read([&run, field](const Compilation& each) { return run.strings[each.*field]; });
    };
    const auto retired = [&](auto field) {
        return read([&run, field](const Compilation& each) {
            return each.invalidation ? Cell(std::invoke(field, run.invalidations[each.invalidation])) : Cell();
        });
    };
    const auto name = [&run, &names](const Compilation& each) {
        return each.outcome == Outcome::Stub ? run.strings[each.comment] : names.full(each.method);
    };
    constexpr auto hidden = ColumnStyle::Hidden;
    return TableBuilder<CompilationId>("Compilations", selectCompilations(run, query))
        .column("compile_id", "Id", read(&Compilation::compileId))
        .column("method", "Method", read(name), Unit::None, ColumnStyle::Method)
        .column("compiler", "Compiler", read([](const Compilation& each) { return nameOf(each.compiler); }))
        .column("tier", "Tier", read(&Compilation::tier), Unit::None, ColumnStyle::Tier)
        .help(std::string(tierHelp))
        .column("osr_bci", "OSR at", read(&Compilation::osrBci))
        .help("On-stack replacement: the loop's bytecode index where this code is entered")
        .column("outcome", "Outcome", read([](const Compilation& each) { return nameOf(each.outcome); }))
        .help("Stale: dropped from the queue. Wrapper: code around a native method")
        .column("start_ms", "Start", read(&Compilation::start), Unit::Milliseconds)
        .column("queue_ms", "Queue wait", read(&Compilation::queueWait), Unit::Milliseconds)
        .column("compile_ms", "Compile time", read([](const Compilation& each) {
                    return each.outcome == Outcome::Stale ? std::nullopt : each.duration;
                }),
                Unit::Milliseconds, ColumnStyle::Cost)
        .column("code_bytes", "Code", read(&Compilation::codeBytes), Unit::Bytes)
        .column("recompile", "Recompile", read([known = recordsRecompiles(run)](const Compilation& each) {
                    return known ? Cell(each.recompile) : Cell();
                }))
        .help(std::string(recompileHelp))
        .column("osr", "OSR", read(&Compilation::osr), Unit::None, hidden)
        .column("bytecode_bytes", "Bytecode", read([&run](const Compilation& each) {
                    return each.method ? run.methods[each.method].bytecodeBytes : std::nullopt;
                }),
                Unit::Bytes)
        .column("inlined_bytes", "Inlined", read(&Compilation::inlinedBytes), Unit::Bytes)
        .help("Bytecode inlined into it, as the JVM counts it")
        .column("peak_nodes", "Peak nodes", read(&Compilation::peakNodes), Unit::Nodes)
        .column("memory_bytes", "Compiler memory", read(&Compilation::memoryBytes), Unit::Bytes, hidden)
        .column("thread", "Thread", text(&Compilation::thread), Unit::None, hidden)
        .column("failure", "Failure", text(&Compilation::failure))
        .help("Why it failed, or had to start again")
        .column("retired_ms", "Retired", retired(&Invalidation::at), Unit::Milliseconds)
        .column("retired_by", "Retired by", retired([](const Invalidation& each) {
                    return std::string(nameOf(each.cause)) + (each.inferred ? " (inferred)" : "");
                }))
        .column("retired_detail", "Because of", retired([&run](const Invalidation& each) {
                    return run.strings[each.trap ? run.traps[each.trap].reason : each.detail];
                }))
        .place([&run](CompilationId id) { return Place::of(run, id); })
        .notRecordedUnless(run.records(Recorded::Compilations), logsLack("compilations"))
        .build();
}

Table deoptsTable(const Run& run, const Query& query) {
    const auto& names = run.index<MethodNames>();
    const auto read = [&run](auto field) {
        return [&run, field](TrapId id) { return std::invoke(field, run.traps[id]); };
    };
    return TableBuilder<TrapId>("Traps that fired", selectTraps(run, query))
        .column("compile_id", "Id", read(&Trap::compileId))
        .column("at_ms", "At", read(&Trap::at), Unit::Milliseconds)
        .column("reason", "Reason", read([&run](const Trap& trap) { return run.strings[trap.reason]; }))
        .column("action", "Action", read([&run](const Trap& trap) { return run.strings[trap.action]; }))
        .column("method", "Method", read([&names](const Trap& trap) { return names.full(trap.method); }), Unit::None,
                ColumnStyle::Method)
        .help("The innermost frame, which may have been inlined")
        .column("bci", "bci", read(&Trap::bci))
        .help("Bytecode index")
        .column("compiled_method", "In the code of", read([&run, &names](const Trap& trap) {
                    return names.full(trap.compilation ? run.compilations[trap.compilation].method : MethodId());
                }),
                Unit::None, ColumnStyle::Method)
        .column("invalidated", "Invalidated", read([&run](const Trap& trap) {
                    return run.records(Recorded::Invalidations) ? Cell(bool(trap.invalidation)) : Cell();
                }))
        .help("Whether the code was made not entrant right after it")
        .place([&run](TrapId id) { return Place::of(run, id); })
        .notRecordedUnless(run.records(Recorded::Traps), logsLack("traps"))
        .build();
}

} // namespace jitlens
