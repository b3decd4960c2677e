#include "analysis/common/not_recorded.h"
#include "analysis/common/places.h"
#include "analysis/inlining/inlining.h"

#include <absl/container/flat_hash_map.h>

namespace jitlens {
namespace {

/// For each call of the bytecode, the decision with the fullest receiver profile; most calls first.
std::vector<CallSiteId> profiledCalls(const Run& run, const Query& query) {
    const auto calls = [&run](CallSiteId id) { return run.profiles[run.callSites[id].profile].count; };
    absl::flat_hash_map<std::pair<MethodId, std::int32_t>, std::size_t> rows;
    std::vector<CallSiteId> sites;
    DecisionFilter(run, query).forEachCall([&](CallSiteId id, const CallSite& site) {
        if (site.profile && site.caller && run.profiles[site.profile].first) {
            const auto [row, isNew] = rows.try_emplace({site.caller, site.bci.valueOr(-1)}, sites.size());
            if (isNew) {
                sites.push_back(id);
            } else if (calls(id) > calls(sites[row->second])) {
                sites[row->second] = id;
            }
        }
    });
    std::ranges::stable_sort(sites, std::greater(), calls);
    return sites;
}

Maybe<double> percentOfCalls(const ReceiverProfile& profile, MaybeLong part) {
    // The counters are updated without locks, so the parts can exceed the whole.
    const std::int64_t known = std::int64_t{profile.firstCount.valueOr(0)} + profile.secondCount.valueOr(0);
    const std::int64_t all = std::max<std::int64_t>(profile.count.valueOr(0), known);
    return part && profile.count && all > 0
               ? Maybe<double>(100.0 * static_cast<double>(*part) / static_cast<double>(all))
               : std::nullopt;
}

MaybeLong callsToOthers(const ReceiverProfile& profile) {
    if (!profile.count || !profile.firstCount) {
        return std::nullopt;
    }
    return std::max<std::int64_t>(0,
                                  std::int64_t{*profile.count} - *profile.firstCount - profile.secondCount.valueOr(0));
}

std::string_view shapeOf(const ReceiverProfile& profile) {
    if (isMegamorphic(profile)) {
        return "megamorphic";
    }
    if (percentOfCalls(profile, callsToOthers(profile)).valueOr(0) >= 1) {
        return "polymorphic";
    }
    return profile.second ? "bimorphic" : "monomorphic";
}

/// The class of an allocation; for a lock, why it is not needed.
std::string eliminatedText(const Run& run, const Annotation& annotation) {
    const std::string_view text = run.strings[annotation.text];
    if (annotation.kind == AnnotationKind::EliminatedAllocation) {
        return javaClassName(text);
    }
    return std::string(text == "NonEscObj"   ? "no other thread sees the object"
                       : text == "Coarsened" ? "merged with a neighbouring lock"
                       : text == "Nested"    ? "already held"
                                             : text);
}

} // namespace

Table receiversTable(const Run& run, const Query& query) {
    const auto& names = run.index<MethodNames>();
    const auto site = [&run](auto read) {
        return [&run, read](CallSiteId id) { return std::invoke(read, run.callSites[id]); };
    };
    const auto profile = [&run](auto read) {
        return [&run, read](CallSiteId id) { return std::invoke(read, run.profiles[run.callSites[id].profile]); };
    };
    const auto receiver = [&](StringId ReceiverProfile::*name) {
        return profile([&run, name](const ReceiverProfile& each) { return javaClassName(run.strings[each.*name]); });
    };
    const auto briefly = [&](StringId ReceiverProfile::*name) {
        return profile([&run, name](const ReceiverProfile& each) { return briefClassName(run, each.*name); });
    };
    const auto share = [&](MaybeInt ReceiverProfile::*count) {
        return profile([count](const ReceiverProfile& each) {
            return percentOfCalls(each, each.*count ? MaybeLong(*(each.*count)) : MaybeLong());
        });
    };
    Table table =
        TableBuilder<CallSiteId>("Receivers", profiledCalls(run, query))
            .column("caller", "Caller", site([&names](const CallSite& each) { return names.full(each.caller); }),
                    Unit::None, ColumnStyle::Method)
            .column("bci", "bci", site(&CallSite::bci))
            .column("callee", "Callee", site([&names](const CallSite& each) {
                        return names.full(each.declared ? each.declared : each.callee);
                    }),
                    Unit::None, ColumnStyle::Method)
            .column("count", "Calls", profile(&ReceiverProfile::count), Unit::Count, ColumnStyle::Cost)
            .help(callCountHelp)
            .column("shape", "Shape", profile(shapeOf))
            .help("Polymorphic: other classes than these two take 1% to 10% of the calls. Megamorphic: they take more")
            .column("verdict", "Verdict", site([](const CallSite& each) { return nameOf(each.verdict); }), Unit::None,
                    ColumnStyle::Verdict)
            .column("receiver_class", "Receiver", receiver(&ReceiverProfile::first), Unit::None, ColumnStyle::Hidden)
            .column("receiver", "Receiver", briefly(&ReceiverProfile::first))
            .help("The profile has room for two classes, and keeps the first two that it meets")
            .column("receiver_percent", "Share", share(&ReceiverProfile::firstCount), Unit::Percent)
            .column("receiver2_class", "Second receiver", receiver(&ReceiverProfile::second), Unit::None,
                    ColumnStyle::Hidden)
            .column("receiver2", "Second receiver", briefly(&ReceiverProfile::second))
            .column("receiver2_percent", "Share", share(&ReceiverProfile::secondCount), Unit::Percent)
            .column("others_percent", "Others",
                    profile([](const ReceiverProfile& each) { return percentOfCalls(each, callsToOthers(each)); }),
                    Unit::Percent)
            .place([&run](CallSiteId id) { return inCode(Place::of(run, id)); })
            .build();
    if (run.profiles.empty()) {
        table.notRecorded = annotationsMissing(run, "receiver profiles");
    }
    return table;
}

Table eliminationsTable(const Run& run, const Query& query) {
    const auto& names = run.index<MethodNames>();
    const auto latest = [&run](auto read) {
        return [&run, read](const AnnotationTally& row) { return std::invoke(read, run.annotations[row.latest]); };
    };
    const auto isLock = [](const Annotation& each) { return each.kind == AnnotationKind::EliminatedLock; };
    const auto compiled = [&run, &names](const Annotation& each) {
        return names.full(run.compilations[each.compilation].method);
    };
    Table table =
        TableBuilder<AnnotationTally>(
            "Eliminated allocations and locks",
            tallyAnnotations(run, query, {AnnotationKind::EliminatedAllocation, AnnotationKind::EliminatedLock}))
            .column("kind", "Eliminated",
                    latest([isLock](const Annotation& each) { return isLock(each) ? "lock" : "allocation"; }))
            .column("what", "Class, or why",
                    latest([&run](const Annotation& each) { return eliminatedText(run, each); }))
            .help("The class of an object that never escapes; for a lock, why it is not needed")
            .column("method", "In", latest([&names](const Annotation& each) { return names.full(each.method); }),
                    Unit::None, ColumnStyle::Method)
            .column("bci", "bci", latest(&Annotation::bci))
            .help("-1 is the lock of a synchronized method")
            .column("compilations", "Compilations", &AnnotationTally::compilations, Unit::Count, ColumnStyle::Cost)
            .column("compiled_into", "Last compiled into", latest(compiled), Unit::None, ColumnStyle::Method)
            .place(latest([&run](const Annotation& each) { return placeOf(run, each); }))
            .build();
    table.notRecorded = annotationsMissing(run, "eliminated allocations or locks");
    return table;
}

} // namespace jitlens
