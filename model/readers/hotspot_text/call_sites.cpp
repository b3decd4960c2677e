#include "readers/hotspot_text/call_sites.h"

namespace jitlens {

Verdict verdictOf(std::string_view message, bool accepted) {
    if (message == "intrinsic" || message.starts_with("(intrinsic")) {
        return Verdict::Intrinsic;
    }
    if (message == "virtual call") {
        return Verdict::Virtual;
    }
    return accepted ? Verdict::Inlined : Verdict::Refused;
}

void markUnparsedConcatenations(Run& run) {
    std::vector<bool> concatenates(run.methods.size());
    for (const MethodId id : run.methods.ids()) {
        const std::string_view holder = run.strings[run.methods[id].holder];
        if (holder == "java.lang.StringBuilder" || holder == "java.lang.StringBuffer") {
            const std::string_view name = run.strings[run.methods[id].name];
            concatenates[id.index()] = name == "<init>" || name == "append" || name == "toString";
        }
    }
    Rows<CallSite>& sites = run.callSites;
    for (std::size_t i = 0; i < sites.size(); ++i) {
        CallSite& site = sites[i];
        if (site.callee && concatenates[site.callee.index()] && site.verdict == Verdict::Inlined && !site.late &&
            run.compilations[site.compilation].compiler == Compiler::C2 &&
            (i + 1 == sites.size() || sites[i + 1].parent != CallSiteId(i))) {
            site.verdict = Verdict::Postponed;
        }
    }
}

} // namespace jitlens
