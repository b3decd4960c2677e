#include "analysis/common/not_recorded.h"
#include "analysis/common/places.h"
#include "analysis/methods/methods.h"

#include <jitlens/model/method_history.h>
#include <jitlens/model/method_index.h>
#include <jitlens/model/method_names.h>

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

/// Joins the parts that are not empty.
std::string joinedParts(std::initializer_list<std::string> parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) {
        text += text.empty() || part.empty() ? "" : separator;
        text += part;
    }
    return text;
}

std::string timePart(std::string_view before, MaybeMillis time) {
    return time ? std::string(before) + formatQuantity((*time).count(), Unit::Milliseconds) : "";
}

std::string amountPart(MaybeInt amount, Unit unit, std::string_view after) {
    return amount ? formatQuantity(*amount, unit) + std::string(after) : "";
}

std::string textPart(std::string_view before, std::string_view text) {
    return text.empty() ? "" : absl::StrFormat("%s%s", before, text);
}

std::string numberPart(std::string_view before, MaybeInt number) {
    return number ? absl::StrFormat("%s%d", before, *number) : "";
}

/// The traps of each compilation, those with the same reason at the same bytecode together.
class TrapGroups {
public:
    struct Group {
        TrapId first;
        std::int64_t count = 0;
    };

    explicit TrapGroups(const Run& run) {
        absl::flat_hash_map<std::tuple<CompilationId, StringId, MethodId, std::int32_t>, std::size_t> positions;
        for (const TrapId id : run.traps.ids()) {
            const Trap& trap = run.traps[id];
            std::vector<Group>& groups = m_groups[trap.compilation];
            const auto [position, isNew] = positions.try_emplace(
                {trap.compilation, trap.reason, trap.method, trap.bci.valueOr(-1)}, groups.size());
            if (isNew) {
                groups.push_back({id});
            }
            ++groups[position->second].count;
        }
    }

    std::span<const Group> of(CompilationId compilation) const {
        const auto found = m_groups.find(compilation);
        return found == m_groups.end() ? std::span<const Group>() : found->second;
    }

private:
    absl::flat_hash_map<CompilationId, std::vector<Group>> m_groups;
};

HistoryEvent trapsEvent(const Run& run, const TrapGroups::Group& group) {
    const Trap& trap = run.traps[group.first];
    const std::string reason(run.strings[trap.reason]);
    const std::string where = joinedParts(
        {textPart("in ", run.index<MethodNames>().brief(trap.method)), numberPart("at bci ", trap.bci)}, " ");
    return {.kind = HistoryEvent::Kind::Traps,
            .at = trap.at,
            .title = formatCount(group.count, "trap"),
            .summary = joinedParts({reason, numberPart("@", trap.bci)}, " "),
            .detail =
                joinedParts({joinedParts({reason, where}, " "), textPart("action: ", run.strings[trap.action])}, " · "),
            .colour = {Colour::Role::Bad},
            .place = Place::of(run, group.first)};
}

HistoryEvent retirementEvent(const Run& run, CompilationId id) {
    const Invalidation& invalidation = run.invalidations[run.compilations[id].invalidation];
    const std::string words(run.strings[invalidation.detail]);
    std::string summary = "cause not logged";
    std::string detail = "the log gives no cause";
    switch (invalidation.cause) {
    case RetireCause::Replaced:
        summary = "replaced";
        detail = "replaced by newer code of the same method";
        break;
    case RetireCause::Trap:
        summary = "by a trap";
        detail = "thrown away after a trap" +
                 (invalidation.trap ? textPart(": ", run.strings[run.traps[invalidation.trap].reason]) : "");
        break;
    case RetireCause::ClassLoading:
        summary = "class loading";
        detail = "a class that was loaded later broke an assumption" + textPart(": ", words);
        break;
    case RetireCause::Other: summary = detail = words; break;
    case RetireCause::Unknown: break;
    }
    const bool inferred = invalidation.inferred && invalidation.cause != RetireCause::Unknown;
    return {.kind = HistoryEvent::Kind::Retirement,
            .at = invalidation.at,
            .title = "Retired",
            .summary = summary + (inferred ? " (inferred)" : ""),
            .detail = detail + (inferred ? " (inferred: the log does not state the cause)" : ""),
            .colour = {invalidation.cause == RetireCause::Replaced ? Colour::Role::Muted : Colour::Role::Warning},
            .place = Place::of(run, id)};
}

HistoryEvent barredEvent(const Run& run, const BarredMethod& barred) {
    const std::string tier =
        barred.tier == Tier::Unknown ? "any tier" : numberPart("tier ", static_cast<int>(barred.tier));
    return {.kind = HistoryEvent::Kind::Barred,
            .at = barred.at,
            .title = "Not compilable",
            .summary = (barred.osr ? "OSR at " : "at ") + tier,
            .detail = "the JVM will not try again at " + tier + textPart(": ", run.strings[barred.reason]),
            .colour = {Colour::Role::Bad},
            .place = Place::of(run, barred.method)};
}

