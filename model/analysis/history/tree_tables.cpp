#include "analysis/common/not_recorded.h"
#include "analysis/history/history_tables.h"

#include <jitlens/model/method_names.h>

#include <algorithm>

namespace jitlens {
namespace {

template <class Row>
std::vector<Id<Row>> rowsOfCompilations(const Run& run, std::span<const CompilationId> compilations,
                                        IdRange<Row> Compilation::*range) {
    std::vector<Id<Row>> rows;
    for (const CompilationId id : compilations) {
        std::ranges::copy(run.compilations[id].*range, std::back_inserter(rows));
    }
    return rows;
}

/// In the window, the tree of one compilation leads with the column that it is indented by.
void leadWith(Table& table, std::string_view key) {
    const auto column = std::ranges::find(table.columns, key, &Column::key);
    std::rotate(table.columns.begin(), column, column + 1);
}

ColumnStyle unlessOneCompilation(const Query& query) {
    return query.compilation ? ColumnStyle::Hidden : ColumnStyle::Plain;
}

bool allByGraal(const Run& run, std::span<const CompilationId> compilations) {
    return !compilations.empty() && std::ranges::all_of(compilations, [&run](CompilationId id) {
        return run.compilations[id].compiler == Compiler::Graal;
    });
}

} // namespace

Table phasesTable(const Run& run, const Query& query) {
    const std::vector<CompilationId> compilations = selectCompilations(run, query);
    const auto read = [&run](auto field) {
        return [&run, field](PhaseId id) { return std::invoke(field, run.phases[id]); };
    };
    Table table =
        TableBuilder<PhaseId>("Phases", rowsOfCompilations(run, compilations, &Compilation::phases))
            .column("compile_id", "Id",
                    read([&run](const Phase& phase) { return run.compilations[phase.compilation].compileId; }),
                    Unit::None, unlessOneCompilation(query))
            .column("depth", "Depth", read(&Phase::depth), Unit::None, ColumnStyle::Hidden)
            .column("phase", "Phase", read([&run](const Phase& phase) { return run.strings[phase.name]; }))
            .column("start_nodes", "Nodes before", read(&Phase::startNodes), Unit::Nodes)
            .help("Node ids handed out, dead nodes included")
            .column("end_nodes", "Nodes after", read(&Phase::endNodes), Unit::Nodes)
            .column("start_live", "Live before", read(&Phase::startLive), Unit::Nodes)
            .help("Nodes still in use")
            .column("end_live", "Live after", read(&Phase::endLive), Unit::Nodes)
            .column("ms", "Time", read(&Phase::duration), Unit::Milliseconds, ColumnStyle::Cost)
            .column("nodes_added", "Nodes added",
                    read([](const Phase& phase) { return phase.endNodes - phase.startNodes; }), Unit::Nodes)
            .column("live_added", "Live added",
                    read([](const Phase& phase) { return phase.endLive - phase.startLive; }), Unit::Nodes)
            .depth(read(&Phase::depth))
            .place(read([&run](const Phase& phase) { return Place::of(run, phase.compilation); }))
            .build();
    if (table.rowCount == 0 && (!compilations.empty() || run.phases.empty())) {
        table.notRecorded = howToGetNodeCounts(run);
        table.notRecorded->sentence.insert(0, "No phases were recorded. ");
    }
    if (std::ranges::any_of(compilations, [&run](CompilationId id) {
            return run.compilations[id].phaseSource == PhaseSource::Checkpoints;
        })) {
        table.note = "Node counts are from fixed checkpoints, not from each phase.";
    }
    return table;
}

Table inliningTable(const Run& run, const Query& query) {
    const std::vector<CompilationId> compilations = selectCompilations(run, query);
    const auto& names = run.index<MethodNames>();
    const auto read = [&run](auto field) {
        return [&run, field](CallSiteId id) { return std::invoke(field, run.callSites[id]); };
    };
    const auto name = [&](MethodId CallSite::*field) {
        return read([&names, field](const CallSite& site) { return names.full(site.*field); });
    };
    const auto profile = [&](auto field) {
        return read([&run, field](const CallSite& site) {
            return site.profile ? Cell(std::invoke(field, run.profiles[site.profile])) : Cell();
        });
    };
    const auto receiver = [&](StringId ReceiverProfile::*field) {
        return profile([&run, field](const ReceiverProfile& each) { return run.strings[each.*field]; });
    };
    constexpr auto hidden = ColumnStyle::Hidden;
    Table table =
        TableBuilder<CallSiteId>("Inlining", rowsOfCompilations(run, compilations, &Compilation::callSites))
            .column("compile_id", "Id",
                    read([&run](const CallSite& site) { return run.compilations[site.compilation].compileId; }),
                    Unit::None, unlessOneCompilation(query))
            .column("depth", "Depth", read(&CallSite::depth), Unit::None, hidden)
            .column("caller", "Caller", name(&CallSite::caller), Unit::None, hidden)
            .column("bci", "bci", read(&CallSite::bci))
            .help("Bytecode index of the call in its caller; none if the log does not place it")
            .column("callee", "Callee", name(&CallSite::callee), Unit::None, ColumnStyle::Method)
            .column("verdict", "Verdict", read([](const CallSite& site) { return nameOf(site.verdict); }), Unit::None,
                    ColumnStyle::Verdict)
            .help("Intrinsic: replaced by the JVM's own code. Virtual: dispatched at run time. Postponed: accepted, "
                  "but never parsed")
            .column("reason", "Reason", read([&run](const CallSite& site) { return run.strings[site.reason]; }))
            .column("callee_bytes", "Size", read(&CallSite::calleeBytes), Unit::Bytes)
            .help("The callee's bytecode")
            .column("count", "Calls", read(&CallSite::count), Unit::Count)
            .help("The profile's count at compile time, not the run's")
            .column("nodes_added", "Nodes added", read(&CallSite::nodesAdded), Unit::Nodes)
            .help("By the callee and all that it inlined. The log counts only at the end of a body, so this includes "
                  "what the caller made just before the call")
            .column("receiver", "Receiver", receiver(&ReceiverProfile::first))
            .help("The most frequent class at this call")
            .column("receiver_count", "Its calls", profile(&ReceiverProfile::firstCount), Unit::Count)
            .column("receiver2", "Second receiver", receiver(&ReceiverProfile::second))
            .column("receiver2_count", "Its calls", profile(&ReceiverProfile::secondCount), Unit::Count)
            .column("late", "Late", read(&CallSite::late), Unit::None, hidden)
            .column("owner_guessed", "Owner guessed",
                    read([&run](const CallSite& site) { return run.compilations[site.compilation].treeOwnerGuessed; }),
                    Unit::None, hidden)
            .depth(read([](const CallSite& site) { return site.depth - 1; }))
            .place(read([&run](const CallSite& site) { return Place::of(run, site.callee); }))
            .build();
    if (table.rowCount == 0 && allByGraal(run, compilations)) {
        table.notRecorded = howToGetGraalInlining(run);
    } else if (!run.records(Recorded::Inlining)) {
        table.notRecorded = logsLack("inlining");
    }
    if (std::ranges::any_of(compilations, [&run](CompilationId id) { return run.compilations[id].treeOwnerGuessed; })) {
        table.note = "The log does not say which compilation a tree belongs to, so its owner is a guess.";
    }
    if (query.compilation) {
        leadWith(table, "callee");
    }
    return table;
}

} // namespace jitlens
