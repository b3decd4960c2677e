#include "analysis/common/not_recorded.h"

#include <jitlens/model/metric_views.h>
#include <jitlens/model/vm_flags.h>

#include <absl/strings/str_format.h>

namespace jitlens {
namespace {

bool isByGraal(const Compilation& compilation) {
    return compilation.compiler == Compiler::Graal;
}

} // namespace

NotRecorded logsLack(std::string_view what) {
    return {absl::StrFormat("These logs do not record %s.", what), std::string(logCompilationFlags)};
}

std::string graalFlags(const Run& run, std::initializer_list<std::string_view> options) {
    const std::string_view prefix = jdkFeatureVersion(run) >= MaybeInt(22) ? "-Djdk.graal." : "-Dgraal.";
    std::string flags;
    for (const std::string_view option : options) {
        flags.append(flags.empty() ? "" : " ").append(prefix).append(option);
    }
    return flags;
}

NotRecorded howToGetNodeCounts(const Run& run) {
    const MaybeInt jdk = jdkFeatureVersion(run);
    if (recordsAny(run, isByGraal)) {
        return {
            "For the graph's size after each phase, have Graal dump its graphs, and open their folder with the log.",
            graalFlags(run, {"Dump=:2", jdk && *jdk <= 11 ? "PrintGraphFile=true" : "PrintGraph=File"})};
    }
    if (jdk && *jdk <= 8) {
        return {"Only C2 counts its nodes, in the compilation log.", std::string(logCompilationFlags)};
    }
    const std::string flags = absl::StrFormat("%s -XX:CompileCommand=MemStat,*.*,print", logCompilationFlags);
    if (jdk && *jdk < 25) {
        return {"JDK " + std::to_string(*jdk) +
                    " records no node counts per phase: for those of C2, record on JDK 25 or later with MemStat.",
                flags};
    }
    return {absl::StrFormat("For C2's node counts after each phase, record %swith MemStat.",
                            jdk ? "" : "on JDK 25 or later "),
            flags};
}

NotRecorded howToGetGraalInlining(const Run& run) {
    return {"Graal's inlining decisions were not recorded: it lists them only when asked.",
            graalFlags(run, {"TraceInlining=true", "PrintCompilation=true"})};
}

std::optional<NotRecorded> inliningMissing(const Run& run) {
    const bool byGraal = recordsAny(run, isByGraal) || hasInliningCounters(run);
    const auto hasGraalTree = [](const Compilation& each) { return isByGraal(each) && !each.callSites.empty(); };
    if (byGraal && !recordsAny(run, hasGraalTree)) {
        return howToGetGraalInlining(run);
    }
    return run.records(Recorded::Inlining) ? std::nullopt : std::optional(logsLack("inlining decisions"));
}

std::optional<NotRecorded> annotationsMissing(const Run& run, std::string_view what) {
    return run.records(Recorded::Annotations) ? std::nullopt : std::optional(logsLack(what));
}

} // namespace jitlens