std::string compilationTitle(const Compilation& compilation) {
    const std::string title =
        joinedParts({compilation.compiler == Compiler::Unknown ? "" : std::string(nameOf(compilation.compiler)),
                     compilation.tier == Tier::Unknown ? "" : numberPart("tier ", static_cast<int>(compilation.tier)),
                     compilation.osr ? "OSR" + numberPart(" @", compilation.osrBci) : ""},
                    " ");
    return !title.empty() ? title : compilation.outcome == Outcome::Wrapper ? "Native" : "Compilation";
}

} // namespace

HistoryEvent compilationEvent(const Run& run, CompilationId id) {
    const Compilation& compilation = run.compilations[id];
    const bool installed = compilation.outcome == Outcome::Installed;
    const std::string outcome = installed ? "" : std::string(nameOf(compilation.outcome));
    const std::string_view failure = run.strings[compilation.failure];
    HistoryEvent event{.at = compilation.start    ? compilation.start
                             : compilation.queued ? compilation.queued
                                                  : compilation.installed,
                       .title = compilationTitle(compilation),
                       .colour = compilation.began() ? Colour::of(compilation.tier) : Colour{Colour::Role::Muted},
                       .place = Place::of(run, id)};
    event.summary = joinedParts(
        {numberPart("#", compilation.compileId), installed ? timePart("", compilation.duration) : outcome}, " · ");
    event.detail =
        joinedParts({numberPart("compile id ", compilation.compileId),
                     installed ? textPart("restarted after: ", failure) : outcome + textPart(": ", failure),
                     compilation.recompile ? "a recompile" : "", timePart("started at ", compilation.start),
                     timePart("queued for ", compilation.queueWait()), timePart("took ", compilation.duration),
                     amountPart(compilation.codeBytes, Unit::Bytes, " of code"),
                     amountPart(compilation.peakNodes, Unit::Count, " nodes at most"),
                     compilation.invocations ? formatCount(*compilation.invocations, "call") + " before it" : ""},
                    " · ");
    if (compilation.outcome == Outcome::Failed) {
        event.colour = {Colour::Role::Bad};
    }
    return event;
}

std::vector<HistoryEvent> historyOf(const Run& run, MethodId method) {
    std::vector<HistoryEvent> events;
    for (const CompilationId id : run.index<MethodHistories>().of(method)) {
        events.push_back(compilationEvent(run, id));
        for (const TrapGroups::Group& group : run.index<TrapGroups>().of(id)) {
            events.push_back(trapsEvent(run, group));
        }
        if (run.compilations[id].invalidation) {
            events.push_back(retirementEvent(run, id));
        }
    }
    for (const BarredMethod& barred : run.barredMethods) {
        if (barred.method == method) {
            events.push_back(barredEvent(run, barred));
        }
    }
    return events;
}

Table methodHistoryTable(const Run& run, const Query& query) {
    struct Row {
        MethodId method;
        HistoryEvent event;
    };
    std::vector<Row> rows;
    std::vector<bool> listed(run.methods.size());
    for (const CompilationId id : selectCompilations(run, query)) {
        const MethodId method = run.compilations[id].method;
        if (method && !listed[method.index()]) {
            listed[method.index()] = true;
            for (HistoryEvent& event : historyOf(run, method)) {
                rows.push_back({method, std::move(event)});
            }
        }
    }
    const auto compileId = [&run](const Row& row) { return compileIdOf(run, row.event.place.compilation); };
    const auto follows = [](const Row& row) {
        return row.event.kind == HistoryEvent::Kind::Traps || row.event.kind == HistoryEvent::Kind::Retirement ? 1 : 0;
    };
    return TableBuilder("History", std::move(rows))
        .column(
            "method", "Method", [&run](const Row& row) { return run.index<MethodNames>().full(row.method); },
            Unit::None, ColumnStyle::Method)
        .column("compile_id", "Id", compileId)
        .help("The JVM's number for the compilation.")
        .column(
            "at_ms", "At", [](const Row& row) { return row.event.at; }, Unit::Milliseconds)
        .help("Since the JVM started; for several traps, when the first fired.")
        .column("event", "Event", [](const Row& row) { return std::string_view(row.event.title); })
        .help("A compilation, an uncommon trap that fired in its code, or the retirement of that code.")
        .column(
            "detail", "Detail", [](const Row& row) { return std::string_view(row.event.detail); }, Unit::None,
            ColumnStyle::Prose)
        .depth(follows)
        .place([](const Row& row) { return row.event.place; })
        .notRecordedUnless(!run.compilations.empty() || run.records(Recorded::Compilations), logsLack("compilations"))
        .build();
}

} // namespace jitlens
